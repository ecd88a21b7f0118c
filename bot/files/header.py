"""The row of headings: which columns describe the character, and which are its stats."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bot.errors import Refusal
from bot.files.checks import at, shown
from bot.files.grid import Row
from bot.text.names import fold

NAME, SYSTEM, NPC = "Name", "System", "NPC"
SEARCHED_ROWS = 50
_RESERVED = {fold(heading): heading for heading in (NAME, SYSTEM, NPC)}


class Header(NamedTuple):
    row: Row
    above: list[Row]  # titles and the like
    reserved: dict[str, int]  # the columns of Name, System and NPC

    def cell(self, row: Row, heading: str) -> str:
        return row.cells.get(self.reserved[heading], "") if heading in self.reserved else ""

    def stat_cells(self, row: Row) -> dict[int, str]:
        reserved = set(self.reserved.values())
        return {column: cell for column, cell in row.cells.items() if column not in reserved}

    def place(self, row: Row, column: int) -> str:
        heading = self.row.cells.get(column)
        return row.cell_place(column) + (f" {shown(heading)}" if heading else "")


def find_header(rows: Iterator[Row]) -> Header | None:
    """Takes rows up to the first with a Name cell."""
    above: list[Row] = []
    for row in islice(rows, SEARCHED_ROWS):
        if any(_reserved(row, column) == NAME for column in row.cells):
            return Header(row, above, _reserved_columns(row))
        above.append(row)
    return None


def stat_heading(heading: str) -> str:
    """The grammar ignores a colon before the value, so `Name:` is free for a stat called Name."""
    return f"{heading}:" if fold(heading) in _RESERVED else heading


def _reserved(row: Row, column: int) -> str | None:
    with at(row.cell_place(column)):
        return _RESERVED.get(fold(row.cells[column]))


def _reserved_columns(row: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column in row.cells:
        heading = _reserved(row, column)
        if heading in columns:
            raise Refusal(
                f"{row.cell_place(column)}: This is a second {heading} column. Delete one, "
                f"or head it “{heading}:” if it is a stat."
            )
        if heading:
            columns[heading] = column
    return columns
