"""Catches tables that the grammar would accept, but as some other party than was meant."""

import re
from collections.abc import Mapping

from bot.files.checks import shown
from bot.files.grid import GridRow
from bot.files.header import NAME, SYSTEM, Header
from bot.files.samples import is_run_of_numbers
from bot.records.rosters import Column
from bot.text.headings import words_of

# Rows of totals, formula errors, and the rulers and code fences that come with a pasted table.
_TOTAL = re.compile(r"(sub ?|grand |party )?(totals?|sum|average|avg|mean)|summe|gesamt|итого")
_RULER_OR_ERROR = re.compile(r"#(n/a|name\?|(ref|value|num|null|error|div/0)!)|[-=_*~`:]{3,}")
_SCORE = re.compile(r"[-+−]?[0-9]+|[12]?d[0-9]+")


def characters_above(header: Header) -> list[str]:
    """Returns a problem for each row above the headings that has a name and several numbers."""
    problems = []
    for row in header.above:  # sorting a whole tab by name leaves the headings in the middle
        if _scores_beside_a_name(header, row) > 1:
            problems.append(
                f"{row.place} looks like a character, but is above the headings in {header.row.line}."
            )
    return problems


def possible_characters_above(header: Header) -> list[GridRow]:
    """Finds the rows above the headings with a name and one number, which may be titles or characters."""
    return [row for row in header.above if _scores_beside_a_name(header, row) == 1]


def _scores_beside_a_name(header: Header, row: GridRow) -> int:
    if row.hidden or not header.cell(row, NAME):
        return 0
    return sum(bool(_SCORE.fullmatch(cell)) for cell in header.stat_cells(row).values())


def is_no_character(header: Header, row: GridRow) -> bool:
    """Tells whether the row is a total, a ruler or a formula's error, and names no system."""
    name = header.cell(row, NAME) or row.first_cell
    unlikely = _TOTAL.fullmatch(words_of(name)) or _RULER_OR_ERROR.fullmatch(name.casefold())
    return bool(unlikely) and not header.cell(row, SYSTEM)


def cell_problems(header: Header, row: GridRow, columns: Mapping[int, Column]) -> dict[int, str]:
    """Returns, by column, why each of the row's cells that can't be used as it is can't."""
    problems = {}
    for index in row.cells:
        problem = _cell_problem(header, row, index, columns.get(index))
        if problem:
            problems[index] = problem
    return problems


def _cell_problem(header: Header, row: GridRow, index: int, column: Column | None) -> str | None:
    cell = row.cells[index]
    if column and column.use == "left out":
        return None
    may_be_date = column is not None and column.use in ("note", "row numbers")
    if index in row.faults and not (may_be_date and is_run_of_numbers(cell)):
        return f"{header.place(row, index)}: {row.faults[index]}"
    if column and column.use == "no heading" and 0 < header.row.width <= index:
        return (
            f"{row.cell_place(index)}: {shown(cell)} has no heading in {header.row.line}, so the row's cells "
            "may have slipped. In a CSV file, a cell with a comma needs quotation marks."
        )
    if index in header.row.faults and not (column and column.choice):
        return f"{header.row.cell_place(index)}: {header.row.faults[index]}"
    return None
