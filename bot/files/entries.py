"""Reads a row's cells as entries on a sheet. A cell that can't be read is a note, or else an error."""

import re
from collections.abc import Mapping
from contextlib import suppress

from bot.errors import Refusal
from bot.files.checks import shown
from bot.files.headings import as_note
from bot.files.samples import SampleCell, holds_clauses, is_number, is_run_of_numbers
from bot.parsing.editing import read_stats, with_stats
from bot.parsing.grammar import MAX_NOTE, BadStat
from bot.parsing.questions import NearMiss, Spellings
from bot.records.rosters import Column, RosterRow
from bot.rules.sheets import Sheet, Stat
from bot.text.headings import has_letter, words_of


def read_row(
    row: RosterRow, columns: Mapping[int, Column], sheet: Sheet, spellings: Spellings | None
) -> RosterRow:
    """Returns the row with its entries on that sheet. If `spellings` is None, no name is doubted."""
    return _RowReader(row, columns, sheet).read(spellings)


def names_on(sheet: Sheet) -> set[str]:
    """Returns the words of each name that has its kind on the sheet, whatever a column was guessed to be."""
    return {words_of(entry.name) for entry in sheet.entries() if entry.kind != "note"}


def note_text(cell: str) -> str:
    """Returns the cell on one line, and cut to fit a note."""
    text = " ".join(cell.split()).removesuffix(" 00:00:00")  # a workbook's dates come with a time
    if len(text) > MAX_NOTE:
        return text[: MAX_NOTE - 1] + "…"
    return text


class _RowReader:
    """Reads one row. The grammar stops at the first doubt or bad cell, so each is settled and it reads on."""

    def __init__(self, row: RosterRow, columns: Mapping[int, Column], sheet: Sheet) -> None:
        self._row = row
        self._cells = row.cells or {}
        self._columns = columns
        self._sheet = sheet
        self._known_names = names_on(sheet)
        self._problems: list[str] = []
        self._bad: list[int] = []  # the columns of those problems
        self._noted: list[int] = []  # the columns whose cells became notes
        filled = [columns[index] for index in self._cells]
        self._renames = [each.renames for each in filled if each.renames and not self._keeps_label(each)]
        self._stats = {index: self._stat_of(index, cell) for index, cell in self._cells.items()}
        for index, cell in self._cells.items():
            column = columns[index]
            if column.named_by in self._cells:
                self._stats[index] = Stat(f"weapon {self._cells[column.named_by]}", self._stats[index].value)
                del self._stats[column.named_by]
            if is_run_of_numbers(cell) and not self._stats[index].heading.lower().startswith("note "):
                self._make_note(index)

    def read(self, spellings: Spellings | None) -> RosterRow:
        if spellings is not None:
            known = self._known_names
            spellings = {typed: meant for typed, meant in spellings.items() if words_of(typed) not in known}
        sheet = self._sheet
        remarks: list[str] = []
        doubts = {}
        while self._stats:
            try:
                sheet, remarks = read_stats(sheet, list(self._stats.values()), spellings=spellings)
                break
            except NearMiss as doubt:
                doubts[doubt.name] = doubt.likely
                spellings = {**(spellings or {}), doubt.name: doubt.name}
            except Refusal as refusal:
                self._settle(refusal)
        if self._bad:
            sheet = self._sheet_without_bad_cells()
        return self._row.replace(
            character=self._row.character.replace(sheet=sheet),
            problems=tuple(dict.fromkeys(self._problems)),
            bad_columns=tuple(self._bad),
            noted_columns=tuple(self._noted),
            remarks=tuple(remarks),
            doubts=doubts,
            unread=False,
        )

    def _stat_of(self, index: int, cell: str) -> Stat:
        """Returns the cell with its heading, and with the names in a formula as their columns now are."""
        column = self._columns[index]
        heading = column.headings_by_game.get(self._sheet.system, column.heading)
        if self._keeps_label(column):
            heading = column.label
        if has_letter(cell) and column.use != "note" and not column.is_headed_note:
            for old, new in self._renames:
                cell = new.join(re.split(rf"(?i)(?<!\w){re.escape(old)}(?!\w)", cell))
        return Stat(heading, cell)

    def _keeps_label(self, column: Column) -> bool:
        """Tells whether the sheet has the column's own name, whose kind then overrules what was guessed."""
        return column.yields_to_sheet and self._is_on_sheet(column)

    def _is_on_sheet(self, column: Column) -> bool:
        return bool(self._known_names) and words_of(column.label) in self._known_names

    def _settle(self, refusal: Refusal) -> None:
        """Makes a note of the cell that was refused, or else notes the error and sets the cell aside."""
        blamed = [index for index, stat in self._stats.items() if _is_about(refusal, stat)]
        if not blamed or not isinstance(refusal, BadStat):
            self._problems.append(f"{self._row.place}: {refusal}")
            self._stats.clear()
            return
        index = blamed[0]
        column = self._columns[index]
        if index in self._bad:  # even its stand-in is refused
            del self._stats[index]
        elif self._may_be_note(index):
            self._make_note(index)
        else:
            self._problems.append(f"{self._row.place}, {column.place} {shown(column.label)}: {refusal.why}")
            self._bad.append(index)
            # A 1 stands in for it, so that formulas which use it are not blamed.
            self._stats[index] = Stat(self._stats[index].heading, "1")

    def _may_be_note(self, index: int) -> bool:
        """Tells a cell that can't be read from a true error: a wrong number or clause of a sure kind."""
        if index in self._noted:
            return False
        column = self._columns[index]
        is_sure = column.has_sure_kind or self._is_on_sheet(column)
        cell = self._cells[index]
        has_clauses = holds_clauses(self._stats[index].heading, SampleCell(self._sheet.system, cell))
        return not (is_sure and (is_number(cell) or has_clauses))

    def _make_note(self, index: int) -> None:
        column = self._columns[index]
        self._noted.append(index)
        if column.use != "note" and not column.is_headed_note:
            column = as_note(column)
        self._stats[index] = Stat(column.heading, note_text(self._cells[index]))
        if column.named_by is not None and column.named_by in self._cells:
            self._stats[column.named_by] = Stat(
                self._columns[column.named_by].heading, self._cells[column.named_by]
            )

    def _sheet_without_bad_cells(self) -> Sheet:
        """Returns as much of the sheet as can be shown beside its errors."""
        with suppress(Refusal):
            good = [stat for index, stat in self._stats.items() if index not in self._bad]
            return with_stats(self._sheet, good)
        return self._sheet


def _is_about(refusal: Refusal, stat: Stat) -> bool:
    return isinstance(refusal, BadStat) and refusal.stat is stat
