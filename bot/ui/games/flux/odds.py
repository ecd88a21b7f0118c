"""The figures and the chart of `/flux odds`."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate

from bot.records.flux import FluxPlan
from bot.records.views import Forecast
from bot.rules import flux
from bot.rules.odds.flux import FluxOdds
from bot.text.numbers import counted, percent, signed, unsigned
from bot.ui.games.wording import OddsSummary
from bot.ui.pictures import charts

_UNSEEN_TAIL = 0.001  # the share at each end of the chart that is too thin to see


def summary(forecast: Forecast[FluxPlan]) -> OddsSummary:
    """Returns the chances of a success, a critical and a botch, and their chart."""
    check = forecast.plan.check
    odds: FluxOdds = forecast.odds
    lines = []
    if check.flat:
        lines.append(f"{signed(check.flat)} to the net before any die")
    lines.append(f"Critical {percent(odds.critical)} · botch {percent(odds.botch)}")
    if check.terms.sure_win:
        lines.append(_sure_win_line(check))
    if not odds.success:
        lines.append(f"Impossible: the highest net is {signed(odds.highest_net)}.")
    return OddsSummary(odds.success, lines, chart(check, odds))


def chart(check: flux.Check, odds: FluxOdds) -> charts.Chart:
    """Returns the chart of the chance of each net."""
    nets = _visible_nets(odds.nets)
    fills = {net: _fill(net, check, odds) for net in nets}
    pool = counted(check.pool, "die", "dice")
    terms = f"need {unsigned(check.terms.need)}"
    if check.terms.sure_win:
        terms = "sure win"
    # Rounded, so that the error of floats does not decide between equal chances.
    likeliest = max(odds.nets, key=lambda net: round(odds.nets[net], 12))
    return charts.Chart(
        title=f"Success {percent(odds.success)} · {terms}",
        alt=(
            f"Bar chart of net successes on {pool}, {terms}. "
            f"Success {percent(odds.success)}, critical {percent(odds.critical)}, "
            f"botch {percent(odds.botch)}. "
            f"The likeliest net is {signed(likeliest)}, at {percent(odds.nets[likeliest])}."
        ),
        bars=charts.bars_on_a_scale(odds.nets, fills),
        axis=f"Net successes on {pool}",
        divide=_divide(check, nets),
    )


def _sure_win_line(check: flux.Check) -> str:
    if flux.needs_no_roll(check):
        return "A sure win: a critical counts only if you set `roll`"
    return "A sure win"


def _fill(net: int, check: flux.Check, odds: FluxOdds) -> charts.Fill:
    if net >= odds.critical_from:
        return charts.CRITICAL
    if check.terms.sure_win or net >= check.terms.need:
        return charts.SUCCESS
    return charts.FAILURE


def _divide(check: flux.Check, nets: range) -> float | None:
    """Returns where failure turns to success among the bars, or None if that is not on the chart."""
    need = check.terms.need
    if check.terms.sure_win or not nets.start < need <= nets.stop:
        return None
    return need - nets.start - 0.5


def _visible_nets(chances: Mapping[int, float]) -> range:
    """Returns the nets, less the tails that are too thin to see."""
    nets = sorted(chances)
    running_totals = list(accumulate(chances[net] for net in nets))
    lowest = nets[bisect_right(running_totals, _UNSEEN_TAIL)]
    highest = nets[bisect_right(running_totals, 1 - _UNSEEN_TAIL)]
    return range(lowest, highest + 1)
