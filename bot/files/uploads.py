"""Tells what kind of file an upload is, and hands it to its reader."""

from io import BytesIO
from pathlib import PurePosixPath
from zipfile import is_zipfile

from bot import limits
from bot.errors import Refusal
from bot.files import read_csv, read_json, read_xlsx, tables, upgrade
from bot.records.rosters import FileRoster
from bot.records.transfer import CampaignFile
from bot.rules.sheets import System
from bot.text.decoding import SPREADSHEET, decode

_WHAT_TO_SEND = (
    "It may be damaged, locked with a password, an old .xls or a picture. "
    "Send a spreadsheet saved as CSV UTF-8 or XLSX, or a JSON file that I exported."
)


def check_size(size: int) -> None:
    """Refuses a file of more bytes than an upload may have."""
    if size > limits.UPLOAD_BYTES:
        raise Refusal(
            f"An upload has at most {limits.UPLOAD_BYTES >> 20} MiB, and this file is larger. "
            "Split it, or save just the table as CSV."
        )


def read_rosters(data: bytes, filename: str, system: System | None) -> list[FileRoster]:
    """Reads the sheets in a workbook, a text table or a JSON export. Returns a roster for each table."""
    check_size(len(data))
    stem = PurePosixPath(filename).stem
    if is_zipfile(BytesIO(data)):
        book = read_xlsx.read_workbook(data)
        return tables.read_rosters(book.tabs, system, file_name=stem, hidden_tabs=book.hidden_tabs)
    text = _text_of(data)
    if _is_json(text, filename):
        return [FileRoster(rows=tuple(read_json.read_party(text, system)), exported=True)]
    rows = read_csv.read_rows(text)
    return tables.read_rosters(
        [rows], system, file_name=stem, has_export_start=upgrade.starts_as_export(data)
    )


def read_campaign(data: bytes, filename: str) -> CampaignFile:
    """Reads a campaign's export, and refuses any other file."""
    check_size(len(data))
    if not is_zipfile(BytesIO(data)):
        text = _text_of(data)
        if _is_json(text, filename):
            return read_json.read_campaign(text)
    raise Refusal(
        "That is not a campaign file. Send the JSON file from /campaign export, "
        "or use /sheet import for a spreadsheet."
    )


def _is_json(text: str, filename: str) -> bool:
    return filename.lower().endswith(".json") or text.lstrip().startswith("{")


def _text_of(data: bytes) -> str:
    text = decode(data, SPREADSHEET, _WHAT_TO_SEND).text
    if not text.strip():
        raise Refusal("That file is empty. Save or export it again, then send that.")
    return text
