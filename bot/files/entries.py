"""Reads a row's cells as entries on a sheet, and finds every problem that they have."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.errors import Refusal
from bot.files.checks import shown
from bot.parsing.editing import read_stats, with_stats
from bot.parsing.grammar import BadStat
from bot.parsing.questions import NearMiss, Spellings
from bot.records.rosters import MAX_PROBLEMS, Column, RosterRow
from bot.rules.sheets import Sheet, Stat
from bot.text.headings import words_of


class RowReading(NamedTuple):
    """Holds a sheet with a row's entries on it, and what there is to say about them."""

    sheet: Sheet
    problems: list[str]
    remarks: list[str]
    doubts: dict[str, str]  # names that were kept as typed for want of an answer, and what each is close to


def read_row(
    row: RosterRow, columns: Mapping[int, Column], sheet: Sheet, spellings: Spellings | None
) -> RowReading:
    """Puts the row's entries on the sheet. If `spellings` is None, no name is doubted.

    The grammar stops at the first doubt or bad cell, so each is noted and the row is read again.
    """
    names_on_sheet = {words_of(entry.name) for entry in sheet.entries() if entry.kind != "note"}
    stats = {}
    for index, cell in (row.cells or {}).items():
        stats[index] = Stat(_heading_for(columns[index], sheet, names_on_sheet), cell)
    if spellings is not None:
        spellings = {
            typed: meant for typed, meant in spellings.items() if words_of(typed) not in names_on_sheet
        }
    problems: list[str] = []
    remarks: list[str] = []
    doubts: dict[str, str] = {}
    while stats and len(problems) <= MAX_PROBLEMS:
        try:
            sheet, remarks = read_stats(sheet, list(stats.values()), spellings=spellings)
            break
        except NearMiss as doubt:
            doubts[doubt.name] = doubt.likely
            spellings = {**(spellings or {}), doubt.name: doubt.name}
        except Refusal as refusal:
            blamed = _blamed_cell(refusal, stats)
            if not blamed:
                problems.append(f"{row.place}: {refusal}")
                break
            index, why = blamed
            problems.append(f"{row.place}, {columns[index].place} {shown(columns[index].label)}: {why}")
            _set_aside(stats, index, sheet)
    return RowReading(sheet, list(dict.fromkeys(problems)), remarks, doubts)


def _heading_for(column: Column, sheet: Sheet, names_on_sheet: set[str]) -> str:
    """Returns the heading to read a cell under. What the sheet has keeps its kind, whatever was guessed."""
    if column.use != "entry" and words_of(column.label) in names_on_sheet:
        return column.label
    return column.headings_by_game.get(sheet.system, column.heading)


def _blamed_cell(refusal: Refusal, stats: dict[int, Stat]) -> tuple[int, str] | None:
    """Returns the column of the cell that was refused, and why, or None if no one cell is to blame."""
    if isinstance(refusal, BadStat):
        for index, stat in stats.items():
            if stat is refusal.stat:
                return index, refusal.why
    return None


def _set_aside(stats: dict[int, Stat], index: int, sheet: Sheet) -> None:
    """Takes a bad cell out. A 1 stands in for it if it can, so that formulas which use it are not blamed."""
    stand_in = Stat(stats[index].heading, "1")
    try:
        with_stats(sheet.emptied(), [stand_in])
    except Refusal:
        del stats[index]
        return
    if stand_in == stats[index]:
        del stats[index]
    else:
        stats[index] = stand_in
