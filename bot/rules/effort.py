"""Effort: a Talent die and two Training dice, each against the target."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Final

from bot.errors import Refusal
from bot.rules.dice import Dice
from bot.rules.document import Document
from bot.text.names import expand, fold, quoted
from bot.text.numbers import number, plain

__all__ = ["OUTCOMES", "Attempt", "Result", "roll", "score"]

CATEGORIES = ("Skills", "Martial", "Anima", "Gifted", "Source")
QUALITIES = (
    "Strength", "Agility", "Endurance", "Knowledge", "Wisdom", "Devotion", "Presence", "Intuition", "Faith",
)  # fmt: skip
# Each of these pools is the sum of its qualities' scores.
POOL_QUALITIES = {"Body": QUALITIES[:3], "Mind": QUALITIES[3:6], "Spirit": QUALITIES[6:]}
_HIGHEST_SCORES = (0, 1, 3, 6, 10, 15, 21, 28)  # of a quality, for each modifier from −2 to +5
MAX_SCORE = _HIGHEST_SCORES[-1]
STARTING_SCORE = 3  # of each quality, until it is set
MOMENTUM = 3  # each turn
NEEDS_TRAINING = ("Anima", "Gifted", "Source")
TALENT_DICE = (4, 6, 8, 10, 12)
DEFAULT_TALENT = 8
SUPERNAL_TALENT = 20
UNTRAINED = 2
# The title of each level of Training, by the sides of its dice.
TRAINING = {2: "Untrained", 4: "Novice", 6: "Apprentice", 8: "Journeyman", 10: "Artisan", 12: "Master"}
WORKMANSHIP = {  # a tool's bonus
    "crude": -1,
    "common": 0,
    "fine": 1,
    "superior": 2,
    "exquisite": 3,
    "legendary": 4,
    "singular": 5,
}
TARGETS = {
    2: "Easy", 4: "Moderate", 6: "Tricky", 8: "Challenging",
    10: "Foolhardy", 12: "Absurd", 14: "Preternatural",
}  # fmt: skip
MAX_TARGET = 30
MAX_MODIFIER = 20
MAX_TAGS = 100
OUTCOMES: Final = ("Botch", "Sacrifice", "Success", "Triumph")  # by Effort
SACRIFICE = 1
SAVE_DIE = 4
LARGEST_BOOSTED = 12
MAX_BOOST = 2
MAX_BOOST_ON_A_SAVE = 4


class Attempt(Document):
    """Holds everything that is settled before the dice fall. Dice are given by their sides.

    `tn` is the Target Number. `quality` and `tool` are modifiers that each go on one die, never the same.
    """

    tn: int
    talent: int
    training: int
    quality: int = 0
    tool: int = 0

    @property
    def sides(self) -> tuple[int, int, int]:
        """Returns the sides of the three dice: Talent, then the two of Training."""
        return self.talent, self.training, self.training


class Result(Document):
    """Holds how an attempt fell. `effort` is how many dice reached the target, and indexes `OUTCOMES`."""

    faces: tuple[int, ...]  # Talent first
    quality_on: int | None  # the place in `faces` of the die that took it; None if it was no help
    tool_on: int | None  # likewise
    effort: int
    lucky: int | None = None  # the die that Luck set to its highest face


def modifier_of(quality_score: int) -> int:
    """Returns the modifier of a quality whose score is from 0 to `MAX_SCORE`."""
    return bisect_left(_HIGHEST_SCORES, quality_score) - 2


def read_category(text: str) -> str:
    """Returns the Category that the text names, whole or shortened."""
    if fold(text) == "gifts":
        return "Gifted"
    return expand(text, CATEGORIES)


def read_talent(text: str) -> int:
    """Returns the sides of a Talent die that was typed as `8`, `d8` or `1d8`."""
    bare = fold(plain(text)).removeprefix("1d").removeprefix("d")
    sides = number(bare)
    if sides is None or sides not in TALENT_DICE:
        raise Refusal(f"A Talent die is d4, d6, d8, d10 or d12, not {quoted(text)}.")
    return sides


def read_training(text: str) -> int:
    """Returns the sides of the Training dice, from their level, their title or the dice themselves."""
    typed = fold(plain(text))
    typed_level = number(typed)
    for level, (sides, title) in enumerate(TRAINING.items()):
        if typed in (f"d{sides}", f"2d{sides}", fold(title)) or typed_level == level:
            return sides
    raise Refusal(
        "Training is a level from 1 to 5, its title (Novice, Apprentice, Journeyman, Artisan, Master), "
        f"its dice (2d4 to 2d12) or untrained, not {quoted(text)}."
    )


def totals(
    attempt: Attempt, faces: tuple[int, ...], quality_on: int | None, tool_on: int | None
) -> list[int]:
    """Returns what each die comes to, with the quality or the tool that was placed on it."""
    die_totals = []
    for die, face in enumerate(faces):
        if die == quality_on:
            die_totals.append(face + attempt.quality)
        elif die == tool_on:
            die_totals.append(face + attempt.tool)
        else:
            die_totals.append(face)
    return die_totals


def best_placement(attempt: Attempt, faces: tuple[int, ...]) -> tuple[int, int | None, int | None]:
    """Returns the most Effort in these faces, then the dice that quality and tool go on to reach it.

    A modifier that is no help goes on None.
    """
    shortfalls = {die: attempt.tn - face for die, face in enumerate(faces) if face < attempt.tn}
    # The smaller modifier chooses first, since the larger can lift any die that it leaves.
    if attempt.quality < attempt.tool:
        quality_on = _lift_a_die(shortfalls, attempt.quality)
        tool_on = _lift_a_die(shortfalls, attempt.tool)
    else:
        tool_on = _lift_a_die(shortfalls, attempt.tool)
        quality_on = _lift_a_die(shortfalls, attempt.quality)
    return len(faces) - len(shortfalls), quality_on, tool_on


def _lift_a_die(shortfalls: dict[int, int], modifier: int) -> int | None:
    """Removes from `shortfalls` the first die that the modifier brings up to the target, and returns it."""
    for die, short in shortfalls.items():
        if short <= modifier:
            del shortfalls[die]
            return die
    return None


def score(attempt: Attempt, faces: tuple[int, ...]) -> Result:
    """Returns the result of those faces, Talent first, with quality and tool placed for the most Effort."""
    effort, quality_on, tool_on = best_placement(attempt, faces)
    return Result(faces=faces, quality_on=quality_on, tool_on=tool_on, effort=effort)


def roll(attempt: Attempt, dice: Dice) -> Result:
    """Rolls the Talent die and then the two Training dice, and scores them."""
    return score(attempt, tuple(dice.randint(1, sides) for sides in attempt.sides))


def boosted(sides: int, points: int) -> int:
    """Returns the sides of a die raised one size for each point, up to d12. A d20 stays as it is."""
    return max(sides, min(LARGEST_BOOSTED, sides + 2 * points))


def most_boost(talent: int, training: int, *, save: bool) -> int:
    """Returns the most points of boost that are allowed and that each raise a die."""
    if training == UNTRAINED:
        return 0
    useful = (LARGEST_BOOSTED - min(talent, training)) // 2
    if save:
        return min(MAX_BOOST_ON_A_SAVE, useful)
    return min(MAX_BOOST, useful)


def counted_faces(attempt: Attempt, result: Result) -> tuple[int, ...]:
    """Returns the faces as they count: as rolled, but with a die that Luck was spent on at its highest."""
    faces = list(result.faces)
    if result.lucky is not None:
        faces[result.lucky] = attempt.sides[result.lucky]
    return tuple(faces)


def with_luck(attempt: Attempt, result: Result) -> Result | None:
    """Returns the best result with one die at its highest face.

    Returns None if that is no better, or if Luck was already spent on the roll.
    """
    results = with_luck_for_all([(attempt, result)])
    if results is None:
        return None
    return results[0]


def with_luck_for_all(scored: Sequence[tuple[Attempt, Result]]) -> list[Result] | None:
    """Returns the best results of one throw against several target numbers, with one die at its highest.

    Returns None if no die raises one of them without lowering another, or if Luck was already spent.
    """
    if any(result.lucky is not None for _, result in scored):
        return None
    best = None
    best_gain = 0
    for die in range(3):
        lucky = [_with_luck_on(attempt, result.faces, die) for attempt, result in scored]
        gains = [after.effort - before.effort for after, (_, before) in zip(lucky, scored, strict=True)]
        if min(gains) >= 0 and sum(gains) > best_gain:
            best = lucky
            best_gain = sum(gains)
    return best


def score_again(attempt: Attempt, result: Result) -> Result:
    """Returns the result of the same faces against another target number, with any Luck on the same die."""
    if result.lucky is None:
        return score(attempt, result.faces)
    return _with_luck_on(attempt, result.faces, result.lucky)


def _with_luck_on(attempt: Attempt, faces: tuple[int, ...], die: int) -> Result:
    """Returns the result with that die at its highest face."""
    # That die takes no quality or tool, so they are placed as if it had reached the target.
    as_if_reached = list(faces)
    as_if_reached[die] = attempt.tn
    effort, quality_on, tool_on = best_placement(attempt, tuple(as_if_reached))
    if attempt.sides[die] < attempt.tn:
        effort -= 1
    return Result(faces=faces, quality_on=quality_on, tool_on=tool_on, effort=effort, lucky=die)
