"""Effort odds. Faces that pass and fail alike are scored once, as a group."""

from itertools import pairwise, product
from math import prod

from bot.rules import effort


def outcomes(attempt: effort.Attempt) -> tuple[float, ...]:
    """The chances of 0, 1, 2 and 3 Effort."""
    ways = [0, 0, 0, 0]
    for groups in product(*(_groups(attempt, sides) for sides in attempt.sides)):
        faces, sizes = zip(*groups, strict=True)
        ways[effort.score(attempt, faces).effort] += prod(sizes)
    return tuple(count / sum(ways) for count in ways)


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
