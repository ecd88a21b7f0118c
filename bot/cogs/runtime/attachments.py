"""The steps of an import or export. A child process reads uploads, and writes large exports and previews."""

import asyncio
import zlib
from collections.abc import Callable
from functools import partial
from typing import Concatenate, Literal, ParamSpec, TypeVar

import discord

from bot import files, limits
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.discord_errors import UNREACHABLE
from bot.cogs.runtime.file_work import SMALL_BYTES
from bot.errors import Refusal
from bot.files.campaign_parts import importable_parts
from bot.files.exports import importable_files, latest_rows_csv
from bot.files.merging import merge_all
from bot.play import history
from bot.play.core.table import Table
from bot.play.transfers import exports, imports, restores
from bot.play.transfers.import_plan import RowsToMerge
from bot.records.previews import Preview, RestorePreview
from bot.records.uploads import MergedRows, Rereading, Upload
from bot.rules.sheets import System
from bot.ui import log
from bot.ui.card import Card
from bot.ui.guesses import FIRST_PAGES, Pages
from bot.ui.imports import previews, transfers
from bot.ui.sizes import FILE_BYTES
from bot.workers.child import Child

P = ParamSpec("P")
T = TypeVar("T")

# An export of up to this many is written in less time than a child takes to start.
_FEW_SHEETS = 50
_FEW_ENTRIES = 1_000


async def import_sheets(
    answer: Answer, file: discord.Attachment, system: System | None, npc: bool | None
) -> None:
    """Reads the sheets in an upload, and shows a preview of importing them."""
    game = await answer.read(imports.require_may_import, npc)
    open_upload = partial(files.open_upload, filename=file.filename, system=system, campaign_game=game)
    upload, rosters = await _parse_upload(answer, file, open_upload)
    merged = MergedRows()
    preview = await _write_when_merged(
        answer, lambda table: imports.start(table, upload, rosters, npc, merged), merged
    )
    await _show_preview(answer, previews.preview_card, preview)


async def read_again(answer: Answer, draft_id: int, choice: tuple[str, str] | None = None) -> Rereading:
    """Reads a preview's file again in the child process. `choice` is a part's key and what it is to be."""
    upload, stored = await answer.read(imports.stored_upload, draft_id)
    if not upload:
        return Rereading(draft_id, stored, stored, rosters=(), merged=MergedRows())
    choices = stored
    if choice:
        choices = stored.with_choice(*choice)
    read = partial(files.read_upload, upload, choices)
    rosters = await _run_in_a_child(answer, read, is_large=_unpacks_large(upload))
    return Rereading(draft_id, stored, choices, rosters, merged=MergedRows())


