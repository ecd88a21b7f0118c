"""Turns the bytes of a file into text."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.errors import Refusal

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel saves. With every encoding allowed, one accent in a short file is too often misjudged.
SPREADSHEET = (
    *UNICODE, "mac_roman", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "gb18030",
)  # fmt: skip


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, encodings: Sequence[str], way_out: str) -> Decoded:
    """Decodes the bytes in the likeliest of those encodings. `way_out` ends the refusal if none fits."""
    import chardet  # late: it is slow to load, and many bots never read a file

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=encodings, no_match_encoding="utf-8"
    )
    encoding = found["encoding"]
    if encoding:
        with suppress(UnicodeError):
            return Decoded(data.decode(encoding), encoding)
    raise Refusal(f"That file can't be read as text. {way_out}")
