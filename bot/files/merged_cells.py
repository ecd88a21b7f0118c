"""Gives a merged cell's value to each of the characters that it spans."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from bot.files.grid import GridRow, TooVast
from bot.files.header import NAME, Header
from bot.files.xlsx_layout import Merge

_MAX_COVERED = 250_000  # cells of a workbook, with room for a full upload of full sheets


class MergeMarker:
    """Notes a workbook's merged cells on its rows, and refuses if they cover too many cells in all."""

    def __init__(self) -> None:
        self._covered = 0

    def mark(self, rows: list[GridRow], merges: Sequence[Merge]) -> list[GridRow]:
        """Returns a tab's rows with `merged_down` and `merged_across` filled in.

        They are kept apart from `cells`, because a title merged across a table is still one title.
        """
        if not rows or not merges:
            return rows
        numbers = [row.number for row in rows]
        width = max(max(row.cells) for row in rows) + 1
        tab = _EditableTab(rows)
        for merge in merges:
            spanned = numbers[bisect_left(numbers, merge.rows.start) : bisect_left(numbers, merge.rows.stop)]
            columns = range(merge.columns.start, min(merge.columns.stop, width))
            self._covered += len(spanned) * max(len(columns), 1)
            if self._covered > _MAX_COVERED:
                raise TooVast
            tab.cover(merge, product(spanned, columns))
        marked = [tab.marked(row) for row in rows]
        return [row for row in marked if row.cells]


class _EditableTab:
    """Holds a tab's cells, by row number and column, while its merges are applied."""

    def __init__(self, rows: list[GridRow]) -> None:
        self._cells = {row.number: dict(row.cells) for row in rows}
        self._faults = {row.number: dict(row.faults) for row in rows}
        self._down: dict[int, dict[int, str]] = defaultdict(dict)
        self._across: dict[int, dict[int, str]] = defaultdict(dict)

    def cover(self, merge: Merge, covered: Iterable[tuple[int, int]]) -> None:
        """Spreads the merge's first cell over the others that it covers."""
        top = merge.rows.start
        left = merge.columns.start
        text = self._cells.get(top, {}).get(left)
        fault = self._faults.get(top, {}).get(left)
        for number, column in covered:
            if (number, column) == (top, left):
                continue
            # A spreadsheet may keep what a cell held before it was covered, though nobody sees it.
            self._cells[number].pop(column, None)
            self._faults[number].pop(column, None)
            if text and column == left:
                self._down[number][column] = text
            if text and number == top:
                self._across[number][column] = text
            if fault:
                self._faults[number][column] = fault

    def marked(self, row: GridRow) -> GridRow:
        """Returns the row as the merges have left it."""
        return row._replace(
            cells=self._cells[row.number],
            faults=self._faults[row.number],
            merged_down=self._down[row.number],
            merged_across=self._across[row.number],
        )


def with_merged_values(header: Header, row: GridRow) -> GridRow:
    """Returns a character's row with the values that are merged into it from above."""
    if not row.merged_down or not header.cell(row, NAME):
        return row
    cells = {**row.merged_down, **row.cells}
    return row._replace(cells=dict(sorted(cells.items())))
