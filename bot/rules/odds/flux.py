"""Flux odds. Added dice make a pool's range endless, so its distribution comes from a generating function."""

from dataclasses import dataclass
from math import inf

import numpy as np
from numpy.typing import NDArray

from bot.rules import flux
from bot.rules.house import HouseRules

# Totals wrap around at ±256. A full pool gets that far with a chance far below 1e-15.
_SPAN = 512
_ZERO = _SPAN // 2
_Z = np.exp(-2j * np.pi * np.arange(_ZERO + 1) / _SPAN)
_FACE = {-1: 1 / _Z / 6, 0: _Z**0 / 6, 1: _Z / 6}
_CENTRE = (-1.0) ** np.arange(_ZERO + 1)
# Rounding must never turn a possible result into an impossible or a certain one.
_BARELY = 1e-15


@dataclass(frozen=True)
class FluxOdds:
    success: float
    critical: float
    botch: float
    nets: dict[int, float]
    critical_from: int


def chance(check: flux.Check) -> float:
    return 1.0 if check.terms.sure_win else _at_least(check, _totals(check), check.terms.need)


def odds(check: flux.Check, rules: HouseRules) -> FluxOdds:
    totals = _totals(check)
    botch = 0.0
    if 1 in flux.ADDING_FACES[check.explode] and not check.terms.sure_win:
        with_a_one = totals - _totals(check, faces=(2, 3, 4, 5, 6))
        botch = max(_BARELY, float(with_a_one[: _index(check, flux.botch_from(check, rules) + 1)].sum()))
    return FluxOdds(
        success=chance(check),
        critical=_at_least(check, totals, flux.critical_from(check, rules)),
        botch=botch,
        nets={int(i) - _ZERO + check.flat: float(totals[i]) for i in np.flatnonzero(totals > 1e-13)},
        critical_from=flux.critical_from(check, rules),
    )


def net_range(check: flux.Check) -> tuple[float, float]:
    adding = flux.ADDING_FACES[check.explode]
    return (-inf if 1 in adding else check.flat - check.pool, inf if 6 in adding else check.flat + check.pool)


def _totals(check: flux.Check, faces: tuple[int, ...] = (1, 2, 3, 4, 5, 6)) -> NDArray[np.float64]:
    """The chance of each total of the dice, rolling only `faces`, with zero in the middle."""
    adding = flux.ADDING_FACES[check.explode]
    stops = sum(_FACE[check.faces.scores[face - 1]] for face in faces if face not in adding)
    adds = sum(_FACE[check.faces.scores[face - 1]] for face in faces if face in adding)
    # One die is G = stops + adds·G.
    return np.fft.irfft((stops / (1 - adds)) ** check.pool * _CENTRE, _SPAN)


def _index(check: flux.Check, net: int) -> int:
    return max(0, net - check.flat + _ZERO)


def _at_least(check: flux.Check, totals: NDArray[np.float64], net: int) -> float:
    lowest, highest = net_range(check)
    if not lowest < net <= highest:
        return float(net <= lowest)
    return min(1 - _BARELY, max(_BARELY, float(totals[_index(check, net) :].sum())))
