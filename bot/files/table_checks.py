"""Tables that the grammar would accept, but as some other party than was meant."""

import re

from bot.errors import Refusal
from bot.files.checks import shown
from bot.files.grid import Row
from bot.files.header import NAME, SYSTEM, Header
from bot.rules.degree import ATTRIBUTES

# Rows of totals, formula errors, and the rulers and code fences that come with a pasted table.
_NOT_A_NAME = re.compile(
    r"(sub|grand )?totals?|sum|average|#(n/a|name\?|(ref|value|num|null|error|div/0)!)|[-=_*~`]{3,}"
)
_ATTRIBUTES = {attribute.casefold() for attribute in ATTRIBUTES}
_DATE = re.compile(r"[0-9]{1,4}([-/])[0-9]{1,2}\1[0-9]{1,4}")
_SCORE = re.compile(r"[-+−]?[0-9]+|[12]?d[0-9]+")


def check_table(header: Header, rows: list[Row]) -> None:
    for row in header.above:  # sorting a whole tab by name leaves the headings in the middle
        scores = sum(bool(_SCORE.fullmatch(cell)) for cell in header.stat_cells(row).values())
        if header.cell(row, NAME) and scores > 1:
            raise Refusal(
                f"{row.place} looks like a character, but is above the headings in row "
                f"{header.row.number}. Move it below them, or delete it."
            )
    named_as_stats = [row for row in rows if header.cell(row, NAME).casefold() in _ATTRIBUTES]
    if len(named_as_stats) > 1 and SYSTEM not in header.reserved:  # one may well be called Will
        raise Refusal(
            f"{header.place(named_as_stats[0], header.reserved[NAME])}: The rows seem to be stats. Give each "
            "character a row and each stat a column. If these are characters, add a System column."
        )


def check_row(header: Header, row: Row) -> None:
    name = header.cell(row, NAME)
    if not header.cell(row, SYSTEM) and _NOT_A_NAME.fullmatch(name.casefold()):
        raise Refusal(
            f"{header.place(row, header.reserved[NAME])}: {shown(name)} doesn't look like a name. "
            "Delete the row or, if it is a character, give it a cell in a System column."
        )
    for column, cell in header.stat_cells(row).items():
        if _DATE.fullmatch(cell):  # Flux would take 2024-01-02 for a sum
            raise Refusal(
                f"{header.place(row, column)}: {shown(cell)} is a date. Format the cell as plain text and "
                "type its value again, or delete the column if it is not a stat."
            )


def check_skill_group(header: Header) -> None:
    """On a Degree sheet, a skill marked only by a label above its heading would become an attribute."""
    for row in header.above[-1:]:
        for column, label in header.stat_cells(row).items():
            heading = header.row.cells.get(column, "")
            if label.casefold() in ("skill", "skills") and not heading.casefold().startswith("skill"):
                raise Refusal(
                    f"{row.cell_place(column)}: Only the headings in row {header.row.number} count. "
                    "Put “skill” before each skill's name there, as in “skill Climbing”."
                )
