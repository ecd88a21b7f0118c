"""Leaves out the rows and columns that a workbook hides.

A hidden line may still say who is an NPC, or be the table's headings or names. Without it the rest would be
misread, so such a line stays until the table has been found, and `shown_table` then takes it out.
"""

from collections.abc import Collection, Iterable, Mapping

from bot.errors import Refusal
from bot.files.grid import GridRow
from bot.files.group_names import group_named
from bot.files.header import FORMAT_CELL, NAME, Header, name_column
from bot.files.samples import is_value
from bot.files.vocabulary import HIDDEN_HEADINGS, KIND_HEADINGS, NPC_HEADINGS, row_number, yes_or_no
from bot.rules.sheets import BLANK
from bot.text.headings import words_of
from bot.text.names import listed

_IDENTITY_HEADINGS = {"system", "game", "format", *NPC_HEADINGS, *HIDDEN_HEADINGS, *KIND_HEADINGS}
_MOST_LISTED = 5


def hidden_places(rows: list[GridRow]) -> str:
    """Says where a tab hides something, and never what. Returns "" if it hides nothing."""
    row_places = [f"row {row.number}" for row in rows if row.hidden]
    columns: set[int] = set()
    for row in rows:
        columns.update(_hidden_columns_of(row))
    column_places = [rows[0].column_place(column) for column in sorted(columns)]
    places = listed([*_first_few(row_places, "rows"), *_first_few(column_places, "columns")])
    if places and rows[0].tab:
        return f"{places} of {rows[0].tab}"
    return places


def _first_few(places: list[str], plural: str) -> list[str]:
    if len(places) <= _MOST_LISTED + 1:
        return places
    return [*places[:_MOST_LISTED], f"{len(places) - _MOST_LISTED:,} more {plural}"]


def without_hidden_data(rows: list[GridRow]) -> list[GridRow]:
    """Returns a tab's rows with only those hidden lines that may say how to read the others."""
    if not any(row.hidden or row.hidden_columns for row in rows):
        return rows
    rows = _without_hidden_rows(rows)
    needed: set[int] = set()
    for row in rows:
        needed.update(_needed_columns(row))
    rows = [_without_hidden_columns(row, kept=needed) for row in rows]
    return [_with_secrets_withheld(row) for row in rows if row.cells]


def _with_secrets_withheld(row: GridRow) -> GridRow:
    """Replaces each hidden cell that says nothing of how to read the table, so that no preview stores it."""
    names_heading = None
    if _holds_headings(row):
        if row.hidden:
            return row
        names_heading = name_column(row)

    def withheld(texts: Mapping[int, str]) -> dict[int, str]:
        result = dict(texts)
        for column, text in texts.items():
            if (row.hidden or column in row.hidden_columns) and column != names_heading:
                result[column] = _unless_secret(text)
        return result

    return row._replace(
        cells=withheld(row.cells),
        merged_down=withheld(row.merged_down),
        merged_across=withheld(row.merged_across),
    )


def _unless_secret(cell: str) -> str:
    """Returns a cell that tells what kind of sheet a row is, and for any other a stand-in of its sort."""
    if (
        _says_who(cell)
        or yes_or_no(cell) is not None
        or words_of(cell) in BLANK
        or FORMAT_CELL.fullmatch(cell)
    ):
        return cell
    if is_value(cell):
        return "99"
    return "withheld"


def _without_hidden_rows(rows: list[GridRow]) -> list[GridRow]:
    # Hidden headings above the first that show are those of some other table.
    first_headings = _number_of_first_headings(rows)
    kept = []
    for row in rows:
        if not row.hidden or _describes_others(row) or (row.number > first_headings and _holds_headings(row)):
            kept.append(row)
    return kept


def _number_of_first_headings(rows: list[GridRow]) -> int:
    """Returns the number of the first row of headings that shows, or 0, which is above every row."""
    for row in rows:
        if not row.hidden and _holds_headings(row):
            return row.number
    return 0


def _holds_headings(row: GridRow) -> bool:
    return row.is_all_text and name_column(row) is not None


def _describes_others(row: GridRow) -> bool:
    """Tells whether the row is a label such as NPCs, or the NPC row of a table that runs down the page."""
    for cell in row.cells.values():
        if row_number(cell) is None:
            return _says_who(cell)
    return False


def _says_who(cell: str) -> bool:
    """Tells whether the cell is about what kind of sheet others are, as System and NPCs are."""
    return words_of(cell) in _IDENTITY_HEADINGS or group_named(cell) is not None


def _hidden_columns_of(row: GridRow) -> list[int]:
    return [column for column in row.cells if column in row.hidden_columns]


def _needed_columns(row: GridRow) -> list[int]:
    """Returns the hidden columns that this row shows to be needed for reading the table."""
    hidden = _hidden_columns_of(row)
    needed = [column for column in hidden if _says_who(row.cells[column])]
    if hidden and _holds_headings(row) and name_column(_without_hidden_columns(row)) is None:
        names_column = name_column(row)
        needed += [column for column in hidden if column == names_column]
    return needed


def _without_hidden_columns(row: GridRow, *, kept: Collection[int] = ()) -> GridRow:
    if not row.hidden_columns:
        return row

    def shown(texts: Mapping[int, str]) -> dict[int, str]:
        return {
            column: text
            for column, text in texts.items()
            if column in kept or column not in row.hidden_columns
        }

    return row._replace(cells=shown(row.cells), faults=shown(row.faults), merged_down=shown(row.merged_down))


def check_shown(header: Header) -> None:
    """Refuses a table whose headings or names are hidden, since it can't be read without them."""
    row = header.row
    names = header.reserved[NAME]
    if row.hidden:
        raise Refusal(f"{row.place} has the headings, but is hidden. Unhide it, and save the file again.")
    if names in row.hidden_columns:
        raise Refusal(f"{row.cell_place(names)}: The names are hidden. Unhide them, and save the file again.")


def shown_table(header: Header, body: Iterable[GridRow]) -> tuple[Header, list[GridRow]]:
    """Returns the table with nothing hidden in it but its NPC, Hidden, System and Format columns."""
    kept = set(header.reserved.values())
    above = [_without_hidden_columns(row) for row in header.above]
    header = header._replace(row=_without_hidden_columns(header.row, kept=kept), above=above)
    rows = [_without_hidden_columns(row, kept=kept) for row in body if not row.hidden]
    return header, [row for row in rows if row.is_visible]
