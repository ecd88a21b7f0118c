"""Rosters from a spreadsheet's tabs."""

from collections.abc import Iterable, Iterator
from itertools import islice

from bot import limits
from bot.errors import Refusal
from bot.files import layout
from bot.files.checks import check_count
from bot.files.grid import Row
from bot.files.header import SEARCHED_ROWS
from bot.files.table_reader import TableReader
from bot.records.rosters import FileRoster
from bot.rules.sheets import System
from bot.text.names import listed

_MAX_ROWS = 5 * limits.UPLOAD_SHEETS  # with room for labels, and for rows that are numbered but unused
_MAX_TABLES = 100


def read_rosters(
    tabs: Iterable[Iterable[Row]], system: System | None, as_exported: bool = False
) -> list[FileRoster]:
    """A table's problems are part of the result, since the file's other tables may do without it."""
    pages = [rows for tab in tabs if (rows := list(islice(tab, _MAX_ROWS + 1)))]
    guess_names = not any(layout.has_headings(rows, guess_names=False) for rows in pages)
    rosters: list[FileRoster] = []
    others, count = [], 0
    for rows in pages:
        title = rows[0].tab[1:-1]  # without its quotation marks
        if not layout.has_headings(rows, guess_names=guess_names):
            others.append(title)
            continue
        for roster in _on_tab(rows, title, guess_names, system, as_exported):
            rosters.append(roster)
            check_count(count := count + len(roster.rows))
            if len(rosters) > _MAX_TABLES:
                raise Refusal(f"An upload holds at most {_MAX_TABLES} tables. Split the file.")
    if not rosters:
        raise Refusal(
            f"I found no column headed Name or Character in the first {SEARCHED_ROWS} rows. Start with a row "
            "of headings, such as Name, Strength, Agility, and put a row for each character below it."
        )
    if others:
        remark = f"Tabs with no column of names were not read: {listed(others)}."
        rosters[0] = rosters[0].but(remarks=(*rosters[0].remarks, remark))
    return rosters


def _on_tab(
    rows: list[Row], title: str, guess_names: bool, system: System | None, as_exported: bool
) -> Iterator[FileRoster]:
    try:
        if len(rows) > _MAX_ROWS:
            check_count(len(rows))
        grids = layout.grids(rows, guess_names=guess_names)
        for grid in grids:
            where = f"{title or 'Table'} from row {grid.header.row.number}" if len(grids) > 1 else title
            yield TableReader(grid, system, as_exported).roster(where)
    except Refusal as refusal:
        yield FileRoster(title=title, problems=(str(refusal),))
