"""Gives the rolls of schemas 0001 and 0002 their options whole, and stores their attacks as actions.

Those schemas stored only the options that a roll's plan did not show, and only those that were typed.
Each function takes documents whose defaults have been written out.
"""

from typing import Any

Json = dict[str, Any]

_FLUX = {"need": 1, "dice": 0, "bonus": 0, "effects": None, "explode": None, "free": False, "force": False}
_FLUX_ROLL = {"power": None, "against": None, **_FLUX, "roll": False}
_DEGREE = {"skill": None, "modifier": 0, "reason": None, "damage": True, "unskilled": False}
_DEGREE_TARGET = {"against": None, "against_skill": None}
_EFFORT = {
    "ability": None, "quality": None, "tool": None, "boost": 0, "pool": None, "supernal": None,
    "force": False,
}  # fmt: skip
_EFFORT_ROLL = {**_EFFORT, "category": None, "talent": None, "training": None, "initiative": None}
# What each command's options are when they are left out.
_LEFT_OUT: dict[str, Json] = {
    "roll": {"cautions": None},
    "flux check": _FLUX_ROLL,
    "flux contest": _FLUX_ROLL,
    "flux attack": {"weapon": None, "against": None, **_FLUX},
    "degree test": _DEGREE,
    "degree contest": {**_DEGREE, **_DEGREE_TARGET},
    "degree attack": {"weapon": None, **_DEGREE, **_DEGREE_TARGET},
    "effort roll": _EFFORT_ROLL,
    "effort save": _EFFORT_ROLL,
    "effort attack": {"weapon": None, "tn": None, "modifier": 0, **_EFFORT},
}
_PLAIN_DICE: Json = {
    "dropped": [],
    "changed": [],
    "counted": None,
    "fudge": False,
    "stopped": False,
    "added": 0,
}
_SUPERNAL_TALENT = 20
# The clauses of an action that a weapon was without. Its `with` was never stored with an attack.
_NO_CLAUSES: Json = {
    "using": None, "skill": None, "against": None, "costs": [], "damage_to": None, "healing": None,
    "healing_to": None, "stabilizes": False, "refills": [], "removes": [], "gives": [], "targets": 1,
}  # fmt: skip


def convert_detail(detail: Json) -> Json:
    """Returns the detail of a log entry as schema 0003 stores it."""
    kind = detail["type"]
    if kind == "amendment":
        return detail | {"before": convert_detail(detail["before"]), "after": convert_detail(detail["after"])}
    if kind == "sum":
        return convert_detail(_dice_roll_from_sum(detail["result"]))
    if kind == "request":
        detail.pop("card", None)
    elif kind == "dice":
        detail["options"] = _dice_options(detail["lines"])
    elif kind == "flux":
        detail["options"] = _flux_options(detail["plan"], detail["options"])
    elif kind == "degree":
        detail["options"] = _degree_options(detail["plan"])
    elif kind == "effort":
        detail["options"] = _effort_options(detail["plan"], detail["options"])
    elif kind in ("challenge", "exchange"):
        _convert_exchange(detail)
        return _action_from_exchange(detail)
    return detail


def convert_saved_roll(saved: Json) -> Json:
    """Returns a saved roll whole, with its command among its options."""
    repeat = dict(saved["repeat"])
    repeat["options"] = _whole_options(repeat.pop("command"), repeat["options"])
    repeat["authors"] = {"note": None, "options": None, **repeat.get("authors", {})}
    target_id = repeat.pop("target_id")
    repeat["target_ids"] = [] if target_id is None else [target_id]
    return saved | {"repeat": repeat}


def _whole_options(command: str, given: Json) -> Json:
    return {"command": command, **_LEFT_OUT[command], **given}


def _convert_exchange(exchange: Json) -> None:
    given = exchange["options"]
    if not given:  # /forget erased them with the target
        exchange["options"] = None
    elif "weapon" in given:
        exchange["options"] = _whole_options(f"{exchange['system']} attack", given)
    else:
        exchange["options"] = _whole_options(f"{exchange['system']} contest", given)
    for side in ("attack", "defense"):
        roll = exchange.get(side)
        if roll:
            roll["plan"].pop("opposed", None)
            roll["options"] = None


