"""Holds the rows of a spreadsheet, whichever kind of file they came from."""

from collections.abc import Mapping
from string import ascii_uppercase
from types import MappingProxyType
from typing import NamedTuple

from bot.errors import Refusal

# Excel's own limits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384


class GridRow(NamedTuple):
    """Holds a row that has something in it. Columns count from 0, and empty cells are left out."""

    number: int
    cells: Mapping[int, str]
    faults: Mapping[int, str] = MappingProxyType({})  # why a cell can't be used, should the table need it
    tab: str = ""  # quoted, and only where a workbook has several
    width: int = 0  # in a CSV file, how many cells it has, empty ones too
    turned: bool = False  # it is really a column, and its columns are rows
    tab_name: str = ""  # as the workbook has it, even if it is the only tab
    hidden: bool = False
    hidden_columns: frozenset[int] = frozenset()  # of its whole tab
    merged_down: Mapping[int, str] = MappingProxyType({})  # the values of merged cells that start above it
    merged_across: Mapping[int, str] = MappingProxyType({})  # and of those that start further left in it

    @property
    def is_visible(self) -> bool:
        """Tells whether any of its cells shows."""
        return not self.hidden and any(column not in self.hidden_columns for column in self.cells)

    @property
    def is_all_text(self) -> bool:
        """Tells whether none of its cells is a whole number."""
        return not any(cell.lstrip("+-−").isdigit() for cell in self.cells.values())

    @property
    def first_cell(self) -> str:
        return next(iter(self.cells.values()))

    @property
    def line(self) -> str:
        """Returns what the spreadsheet calls it: "row 4", or "column D" if the table was turned."""
        if self.turned:
            return f"column {_column_letters(self.number - 1)}"
        return f"row {self.number}"

    @property
    def place(self) -> str:
        """Returns where it is, to start a sentence with, such as "Row 4 of “Party”"."""
        line = self.line[0].upper() + self.line[1:]
        if self.tab:
            return f"{line} of {self.tab}"
        return line

    def column_place(self, column: int) -> str:
        """Returns what the spreadsheet calls a column: "column B", or "row 2" if the table was turned."""
        if self.turned:
            return f"row {column + 1}"
        return f"column {_column_letters(column)}"

    def cell_place(self, column: int) -> str:
        """Returns where a cell is, such as "Row 4, column B"."""
        return f"{self.place}, {self.column_place(column)}"


class TooVast(Refusal):
    """Refuses a file that would take too much time or memory to read."""

    def __init__(self) -> None:
        super().__init__(
            "That file has far more rows or columns than a party needs. "
            "Copy just the table to a new file, and send that."
        )

    def __reduce__(self) -> tuple[type["TooVast"], tuple[()]]:
        """Lets it be pickled, to come back from the process that reads uploads."""
        return TooVast, ()


def _column_letters(column: int) -> str:
    """Returns A for 0, Z for 25, AA for 26, and so on."""
    rest, last = divmod(column, len(ascii_uppercase))
    if not rest:
        return ascii_uppercase[last]
    return _column_letters(rest - 1) + ascii_uppercase[last]
