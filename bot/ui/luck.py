"""The /luck card."""

from bot.records.views import Luck
from bot.rules.luck import FALSE_ALARMS, FaceLuck, is_unusual
from bot.text.numbers import counted, percent
from bot.ui.card import NEUTRAL, SACRIFICE, Card
from bot.ui.odds import picture
from bot.ui.pictures import charts
from bot.ui.text import name


async def luck_card(luck: Luck) -> Card:
    head = f"{name(luck.who, 'The table')}: {counted(luck.rolls, 'roll')}"
    if not luck.faces:
        return Card(
            "No dice to judge yet", ["Roll a few, then ask again."], footer=luck.campaign, private=True
        )
    tests = [p for p in (luck.successes.p, *(die.p for die in luck.faces)) if p is not None]
    odd, lines = bool(tests) and is_unusual(tests), [head]
    lines += _success_lines(luck)
    lines += [line for die in luck.faces for line in _die_lines(die)]
    if odd:
        lines.append(f"Fair dice give a run this unusual to {_how_rare(min(tests) * len(tests))}.")
    elif any(p < FALSE_ALARMS for p in tests):
        lines.append(f"Among {len(tests)} comparisons, one that strays so far is no surprise.")
    return Card(
        "Unusual luck" if odd else "Nothing unusual" if tests else "Too few dice to say",
        lines,
        SACRIFICE if odd else NEUTRAL,
        luck.campaign,
        files=[await picture(charts.luck_chart(max(luck.faces, key=lambda die: die.total)))],
        private=True,
    )


def _success_lines(luck: Luck) -> list[str]:
    judged, lines = luck.successes, []
    if judged.p is not None:
        wins = f"**{counted(judged.successes, 'success', 'successes')}** in {counted(judged.rolls, 'roll')}"
        lines += [f"{wins}, {judged.expected:.1f} expected", _how_often(judged.p)]
    if others := luck.rolls - judged.rolls:
        lines.append(f"Only the faces count for {counted(others, 'roll')} with no chance that you may see.")
    return lines


def _how_rare(chance: float) -> str:
    """`chance` is an upper bound, since it adds up the comparisons."""
    if chance < 1e-6:
        return "fewer than one table in a million"
    return f"at most about one table in {float(f'{1 / chance:.2g}'):,.0f}"


def _die_lines(die: FaceLuck) -> list[str]:
    return [
        f"**d{die.sides}**: {counted(die.total, 'die', 'dice')}, {die.expected:.1f} of each face expected",
        f"Faces 1 to {die.sides}: {', '.join(map(str, die.counts))}",
        "*Too few to judge.*" if die.p is None else _how_often(die.p),
    ]


def _how_often(p: float) -> str:
    return (
        "*As close as dice come.*" if p > 0.9995 else f"*Fair dice stray this far {percent(p)} of the time.*"
    )
