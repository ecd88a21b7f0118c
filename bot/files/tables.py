"""Rosters from a spreadsheet's tabs."""

from collections.abc import Iterable, Iterator

from bot import limits
from bot.errors import Refusal
from bot.files import hidden_cells, layout
from bot.files.checks import check_count
from bot.files.grid import Row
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


def read_rosters(
    tabs: Iterable[Iterable[Row]],
    system: System | None,
    as_exported: bool = False,
    *,
    file_name: str = "",
    hidden_tabs: int = 0,
) -> list[FileRoster]:
    """A table's problems are part of the result, since the file's other tables may do without it."""
    whole_pages = [_first_rows(tab) for tab in tabs]
    omissions = _hidden_parts(whole_pages, hidden_tabs)
    pages = [hidden_cells.without_hidden_data(rows) for rows in whole_pages]
    pages = [rows for rows in pages if any(row.shows_something for row in rows)]
    guess_names = not any(layout.has_headings(rows, guess_names=False) for rows in pages)
    tables, others = [], []
    for rows in pages:
        if layout.has_headings(rows, guess_names=guess_names):
            tables.append(rows)
        else:
            others.append(_title(rows))
    if len(tables) > 1:
        file_name = ""  # it may speak of just one of them
    rosters: list[FileRoster] = []
    count = 0
    for rows in tables:
        for roster in _on_tab(rows, file_name, guess_names, system, as_exported):
            rosters.append(roster)
            check_count(count := count + len(roster.rows))
            if len(rosters) > _MAX_TABLES:
                raise Refusal(f"An upload holds at most {_MAX_TABLES} tables. Split the file.")
    if not rosters:
        no_table = (
            f"I found no column headed Name or Character in the first {SEARCHED_ROWS} rows. Start with a row "
            "of headings, such as Name, Strength, Agility, and put a row for each character below it."
        )
        raise Refusal(" ".join([no_table, *omissions]))
    if others:
        omissions.append(f"Tabs with no column of names were not read: {listed(others)}.")
    rosters[0] = rosters[0].replace(omissions=tuple(omissions))
    return with_npcs_of_other_tables(rosters)


def _first_rows(tab: Iterable[Row]) -> list[Row]:
    """Stops once there are too many rows that show, which is enough to refuse."""
    rows, shown = [], 0
    for row in tab:
        rows.append(row)
        shown += row.shows_something
        if shown > _MAX_ROWS:
            break
    return rows


def _hidden_parts(pages: list[list[Row]], hidden_tabs: int) -> list[str]:
    """Returns a sentence on where the file hides something, if it does."""
    places = [place for rows in pages if (place := hidden_cells.places(rows))]
    if len(places) > _MOST_TABS_LISTED:
        others = counted(len(places) - _MOST_TABS_LISTED, "more tab")
        places[_MOST_TABS_LISTED:] = [f"parts of {others}"]
    if hidden_tabs:
        places.append(counted(hidden_tabs, "whole tab"))
    if not places:
        return []
    return [f"Hidden in the file, and left out: {'; '.join(places)}."]


def _title(rows: list[Row]) -> str:
    return rows[0].tab[1:-1]  # without its quotation marks


def _on_tab(
    rows: list[Row], file_name: str, guess_names: bool, system: System | None, as_exported: bool
) -> Iterator[FileRoster]:
    title = _title(rows)
    try:
        if len(rows) > _MAX_ROWS:
            check_count(len(rows))
        grids = layout.grids(rows, guess_names=guess_names)
        groups = TabGroups(rows[0].tab_name, file_name, grids)
        for grid in grids:
            if grid.header.row.hidden and not any(row.shows_something for row in grid.body):
                groups.listings(grid)  # a label in it may still hold for the next table
                continue
            where = f"{title or 'Table'} from row {grid.header.row.number}" if len(grids) > 1 else title
            yield TableReader(grid, groups, system, as_exported).roster(where)
    except Refusal as refusal:
        yield FileRoster(title=title, problems=(str(refusal),))
