"""From text to expressions, within the language's limits."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.rules.expressions import notes, private_rolls
from bot.rules.expressions.dice_terms import MAX_NUMBER, read_dice, usually_added
from bot.rules.expressions.scanner import scan
from bot.rules.expressions.syntax_errors import HOW_TO_ROLL, HOW_TO_SUM
from bot.rules.expressions.tree import Arithmetic, Brackets, Expression, Label, Labelled, Name, Negative, Node
from bot.text.names import listed, quoted, valid_note
from bot.text.numbers import number, plain, within

if TYPE_CHECKING:
    from lark import Token, Tree
    from typing_extensions import TypeIs

MAX_LENGTH = 200  # of what is rolled, without its spaces, labels and notes
MAX_TEXT = 1_000
MAX_ROLLS = 20
_OPERATORS = {"*": "×", "x": "×", "÷": "/"}
_NOTE_MARK = "# "  # what follows is a note, whatever it holds


class RollLine(NamedTuple):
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
    line = RollLine(expression, 1, "", text)
    _check_words([line], names)
    if expression.has_dice:
        _check_size([line])
    _check_reads_back(line, names, dice)
    return expression


def _check_reads_back(line: RollLine, names: tuple[str, ...], dice: bool) -> None:
    """Refuses `Regen/Hour` if, with its spaces evened out, it would become a stat called `Regen / Hour`."""
    expression = line.expression
    if expression.text == line.typed:
        return
    unused = [name for name in names if " " in name and name not in expression.names]
    clash = [name for name in unused if name.casefold() in expression.text.casefold()]
    if clash and _expression(scan(expression.text, names, "sum", dice=dice), dice) != expression:
        raise Refusal(
            f"{quoted(line.typed)} could be arithmetic, or the stat {listed(clash, 'or')}. "
            "Write that name exactly, or put each stat in brackets."
        )


def parse_lines(text: str, names: Iterable[str] = ()) -> list[RollLine]:
    """All that `/roll` takes: several rolls, each with dice, and perhaps a count and a note."""
    text, names = _plain(text), tuple(names)
    try:
        tree = scan(text, names, "lines", dice=True)
    except Refusal:
        private_rolls.check_unreadable(text)
        raise
    lines = [_line(text, names, *line.children) for line in tree.find_data("line")]
    within(sum(line.times for line in lines), 1, MAX_ROLLS, "The number of rolls")
    _check_words(lines, names)
    _check_size(lines)
    for line in lines:
        _check_reads_back(line, names, dice=True)
    return lines


def written_out(lines: Iterable[tuple[int, str, str]]) -> str:
    """Text for `parse_lines`, from each line's count, expression and note. No stat can run on past a #."""
    return "; ".join(
        (f"{times}#" if times > 1 else "") + text + (f" {_NOTE_MARK}{note}" if note else "")
        for times, text, note in lines
    )


def bare_dice(written: str) -> str:
    """Returns what `written_out` wrote without its labels and notes. It needs no sheet, which may be gone."""
    return re.sub(rf" ?\[[^\];]*\]| {_NOTE_MARK}[^;]*", "", written)


def _plain(text: str) -> str:
    if len(text) > 10 * MAX_TEXT or len(text := plain(text)) > MAX_TEXT:
        raise Refusal(f"A roll has at most {MAX_LENGTH} letters, and a formula {MAX_TEXT:,}. Shorten it.")
    return text


def _line(text: str, names: tuple[str, ...], repeat: Any, tree: Any, note: Any) -> RollLine:  # noqa: ANN401
    expression, tokens = _expression(tree, dice=True), _tokens(tree)
    for label in expression.labels:
        private_rolls.check_words(label, names)
    if note and not note.startswith(_NOTE_MARK):
        private_rolls.check_words(note.strip(), names)
        notes.check_note(text, note.start_pos, note.strip(), names)
    if not expression.has_dice:
        raise Refusal(f"{quoted(expression.text)} has no dice. {HOW_TO_ROLL}")
    times = within(int(repeat.rstrip(" #")), 1, MAX_ROLLS, "The number of rolls") if repeat else 1
    words = (note or "").removeprefix("#").strip()
    return RollLine(expression, times, words, text[tokens[0].start_pos : tokens[-1].end_pos])


def _check_words(lines: Sequence[RollLine], names: tuple[str, ...]) -> None:
    """Refuses a label that should be counted, and more words than a card has room for."""
    labels = [label for line in lines for label in line.expression.labels]
    for label in labels:
        notes.check_label(label, names)
    all_notes = valid_note(" ".join(line.note for line in lines))
    letters = len(all_notes) + sum(len(f"[{label}]") for label in labels)
    if letters > limits.NOTE:
        raise Refusal(
            f"A roll's labels and notes have at most {limits.NOTE} letters, and these have {letters}."
        )


def _check_size(lines: Sequence[RollLine]) -> None:
    # Counted as it will be printed, so that a card's roll can be typed again.
    printed = "".join(line.expression.without_labels().text for line in lines)
    if len(printed.replace(" ", "")) > MAX_LENGTH:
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
        labels = [
            Label(child[1:-1].strip()) for child in children if _is_token(child) and child.type == "LABEL"
        ]
        if labels:
            operand = Labelled(operand, tuple(labels))
        return Negative(operand) if signs.count("-") % 2 else operand
    first, *operands = (_node(child, advantages, dice) for child in children[::2])
    operators = [_OPERATORS.get(sign.lower(), str(sign)) for sign in children[1::2]]
    return Arithmetic(first, tuple(zip(operators, operands, strict=True))) if operands else first
