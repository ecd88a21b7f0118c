"""Plain dice sums such as `2d6+3`, for what the three games leave to the table."""

import re
from collections.abc import Sequence

from bot import limits
from bot.errors import Refusal
from bot.rules.dice import Dice
from bot.rules.document import Document
from bot.text.names import quoted
from bot.text.numbers import plain, within

MAX_NUMBER = 1_000_000
MAX_LENGTH = 200
_TERM = re.compile(r"([0-9]*) ?d ?([0-9]+|%)|([0-9]+)")
_HOW = "Write dice and whole numbers joined by + or -, such as 2d6+3 or d20 - 1d4."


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


def parse(text: str) -> tuple[Term, ...]:
    text = plain(text).lower()
    # Counted as it will be printed, so that a card's sum can be typed again.
    if len(text.replace(" ", "").replace("%", "100")) > MAX_LENGTH:
        raise Refusal(f"A sum has at most {MAX_LENGTH} letters. Split it into two rolls.")
    pieces = re.split(r" ?([+-]) ?", text if text.startswith(("+", "-")) else "+" + text)[1:]
    terms = tuple(_term(sign, piece, text) for sign, piece in zip(pieces[::2], pieces[1::2], strict=True))
    count = sum(term.count for term in terms if term.sides)
    if not count:
        raise Refusal(f"{quoted(text)} has no dice. {_HOW}")
    if count > limits.DICE:
        raise Refusal(f"A roll holds at most {limits.DICE} dice, and that is {count:,}.")
    return terms


def _term(sign: str, piece: str, whole: str) -> Term:
    if not (match := _TERM.fullmatch(piece)):
        raise Refusal(f"I can't read {quoted(piece or whole)}. {_HOW}")
    count, sides, constant = match.groups()
    direction = -1 if sign == "-" else 1
    if constant:
        return Term(sign=direction, count=within(int(constant), 0, MAX_NUMBER, "A number"))
    return Term(
        sign=direction,
        count=within(int(count or 1), 1, limits.DICE, "The number of dice"),
        sides=100 if sides == "%" else within(int(sides), 1, MAX_NUMBER, "A die's sides"),
    )


def join(terms: Sequence[Term], pieces: Sequence[str]) -> str:
    """The pieces, one for each term, with the terms' signs between them."""
    text = " ".join(
        f"{'+' if term.sign > 0 else '−'} {piece}" for term, piece in zip(terms, pieces, strict=True)
    )
    return text.removeprefix("+ ")


def as_text(terms: Sequence[Term]) -> str:
    return join(terms, [str(term) for term in terms])


def roll(terms: tuple[Term, ...], dice: Dice) -> Result:
    faces = tuple(
        tuple(dice.randint(1, term.sides) for _ in range(term.count)) if term.sides else () for term in terms
    )
    total = sum(
        term.sign * (sum(rolled) if term.sides else term.count)
        for term, rolled in zip(terms, faces, strict=True)
    )
    return Result(terms=terms, faces=faces, total=total)
