"""The first release's plain sums, read by the expression grammar."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.play.core import rolls
from bot.play.core.table import Table
from bot.records.log import LogEntry
from bot.records.rolls import SumRoll
from bot.rules import expressions
from bot.rules.dice import Dice
from bot.rules.expressions import UnknownStat, dice_terms, parser
from bot.rules.expressions.tree import Chain, DiceTerm, Negative, Node
from bot.rules.sums import Result, Term
from bot.text.names import quoted

MAX_NUMBER, MAX_LENGTH = dice_terms.MAX_NUMBER, parser.MAX_LENGTH
_HOW = "Write dice and whole numbers joined by + or -, such as 2d6+3 or d20 - 1d4."


def parse(text: str) -> tuple[Term, ...]:
    try:
        expression = expressions.parse(text)
    except UnknownStat as unknown:
        raise Refusal(f"I can't read {quoted(unknown.name)}. {_HOW}") from None
    root = expression.root
    first, rest = (root.first, root.rest) if isinstance(root, Chain) else (root, ())
    signed = [("-", first.inner) if isinstance(first, Negative) else ("+", first), *rest]
    terms = tuple(_term(sign, node, text) for sign, node in signed)
    if not expression.has_dice:
        raise Refusal(f"{quoted(text)} has no dice. {_HOW}")
    return terms


def _term(sign: str, node: Node, text: str) -> Term:
    if direction := {"+": 1, "-": -1}.get(sign):
        if isinstance(node, int):
            return Term(sign=direction, count=node)
        if isinstance(node, DiceTerm) and node == DiceTerm(node.count, node.sides):
            return Term(sign=direction, count=node.count, sides=node.sides)
    raise Refusal(f"I can't read {quoted(text)}. {_HOW}")


def join(terms: Sequence[Term], pieces: Sequence[str]) -> str:
    signed = (f"{'+' if term.sign > 0 else '−'} {piece}" for term, piece in zip(terms, pieces, strict=True))
    return " ".join(signed).removeprefix("+ ")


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


def roll_sum(table: Table, text: str, manner: rolls.RollOptions) -> LogEntry:
    terms = parse(text)
    rolls.check_options(table, manner)
    return rolls.record(table, SumRoll(result=roll(terms, table.dice)), manner, None)
