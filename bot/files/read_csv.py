"""Rows from text separated by commas, semicolons or tabs, or from a Markdown table."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import pairwise

from bot.errors import Refusal
from bot.files.grid import MAX_COLUMNS, MAX_ROWS, Row, TooVast
from bot.files.group_names import group_named
from bot.rules.sheets.headings import without_markup

_SAMPLE = 4_096  # letters enough to tell the separator
_MAX_FILLED = 250_000  # cells, with room for a full upload of full sheets
_BAR = re.compile(r"(?<!\\)\|")
_THOUSANDS = re.compile(r"[-+−]?[0-9]{1,3},[0-9]{3}")


def rows(text: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    separator = "|" if _is_markdown(text) else _separator(text)
    reader: Iterator[list[str]] = (
        map(_markdown_cells, lines)
        if separator == "|"
        else csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    )
    number = widest = filled = 0
    try:
        for number, fields in enumerate(reader, 1):
            if number > MAX_ROWS or len(fields) > MAX_COLUMNS or filled > _MAX_FILLED:
                raise TooVast
            if cells := {column: cell for column, field in enumerate(fields) if (cell := field.strip())}:
                overlong = separator == "," and len(fields) > widest
                widest = max(widest, len(fields))
                filled += len(cells)
                yield Row(number, cells, _split_numbers(fields) if overlong else {}, width=len(fields))
    except csv.Error:
        raise Refusal(
            f"Row {number + 1}: A cell's quotation marks don't pair up, or it is far too long. "
            "Mend it, or save the file again from a spreadsheet."
        ) from None


def _is_markdown(text: str) -> bool:
    """It has the rule that goes under a table's headings, or only bars divide its first line."""
    lines = text[:_SAMPLE].strip().splitlines() or [""]
    return any(map(_is_rule, lines)) or ("|" in lines[0] and not re.search("[,;\t]", lines[0]))


def _is_rule(line: str) -> bool:
    return "|" in line and "--" in line and not line.strip("-|:+ \r\n")


def _markdown_cells(line: str) -> list[str]:
    if _is_rule(line):
        return []
    if "|" not in line:  # of the text around the table, only a title such as NPCs is a part of it
        if group_named(line):
            return [line.strip("#*_: \t\r\n")]
        return []
    cells = _BAR.split(line.strip().removeprefix("|"), maxsplit=MAX_COLUMNS)
    return [without_markup(cell).replace("\\|", "|") for cell in cells]


def _separator(text: str) -> str:
    from clevercsv.detect import Detector

    sample = text[:_SAMPLE].replace("\0", "")  # clevercsv stops at a NUL, whose cell is refused later
    dialect = Detector().detect(sample, delimiters=[",", ";", "\t"])
    return dialect.delimiter if dialect and dialect.delimiter else ","  # one column has none


def _split_numbers(fields: list[str]) -> dict[int, str]:
    """1,500 outside quotes is two cells, and moves the rest of its row under the wrong headings."""
    return {
        column: f"The row has too many cells. If {joined} is one number, leave out its comma."
        for column, pair in enumerate(pairwise(fields))
        if _THOUSANDS.fullmatch(joined := ",".join(pair))
    }
