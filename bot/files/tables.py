"""Reads a roster from each table on a spreadsheet's tabs."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.files import hidden_cells, layout
from bot.files.checks import check_count
from bot.files.grid import GridRow
from bot.files.groups import TabGroups, with_npcs_of_other_tables
from bot.files.header import SEARCHED_ROWS
from bot.files.table_reader import TableReader
from bot.records.rosters import FileRoster
from bot.rules.sheets import System
from bot.text.names import listed
from bot.text.numbers import counted

_MAX_ROWS = 5 * limits.UPLOAD_SHEETS  # with room for labels, and for rows that are numbered but unused
_MAX_TABLES = 100
_MOST_TABS_LISTED = 4
_NO_TABLE = (
    f"I found no column headed Name or Character in the first {SEARCHED_ROWS} rows. Start with a row "
    "of headings, such as Name, Strength, Agility, and put a row for each character below it."
)


class _Upload(NamedTuple):
    """Holds what is known of the whole file, for reading each of its tabs."""

    system: System | None
    file_name: str
    guess_names: bool  # no tab has a heading for names
    has_export_start: bool


def read_rosters(
    tabs: Iterable[Iterable[GridRow]],
    system: System | None,
    *,
    file_name: str,
    has_export_start: bool = False,
    hidden_tabs: int = 0,
) -> list[FileRoster]:
    """Returns a roster for each table, and refuses a file that has none.

    A table's problems are part of the result, since the file's other tables may do without it.
    """
    whole_tabs = [_first_rows(tab) for tab in tabs]
    omissions = _remarks_on_hidden_parts(whole_tabs, hidden_tabs)
    shown_tabs = [hidden_cells.without_hidden_data(rows) for rows in whole_tabs]
    shown_tabs = [rows for rows in shown_tabs if any(row.is_visible for row in rows)]
    guess_names = not any(layout.has_headings(rows, guess_names=False) for rows in shown_tabs)
    with_tables = []
    unread_titles = []
    for rows in shown_tabs:
        if layout.has_headings(rows, guess_names=guess_names):
            with_tables.append(rows)
        else:
            unread_titles.append(_title_of(rows))
    if len(with_tables) > 1:
        file_name = ""  # it may speak of just one of them
    rosters = _read_tabs(with_tables, _Upload(system, file_name, guess_names, has_export_start))
    if not rosters:
        raise Refusal(" ".join([_NO_TABLE, *omissions]))
    if unread_titles:
        omissions.append(f"Tabs with no column of names were not read: {listed(unread_titles)}.")
    rosters[0] = rosters[0].replace(omissions=tuple(omissions))
    return with_npcs_of_other_tables(rosters)


def _first_rows(tab: Iterable[GridRow]) -> list[GridRow]:
    """Returns the tab's rows, but stops once too many of them show, which is enough to refuse."""
    rows = []
    visible = 0
    for row in tab:
        rows.append(row)
        if row.is_visible:
            visible += 1
        if visible > _MAX_ROWS:
            break
    return rows


def _remarks_on_hidden_parts(tabs: list[list[GridRow]], hidden_tabs: int) -> list[str]:
    """Returns a sentence on where the file hides something, if it does."""
    places = [place for place in map(hidden_cells.hidden_places, tabs) if place]
    if len(places) > _MOST_TABS_LISTED:
        others = counted(len(places) - _MOST_TABS_LISTED, "more tab")
        places[_MOST_TABS_LISTED:] = [f"parts of {others}"]
    if hidden_tabs:
        places.append(counted(hidden_tabs, "whole tab"))
    if not places:
        return []
    return [f"Hidden in the file, and left out: {'; '.join(places)}."]


def _title_of(rows: list[GridRow]) -> str:
    return rows[0].tab[1:-1]  # without its quotation marks


def _read_tabs(tabs: list[list[GridRow]], upload: _Upload) -> list[FileRoster]:
    """Reads the tables of those tabs, and refuses as soon as there are too many tables or characters."""
    rosters = []
    characters = 0
    for rows in tabs:
        for roster in _read_tab(rows, upload):
            rosters.append(roster)
            characters += len(roster.rows)
            check_count(characters)
            if len(rosters) > _MAX_TABLES:
                raise Refusal(f"An upload holds at most {_MAX_TABLES} tables. Split the file.")
    return rosters


def _read_tab(rows: list[GridRow], upload: _Upload) -> Iterator[FileRoster]:
    """Yields a roster for each table on the tab. A refusal ends them with one that holds only its text."""
    tab_title = _title_of(rows)
    try:
        if len(rows) > _MAX_ROWS:
            check_count(len(rows))
        grids = layout.find_grids(rows, guess_names=upload.guess_names)
        groups = TabGroups(rows[0].tab_name, upload.file_name, grids)
        for grid in grids:
            if grid.header.row.hidden and not any(row.is_visible for row in grid.body):
                groups.read_table(grid)  # a label in it may still hold for the next table
                continue
            title = tab_title
            if len(grids) > 1:
                title = f"{tab_title or 'Table'} from row {grid.header.row.number}"
            reader = TableReader(grid, groups, upload.system, has_export_start=upload.has_export_start)
            yield reader.read(title)
    except Refusal as refusal:
        yield FileRoster(title=tab_title, problems=(str(refusal),))
