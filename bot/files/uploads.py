"""Tells what kind of file an upload is, and hands it to its reader."""

import zlib
from io import BytesIO
from zipfile import is_zipfile

from bot import limits
from bot.errors import Refusal
from bot.files import packing, read_csv, read_json, read_xlsx, tables, upgrade
from bot.records.drafts import TOO_LARGE
from bot.records.rosters import FileRoster
from bot.records.transfer import CampaignFile
from bot.records.uploads import FileChoices, Upload
from bot.rules.sheets import System
from bot.text.decoding import SPREADSHEET, Decoded, decode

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


def open_upload(
    data: bytes, filename: str, system: System | None, campaign_game: System | None
) -> tuple[Upload | None, tuple[FileRoster, ...]]:
    """Reads a workbook, a text table or a JSON export. Returns what its preview must keep, and its tables.

    There is no other way to read JSON that is Unicode, so for that the preview keeps only the sheets.
    """
    check_size(len(data))
    if is_zipfile(BytesIO(data)):
        book = read_xlsx.read_workbook(data)
        packed = packing.pack_tabs(tables.shown_tabs(book.tabs, book.hidden_tabs))
        upload = Upload(name=filename, form="workbook", packed=packed)
    else:
        text, encoding = _decoded(data)
        is_guessed = not (encoding.startswith("utf") or data.isascii())
        if _is_json(text, filename) and not is_guessed:
            return None, _json_rosters(text, system)
        upload = Upload(
            name=filename,
            form="text",
            packed=zlib.compress(data),
            encoding=encoding,
            is_encoding_guessed=is_guessed,
        )
    if len(upload.model_dump_json()) > limits.DRAFT_BYTES:  # before the slow part
        raise Refusal(TOO_LARGE)
    upload = upload.replace(system=system, campaign_game=campaign_game)
    return upload, read_upload(upload, FileChoices())


def read_upload(upload: Upload, choices: FileChoices) -> tuple[FileRoster, ...]:
    """Returns a roster for each table of the file, as it reads with those choices."""
    if upload.form == "workbook":
        return tables.read_rosters(packing.unpack_tabs(upload.packed), upload, choices)
    data = zlib.decompress(upload.packed)
    text = data.decode(choices.encoding or upload.encoding, "replace")
    if _is_json(text, upload.name):
        return _json_rosters(text, upload.system)
    shown = tables.shown_tabs([read_csv.read_rows(text)], hidden_tabs=0)
    return tables.read_rosters(shown, upload, choices, has_export_start=upgrade.starts_as_export(data))


def read_campaign(data: bytes, filename: str) -> CampaignFile:
    """Reads a campaign's export, and refuses any other file."""
    check_size(len(data))
    if not is_zipfile(BytesIO(data)):
        text = _decoded(data).text
        if _is_json(text, filename):
            return read_json.read_campaign(text)
    raise Refusal(
        "That is not a campaign file. Send the JSON file from /campaign export, "
        "or use /sheet import for a spreadsheet."
    )


def _is_json(text: str, filename: str) -> bool:
    return filename.lower().endswith(".json") or text.lstrip().startswith("{")


def _json_rosters(text: str, system: System | None) -> tuple[FileRoster]:
    return (FileRoster(rows=tuple(read_json.read_party(text, system)), exported=True),)


def _decoded(data: bytes) -> Decoded:
    decoded = decode(data, SPREADSHEET, _WHAT_TO_SEND)
    if not decoded.text.strip():
        raise Refusal("That file is empty. Save or export it again, then send that.")
    return decoded
