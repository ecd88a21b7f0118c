"""Sheets, campaigns and tables, written as files."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain

from bot import limits
from bot.errors import Refusal
from bot.files.formulas import guarded
from bot.files.grid import MAX_COLUMNS
from bot.files.header import NAME, NPC, SYSTEM, stat_heading
from bot.records.transfer import CampaignFile, CharacterData, SheetsFile


def sheets_json(characters: Sequence[CharacterData]) -> bytes:
    return _json(SheetsFile(characters=tuple(characters)))


def campaign_json(campaign: CampaignFile) -> bytes:
    return _json(campaign)


def sheets_csv(characters: Sequence[CharacterData]) -> bytes:
    rows = [_cells(character) for character in characters]
    header = list(dict.fromkeys([NAME, SYSTEM, NPC, *chain.from_iterable(rows)]))
    if not any(character.npc for character in characters):
        header.remove(NPC)
    # Every row has a comma for every other sheet's stats.
    if len(header) > MAX_COLUMNS or len(header) * len(rows) > limits.UPLOAD_BYTES:
        raise Refusal("Those sheets have too many different stats for one table. Export them as JSON.")
    return table_csv(header, ([row.get(heading, "") for heading in header] for row in rows))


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
        **{stat_heading(heading): value for heading, value in character.sheet.stats()},
    }


def _json(document: SheetsFile | CampaignFile) -> bytes:
    return f"{document.model_dump_json(indent=2)}\n".encode()
