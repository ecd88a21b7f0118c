"""Reads the log as schemas 0001 and 0002 stored it.

Schema 0002 left out each field that held its default, and wrote one control character for each common phrase.
A row of schema 0001 is plain JSON, and lacks the fields that 0002 added.
"""

import json
from typing import Any

Json = dict[str, Any]

_PHRASES = {
    "\x01": '{"type":"degree","plan":{"rules":{',
    "\x02": '{"type":"flux","plan":{"rules":{',
    "\x03": '{"type":"effort","plan":{"rules":{',
    "\x04": '"attribute":{"value":',
    "\x05": '{"value":',
    "\x06": ',"name":"',
    "\x07": '},"result":{"added":[',
    "\x08": '],"subtracted":[',
    "\x0b": '],"uncapped":',
    "\x0c": ',"degree":',
    "\x0e": '},"chance":',
    "\x0f": ',"reserve":[',
    "\x10": '{"attribute":"',
    "\x11": '","maximum":',
    "\x12": ',"lost":',
    "\x13": '":{"lost":',
    "\x14": ',"bleed":',
    "\x15": '{"type":"condition","before":{"version":1',
    "\x16": '},"after":{"version":1',
    "\x17": ',"losses":{"',
    "\x18": '},"reserves":[[',
    "\x19": '},"result":{',
    "\x1c": '"unskilled":"minus_ten"',
    "\x1d": '"},"skill":{"value":',
    "\x1e": '},{"attribute":"',
}
_EXPAND = str.maketrans(_PHRASES)

# Each kind of document, by its `type` if it has one, with the value of each field that could be left out.
_PLAN = {"npc": False, "hidden_difficulty": False, "forced": False, "statuses": {}}
_SHEET = {"version": 1, "pools": {}, "weapons": {}, "notes": {}}
_DEFAULTS: dict[str, Json] = {
    "flux": {"chain": None, "cas": 1, "options": None},
    "flux plan": {
        **_PLAN, "power": None, "against": None, "action": False, "free": False, "stunned_target": False,
    },
    "flux check": {"dice": 0, "bonus": 0},
    "flux terms": {"bonus_dice": 0, "automatic": 0, "sure_win": False},
    "flux result": {"critical": False, "botch": False, "stopped": False},
    "flux ask": {"power": None, "action": False, "need": 1, "against": None, "force": False},
    "flux sheet": {**_SHEET, "powers": {}},
    "degree": {"reserve": None},
    "degree plan": {**_PLAN, "skill": None, "modifier": 0, "reason": "", "waived": False, "lacks": None},
    "degree ask": {"skill": None, "damage": True, "modifier": 0, "reason": ""},
    "degree sheet": {**_SHEET, "attributes": {}, "skills": {}, "skill_attributes": {}, "plain_stats": {}},
    "effort": {"tags_left": None, "choice": None, "paid": [], "luck_helps": False, "options": None},
    "effort plan": {
        **_PLAN, "ability": None, "category": None, "quality": None, "tool": None, "save": False, "boost": 0,
        "pool": None, "initiative": None,
    },
    "effort attempt": {"quality": 0, "tool": 0},
    "effort result": {"lucky": None},
    "effort ask": {"category": None, "save": False, "any_ability": False, "force": False, "initiative": None},
    "effort sheet": {
        **_SHEET, "talents": {}, "abilities": {}, "qualities": {}, "tools": {}, "plain_stats": {},
    },
    "exchange": {
        "attack": None, "defense": None, "arms": None, "attacker_npc": False, "target_npc": False,
        "damage": None, "blow": None, "injury_due": False, "injury": None, "wound": None, "options": {},
        "defended": False,
    },
    "challenge": {"has_picks": False, "ping": False, "has_gm_numbers": False},
    "arms": {"numbers": {}},
    "blow": {"multiplier": 1, "reduction": 0, "void": 0},
    "dice": {"npc": False},
    "dice line": {"note": "", "not_added": [], "cautions": []},
    "rolled dice": {
        "dropped": [], "changed": [], "counted": None, "fudge": False, "stopped": False, "added": 0,
    },
    "stat value": {"value": None},
    "named": {"name": None},
    "house rules": {
        "cancellation": "override", "explosions": "always", "need_cap": False, "overwhelming": "examples",
        "sure_win": "two_or_more", "chain_on_zero": True, "critical_at": 3, "botch_at": -2,
        "bleed_stacks": True, "mode": "advanced", "lock_sheets": False, "unskilled": "ignored",
        "pings": False,
    },
    "condition": {"reserves": []},
    "character condition": {
        "version": 1, "losses": {}, "tags": 0, "effects": {}, "chain": {}, "away": False, "counters": {},
        "statuses": {}, "initiative": None, "next_initiative": None, "last_turn": None,
    },
    "loss": {"lost": 0, "bleed": 0},
    "chain": {"actions": 0, "ended": False},
    "status": {"rounds": None, "modifier": 0, "by_gm": False},
    "initiative": {"value": None, "stat": 0, "faces": [], "rank": False, "for_round": None},
    "campaign state": {"version": 1, "turn": 0, "combat": False, "rules": {}, "fight": None},
    "fight": {"round": 1, "started_in": 0, "last_next": None},
    "pool": {"refills": False},
    "weapon": {"using": None, "skill": None},
    "ability": {"quality": None, "tool": None},
    "saved roll": {"shared": False},
    "repeat": {"character_id": None, "target_id": None, "note": "", "visibility": "public"},
}  # fmt: skip

