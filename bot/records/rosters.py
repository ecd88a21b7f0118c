"""Describes an upload of sheets as it was read: table by table, with what was made of each column."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from bot.errors import Refusal
from bot.records.transfer import CharacterData
from bot.rules.document import Document
from bot.rules.sheets import System

MAX_PROBLEMS = 10

Group = Literal["player", "npc", "hidden"]

# An `entry` column is read as its heading says. For `note`, `stat` and `pool`, the cells chose the keyword.
ColumnUse = Literal[
    "name", "system", "npc", "hidden", "format",
    "entry", "note", "stat", "pool",
    "row numbers", "empty", "no heading",
]  # fmt: skip


class Column(Document):
    """Says what was made of one column of a table."""

    place: str  # such as "column B"
    label: str  # the heading, as the file has it
    use: ColumnUse
    heading: str = ""  # as the stats grammar is given it
    headings_by_game: dict[System, str] = Field(default_factory=dict)  # in place of `heading`, if any

    @property
    def is_headed_note(self) -> bool:
        """Tells whether its heading starts with `note`, so that each cell is text as it stands."""
        if self.use != "entry" or self.headings_by_game:
            return False
        return self.heading.lower().startswith("note ")


class RosterRow(Document):
    """Holds one character read from an upload, as it would be if it were new."""

    character: CharacterData
    whole: bool  # JSON holds the whole sheet; a spreadsheet row only adds to or changes a known one
    place: str  # where in the file, such as "Row 4"
    cells: dict[int, str] | None = None  # a spreadsheet's entries, by column
    problems: tuple[str, ...] = ()  # what is wrong with them, unless a known sheet gives them a meaning
    remarks: tuple[str, ...] = ()
    doubts: dict[str, str] = Field(default_factory=dict)  # names that are close to a standard one
    unread: bool = False  # `character` lacks its entries, since reading stopped at other rows' problems
    says_npc: bool = True  # the file says whether it is an NPC or not; False if it leaves that open
    name_only: bool = False  # probably the label of a group
    owner: str | None = None  # from a campaign's file
    group: Group | None = None  # what the file lists it as, whatever the `npc` option has made of it
    group_source: str = ""  # such as "the tab's name". Empty if it is the row's own NPC cell or field


class FileRoster(Document):
    """Holds one table of a file."""

    title: str = ""  # empty if it is the only one
    rows: tuple[RosterRow, ...] = ()
    columns: dict[int, Column] = Field(default_factory=dict)
    exported: bool = False  # the bot wrote its headings
    remarks: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    omissions: tuple[str, ...] = ()  # sentences on what was left out of the whole file, on its first table


def refusal_of(problems: Iterable[str]) -> Refusal:
    """Returns the refusal of a whole file, which lists its first few problems."""
    found = list(dict.fromkeys(problems))
    if len(found) == 1:
        return Refusal(f"{found[0]} Nothing was imported.")
    count = str(len(found))
    if len(found) > MAX_PROBLEMS:
        count = f"more than {MAX_PROBLEMS}"
    return Refusal(
        "\n".join([f"Nothing was imported. The file has {count} problems:", *found[:MAX_PROBLEMS]])
    )