async def write_import(
    answer: Answer,
    use_case: Callable[Concatenate[Table, Rereading, P], T],
    reading: Rereading,
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    """Works like `Answer.write`, for a use case that plans the import of a file that was read again."""
    return await _write_when_merged(
        answer, lambda table: use_case(table, reading, *args, **kwargs), reading.merged
    )


async def show_revised(answer: Answer, preview: Preview, pages: Pages = FIRST_PAGES) -> None:
    """Shows an import's preview again, after a choice has changed it."""
    await _show_preview(answer, partial(previews.revised_card, pages=pages), preview)


async def import_campaign(answer: Answer, file: discord.Attachment) -> None:
    """Reads a campaign's export, and imports it or shows a preview that asks first."""
    await answer.read(restores.require_may_import)
    campaign = await _parse_upload(answer, file, partial(files.read_campaign, filename=file.filename))
    result = await answer.write(restores.start, campaign)
    if isinstance(result, RestorePreview):
        await answer.send(transfers.restore_preview_card(result))
    else:
        await answer.send(transfers.imported(result), *transfers.after_import(result))


async def export_sheets(answer: Answer, character: str | None, form: Literal["json", "csv"]) -> None:
    """Sends the export of one character, or of the party and the caller's own."""
    characters = await answer.read(exports.sheets, character)
    is_large = len(characters) > _FEW_SHEETS
    pieces = await _build(answer, partial(importable_files, characters, form), is_large=is_large)
    await answer.send(*transfers.sheets_export_cards(len(characters), form, pieces))


async def export_campaign(answer: Answer, campaign_id: int | None = None) -> int:
    """Sends that campaign's export, or the channel's. Returns the number of the last entry that it holds."""
    campaign, latest = await answer.read(exports.campaign, campaign_id)
    rows = await _read_log_rows(answer, latest, campaign_id)
    is_large = len(rows) > _FEW_ENTRIES or len(campaign.characters) > _FEW_SHEETS
    write_log = partial(latest_rows_csv, log.COLUMNS, rows, FILE_BYTES)
    log_csv, rows_kept = await _build(answer, write_log, is_large=is_large)
    parts = await _build(answer, partial(importable_parts, campaign), is_large=is_large)
    cut_to = None
    if rows_kept < len(rows) or rows_kept >= limits.EXPORTED_ENTRIES:
        cut_to = rows_kept
    left_out = await answer.read(exports.left_out, campaign_id)
    await answer.send(*transfers.campaign_export_cards(parts, log_csv, cut_to, left_out))
    return latest


async def _write_when_merged(answer: Answer, use_case: Callable[[Table], T], merged: MergedRows) -> T:
    """Runs the use case until its plan has every row that it needs, which a child adds to `merged`."""
    while True:
        try:
            return await answer.write(use_case)
        except RowsToMerge as lacking:
            merges = lacking.merges
        results = await _run_in_a_child(
            answer, partial(merge_all, merges), is_large=len(merges) > _FEW_SHEETS
        )
        for key, result in results.items():
            merged.add(key, merges[key], result)


async def _show_preview(answer: Answer, draw: Callable[[Preview], Card], preview: Preview) -> None:
    is_large = sum(len(tab.roster.rows) for tab in preview.tabs) > _FEW_SHEETS
    await answer.send(await _build(answer, partial(draw, preview), is_large=is_large))


async def _read_log_rows(answer: Answer, latest: int, campaign_id: int | None) -> list[tuple[str | int, ...]]:
    """Returns the log's rows, oldest first. It reads in batches, so as not to hold up other commands."""
    rows: list[tuple[str | int, ...]] = []
    before = latest + 1
    while len(rows) < limits.EXPORTED_ENTRIES:
        entries = await answer.read(history.older_than, before, campaign_id)
        if not entries:
            break
        rows += await asyncio.to_thread(list, map(log.row, entries))
        before = entries[-1].number
    return rows[: limits.EXPORTED_ENTRIES][::-1]


async def _parse_upload(answer: Answer, file: discord.Attachment, parse: Callable[[bytes], T]) -> T:
    """Downloads an upload when its turn comes, and parses it in the child process."""

    async def fetch_and_parse(child: Child) -> T:
        try:
            data = await file.read()
        except UNREACHABLE:
            raise Refusal("Discord would not give me that file. Upload it again.") from None
        return await child.run(parse, data)

    files.check_size(file.size)
    await answer.defer()
    is_large = file.size > SMALL_BYTES
    return await answer.services.file_work.run(answer.caller.server_id, fetch_and_parse, is_large=is_large)


def _unpacks_large(upload: Upload) -> bool:
    """Says whether a preview's file is large. A thousand sheets that are alike compress to a few kB."""
    start = zlib.decompressobj().decompress(upload.packed, SMALL_BYTES + 1)
    return len(start) > SMALL_BYTES


async def _build(answer: Answer, build: Callable[[], T], *, is_large: bool) -> T:
    """Builds a file or a card off the event loop: on a thread, or in the child process if it is large."""
    if is_large:
        return await _run_in_a_child(answer, build, is_large=True)
    return await asyncio.to_thread(build)


async def _run_in_a_child(answer: Answer, job: Callable[[], T], *, is_large: bool) -> T:
    file_work = answer.services.file_work
    return await file_work.run(answer.caller.server_id, lambda child: child.run(job), is_large=is_large)
