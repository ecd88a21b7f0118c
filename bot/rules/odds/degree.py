"""Degree odds, by counting the 1,296 ways that four dice fall."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

from bot.rules import degree

__all__ = ["DegreeOdds", "hit_chance", "odds", "win_chance"]

_WAYS_BY_LUCK = Counter(a + b - c - d for a, b, c, d in product(range(1, 7), repeat=4))
_ALL_WAYS = _WAYS_BY_LUCK.total()


@dataclass(frozen=True)
class DegreeOdds:
    """Holds a test's chances of a success, of a bleed and of each degree, and its average cost in points."""

    success: float
    bleed: float
    mean_damage: float
    degrees: dict[int, float]


@cache
def odds(total: int) -> DegreeOdds:
    """Returns the exact odds of a test. `total` is attribute + skill + modifier."""
    ways = _ways_by_degree(total)
    return DegreeOdds(
        success=sum(count for result, count in ways.items() if degree.succeeds(result)) / _ALL_WAYS,
        bleed=sum(count for result, count in ways.items() if degree.bleeds(result)) / _ALL_WAYS,
        mean_damage=sum(count * degree.damage(result) for result, count in ways.items()) / _ALL_WAYS,
        degrees={result: ways[result] / _ALL_WAYS for result in sorted(ways)},
    )


def win_chance(ours: int, theirs: int) -> float:
    """Returns the chance that our side wins a contest between those two totals. A draw is no win."""
    return _chance_that(_wins, ours, theirs)


def _wins(our_degree: int, their_degree: int) -> bool:
    return degree.contest(our_degree, their_degree) == "Win"


def hit_chance(ours: int, theirs: int) -> float:
    """Returns the chance that an attack with our total hits a defender with theirs."""
    return _chance_that(degree.hits, ours, theirs)


@lru_cache(maxsize=1_024)
def _chance_that(holds: Callable[[int, int], bool], ours: int, theirs: int) -> float:
    """Returns the chance that `holds` is true of the degrees that the two totals roll."""
    their_ways = _ways_by_degree(theirs)
    ways = 0
    for our_degree, our_count in _ways_by_degree(ours).items():
        for their_degree, their_count in their_ways.items():
            if holds(our_degree, their_degree):
                ways += our_count * their_count
    return ways / _ALL_WAYS**2


def _ways_by_degree(total: int) -> Counter[int]:
    """Counts the ways that the dice can take the total to each degree."""
    ways: Counter[int] = Counter()
    for luck, count in _WAYS_BY_LUCK.items():
        ways[degree.capped(total + luck)] += count
    return ways
