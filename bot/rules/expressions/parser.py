"""From text to expressions, within the language's limits."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.rules.expressions.dice_terms import MAX_NUMBER, read_dice, usually_added
from bot.rules.expressions.scanner import scan
from bot.rules.expressions.syntax_errors import HOW_TO_ROLL, HOW_TO_SUM, unreadable
from bot.rules.expressions.tree import Brackets, Chain, Expression, Name, Negative, Node
from bot.text.names import listed, quoted, valid_note
from bot.text.numbers import number, plain, within

if TYPE_CHECKING:
    from lark import Token, Tree
    from typing_extensions import TypeIs

MAX_LENGTH = 200  # of what is rolled, without its spaces and notes
MAX_TEXT = 1_000
MAX_ROLLS = 20
_OPERATORS = {"*": "×", "x": "×", "÷": "/"}
# Such a note is more likely a part of the roll that was mistyped, or is another bot's way to write it.
_NOT_A_NOTE = re.compile(
    r"(?!<(@|#|a?:))"  # how Discord sends a mention or an emoji
    r"(?:[<>=≤≥!%^]|\W*([0-9]|d ?[0-9%]|[wкд][0-9%]|(k|b|r|ir|ie|t|f|p|cs|cf|min|max)[<>=]*[0-9]"
    r"|([kdp][hl]|e|ro|rr|mi|ma|df|adv|advantage|dis|disadv|disadvantage)(?![^\W\d]|['’-])))",
    re.IGNORECASE,
)


class Line(NamedTuple):
    """What stands between the semicolons of a `/roll`."""

    expression: Expression
    times: int
    note: str
    typed: str  # the expression, before it was made canonical


def parse(text: str, names: Iterable[str] = (), *, dice: bool = True) -> Expression:
    """One expression, which may use the sheet's `names`. Without `dice`, it is a formula."""
    return _parse(_plain(text), tuple(names), dice)


@lru_cache(maxsize=2 * limits.SHEET_ENTRIES)  # a sheet's formulas are read again for each use of it
def _parse(text: str, names: tuple[str, ...], dice: bool) -> Expression:
    expression = _expression(scan(text, names, "sum", dice=dice), dice)
    if expression.has_dice:
        _check_size([Line(expression, 1, "", text)])
    if expression.text != text:
        # With its spaces evened out, `Regen/Hour` could become a stat called `Regen / Hour`.
        held = [name for name in names if " " in name and name not in expression.names]
        if (clash := [name for name in held if name.casefold() in expression.text.casefold()]) and (
            _expression(scan(expression.text, names, "sum", dice=dice), dice) != expression
        ):
            raise Refusal(
                f"{quoted(text)} could be arithmetic, or the stat {listed(clash, 'or')}. "
                "Write that name exactly, or put each stat in brackets."
            )
    return expression


def parse_lines(text: str, names: Iterable[str] = ()) -> list[Line]:
    """All that `/roll` takes: several rolls, each with dice, and perhaps a count and a note."""
    text = _plain(text)
    lines = [
        _line(text, *line.children) for line in scan(text, tuple(names), "lines", dice=True).find_data("line")
    ]
    within(sum(line.times for line in lines), 1, MAX_ROLLS, "The number of rolls")
    valid_note(" ".join(line.note for line in lines))
    _check_size(lines)
    return lines


def written_out(lines: Iterable[tuple[int, str, str]]) -> str:
    """Text for `parse_lines`, from each line's count, expression and note. No stat can run on past a #."""
    return "; ".join(
        (f"{times}#" if times > 1 else "") + text + (f" # {note}" if note else "")
        for times, text, note in lines
    )


def _plain(text: str) -> str:
    if len(text) > 10 * MAX_TEXT or len(text := plain(text)) > MAX_TEXT:
        raise Refusal(f"A roll has at most {MAX_LENGTH} letters, and a formula {MAX_TEXT:,}. Shorten it.")
    return text


