"""Finds the tables on a tab, and turns one that runs down the page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bot.files.grid import Row
from bot.files.group_names import group_named
from bot.files.header import (
    NAME,
    SEARCHED_ROWS,
    SYSTEM,
    Header,
    column_before_stats,
    header_at,
    name_column,
    names_a_stat,
)
from bot.files.vocabulary import ALSO_NAMES, NAME_HEADINGS, USUAL_TEXT, words_of
from bot.rules.sheets import BLANK

_NAMED = re.compile(r"(?:character )?(?:name|character) ?: ?(.+)", re.IGNORECASE)


class Grid(NamedTuple):
    header: Header
    body: list[Row]
    titles: list[Row]  # the rows above it, as the tab has them even if the table was turned


def has_headings(rows: list[Row], *, guess_names: bool) -> bool:
    return _headings(_title_as_name(rows) if guess_names else rows, guess_names) is not None


def grids(rows: list[Row], *, guess_names: bool) -> list[Grid]:
    """`guess_names` accepts a table with no heading for names."""
    rows = _title_as_name(rows) if guess_names else rows
    if not (start := _headings(rows, guess_names)):
        return []
    at, names = start
    titles = rows[:at]
    if _runs_down(rows[at], names, rows[at + 1 :]):
        if corner := rows[at].cells.get(names):
            titles.append(rows[at]._replace(cells={names: corner}))
        rows = _turned(rows[at:], names)
        at, names = 0, min(rows[0].cells)
    return list(_split(header_at(rows[at], rows[:at], names), rows[at + 1 :], titles))


def _headings(rows: list[Row], guess_names: bool) -> tuple[int, int] | None:
    """The index of the row of headings, and its column of names."""
    top = rows[:SEARCHED_ROWS]
    found = [(at, column) for at, row in enumerate(top) if (column := name_column(row)) is not None]
    for (at, column), (later, _) in pairwise(found):
        # A title or a group's label, such as "Characters", may stand above the real headings.
        is_label = len(top[at].cells) == 1 or later == at + 1
        outranked = words_of(top[at].cells[column]) in NAME_HEADINGS[-1] and len(top[later].cells) > 1
        if not (is_label and outranked and top[later].is_all_text):
            return at, column
    if found and (top[found[-1][0]].is_all_text or not guess_names):
        return found[-1]
    for at, row in enumerate(top if guess_names else ()):
        if (column := column_before_stats(row, rows[at + 1 : at + 2])) is not None:
            return at, column
        if at and names_a_stat(next(iter(row.cells.values()))):
            first = min(row.cells)  # stats down the side, and names in the row above
            if _runs_down(top[at - 1], first, rows[at:]):
                return at - 1, first
    return found[-1] if found else None


def _runs_down(headings: Row, names: int, below: list[Row]) -> bool:
    """Whether the stats are down the side, where the names should be."""
    across = [cell for column, cell in headings.cells.items() if column > names]
    if not across or not headings.is_all_text or "system" in map(words_of, across):
        return False
    side = [row.cells.get(names, "") for row in below if len(row.cells) > 1]
    repeated = headings.cells.get(names)  # as at the top of each group
    found = [cell for cell in side if cell != repeated and _is_a_heading(cell)]
    plainly = sum(words_of(cell) not in ALSO_NAMES for cell in found)
    if above := sum(map(_is_a_heading, across)):
        return plainly > above
    return plainly > 0 or len(found) > 1


def _is_a_heading(cell: str) -> bool:
    words = words_of(cell)
    return words != "will" and (names_a_stat(cell) or words in ("system", "npc") or words in USUAL_TEXT)


def _title_as_name(rows: list[Row]) -> list[Row]:
    """`Vex` or `Name: Vex`, alone above two columns of stats, becomes the row `Name, Vex`."""
    for at, (title, row) in enumerate(pairwise(rows[:SEARCHED_ROWS])):
        if len(title.cells) > 1:
            break
        if len(row.cells) == 2 and not row.is_all_text and names_a_stat(row.cells[min(row.cells)]):
            above = rows[: at + 1]
            labels = [each for each in above if any(map(group_named, each.cells.values()))]
            shown = [each for each in above if each.shows_something]
            others = [each for each in shown if each not in labels]
            titles = [cell for each in others or shown for cell in each.cells.values()]
            named = [match[1] for cell in titles if (match := _NAMED.fullmatch(cell))]
            if named or len(titles) == 1:
                cells = dict(zip(sorted(row.cells), (NAME, (named or titles)[0]), strict=True))
                return [*labels, title._replace(cells=cells, hidden=False), *rows[at + 1 :]]
    return rows


def _turned(rows: list[Row], side: int) -> list[Row]:
    cells: dict[int, dict[int, str]] = defaultdict(dict)
    faults: dict[int, dict[int, str]] = defaultdict(dict)
    merged: dict[int, dict[int, str]] = defaultdict(dict)
    cells[side][rows[0].number - 1] = NAME
    for row in rows:
        for column, cell in row.cells.items():
            if column > side or (column == side and row is not rows[0]):
                cells[column][row.number - 1] = cell.rstrip(": ") if column == side else cell
        for column, fault in row.faults.items():
            faults[column][row.number - 1] = fault
        for column, cell in row.merged_across.items():
            if side + 1 not in row.merged_across:  # or it is a heading, merged across the characters
                merged[column][row.number - 1] = cell
    hidden_rows = frozenset(row.number - 1 for row in rows if row.hidden)
    return [
        Row(
            at + 1,
            cells[at],
            faults[at],
            rows[0].tab,
            turned=True,
            hidden=at in rows[0].hidden_columns,
            hidden_columns=hidden_rows,
            merged_down=merged[at],
        )
        for at in sorted(cells)
    ]


def _split(header: Header, rows: list[Row], titles: list[Row]) -> Iterator[Grid]:
    """Headings that come again are skipped, and different ones start another table."""
    body: list[Row] = []
    for row in rows:
        if not _is_headings(header, row):
            body.append(row)
        elif _words(row) != _words(header.row):
            title = [body.pop()] if body and len(body[-1].cells) == 1 else []
            yield Grid(header, body, titles)
            header, body, titles = header_at(row, title, header.reserved[NAME]), [], title
    yield Grid(header, body, titles)


def _is_headings(header: Header, row: Row) -> bool:
    name = words_of(header.cell(row, NAME))
    if not name or name not in ("name", words_of(header.cell(header.row, NAME))):
        return False
    return row.is_all_text and header.cell(row, SYSTEM).lower() not in BLANK


def _words(row: Row) -> dict[int, str]:
    return {column: words_of(cell) for column, cell in row.cells.items()}
