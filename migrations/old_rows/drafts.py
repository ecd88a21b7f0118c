"""Converts an import preview that revision 0001 or 0002 stored. It works on plain JSON."""

import re
import unicodedata
from typing import Any

JsonObject = dict[str, Any]

# The games of a version 1 export, and the only keywords that each had.
_KEYWORDS = {"flux": (), "degree": ("skill",), "effort": ("talent", "quality", "tool")}
_FIRST_WORD = re.compile(r"([^ :]+)(?: ?: ?| )(.*)")
_ABILITY = re.compile(r"([^():=]*?) ?\( ?([^()+]*?) ?\)")
_DASH = re.compile("[\u2010-\u2014\u2212]")


def convert_draft(draft: JsonObject) -> JsonObject:
    """Returns the draft without `incoming`, whose characters become a roster, or any column's `released`.

    The draft that it is given is not changed, and one that is already converted comes back equal.
    """
    converted = dict(draft)
    incoming = converted.pop("incoming", [])
    if converted.get("rosters"):
        converted["rosters"] = [_convert_roster(roster) for roster in converted["rosters"]]
    elif incoming:
        converted["rosters"] = [{"rows": incoming}]
    return converted


def _convert_roster(roster: JsonObject) -> JsonObject:
    if "columns" not in roster:
        return roster
    columns = {index: _convert_column(column) for index, column in roster["columns"].items()}
    return roster | {"columns": columns}


def _convert_column(column: JsonObject) -> JsonObject:
    """Gives a column from a version 1 export, for each game, the heading that means what its own did."""
    converted = dict(column)
    if converted.pop("released", False):
        converted["headings_by_game"] = {game: _quoted_heading(game, column["heading"]) for game in _KEYWORDS}
    return converted


def _quoted_heading(game: str, heading: str) -> str:
    """Puts the name in quotation marks, so that it is taken as it stands."""
    heading = _DASH.sub("-", unicodedata.normalize("NFKC", heading))
    heading = " ".join(heading.split()).rstrip(":= ")
    ability = _ABILITY.fullmatch(heading)
    if game == "effort" and ability:
        name, category = ability.groups()
        if not category:
            return _in_quotes(name)
        return f"{_in_quotes(name)} ({_in_quotes(category)})"
    words = _FIRST_WORD.fullmatch(heading)
    if words and words[1].casefold() in _KEYWORDS[game]:
        return f"{words[1].casefold()} {_in_quotes(words[2])}"
    return _in_quotes(heading)


def _in_quotes(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
