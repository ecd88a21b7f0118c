"""The steps of an import or export. Files are read and written off the event loop."""

import asyncio
from collections.abc import Callable
from typing import Literal, TypeVar

import discord

from bot import files, limits
from bot.cogs.runtime.answer import Answer
from bot.errors import Refusal
from bot.files.exports import importable_files, is_importable, latest_rows_csv
from bot.play import exports, history, imports, restores
from bot.records.previews import Preview, RestorePreview
from bot.rules.sheets import System
from bot.ui import log, previews, transfers
from bot.ui.sizes import FILE_BYTES

T = TypeVar("T")

_ENTRIES_A_READ = 500


async def import_sheets(
    answer: Answer, file: discord.Attachment, system: System | None, npc: bool | None
) -> None:
    await answer.read(imports.check_may_import_sheets, npc)
    rosters = await _parsed(answer, file, lambda data: files.read_rosters(data, file.filename, system))
    preview = await answer.write(imports.preview_rosters, rosters, npc)
    await answer.send(await asyncio.to_thread(previews.preview_card, preview))


async def show_revised(answer: Answer, preview: Preview) -> None:
    await answer.send(await asyncio.to_thread(previews.revised_card, preview))


async def import_campaign(answer: Answer, file: discord.Attachment) -> None:
    await answer.read(restores.check_may_import_campaign)
    campaign = await _parsed(answer, file, lambda data: files.read_campaign(data, file.filename))
    result = await answer.write(restores.start, campaign)
    if isinstance(result, RestorePreview):
        await answer.send(transfers.restore_preview_card(result))
    else:
        await answer.send(transfers.imported(result), *transfers.rejoin_cards(result))


async def export_sheets(answer: Answer, character: str | None, form: Literal["json", "csv"]) -> None:
    characters = await answer.read(exports.sheets, character)
    pieces = await asyncio.to_thread(importable_files, characters, form)
    await answer.send(transfers.sheets_export_card(len(characters), form, pieces))


async def export_campaign(answer: Answer) -> None:
    campaign, latest = await answer.read(exports.campaign)
    rows = await _log_rows(answer, latest)
    table, kept = await asyncio.to_thread(latest_rows_csv, log.COLUMNS, rows, FILE_BYTES)
    data = await asyncio.to_thread(files.campaign_json, campaign)
    cut_to = kept if kept < len(rows) or kept >= limits.EXPORTED_ENTRIES else None
    importable = is_importable(len(campaign.characters), data)
    await answer.send(transfers.campaign_export_card(data, table, cut_to, importable))


async def _log_rows(answer: Answer, latest: int) -> list[tuple[str | int, ...]]:
    """Oldest first. Read in batches, so that a long log does not hold up other commands."""
    rows: list[tuple[str | int, ...]] = []
    before = latest + 1
    while len(rows) < limits.EXPORTED_ENTRIES and (
        entries := await answer.read(history.older_than, before, _ENTRIES_A_READ)
    ):
        rows += await asyncio.to_thread(list, map(log.row, entries))
        before = entries[-1].number
    return rows[::-1]


async def _parsed(answer: Answer, file: discord.Attachment, parse: Callable[[bytes], T]) -> T:
    files.check_size(file.size)
    await answer.defer()
    async with answer.services.one_upload_at_a_time:
        try:
            data = await file.read()
        except discord.HTTPException:
            raise Refusal("Discord would not give me that file. Upload it again.") from None
        return await asyncio.to_thread(parse, data)
