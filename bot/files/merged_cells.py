"""Gives a merged cell's value to each of the characters that it spans."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from bot.files.grid import Row, TooVast
from bot.files.header import NAME, Header
from bot.files.xlsx_layout import Merge

_MAX_COVERED = 250_000  # cells of a workbook, with room for a full upload of full sheets


class Merges:
    """Notes a workbook's merged cells on its rows, and keeps count of the cells that they cover."""

    def __init__(self) -> None:
        self._covered = 0

    def noted_on(self, rows: list[Row], merges: Sequence[Merge]) -> list[Row]:
        """Returns a tab's rows with `merged_down` and `merged_across` filled in.

        They are kept apart from `cells`, because a title merged across a table is still one title.
        """
        if not rows or not merges:
            return rows
        numbers = [row.number for row in rows]
        width = max(max(row.cells) for row in rows) + 1
        cells = {row.number: dict(row.cells) for row in rows}
        faults = {row.number: dict(row.faults) for row in rows}
        down: dict[int, dict[int, str]] = defaultdict(dict)
        across: dict[int, dict[int, str]] = defaultdict(dict)
        for merge in merges:
            top, left = merge.rows.start, merge.columns.start
            spanned = range(bisect_left(numbers, top), bisect_left(numbers, merge.rows.stop))
            columns = range(left, min(merge.columns.stop, width))
            self._count(len(spanned) * max(len(columns), 1))
            text, fault = cells.get(top, {}).get(left), faults.get(top, {}).get(left)
            covered = [(numbers[at], column) for at in spanned for column in columns]
            for number, column in covered:
                if (number, column) == (top, left):
                    continue
                # A spreadsheet may keep what a cell held before it was covered, though nobody sees it.
                cells[number].pop(column, None)
                faults[number].pop(column, None)
                if text and column == left:
                    down[number][column] = text
                if text and number == top:
                    across[number][column] = text
                if fault:
                    faults[number][column] = fault
        return [
            row._replace(
                cells=cells[row.number],
                faults=faults[row.number],
                merged_down=down[row.number],
                merged_across=across[row.number],
            )
            for row in rows
            if cells[row.number]
        ]

    def _count(self, cells: int) -> None:
        self._covered += cells
        if self._covered > _MAX_COVERED:
            raise TooVast


def filled(header: Header, row: Row) -> Row:
    """Returns a character's row with the values that are merged into it from above."""
    if not row.merged_down or not header.cell(row, NAME):
        return row
    cells = {**row.merged_down, **row.cells}
    return row._replace(cells=dict(sorted(cells.items())))
