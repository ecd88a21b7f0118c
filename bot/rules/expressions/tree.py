"""A parsed expression, and its canonical text."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

COMPARISONS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class FaceTest(NamedTuple):
    """Picks out some faces of a die by comparing them with a number, such as `>=8`."""

    comparison: str
    number: int

    def matches(self, face: int) -> bool:
        return bool(COMPARISONS[self.comparison](face, self.number))

    def __str__(self) -> str:
        return f"{self.comparison}{self.number}"


class KeepOrClamp(NamedTuple):
    """Keeps dice (`kh`, `kl`), drops them (`dh`, `dl`), or gives each a floor or ceiling (`mi`, `ma`)."""

    keyword: str
    number: int

    def __str__(self) -> str:
        return f"{self.keyword}{self.number}"


class ExplodeOrReroll(NamedTuple):
    """Draws another die for each face that matches: as well (`!`, `e`), or in its place (`ro`, `rr`).

    Only `ro` leaves the new die alone when that one matches too.
    """

    keyword: str
    tests: tuple[FaceTest, ...]

    def matches(self, face: int) -> bool:
        return any(test.matches(face) for test in self.tests)

    def __str__(self) -> str:
        if self.keyword == "!":
            return "!"
        return "".join(self.keyword + str(test).removeprefix("=") for test in self.tests)


DiceStep = KeepOrClamp | ExplodeOrReroll


@dataclass(frozen=True)
class DiceTerm:
    """Describes some dice of one size and what is done to them, such as `4d6ro1kh3`."""

    count: int
    sides: int
    fudge: bool = False  # a d3, less 2
    steps: tuple[DiceStep, ...] = ()
    target: FaceTest | None = None  # the dice are counted, not added
    advantage: str = ""  # "adv" or "dis"

    @property
    def drawn(self) -> int:
        """Returns how many dice are drawn at first, before any are added or rerolled."""
        if self.advantage:
            return 2
        return self.count

    @property
    def values(self) -> range:
        """Returns what each face of one die is worth, from the lowest to the highest."""
        if self.fudge:
            return range(-1, 2)
        return range(1, self.sides + 1)

    @property
    def all_steps(self) -> tuple[DiceStep, ...]:
        """Returns the written steps, then the one by which advantage or disadvantage keeps a die."""
        if not self.advantage:
            return self.steps
        if self.advantage == "adv":
            return (*self.steps, KeepOrClamp("kh", 1))
        return (*self.steps, KeepOrClamp("kl", 1))

    def __str__(self) -> str:
        text = f"d{self.sides}"
        if self.fudge:
            text = "dF"
        if self.count > 1:
            text = f"{self.count}{text}"
        text += "".join(str(step) for step in self.steps)
        if self.target:
            text += str(self.target)
        if self.advantage:
            text += f" {self.advantage}"
        return text


@dataclass(frozen=True)
class Name:
    """Stands for a stat, spelt as on the sheet."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Negative:
    inner: "Node"


@dataclass(frozen=True)
class Brackets:
    inner: "Node"


@dataclass(frozen=True)
class Label:
    """Holds words in square brackets, which change no number."""

    words: str

    def __str__(self) -> str:
        return f" [{self.words}]"


@dataclass(frozen=True)
class Labelled:
    """Holds an operand with the labels that follow it."""

    inner: "Node"
    labels: tuple[Label, ...]


@dataclass(frozen=True)
class Arithmetic:
    """Joins operands by operators of one precedence, which are worked from left to right.

    It is flat, so that a long sum needs no recursion.
    """

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]  # each operator, with the operand after it


Node = int | Name | DiceTerm | Negative | Brackets | Labelled | Arithmetic
Piece = str | Name | DiceTerm | Label


def pieces(node: Node, *, leading: bool = True) -> Iterator[Piece]:
    """Yields the names, dice and labels, and the text between them, in written order.

    `leading` says that the node starts the whole expression.
    """
    match node:
        case Arithmetic(first, rest):
            yield from pieces(first, leading=leading)
            for sign, operand in rest:
                yield f" {sign} "
                yield from pieces(operand, leading=False)
        case Negative(inner):
            yield "- " if leading else "-"  # stored sheets have that space after an opening minus
            yield from pieces(inner, leading=False)
        case Brackets(inner):
            yield "("
            yield from pieces(inner, leading=False)
            yield ")"
        case Labelled(inner, labels):
            yield from pieces(inner, leading=leading)
            yield from labels
        case int():
            yield str(node)
        case _:
            yield node


def _without_labels(node: Node) -> Node:
    match node:
        case Arithmetic(first, rest):
            operands = tuple((sign, _without_labels(operand)) for sign, operand in rest)
            return Arithmetic(_without_labels(first), operands)
        case Negative(inner):
            return Negative(_without_labels(inner))
        case Brackets(inner):
            return Brackets(_without_labels(inner))
        case Labelled(inner):
            return _without_labels(inner)
        case _:
            return node


@dataclass(frozen=True)
class Expression:
    """Holds dice, stats and arithmetic that `parse` has read, ready to be rolled or worked out."""

    root: Node

    @cached_property
    def text(self) -> str:
        """Returns the canonical text, which parses back to this expression given the same names."""
        return "".join(map(str, pieces(self.root)))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Returns each stat that it uses, once, as the sheet spells it."""
        with_repeats = [piece.name for piece in pieces(self.root) if isinstance(piece, Name)]
        return tuple(dict.fromkeys(with_repeats))

    @cached_property
    def dice_terms(self) -> tuple[DiceTerm, ...]:
        """Returns each term of dice, such as `2d6`, in written order."""
        return tuple(piece for piece in pieces(self.root) if isinstance(piece, DiceTerm))

    @property
    def has_dice(self) -> bool:
        """Says whether it must be rolled. Without dice it is a formula, and has a `value`."""
        return bool(self.dice_terms)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Returns the words of each label, in written order."""
        return tuple(piece.words for piece in pieces(self.root) if isinstance(piece, Label))

    def without_labels(self) -> "Expression":
        """Returns the same arithmetic with no label in it."""
        return Expression(_without_labels(self.root))
