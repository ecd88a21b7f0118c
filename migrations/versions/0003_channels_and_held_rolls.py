"""Each entry's channel and authors, secret rolls that wait, and the maximum at which a pool was hurt."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Json = dict[str, Any]

# Schema 0002 stores the log as JSON without its defaults, and with a control character for each of these.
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
_WORDS = re.compile(r'"(?:reason|note)":("(?:[^"\\]|\\.)+")')
_REASON = re.compile(r'"reason":"(?:[^"\\]|\\.)+"')


def upgrade() -> None:
    for column in ("channel_id", "applied_in", "note_by", "options_by"):
        op.add_column("entries", sa.Column(column, sa.BigInteger))
    _hold_rolls()
    _keep_npcs_healing_from_players()
    _drop_undos_of_what_was_erased()
    _name_the_authors_of_copied_words()
    _count_what_follows_a_label()
    _make_unskilled_minus_ten()
    _note_the_maximum_of_each_hurt_pool()
    _leave_room_between_ids()


def _rows(query: str) -> Iterator[sa.Row[*tuple[Any, ...]]]:
    return iter(op.get_bind().execute(sa.text(query)))


def _update(statement: str, rows: list[Json]) -> None:
    if rows:
        op.get_bind().execute(sa.text(statement), rows)


def _read(stored: str) -> Json:
    document: Json = json.loads(stored.translate(_EXPAND))
    return document


def _written(document: Json) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def _update_changes(rows: list[Json]) -> None:
    _update("UPDATE changes SET change = :change WHERE entry_id = :entry AND position = :at", rows)


def _hold_rolls() -> None:
    """A stored secret roll has paid, unless its dice are still to fall. A blind one waits."""
    op.add_column("entries", sa.Column("waiting", sa.Boolean))
    op.execute(
        """UPDATE entries SET applied_in = number
        WHERE kind = 'roll' AND visibility = 'secret' AND detail NOT LIKE '{"type":"challenge"%'"""
    )
    op.execute("UPDATE entries SET waiting = true WHERE visibility = 'blind' AND revealed_in IS NULL")
    op.drop_index("ix_entries_waiting", "entries")
    waiting = sa.text("waiting")
    columns = ["campaign_id", "number"]
    op.create_index("ix_entries_waiting", "entries", columns, sqlite_where=waiting, postgresql_where=waiting)


def _keep_npcs_healing_from_players() -> None:
    """An entry about several that changed only NPCs is for GMs only."""
    changed = "SELECT 1 FROM changes JOIN sheets ON sheets.id = changes.sheet_id WHERE entry_id = entries.id"
    op.execute(
        f"""UPDATE entries SET gm_only = true
        WHERE kind IN ('damage', 'heal', 'stabilize') AND sheet_id IS NULL
        AND EXISTS ({changed}) AND NOT EXISTS ({changed} AND owner_id IS NOT NULL)"""
    )


def _drop_undos_of_what_was_erased() -> None:
    op.execute(
        """UPDATE entries SET stands_since = NULL
        WHERE stands_since IS NOT NULL AND kind NOT IN ('roll', 'ask', 'close', 'choice', 'defend', 'injury')
        AND NOT EXISTS (SELECT 1 FROM changes WHERE entry_id = entries.id)"""
    )


class _Writers:
    """Takes whoever first used some words in a campaign for their author. None is someone who was erased."""

    def __init__(self) -> None:
        self._first: dict[tuple[int, str], int | None] = {}

    def author(self, campaign_id: int, words: list[str], user_id: int | None) -> int | None:
        """Notes that this person used those words, and returns the author of the first that is another's."""
        authors = [self._first.setdefault((campaign_id, text), user_id) for text in words if text]
        return next((author for author in authors if author not in (None, user_id)), user_id)


