"""What `/roll` rolled."""

from typing import Literal, Self

from bot.records.repeats import Repeat
from bot.rules.document import Document
from bot.rules.expressions import Caution, Rolled
from bot.rules.expressions.parser import written_out


class DiceLine(Document):
    """One expression, rolled once or several times."""

    rolls: tuple[Rolled, ...]
    note: str = ""
    not_added: tuple[str, ...] = ()  # stats that the note names
    cautions: tuple[Caution, ...] = ()


class DiceRoll(Document):
    type: Literal["dice"] = "dice"
    lines: tuple[DiceLine, ...]
    npc: bool = False

    @property
    def has_gm_numbers(self) -> bool:
        return self.npc and any(line.rolls[0].has_stats or line.not_added for line in self.lines)

    def dice(self) -> list[tuple[int, int]]:
        """The sides and face of each die."""
        return [die for line in self.lines for rolled in line.rolls for die in rolled.dice()]

    def repeat(self) -> Repeat:
        lines = ((len(line.rolls), line.rolls[0].text, line.note) for line in self.lines)
        return Repeat.of("roll", {"dice": written_out(lines)})

    def for_players(self) -> Self:
        if not self.npc:
            return self
        lines = (
            line.replace(rolls=tuple(map(Rolled.for_players, line.rolls)), not_added=())
            for line in self.lines
        )
        return self.replace(lines=tuple(lines))

    def without_words(self) -> Self:
        """Returns a copy without its notes and labels."""
        lines = (
            line.replace(rolls=tuple(map(Rolled.without_labels, line.rolls)), note="", not_added=())
            for line in self.lines
        )
        return self.replace(lines=tuple(lines))


class RolledAmount(Document):
    """The dice behind a `/reserve damage`."""

    type: Literal["amount"] = "amount"
    rolled: Rolled

    @property
    def has_gm_numbers(self) -> bool:
        return False  # the entry of an NPC's damage is for GMs only

    def for_players(self) -> Self:
        return self

    def without_words(self) -> Self:
        return self.replace(rolled=self.rolled.without_labels())
