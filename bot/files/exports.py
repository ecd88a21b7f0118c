"""Writes sheets, campaigns and tables as files."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Literal

from bot import limits
from bot.errors import Refusal
from bot.files.formula_guard import guarded
from bot.files.grid import MAX_COLUMNS
from bot.files.header import FORMAT, NAME, NPC, SYSTEM, stat_heading
from bot.records.transfer import FORMAT_VERSION, CampaignFile, CharacterData, SheetsFile


def sheets_json(characters: Sequence[CharacterData]) -> bytes:
    return _json(SheetsFile(characters=tuple(characters)))


def campaign_json(campaign: CampaignFile) -> bytes:
    return _json(campaign)


def sheets_csv(characters: Sequence[CharacterData]) -> bytes:
    """Writes a row for each character. Refuses if the table would be too large to import."""
    rows = [_cells(character) for character in characters]
    header = list(dict.fromkeys([NAME, SYSTEM, NPC, FORMAT, *chain.from_iterable(rows)]))
    # Every row has a comma for every other sheet's stats.
    if len(header) > MAX_COLUMNS or len(header) * len(rows) > limits.UPLOAD_BYTES:
        raise Refusal("Those sheets have too many different stats for one table. Export them as JSON.")
    table = []
    for row in rows:
        table.append([row.get(heading, "") for heading in header])
    return table_csv(header, table)


def importable_files(characters: Sequence[CharacterData], form: Literal["json", "csv"]) -> list[bytes]:
    """Writes the sheets to as many files as it takes for each to be within the limits of an upload."""
    cut = limits.UPLOAD_SHEETS
    if len(characters) <= cut:
        write = sheets_json if form == "json" else sheets_csv
        data = write(characters)
        if is_importable(len(characters), data) or len(characters) == 1:
            return [data]
        cut = len(characters) // 2
    return importable_files(characters[:cut], form) + importable_files(characters[cut:], form)


def is_importable(characters: int, data: bytes) -> bool:
    """Tells whether a file with that many characters is within the limits of an upload."""
    return characters <= limits.UPLOAD_SHEETS and len(data) <= limits.UPLOAD_BYTES


def latest_rows_csv(
    header: Sequence[str], rows: Sequence[Sequence[str | int]], size: int
) -> tuple[bytes, int]:
    """Writes as many of the last rows as fit in `size` bytes. Returns the file, and how many it holds."""
    data = table_csv(header, rows)
    while len(data) > size and rows:
        kept = len(rows) * 3 // 4
        rows = rows[len(rows) - kept :]
        data = table_csv(header, rows)
    return data, len(rows)


def table_csv(header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> bytes:
    """Writes a table in which no spreadsheet will take a cell for a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    for row in chain([header], rows):
        writer.writerow(map(_safe_cell, row))
    return text.getvalue().encode("utf-8-sig")  # Excel takes a file without the mark for a local encoding


def _safe_cell(cell: str | int) -> str | int:
    if cell and isinstance(cell, str):
        return guarded(cell)
    return cell


def _cells(character: CharacterData) -> dict[str, str]:
    """Returns the character's row, by heading."""
    return {
        NAME: character.name,
        SYSTEM: character.sheet.system,
        NPC: _npc_cell(character),
        FORMAT: f"threefold-{FORMAT_VERSION}",
        **{stat_heading(heading): value for heading, value in character.sheet.stats()},
    }


def _npc_cell(character: CharacterData) -> str:
    if character.hidden:
        return "hidden"
    if character.npc:
        return "yes"
    return ""


def _json(document: SheetsFile | CampaignFile) -> bytes:
    return f"{document.model_dump_json(indent=2)}\n".encode()
