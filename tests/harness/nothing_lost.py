"""Checks that an upgraded database has every row and every value that its release had stored."""

import json

from sqlalchemy import Text, select, type_coerce

from bot.store.json_columns import Json
from bot.store.models import Base, LiveCard, TargetRow
from migrations.old_rows import packed_log

# The columns that an upgrade drops. `_check_targets` and `_check_cards` find their values elsewhere.
_MOVED = {"target_id", "board_channel_id", "board_message_id", "board_due", "board_shown", "board_lost"}
# An attack of schema 0002 is now an action. These of its fields belong to its one exchange.
_OF_THE_EXCHANGE = (
    "attack", "defense", "outcome", "chance", "blow", "injury_due", "injury", "wound", "has_picks",
    "target_npc",
)  # fmt: skip
_RENAMED_IN_AN_ACTION = {
    "weapon": "name",
    "attacker_npc": "actor_npc",
    "damage": "amount",
    "defended": "waited",
    "has_gm_numbers": "options_have_gm_numbers",
}


def check(connection, released, rows):
    """Raises AssertionError at the first loss. `released` has the old tables, and `rows` their rows."""
    for name, table in released.tables.items():
        _check_table(connection, table, rows[name])
    _check_targets(connection, rows["entries"])
    if "live_cards" not in rows:
        _check_cards(connection, rows)


def within(old, new):
    """Says whether `new` has all that `old` has. It may add fields, and give a file a higher version."""
    if isinstance(old, dict):
        old = old | {"version": new["version"]} if "format" in old else old
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def _check_table(connection, table, rows):
    now = Base.metadata.tables[table.name]
    kept = [column.name for column in table.c if column.name not in _MOVED]
    documents = {name: now.c[name].type for name in kept if isinstance(now.c[name].type, Json)}
    columns = [type_coerce(now.c[name], Text) if name in documents else now.c[name] for name in kept]
    before = {_key(table, row): row for row in rows}
    compared = set()  # a long log repeats its documents, and each pair need be compared only once
    for values in connection.execute(select(*columns)):
        new = dict(zip(kept, values, strict=True))
        key = _key(table, new)
        assert key in before, f"{table.name}{key} is new"
        old = _row_as_upgraded(table.name, before.pop(key))
        for name in kept:
            if name not in documents:
                assert new[name] == old[name], f"{table.name}{key}.{name} was {old[name]}, and is {new[name]}"
            elif (pair := (old.get("kind"), old[name], new[name])) not in compared:
                compared.add(pair)
                assert _is_kept(*pair), f"{table.name}{key}.{name} was {old[name]}, and is {new[name]}"
                documents[name].process_result_value(new[name], connection.dialect)  # which validates it
    assert not before, f"{table.name} lost {len(before)} rows, such as {next(iter(before))}"


def _key(table, row):
    return tuple(row[column.name] for column in table.primary_key)


def _row_as_upgraded(table_name, row):
    if table_name == "live_cards" and row["kind"] == "tracker":  # it is marked to be drawn again
        return row | {"due": row["due"] + 1}
    return row


def _is_kept(kind, old_text, new_text):
    """Says whether a document has every value that it had. `kind` is its entry's, if it is a detail."""
    if old_text is None:
        return new_text is None or kind == "choice"  # the upgrade gives a Sacrifice's choice a detail
    if new_text is None:
        return False
    return within(json.loads(packed_log.as_json(old_text), object_hook=_as_upgraded), json.loads(new_text))


def _as_upgraded(old):
    """Returns one object of an old document, with each of its values where this version keeps it."""
    kind = old.get("type")
    if kind == "sum":
        return _roll_of_one_line(old["result"])
    if kind in ("challenge", "exchange"):
        return _action(old)
    if kind == "request":
        old.pop("card", None)  # `_check_cards` finds it
        old["ask"].pop("unskilled", None)  # it now follows the rule as it is at the tap
    if "command" in old:  # a saved roll
        old["options"]["command"] = old.pop("command")
        target_id = old.pop("target_id", None)
        old["target_ids"] = [target_id] if target_id else []
    if old.get("unskilled") == "ignored":  # the old default, which no GM of a kept game chose
        old["unskilled"] = "minus_ten"
    if old.get("initiative") and old.get("last_turn", {}) is None:  # it is now stored whose turn it is
        del old["last_turn"]
    old.pop("opposed", None)  # a side of an exchange always is
    return old


def _roll_of_one_line(result):
    parts = []
    for term, faces in zip(result["terms"], result["faces"], strict=True):
        if parts:
            parts.append(" + " if term["sign"] > 0 else " - ")
        parts.append({"sides": term["sides"], "faces": faces} if faces else str(term["count"]))
    return {"lines": [{"rolls": [{"parts": parts, "total": result["total"]}]}]}


def _action(old):
    exchange = {name: old.pop(name) for name in _OF_THE_EXCHANGE if name in old}
    action = {_RENAMED_IN_AN_ACTION.get(name, name): value for name, value in old.items()}
    for side in ("attack", "defense"):
        if exchange.get(side, {}).get("options") == {}:  # the action has the options
            del exchange[side]["options"]
    if arms := action.pop("arms", None):
        action |= {"name": arms["name"], "action": {"damage": arms["damage"]}}
        action["numbers"] = arms.get("numbers", {})
    return action | {"type": "action", "exchanges": [exchange]}


def _check_targets(connection, entries):
    before = {(entry["id"], entry["target_id"]) for entry in entries if entry["target_id"]}
    after = set(map(tuple, connection.execute(select(TargetRow.entry_id, TargetRow.sheet_id))))
    assert before == after, f"These entries' targets differ: {sorted(before ^ after)[:5]}"


def _check_cards(connection, rows):
    """Checks the boards and the requests' cards, which schema 0001 kept with their campaigns and entries."""
    before = set()
    for row in rows["campaigns"]:
        if row["board_message_id"]:
            board = [row[f"board_{name}"] for name in ("channel_id", "message_id", "due", "shown")]
            before.add((row["id"], 0, *board))
    for row in rows["entries"]:
        if row["kind"] == "ask" and (card := json.loads(row["detail"])["card"]):
            before.add((row["campaign_id"], row["number"], card["channel_id"], card["message_id"], 0, 0))
    names = ("campaign_id", "number", "channel_id", "message_id", "due", "shown")
    after = set(map(tuple, connection.execute(select(*(getattr(LiveCard, name) for name in names)))))
    assert before == after, f"These live cards differ: {sorted(before ^ after)[:5]}"
