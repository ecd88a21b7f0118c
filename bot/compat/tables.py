"""The first release's calls for reading a table."""

from collections.abc import Iterable, Iterator

from bot.errors import Refusal
from bot.files import table_checks, tables, uploads
from bot.files.checks import shown
from bot.files.grid import Row
from bot.files.header import NAME, SEARCHED_ROWS, Header, header_at, name_column
from bot.records.transfer import Incoming
from bot.rules.sheets import System


def read_party(tabs: Iterable[Iterable[Row]], system: System | None) -> list[Incoming]:
    return uploads.party_of(tables.read_rosters(tabs, system))


def check_row(header: Header, row: Row) -> None:
    if table_checks.is_no_character(header, row):
        raise Refusal(f"{row.place}: {shown(header.cell(row, NAME))} doesn't look like a name.")
    for column, cell in header.stat_cells(row).items():
        if table_checks.DATE.fullmatch(cell):
            raise Refusal(f"{header.place(row, column)}: {shown(cell)} is a date.")


def check_skill_group(header: Header) -> None:
    """Refuses nothing now, since a label above the headings is understood."""


def find_header(rows: Iterator[Row]) -> Header | None:
    """Takes rows up to the first with a heading for names."""
    above: list[Row] = []
    for _, row in zip(range(SEARCHED_ROWS), rows, strict=False):
        if (column := name_column(row)) is not None:
            return header_at(row, above, column)
        above.append(row)
    return None
