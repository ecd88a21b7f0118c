"""Reads text into expressions, within the language's limits."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple

from cachetools import LRUCache, cached

from bot import limits
from bot.errors import Refusal
from bot.rules.expressions import notes, private_rolls
from bot.rules.expressions.dice_terms import MAX_NUMBER, read_dice, usually_added
from bot.rules.expressions.scanner import scan
from bot.rules.expressions.syntax_errors import HOW_TO_ROLL, HOW_TO_SUM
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
)
from bot.text.names import listed, quoted, valid_note
from bot.text.numbers import number, plain, within

if TYPE_CHECKING:
    from lark import Token, Tree
    from typing_extensions import TypeIs

MAX_LENGTH = 200  # of what is rolled, without its spaces, labels and notes
MAX_TEXT = 1_000
MAX_ROLLS = 20
LABEL_PATTERN = r"\[[^\];]*\]"
_LETTERS_REMEMBERED = 250_000  # of parsed text, which is room for the largest sheet
_OPERATORS = {"*": "×", "x": "×", "÷": "/"}
_NOTE_MARK = "# "  # what follows is a note, whatever it holds

Advantages = dict[int | None, str]  # "adv" or "dis", by where its die starts in the text


class RollLine(NamedTuple):
    """Holds one roll of a `/roll`: what stands between its semicolons."""

    expression: Expression
    times: int
    note: str
    typed: str  # the expression, before it was made canonical


def parse(text: str, names: Iterable[str] = (), *, dice: bool = True) -> Expression:
    """Reads one expression, which may use the stats in `names`. With `dice=False` it must be a formula.

    Raises `UnknownStat` for any other name, and `Refusal` for text that is unreadable or passes a limit.
    """
    return _parse(_plain_text(text), tuple(names), dice=dice)


def parse_resolved_formula(text: str, names: Iterable[str]) -> Expression:
    """Reads a formula that gives each stat's whole name, so that none is taken as the start of another."""
    return _parse(_plain_text(text), tuple(names), dice=False, whole_names=True)


def _room_taken(expression: Expression) -> int:
    return len(expression.text) + 50  # the rest of an entry takes about as much memory as 50 letters


# A sheet's formulas are read again at each edit, and whenever a hurt attribute changes what they come to.
@cached(LRUCache(_LETTERS_REMEMBERED, getsizeof=_room_taken), lock=Lock())
def _parse(text: str, names: tuple[str, ...], *, dice: bool, whole_names: bool = False) -> Expression:
    tree = scan(text, names, "sum", dice=dice, whole_names=whole_names)
    expression = _read_expression(tree, dice=dice)
    line = RollLine(expression, times=1, note="", typed=text)
    _check_labels_and_notes([line], names)
    if expression.has_dice:
        _check_size([line])
    _check_reads_back(line, names, dice=dice)
    return expression


def _check_reads_back(line: RollLine, names: tuple[str, ...], *, dice: bool) -> None:
    """Refuses `Regen/Hour` if, with its spaces evened out, it would become a stat called `Regen / Hour`."""
    expression = line.expression
    if expression.text == line.typed:
        return
    unused = [name for name in names if " " in name and name not in expression.names]
    clashing = [name for name in unused if name.casefold() in expression.text.casefold()]
    if not clashing:
        return
    read_back = _read_expression(scan(expression.text, names, "sum", dice=dice), dice=dice)
    if read_back != expression:
        raise Refusal(
            f"{quoted(line.typed)} could be arithmetic, or the stat {listed(clashing, 'or')}. "
            "Write that name exactly, or put each stat in brackets."
        )


def parse_lines(text: str, names: Iterable[str] = (), *, whole_names: bool = False) -> list[RollLine]:
    """Reads all that `/roll` takes: several rolls, each with dice, and perhaps a count and a note.

    With `whole_names`, no stat's name is taken as the start of another.
    """
    return list(_parse_lines(_plain_text(text), tuple(names), whole_names=whole_names))


