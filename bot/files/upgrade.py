"""Converts an export in an older format to the present one, once, on its way in.

No other code knows what the older formats were.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from bot.errors import Refusal
from bot.files.grid import GridRow
from bot.files.header import NAME, NPC, SYSTEM, Header
from bot.files.samples import SampleCell, is_readable, mentions_heading
from bot.records.rosters import RosterRow
from bot.records.transfer import FORMAT_VERSION
from bot.rules.sheets import System
from bot.text.headings import in_quotes
from bot.text.names import fold
from bot.text.numbers import plain

JsonObject = dict[str, Any]

_CSV_START = "Name,System,".encode("utf-8-sig")
# The games of version 1, and the only keywords that each had.
_VERSION_1_KEYWORDS: dict[System, tuple[str, ...]] = {
    "flux": (),
    "degree": ("skill",),
    "effort": ("talent", "quality", "tool"),
}
_VERSION_1_FIRST_WORD = re.compile(r"([^ :]+)(?: ?: ?| )(.*)")
_VERSION_1_ABILITY = re.compile(r"([^():=]*?) ?\( ?([^()+]*?) ?\)")


# JSON exports. A step gets JSON that nothing has checked, and leaves what it doesn't expect for Pydantic to
# refuse.


def is_old_json(export: JsonObject) -> bool:
    """Tells whether a JSON export of sheets or of a campaign is in an older version."""
    version = export.get("version")
    return type(version) is int and version in _JSON_STEPS


def upgrade_json(export: JsonObject) -> JsonObject:
    """Returns an old JSON export as the present version would have it."""
    for version in range(export["version"], FORMAT_VERSION):
        export = _JSON_STEPS[version](export)
    return export


def _json_1_to_2(export: JsonObject) -> JsonObject:
    """Changes only the number, since version 2 only adds fields that have defaults."""
    return export | {"version": 2}


def _json_2_to_3(export: JsonObject) -> JsonObject:
    """Changes only the number, since version 3 only adds fields that have defaults."""
    return export | {"version": 3}


_JSON_STEPS: dict[int, Callable[[JsonObject], JsonObject]] = {1: _json_1_to_2, 2: _json_2_to_3}


# CSV exports. Only those of version 1 need converting.


def starts_as_export(data: bytes) -> bool:
    """Tells whether a file starts with the very bytes that a CSV export does."""
    return data.startswith(_CSV_START)


def unmarked_version(header: Header, body: list[GridRow], *, has_export_start: bool) -> int | None:
    """Returns the version of an export that has no Format column, or None for a table that a person made."""
    headings = header.row.cells
    if (headings.get(0), headings.get(1)) != (NAME, SYSTEM):
        return None
    if headings.get(2) == NPC:
        return 1
    # Version 1 has no NPC column if there are no NPCs.
    if has_export_start and all(header.cell(row, SYSTEM) in _VERSION_1_KEYWORDS for row in body):
        return 1
    return None


def upgrade_column(
    version: int | None, label: str, cells: Sequence[SampleCell], headings: set[str]
) -> dict[System, str]:
    """Returns, for each game, the heading that means what a column's label did in its export.

    One label may have two meanings: `skill Climbing` is a Degree skill, but the whole name of a Flux stat.
    It returns none if the export needs no converting, or if the column is one that somebody added to it.
    """
    if version != 1 or not label:
        return {}
    try:
        upgraded = {system: upgrade_heading(system, label) for system in _VERSION_1_KEYWORDS}
    except Refusal:
        return {}
    for cell in cells:
        if cell.system in upgraded and is_readable(upgraded[cell.system], _standing_alone(cell, headings)):
            return upgraded
    return {}


def upgrade_heading(system: System, heading: str) -> str:
    """Rewrites a heading of version 1 with its name in quotation marks, so that it is taken as it stands."""
    heading = plain(heading).rstrip(":= ")
    ability = _VERSION_1_ABILITY.fullmatch(heading)
    if system == "effort" and ability:
        name, category = ability.groups()
        if not category:
            return in_quotes(name)
        return f"{in_quotes(name)} ({in_quotes(category)})"
    words = _VERSION_1_FIRST_WORD.fullmatch(heading)
    if words and fold(words[1]) in _VERSION_1_KEYWORDS[system]:
        return f"{fold(words[1])} {in_quotes(words[2])}"
    return in_quotes(heading)


def remarks_on(version: int | None, rows: Sequence[RosterRow]) -> list[str]:
    """Returns a sentence for the preview if a heading was read otherwise than it would be in a new file."""
    if version != 1:
        return []
    for row in rows:
        if any('"' in stat.heading for stat in row.character.sheet.stats()):
            return [
                "This is laid out as older exports were, so a heading such as “pool Size” is a plain name, "
                "as it was then. For today's meaning, add a Format column that says threefold-3."
            ]
    return []


def _standing_alone(cell: SampleCell, headings: set[str]) -> SampleCell:
    """Takes a sum out of the cell, since it names other columns and can't be tried alone."""
    if cell.system == "flux" and mentions_heading(cell.text, headings):
        return cell._replace(text="1")
    return cell
