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
_SMALL_POOL = 12
_SMALL_SPAN = 128
_FULL_SPAN = 512
# Rounding must never turn a possible result into an impossible or a certain one.
_BARELY = 1e-15
_ALL_FACES = (1, 2, 3, 4, 5, 6)


@dataclass(frozen=True)
class FluxOdds:
    """Holds a check's chances of a success, a critical and a botch.

    `nets` has the chance of each net, but for vanishingly rare ones. `critical_from` is the lowest net that
    is a critical, and `highest_net` the most that the check can reach.
    """

    success: float
    critical: float
    botch: float
    nets: dict[int, float]
    critical_from: int
    highest_net: int = 0


def chance(check: flux.Check) -> float:
    """Returns the chance that the check succeeds."""
    if check.terms.sure_win:
        return 1.0
    return _chance_of_at_least(check, check.terms.need)


def odds(check: flux.Check, rules: HouseRules) -> FluxOdds:
    """Returns the exact odds of a check, counting the dice that it may add."""
    critical_from = flux.critical_from(check, rules)
    _, highest_net = net_range(check)
    return FluxOdds(
        success=chance(check),
        critical=_chance_of_at_least(check, critical_from),
        botch=_botch_chance(check, rules),
        nets=_net_chances(check),
        critical_from=critical_from,
        highest_net=highest_net,
    )


def _net_chances(check: flux.Check) -> dict[int, float]:
    """Returns the chance of each net that stands out from the transform's rounding."""
    totals = _totals(check)
    lowest = check.flat - len(totals) // 2
    (places,) = (totals > 1e-13).nonzero()
    return {lowest + int(place): float(totals[place]) for place in places}


def _botch_chance(check: flux.Check, rules: HouseRules) -> float:
    """Returns the chance of a net low enough for a botch, with a 1 that added a die."""
    if 1 not in flux.ADDING_FACES[check.explode] or check.terms.sure_win:
        return 0.0
    with_a_one = _totals(check) - _totals(check, faces=(2, 3, 4, 5, 6))
    lowest = check.flat - len(with_a_one) // 2
    botching_nets = max(0, flux.botch_from(check, rules) + 1 - lowest)
    return max(_BARELY, float(with_a_one[:botching_nets].sum()))


def net_range(check: flux.Check) -> tuple[int, int]:
    """Returns a lowest and a highest net that the check never passes, given the limit on added dice."""
    adding_faces = flux.ADDING_FACES[check.explode]
    lowest = check.flat - check.pool
    highest = check.flat + check.pool
    if 1 in adding_faces:
        lowest -= limits.ADDED_DICE
    if 6 in adding_faces:
        highest += limits.ADDED_DICE
    return lowest, highest


def _totals(check: flux.Check, *, faces: tuple[int, ...] = _ALL_FACES) -> "NDArray[np.float64]":
    """Returns the chance of each total of the dice with only `faces` showing. Zero is in the middle."""
    return _pool_totals(check.pool, check.faces.scores, check.explode, faces)


@lru_cache(maxsize=256)
def _pool_totals(
    pool: int, scores: tuple[int, ...], explode: flux.Explode, faces: tuple[int, ...]
) -> "NDArray[np.float64]":
    """Works out `_totals`, by the inverse Fourier transform of the pool's generating function."""
    import numpy as np  # late: it takes 10 MB, and a roll does without it

    span = _span(pool)
    one_die = _generating_function(scores, explode, faces)
    half_circle = np.exp(-2j * np.pi * np.fft.rfftfreq(span))
    shift_to_middle = (-1.0) ** np.arange(span // 2 + 1)
    return np.fft.irfft(one_die(half_circle) ** pool * shift_to_middle, span)


def _span(pool: int) -> int:
    if pool <= _SMALL_POOL:
        return _SMALL_SPAN
    return _FULL_SPAN


def _generating_function(
    scores: tuple[int, ...], explode: flux.Explode, faces: tuple[int, ...]
) -> Callable[[Any], Any]:
    """Returns the generating function G of one die's score, which takes a complex number or an array.

    A die either stops or adds another die, so G = stops + adds·G.
    """
    # How many faces give each score.
    stops = {-1: 0, 0: 0, 1: 0}
    adds = {-1: 0, 0: 0, 1: 0}
    for face in faces:
        score = scores[face - 1]
        if face in flux.ADDING_FACES[explode]:
            adds[score] += 1
        else:
            stops[score] += 1

    def one_die(z: Any) -> Any:  # noqa: ANN401
        return (stops[-1] / z + stops[0] + stops[1] * z) / (6 - adds[-1] / z - adds[0] - adds[1] * z)

    return one_die


def _chance_of_at_least(check: flux.Check, net: int) -> float:
    """Returns the chance of that net or more, without loading NumPy.

    It uses Gil-Pelaez's inversion, whose sum is exact for totals within twice `steps` of the one needed.
    """
    lowest, highest = net_range(check)
    if net <= lowest:
        return 1.0
    if net > highest:
        return 0.0
    one_die = _generating_function(check.faces.scores, check.explode, _ALL_FACES)
    pool = check.pool
    needed = net - check.flat
    steps = (_span(pool) // 2 + abs(needed)) // 2 + 1
    half_circle = [rect(1, pi * (step + 0.5) / steps) for step in range(steps)]
    above_half: complex = sum(one_die(z) ** pool * z ** (1 - needed) / (z - 1) for z in half_circle) / steps
    return min(1 - _BARELY, max(_BARELY, 0.5 + above_half.real))
