"""Describes what an import would do, or did."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.records.changes import CampaignState, Snapshot
from bot.records.log import Changed, CharacterRef, LogEntry
from bot.records.rosters import FileRoster
from bot.records.transfer import FilePart


class PreviewedRow(NamedTuple):
    """Holds one character before and after an import. `before` is None for a new one."""

    before: Snapshot | None
    after: Snapshot
    joins: bool = False  # a sheet of the importer's that is not yet in this party
    remarks: Sequence[str] = ()


class PreviewedTab(NamedTuple):
    """Holds one table of the file, and what importing it would do."""

    roster: FileRoster
    rows: list[PreviewedRow]
    left_out: bool
    problems: list[str]  # which leave it out too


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
    doubts: Sequence[Doubt]
    namesakes: Sequence[CharacterRef]  # NPCs that rows may or may not mean
    with_name_only: bool  # rows with nothing but a name are imported too


class RestoreSummary(NamedTuple):
    """Sorts the characters of a campaign's file, by name, by what importing it does with each."""

    new: list[str]
    back: list[str]  # in the party again
    waiting: list[str]  # for their owners to bring them in
    kept: list[str]  # whose name or stats here are not the file's
    other_gms: dict[int, str | None]  # of the file, who are none here: by id, with any name that is known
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
