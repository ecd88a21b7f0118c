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

    @property
    def place(self) -> str:
        return f"Row {self.number} of {self.tab}" if self.tab else f"Row {self.number}"

    def cell_place(self, column: int) -> str:
        return f"{self.place}, column {_letters(column)}"


class TooVast(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That file has far more rows or columns than a party needs. "
            "Copy just the table to a new file, and send that."
        )


def _letters(column: int) -> str:
    rest, last = divmod(column, len(ascii_uppercase))
    return (_letters(rest - 1) if rest else "") + ascii_uppercase[last]