def _name_the_authors_of_copied_words() -> None:
    """Again, a saved roll and an answer each copy a note or a reason, which /forget must find."""
    writers, amended = _Writers(), []
    saved_authors: dict[tuple[int, str], Json] = {}
    with_words = """SELECT id, campaign_id, number, kind, actor_id, refers_to, note, detail, position, change
        FROM entries LEFT JOIN changes ON entry_id = id AND scene_of IS NOT NULL AND owner_before IS NOT NULL
        WHERE note <> '' OR detail LIKE '%"reason":"%' OR detail LIKE '%"note":"%' OR change IS NOT NULL
        ORDER BY id, position"""
    erased: set[tuple[int, int]] = set()  # the campaign and number of each entry whose author was erased
    changes = []
    for row in _rows(with_words):
        if row.change:
            change = _read(row.change)
            saved = change["before"] or change["after"]
            key = row.campaign_id, _saved_key(saved)
            if row.kind != "saved_remove" or key not in saved_authors:
                saved_authors[key] = _authors_of_saved(writers, row.campaign_id, saved)
            saved["repeat"]["authors"] = saved_authors[key]
            changes.append({"entry": row.id, "at": row.position, "change": _written(change)})
            continue
        detail = (row.detail or "").translate(_EXPAND)
        words = [json.loads(found) for found in _WORDS.findall(detail)]
        if not (words or row.note):
            continue
        note, stored = row.note, row.detail
        is_erased = (row.campaign_id, row.refers_to) in erased if row.refers_to else row.actor_id is None
        if is_erased:  # /forget left its reasons, and its note on any answers
            erased.add((row.campaign_id, row.number))
            note, stored, words = "", _REASON.sub('"reason":"withheld"', detail), []
        note_by = writers.author(row.campaign_id, [note], row.actor_id)
        options_by = writers.author(row.campaign_id, words, row.actor_id)
        if is_erased or {note_by, options_by} != {row.actor_id}:
            amended.append({"id": row.id, "note": note, "detail": stored, "by": note_by, "and": options_by})
    _update(
        "UPDATE entries SET note = :note, detail = :detail, note_by = :by, options_by = :and WHERE id = :id",
        amended,
    )
    _update_changes(changes)
    rolls = []
    for row in _rows("SELECT id, campaign_id, saved FROM saved_rolls"):
        saved = json.loads(row.saved)
        saved["repeat"]["authors"] = saved_authors.get((row.campaign_id, _saved_key(saved)), {})
        rolls.append({"id": row.id, "saved": _written(saved)})
    _update("UPDATE saved_rolls SET saved = :saved WHERE id = :id", rolls)


def _saved_key(saved: Json) -> str:
    return f"{saved['saved_by']} {saved.get('shared', False)} {saved['name']}"


def _authors_of_saved(writers: _Writers, campaign_id: int, saved: Json) -> Json:
    repeat, saved_by = saved["repeat"], saved["saved_by"]
    words = [repeat["options"].get("reason", "")]
    # Only the sheet tells where a line's dice end and its note begins, so each ending may be the note.
    for line in str(repeat["options"].get("dice", "")).split(";"):
        pieces = line.split()
        words += [" ".join(pieces[start:]) for start in range(1, len(pieces))]
    authors = {
        "note": writers.author(campaign_id, [repeat.get("note", "")], saved_by),
        "options": writers.author(campaign_id, words, saved_by),
    }
    return {part: author for part, author in authors.items() if author != saved_by}


def _count_what_follows_a_label() -> None:
    """A saved `1d8 [cold] + 3` was stored with all but the 1d8 as its note."""
    taken_for_a_note = re.compile(r" # (?=\[[^\]]+\] ?[-+−] ?\w)")
    rolls, changes = [], []
    for row in _rows("SELECT id, saved FROM saved_rolls WHERE saved LIKE '% # [%'"):
        saved = json.loads(row.saved)
        options = saved["repeat"]["options"]
        if saved["repeat"]["command"] == "roll":
            options["dice"] = taken_for_a_note.sub(" ", options["dice"])
            rolls.append({"id": row.id, "saved": _written(saved)})
    _update("UPDATE saved_rolls SET saved = :saved WHERE id = :id", rolls)
    of_saved_rolls = """SELECT entry_id, position, change FROM changes
        WHERE scene_of IS NOT NULL AND owner_before IS NOT NULL AND change LIKE '% # [%'"""
    for row in _rows(of_saved_rolls):
        change = _read(row.change)
        repeat = (change["before"] or change["after"])["repeat"]
        if repeat["command"] == "roll":
            repeat["options"]["dice"] = taken_for_a_note.sub(" ", repeat["options"]["dice"])
            changes.append({"entry": row.entry_id, "at": row.position, "change": _written(change)})
    _update_changes(changes)


