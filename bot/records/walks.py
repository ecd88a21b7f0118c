"""Describes a character that is being made, and has no sheet yet."""

from typing import ClassVar, Literal, NamedTuple

from pydantic import Field

from bot.records.entry_number import EntryNumber
from bot.rules.document import Document
from bot.rules.sheets import Sheet

Way = Literal["typed", "rolled", "bought"]  # in which its scores were set
WalkKind = Literal["walk", "npc walk"]  # a GM may have one of each under way


class RolledScores(Document):
    """Holds the scores that the dice gave, and the number of that roll's entry."""

    number: EntryNumber
    scores: dict[str, int]


class WalkDraft(Document):
    """Holds a walk so far. Until it has a name, only its game is chosen."""

    GONE: ClassVar = (
        "That card is out of date: its character was saved or started over, or was left for 30 days. "
        "Tap Make a character again, which /help has."
    )
    MOST_KEPT: ClassVar = 1

    kind: WalkKind = "walk"
    name: str = ""
    sheet: Sheet | None = None  # None until a game is chosen
    scores: dict[str, int] = Field(default_factory=dict)
    way: Way = "typed"
    rolled: dict[str, RolledScores] = Field(default_factory=dict)  # by game. Starting over keeps them

    @property
    def npc(self) -> bool:
        return self.kind == "npc walk"

    @property
    def points_left(self) -> int:
        """Returns the balance of scores that are bought, which is under 0 if they cost too much."""
        if self.way != "bought":
            return 0
        return -sum(self.scores.values())

    def mentions(self) -> set[str]:
        """Returns no name, since it holds nothing of anyone else's."""
        return set()


class Walk(NamedTuple):
    """Holds all that a walk's card shows."""

    id: int
    draft: WalkDraft
    campaign: str
    gm: bool
