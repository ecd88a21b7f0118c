"""A row's cells as entries on a sheet, with every problem that they have."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.errors import Refusal
from bot.files.checks import shown
from bot.files.vocabulary import words_of
from bot.parsing import editing
from bot.parsing.grammar import BadStat
from bot.parsing.questions import NearMiss
from bot.records.rosters import MAX_PROBLEMS, Column, RosterRow
from bot.rules.sheets import Sheet, Stat


class RowReading(NamedTuple):
    sheet: Sheet
    problems: list[str]
    remarks: list[str]
    doubts: dict[str, str]  # names that were kept as typed for want of an answer, and what each is close to


def read_row(
    row: RosterRow, columns: Mapping[int, Column], sheet: Sheet, answers: Mapping[str, str] | None
) -> RowReading:
    """`sheet` with the row's entries on it. With no `answers`, no name is doubted."""
    held = {words_of(entry.name) for entry in sheet.entries() if entry.kind != "note"}
    stats = {at: _stat(columns[at], cell, sheet, held) for at, cell in (row.cells or {}).items()}
    if answers is not None:
        answers = {typed: meant for typed, meant in answers.items() if words_of(typed) not in held}
    problems: list[str] = []
    doubts: dict[str, str] = {}
    while len(problems) <= MAX_PROBLEMS:
        old = [stat for at, stat in stats.items() if columns[at].released]
        new = [stat for at, stat in stats.items() if not columns[at].released]
        try:
            after = editing.with_stats(sheet, old, released=True) if old else sheet
            after, remarks = editing.read_stats(after, new, answers=answers) if new else (after, [])
        except NearMiss as doubt:
            doubts[doubt.name], answers = doubt.likely, {**(answers or {}), doubt.name: doubt.name}
        except Refusal as refusal:
            bad = refusal.stat if isinstance(refusal, BadStat) else None
            at = next((at for at, stat in stats.items() if stat is bad), None)
            if at is None or not isinstance(refusal, BadStat):
                problems.append(f"{row.place}: {refusal}")
                break
            problems.append(f"{row.place}, {columns[at].place} {shown(columns[at].label)}: {refusal.why}")
            _set_aside(stats, at, sheet)
        else:
            return RowReading(after, list(dict.fromkeys(problems)), remarks, doubts)
    return RowReading(sheet, list(dict.fromkeys(problems)), [], doubts)


def _set_aside(stats: dict[int, Stat], at: int, sheet: Sheet) -> None:
    """A number stands in for the bad cell if it can, so that formulas which use it are not blamed too."""
    stand_in = Stat(stats[at].heading, "1")
    try:
        editing.with_stats(sheet.emptied(), [stand_in])
    except Refusal:
        stand_in = stats[at]
    if stand_in == stats[at]:
        del stats[at]
    else:
        stats[at] = stand_in


def _stat(column: Column, cell: str, sheet: Sheet, held: set[str]) -> Stat:
    """What the sheet already has keeps its kind, whatever the column's cells suggested."""
    needless = column.use == "stat" and "stat" not in sheet.KEYWORDS
    as_headed = needless or (column.use != "entry" and words_of(column.label) in held)
    return Stat(column.label if as_headed else column.heading, cell)
