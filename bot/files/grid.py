"""The rows of a spreadsheet, whichever kind of file they came from."""

from collections.abc import Mapping
from string import ascii_uppercase
from types import MappingProxyType
from typing import NamedTuple

from bot.errors import Refusal

# Excel's own limits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384


class Row(NamedTuple):
    """A row with something in it. Columns count from 0, and empty cells are left out."""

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
    def shows_something(self) -> bool:
        return not self.hidden and any(column not in self.hidden_columns for column in self.cells)

    @property
    def is_all_text(self) -> bool:
        return not any(cell.lstrip("+-−").isdigit() for cell in self.cells.values())

    @property
    def line(self) -> str:
        return f"column {_letters(self.number - 1)}" if self.turned else f"row {self.number}"

    @property
    def place(self) -> str:
        line = self.line[0].upper() + self.line[1:]
        return f"{line} of {self.tab}" if self.tab else line

    def column_place(self, column: int) -> str:
        return f"row {column + 1}" if self.turned else f"column {_letters(column)}"

    def cell_place(self, column: int) -> str:
        return f"{self.place}, {self.column_place(column)}"


class TooVast(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That file has far more rows or columns than a party needs. "
            "Copy just the table to a new file, and send that."
        )

    def __reduce__(self) -> tuple[type["TooVast"], tuple[()]]:
        return TooVast, ()


def _letters(column: int) -> str:
    rest, last = divmod(column, len(ascii_uppercase))
    return (_letters(rest - 1) if rest else "") + ascii_uppercase[last]
