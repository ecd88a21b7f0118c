"""A rolled expression as it is stored: enough to show it again without the sheet or the parser."""

from typing import Self

from bot.rules.document import Document


class RolledDice(Document):
    """One term of dice. `dropped` and `changed` refer to places in `faces`."""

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
    name: str
    value: int | None = None


class TermLabel(Document):
    """The words that were typed in square brackets after the part before it."""

    label: str

    @property
    def text(self) -> str:
        return f" [{self.label}]"


RolledPart = RolledDice | StatValue | TermLabel | str  # a string is numbers and operators


class Rolled(Document):
    parts: tuple[RolledPart, ...]  # in written order
    total: int

    @property
    def text(self) -> str:
        """As `Expression.text` had it."""
        return "".join(
            part if isinstance(part, str) else part.name if isinstance(part, StatValue) else part.text
            for part in self.parts
        )

    @property
    def terms(self) -> list[RolledDice]:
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
        """The sides and face of each die."""
        return [(term.sides, face) for term in self.terms for face in term.faces]

    def for_players(self) -> Self:
        """An NPC's roll without its stats' values, or the faces from which the total would give them away."""
        return self.replace(parts=tuple(map(_bare, self.parts))) if self.has_stats else self


def _bare(part: RolledPart) -> RolledPart:
    if isinstance(part, RolledDice):
        return RolledDice(text=part.text, sides=part.sides, faces=())
    return StatValue(name=part.name) if isinstance(part, StatValue) else part
