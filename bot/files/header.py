"""The row of headings, and the columns in it that describe the character."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.errors import Refusal
from bot.files.checks import shown
from bot.files.grid import Row
from bot.files.vocabulary import NAME_HEADINGS, NPC_HEADINGS, USUAL_STATS, words_of
from bot.text.names import fold

NAME, SYSTEM, NPC, FORMAT, HIDDEN = "Name", "System", "NPC", "Format", "Hidden"
SEARCHED_ROWS = 50
# The cells of the Format column. A bare number could be a stat that someone called Format.
FORMAT_CELL = re.compile("threefold-([0-9]{1,9})", re.IGNORECASE)
_ASKS_FOR_NAME = re.compile("(character( s)? name|name of (your|the) character)$")
_RESERVED = {fold(heading) for heading in (NAME, SYSTEM, NPC, FORMAT)}


class Header(NamedTuple):
    row: Row
    above: list[Row]  # titles and the like
    reserved: dict[str, int]  # the columns of Name, System and so on

    def cell(self, row: Row, heading: str) -> str:
        return row.cells.get(self.reserved[heading], "") if heading in self.reserved else ""

    def stat_cells(self, row: Row) -> dict[int, str]:
        reserved = set(self.reserved.values())
        return {column: cell for column, cell in row.cells.items() if column not in reserved}

    def place(self, row: Row, column: int) -> str:
        heading = self.row.cells.get(column)
        return row.cell_place(column) + (f" {shown(heading)}" if heading else "")


def name_column(row: Row) -> int | None:
    if [row.cells.get(0), row.cells.get(1)] == [NAME, SYSTEM]:  # as exported, whatever the stats are called
        return 0
    headings = {column: words_of(cell) for column, cell in row.cells.items()}
    for usual in NAME_HEADINGS:
        if found := [column for column, words in headings.items() if words in usual]:
            return min(found, key=lambda column: _is_marked_as_stat(row.cells[column]))
    # A form's question: "What is your character's name?" Alone in its row, it would be a title.
    asked = (column for column, words in headings.items() if _ASKS_FOR_NAME.search(words))
    return next(asked, None) if len(headings) > 1 else None


def column_before_stats(row: Row, below: Sequence[Row]) -> int | None:
    """For headings that are plainly stats, though none is for names: the first column of text."""
    stats = [column for column, cell in row.cells.items() if names_a_stat(cell)]
    if not stats or not below or any(cell.lstrip("+-−").isdigit() for cell in row.cells.values()):
        return None
    texts = (column for column, cell in below[0].cells.items() if any(map(str.isalpha, cell)))
    return next((column for column in texts if column < stats[0]), None)


def names_a_stat(cell: str) -> bool:
    words = words_of(cell)
    return words in USUAL_STATS or words.startswith(("skill ", "talent ", "quality "))


def header_at(row: Row, above: list[Row], names: int) -> Header:
    columns = {NAME: names}
    for column, cell in row.cells.items():
        words = words_of(cell)
        if column == names or _is_marked_as_stat(cell):
            continue
        heading = SYSTEM if words == "system" else NPC if words in NPC_HEADINGS else None
        if words == "name" == words_of(row.cells.get(names, "")):
            heading = NAME
        if heading in columns and cell.casefold() == heading.casefold():
            raise Refusal(
                f"{row.cell_place(column)}: This is a second {heading} column. Delete one, "
                f"or head it “{heading}:” if it is a stat."
            )
        if heading:
            columns.setdefault(heading, column)
    return Header(row, above, columns)


def stat_heading(heading: str) -> str:
    """The grammar ignores a colon before the value, so `Name:` is free for a stat called Name."""
    taken = fold(heading) in _RESERVED or words_of(heading) in {"system", *NPC_HEADINGS}
    return f"{heading}:" if taken else heading


def _is_marked_as_stat(heading: str) -> bool:
    return heading.endswith(":")
