"""Flux odds. Added dice make a pool's range endless, so its distribution comes from a generating function."""

from cmath import pi, rect
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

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
_ALL_FACES = (1, 2, 3, 4, 5, 6)


@dataclass(frozen=True)
class FluxOdds:
    success: float
    critical: float
    botch: float
    nets: dict[int, float]
    critical_from: int
    highest_net: int = 0


def chance(check: flux.Check) -> float:
    return 1.0 if check.terms.sure_win else _at_least(check, check.terms.need)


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
        critical=_at_least(check, flux.critical_from(check, rules)),
        botch=botch,
        nets={lowest + int(i): float(totals[i]) for i in (totals > 1e-13).nonzero()[0]},
        critical_from=flux.critical_from(check, rules),
        highest_net=int(net_range(check)[1]),
    )


def net_range(check: flux.Check) -> tuple[float, float]:
    adding, flat, pool = flux.ADDING_FACES[check.explode], check.flat, check.pool
    return flat - pool - limits.ADDED_DICE * (1 in adding), flat + pool + limits.ADDED_DICE * (6 in adding)


def _totals(check: flux.Check, faces: tuple[int, ...] = _ALL_FACES) -> "NDArray[np.float64]":
    """The chance of each total of the dice, rolling only `faces`, with zero in the middle."""
    return _pool_totals(check.pool, check.faces.scores, check.explode, faces)


@lru_cache(maxsize=256)
def _pool_totals(
    pool: int, scores: tuple[int, ...], explode: flux.Explode, faces: tuple[int, ...]
) -> "NDArray[np.float64]":
    import numpy as np  # late: it takes 10 MB, and a roll does without it

    span, die = _span(pool), _one_die(scores, explode, faces)
    centre = (-1.0) ** np.arange(span // 2 + 1)
    return np.fft.irfft(die(np.exp(-2j * np.pi * np.fft.rfftfreq(span))) ** pool * centre, span)


def _span(pool: int) -> int:
    return _SMALL_SPAN if pool <= _SMALL_POOL else _FULL_SPAN


def _one_die(scores: tuple[int, ...], explode: flux.Explode, faces: tuple[int, ...]) -> Callable[[Any], Any]:
    """Its generating function. A die either stops or adds another die, so G = stops + adds·G."""
    stops, adds = dict.fromkeys((-1, 0, 1), 0), dict.fromkeys((-1, 0, 1), 0)  # how many faces score each
    for face in faces:
        (adds if face in flux.ADDING_FACES[explode] else stops)[scores[face - 1]] += 1
    return lambda z: (stops[-1] / z + stops[0] + stops[1] * z) / (6 - adds[-1] / z - adds[0] - adds[1] * z)


def _index(check: flux.Check, totals: "NDArray[np.float64]", net: int) -> int:
    return max(0, net - check.flat + len(totals) // 2)


def _at_least(check: flux.Check, net: int) -> float:
    """By Gil-Pelaez's inversion, whose sum is exact for totals within twice `steps` of the one needed."""
    lowest, highest = net_range(check)
    if not lowest < net <= highest:
        return float(net <= lowest)
    die, pool, needed = _one_die(check.faces.scores, check.explode, _ALL_FACES), check.pool, net - check.flat
    steps = (_span(pool) // 2 + abs(needed)) // 2 + 1
    half_circle = [rect(1, pi * (step + 0.5) / steps) for step in range(steps)]
    above_half: complex = sum(die(z) ** pool * z ** (1 - needed) / (z - 1) for z in half_circle) / steps
    return min(1 - _BARELY, max(_BARELY, 0.5 + above_half.real))
