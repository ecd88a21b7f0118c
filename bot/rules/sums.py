"""Plain dice sums such as `2d6+3`, as the first release stored them in the log."""

from bot.rules.document import Document
from bot.rules.expressions import Rolled, RolledDice, StatValue


class Term(Document):
    """`count` dice of `sides`, or just the number `count` when there are no sides."""

    sign: int
    count: int
    sides: int | None = None

    def __str__(self) -> str:
        if self.sides is None:
            return str(self.count)
        return f"d{self.sides}" if self.count == 1 else f"{self.count}d{self.sides}"


class Result(Document):
    terms: tuple[Term, ...]
    faces: tuple[tuple[int, ...], ...]  # for each term
    total: int

    def rolled(self) -> Rolled:
        """As the same roll would be stored today."""
        parts: list[RolledDice | StatValue | str] = []
        for term, faces in zip(self.terms, self.faces, strict=True):
            if parts or term.sign < 0:
                parts.append(f"{' ' if parts else ''}{'+' if term.sign > 0 else '-'} ")
            parts.append(
                RolledDice(text=str(term), sides=term.sides, faces=faces) if term.sides else str(term)
            )
        return Rolled(parts=tuple(parts), total=self.total)
