"""Effort odds. Faces that pass and fail alike are scored once, as a group."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement, pairwise

from bot.rules import effort
from bot.rules.house import HouseRules

__all__ = ["chance", "outcomes"]


@dataclass(frozen=True)
class EffortOdds:
    outcomes: tuple[float, ...]
    chance: float
    without_tag: float | None  # for an attempt that spends one
    with_tag: "EffortOdds | None"  # for one that could


def odds(attempt: effort.Attempt, own_talent: int, rules: HouseRules) -> EffortOdds:
    """`own_talent` is the Talent die without a Supernal tag."""
    if attempt.talent == effort.SUPERNAL_TALENT:
        return EffortOdds(
            outcomes(attempt), chance(attempt), chance(attempt.replace(talent=own_talent)), None
        )
    tagged = attempt.replace(talent=effort.SUPERNAL_TALENT)
    with_tag = odds(tagged, own_talent, rules) if rules.mode == "advanced" else None
    return EffortOdds(outcomes(attempt), chance(attempt), None, with_tag)


@lru_cache(maxsize=1024)
def outcomes(attempt: effort.Attempt) -> tuple[float, ...]:
    """The chances of 0, 1, 2 and 3 Effort."""
    talents = _groups(attempt, attempt.talent)
    ways = [0, 0, 0, 0]
    for (first, firsts), (second, seconds) in combinations_with_replacement(
        _groups(attempt, attempt.training), 2
    ):
        pairs = firsts * seconds * (1 if first == second else 2)  # the Training dice can swap
        for face, size in talents:
            ways[effort.best_placement(attempt, (face, first, second))[0]] += pairs * size
    every = sum(ways)
    return tuple(count / every for count in ways)


def chance(attempt: effort.Attempt) -> float:
    return success_or_triumph(outcomes(attempt))


def success_or_triumph(chances: tuple[float, ...]) -> float:
    """A Sacrifice does not count: how it ends is the player's choice, not the dice's."""
    botch, sacrifice, success, triumph = chances
    return success + triumph if botch or sacrifice else 1.0


def _groups(attempt: effort.Attempt, sides: int) -> list[tuple[int, int]]:
    """The lowest face and the size of each group."""
    passes_from = {attempt.tn - max(0, modifier) for modifier in (0, attempt.quality, attempt.tool)}
    edges = sorted({1, sides + 1} | {face for face in passes_from if 1 < face <= sides})
    return [(low, high - low) for low, high in pairwise(edges)]
