"""Judges whether a run of rolls is anything that fair dice would not often do.

A `p` is the chance that fair dice stray at least that far from what is expected.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import erfc, exp, fsum, lgamma, log, sqrt

FALSE_ALARMS = 0.05  # how often fair dice may be called unusual
MIN_EXPECTED = 5  # of each face; with fewer, chi-squared is a poor guide


@dataclass(frozen=True)
class FaceLuck:
    """Compares how often each face of one size of die came up with what is expected."""

    sides: int
    counts: tuple[int, ...]  # for faces 1 to `sides`
    total: int
    expected: float  # of each face
    mean: float
    expected_mean: float
    p: float | None  # None with too few dice to say


@dataclass(frozen=True)
class SuccessLuck:
    """Compares how many rolls succeeded with what their chances lead one to expect."""

    rolls: int
    successes: int
    expected: float
    p: float | None  # None with no rolls


def judge_faces(rolled: Mapping[int, Mapping[int, int]]) -> list[FaceLuck]:
    """Judges each size of die that was rolled, smallest first. `rolled[sides][face]` is a count."""
    judged = []
    for sides in sorted(rolled):
        counts = tuple(rolled[sides].get(face, 0) for face in range(1, sides + 1))
        if any(counts):
            judged.append(_judge_die(counts))
    return judged


def _judge_die(counts: tuple[int, ...]) -> FaceLuck:
    sides = len(counts)
    total = sum(counts)
    expected = total / sides
    p = None
    if expected >= MIN_EXPECTED:
        statistic = sum((count - expected) ** 2 for count in counts) / expected
        p = chi_squared_p(statistic, sides - 1)
    return FaceLuck(
        sides=sides,
        counts=counts,
        total=total,
        expected=expected,
        mean=sum(face * count for face, count in enumerate(counts, 1)) / total,
        expected_mean=(sides + 1) / 2,
        p=p,
    )


def chi_squared_p(statistic: float, freedom: int) -> float:
    """Returns the upper tail of the chi-squared distribution: a finite sum, for whole degrees of freedom."""
    if not statistic:
        return 1.0
    half = statistic / 2
    first_power = 0.0
    tail = 0.0
    if freedom % 2 == 1:
        first_power = 0.5
        tail = erfc(sqrt(half))
    powers = [first_power + step for step in range(freedom // 2)]
    tail += fsum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, tail)


def judge_successes(rolls: Sequence[tuple[float, bool]]) -> SuccessLuck:
    """Judges the count of successes, from each roll's chance and outcome.

    `p` is the chance of any count that is no likelier than this one.
    """
    if not rolls:
        return SuccessLuck(rolls=0, successes=0, expected=0.0, p=None)
    import numpy as np  # late: it takes 10 MB

    successes = sum(won for _, won in rolls)
    chance_by_count = np.ones(1)
    for chance, _ in rolls:
        chance_by_count = np.convolve(chance_by_count, (1 - chance, chance))
    # The margin keeps two equally likely counts equal despite rounding.
    no_likelier = chance_by_count[chance_by_count <= chance_by_count[successes] * (1 + 1e-9)]
    return SuccessLuck(
        rolls=len(rolls),
        successes=successes,
        expected=fsum(chance for chance, _ in rolls),
        p=min(1.0, float(no_likelier.sum())),
    )


def is_unusual(p_values: Sequence[float]) -> bool:
    """Says whether any `p` is too small for fair dice, allowing for how many there are.

    It uses Bonferroni's correction, which holds even though faces and successes come from the same dice.
    """
    return any(p * len(p_values) < FALSE_ALARMS for p in p_values)
