"""Turns the bytes of a file into text."""

import codecs
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.errors import Refusal

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel saves. With every encoding allowed, one accent in a short file is too often misjudged.
SPREADSHEET = (
    *UNICODE, "mac_roman", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "gb18030",
)  # fmt: skip
# Those that a preview offers, each with what is written in it.
ENCODINGS = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp852": "Central European (DOS)",
    "cp866": "Cyrillic (DOS)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "utf-8": "Unicode (UTF-8)",
}


class Decoded(NamedTuple):
    text: str
    encoding: str  # by Python's own name for it


def decode(data: bytes, encodings: Sequence[str], way_out: str) -> Decoded:
    """Decodes the bytes in the likeliest of those encodings. `way_out` ends the refusal if none fits."""
    import chardet  # late: it is slow to load, and many bots never read a file

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=encodings, no_match_encoding="utf-8"
    )
    encoding = found["encoding"]
    if encoding:
        with suppress(UnicodeError):
            return Decoded(data.decode(encoding), codecs.lookup(encoding).name)
    raise Refusal(f"That file can't be read as text. {way_out}")