@lru_cache(maxsize=256)  # a table rolls the same few things over and over
def _parse_lines(text: str, names: tuple[str, ...], *, whole_names: bool) -> list[RollLine]:
    try:
        tree = scan(text, names, "lines", dice=True, whole_names=whole_names)
    except Refusal:
        private_rolls.check_unreadable(text)
        raise
    lines = [_read_line(text, names, *line.children) for line in tree.find_data("line")]
    within(sum(line.times for line in lines), 1, MAX_ROLLS, "The number of rolls")
    _check_labels_and_notes(lines, names)
    _check_size(lines)
    for line in lines:
        _check_reads_back(line, names, dice=True)
    return lines


def write_lines(lines: Iterable[tuple[int, str, str]]) -> str:
    """Returns text for `parse_lines`, from each line's count, expression and note.

    A note is marked with a #, since no stat's name can run on past one.
    """
    written = []
    for times, expression, note in lines:
        text = expression
        if times > 1:
            text = f"{times}#{text}"
        if note:
            text += f" {_NOTE_MARK}{note}"
        written.append(text)
    return "; ".join(written)


def without_labels_and_notes(written: str) -> str:
    """Returns what `write_lines` wrote without its labels and notes. It needs no sheet, which may be gone."""
    return re.sub(rf" ?{LABEL_PATTERN}| {_NOTE_MARK}[^;]*", "", written)


def _plain_text(text: str) -> str:
    """Returns the text with ASCII digits and signs, or refuses it as too long."""
    if len(text) <= 10 * MAX_TEXT:  # anything longer is not worth tidying
        text = plain(text)
    if len(text) > MAX_TEXT:
        raise Refusal(f"A roll has at most {MAX_LENGTH} letters, and a formula {MAX_TEXT:,}. Shorten it.")
    return text


def _read_line(text: str, names: tuple[str, ...], repeat: Any, tree: Any, note: Any) -> RollLine:  # noqa: ANN401
    """Builds a line from the three parts that the grammar gives it. `repeat` and `note` may be None."""
    expression = _read_expression(tree, dice=True)
    for label in expression.labels:
        private_rolls.check_words(label, names)
    if note and not note.startswith(_NOTE_MARK):
        private_rolls.check_words(note.strip(), names)
        notes.check_note(text, note.start_pos, note.strip(), names)
    if not expression.has_dice:
        raise Refusal(f"{quoted(expression.text)} has no dice. {HOW_TO_ROLL}")

    times = 1
    if repeat:
        times = within(int(repeat.rstrip(" #")), 1, MAX_ROLLS, "The number of rolls")
    note_text = ""
    if note:
        note_text = note.removeprefix("#").strip()
    tokens = _tokens(tree)
    typed = text[tokens[0].start_pos : tokens[-1].end_pos]
    return RollLine(expression, times, note_text, typed)


def _check_labels_and_notes(lines: Sequence[RollLine], names: tuple[str, ...]) -> None:
    """Refuses a label that should be counted, and more words than a card has room for."""
    labels: list[str] = []
    for line in lines:
        labels += line.expression.labels
    for label in labels:
        notes.check_label(label, names)
    all_notes = valid_note(" ".join(line.note for line in lines))
    letters = len(all_notes) + sum(len(f"[{label}]") for label in labels)
    if letters > limits.NOTE:
        raise Refusal(
            f"A roll's labels and notes have at most {limits.NOTE} letters, and these have {letters}."
        )


def _check_size(lines: Sequence[RollLine]) -> None:
    """Refuses lines that together have too many letters or dice, or are likely to add too many dice."""
    # Counted as it will be printed, so that a card's roll can be typed again.
    printed = "".join(line.expression.without_labels().text for line in lines)
    if len(printed.replace(" ", "")) > MAX_LENGTH:
        raise Refusal(f"A roll has at most {MAX_LENGTH} letters. Split it into two rolls.")

    terms: list[tuple[int, DiceTerm]] = []
    for line in lines:
        terms += [(line.times, term) for term in line.expression.dice_terms]
    drawn = sum(times * term.drawn for times, term in terms)
    if drawn > limits.DICE:
        raise Refusal(f"A roll holds at most {limits.DICE} dice, and that is {drawn:,}.")
    added = round(sum(times * usually_added(term) for times, term in terms))
    if added > limits.DICE:
        raise Refusal(
            f"That would add or reroll about {added:,} dice, and the most is {limits.DICE}. "
            "Roll fewer dice, or name fewer faces."
        )


