"""Finds the cells in pasted text: tables from a spreadsheet, a web page or Markdown, or aligned by spaces."""

import re
import unicodedata

from bot.parsing import markdown
from bot.text.headings import DICE, clean_heading, has_letter, without_markup
from bot.text.names import fold
from bot.text.numbers import plain

BARE_VALUE = re.compile(rf"[+-]?[0-9][0-9.,]*(?: ?/ ?[0-9]+)?|{DICE.pattern}[^|]*", re.IGNORECASE)
_PLAIN_SIGNS = str.maketrans({"\t": "|", "\N{HEAVY MINUS SIGN}": "-", "\N{HEAVY PLUS SIGN}": "+"})
_DRAWN_BAR = re.compile("[│┃║¦]")
_OTHER_SEPARATORS = (re.compile("[,;、]"), re.compile("  +"), re.compile(" +"), re.compile("\n"))
_NO_VALUE = ("", "-", "--")


def typed_plainly(line: str) -> str:
    """Returns the line with a bar between cells, no markup, and digits and signs as the grammar has them."""
    line = re.sub(r"(?<=[^\W\d])—(?=[0-9])", " - ", line)  # a dash this long is seldom a minus
    line = re.sub("::(?= )", ":", line)
    line = re.sub("([+-])= ?(?=[0-9])", r"\1", line)  # Strength += 1
    line = re.sub("(?i)(?<=[a-z])_(?=max)|(?<=max)_(?=[a-z])", " ", line)
    line = re.sub(r"(?:−|(?<= )minus) (?=[0-9])", "-", line)
    line = re.sub(r"^\s*(?:[①-⑳❶-➓]|o\t)", "", line)  # list marks that would pass for a digit or a word
    line = re.sub(r"(?<=[\w)])(?:[】」』]|_{3,9})(?=[0-9+-])", " ", line)
    line = re.sub(r"(?<=\w) {3,}(?=[^\W\d][^ :]{0,64}:)", "|", line)  # Race: Human     Age: 34
    line = without_markup(plain(line.translate(_PLAIN_SIGNS)))
    if line.isascii():
        return line
    return re.sub(r"\d", _ascii_digit, line)


def cells_of(line: str) -> list[str]:
    """Returns the cells of a line, empty ones too."""
    return [cell.strip() for cell in _split_at_bars(typed_plainly(line))]


def entries_in_columns(above: str, below: str) -> list[str]:
    """Returns the entries of a row of names over a row of values, or none if the lines are not that."""
    above = above.replace("\t", "|").strip(" ")
    below = below.replace("\t", "|").strip(" ")
    entries = _paired(_split_at_bars(above), _split_at_bars(below), has_bars=True)
    for separator in _OTHER_SEPARATORS:
        entries = entries or _paired(separator.split(above), separator.split(below), has_bars=False)
    return entries


def _ascii_digit(digit: re.Match[str]) -> str:
    return str(unicodedata.digit(digit[0]))


def _split_at_bars(line: str) -> list[str]:
    return markdown.split_at_bars(_DRAWN_BAR.sub("|", line))


def _paired(above: list[str], below: list[str], *, has_bars: bool) -> list[str]:
    """Makes an entry of each name and the value below it. Returns none unless every column is such a pair."""
    names = [typed_plainly(cell) for cell in above]
    values = [typed_plainly(cell) for cell in below]
    if len(names) != len(values):
        return []
    pairs = [(name, value) for name, value in zip(names, values, strict=True) if value not in _NO_VALUE]
    if len(pairs) > 1 and fold(pairs[0][0]) in ("name", "character"):
        del pairs[0]
    may_be_numbered = has_bars and len(pairs) > 1
    for name, value in pairs:
        if not (_is_name(name, may_be_numbered=may_be_numbered) and _is_lone_value(value)):
            return []
    return [f"{clean_heading(name)}: {value}" for name, value in pairs]


def _is_name(cell: str, *, may_be_numbered: bool) -> bool:
    """Tells whether the cell holds a name and no value. `may_be_numbered` allows a name such as Attack 2."""
    name = clean_heading(cell)
    if re.search("[:=+|]", name) or DICE.search(name):
        return False
    if name[-1:].isdigit() and not may_be_numbered:
        return False
    return has_letter(name)


def _is_lone_value(cell: str) -> bool:
    """Tells `1d8 + 2` from `d12 martial`, which has a name of its own."""
    return bool(BARE_VALUE.fullmatch(cell)) and not has_letter(DICE.sub("", cell))
