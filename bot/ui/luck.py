"""The /luck card."""

from bot.records.views import Luck
from bot.rules.luck import FALSE_ALARMS, FaceLuck, is_unusual
from bot.text.numbers import counted, percent
from bot.ui.card import NEUTRAL, SACRIFICE, Card
from bot.ui.odds import picture
from bot.ui.pictures import charts
from bot.ui.text import name


async def luck_card(luck: Luck) -> Card:
    """Returns the card that compares the rolls with fair dice, with a chart of the die most rolled."""
    if not luck.faces:
        return Card(
            "No dice to judge yet", ["Roll a few, then ask again."], footer=luck.campaign, private=True
        )
    lines = [f"{name(luck.who, 'The table')}: {counted(luck.rolls, 'roll')}"]
    lines += _success_lines(luck)
    for die in luck.faces:
        lines += _die_lines(die)

    p_values = _p_values(luck)
    title = "Nothing unusual"
    colour = NEUTRAL
    if not p_values:
        title = "Too few dice to say"
    elif is_unusual(p_values):
        title = "Unusual luck"
        colour = SACRIFICE
        lines.append(f"Fair dice give a run this unusual to {_how_rare(min(p_values) * len(p_values))}.")
    elif min(p_values) < FALSE_ALARMS:
        lines.append(f"Among {len(p_values)} comparisons, one that strays so far is no surprise.")

    most_rolled = max(luck.faces, key=lambda die: die.total)
    chart = await picture(charts.luck_chart(most_rolled))
    return Card(title, lines, colour, luck.campaign, files=[chart], private=True)


def _p_values(luck: Luck) -> list[float]:
    """Returns the `p` of each comparison that had enough rolls to be made."""
    p_values = [luck.successes.p] + [die.p for die in luck.faces]
    return [p for p in p_values if p is not None]


def _success_lines(luck: Luck) -> list[str]:
    judged = luck.successes
    lines = []
    if judged.p is not None:
        wins = f"**{counted(judged.successes, 'success', 'successes')}** in {counted(judged.rolls, 'roll')}"
        lines += [f"{wins}, {judged.expected:.1f} expected", _how_often(judged.p)]
    others = luck.rolls - judged.rolls
    if others:
        lines.append(f"Only the faces count for {counted(others, 'roll')} with no chance that you may see.")
    return lines


def _how_rare(chance: float) -> str:
    """Words a chance as one table in so many. It is an upper bound, since it adds up the comparisons."""
    if chance < 1e-6:
        return "fewer than one table in a million"
    tables = float(f"{1 / chance:.2g}")  # to two significant figures
    return f"at most about one table in {tables:,.0f}"


def _die_lines(die: FaceLuck) -> list[str]:
    return [
        f"**d{die.sides}**: {counted(die.total, 'die', 'dice')}, {die.expected:.1f} of each face expected",
        f"Faces 1 to {die.sides}: {', '.join(map(str, die.counts))}",
        _how_often(die.p),
    ]


def _how_often(p: float | None) -> str:
    """Says how often fair dice stray as far as these did."""
    if p is None:
        return "*Too few to judge.*"
    if p > 0.9995:
        return "*As close as dice come.*"
    return f"*Fair dice stray this far {percent(p)} of the time.*"
