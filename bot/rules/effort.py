"""Effort: a Talent die and two Training dice, each against the target."""

from typing import Final

from bot.errors import Refusal
from bot.rules.dice import Dice
from bot.rules.document import Document
from bot.text.names import expand, fold, quoted
from bot.text.numbers import number, plain

__all__ = ["OUTCOMES", "Attempt", "Result", "roll", "score"]

CATEGORIES = ("Skills", "Martial", "Anima", "Gifted", "Source")
NEEDS_TRAINING = ("Anima", "Gifted", "Source")
TALENT_DICE = (4, 6, 8, 10, 12)
DEFAULT_TALENT = 8
SUPERNAL_TALENT = 20
UNTRAINED = 2
TRAINING = {2: "Untrained", 4: "Novice", 6: "Apprentice", 8: "Journeyman", 10: "Artisan", 12: "Master"}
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
    """Everything that is settled before the dice fall. Dice are given by their sides."""

    tn: int
    talent: int
    training: int
    quality: int = 0
    tool: int = 0

    @property
    def sides(self) -> tuple[int, int, int]:
        return self.talent, self.training, self.training


class Result(Document):
    faces: tuple[int, ...]  # Talent first
    quality_on: int | None
    tool_on: int | None
    effort: int
    lucky: int | None = None  # the die that Luck set to its highest face


def read_category(text: str) -> str:
    return "Gifted" if fold(text) == "gifts" else expand(text, CATEGORIES)


def read_talent(text: str) -> int:
    bare = fold(plain(text)).removeprefix("1d").removeprefix("d")
    if (sides := number(bare)) is None or sides not in TALENT_DICE:
        raise Refusal(f"A Talent die is d4, d6, d8, d10 or d12, not {quoted(text)}.")
    return sides


def read_training(text: str) -> int:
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
    return [
        face + (attempt.quality if die == quality_on else attempt.tool if die == tool_on else 0)
        for die, face in enumerate(faces)
    ]


def best_placement(attempt: Attempt, faces: tuple[int, ...]) -> tuple[int, int | None, int | None]:
    """The most Effort in these faces, and the dice that quality and tool go on (None if no help)."""
    misses = {die: attempt.tn - face for die, face in enumerate(faces) if face < attempt.tn}
    # The smaller modifier chooses first, since the larger can lift any die that it leaves.
    if attempt.quality < attempt.tool:
        quality_on, tool_on = _lift(misses, attempt.quality), _lift(misses, attempt.tool)
    else:
        tool_on, quality_on = _lift(misses, attempt.tool), _lift(misses, attempt.quality)
    return len(faces) - len(misses), quality_on, tool_on


def _lift(misses: dict[int, int], modifier: int) -> int | None:
    """Takes out of `misses` the first die that is short by no more than the modifier."""
    for die, short in misses.items():
        if short <= modifier:
            del misses[die]
            return die
    return None


def score(attempt: Attempt, faces: tuple[int, ...]) -> Result:
    effort, quality_on, tool_on = best_placement(attempt, faces)
    return Result(faces=faces, quality_on=quality_on, tool_on=tool_on, effort=effort)


def roll(attempt: Attempt, dice: Dice) -> Result:
    return score(attempt, tuple(dice.randint(1, sides) for sides in attempt.sides))


def boosted(sides: int, points: int) -> int:
    """Each point raises a die one size. A Supernal d20 stays as it is."""
    return max(sides, min(LARGEST_BOOSTED, sides + 2 * points))


def most_boost(talent: int, training: int, *, save: bool) -> int:
    """The most points that are allowed and that each raise a die."""
    if training == UNTRAINED:
        return 0
    return min(MAX_BOOST_ON_A_SAVE if save else MAX_BOOST, (LARGEST_BOOSTED - min(talent, training)) // 2)


def counted_faces(attempt: Attempt, result: Result) -> tuple[int, ...]:
    return tuple(attempt.sides[die] if die == result.lucky else face for die, face in enumerate(result.faces))


def with_luck(attempt: Attempt, result: Result) -> Result | None:
    """The best that one die at its highest face can do, or None if that is no better."""
    best = max((_lucky(attempt, result.faces, die) for die in range(3)), key=lambda lucky: lucky.effort)
    return best if result.lucky is None and best.effort > result.effort else None


def _lucky(attempt: Attempt, faces: tuple[int, ...], die: int) -> Result:
    """That die takes no quality or tool, so they are placed as if it needed none."""
    effort, quality_on, tool_on = best_placement(attempt, (*faces[:die], attempt.tn, *faces[die + 1 :]))
    effort -= attempt.sides[die] < attempt.tn
    return Result(faces=faces, quality_on=quality_on, tool_on=tool_on, effort=effort, lucky=die)
