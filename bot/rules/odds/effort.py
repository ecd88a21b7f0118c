"""Effort odds. Faces that pass and fail alike are scored once, as a group."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement, pairwise

from bot.rules import effort
from bot.rules.house import HouseRules

__all__ = ["chance", "outcomes"]


@dataclass(frozen=True)
class EffortOdds:
    """Holds an attempt's chance of each outcome and of success, and what a Supernal tag changes."""

    outcomes: tuple[float, ...]
    chance: float
    chance_without_tag: float | None  # None unless the attempt spends a tag
    with_tag: "EffortOdds | None"  # None unless it could spend one and does not


def odds(attempt: effort.Attempt, own_talent: int, rules: HouseRules) -> EffortOdds:
    """Returns the odds of an attempt, with and without a Supernal tag.

    `own_talent` is the Talent die without one.
    """
    chance_without_tag = None
    with_tag = None
    if attempt.talent == effort.SUPERNAL_TALENT:
        chance_without_tag = chance(attempt.replace(talent=own_talent))
    elif rules.mode == "advanced":
        with_tag = odds(attempt.replace(talent=effort.SUPERNAL_TALENT), own_talent, rules)
    return EffortOdds(outcomes(attempt), chance(attempt), chance_without_tag, with_tag)


@lru_cache(maxsize=1024)
def outcomes(attempt: effort.Attempt) -> tuple[float, ...]:
    """Returns the chances of 0, 1, 2 and 3 Effort, with quality and tool placed as well as they can be."""
    talent_groups = _face_groups(attempt, attempt.talent)
    training_groups = _face_groups(attempt, attempt.training)
    ways = [0, 0, 0, 0]
    for (first, first_size), (second, second_size) in combinations_with_replacement(training_groups, 2):
        training_ways = first_size * second_size
        if first != second:  # the Training dice can swap
            training_ways *= 2
        for talent, talent_size in talent_groups:
            reached, _, _ = effort.best_placement(attempt, (talent, first, second))
            ways[reached] += training_ways * talent_size
    all_ways = sum(ways)
    return tuple(count / all_ways for count in ways)


def chance(attempt: effort.Attempt) -> float:
    """Returns the chance of a Success or a Triumph."""
    return success_or_triumph(outcomes(attempt))


def success_or_triumph(chances: tuple[float, ...]) -> float:
    """Adds up the chances of a Success and a Triumph, from those of all four outcomes.

    A Sacrifice does not count: how it ends is the player's choice, not the dice's.
    """
    botch, sacrifice, success, triumph = chances
    if not botch and not sacrifice:
        return 1.0  # exactly, which a sum of floats may miss
    return success + triumph


def _face_groups(attempt: effort.Attempt, sides: int) -> list[tuple[int, int]]:
    """Groups a die's faces by the help they need to pass, and returns each group's lowest face and size."""
    passes_from = {attempt.tn - max(0, modifier) for modifier in (0, attempt.quality, attempt.tool)}
    edges = sorted({1, sides + 1} | {face for face in passes_from if 1 < face <= sides})
    return [(low, high - low) for low, high in pairwise(edges)]
