"""Short ways to upload a file and look at what came of it."""

import re
import zlib
from base64 import urlsafe_b64decode
from pathlib import Path

import pytest

from bot.errors import Refusal
from bot.files import open_upload
from bot.records.rosters import refusal_of

SAMPLES = Path(__file__).parents[1] / "samples"
DEGREE_CSV = (SAMPLES / "degree.csv").read_text(encoding="utf-8")
DEGREE_PARTY = {
    "Vex": ["Strength +3", "Agility -2", "Will 0", "skill Climbing +1"],
    "Zoë Marchand": ["Strength -1", "Agility +4", "Will +2"],
    "Oru, the Quiet": ["Strength 0", "Agility +1", "Will +5", "skill Climbing -4"],
}


def read_rosters(data, filename, system):
    return open_upload(data, filename, system, None)[1]


def with_uploads_unpacked(stored):
    """Returns the database's rows as text, followed by what each compressed upload in them holds."""
    text = str(stored)
    unpacked = [zlib.decompress(urlsafe_b64decode(data)) for data in re.findall('"packed":"([^"]+)"', text)]
    return text + b"".join(unpacked).decode(errors="replace")


def upload(content, system="degree", filename="party.csv"):
    """Returns the rows that the bot reads from the file, and raises the refusal of any problems they have."""
    rosters = read_rosters(content.encode() if isinstance(content, str) else content, filename, system)
    rosters = [roster for roster in rosters if not roster.is_doubtful]
    rows = [row for roster in rosters for row in roster.rows if not row.name_only]
    problems = [problem for part in (*rosters, *rows) for problem in part.problems]
    problems += [problem for roster in rosters for problem in roster.bad_rows]
    problems += [problem for row in rows for problem in row.faults.values()]
    if problems:
        raise refusal_of(problems)
    return rows


def guesses(data):
    """Returns whatever the preview of a file would mark or ask."""
    upload, [roster] = open_upload(data, "export", None, None)
    found = [upload and upload.is_encoding_guessed, *roster.without_game]
    found += [column.guess for column in roster.columns.values()]
    found += [row.doubts or row.noted_columns or row.name_only for row in roster.rows]
    return list(filter(None, found))


def party(*args, **kwargs):
    return {one.character.name: one.character.sheet.lines() for one in upload(*args, **kwargs)}


def refusal(*args, **kwargs):
    with pytest.raises(Refusal) as caught:
        upload(*args, **kwargs)
    return str(caught.value)


def kinds(*args, **kwargs):
    """Whether each character is a "player", an "npc" or "hidden"."""
    names = {(False, False): "player", (True, False): "npc", (True, True): "hidden"}
    characters = [one.character for one in upload(*args, **kwargs)]
    return {character.name: names[character.npc, character.hidden] for character in characters}
