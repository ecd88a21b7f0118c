"""Finds the tables on a tab, and turns one that runs down the page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from bot.files.grid import GridRow
from bot.files.group_names import group_named
from bot.files.header import (
    NAME,
    SEARCHED_ROWS,
    SYSTEM,
    Header,
    column_before_stats,
    name_column,
    names_a_stat,
    read_header,
)
from bot.files.samples import is_run_of_numbers, is_value
from bot.files.vocabulary import ALSO_NAMES, NAME_HEADINGS, USUAL_TEXT
from bot.rules.sheets import BLANK
from bot.text.headings import words_of

_NAMED = re.compile(r"(?:character )?(?:name|character) ?: ?(.+)", re.IGNORECASE)


class Search(Enum):
    """Lists the ways to find a table, from the surest to the least sure."""

    BY_NAMES = auto()  # a heading such as Name
    BY_STATS = auto()  # headings such as Strength
    BY_SHAPE = auto()  # the first row that is about as wide as those below it


class Grid(NamedTuple):
    """Holds one table, with a row for each character."""

    header: Header
    body: list[GridRow]
    titles: list[GridRow]  # the rows above it, as the tab has them even if the table was turned


class _Corner(NamedTuple):
    """Says where a table starts."""

    row_index: int  # of its headings, among the tab's rows
    names_column: int


def has_table(rows: list[GridRow], search: Search) -> bool:
    """Tells whether that search finds a table on the tab."""
    _, corner = _start_of_table(rows, search)
    return corner is not None


def find_grids(rows: list[GridRow], search: Search) -> list[Grid]:
    """Returns the tables that the search finds on the tab."""
    rows, corner = _start_of_table(rows, search)
    if not corner:
        return []
    index, names_column = corner
    titles = rows[:index]
    if _runs_down(rows[index], names_column, rows[index + 1 :]):
        corner_cell = rows[index].cells.get(names_column)
        if corner_cell:
            titles.append(rows[index]._replace(cells={names_column: corner_cell}))
        rows = _turned(rows[index:], names_column)
        index = 0
        names_column = min(rows[0].cells)
    header = read_header(rows[index], rows[:index], names_column)
    return list(_split_at_headings(header, rows[index + 1 :], titles))


def _start_of_table(rows: list[GridRow], search: Search) -> tuple[list[GridRow], _Corner | None]:
    """Returns the rows, with headings if the table lacked them, and where the table starts."""
    if search is Search.BY_SHAPE:
        return _start_by_shape(rows)
    if search is Search.BY_STATS:
        rows = _with_title_as_name(rows)
    return rows, _find_corner(rows, search)


def _start_by_shape(rows: list[GridRow]) -> tuple[list[GridRow], _Corner]:
    """Finds a table by its shape. One that starts without headings is given an empty row of them."""
    index = _first_wide_row(rows)
    first = rows[index]
    if len(first.cells) == 1 or any(map(is_value, first.cells.values())):
        empty = GridRow(0, {}, tab=first.tab, hidden_columns=first.hidden_columns)
        rows = [*rows[:index], empty, *rows[index:]]
    return rows, _Corner(index, min(first.cells))


def _first_wide_row(rows: list[GridRow]) -> int:
    """Returns the index of the row that a table starts in, going only by its shape."""
    shown = {index: row for index, row in enumerate(rows[:SEARCHED_ROWS]) if not row.hidden}
    widest = max((len(row.cells) for row in shown.values()), default=0)
    wide = [index for index, row in shown.items() if 2 * len(row.cells) > widest]
    for index, below in pairwise(wide):
        is_title = _holds_numbers(rows[index]) and not _holds_numbers(rows[below])
        if rows[below].number == rows[index].number + 1 and not is_title:
            return index
    return min(wide, default=0)


def _holds_numbers(row: GridRow) -> bool:
    return any(is_value(cell) or is_run_of_numbers(cell) for cell in row.cells.values())


def _find_corner(rows: list[GridRow], search: Search) -> _Corner | None:
    """Finds the row of headings and its column of names."""
    candidates = []
    for index, row in enumerate(rows[:SEARCHED_ROWS]):
        column = name_column(row)
        if column is not None:
            candidates.append(_Corner(index, column))
    for candidate, later in pairwise(candidates):
        if not _is_title_above(rows, candidate, later):
            return candidate
    last = candidates[-1] if candidates else None
    if search is Search.BY_NAMES or (last and rows[last.row_index].is_all_text):
        return last
    return _guess_corner(rows) or last


def _is_title_above(rows: list[GridRow], candidate: _Corner, later: _Corner) -> bool:
    """Tells whether a cell such as "Characters" is only a title or a label above the real headings."""
    row = rows[candidate.row_index]
    later_row = rows[later.row_index]
    is_label = len(row.cells) == 1 or later.row_index == candidate.row_index + 1
    is_weak_heading = words_of(row.cells[candidate.names_column]) in NAME_HEADINGS[-1]
    return is_label and is_weak_heading and len(later_row.cells) > 1 and later_row.is_all_text


def _guess_corner(rows: list[GridRow]) -> _Corner | None:
    """Finds a table by the headings of its stats."""
    for index, row in enumerate(rows[:SEARCHED_ROWS]):
        column = column_before_stats(row, rows[index + 1 : index + 2])
        if column is not None:
            return _Corner(index, column)
        if index > 0 and names_a_stat(row.first_cell):
            side = min(row.cells)  # stats down the side, and names in the row above
            if _runs_down(rows[index - 1], side, rows[index:]):
                return _Corner(index - 1, side)
    return None


def _runs_down(headings: GridRow, names_column: int, below: list[GridRow]) -> bool:
    """Tells whether the stats are down the side, where the names should be."""
    across = [cell for column, cell in headings.cells.items() if column > names_column]
    if not across or not headings.is_all_text or "system" in map(words_of, across):
        return False
    side = [row.cells.get(names_column, "") for row in below if len(row.cells) > 1]
    repeated = headings.cells.get(names_column)  # as at the top of each group
    possible_down = [cell for cell in side if cell != repeated and _is_a_heading(cell)]
    certain_down = sum(words_of(cell) not in ALSO_NAMES for cell in possible_down)
    headings_across = sum(map(_is_a_heading, across))
    if headings_across:
        return certain_down > headings_across
    return certain_down > 0 or len(possible_down) > 1


def _is_a_heading(cell: str) -> bool:
    words = words_of(cell)
    if words == "will":  # it is too often a name
        return False
    return names_a_stat(cell) or words in ("system", "npc") or words in USUAL_TEXT


def _with_title_as_name(rows: list[GridRow]) -> list[GridRow]:
    """Turns `Vex` or `Name: Vex`, alone above two columns of stats, into the row `Name, Vex`."""
    for index, (title, row) in enumerate(pairwise(rows[:SEARCHED_ROWS])):
        if len(title.cells) > 1:
            break
        if len(row.cells) != 2 or row.is_all_text or not names_a_stat(row.cells[min(row.cells)]):
            continue
        above = rows[: index + 1]
        labels = [upper for upper in above if group_named(upper.first_cell)]
        name = _name_among(above, labels)
        if name is not None:
            left, right = sorted(row.cells)
            name_row = title._replace(cells={left: NAME, right: name}, hidden=False)
            return [*labels, name_row, *rows[index + 1 :]]
    return rows


def _name_among(title_rows: list[GridRow], labels: list[GridRow]) -> str | None:
    """Returns the character's name among rows of one cell: that after `Name:`, or else the only title."""
    visible = [row for row in title_rows if row.is_visible]
    not_labels = [row for row in visible if row not in labels]
    titles = [row.first_cell for row in not_labels or visible]
    for title in titles:
        named = _NAMED.fullmatch(title)
        if named:
            return named[1]
    if len(titles) == 1:
        return titles[0]
    return None


