"""A parsed expression, and its canonical text."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

COMPARISONS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class FaceTest(NamedTuple):
    """Which faces are meant, such as `>=8`."""

    comparison: str
    number: int

    def hold(self, face: int) -> bool:
        return bool(COMPARISONS[self.comparison](face, self.number))


class KeepOrClamp(NamedTuple):
    """`kh`, `kl`, `dh`, `dl`, `mi` or `ma`, with its number."""

    keyword: str
    number: int

    def __str__(self) -> str:
        return f"{self.keyword}{self.number}"


class ExplodeOrReroll(NamedTuple):
    """`!`, `e`, `ro` or `rr`: each of those faces draws another die."""

    keyword: str
    faces: tuple[FaceTest, ...]

    def holds(self, face: int) -> bool:
        return any(faces.hold(face) for faces in self.faces)

    def __str__(self) -> str:
        if self.keyword == "!":
            return "!"
        return "".join(f"{self.keyword}{sign.removeprefix('=')}{number}" for sign, number in self.faces)


@dataclass(frozen=True)
class DiceTerm:
    count: int
    sides: int
    fudge: bool = False  # a d3, less 2
    steps: tuple[KeepOrClamp | ExplodeOrReroll, ...] = ()
    target: FaceTest | None = None  # the dice are counted, not added
    advantage: str = ""  # "adv" or "dis"

    @property
    def drawn(self) -> int:
        """Before any that are added or rerolled."""
        return 2 if self.advantage else self.count

    @property
    def values(self) -> range:
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)

    @property
    def all_steps(self) -> tuple[KeepOrClamp | ExplodeOrReroll, ...]:
        if not self.advantage:
            return self.steps
        return (*self.steps, KeepOrClamp("kh" if self.advantage == "adv" else "kl", 1))

    def __str__(self) -> str:
        dice = f"{self.count if self.count > 1 else ''}d{'F' if self.fudge else self.sides}"
        return f"{dice}{''.join(map(str, (*self.steps, *(self.target or ()))))} {self.advantage}".strip()


@dataclass(frozen=True)
class Name:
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
    """Words in square brackets, which change no number."""

    words: str

    def __str__(self) -> str:
        return f" [{self.words}]"


@dataclass(frozen=True)
class Labelled:
    inner: "Node"
    labels: tuple[Label, ...]


@dataclass(frozen=True)
class Arithmetic:
    """Operators of one precedence, worked left to right. Flat, so that a long sum needs no recursion."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


Node = int | Name | DiceTerm | Negative | Brackets | Labelled | Arithmetic
Piece = str | Name | DiceTerm | Label


def pieces(node: Node, leading: bool = True) -> Iterator[Piece]:
    """In written order: names, dice, labels, and the text between them."""
    match node:
        case Arithmetic(first, rest):
            yield from pieces(first, leading)
            for sign, operand in rest:
                yield f" {sign} "
                yield from pieces(operand, leading=False)
        case Negative(inner):
            yield "- " if leading else "-"  # as released sheets store a sum that starts with a minus
            yield from pieces(inner, leading=False)
        case Brackets(inner):
            yield "("
            yield from pieces(inner, leading=False)
            yield ")"
        case Labelled(inner, labels):
            yield from pieces(inner, leading)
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
    root: Node

    @cached_property
    def text(self) -> str:
        """Parses back to this expression, given the same names."""
        return "".join(map(str, pieces(self.root)))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Each stat that it uses, once, as the sheet spells it."""
        return tuple(dict.fromkeys(piece.name for piece in pieces(self.root) if isinstance(piece, Name)))

    @cached_property
    def dice_terms(self) -> tuple[DiceTerm, ...]:
        return tuple(piece for piece in pieces(self.root) if isinstance(piece, DiceTerm))

    @property
    def has_dice(self) -> bool:
        return bool(self.dice_terms)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The words of each label, in written order."""
        return tuple(piece.words for piece in pieces(self.root) if isinstance(piece, Label))

    def without_labels(self) -> "Expression":
        """Returns the same arithmetic with no label in it."""
        return Expression(_without_labels(self.root))
