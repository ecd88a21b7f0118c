"""The steps of an import or export. Files are read and written off the event loop."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

import discord

from bot import files, limits
from bot.cogs.runtime.answer import Answer
from bot.errors import Refusal
from bot.play import exports, history, imports
from bot.records.transfer import CharacterData
from bot.rules.sheets import System
from bot.text.numbers import counted
from bot.ui import actions, log, transfers
from bot.ui.card import File
from bot.ui.sizes import FILE_BYTES

T = TypeVar("T")

_ENTRIES_A_READ = 500


async def import_sheets(
    answer: Answer, file: discord.Attachment, system: System | None, npc: bool | None
) -> None:
    await answer.read(imports.check_may_import_sheets, npc)
    incoming = await _parsed(answer, file, lambda data: files.read_sheets(data, file.filename, system))
    preview = await answer.write(imports.preview, incoming, npc)
    await answer.send(await asyncio.to_thread(transfers.preview_card, preview))


async def import_campaign(answer: Answer, file: discord.Attachment) -> None:
    await answer.read(imports.check_may_import_campaign)
    campaign = await _parsed(answer, file, lambda data: files.read_campaign(data, file.filename))
    await answer.send(actions.imported(await answer.write(imports.campaign, campaign)))


async def export_sheets(answer: Answer, character: str | None, form: Literal["json", "csv"]) -> None:
    characters = await answer.read(exports.sheets, character)
    write = files.sheets_json if form == "json" else files.sheets_csv
    pieces = await asyncio.to_thread(_importable, characters, write)
    parts = [
        File(f"sheets{f'-{part}' if len(pieces) > 1 else ''}.{form}", data)
        for part, data in enumerate(pieces, 1)
    ]
    title = f"{counted(len(characters), 'sheet')} exported"
    await answer.send(transfers.export_card(title, ["`/sheet import` reads it back."], parts))


async def export_campaign(answer: Answer) -> None:
    campaign, latest = await answer.read(exports.campaign)
    rows: list[tuple[str | int, ...]] = []
    before = latest + 1
    while len(rows) < limits.EXPORTED_ENTRIES and (
        entries := await answer.read(history.older_than, before, _ENTRIES_A_READ)
    ):
        rows += await asyncio.to_thread(list, map(log.row, entries))
        before = entries[-1].number
    full = len(rows) >= limits.EXPORTED_ENTRIES
    while len(table := await asyncio.to_thread(files.table_csv, log.COLUMNS, rows[::-1])) > FILE_BYTES:
        rows, full = rows[: len(rows) * 3 // 4], True  # cut the log rather than refuse the export
    parts = [
        File("campaign.json", await asyncio.to_thread(files.campaign_json, campaign)),
        File("log.csv", table),
    ]
    lines = ["`/campaign import` reads the JSON, in any server. It holds your NPCs, hidden ones too."]
    if full:
        lines.append(f"The log holds the latest {len(rows):,} entries.")
    if len(campaign.characters) > limits.UPLOAD_SHEETS or len(parts[0].data) > limits.UPLOAD_BYTES:
        lines.append("It is **too large to import** in one piece. `/sheet export` makes files that fit.")
    await answer.send(transfers.export_card("Campaign exported", lines, parts))


def _importable(
    characters: Sequence[CharacterData], write: Callable[[Sequence[CharacterData]], bytes]
) -> list[bytes]:
    """Files that are each within the limits of an upload."""
    cut = limits.UPLOAD_SHEETS
    if len(characters) <= cut:
        if len(data := write(characters)) <= limits.UPLOAD_BYTES or len(characters) == 1:
            return [data]
        cut = len(characters) // 2
    return _importable(characters[:cut], write) + _importable(characters[cut:], write)


async def _parsed(answer: Answer, file: discord.Attachment, parse: Callable[[bytes], T]) -> T:
    files.check_size(file.size)
    await answer.defer()
    async with answer.services.one_upload_at_a_time:
        try:
            data = await file.read()
        except discord.HTTPException:
            raise Refusal("Discord would not give me that file. Upload it again.") from None
        return await asyncio.to_thread(parse, data)
