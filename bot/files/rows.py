"""Which of a table's rows are characters, and which are labels, totals or unused."""

from collections.abc import Iterator

from bot.files import table_checks
from bot.files.columns import is_value
from bot.files.grid import Row
from bot.files.header import NAME, NPC, Header
from bot.files.vocabulary import is_none, row_number, truth


def character_rows(header: Header, rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """Then the rows that hold something else. A form's unused rows are in neither."""
    characters, skipped = list[Row](), list[Row]()
    for row in rows:
        name, names = header.cell(row, NAME), header.reserved[NAME]
        if name and not (is_none(name) and len(row.cells) == 1):
            (skipped if table_checks.is_no_character(header, row) else characters).append(row)
            continue
        # Such a row may have its number, unticked boxes and the zeros of formulas.
        said = [
            cell
            for at, cell in row.cells.items()
            if truth(cell) is not False and not (at < names and row_number(cell) is not None)
        ]
        if (len(said) == 1 and not is_value(said[0])) or table_checks.is_no_character(header, row):
            skipped.append(row)
        elif said:
            characters.append(row)
    return characters, skipped


def label_rows(header: Header, body: list[Row]) -> set[int]:
    """The rows with only a name, where others have more. Below the last of those, only odd names count."""
    names = header.reserved[NAME]
    filled = {
        row.number
        for row in body
        if any(at > names or row_number(cell) is None for at, cell in _others(header, row))
    }
    last = max(filled, default=None)
    return {
        row.number
        for row in body
        if last
        and row.number not in filled
        and (row.number < last or _reads_as_label(header.cell(row, NAME)))
    }


def _others(header: Header, row: Row) -> Iterator[tuple[int, str]]:
    """The cells besides the name. An unticked box, which is saved as FALSE, is not one."""
    npc = header.cell(row, NPC)
    unticked = header.reserved[NPC] if npc.isupper() and len(npc) > 3 and truth(npc) is False else None
    return ((at, cell) for at, cell in row.cells.items() if at not in (header.reserved[NAME], unticked))


def _reads_as_label(name: str) -> bool:
    return (
        name.isupper() or len(name.split()) > 3 or ":" in name or not name[:1].isalpha() or name[-1] in ".)"
    )
