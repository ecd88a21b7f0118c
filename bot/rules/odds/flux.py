"""Flux odds. Added dice make a pool's range endless, so its distribution comes from a generating function."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from bot import limits
from bot.rules import flux
from bot.rules.house import HouseRules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["FluxOdds", "chance", "odds"]

# The span is how many totals the transform holds. A pool's total falls outside its span, where it would
# wrap round, with a chance far below 1e-15.
_SMALL_POOL, _SMALL_SPAN, _FULL_SPAN = 12, 128, 512
# Rounding must never turn a possible result into an impossible or a certain one.
_BARELY = 1e-15


@dataclass(frozen=True)
class FluxOdds:
    success: float
    critical: float
    botch: float
    nets: dict[int, float]
    critical_from: int
    highest_net: int = 0


def chance(check: flux.Check) -> float:
    return 1.0 if check.terms.sure_win else _at_least(check, _totals(check), check.terms.need)


def odds(check: flux.Check, rules: HouseRules) -> FluxOdds:
    totals = _totals(check)
    botch = 0.0
    if 1 in flux.ADDING_FACES[check.explode] and not check.terms.sure_win:
        with_a_one = totals - _totals(check, faces=(2, 3, 4, 5, 6))
        too_high = _index(check, totals, flux.botch_from(check, rules) + 1)
        botch = max(_BARELY, float(with_a_one[:too_high].sum()))
    lowest = check.flat - len(totals) // 2
    return FluxOdds(
        success=chance(check),
        critical=_at_least(check, totals, flux.critical_from(check, rules)),
        botch=botch,
        nets={lowest + int(i): float(totals[i]) for i in (totals > 1e-13).nonzero()[0]},
        critical_from=flux.critical_from(check, rules),
        highest_net=int(net_range(check)[1]),
    )


def net_range(check: flux.Check) -> tuple[float, float]:
    adding, flat, pool = flux.ADDING_FACES[check.explode], check.flat, check.pool
    return flat - pool - limits.ADDED_DICE * (1 in adding), flat + pool + limits.ADDED_DICE * (6 in adding)


def _totals(check: flux.Check, faces: tuple[int, ...] = (1, 2, 3, 4, 5, 6)) -> "NDArray[np.float64]":
    """The chance of each total of the dice, rolling only `faces`, with zero in the middle."""
    return _pool_totals(check.pool, check.faces.scores, check.explode, faces)


@lru_cache(maxsize=256)
def _pool_totals(
    pool: int, scores: tuple[int, ...], explode: flux.Explode, faces: tuple[int, ...]
) -> "NDArray[np.float64]":
    import numpy as np  # late: it takes 10 MB

    adding = flux.ADDING_FACES[explode]
    span = _SMALL_SPAN if pool <= _SMALL_POOL else _FULL_SPAN
    scoring = {score: np.exp(-2j * np.pi * score * np.fft.rfftfreq(span)) / 6 for score in set(scores)}
    centre = (-1.0) ** np.arange(span // 2 + 1)
    stops = sum(scoring[scores[face - 1]] for face in faces if face not in adding)
    adds = sum(scoring[scores[face - 1]] for face in faces if face in adding)
    # A die either stops or adds another die, so its generating function is G = stops + adds·G.
    return np.fft.irfft((stops / (1 - adds)) ** pool * centre, span)


def _index(check: flux.Check, totals: "NDArray[np.float64]", net: int) -> int:
    return max(0, net - check.flat + len(totals) // 2)


def _at_least(check: flux.Check, totals: "NDArray[np.float64]", net: int) -> float:
    lowest, highest = net_range(check)
    if not lowest < net <= highest:
        return float(net <= lowest)
    return min(1 - _BARELY, max(_BARELY, float(totals[_index(check, totals, net) :].sum())))
