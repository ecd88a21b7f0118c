"""Tells what kind of file an upload is, and hands it to its reader."""

import re

from bot import limits
from bot.errors import Refusal
from bot.files import read_csv, read_json, read_xlsx, tables
from bot.files.checks import check_distinct
from bot.records.transfer import CampaignFile, Incoming
from bot.rules.sheets import System

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_JSON_START = re.compile(r'\s*\{\s*"')
# What Excel saves. With every encoding allowed, one accent in a short file is too often misjudged.
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac_roman",
    "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "gb18030",
)  # fmt: skip
_WHAT_TO_SEND = "Send a spreadsheet saved as CSV UTF-8 or XLSX, or a JSON file that I exported."


def check_size(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise Refusal(
            f"An upload has at most {limits.UPLOAD_BYTES >> 20} MiB, and this file is larger. "
            "Split it, or save just the table as CSV."
        )


def read_sheets(data: bytes, filename: str, system: System | None) -> list[Incoming]:
    check_size(len(data))
    if data.startswith(_ZIP):
        party = tables.read_party(read_xlsx.tabs(data), system)
    elif _is_json(text := _text(data), filename):
        party = read_json.read_party(text, system)
    else:
        party = tables.read_party([read_csv.rows(text)], system)
    check_distinct((incoming.place, incoming.character) for incoming in party)
    return party


def read_campaign(data: bytes, filename: str) -> CampaignFile:
    check_size(len(data))
    if data.startswith((_ZIP, _OLD_OFFICE)) or not _is_json(text := _text(data), filename):
        raise Refusal(
            "That is not a campaign file. Send the JSON file from /campaign export, "
            "or use /sheet import for a spreadsheet."
        )
    return read_json.read_campaign(text)


def _is_json(text: str, filename: str) -> bool:
    return filename.lower().endswith(".json") or bool(_JSON_START.match(text))


def _text(data: bytes) -> str:
    import chardet  # late, like the other readers' libraries: most bots never see an upload

    if data.startswith(_OLD_OFFICE):
        raise Refusal(
            "That is an old .xls workbook, or one locked with a password. Save it as XLSX or CSV, unlocked."
        )
    found = chardet.detect(data, max_bytes=limits.UPLOAD_BYTES, include_encodings=_ENCODINGS)
    if not found["encoding"]:
        what = "a picture" if str(found["mime_type"]).startswith("image/") else "not a table or text"
        raise Refusal(f"That file is {what}. {_WHAT_TO_SEND}")
    try:
        text = data.decode(found["encoding"])
    except UnicodeError:
        raise Refusal(f"Some letters in that file are damaged. {_WHAT_TO_SEND}") from None
    if not text.strip():
        raise Refusal("That file is empty. Save or export it again, then send that.")
    return text
