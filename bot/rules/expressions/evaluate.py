"""Works an expression out. `check` makes every refusal, so that `roll` makes none once a die has fallen."""

import operator
from collections.abc import Callable, Mapping, Sequence
from itertools import product

from bot import limits
from bot.errors import Refusal
from bot.rules.dice import Dice
from bot.rules.expressions.results import Rolled, RolledPart, StatValue, TermLabel
from bot.rules.expressions.stat_names import UnknownStat
from bot.rules.expressions.throws import Throw, term_bounds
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

Bounds = tuple[int, int]  # the least and the most


def check(expression: Expression, numbers: Mapping[str, int]) -> None:
    """Refuses a missing stat, and any division by zero or huge product that the dice could lead to.

    `numbers` holds the value of each stat, under the name that `parse` was given.
    """
    _bounds(expression.root, numbers, term_bounds)


def value(expression: Expression, numbers: Mapping[str, int]) -> int:
    """Returns what a formula comes to with those stats. Division rounds down, and dice are refused."""
    if expression.has_dice:
        raise Refusal(f"{quoted(expression.text)} has dice, and this takes none. Give stats and numbers.")
    least, _ = _bounds(expression.root, numbers, term_bounds)
    return least  # without dice, the most is the same


def roll(expression: Expression, numbers: Mapping[str, int], dice: Dice) -> Rolled:
    """Rolls the expression with those stats. Whatever `check` refuses is refused before a die is drawn."""
    return roll_all([expression], numbers, dice)[0]


def roll_all(expressions: Sequence[Expression], numbers: Mapping[str, int], dice: Dice) -> list[Rolled]:
    """Checks and then rolls the expressions of one card, which share the limit on added dice."""
    for expression in expressions:
        check(expression, numbers)
    rolls = []
    spare = limits.ADDED_DICE
    for expression in expressions:
        throws = []
        for term in expression.dice_terms:
            throw = Throw(term, dice, spare)
            throws.append(throw)
            spare = throw.spare
        total = _total(expression, numbers, throws)
        rolls.append(Rolled(parts=_rolled_parts(expression, numbers, throws), total=total))
    return rolls


def _total(expression: Expression, numbers: Mapping[str, int], throws: Sequence[Throw]) -> int:
    """Returns what the expression comes to, given a throw for each term of dice in written order."""
    unused_throws = iter(throws)

    def exact_bounds(_term: DiceTerm) -> Bounds:
        total = next(unused_throws).total
        return total, total

    total, _ = _bounds(expression.root, numbers, exact_bounds)
    return total


def _rolled_parts(
    expression: Expression, numbers: Mapping[str, int], throws: Sequence[Throw]
) -> tuple[RolledPart, ...]:
    """Returns the expression's pieces, with each stat's value and each term's faces filled in."""
    unused_throws = iter(throws)
    parts: list[RolledPart] = []
    for piece in pieces(expression.root):
        if isinstance(piece, Name):
            parts.append(StatValue(name=piece.name, value=numbers[piece.name]))
        elif isinstance(piece, DiceTerm):
            parts.append(next(unused_throws).result())
        elif isinstance(piece, Label):
            parts.append(TermLabel(label=piece.words))
        elif parts and isinstance(parts[-1], str):
            parts[-1] += piece
        else:
            parts.append(piece)
    return tuple(parts)


def _bounds(node: Node, numbers: Mapping[str, int], dice_bounds: Callable[[DiceTerm], Bounds]) -> Bounds:
    """Returns the least and the most that the node can come to. Once the dice are known, they are equal."""
    match node:
        case int():
            return node, node
        case Name(name):
            if name not in numbers:
                raise UnknownStat(name, list(numbers))
            return numbers[name], numbers[name]
        case DiceTerm():
            return dice_bounds(node)
        case Brackets(inner) | Labelled(inner):
            return _bounds(inner, numbers, dice_bounds)
        case Negative(inner):
            low, high = _bounds(inner, numbers, dice_bounds)
            return -high, -low
        case Arithmetic(first, rest):
            bounds = _bounds(first, numbers, dice_bounds)
            for sign, operand in rest:
                bounds = _combine(bounds, sign, _bounds(operand, numbers, dice_bounds), operand)
            return bounds


def _combine(left: Bounds, sign: str, right: Bounds, operand: Node) -> Bounds:
    """Returns the bounds of `left sign right`. A refusal quotes `operand`, which is the right side."""
    right_least, right_most = right
    if sign == "/" and right_least <= 0 <= right_most:
        verb = "divides" if right == (0, 0) else "could divide"
        place = quoted(f"/ {Expression(operand).text}")
        raise Refusal(f"{place} {verb} by zero. Divide by something that is never 0, such as 2.")
    corners = [_OPERATIONS[sign](a, b) for a, b in product(left, right)]
    if sign == "×" and max(map(abs, corners)) > MAX_PRODUCT:
        place = quoted(f"× {Expression(operand).text}")
        raise Refusal(f"A product is at most {MAX_PRODUCT:,}, and {place} could pass that. Multiply by less.")
    return min(corners), max(corners)
