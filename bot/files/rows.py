"""Tells which of a table's rows are characters, and which are labels, totals or unused."""

from bot.files import table_checks
from bot.files.grid import GridRow
from bot.files.header import NAME, NPC, Header
from bot.files.samples import is_value
from bot.files.vocabulary import GROUP_WORDS, is_none, is_written_as_box, row_number, yes_or_no
from bot.text.headings import words_of


def sort_rows(header: Header, rows: list[GridRow]) -> tuple[list[GridRow], list[GridRow]]:
    """Returns the characters' rows, and those that hold something else. Unused rows are in neither."""
    characters = []
    skipped = []
    for row in rows:
        if table_checks.is_no_character(header, row):
            skipped.append(row)
        elif _has_name(header, row):
            characters.append(row)
        else:
            filled_in = _filled_in_cells(header, row)
            if any(map(is_value, filled_in)):
                characters.append(row)  # to be refused for want of a name
            elif filled_in:
                skipped.append(row)
    return characters, skipped


def label_rows(header: Header, body: list[GridRow]) -> set[int]:
    """Returns the numbers of the rows that hold only a name, and by their wording or place are labels."""
    lone_names = {row.number: header.cell(row, NAME) for row in body if _has_only_a_name(header, row)}
    last_full_row = max((row.number for row in body if row.number not in lone_names), default=None)
    if last_full_row is None:
        return set()
    is_grouped = body[0].number in lone_names  # a table of groups starts with a label
    labels = set()
    for number, name in lone_names.items():
        heads_a_group = number < last_full_row and (is_grouped or _may_name_a_group(name))
        if heads_a_group or _reads_as_label(name):
            labels.add(number)
    return labels


def _has_name(header: Header, row: GridRow) -> bool:
    name = header.cell(row, NAME)
    return bool(name) and not (is_none(name) and len(row.cells) == 1)


def _filled_in_cells(header: Header, row: GridRow) -> list[str]:
    """Returns the row's cells, except what an unused row has too: its number, unticked boxes and zeros."""
    cells = []
    for column, cell in row.cells.items():
        if yes_or_no(cell) is not False and not _is_row_number(header, column, cell):
            cells.append(cell)
    return cells


def _is_row_number(header: Header, column: int, cell: str) -> bool:
    return column < header.reserved[NAME] and row_number(cell) is not None


def _has_only_a_name(header: Header, row: GridRow) -> bool:
    """Tells whether the row has nothing but a name. Its number does not count, nor does an unticked box."""
    is_label = _reads_as_label(header.cell(row, NAME))
    for column, cell in row.cells.items():
        if column == header.reserved[NAME] or _is_row_number(header, column, cell):
            continue
        is_unticked = (
            column == header.reserved.get(NPC) and is_written_as_box(cell) and yes_or_no(cell) is False
        )
        if not is_unticked and not (is_label and is_none(cell)):
            return False
    return True


def _may_name_a_group(name: str) -> bool:
    return " " in name or name.endswith("s") or words_of(name) in GROUP_WORDS


def _reads_as_label(name: str) -> bool:
    return (
        name.isupper() or len(name.split()) > 3 or ":" in name or not name[:1].isalpha() or name[-1] in ".)"
    )