def _action_from_exchange(old: Json) -> Json:
    """Returns an attack or a contest, rolled or still waiting for Defend, as an action with one target."""
    is_waiting = old["type"] == "challenge"
    name = old.get("weapon")
    action = None
    numbers = {}
    if old.get("arms"):
        name = old["arms"]["name"]
        action = {"damage": old["arms"]["damage"], **_NO_CLAUSES}
        numbers = old["arms"]["numbers"]
    waited = is_waiting or old["defended"]
    exchange = {
        "outcome": old.get("outcome", "Waiting"),
        "needs_defend": waited,
        "has_picks": old.get("has_picks", False),
        "target_npc": old.get("target_npc", False),
        "effects": None,
        "injury_due": old.get("injury_due", False),
    }
    for field in ("attack", "defense", "chance", "blow", "injury", "wound"):
        exchange[field] = old.get(field)
    return {
        "type": "action",
        "options": old["options"],
        "system": old["system"],
        "kind": "attack" if name else "contest",
        "name": name,
        "action": action,
        "numbers": numbers,
        "actor_npc": old.get("attacker_npc", False),
        "paid": [],
        "amount": old.get("damage"),
        "exchanges": [exchange],
        "by_gm": False,  # it was not stored, and makes no difference to any of these
        "waited": waited,
        "in_fight": old.get("in_fight", False),
        "ping": old.get("ping", False),
        "options_have_gm_numbers": old.get("has_gm_numbers", False),
        "would_give": [],
    }


def _as_typed(named: Json | None) -> str | None:
    """Returns the name of a number from a sheet, or a plain number as text."""
    if named is None:
        return None
    return str(named["name"] or named["value"])


def _flux_options(plan: Json, given: Json | None) -> Json | None:
    if given is None:
        return None
    shown = {
        "power": _as_typed(plan["power"]),
        "against": _as_typed(plan["against"]),
        "free": plan["free"],
        "force": plan["forced"],
    }
    command = "flux contest" if plan["power"] else "flux check"
    return _whole_options(command, shown | given)


def _degree_options(plan: Json) -> Json:
    shown = {
        "attribute": _as_typed(plan["attribute"]),
        "skill": plan["lacks"] or _as_typed(plan["skill"]),
        "modifier": plan["modifier"],
        "reason": plan["reason"] or None,
        "damage": not plan["waived"],
        "unskilled": plan["lacks"] is not None,
    }
    return _whole_options("degree test", shown)


def _effort_options(plan: Json, given: Json | None) -> Json | None:
    if given is None:
        return None
    shown = {
        "ability": plan["ability"],
        "tn": plan["attempt"]["tn"] + sum(plan["statuses"].values()),
        "boost": plan["boost"],
        "pool": plan["pool"],
        "force": plan["forced"],
    }
    if plan["save"]:
        return _whole_options("effort save", shown | given)
    if plan["attempt"]["talent"] != _SUPERNAL_TALENT:  # Again spends no tag unless this roll did
        given = given | {"supernal": False}
    return _whole_options("effort roll", shown | given)


def _dice_options(lines: list[Json]) -> Json:
    written = []
    for line in lines:
        text = "".join(map(_text_of_part, line["rolls"][0]["parts"]))
        if len(line["rolls"]) > 1:
            text = f"{len(line['rolls'])}#{text}"
        if line["note"]:
            text = f"{text} # {line['note']}"
        written.append(text)
    return _whole_options("roll", {"dice": "; ".join(written)})


def _text_of_part(part: Json | str) -> str:
    if isinstance(part, str):
        return part
    return str(part.get("text") or part["name"])


def _dice_roll_from_sum(result: Json) -> Json:
    """Returns a `/roll` of schema 0001, which could only add dice and numbers, in the shape of any other."""
    parts: list[Json | str] = []
    for term, faces in zip(result["terms"], result["faces"], strict=True):
        sign = "+" if term["sign"] > 0 else "-"
        if parts:
            parts.append(f" {sign} ")
        elif sign == "-":
            parts.append("- ")
        parts.append(_part_from_term(term, faces))
    rolled = {"parts": parts, "total": result["total"]}
    line = {"rolls": [rolled], "note": "", "not_added": [], "cautions": []}
    return {"type": "dice", "lines": [line], "npc": False}


def _part_from_term(term: Json, faces: list[int]) -> Json | str:
    count, sides = term["count"], term.get("sides")
    if sides is None:
        return str(count)
    text = f"d{sides}" if count == 1 else f"{count}d{sides}"
    return {"text": text, "sides": sides, "faces": faces, **_PLAIN_DICE}
