"""What `/roll` was given, and what it rolled."""

from collections.abc import Iterable
from typing import ClassVar, Literal, Self

from bot.errors import Refusal
from bot.records.open_detail import OpenDetail
from bot.records.options import RollOptions
from bot.rules.document import Document
from bot.rules.expressions import Caution, Rolled
from bot.rules.expressions.parser import parse_lines, without_labels_and_notes, write_lines


class DiceOptions(RollOptions):
    """The options of `/roll`."""

    command: Literal["roll"] = "roll"
    dice: str
    # For each line, what was doubtful in how it was typed. Resolving the text irons that out.
    cautions: tuple[tuple[Caution, ...], ...] | None = None

    NEVER_REPEATED: ClassVar = ("cautions",)

    def without_words(self) -> Self:
        return self.replace(dice=without_labels_and_notes(self.dice))

    def with_modifier(self, modifier: int, stat_names: Iterable[str]) -> Self:
        """Returns the same dice with a number added to their total. They may use those stats."""
        line, *others = parse_lines(self.dice, stat_names, whole_names=True)
        if others:
            raise Refusal(
                "That is several rolls in one, so a modifier has no one total to add to.",
                if_tapped="Choose No modifier.",
            )
        sign = "+" if modifier >= 0 else "-"
        expression = f"{line.expression.text} {sign} {abs(modifier)}"
        return self.replace(dice=write_lines([(line.times, expression, line.note)]))


class DiceLine(Document):
    """One expression, rolled once or several times."""

    rolls: tuple[Rolled, ...]
    note: str = ""
    not_added: tuple[str, ...] = ()  # stats that the note names
    cautions: tuple[Caution, ...] = ()

    def for_players(self) -> Self:
        """Returns an NPC's line without its stats' values, or the names of those that it did not add."""
        rolls = tuple(rolled.for_players() for rolled in self.rolls)
        return self.replace(rolls=rolls, not_added=())

    def without_words(self) -> Self:
        """Returns a copy without its note and labels."""
        rolls = tuple(rolled.without_labels() for rolled in self.rolls)
        return self.replace(rolls=rolls, note="", not_added=())


class DiceRoll(Document):
    """A stored `/roll`."""

    type: Literal["dice"] = "dice"
    options: DiceOptions
    lines: tuple[DiceLine, ...]
    npc: bool = False
    once: bool = False  # it gives a sheet its stats, which its notes name, and so can't be made again

    @property
    def has_gm_numbers(self) -> bool:
        """Says whether it tells anything of an NPC's stats."""
        return self.npc and any(line.rolls[0].has_stats or line.not_added for line in self.lines)

    def dice(self) -> list[tuple[int, int]]:
        """Returns the sides and face of each die."""
        dice = []
        for line in self.lines:
            for rolled in line.rolls:
                dice += rolled.dice()
        return dice

    def for_players(self) -> Self:
        """Returns a copy without an NPC's numbers."""
        if not self.npc:
            return self
        return self.replace(lines=tuple(line.for_players() for line in self.lines))

    def without_words(self) -> Self:
        """Returns a copy without its notes and labels."""
        lines = tuple(line.without_words() for line in self.lines)
        # Written from the lines, which know a label from a part of a stat's name, as in `Aura [fire]`.
        dice = write_lines((len(line.rolls), line.rolls[0].text, "") for line in lines)
        return self.replace(options=self.options.replace(dice=dice), lines=lines)


class RolledAmount(OpenDetail):
    """The dice behind a `/reserve damage`. The whole entry of an NPC's damage is for GMs only."""

    type: Literal["amount"] = "amount"
    rolled: Rolled

    def without_words(self) -> Self:
        """Returns a copy without its labels."""
        return self.replace(rolled=self.rolled.without_labels())
