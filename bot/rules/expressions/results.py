"""A rolled expression as it is stored: enough to show it again without the sheet or the parser."""

from typing import Self

from bot.rules.document import Document


class RolledDice(Document):
    """Holds how one term of dice fell. `dropped`, `changed` and `counted` refer to places in `faces`."""

    text: str
    sides: int
    faces: tuple[int, ...]  # in the order drawn
    dropped: tuple[int, ...] = ()  # or rerolled
    changed: tuple[tuple[int, int], ...] = ()  # by a floor or ceiling, with the new value
    counted: tuple[int, ...] | None = None  # the dice that reached the target, if there is one
    fudge: bool = False
    stopped: bool = False  # at the limit on added dice
    added: int = 0  # how many of the last faces were drawn to add a die or to reroll one


class StatValue(Document):
    """Holds a stat that a roll used, with its value then. The value is None where it is secret."""

    name: str
    value: int | None = None


class TermLabel(Document):
    """Holds the words that were typed in square brackets after the part before it."""

    label: str

    @property
    def text(self) -> str:
        return f" [{self.label}]"


RolledPart = RolledDice | StatValue | TermLabel | str  # a string is numbers and operators


class Rolled(Document):
    """Holds a rolled expression: its dice, stats, labels and arithmetic, and what they came to."""

    parts: tuple[RolledPart, ...]  # in written order
    total: int

    @property
    def text(self) -> str:
        """Returns what was rolled, as `Expression.text` had it."""
        return "".join(part_text(part) for part in self.parts)

    @property
    def terms(self) -> list[RolledDice]:
        """Returns each term of dice, in written order."""
        return [part for part in self.parts if isinstance(part, RolledDice)]

    @property
    def has_stats(self) -> bool:
        return any(isinstance(part, StatValue) for part in self.parts)

    @property
    def has_labels(self) -> bool:
        return any(isinstance(part, TermLabel) for part in self.parts)

    def without_labels(self) -> Self:
        """Returns the roll as it would be stored had it been typed with no labels."""
        parts: list[RolledPart] = []
        for part in self.parts:
            if isinstance(part, str) and parts and isinstance(parts[-1], str):
                parts[-1] += part
            elif not isinstance(part, TermLabel):
                parts.append(part)
        return self.replace(parts=tuple(parts))

    def dice(self) -> list[tuple[int, int]]:
        """Returns the sides and face of every die drawn, the dropped ones too."""
        dice = []
        for term in self.terms:
            dice += [(term.sides, face) for face in term.faces]
        return dice

    def for_players(self) -> Self:
        """Returns an NPC's roll without its stats' values.

        If it has stats, the faces go too, since with the total they would give the values away.
        """
        if not self.has_stats:
            return self
        return self.replace(parts=tuple(_without_numbers(part) for part in self.parts))


def part_text(part: RolledPart) -> str:
    """Returns the part as it is written in the expression, with no faces or values."""
    if isinstance(part, str):
        return part
    if isinstance(part, StatValue):
        return part.name
    return part.text


def _without_numbers(part: RolledPart) -> RolledPart:
    if isinstance(part, RolledDice):
        return RolledDice(text=part.text, sides=part.sides, faces=())
    if isinstance(part, StatValue):
        return StatValue(name=part.name)
    return part
