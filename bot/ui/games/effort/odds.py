"""The figures and the chart of `/effort odds`."""

from bot.records.effort import EffortPlan
from bot.records.views import Forecast
from bot.rules import effort
from bot.rules.odds.effort import EffortOdds, success_or_triumph
from bot.text.numbers import percent, signed
from bot.ui.games.wording import OddsSummary
from bot.ui.pictures import charts
from bot.ui.text import dotted, escape

Chances = tuple[float, ...]  # of each outcome, from Botch to Triumph

_FILLS = (charts.FAILURE, charts.SACRIFICE, charts.SUCCESS, charts.CRITICAL)  # in the same order


def summary(forecast: Forecast[EffortPlan]) -> OddsSummary:
    """Returns the chance of each outcome, the difference that a Supernal tag makes, and the chart."""
    plan = forecast.plan
    odds: EffortOdds = forecast.odds
    botch, sacrifice, success, triumph = _named_chances(odds.outcomes)
    lines = [_dice_line(plan), dotted(botch, sacrifice), dotted(success, triumph)]
    if not odds.chance:
        lines.append(f"Impossible: two dice can't both reach {plan.attempt.tn}.")
    with_tag = None
    if odds.chance_without_tag is not None:
        lines.append(f"Without the Supernal tag: {percent(odds.chance_without_tag)}")
    elif odds.with_tag:
        with_tag = odds.with_tag.outcomes
        gain = 100 * (odds.with_tag.chance - odds.chance)
        lines.append(f"With a Supernal tag: {percent(odds.with_tag.chance)}, {gain:.1f} points more")
    return OddsSummary(odds.chance, lines, chart(odds.outcomes, with_tag), chance_of="Success or Triumph")


def chart(outcomes: Chances, with_tag: Chances | None) -> charts.Chart:
    """Returns the chart of the four outcomes. Their chances with a Supernal tag, if given, are marked."""
    bars = []
    for index, outcome in enumerate(effort.OUTCOMES):
        label = f"{outcome}\n{percent(outcomes[index])}"
        if with_tag:
            label += f"\n◆ {percent(with_tag[index])}"
        bars.append(charts.Bar(label, 100 * outcomes[index], _FILLS[index]))
    alt = f"Bar chart of the four outcomes: {', '.join(_named_chances(outcomes))}."
    markers = None
    if with_tag:
        alt += f" With a Supernal tag: {', '.join(_named_chances(with_tag))}."
        markers = charts.Markers("With a Supernal tag", tuple(100 * chance for chance in with_tag))
    title = f"Success or Triumph {percent(success_or_triumph(outcomes))}"
    return charts.Chart(title=title, alt=alt, bars=tuple(bars), markers=markers)


def _named_chances(chances: Chances) -> list[str]:
    """Returns each outcome's name with its chance, such as "Botch 12.5%"."""
    return [f"{outcome} {percent(chance)}" for outcome, chance in zip(effort.OUTCOMES, chances, strict=True)]


def _dice_line(plan: EffortPlan) -> str:
    """Lists the dice that would be rolled, and any quality and tool."""
    talent = f"Talent d{plan.attempt.talent}"
    if plan.supernal:
        talent += " (Supernal)"
    parts = [talent, f"Training 2d{plan.attempt.training}"]
    if plan.quality:
        parts.append(f"{escape(plan.quality.name or 'quality')} {signed(plan.quality.value)}")
    if plan.tool:
        parts.append(f"{escape(plan.tool.name or 'tool')} {signed(plan.tool.value)}")
    return ", ".join(parts)
