"""The rows and cells of pasted text: tables from a spreadsheet, a web page or Markdown."""

import re
import unicodedata
from collections.abc import Iterator

from bot import limits
from bot.rules.sheets.headings import DICE, clean_heading, without_markup
from bot.text.names import fold
from bot.text.numbers import plain

BARE_VALUE = re.compile(rf"[+-]?[0-9][0-9.,]*(?: ?/ ?[0-9]+)?|{DICE.pattern}[^|]*", re.IGNORECASE)
_BETWEEN_CELLS = re.compile("[|│┃║¦]")
_BETWEEN_COLUMNS = (
    _BETWEEN_CELLS,
    re.compile("[,;、]"),
    re.compile("  +"),
    re.compile(" +"),
    re.compile("\n"),
)
_NONE = ("", "-", "--")


def typed_plainly(line: str) -> str:
    """With a bar between cells, and digits and signs as the grammar has them."""
    line = re.sub(r"(?<=[^\W\d])—(?=[0-9])", " - ", line)  # a dash this long is seldom a minus
    line = re.sub(r"^\s*(?:[①-⑳❶-➓]|o\t)", "", line)  # list marks that would pass for a digit or a word
    line = re.sub(r"(?<=[\w)])(?:[】」』]|_{3,9})(?=[0-9+-])", " ", line)
    line = without_markup(
        plain(
            line.replace("\t", "|").replace("\N{HEAVY MINUS SIGN}", "-").replace("\N{HEAVY PLUS SIGN}", "+")
        )
    )
    return line if line.isascii() else re.sub(r"\d", lambda digit: str(unicodedata.digit(digit[0])), line)


def cells(line: str) -> list[str]:
    return [cell for piece in _BETWEEN_CELLS.split(line) if (cell := piece.strip())]


def columns(above: str, below: str) -> list[str] | None:
    """The entries of a row of names over a row of values, if those two lines are that."""
    for between in _BETWEEN_COLUMNS:
        names, values = (
            [typed_plainly(cell) for cell in between.split(line.replace("\t", "|").strip(" "))]
            for line in (above, below)
        )
        if len(names) != len(values):
            continue
        pairs = [(name, value) for name, value in zip(names, values, strict=True) if value not in _NONE]
        if len(pairs) > 1 and fold(pairs[0][0]) in ("name", "character"):
            del pairs[0]
        may_be_numbered = between is _BETWEEN_CELLS and len(pairs) > 1
        if pairs and all(
            _is_name(name, may_be_numbered) and BARE_VALUE.fullmatch(value) for name, value in pairs
        ):
            return [f"{clean_heading(name)}: {value}" for name, value in pairs]
    return None


def joined(row: list[str]) -> Iterator[str]:
    """A row's entries. A cell may hold a whole entry, a name or a value."""
    if len(row) > 2 and row[0].rstrip(".").isdigit():
        row = row[1:]  # the row's number
    if len(row) == 2 and _is_name_and_value(*row):
        yield f"{row[0].rstrip(':= ')}: {row[1]}"
        return
    entry = ""
    for cell in row:
        has_value = re.search(r"[0-9]$|[:=] ?\S| with ", entry[-limits.NOTE :])
        if has_value and re.match(r"(?!with |each )[^0-9+:=(-]", cell) and not BARE_VALUE.fullmatch(cell):
            yield entry
            entry = ""
        entry = f"{entry} {cell}".lstrip()
    yield entry


def _is_name(cell: str, may_be_numbered: bool) -> bool:
    name = clean_heading(cell)
    has_value = (
        re.search("[:=+|]", name) or DICE.search(name) or (name[-1:].isdigit() and not may_be_numbered)
    )
    return any(map(str.isalpha, name)) and not has_value


def _is_name_and_value(first: str, second: str) -> bool:
    if BARE_VALUE.fullmatch(second):
        return _is_name(first, may_be_numbered=True)
    is_entry = re.search(r"[:=]|[^-+*×/÷] [+-]?[0-9]+$", second)
    return _is_name(first, may_be_numbered=False) and not is_entry
