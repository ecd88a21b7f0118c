"""Reads rows from text that is separated by commas, semicolons or tabs, or from a Markdown table."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import pairwise

from bot.errors import Refusal
from bot.files.grid import MAX_COLUMNS, MAX_ROWS, GridRow, TooVast
from bot.files.group_names import group_named
from bot.parsing import markdown
from bot.text.headings import without_markup

_SAMPLE = 4_096  # letters enough to tell the separator
_MAX_FILLED = 250_000  # cells, with room for a full upload of full sheets
_THOUSANDS = re.compile(r"[-+−]?[0-9]{1,3},[0-9]{3}")


def read_rows(text: str) -> Iterator[GridRow]:
    """Yields the rows that have something in them."""
    separator = _find_separator(text[:_SAMPLE])
    number = 0
    widest = 0
    filled = 0
    try:
        for number, fields in enumerate(_split_into_fields(text, separator), 1):
            if number > MAX_ROWS or len(fields) > MAX_COLUMNS or filled > _MAX_FILLED:
                raise TooVast
            cells = {column: cell for column, cell in enumerate(map(str.strip, fields)) if cell}
            if not cells:
                continue
            faults = {}
            if separator == "," and len(fields) > widest:
                faults = _numbers_cut_at_comma(fields)
            widest = max(widest, len(fields))
            filled += len(cells)
            yield GridRow(number, cells, faults, width=len(fields))
    except csv.Error:
        raise Refusal(
            f"Row {number + 1}: A cell's quotation marks don't pair up, or it is far too long. "
            "Mend it, or save the file again from a spreadsheet."
        ) from None


def _find_separator(sample: str) -> str:
    if markdown.is_table(sample):
        return "|"
    from clevercsv.detect import Detector

    sample = sample.replace("\0", "")  # clevercsv stops at a NUL; a cell with one is refused later
    dialect = Detector().detect(sample, delimiters=[",", ";", "\t"])
    if dialect and dialect.delimiter:
        return dialect.delimiter
    return ","  # one column has none


def _split_into_fields(text: str, separator: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    if separator == "|":
        return map(_markdown_fields, lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _markdown_fields(line: str) -> list[str]:
    if markdown.is_rule(line):
        return []
    if "|" in line:
        cells = markdown.split_at_bars(line.strip().removeprefix("|"), most_cuts=MAX_COLUMNS)
        return [without_markup(cell) for cell in cells]
    if group_named(line):  # of the text around the table, only a title such as NPCs is a part of it
        return [line.strip("#*_: \t\r\n")]
    return []


def _numbers_cut_at_comma(fields: list[str]) -> dict[int, str]:
    """Returns a fault for each 1,500 outside quotes, which moves its row's rest under the wrong headings."""
    faults = {}
    for column, pair in enumerate(pairwise(fields)):
        joined = ",".join(pair)
        if _THOUSANDS.fullmatch(joined):
            faults[column] = f"The row has too many cells. If {joined} is one number, leave out its comma."
    return faults