def _make_unskilled_minus_ten() -> None:
    """It was `ignored` wherever it was left out. A campaign keeps that only if a GM set it."""
    chosen: dict[int, bool] = {}
    changes = []
    of_the_scene = """SELECT id, campaign_id, kind, undone_by, position, change FROM changes
        JOIN entries ON id = entry_id WHERE scene_of IS NOT NULL AND owner_before IS NULL
        AND kind IN ('rules', 'import', 'undo') ORDER BY id, position"""
    for row in _rows(of_the_scene):
        change = _read(row.change)
        before, after = (
            change[side].setdefault("rules", {}).setdefault("unskilled", "ignored")
            for side in ("before", "after")
        )
        if before != after:
            changes.append({"entry": row.id, "at": row.position, "change": _written(change)})
            if row.kind != "undo" and row.undone_by is None:
                chosen[row.campaign_id] = row.kind == "rules" and after == "ignored"
    _update_changes(changes)

    scenes = []
    for row in _rows("SELECT id, scene FROM campaigns"):
        scene = json.loads(row.scene)
        if not chosen.get(row.id):
            scene["rules"]["unskilled"] = "minus_ten"
            scenes.append({"id": row.id, "scene": _written(scene)})
    _update("UPDATE campaigns SET scene = :scene WHERE id = :id", scenes)

    requests = []  # which now follow the rule as it is at the tap
    for row in _rows("SELECT id, detail FROM entries WHERE kind = 'ask'"):
        request = _read(row.detail)
        if request["ask"].pop("unskilled", None):
            requests.append({"id": row.id, "detail": _written(request)})
    _update("UPDATE entries SET detail = :detail WHERE id = :id", requests)


def _note_the_maximum_of_each_hurt_pool() -> None:
    """Each change to a pool holds its maximum at the time, and the last one gives today's loss its own."""
    latest: dict[tuple[int, int, str], int] = {}
    changes = []
    of_pools = """SELECT id, campaign_id, changes.sheet_id, position, change FROM changes
        JOIN entries ON id = entry_id WHERE change LIKE '%{"pool":%' ORDER BY id, position"""
    for row in _rows(of_pools):
        change = _read(row.change)
        pools = [reserve for reserve, _ in change.get("reserves", ()) if "pool" in reserve]
        for pool in pools:
            name = _folded(pool["pool"])
            latest[row.campaign_id, row.sheet_id, name] = pool["maximum"]
            for side in ("before", "after"):
                if loss := change[side].get("losses", {}).get(name):
                    loss["maximum"] = pool["maximum"]
        if pools:
            changes.append({"entry": row.id, "at": row.position, "change": _written(change)})
    _update_changes(changes)

    conditions = []
    for row in _rows("SELECT campaign_id, sheet_id, condition FROM standings WHERE condition IS NOT NULL"):
        condition = json.loads(row.condition)
        for name, loss in condition["losses"].items():
            loss["maximum"] = latest.get((row.campaign_id, row.sheet_id, name))
        conditions.append({"campaign": row.campaign_id, "sheet": row.sheet_id, "now": _written(condition)})
    _update(
        "UPDATE standings SET condition = :now WHERE campaign_id = :campaign AND sheet_id = :sheet",
        conditions,
    )


def _folded(name: str) -> str:
    """Returns a stored name as it is spelled in the keys of `losses`."""
    for _ in range(2):
        name = unicodedata.normalize("NFKC", name).casefold()
    name = " ".join(unicodedata.normalize("NFC", name).split())
    return name.translate(str.maketrans("‘’“”\u2010‑‒–—−", "''\"\"------"))


def _leave_room_between_ids() -> None:
    """Makes each of PostgreSQL's sequences count in steps that hold the random part of an id."""
    if op.get_bind().dialect.name != "postgresql":
        return
    for table in ("campaigns", "sheets", "entries", "drafts", "saved_rolls"):
        op.execute(f"ALTER SEQUENCE {table}_id_seq INCREMENT BY {2**24}")
