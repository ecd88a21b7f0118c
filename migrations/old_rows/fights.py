"""Works out whose turn it is in a fight of schema 0002, which did not always store that.

It was the last able fighter that had begun a turn in the round, or else the first that was waiting for one.
"""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import sqlalchemy as sa

Json = dict[str, Any]
Row = sa.Row[*tuple[Any, ...]]

_UNCONSCIOUS_WITHOUT = ("Endurance", "Intelligence", "Will")


class _Fighter(NamedTuple):
    row: Row
    condition: Json
    is_member: bool
    can_act: bool


def with_the_turn_stored(fight: Json, rows: Iterable[Row]) -> dict[int, Json]:
    """Returns each fighter's condition by sheet id, with a turn begun for the one whose turn it is alone."""
    begun = {"round": fight["round"], "ended": False}
    ended = {"round": fight["round"], "ended": True}
    fighters = [_read_fighter(fight, row) for row in rows]
    in_order = sorted([fighter for fighter in fighters if fighter.is_member], key=_place_in_order)
    ready = [fighter for fighter in in_order if fighter.can_act and fighter.condition["last_turn"] != ended]
    in_mid_turn = [fighter for fighter in ready if fighter.condition["last_turn"] == begun]

    for fighter in fighters:
        if fighter in in_mid_turn:  # all but the last of these were waiting for the rest of their turn
            fighter.condition["last_turn"] = None
        elif fighter.condition["last_turn"] == begun:
            fighter.condition["last_turn"] = ended
    if in_mid_turn:
        in_mid_turn[-1].condition["last_turn"] = begun
    elif ready:
        ready[0].condition["last_turn"] = begun
    return {fighter.row.id: fighter.condition for fighter in fighters}


def _read_fighter(fight: Json, row: Row) -> _Fighter:
    condition = json.loads(row.condition)
    sheet = json.loads(row.sheet)
    is_here = row.folded is not None and bool(row.in_party)
    is_member = is_here and condition["initiative"] is not None and sheet["system"] == fight["system"]
    is_down = _is_down(sheet, condition["losses"], npc=row.owner_id is None)
    return _Fighter(row, condition, is_member, can_act=not (is_down or condition["away"] or row.hidden))


def _is_down(sheet: Json, losses: Json, *, npc: bool) -> bool:
    if sheet["system"] == "flux":
        return _is_empty(losses.get("hp"))
    if sheet["system"] == "effort":
        return npc and _is_empty(losses.get("body"))
    for attribute in _UNCONSCIOUS_WITHOUT:
        floor = 10 * (sheet["attributes"].get(attribute, 0) + 11)
        if losses.get(attribute.lower(), {}).get("lost", 0) >= floor:
            return True
    return False


def _is_empty(loss: Json | None) -> bool:
    """Says whether a pool has lost all of the maximum at which it was hurt."""
    if loss is None or "maximum" not in loss:
        return False
    return bool(loss["lost"] >= loss["maximum"])


def _place_in_order(fighter: _Fighter) -> tuple[object, ...]:
    """Sorts by initiative, with those still to roll last, then by its stat, players first, and by name."""
    initiative = fighter.condition["initiative"]
    name: list[str | int] = []
    for place, part in enumerate(re.split("([0-9]+)", fighter.row.folded)):
        if place % 2 == 1:
            name.append(int(part))
        else:
            name.append(part)
    value = initiative["value"]
    return (value is None, -(value or 0), -initiative["stat"], fighter.row.owner_id is None, name)
