"""The first release's calls for importing."""

from bot.play.core.table import Table
from bot.play.transfers import imports, restores
from bot.records.drafts import Draft
from bot.records.log import LogEntry
from bot.records.previews import Imported, Preview
from bot.records.transfer import CampaignFile, Incoming


def preview(table: Table, incoming: list[Incoming], as_npcs: bool | None) -> Preview:
    return imports.preview_rosters(table, Draft(incoming=tuple(incoming)).all_rosters(), as_npcs)


def confirm(table: Table, draft_id: int) -> LogEntry:
    return imports.apply(table, draft_id).logged


def campaign(table: Table, file: CampaignFile) -> Imported:
    started = restores.start(table, file)
    return started if isinstance(started, Imported) else restores.confirm(table, started.draft_id)
