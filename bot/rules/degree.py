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
SKILL_LEVELS = {"Novice": -4, "Hobbyist": -2, "Average": 0, "Professional": 4, "Expert": 6}
MOST_BOUGHT = 5  # how far from 0, either way, an attribute may be bought
WEAPON_ATTRIBUTES = {"melee": "Agility", "ranged": "Dexterity"}
UNCONSCIOUS_WITHOUT = ("Endurance", "Intelligence", "Will")
# What befalls a character whose attribute is at −10 with an empty reserve.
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
    """Holds how a test fell: the two dice added, the two subtracted, and the Degree of Success."""

    added: tuple[int, int]
    subtracted: tuple[int, int]
    uncapped: int  # the degree before it is held to −10 to +10
    degree: int

    @property
    def luck(self) -> int:
        """Returns what the dice alone came to, from −10 to +10."""
        return sum(self.added) - sum(self.subtracted)

    @property
    def success(self) -> bool:
        """Says whether the degree is 0 or more."""
        return succeeds(self.degree)


def check_modifier(modifier: int, reason: str) -> None:
    """Refuses a modifier that is off the scale, or that is beyond ±3 and has no reason."""
    within(modifier, -SCALE, SCALE, "A modifier")
    if abs(modifier) > MODIFIER_WITHOUT_REASON and not reason:
        raise Refusal(
            f"A modifier of {signed(modifier)} is beyond ±{MODIFIER_WITHOUT_REASON}, so it needs a reason.",
            if_typed="Add the reason option.",
            if_tapped="Choose a smaller modifier, since it adds to the saved roll's own.",
        )


def capped(total: int) -> int:
    """Returns the total as a degree, dropping any points beyond −10 or +10."""
    return max(-SCALE, min(SCALE, total))


def succeeds(degree: int) -> bool:
    """Says whether a test of that degree succeeds, which it does from 0 up."""
    return degree >= 0


def damage(degree: int) -> int:
    """Returns the points of reserve that a test costs: one for each degree below 0."""
    return max(0, -degree)


def bleeds(degree: int) -> bool:
    """Says whether a test opens a bleed, which only the worst failure, −10, does."""
    return degree == -SCALE


def roll(total: int, dice: Dice) -> Result:
    """Rolls a test: 2d6 are added to the total, then 2d6 are subtracted.

    `total` is attribute + skill + modifier.
    """
    added = (dice.randint(1, 6), dice.randint(1, 6))
    subtracted = (dice.randint(1, 6), dice.randint(1, 6))
    uncapped = total + sum(added) - sum(subtracted)
    return Result(added=added, subtracted=subtracted, uncapped=uncapped, degree=capped(uncapped))


def contest(ours: int, theirs: int) -> Literal["Win", "Loss", "Draw"]:
    """Returns how a contest ends for our side, from the two sides' degrees. The higher one wins."""
    if ours > theirs:
        return "Win"
    if ours < theirs:
        return "Loss"
    return "Draw"


def hits(ours: int, theirs: int) -> bool:
    """Says whether our attack hits, from the two sides' degrees. It must win the contest, and succeed."""
    return ours > theirs and succeeds(ours)
