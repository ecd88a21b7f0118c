"""Reads a roster from each table on a spreadsheet's tabs."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from bot import limits
from bot.errors import Refusal
from bot.files import hidden_cells, layout
from bot.files.checks import TOO_MANY_SHEETS, check_count
from bot.files.grid import GridRow
from bot.files.groups import TabGroups, with_npcs_of_other_tables
from bot.files.layout import Grid, Search
from bot.files.names import with_names_column
from bot.files.packing import ShownTabs
from bot.files.table_reader import TableReader, TableSettings
from bot.records.rosters import FileRoster
from bot.records.uploads import FileChoices, Upload
from bot.text.names import listed
from bot.text.numbers import counted

_MAX_ROWS = 5 * limits.UPLOAD_SHEETS  # with room for labels, and for rows that are numbered but unused
_MAX_TABLES = 100
_MOST_TABS_LISTED = 4
_NO_TABLE = (
    "That file shows no table. Start with a row of headings, and put a row for each character below it."
)


def shown_tabs(tabs: Iterable[Iterable[GridRow]], hidden_tabs: int) -> ShownTabs:
    """Takes out what the file hides."""
    whole_tabs = [_first_rows(tab) for tab in tabs]
    shown = [hidden_cells.without_hidden_data(rows) for rows in whole_tabs]
    shown = [rows for rows in shown if any(row.is_visible for row in rows)]
    return ShownTabs(shown, _remarks_on_hidden_parts(whole_tabs, hidden_tabs))


def read_rosters(
    shown: ShownTabs, upload: Upload, choices: FileChoices, *, has_export_start: bool = False
) -> tuple[FileRoster, ...]:
    """Returns a roster for each table, and refuses a file that has none.

    A table's problems are part of the result, since the file's other tables may do without it.
    """
    omissions = list(shown.omissions)
    search = _surest_search(shown.tabs)
    with_tables = []
    others = []
    for rows in shown.tabs:
        if layout.has_table(rows, search):
            with_tables.append(rows)
        else:
            others.append(rows)
    reader = _FileReader(upload, choices, has_export_start=has_export_start)
    file_name = PurePosixPath(upload.name).stem
    if len(with_tables) > 1:
        file_name = ""  # it may speak of just one of them
    for rows in with_tables:
        reader.read_tab(rows, search, file_name)
    if not reader.rosters:
        raise Refusal(" ".join([_NO_TABLE, *omissions]))
    rosters = with_npcs_of_other_tables(reader.with_doubtful_tabs(others))
    if reader.unread_titles:
        omissions.append(f"Tabs with no column of names were not read: {listed(reader.unread_titles)}.")
    rosters[0] = rosters[0].replace(omissions=tuple(omissions))
    return tuple(rosters)


def _surest_search(tabs: list[list[GridRow]]) -> Search:
    """Returns the surest way of finding a table that finds one in the file."""
    for search in (Search.BY_NAMES, Search.BY_STATS):
        if any(layout.has_table(rows, search) for rows in tabs):
            return search
    return Search.BY_SHAPE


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


class _FileReader:
    """Reads a file's tables in turn. A table's place among them is how the choices know it."""

    def __init__(self, upload: Upload, choices: FileChoices, *, has_export_start: bool) -> None:
        self.rosters: list[FileRoster] = []
        self.unread_titles: list[str] = []
        self._chosen = choices.columns
        self._settings = TableSettings(
            option=upload.system,
            game=choices.game or upload.system or upload.campaign_game,
            has_export_start=has_export_start,
        )
        self._rows_read = 0

    def read_tab(self, rows: list[GridRow], search: Search, file_name: str) -> None:
        """Adds a roster for each table on the tab. Refuses once there are too many tables or characters."""
        tab_title = _title_of(rows)
        if len(rows) > _MAX_ROWS:
            self._add(FileRoster(title=tab_title, problems=(TOO_MANY_SHEETS,)))
            return
        grids = layout.find_grids(rows, search)
        groups = TabGroups(rows[0].tab_name, file_name, grids)
        for grid in grids:
            if grid.header.row.hidden and not any(row.is_visible for row in grid.body):
                groups.read_table(grid)  # a label in it may still hold for the next table
                continue
            title = tab_title
            if len(grids) > 1:
                title = f"{tab_title or 'Table'} from row {grid.header.row.number}"
            self._add(self._read_table(grid, groups, title))
        self._rows_read += len(rows)

    def with_doubtful_tabs(self, tabs: list[list[GridRow]]) -> list[FileRoster]:
        """Returns the rosters, and then those of the other tabs that may hold characters and have room."""
        sure = len(self.rosters)
        for rows in tabs:
            has_room = self._rows_read + len(rows) <= limits.UPLOAD_SHEETS and len(self.rosters) < _MAX_TABLES
            search = _surest_search([rows])
            if has_room and sum(len(row.cells) > 1 for row in rows) > 1 and layout.has_table(rows, search):
                self.read_tab(rows, search, file_name="")
            else:
                self.unread_titles.append(_title_of(rows))
        return self.rosters[:sure] + [roster.replace(is_doubtful=True) for roster in self.rosters[sure:]]

    def _read_table(self, grid: Grid, groups: TabGroups, title: str) -> FileRoster:
        chosen = self._chosen.get(len(self.rosters), {})
        try:
            return TableReader(with_names_column(grid, chosen), groups, self._settings, chosen).read(title)
        except Refusal as refusal:
            return FileRoster(title=title, problems=(str(refusal),))

    def _add(self, roster: FileRoster) -> None:
        self.rosters.append(roster)
        check_count(sum(len(each.rows) + len(each.without_game) for each in self.rosters))
        if len(self.rosters) > _MAX_TABLES:
            raise Refusal(f"An upload holds at most {_MAX_TABLES} tables. Split the file.")
