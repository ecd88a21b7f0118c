"""The figures and the chart of `/degree odds`."""

from bot.records.degree import DegreePlan
from bot.records.views import Forecast
from bot.rules import degree
from bot.rules.odds.degree import DegreeOdds
from bot.text.numbers import percent, signed
from bot.ui.games.wording import OddsSummary
from bot.ui.pictures import charts


def summary(forecast: Forecast[DegreePlan]) -> OddsSummary:
    """Returns the chance of a success, what a failure may cost, and the chart."""
    plan = forecast.plan
    odds: DegreeOdds = forecast.odds
    lines = [f"Expected damage {odds.mean_damage:.2f} · bleed {percent(odds.bleed)}"]
    if plan.waived:
        lines.append("Both would be waived.")
    if not odds.success:
        lines.append(f"Impossible: from {signed(plan.total)}, even +10 on the dice falls short of 0.")
    return OddsSummary(odds.success, lines, chart(odds))


def chart(odds: DegreeOdds) -> charts.Chart:
    """Returns the chart of the chance of each degree, from −10 to +10."""
    fills = {result: _fill(result) for result in range(-degree.SCALE, degree.SCALE + 1)}
    return charts.Chart(
        title=f"Success {percent(odds.success)}",
        alt=(
            f"Bar chart of the degree of success, from −10 to +10. Success {percent(odds.success)}, "
            f"bleed {percent(odds.bleed)}, expected damage {odds.mean_damage:.1f}."
        ),
        bars=charts.bars_on_a_scale(odds.degrees, fills),
        axis="Degree of success",
        divide=degree.SCALE - 0.5,
    )


def _fill(result: int) -> charts.Fill:
    if degree.succeeds(result):
        return charts.SUCCESS
    if degree.bleeds(result):
        return charts.BLEED
    return charts.FAILURE
