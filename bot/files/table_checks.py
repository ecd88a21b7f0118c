"""Tables that the grammar would accept, but as some other party than was meant."""

import re
from collections.abc import Iterator, Mapping

from bot.errors import Refusal
from bot.files.checks import shown
from bot.files.grid import Row
from bot.files.header import NAME, SYSTEM, Header
from bot.files.vocabulary import words_of
from bot.records.rosters import Column

DATE = re.compile(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1(?:[0-9]{1,2}|[0-9]{4})([ T][0-9:]+)?")
# Rows of totals, formula errors, and the rulers and code fences that come with a pasted table.
_TOTAL = re.compile(r"(sub ?|grand |party )?(totals?|sum|average|avg|mean)|summe|gesamt|итого")
_RULER_OR_ERROR = re.compile(r"#(n/a|name\?|(ref|value|num|null|error|div/0)!)|[-=_*~`:]{3,}")
_SCORE = re.compile(r"[-+−]?[0-9]+|[12]?d[0-9]+")


def check_table(header: Header, rows: list[Row]) -> None:
    for row in header.above:  # sorting a whole tab by name leaves the headings in the middle
        if _scores_beside_a_name(header, row) > 1:
            raise Refusal(
                f"{row.place} looks like a character, but is above the headings in "
                f"{header.row.place.lower()}. Move it below them, or delete it."
            )


def possible_characters_above(header: Header) -> list[Row]:
    """Finds the rows above the headings with a name and one number, which may be titles or characters."""
    return [row for row in header.above if _scores_beside_a_name(header, row) == 1]


def _scores_beside_a_name(header: Header, row: Row) -> int:
    if row.hidden or not header.cell(row, NAME):
        return 0
    return sum(bool(_SCORE.fullmatch(cell)) for cell in header.stat_cells(row).values())


def is_no_character(header: Header, row: Row) -> bool:
    name = header.cell(row, NAME) or next(iter(row.cells.values()))
    unlikely = _TOTAL.fullmatch(words_of(name)) or _RULER_OR_ERROR.fullmatch(name.casefold())
    return bool(unlikely) and not header.cell(row, SYSTEM)


def cell_problems(header: Header, row: Row, columns: Mapping[int, Column]) -> Iterator[tuple[int, str]]:
    """Each cell that can't be used as it is, and why."""
    for at, cell in row.cells.items():
        use = columns[at].use if at in columns else "empty"
        if at in row.faults and not (use in ("note", "row numbers") and DATE.fullmatch(cell)):
            yield at, f"{header.place(row, at)}: {row.faults[at]}"
        elif at in header.row.faults:
            yield at, f"{header.row.cell_place(at)}: {header.row.faults[at]}"
        elif use == "no heading" and (_SCORE.fullmatch(cell) or at >= header.row.width > 0):
            yield (
                at,
                (
                    f"{row.cell_place(at)}: {shown(cell)} has no heading in {header.row.place.lower()}. "
                    "Add one or clear the cell. In a CSV file, a cell with a comma needs quotation marks."
                ),
            )
        elif use == "entry" and DATE.fullmatch(cell) and not columns[at].is_headed_note:
            yield (
                at,
                (  # Flux would take 2024-01-02 for a sum
                    f"{header.place(row, at)}: {shown(cell)} is a date. Format the cell as plain text and "
                    "type its value again."
                ),
            )
