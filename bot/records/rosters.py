"""Describes an upload of sheets as it was read: table by table, with what was made of each column."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from bot import limits
from bot.errors import Refusal
from bot.records.transfer import CharacterData
from bot.rules.document import Document
from bot.rules.sheets import System

MAX_PROBLEMS = 10  # that a refusal lists
MAX_MISFITS = 2_000  # cells of a table that can't be read as their columns say. Each costs a second reading

Group = Literal["player", "npc", "hidden"]

# An `entry` column is read as its heading says. For `note`, `stat` and `pool`, the cells chose the keyword.
ColumnUse = Literal[
    "name", "system", "npc", "hidden", "format",
    "entry", "note", "stat", "pool",
    "row numbers", "empty", "no heading", "left out",
]  # fmt: skip


class Column(Document):
    """Says what was made of one column of a table."""

    place: str  # such as "column B"
    label: str  # the heading, as the file has it
    use: ColumnUse
    heading: str = ""  # as the stats grammar is given it
    headings_by_game: dict[System, str] = Field(default_factory=dict)  # in place of `heading`, if any
    kind: str | None = None  # of the entries that it makes on a new sheet
    category: str = ""  # and theirs, if they have one
    guess: str = ""  # why it was taken for that, in a few words. Empty if the file says so
    choice: str = ""  # what it was chosen to be on the preview
    has_sure_kind: bool = True  # so a number that does not fit is an error, and not a note
    renames: tuple[str, str] | None = None  # its name in the file, and on the sheets. Formulas follow it
    holds_scores: bool = False  # which the sheet keeps as modifiers
    named_by: int | None = None  # the column that names the weapon whose damage this is
    is_fixed: bool = False  # it is hidden or holds the format, and can't be changed

    @property
    def title(self) -> str:
        """Returns what a preview calls it: its heading on one short line, or else its place."""
        printable = "".join(letter if letter.isprintable() else " " for letter in self.label[: limits.NAME])
        return " ".join(printable.split()) or self.place

    def with_guess(self, guess: str) -> "Column":
        """Returns the column with that guess after any that it has."""
        if self.guess:
            guess = f"{self.guess}; {guess}"
        return self.replace(guess=guess)

    @property
    def has_new_name(self) -> bool:
        return self.renames is not None and self.renames[0].casefold() != self.renames[1].casefold()

    @property
    def yields_to_sheet(self) -> bool:
        """Tells whether a sheet that has an entry of its name overrules the kind that it was taken for."""
        if self.choice or self.holds_scores:
            return False
        return self.use != "entry" or not self.has_sure_kind or self.renames is not None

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
    bad_columns: tuple[int, ...] = ()  # those that `problems` are in
    noted_columns: tuple[int, ...] = ()  # those whose cells could not be read, and are notes
    faults: dict[int, str] = Field(default_factory=dict)  # by column, what is wrong whatever the sheet
    remarks: tuple[str, ...] = ()
    doubts: dict[str, str] = Field(default_factory=dict)  # names that are close to a standard one
    unread: bool = False  # `character` lacks its entries, since reading stopped at other rows' problems
    says_npc: bool = True  # the file says whether it is an NPC or not; False if it leaves that open
    name_only: bool = False  # probably the label of a group
    owner: str | None = None  # from a campaign's file
    group: Group | None = None  # what the file lists it as, whatever the `npc` option has made of it
    group_source: str = ""  # such as "the tab's name". Empty if it is the row's own NPC cell or field

    @property
    def misfits(self) -> int:
        """Counts the cells that could not be read as their columns say."""
        return len(self.problems) + len(self.noted_columns)


class FileRoster(Document):
    """Holds one table of a file."""

    title: str = ""  # empty if it is the only one
    rows: tuple[RosterRow, ...] = ()
    columns: dict[int, Column] = Field(default_factory=dict)
    exported: bool = False  # the bot wrote its headings
    remarks: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()  # that keep the whole table from being read
    bad_rows: tuple[str, ...] = ()  # what is wrong with each row that could not be made a character
    without_game: tuple[str, ...] = ()  # the names in the rows that wait for a game to be chosen
    assumed_game: System | None = None  # given to rows that name none
    is_doubtful: bool = False  # it may be no table of characters, so it starts out left out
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
