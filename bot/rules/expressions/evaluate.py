"""Working an expression out. `check` makes every refusal, so that `roll` makes none once a die has fallen."""

import operator
from collections.abc import Callable, Mapping, Sequence

from bot import limits
from bot.errors import Refusal
from bot.rules.dice import Dice
from bot.rules.expressions.results import Rolled, RolledPart, StatValue, TermLabel
from bot.rules.expressions.stat_names import UnknownStat
from bot.rules.expressions.throws import Throw, reach
from bot.rules.expressions.tree import (
    Arithmetic,
    Brackets,
    DiceTerm,
    Expression,
    Label,
    Labelled,
    Name,
    Negative,
    Node,
    pieces,
)
from bot.text.names import quoted

MAX_PRODUCT = 10**12
_OPERATIONS = {"+": operator.add, "-": operator.sub, "×": operator.mul, "/": operator.floordiv}

Bounds = tuple[int, int]


def check(expression: Expression, numbers: Mapping[str, int]) -> None:
    """Refuses a missing stat, and any division by zero or huge product that the dice could lead to."""
    _bounds(expression.root, numbers, reach)


def value(expression: Expression, numbers: Mapping[str, int]) -> int:
    if expression.has_dice:
        raise Refusal(f"{quoted(expression.text)} has dice, and this takes none. Give stats and numbers.")
    return _bounds(expression.root, numbers, reach)[0]


def roll(expression: Expression, numbers: Mapping[str, int], dice: Dice) -> Rolled:
    return roll_all([expression], numbers, dice)[0]


def roll_all(expressions: Sequence[Expression], numbers: Mapping[str, int], dice: Dice) -> list[Rolled]:
    """The rolls of one card, which share the limit on added dice."""
    for expression in expressions:
        check(expression, numbers)
    rolls, spare = [], limits.ADDED_DICE
    for expression in expressions:
        throws = []
        for term in expression.dice_terms:
            throws.append(Throw(term, dice, spare))
            spare = throws[-1].spare
        rolls.append(_rolled(expression, numbers, throws))
    return rolls


def _rolled(expression: Expression, numbers: Mapping[str, int], throws: Sequence[Throw]) -> Rolled:
    totals = ((throw.total, throw.total) for throw in throws)
    total, _ = _bounds(expression.root, numbers, lambda _: next(totals))
    results = (throw.result() for throw in throws)
    parts: list[RolledPart] = []
    for piece in pieces(expression.root):
        if isinstance(piece, Name):
            parts.append(StatValue(name=piece.name, value=numbers[piece.name]))
        elif isinstance(piece, DiceTerm):
            parts.append(next(results))
        elif isinstance(piece, Label):
            parts.append(TermLabel(label=piece.words))
        elif parts and isinstance(parts[-1], str):
            parts[-1] += piece
        else:
            parts.append(piece)
    return Rolled(parts=tuple(parts), total=total)


def _bounds(node: Node, numbers: Mapping[str, int], of_dice: Callable[[DiceTerm], Bounds]) -> Bounds:
    """The least and the most that it can come to. Once the dice are known, both are its value."""
    match node:
        case int():
            return node, node
        case Name(name):
            if name not in numbers:
                raise UnknownStat(name, list(numbers))
            return numbers[name], numbers[name]
        case DiceTerm():
            return of_dice(node)
        case Brackets(inner) | Labelled(inner):
            return _bounds(inner, numbers, of_dice)
        case Negative(inner):
            low, high = _bounds(inner, numbers, of_dice)
            return -high, -low
        case Arithmetic(first, rest):
            bounds = _bounds(first, numbers, of_dice)
            for sign, operand in rest:
                bounds = _combine(bounds, sign, _bounds(operand, numbers, of_dice), operand)
            return bounds


def _combine(left: Bounds, sign: str, right: Bounds, operand: Node) -> Bounds:
    if sign == "/" and right[0] <= 0 <= right[1]:
        verb = "divides" if right == (0, 0) else "could divide"
        place = quoted(f"/ {Expression(operand).text}")
        raise Refusal(f"{place} {verb} by zero. Divide by something that is never 0, such as 2.")
    corners = [_OPERATIONS[sign](a, b) for a in left for b in right]
    if sign == "×" and max(map(abs, corners)) > MAX_PRODUCT:
        place = quoted(f"× {Expression(operand).text}")
        raise Refusal(f"A product is at most {MAX_PRODUCT:,}, and {place} could pass that. Multiply by less.")
    return min(corners), max(corners)
