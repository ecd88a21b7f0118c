"""Describes an upload as its preview keeps it, and what its reader has chosen about reading it."""

from collections import defaultdict
from typing import Literal, NamedTuple

from pydantic import ConfigDict, Field

from bot.records.rosters import Column, FileRoster, RosterRow
from bot.rules.document import Document
from bot.rules.sheets import Sheet, System

# What a preview lets its reader change, besides a column.
GAME = "game"
ENCODING = "encoding"

# What a column may be chosen to be. Each of the last three is followed by its kind, category or heading.
AS_FIRST_READ = "first"
NAMES = "names"
LEFT_OUT = "out"
OF_KIND = "kind:"
IN_CATEGORY = "in:"
HEADED = "as:"


class Upload(Document):
    """Holds a file, compressed, with the options that it came with."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    name: str
    form: Literal["text", "workbook"]
    packed: bytes  # a text's own bytes, or the cells that a workbook shows
    encoding: str = ""  # that a text was first taken to have
    is_encoding_guessed: bool = False
    system: System | None = None  # the option
    campaign_game: System | None = None


class FileChoices(Document):
    """Holds what was chosen on a preview that changes how the file is read."""

    encoding: str | None = None
    game: System | None = None  # of the rows that name none
    columns: dict[int, dict[int, str]] = Field(default_factory=dict)  # by table, and then by column

    def with_choice(self, key: str, value: str) -> "FileChoices":
        """Returns these choices and one more. `key` is GAME, ENCODING or a `column_key`."""
        if key == GAME:
            return self.replace(game=value)
        if key == ENCODING:
            return self.replace(encoding=value)
        table, column = map(int, key.split("."))
        chosen = {}
        for other, choice in self.columns.get(table, {}).items():
            loses_the_names = choice == NAMES and value == NAMES
            if other != column and not loses_the_names:
                chosen[other] = choice
        if value != AS_FIRST_READ:
            chosen[column] = value
        return self.replace(columns=self.columns | {table: chosen})


class RowKey(NamedTuple):
    """Tells one row of a file from another, by the indexes of its table and of itself."""

    table: int
    row: int


class Merge(NamedTuple):
    """Holds a row, and all that it takes to read it onto the sheet that it is for."""

    row: RosterRow
    columns: dict[int, Column]
    is_exported: bool
    old: Sheet | None  # None for a new character
    spellings: dict[str, str]


class MergedRows:
    """Holds what came of each `Merge` so far: the row on its sheet, or why it can't go there.

    A row may have several, since a tap plans the import both before and after it changes a spelling.
    """

    def __init__(self) -> None:
        self._by_row: defaultdict[RowKey, list[tuple[Merge, RosterRow | str]]] = defaultdict(list)

    def add(self, key: RowKey, merge: Merge, result: RosterRow | str) -> None:
        self._by_row[key].append((merge, result))

    def find(self, key: RowKey, wanted: Merge) -> RosterRow | str | None:
        """Returns what came of that row on that very sheet, with those spellings, if it has been merged."""
        for merge, result in self._by_row[key]:
            if merge.old == wanted.old and merge.spellings == wanted.spellings:
                return result
        return None


class Rereading(NamedTuple):
    """Holds a draft's file as it was read again for a tap, which is done outside any transaction."""

    draft_id: int
    stored_choices: FileChoices  # as the draft had them then
    choices: FileChoices  # that it was read with
    rosters: tuple[FileRoster, ...]  # none if the draft holds its own
    merged: MergedRows  # starts empty, and gains the rows that a plan asks for


def column_key(table: int, column: int) -> str:
    """Returns what stands for a column in a preview's selects."""
    return f"{table}.{column}"