def _is_token(value: object) -> TypeIs[Token]:
    return isinstance(value, str)  # a Token is a str, so Lark need not be imported to tell


def _tokens(tree: Tree[Token]) -> list[Token]:
    return list(tree.scan_values(_is_token))


def _read_expression(tree: Tree[Token], *, dice: bool) -> Expression:
    """Turns Lark's tree into an expression. `dice` says whether it may hold any."""
    tokens = _tokens(tree)
    for token in tokens:
        if token.type == "DICE" and not dice:
            raise Refusal(f"{quoted(token)} is dice, and this takes none. {HOW_TO_SUM}")
        if token.type == "NUMBER" and dice and " " in token:
            raise Refusal(f"{quoted(token)} could be one number or two. Leave out the space, or put + there.")
    return Expression(_read_node(tree, _find_advantages(tokens), dice=dice))


def _find_advantages(tokens: Sequence[Token]) -> Advantages:
    """Finds the die that each `adv` or `dis` is for, and refuses one that could be for several or none."""
    dice = [token for token in tokens if token.type == "DICE"]
    advantages: Advantages = {}
    die_before = None
    for token in tokens:
        if token.type == "DICE":
            die_before = token
        elif token.type in ("NUMBER", "NAME"):
            die_before = None
        elif token.type == "ADVANTAGE":
            meant = _dice_meant(dice, die_before)
            if len(meant) != 1 or meant[0].start_pos in advantages:
                raise Refusal(
                    f"I can't tell which die {quoted(token)} is for. Put it after one, as in d20 adv + 4."
                )
            advantages[meant[0].start_pos] = token[:3].lower()
    return advantages


def _dice_meant(dice: list[Token], die_before: Token | None) -> list[Token]:
    """Returns the dice that an `adv` could be for. A d20 is preferred, then the die just before the word."""
    d20s = [die for die in dice if re.search(r"\D20$", die)]
    if die_before and (die_before in d20s or not d20s):
        return [die_before]
    return d20s or dice


def _read_node(tree: Any, advantages: Advantages, *, dice: bool) -> Node:  # noqa: ANN401
    """Turns a token or a branch of Lark's tree into a node. `grammar.lark` names the branches."""
    if _is_token(tree):
        return _read_name_or_number(tree, dice=dice)
    children = tree.children
    if tree.data == "dice":
        return read_dice(children, advantages.get(children[0].start_pos, ""))
    if tree.data == "brackets":
        return Brackets(_read_node(children[0], advantages, dice=dice))
    if tree.data == "factor":
        return _read_factor(children, advantages, dice=dice)
    return _read_arithmetic(children, advantages, dice=dice)


def _read_name_or_number(token: Token, *, dice: bool) -> Name | int:
    if token.type == "NAME":
        return Name(str(token))
    value = number(token)
    assert value is not None  # the grammar makes it digits
    if dice:
        within(value, 0, MAX_NUMBER, "A number")
    return value


def _read_factor(children: list[Any], advantages: Advantages, *, dice: bool) -> Node:
    """Reads one operand, with the signs before it and the labels after it."""
    tokens = [child for child in children if _is_token(child)]
    signs = [str(token) for token in tokens if token.type == "SIGN"]
    labels = tuple(Label(token[1:-1].strip()) for token in tokens if token.type == "LABEL")
    operand = _read_node(children[len(signs)], advantages, dice=dice)
    if labels:
        operand = Labelled(operand, labels)
    if signs.count("-") % 2 == 1:
        return Negative(operand)
    return operand


def _read_arithmetic(children: list[Any], advantages: Advantages, *, dice: bool) -> Node:
    """Reads a sum or a product, whose children are operands and operators by turns."""
    first, *operands = [_read_node(child, advantages, dice=dice) for child in children[::2]]
    if not operands:
        return first
    operators = [_OPERATORS.get(sign.lower(), str(sign)) for sign in children[1::2]]
    return Arithmetic(first, tuple(zip(operators, operands, strict=True)))
