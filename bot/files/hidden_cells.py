"""Leaves out the rows and columns that a workbook hides.

A hidden line may still say who is an NPC, or be the table's headings or names. Without it the rest would be
misread, so such a line stays until the table has been found, and `shown_table` then takes it out.
"""

from collections.abc import Collection, Iterable

from bot.errors import Refusal
from bot.files.grid import Row
from bot.files.group_names import group_named
from bot.files.header import NAME, Header, name_column
from bot.files.vocabulary import HIDDEN_HEADINGS, KIND_HEADINGS, NPC_HEADINGS, row_number, words_of
from bot.text.names import listed

_IDENTITY_HEADINGS = {"system", "game", "format", *NPC_HEADINGS, *HIDDEN_HEADINGS, *KIND_HEADINGS}
_MOST_LISTED = 5


def places(rows: list[Row]) -> str:
    """Says where a tab hides something, and never what. Empty if it hides nothing."""
    numbers = [f"row {row.number}" for row in rows if row.hidden]
    columns = sorted({column for row in rows for column in row.cells if column in row.hidden_columns})
    letters = [rows[0].column_place(column) for column in columns]
    said = listed([*_first_few(numbers, "rows"), *_first_few(letters, "columns")])
    if said and rows[0].tab:
        return f"{said} of {rows[0].tab}"
    return said


def _first_few(places: list[str], plural: str) -> list[str]:
    if len(places) <= _MOST_LISTED + 1:
        return places
    return [*places[:_MOST_LISTED], f"{len(places) - _MOST_LISTED:,} more {plural}"]


def without_hidden_data(rows: list[Row]) -> list[Row]:
    """Returns a tab's rows with only those hidden lines that may say how to read the others."""
    if not any(row.hidden or row.hidden_columns for row in rows):
        return rows
    rows = _without_hidden_rows(rows)
    needed = {column for row in rows for column in _needed_columns(row)}
    rows = [_without_hidden_columns(row, needed) for row in rows]
    return [row for row in rows if row.cells]


def _without_hidden_rows(rows: list[Row]) -> list[Row]:
    # Hidden headings above the first that show are those of some other table.
    first_headings = next((row.number for row in rows if not row.hidden and _holds_headings(row)), 0)
    return [
        row
        for row in rows
        if not row.hidden or _describes_others(row) or (row.number > first_headings and _holds_headings(row))
    ]


def _holds_headings(row: Row) -> bool:
    return row.is_all_text and name_column(row) is not None


def _describes_others(row: Row) -> bool:
    """Tells a label such as NPCs, or the NPC row of a table that runs down the page."""
    first = next((cell for cell in row.cells.values() if row_number(cell) is None), "")
    return _says_who(first)


def _says_who(cell: str) -> bool:
    return words_of(cell) in _IDENTITY_HEADINGS or group_named(cell) is not None


def _needed_columns(row: Row) -> list[int]:
    hidden = [column for column in row.cells if column in row.hidden_columns]
    needed = [column for column in hidden if _says_who(row.cells[column])]
    if hidden and _holds_headings(row) and name_column(_without_hidden_columns(row, ())) is None:
        names = name_column(row)
        needed += [column for column in hidden if column == names]
    return needed


def _without_hidden_columns(row: Row, kept: Collection[int]) -> Row:
    if not row.hidden_columns:
        return row
    cells = {at: cell for at, cell in row.cells.items() if at in kept or at not in row.hidden_columns}
    return row._replace(cells=cells)


def check_shown(header: Header) -> None:
    """Refuses a table whose headings or names are hidden, since it can't be read without them."""
    row, names = header.row, header.reserved[NAME]
    if row.hidden:
        raise Refusal(f"{row.place} has the headings, but is hidden. Unhide it, and save the file again.")
    if names in row.hidden_columns:
        raise Refusal(f"{row.cell_place(names)}: The names are hidden. Unhide them, and save the file again.")


def shown_table(header: Header, body: Iterable[Row]) -> tuple[Header, list[Row]]:
    """Returns the table with nothing hidden in it but its NPC, Hidden, System and Format columns."""
    kept = set(header.reserved.values())
    above = [_without_hidden_columns(row, ()) for row in header.above]
    header = header._replace(row=_without_hidden_columns(header.row, kept), above=above)
    rows = [_without_hidden_columns(row, kept) for row in body if not row.hidden]
    return header, [row for row in rows if row.shows_something]
