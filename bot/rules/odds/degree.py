"""Degree odds, by counting the 1,296 ways that four dice fall."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product

from bot.rules import degree

__all__ = ["DegreeOdds", "hit_chance", "odds", "win_chance"]

_WAYS = Counter(a + b - c - d for a, b, c, d in product(range(1, 7), repeat=4))
_ALL = _WAYS.total()


@dataclass(frozen=True)
class DegreeOdds:
    success: float
    bleed: float
    mean_damage: float
    degrees: dict[int, float]


@cache
def odds(total: int) -> DegreeOdds:
    """`total` is attribute + skill + modifier."""
    ways = _ways(total)
    return DegreeOdds(
        success=sum(count for result, count in ways.items() if degree.succeeds(result)) / _ALL,
        bleed=sum(count for result, count in ways.items() if degree.bleeds(result)) / _ALL,
        mean_damage=sum(count * degree.damage(result) for result, count in ways.items()) / _ALL,
        degrees={result: ways[result] / _ALL for result in sorted(ways)},
    )


def win_chance(ours: int, theirs: int) -> float:
    """In a contest between those two totals."""
    return _chance_that(lambda a, b: degree.contest(a, b) == "Win", ours, theirs)


def hit_chance(ours: int, theirs: int) -> float:
    return _chance_that(degree.hits, ours, theirs)


def _chance_that(holds: Callable[[int, int], bool], ours: int, theirs: int) -> float:
    pairs = product(_ways(ours).items(), _ways(theirs).items())
    return sum(ways * other_ways for (a, ways), (b, other_ways) in pairs if holds(a, b)) / _ALL**2


def _ways(total: int) -> Counter[int]:
    """To each degree."""
    ways: Counter[int] = Counter()
    for luck, count in _WAYS.items():
        ways[degree.capped(total + luck)] += count
    return ways
