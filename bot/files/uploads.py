"""Tells what kind of file an upload is, and hands it to its reader."""

from io import BytesIO
from pathlib import PurePosixPath
from zipfile import is_zipfile

from bot import limits
from bot.errors import Refusal
from bot.files import read_csv, read_json, read_xlsx, tables
from bot.files.checks import check_distinct
from bot.records.rosters import FileRoster, RosterRow, refusal_of
from bot.records.transfer import CampaignFile, Incoming
from bot.rules.sheets import System
from bot.text.decoding import SPREADSHEET, decode

_EXPORT_START = "Name,System,".encode("utf-8-sig")
_WHAT_TO_SEND = (
    "It may be damaged, locked with a password, an old .xls or a picture. "
    "Send a spreadsheet saved as CSV UTF-8 or XLSX, or a JSON file that I exported."
)


def check_size(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise Refusal(
            f"An upload has at most {limits.UPLOAD_BYTES >> 20} MiB, and this file is larger. "
            "Split it, or save just the table as CSV."
        )


def read_rosters(data: bytes, filename: str, system: System | None) -> list[FileRoster]:
    check_size(len(data))
    stem = PurePosixPath(filename).stem
    if is_zipfile(BytesIO(data)):
        book = read_xlsx.workbook(data)
        return tables.read_rosters(book.tabs, system, file_name=stem, hidden_tabs=book.hidden_tabs)
    if _is_json(text := _text(data), filename):
        return [FileRoster(rows=tuple(map(_with_group, read_json.read_party(text, system))), exported=True)]
    as_exported = data.startswith(_EXPORT_START)
    return tables.read_rosters([read_csv.rows(text)], system, as_exported, file_name=stem)


def _with_group(row: RosterRow) -> RosterRow:
    """Notes that a JSON file calls it an NPC, which the `npc` option may yet overrule."""
    if row.character.hidden:
        return row.replace(group="hidden")
    if row.character.npc:
        return row.replace(group="npc")
    return row


def read_sheets(data: bytes, filename: str, system: System | None) -> list[Incoming]:
    """Every table's characters, read as new sheets."""
    return party_of(read_rosters(data, filename, system))


def party_of(rosters: list[FileRoster]) -> list[Incoming]:
    rows = [row for roster in rosters for row in roster.rows if not row.name_only]
    problems = [problem for roster in rosters for problem in roster.problems]
    if problems := problems + [problem for row in rows for problem in row.problems]:
        raise refusal_of(problems)
    check_distinct((row.place, row.character) for row in rows)
    return [Incoming(character=row.character, whole=row.whole, place=row.place) for row in rows]


def read_campaign(data: bytes, filename: str) -> CampaignFile:
    check_size(len(data))
    if is_zipfile(BytesIO(data)) or not _is_json(text := _text(data), filename):
        raise Refusal(
            "That is not a campaign file. Send the JSON file from /campaign export, "
            "or use /sheet import for a spreadsheet."
        )
    return read_json.read_campaign(text)


def _is_json(text: str, filename: str) -> bool:
    return filename.lower().endswith(".json") or text.lstrip().startswith("{")


def _text(data: bytes) -> str:
    text = decode(data, SPREADSHEET, _WHAT_TO_SEND).text
    if not text.strip():
        raise Refusal("That file is empty. Save or export it again, then send that.")
    return text
