"""Rows from text separated by commas, semicolons or tabs."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import pairwise

from bot.errors import Refusal
from bot.files.grid import MAX_COLUMNS, MAX_ROWS, Row, TooVast

_SAMPLE = 4_096  # letters enough to tell the separator
_MAX_FILLED = 250_000  # cells, with room for a full upload of full sheets
_THOUSANDS = re.compile(r"[-+−]?[0-9]{1,3},[0-9]{3}")


def rows(text: str) -> Iterator[Row]:
    separator = _separator(text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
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
