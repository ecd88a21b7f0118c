"""Describes sheets that are about to be made."""

from dataclasses import dataclass

from bot.rules.document import Document
from bot.rules.sheets import Sheet, System


@dataclass(frozen=True)
class NewSheet:
    """Holds the options of /sheet create. None is an option that was left out."""

    name: str
    system: System | None = None
    stats: str = ""
    npc: bool | None = None
    hidden: bool | None = None
    count: int | None = None
    first: int | None = None  # the number that the first of several must get, once a question was asked
    like: str | None = None


class SheetPlan(Document):
    """Holds all that is settled about new characters before their stats are read."""

    name: str
    numbers: tuple[int, ...] = ()  # that follow the name, one for each NPC
    npc: bool = False
    hidden: bool = False
    base: Sheet  # what the stats will change
    original: str | None = None  # the name of the character that `base` is copied from
    original_campaign_id: int | None = None  # if that is an NPC

    @property
    def names(self) -> list[str]:
        """Returns the name of each character to make."""
        if not self.numbers:
            return [self.name]
        return [f"{self.name} {number}" for number in self.numbers]
