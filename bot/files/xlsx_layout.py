"""Reads which rows and columns a workbook's tab hides, and which cells it merges.

openpyxl gives these only when it loads a tab whole, and it then makes an object of every merged cell.
"""

from typing import IO, NamedTuple
from xml.parsers import expat

from bot.files.grid import MAX_COLUMNS, TooVast

_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main "
# A line that was dragged shut may keep a sliver, in which nothing can be read.
_LEAST_HEIGHT = 2.0  # points
_LEAST_WIDTH = 0.3  # letters


class Merge(NamedTuple):
    """Holds a range of merged cells. Rows count from 1, and columns from 0."""

    rows: range
    columns: range


class TabLayout:
    """Holds the rows and columns that a tab hides, and the cells that it merges.

    Filters and collapsed outlines need no case of their own: what they put away is saved as hidden.
    """

    def __init__(self, xml: IO[bytes]) -> None:
        self.hidden_rows: set[int] = set()
        self.merges: list[Merge] = []
        self._hidden_columns = bytearray(MAX_COLUMNS)
        self._default_is_hidden = False
        self._column_ranges = 0
        self._row = 0
        readers = {
            "sheetFormatPr": self._read_defaults,
            "col": self._read_columns,
            "row": self._read_row,
            "mergeCell": self._read_merge,
        }
        self._readers = {_NAMESPACE + tag: reader for tag, reader in readers.items()}
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler = self._read_element
        parser.Parse(xml.read(), True)

    def hides_column(self, column: int) -> bool:
        return column < MAX_COLUMNS and bool(self._hidden_columns[column])

    def _read_element(self, tag: str, attributes: dict[str, str]) -> None:
        reader = self._readers.get(tag)
        if reader:
            reader(attributes)

    def _read_defaults(self, attributes: dict[str, str]) -> None:
        self._default_is_hidden = _is_shut(attributes.get("defaultColWidth"), _LEAST_WIDTH)
        if self._default_is_hidden:
            self._hidden_columns = bytearray([True]) * MAX_COLUMNS

    def _read_columns(self, attributes: dict[str, str]) -> None:
        self._column_ranges += 1
        if self._column_ranges > MAX_COLUMNS:
            raise TooVast
        first = max(int(attributes["min"]), 1)
        last = min(int(attributes.get("max", first)), MAX_COLUMNS)
        hidden = _is_hidden(attributes) or _is_shut(attributes.get("width"), _LEAST_WIDTH)
        if first <= last and (hidden or self._default_is_hidden):
            self._hidden_columns[first - 1 : last] = bytes([hidden]) * (last - first + 1)

    def _read_row(self, attributes: dict[str, str]) -> None:
        self._row = int(float(attributes.get("r", self._row + 1)))
        if _is_hidden(attributes) or _is_shut(attributes.get("ht"), _LEAST_HEIGHT):
            self.hidden_rows.add(self._row)

    def _read_merge(self, attributes: dict[str, str]) -> None:
        from openpyxl.utils import range_boundaries

        left, top, right, bottom = range_boundaries(attributes["ref"])
        if left and top and right and bottom:
            self.merges.append(Merge(range(top, bottom + 1), range(left - 1, right)))


def _is_hidden(attributes: dict[str, str]) -> bool:
    return attributes.get("hidden", "").lower() in ("1", "true")


def _is_shut(size: str | None, least: float) -> bool:
    """Tells whether a row's height or a column's width is too small to read anything in."""
    if not size:
        return False
    return 0 <= float(size) < least
