"""The steps of an import or export. A child process reads uploads, and writes large exports and previews."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Literal, TypeVar

import aiohttp
import discord

from bot import files, limits
from bot.cogs.runtime.answer import Answer
from bot.errors import Refusal
from bot.files.campaign_parts import importable_parts
from bot.files.exports import importable_files, latest_rows_csv
from bot.play import history
from bot.play.transfers import exports, imports, restores
from bot.records.previews import Preview, RestorePreview
from bot.rules.sheets import System
from bot.ui import log
from bot.ui.card import Card
from bot.ui.imports import previews, transfers
from bot.ui.sizes import FILE_BYTES
from bot.workers.child import Child

T = TypeVar("T")

_ENTRIES_A_READ = 500
# An export of up to this many is written in less time than a child takes to start.
_FEW_SHEETS, _FEW_ENTRIES = 50, 1_000
_CHILD = Child()


async def import_sheets(
    answer: Answer, file: discord.Attachment, system: System | None, npc: bool | None
) -> None:
    await answer.read(imports.check_may_import_sheets, npc)
    rosters = await _parsed(answer, file, partial(files.read_rosters, filename=file.filename, system=system))
    preview = await answer.write(imports.preview_rosters, rosters, npc)
    await _show(answer, previews.preview_card, preview)


async def show_revised(answer: Answer, preview: Preview) -> None:
    await _show(answer, previews.revised_card, preview)


async def _show(answer: Answer, card: Callable[[Preview], Card], preview: Preview) -> None:
    await answer.send(await _written(answer, partial(card, preview), len(preview.rows) > _FEW_SHEETS))


async def import_campaign(answer: Answer, file: discord.Attachment) -> None:
    await answer.read(restores.check_may_import_campaign)
    campaign = await _parsed(answer, file, partial(files.read_campaign, filename=file.filename))
    result = await answer.write(restores.start, campaign)
    if isinstance(result, RestorePreview):
        await answer.send(transfers.restore_preview_card(result))
    else:
        await answer.send(transfers.imported(result), *transfers.after_import(result))


async def export_sheets(answer: Answer, character: str | None, form: Literal["json", "csv"]) -> None:
    characters = await answer.read(exports.sheets, character)
    pieces = await _written(
        answer, partial(importable_files, characters, form), len(characters) > _FEW_SHEETS
    )
    await answer.send(*transfers.sheets_export_cards(len(characters), form, pieces))


async def export_campaign(answer: Answer, campaign_id: int | None = None) -> int:
    """Sends that campaign's export, or the channel's. Returns the number of the last entry that it holds."""
    campaign, latest = await answer.read(exports.campaign, campaign_id)
    rows = await _log_rows(answer, latest, campaign_id)
    large = len(rows) > _FEW_ENTRIES or len(campaign.characters) > _FEW_SHEETS
    table, kept = await _written(answer, partial(latest_rows_csv, log.COLUMNS, rows, FILE_BYTES), large)
    parts = await _written(answer, partial(importable_parts, campaign), large)
    cut_to = kept if kept < len(rows) or kept >= limits.EXPORTED_ENTRIES else None
    left_out = await answer.read(exports.left_out, campaign_id)
    await answer.send(*transfers.campaign_export_cards(parts, table, cut_to, left_out))
    return latest


async def _log_rows(answer: Answer, latest: int, campaign_id: int | None) -> list[tuple[str | int, ...]]:
    """Oldest first. Read in batches, so that a long log does not hold up other commands."""
    rows: list[tuple[str | int, ...]] = []
    before = latest + 1
    while len(rows) < limits.EXPORTED_ENTRIES and (
        entries := await answer.read(history.older_than, before, _ENTRIES_A_READ, campaign_id)
    ):
        rows += await asyncio.to_thread(list, map(log.row, entries))
        before = entries[-1].number
    return rows[::-1]


async def _parsed(answer: Answer, file: discord.Attachment, parse: Callable[[bytes], T]) -> T:
    async def fetch_and_parse() -> T:
        try:
            data = await file.read()
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            raise Refusal("Discord would not give me that file. Upload it again.") from None
        return await _CHILD.run(parse, data)

    files.check_size(file.size)
    await answer.defer()
    return await answer.services.file_work.run(answer.caller.server_id, fetch_and_parse)


async def _written(answer: Answer, write: Callable[[], T], large: bool) -> T:
    if not large:
        return await asyncio.to_thread(write)
    return await answer.services.file_work.run(answer.caller.server_id, lambda: _CHILD.run(write))
