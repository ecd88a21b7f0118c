"""Reads the row of headings, and finds the columns in it that describe the character."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from bot.files.checks import shown
from bot.files.grid import GridRow
from bot.files.vocabulary import NAME_HEADINGS, NPC_HEADINGS, STAT_PREFIXES, USUAL_STATS
from bot.text.headings import has_letter, words_of
from bot.text.names import fold

NAME = "Name"
SYSTEM = "System"
NPC = "NPC"
FORMAT = "Format"
HIDDEN = "Hidden"
SEARCHED_ROWS = 50
# The cells of the Format column. A bare number could be a stat that someone called Format.
FORMAT_CELL = re.compile("threefold-([0-9]{1,9})", re.IGNORECASE)
_RESERVED = {fold(heading) for heading in (NAME, SYSTEM, NPC, FORMAT)}


class Header(NamedTuple):
    """Holds a table's row of headings, and knows which of its columns are not stats."""

    row: GridRow
    above: list[GridRow]  # titles and the like
    reserved: dict[str, int]  # the columns of Name, System and so on
    guesses_names: bool = False  # no heading says that the names are in that column

    def cell(self, row: GridRow, heading: str) -> str:
        """Returns the row's cell under a reserved heading such as NAME, or "" if there is none."""
        if heading not in self.reserved:
            return ""
        return row.cells.get(self.reserved[heading], "")

    def stat_cells(self, row: GridRow) -> dict[int, str]:
        """Returns the row's cells that are under no reserved heading."""
        reserved = set(self.reserved.values())
        return {column: cell for column, cell in row.cells.items() if column not in reserved}

    def without_reserved(self, columns: Container[int]) -> "Header":
        """Returns the header with those columns as ordinary ones, unless they hold the names."""
        reserved = {
            heading: column
            for heading, column in self.reserved.items()
            if heading == NAME or column not in columns
        }
        return self._replace(reserved=reserved)

    def place(self, row: GridRow, column: int) -> str:
        """Returns where a cell is, with its heading, such as "Row 4, column B “Will”"."""
        heading = self.row.cells.get(column)
        if not heading:
            return row.cell_place(column)
        return f"{row.cell_place(column)} {shown(heading)}"


def name_column(row: GridRow) -> int | None:
    """Returns the column that the row heads as the names, or None if it has no such heading."""
    if [row.cells.get(0), row.cells.get(1)] == [NAME, SYSTEM]:  # as exported, whatever the stats are called
        return 0
    headings = {column: words_of(cell) for column, cell in row.cells.items()}
    for usual in NAME_HEADINGS:
        found = [column for column, words in headings.items() if words in usual]
        if found:
            unmarked = [column for column in found if not is_marked_as_stat(row.cells[column])]
            return (unmarked or found)[0]
    return None


def column_before_stats(row: GridRow, below: Sequence[GridRow]) -> int | None:
    """Returns the first column of text before headings that are plainly stats, or None.

    That column is taken for the names where no heading says which they are.
    """
    stats = [column for column, cell in row.cells.items() if names_a_stat(cell)]
    if not stats or not below or not row.is_all_text:
        return None
    for column, cell in below[0].cells.items():
        if column < stats[0] and has_letter(cell):
            return column
    return None


def names_a_stat(cell: str) -> bool:
    """Tells whether the cell is plainly the heading of a stat, in some game."""
    words = words_of(cell)
    return words in USUAL_STATS or words.startswith(STAT_PREFIXES)


def read_header(row: GridRow, above: list[GridRow], names_column: int) -> Header:
    """Finds the System and NPC columns in a row of headings."""
    reserved = {NAME: names_column}
    for column, cell in row.cells.items():
        if column == names_column or is_marked_as_stat(cell):
            continue
        if words_of(cell) == "system":
            reserved.setdefault(SYSTEM, column)
        elif words_of(cell) in NPC_HEADINGS:
            reserved.setdefault(NPC, column)
    return Header(row, above, reserved)


def stat_heading(heading: str) -> str:
    """Returns the heading to export a stat under. One called Name gets `Name:`, read back as Name."""
    if fold(heading) in _RESERVED or words_of(heading) in {"system", *NPC_HEADINGS}:
        return f"{heading}:"
    return heading


def is_marked_as_stat(heading: str) -> bool:
    """Tells whether the heading has the colon that keeps it from being taken for a reserved one."""
    return heading.endswith(":")