def _turned(rows: list[GridRow], side: int) -> list[GridRow]:
    """Makes a row of each column, from the column `side` on, which holds the headings."""
    cells: dict[int, dict[int, str]] = defaultdict(dict)
    faults: dict[int, dict[int, str]] = defaultdict(dict)
    merged: dict[int, dict[int, str]] = defaultdict(dict)
    cells[side][rows[0].number - 1] = NAME
    for row in rows:
        new_column = row.number - 1
        for column, cell in row.cells.items():
            if column > side:
                cells[column][new_column] = cell
            elif column == side and row is not rows[0]:
                cells[column][new_column] = cell.rstrip(": ")
        for column, fault in row.faults.items():
            faults[column][new_column] = fault
        if side + 1 not in row.merged_across:  # or it is a heading, merged across the characters
            for column, cell in row.merged_across.items():
                merged[column][new_column] = cell
    hidden_rows = frozenset(row.number - 1 for row in rows if row.hidden)
    turned = []
    for column in sorted(cells):
        new_row = GridRow(
            number=column + 1,
            cells=cells[column],
            faults=faults[column],
            tab=rows[0].tab,
            turned=True,
            hidden=column in rows[0].hidden_columns,
            hidden_columns=hidden_rows,
            merged_down=merged[column],
        )
        turned.append(new_row)
    return turned


def _split_at_headings(header: Header, rows: list[GridRow], titles: list[GridRow]) -> Iterator[Grid]:
    """Yields the tables in the rows. Headings that come again are skipped, and others start a new table."""
    body: list[GridRow] = []
    for row in rows:
        if not _is_row_of_headings(header, row):
            body.append(row)
        elif _words_by_column(row) != _words_by_column(header.row):
            next_titles = []
            if body and len(body[-1].cells) == 1:
                next_titles.append(body.pop())
            yield Grid(header, body, titles)
            header = read_header(row, next_titles, header.reserved[NAME])
            body = []
            titles = next_titles
    yield Grid(header, body, titles)


def _is_row_of_headings(header: Header, row: GridRow) -> bool:
    name = words_of(header.cell(row, NAME))
    if not name or name not in ("name", words_of(header.cell(header.row, NAME))):
        return False
    return row.is_all_text and header.cell(row, SYSTEM).lower() not in BLANK


def _words_by_column(row: GridRow) -> dict[int, str]:
    return {column: words_of(cell) for column, cell in row.cells.items()}
