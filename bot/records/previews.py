"""What an import would do, or did."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.records.changes import CampaignState, Snapshot
from bot.records.log import Changed, CharacterRef, LogEntry
from bot.records.rosters import FileRoster
from bot.records.transfer import Part
from bot.rules.sheets import Sheet


class PreviewedRow(NamedTuple):
    before: Snapshot | None
    after: Snapshot
    joins: bool = False  # a sheet of the importer's that is not yet in this party
    remarks: Sequence[str] = ()


class PreviewedTab(NamedTuple):
    roster: FileRoster
    rows: list[PreviewedRow]
    left_out: bool
    problems: list[str]  # which leave it out too


class Doubt(NamedTuple):
    id: int
    typed: str
    likely: str


class Preview(NamedTuple):
    draft_id: int
    campaign: str
    rows: list[tuple[Sheet | None, Snapshot]]  # each character's sheet now, if any, and the character after
    tabs: Sequence[PreviewedTab] = ()
    details: Sequence[PreviewedRow] = ()  # of the same characters as `rows`
    doubts: Sequence[Doubt] = ()
    namesakes: Sequence[CharacterRef] = ()  # NPCs that rows may or may not mean
    with_name_only: bool = False


class RestoreSummary(NamedTuple):
    """Each list holds characters' names."""

    new: list[str]
    back: list[str]  # in the party again
    waiting: list[str]  # for their owners to bring them in
    kept: list[str]  # whose name or stats here are not the file's
    other_gms: dict[int, str | None]  # of the file, who are none here: by id, with any name that is known
    part: Part | None
    erased: int  # how many sheets and GMs stay out because of /forget


class RestorePreview(NamedTuple):
    draft_id: int
    campaign: str
    source: str | None  # the name of the file's campaign
    before: CampaignState
    after: CampaignState
    conditions: list[Changed]
    summary: RestoreSummary


class Imported(NamedTuple):
    logged: LogEntry
    absent: list[str]  # sheets that were already on the server, and wait for their owners to bring them in
    summary: RestoreSummary | None = None
    founded: bool = False  # the campaign was made for it