def _line(text: str, repeat: Any, tree: Any, note: Any) -> Line:  # noqa: ANN401
    expression, tokens = _expression(tree, dice=True), _tokens(tree)
    if note and _NOT_A_NOTE.match(note):
        raise unreadable(text, note.start_pos, dice=True)
    if not expression.has_dice:
        raise Refusal(f"{quoted(expression.text)} has no dice. {HOW_TO_ROLL}")
    times = within(int(repeat.rstrip(" #")), 1, MAX_ROLLS, "The number of rolls") if repeat else 1
    words = (note or "").removeprefix("#").strip()
    return Line(expression, times, words, text[tokens[0].start_pos : tokens[-1].end_pos])


def _check_size(lines: Sequence[Line]) -> None:
    # Counted as it will be printed, so that a card's roll can be typed again.
    if sum(len(line.expression.text.replace(" ", "")) for line in lines) > MAX_LENGTH:
        raise Refusal(f"A roll has at most {MAX_LENGTH} letters. Split it into two rolls.")
    terms = [(line.times, term) for line in lines for term in line.expression.dice_terms]
    if (count := sum(times * term.drawn for times, term in terms)) > limits.DICE:
        raise Refusal(f"A roll holds at most {limits.DICE} dice, and that is {count:,}.")
    if (added := round(sum(times * usually_added(term) for times, term in terms))) > limits.DICE:
        raise Refusal(
            f"That would add or reroll about {added:,} dice, and the most is {limits.DICE}. "
            "Roll fewer dice, or name fewer faces."
        )


def _is_token(value: object) -> TypeIs[Token]:
    return isinstance(value, str)  # and so without importing Lark


def _tokens(tree: Tree[Token]) -> list[Token]:
    return list(tree.scan_values(_is_token))


def _expression(tree: Tree[Token], dice: bool) -> Expression:
    tokens = _tokens(tree)
    for token in tokens:
        if token.type == "DICE" and not dice:
            raise Refusal(f"{quoted(token)} is dice, and this takes none. {HOW_TO_SUM}")
        if token.type == "NUMBER" and dice and " " in token:
            raise Refusal(f"{quoted(token)} could be one number or two. Leave out the space, or put + there.")
    return Expression(_node(tree, _advantages(tokens), dice))


def _advantages(tokens: Sequence[Token]) -> dict[int | None, str]:
    """Each `adv` or `dis`, by where its die starts. A d20 comes first, then the die just before it."""
    dice = [token for token in tokens if token.type == "DICE"]
    d20s = [token for token in dice if re.search(r"\D20$", token)]
    found: dict[int | None, str] = {}
    before: list[Token] = []
    for token in tokens:
        if token.type in ("DICE", "NUMBER", "NAME"):
            before = [token] if token.type == "DICE" else []
        elif token.type == "ADVANTAGE":
            meant = [die for die in before if die in d20s] or d20s or before or dice
            if len(meant) != 1 or meant[0].start_pos in found:
                raise Refusal(
                    f"I can't tell which die {quoted(token)} is for. Put it after one, as in d20 adv + 4."
                )
            found[meant[0].start_pos] = token[:3].lower()
    return found


def _node(tree: Any, advantages: dict[int | None, str], dice: bool) -> Node:  # noqa: ANN401
    if _is_token(tree):
        if tree.type == "NAME":
            return Name(str(tree))
        value = number(tree) or 0
        return within(value, 0, MAX_NUMBER, "A number") if dice else value
    children = tree.children
    if tree.data == "dice":
        return read_dice(children, advantages.get(children[0].start_pos, ""))
    if tree.data == "brackets":
        return Brackets(_node(children[0], advantages, dice))
    if tree.data == "factor":
        signs = [str(child) for child in children if _is_token(child) and child.type == "SIGN"]
        operand = _node(children[len(signs)], advantages, dice)
        return Negative(operand) if signs.count("-") % 2 else operand
    first, *operands = (_node(child, advantages, dice) for child in children[::2])
    operators = [_OPERATORS.get(sign.lower(), str(sign)) for sign in children[1::2]]
    return Chain(first, tuple(zip(operators, operands, strict=True))) if operands else first
