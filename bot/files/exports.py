"""Sheets, campaigns and tables, written as files."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Literal

from bot import limits
from bot.errors import Refusal
from bot.files.formulas import guarded
from bot.files.grid import MAX_COLUMNS
from bot.files.header import FORMAT, NAME, NPC, SYSTEM, stat_heading
from bot.records.transfer import FORMAT_VERSION, CampaignFile, CharacterData, SheetsFile


def sheets_json(characters: Sequence[CharacterData]) -> bytes:
    return _json(SheetsFile(characters=tuple(characters)))


def campaign_json(campaign: CampaignFile) -> bytes:
    return _json(campaign)


def sheets_csv(characters: Sequence[CharacterData]) -> bytes:
    rows = [_cells(character) for character in characters]
    header = list(dict.fromkeys([NAME, SYSTEM, NPC, FORMAT, *chain.from_iterable(rows)]))
    # Every row has a comma for every other sheet's stats.
    if len(header) > MAX_COLUMNS or len(header) * len(rows) > limits.UPLOAD_BYTES:
        raise Refusal("Those sheets have too many different stats for one table. Export them as JSON.")
    return table_csv(header, ([row.get(heading, "") for heading in header] for row in rows))


def importable_files(characters: Sequence[CharacterData], form: Literal["json", "csv"]) -> list[bytes]:
    """As many files as it takes for each to be within the limits of an upload."""
    cut = limits.UPLOAD_SHEETS
    if len(characters) <= cut:
        data = sheets_json(characters) if form == "json" else sheets_csv(characters)
        if is_importable(len(characters), data) or len(characters) == 1:
            return [data]
        cut = len(characters) // 2
    return importable_files(characters[:cut], form) + importable_files(characters[cut:], form)


def is_importable(characters: int, data: bytes) -> bool:
    return characters <= limits.UPLOAD_SHEETS and len(data) <= limits.UPLOAD_BYTES


def latest_rows_csv(
    header: Sequence[str], rows: Sequence[Sequence[str | int]], size: int
) -> tuple[bytes, int]:
    """With how many rows it holds. The oldest are dropped until it fits in `size` bytes."""
    while len(data := table_csv(header, rows)) > size and rows:
        rows = rows[len(rows) - len(rows) * 3 // 4 :]
    return data, len(rows)


def table_csv(header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [guarded(cell) if cell and isinstance(cell, str) else cell for cell in row]
        for row in chain([header], rows)
    )
    return text.getvalue().encode("utf-8-sig")  # Excel takes a file without the mark for a local encoding


def _cells(character: CharacterData) -> dict[str, str]:
    return {
        NAME: character.name,
        SYSTEM: character.sheet.system,
        NPC: "hidden" if character.hidden else "yes" if character.npc else "",
        FORMAT: f"threefold-{FORMAT_VERSION}",
        **{stat_heading(heading): value for heading, value in character.sheet.stats()},
    }


def _json(document: SheetsFile | CampaignFile) -> bytes:
    return f"{document.model_dump_json(indent=2)}\n".encode()
