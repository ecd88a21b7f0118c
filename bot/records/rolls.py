"""What all rolls share. A stored roll names no character, so that one can be renamed or erased."""

from typing import Literal

from bot.rules import sums
from bot.rules.document import Document
from bot.rules.house import HouseRules

Visibility = Literal["public", "secret", "blind"]


class Named(Document):
    """A number from a sheet, or a plain one if it has no name."""

    value: int
    name: str | None = None


class Plan(Document):
    """Everything that is settled before the dice fall."""

    rules: HouseRules  # as they were then, so that an old roll stays explicable
    npc: bool = False
    hidden_difficulty: bool = False  # an NPC's Power Level, or what a request keeps back
    forced: bool = False

    @property
    def has_gm_numbers(self) -> bool:
        """Some of its numbers are for GMs only."""
        return self.npc or self.hidden_difficulty


class SumRoll(Document):
    type: Literal["sum"] = "sum"
    result: sums.Result

    def dice(self) -> list[tuple[int, int]]:
        """The sides and face of each die."""
        rolled = zip(self.result.terms, self.result.faces, strict=True)
        return [(term.sides, face) for term, faces in rolled if term.sides for face in faces]
