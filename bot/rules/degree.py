"""Degree: attribute + 2d6 − 2d6, where failure costs reserve."""

from typing import Literal

from bot.errors import Refusal
from bot.rules.dice import Dice
from bot.rules.document import Document
from bot.text.numbers import signed, within

__all__ = ["Result", "bleeds", "contest", "damage", "hits", "roll", "succeeds"]

ATTRIBUTES = (
    "Strength", "Endurance", "Agility", "Dexterity", "Speed", "Appearance",
    "Intelligence", "Will", "Ingenuity", "Awareness", "Reflexes", "Charisma",
)  # fmt: skip
SCALE = 10  # attributes, skills, modifiers and degrees all run from −10 to +10
MODIFIER_WITHOUT_REASON = 3
UNSKILLED = -10
UNCONSCIOUS_WITHOUT = ("Endurance", "Intelligence", "Will")
CRITICAL_LOSS = {
    **dict.fromkeys(UNCONSCIOUS_WITHOUT, "unconscious"),
    **dict.fromkeys(("Agility", "Speed", "Reflexes"), "can't move"),
    "Strength": "can't lift",
    "Dexterity": "can't handle things",
    "Ingenuity": "dazed",
    "Awareness": "unresponsive",
    "Charisma": "can't speak",
    "Appearance": "unbearable to see",
}


class Result(Document):
    added: tuple[int, int]
    subtracted: tuple[int, int]
    uncapped: int
    degree: int

    @property
    def luck(self) -> int:
        return sum(self.added) - sum(self.subtracted)

    @property
    def success(self) -> bool:
        return succeeds(self.degree)


def check_modifier(modifier: int, reason: str) -> None:
    within(modifier, -SCALE, SCALE, "A modifier")
    if abs(modifier) > MODIFIER_WITHOUT_REASON and not reason:
        raise Refusal(
            f"A modifier of {signed(modifier)} is beyond ±{MODIFIER_WITHOUT_REASON}, so it needs a reason. "
            "Add the reason option."
        )


def capped(total: int) -> int:
    return max(-SCALE, min(SCALE, total))


def succeeds(degree: int) -> bool:
    return degree >= 0


def damage(degree: int) -> int:
    return max(0, -degree)


def bleeds(degree: int) -> bool:
    return degree == -SCALE


def roll(total: int, dice: Dice) -> Result:
    """`total` is attribute + skill + modifier."""
    added = (dice.randint(1, 6), dice.randint(1, 6))
    subtracted = (dice.randint(1, 6), dice.randint(1, 6))
    uncapped = total + sum(added) - sum(subtracted)
    return Result(added=added, subtracted=subtracted, uncapped=uncapped, degree=capped(uncapped))


def contest(ours: int, theirs: int) -> Literal["Win", "Loss", "Draw"]:
    """From the two sides' degrees."""
    return "Win" if ours > theirs else "Loss" if ours < theirs else "Draw"


def hits(ours: int, theirs: int) -> bool:
    """An attack must win its contest, and succeed."""
    return ours > theirs and succeeds(ours)
