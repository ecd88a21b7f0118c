"""Describes what an import would do, or did."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.records.changes import CampaignState, Snapshot
from bot.records.gms import GmRole
from bot.records.guesses import Changing, Part
from bot.records.log import Changed, CharacterRef, LogEntry
from bot.records.rosters import Column, FileRoster
from bot.records.transfer import FilePart


class PreviewedRow(NamedTuple):
    """Holds one character before and after an import. `before` is None for a new one."""

    before: Snapshot | None
    after: Snapshot
    joins: bool = False  # a sheet of the importer's that is not yet in this party
    remarks: Sequence[str] = ()


class PreviewedColumn(NamedTuple):
    """Holds one column of a table, and what a preview says of it."""

    column: Column
    becomes: str  # such as "skill", or "the names"
    part: Part


class PreviewedTab(NamedTuple):
    """Holds one table of the file, and what importing it would do."""

    roster: FileRoster
    rows: list[PreviewedRow]
    unsound_rows: list[PreviewedRow]  # without their cells that have errors
    columns: list[PreviewedColumn]
    left_out: bool  # by choice
    is_taken: bool  # it is not left out, by choice or for its problems
    problems: list[str]  # of the whole table
    row_problems: list[str]


class Doubt(NamedTuple):
    """Holds a name in the file, and the one that it may be a slip for."""

    id: int
    typed: str
    likely: str


class Preview(NamedTuple):
    """Holds what /sheet import would do, and what it must ask first."""

    draft_id: int
    campaign: str
    rows: list[PreviewedRow]  # one for each character, whichever tabs it is on
    tabs: Sequence[PreviewedTab]
    file_parts: Sequence[Part]  # its encoding and its game, where they can be changed
    changing: Changing | None
    has_upload: bool  # the file is kept, so how it is read can be changed
    doubts: Sequence[Doubt]
    namesakes: Sequence[CharacterRef]  # NPCs that rows may or may not mean
    without_game: Sequence[str]  # the names of the rows that wait for one to be chosen
    with_name_only: bool  # rows with nothing but a name are imported too
    without_bad_rows: bool


class RestoreSummary(NamedTuple):
    """Sorts the characters of a campaign's file, by name, by what importing it does with each."""

    new: list[str]
    back: list[str]  # in the party again
    waiting: list[str]  # for their owners to bring them in
    kept: list[str]  # whose name or stats here are not the file's
    other_gms: dict[int, str | None]  # of the file, who are none here: by id, with any name that is known
    other_roles: list[GmRole]  # that make GMs in the file, and not here
    part: FilePart | None
    erased: int  # how many sheets and GMs stay out because of /forget


class RestorePreview(NamedTuple):
    """Holds what /campaign import would replace."""

    draft_id: int
    campaign: str
    source: str | None  # the name of the file's campaign
    before: CampaignState
    after: CampaignState
    conditions: list[Changed]
    summary: RestoreSummary


class Imported(NamedTuple):
    """Holds the entry of a finished import, and what there is to say about it."""

    logged: LogEntry
    absent: list[str]  # sheets that were already on the server, and wait for their owners to bring them in
    summary: RestoreSummary | None = None
    founded: bool = False  # the campaign was made for it
