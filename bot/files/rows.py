"""Which of a table's rows are characters, and which are labels, totals or unused."""

from bot.files import table_checks
from bot.files.columns import is_value
from bot.files.grid import Row
from bot.files.header import NAME, NPC, Header
from bot.files.vocabulary import GROUP_WORDS, is_none, row_number, truth, words_of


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
        if (said and not any(map(is_value, said))) or table_checks.is_no_character(header, row):
            skipped.append(row)
        elif said:
            characters.append(row)
    return characters, skipped


def label_rows(header: Header, body: list[Row]) -> set[int]:
    """The rows that have only a name, and by their wording or place label the fuller rows below."""
    bare = {row.number: header.cell(row, NAME) for row in body if _has_only_a_name(header, row)}
    last = max((row.number for row in body if row.number not in bare), default=None)
    if last is None:
        return set()
    grouped = body[0].number in bare  # a table of groups starts with a label
    return {
        number
        for number, name in bare.items()
        if _reads_as_label(name) or (number < last and (grouped or _may_name_a_group(name)))
    }


def _has_only_a_name(header: Header, row: Row) -> bool:
    """Its number does not count, nor does an unticked box, which is saved as FALSE."""
    names, is_label = header.reserved[NAME], _reads_as_label(header.cell(row, NAME))
    return all(
        at == names
        or (at < names and row_number(cell) is not None)
        or (at == header.reserved.get(NPC) and cell.isupper() and len(cell) > 3 and truth(cell) is False)
        or (is_label and is_none(cell))
        for at, cell in row.cells.items()
    )


def _may_name_a_group(name: str) -> bool:
    return " " in name or name.endswith("s") or words_of(name) in GROUP_WORDS


def _reads_as_label(name: str) -> bool:
    return (
        name.isupper() or len(name.split()) > 3 or ":" in name or not name[:1].isalpha() or name[-1] in ".)"
    )