# The kind of document that each field holds, alone or in a list. A * marks a field that holds them by name.
_SHEET_PARTS = {"*pools": "pool", "*weapons": "weapon"}
_PARTS: dict[str, dict[str, str]] = {
    "flux": {"plan": "flux plan", "result": "flux result", "chain": "chain"},
    "flux plan": {"rules": "house rules", "check": "flux check", "power": "named", "against": "named"},
    "flux check": {"terms": "flux terms"},
    "flux sheet": _SHEET_PARTS,
    "degree": {"plan": "degree plan", "reserve": "loss"},
    "degree plan": {"rules": "house rules", "attribute": "named", "skill": "named"},
    "degree sheet": _SHEET_PARTS,
    "effort": {"plan": "effort plan", "result": "effort result", "paid": "loss"},
    "effort plan": {"rules": "house rules", "attempt": "effort attempt", "quality": "named", "tool": "named"},
    "effort sheet": {**_SHEET_PARTS, "*abilities": "ability"},
    "exchange": {
        "attack": "typed", "defense": "typed", "injury": "typed", "arms": "arms", "damage": "rolled",
        "blow": "blow",
    },
    "blow": {"reserve": "loss"},
    "dice": {"lines": "dice line"},
    "dice line": {"rolls": "rolled"},
    "rolled": {"parts": "rolled part"},
    "amount": {"rolled": "rolled"},
    "request": {"ask": "ask"},
    "amendment": {"before": "typed", "after": "typed"},
    "condition": {"before": "character condition", "after": "character condition", "reserves": "loss"},
    "character condition": {
        "*losses": "loss", "chain": "chain", "*statuses": "status", "initiative": "initiative",
        "next_initiative": "initiative",
    },
    "sheet": {"before": "snapshot", "after": "snapshot"},
    "snapshot": {"sheet": "game sheet"},
    "scene": {"before": "campaign state", "after": "campaign state"},
    "campaign state": {"rules": "house rules", "fight": "fight"},
    "saved": {"before": "saved roll", "after": "saved roll"},
    "saved roll": {"repeat": "repeat"},
}  # fmt: skip


def as_json(stored: str) -> str:
    """Returns a stored document as JSON text, still without its defaults."""
    return stored.translate(_EXPAND)


def read_whole(stored: str, kind: str = "typed") -> Json:
    """Returns a stored document with every default written out. A "typed" one says its own kind."""
    document: Json = _whole(json.loads(as_json(stored)), kind)
    return document


def _whole(value: Any, kind: str) -> Any:  # noqa: ANN401
    if isinstance(value, list):
        return [_whole(item, kind) for item in value]
    if not isinstance(value, dict):
        return value
    kind = _exact_kind(value, kind)
    for field, default in _DEFAULTS.get(kind, {}).items():
        value.setdefault(field, default)
    for field, part_kind in _PARTS.get(kind, {}).items():
        if field.startswith("*"):
            by_name = value[field[1:]]
            value[field[1:]] = {name: _whole(part, part_kind) for name, part in by_name.items()}
        elif value[field] == {}:  # it may be one of the defaults above, which must stay empty
            value[field] = _whole({}, part_kind)
        else:
            value[field] = _whole(value[field], part_kind)
    return value


def _exact_kind(document: Json, kind: str) -> str:
    """Returns which kind a document is, for a field that may hold any of several."""
    if kind == "typed":
        return str(document["type"])
    if kind == "ask":
        return f"{document['system']} ask"
    if kind == "game sheet":
        return f"{document['system']} sheet"
    if kind == "rolled part":
        return "rolled dice" if "faces" in document else "stat value"
    return kind
