"""Whether a run of rolls is anything that fair dice would not often do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import erfc, exp, fsum, lgamma, log, sqrt

FALSE_ALARMS = 0.05
MIN_EXPECTED = 5  # of each face; with fewer, chi-squared is a poor guide


@dataclass(frozen=True)
class FaceLuck:
    sides: int
    counts: tuple[int, ...]  # for faces 1 to `sides`
    total: int
    expected: float  # of each face
    mean: float
    expected_mean: float
    p: float | None  # None with too few dice to say


@dataclass(frozen=True)
class SuccessLuck:
    rolls: int
    successes: int
    expected: float
    p: float | None  # None with no rolls


def judge_faces(rolled: Mapping[int, Mapping[int, int]]) -> list[FaceLuck]:
    """`rolled[sides][face]` is a count. Smallest die first, and only those that were rolled."""
    tallies = (tuple(rolled[sides].get(face, 0) for face in range(1, sides + 1)) for sides in sorted(rolled))
    return [_judge_die(counts) for counts in tallies if any(counts)]


def _judge_die(counts: tuple[int, ...]) -> FaceLuck:
    sides, total = len(counts), sum(counts)
    expected = total / sides
    statistic = sum((count - expected) ** 2 for count in counts) / expected
    return FaceLuck(
        sides=sides,
        counts=counts,
        total=total,
        expected=expected,
        mean=sum(face * count for face, count in enumerate(counts, 1)) / total,
        expected_mean=(sides + 1) / 2,
        p=chi_squared_p(statistic, sides - 1) if expected >= MIN_EXPECTED else None,
    )


def chi_squared_p(statistic: float, freedom: int) -> float:
    """The upper tail, which is a finite sum for whole degrees of freedom."""
    if not statistic:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, odd * erfc(sqrt(half)) + fsum(terms))


def judge_successes(rolls: Sequence[tuple[float, bool]]) -> SuccessLuck:
    """From each roll's chance and outcome. `p` is the chance of any count no likelier than this one."""
    if not rolls:
        return SuccessLuck(rolls=0, successes=0, expected=0.0, p=None)
    import numpy as np  # late: it takes 10 MB

    successes = sum(won for _, won in rolls)
    by_count = np.ones(1)
    for chance, _ in rolls:
        by_count = np.convolve(by_count, (1 - chance, chance))
    # The margin keeps two equally likely counts equal despite rounding.
    no_likelier = by_count[by_count <= by_count[successes] * (1 + 1e-9)]
    return SuccessLuck(
        rolls=len(rolls),
        successes=successes,
        expected=fsum(chance for chance, _ in rolls),
        p=min(1.0, float(no_likelier.sum())),
    )


def is_unusual(ps: Sequence[float]) -> bool:
    """Bonferroni's correction, which holds even though faces and successes come from the same dice."""
    return any(p * len(ps) < FALSE_ALARMS for p in ps)
