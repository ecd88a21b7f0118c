"""Stores the log as plain, whole JSON, with each roll's options, channel and authors.

It also marks the secret rolls that wait, notes the maximum at which each pool was hurt, stores whose
turn it is in each fight, gives each draft a kind, lets an entry have several targets, and makes room for
sessions, reminders and GMs' roles.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import op
from alembic.operations import BatchOperations
from alembic.util.pyfiles import load_python_file

revision = "0003"
down_revision = "0002"

Json = dict[str, Any]

# Loaded by path, as Alembic loads this file: a program that runs the bot may have its own `migrations`.
_OLD_ROWS = Path(__file__).parents[1] / "old_rows"
packed_log = load_python_file(_OLD_ROWS, "packed_log.py")
old_rolls = load_python_file(_OLD_ROWS, "rolls.py")
old_drafts = load_python_file(_OLD_ROWS, "drafts.py")
old_fights = load_python_file(_OLD_ROWS, "fights.py")

_ROWS_AT_ONCE = 2_000
_WORDS = re.compile(r'"(?:reason|note)":("(?:[^"\\]|\\.)+")')
_REASON = re.compile(r'"reason":"(?:[^"\\]|\\.)+"')
_ANYONE = "anyone"
# Only a note that is labels, signs, dice and numbers to its end, since `[Longbow] - 150 ft` is no sum.
_LABEL = r"\[[^\W\d_][^\[\]\d+;]*\]"
_SUM_TAKEN_FOR_A_NOTE = re.compile(rf" # (?={_LABEL}(?: ?[-+*/] ?(?:\d*d)?\d+(?: ?{_LABEL})?)+(?:;|$))")


def upgrade() -> None:
    for column in ("channel_id", "applied_in", "note_by", "options_by"):
        op.add_column("entries", sa.Column(column, sa.BigInteger))
    _hold_rolls()
    _keep_npcs_healing_from_players()
    _drop_undos_of_what_was_erased()
    _name_the_authors_of_copied_words()
    chose_ignored = _write_out_unskilled_in_the_log()
    _make_unskilled_minus_ten(chose_ignored)
    _take_unskilled_out_of_requests()
    _note_the_maximum_of_each_hurt_pool()
    _store_whose_turn_it_is()
    _leave_room_between_ids()
    _point_undos_of_reveals_at_their_rolls()
    _convert_drafts()
    _allow_several_drafts()
    _add_sessions_reminders_and_roles()
    _allow_several_targets()  # while the log is still small, since SQLite copies it for this
    # These come last, since the steps above search the log for fields that were left out when empty.
    _store_entries_whole()
    _store_changes_whole()
    _store_saved_rolls_whole()
    _keep_places_of_erased_targets()


def _rows(query: str) -> Iterator[sa.Row[*tuple[Any, ...]]]:
    return iter(op.get_bind().execute(sa.text(query)))


def _update(statement: str, rows: list[Json]) -> None:
    if rows:
        op.get_bind().execute(sa.text(statement), rows)


def _read(stored: str) -> Json:
    document: Json = json.loads(packed_log.as_json(stored))
    return document


def _written(document: Json) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def _update_changes(rows: list[Json]) -> None:
    _update("UPDATE changes SET change = :change WHERE entry_id = :entry AND position = :at", rows)


def _update_conditions(rows: list[Json]) -> None:
    _update("UPDATE standings SET condition = :now WHERE campaign_id = :campaign AND sheet_id = :sheet", rows)


def _hold_rolls() -> None:
    """Marks secret rolls as applied, unless their dice are still to fall, and blind ones as waiting."""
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
    """Marks as GM-only each entry that names several characters and changed only NPCs."""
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
    """Works out who wrote a note or a reason, which Again, a saved roll and an answer each copy.

    A copy is for the same character, so the author is whoever first used those very words for it. A shared
    roll and a request are for anyone. None is someone who was erased.
    """

    def __init__(self) -> None:
        self._first: dict[tuple[int, int | str | None, str], int | None] = {}

    def author(
        self, campaign_id: int, sheet: int | str | None, words: list[str], user_id: int | None
    ) -> int | None:
        """Notes that this person used those words for that sheet, and returns who wrote them."""
        for text in filter(None, words):
            first = self._first.setdefault((campaign_id, sheet, text), user_id)
            author = self._first.get((campaign_id, _ANYONE, text), first)
            if author != user_id:
                return author
        return user_id

    def share(self, campaign_id: int, words: list[str], author: int | None) -> None:
        for text in filter(None, words):
            self._first.setdefault((campaign_id, _ANYONE, text), author)


def _name_the_authors_of_copied_words() -> None:
    """Lets /forget find each copy of someone's words, and erases those that an earlier /forget left."""
    writers, entries, changes = _Writers(), [], []
    saved_rolls: dict[tuple[int, str], Json] = {}
    with_words = """SELECT id, campaign_id, kind, actor_id, entries.sheet_id, note, detail, position, change
        FROM entries LEFT JOIN changes ON entry_id = id AND scene_of IS NOT NULL AND owner_before IS NOT NULL
        WHERE note <> '' OR detail LIKE '%"reason":"%' OR detail LIKE '%"note":"%' OR change IS NOT NULL
        ORDER BY id, position"""
    for row in _rows(with_words):
        if row.change:
            change = _read(row.change)
            saved = change["before"] or change["after"]
            _attribute_saved(writers, row.campaign_id, saved)
            _count_what_follows_a_label(saved["repeat"])
            saved_rolls[row.campaign_id, _saved_key(saved)] = saved
            changes.append({"entry": row.id, "at": row.position, "change": _written(change)})
        elif entry := _attributed_entry(writers, row):
            entries.append(entry)
    columns = "detail = :detail, note_by = :note_by, options_by = :options_by"
    _update(f"UPDATE entries SET {columns} WHERE id = :id", entries)
    _update_changes(changes)

    rolls = []  # each is as the last change to it has it
    for row in _rows("SELECT id, campaign_id, saved FROM saved_rolls"):
        stored = json.loads(row.saved)
        latest = saved_rolls.get((row.campaign_id, _saved_key(stored)), stored)
        rolls.append({"id": row.id, "saved": _written(latest)})
    _update("UPDATE saved_rolls SET saved = :saved WHERE id = :id", rolls)


def _attributed_entry(writers: _Writers, row: sa.Row[*tuple[Any, ...]]) -> Json | None:
    """Returns an entry's columns with its authors, or None if it stays as it is."""
    note, detail = row.note, row.detail
    expanded = packed_log.as_json(detail or "")
    words = [json.loads(found) for found in _WORDS.findall(expanded)]
    note_by = writers.author(row.campaign_id, row.sheet_id, [note], row.actor_id)
    options_by = writers.author(row.campaign_id, row.sheet_id, words, row.actor_id)
    if row.kind == "ask":
        writers.share(row.campaign_id, [note, *words], row.actor_id)
    if options_by is None and _REASON.search(expanded):
        detail = _REASON.sub('"reason":"withheld"', expanded)
    if note_by == options_by == row.actor_id and detail == row.detail:
        return None
    return {"id": row.id, "detail": detail, "note_by": note_by, "options_by": options_by}


def _attribute_saved(writers: _Writers, campaign_id: int, saved: Json) -> None:
    repeat, saved_by = saved["repeat"], saved["saved_by"]
    options, sheet_id = repeat["options"], repeat.get("character_id")
    notes = [line.partition(" # ")[2] for line in str(options.get("dice", "")).split("; ")]
    words = {"note": [repeat.get("note", "")], "options": [options.get("reason", ""), *notes]}
    authors = {part: writers.author(campaign_id, sheet_id, texts, saved_by) for part, texts in words.items()}
    if saved.get("shared"):
        for part, texts in words.items():
            writers.share(campaign_id, texts, authors[part])
    if authors["options"] is None and "reason" in options:
        options["reason"] = "withheld"
    repeat["authors"] = {part: author for part, author in authors.items() if author != saved_by}


def _saved_key(saved: Json) -> str:
    return f"{saved['saved_by']} {saved.get('shared', False)} {saved['name']}"


def _count_what_follows_a_label(repeat: Json) -> None:
    """Mends a saved `1d8 [cold] + 3`, which was stored with all but the 1d8 as its note."""
    if repeat["command"] == "roll":
        repeat["options"]["dice"] = _SUM_TAKEN_FOR_A_NOTE.sub(" ", repeat["options"]["dice"])


def _write_out_unskilled_in_the_log() -> dict[int, bool]:
    """Writes `ignored` where a change of the rule left it out. Says by campaign whether a GM chose that."""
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
    return chosen


def _make_unskilled_minus_ten(chose_ignored: dict[int, bool]) -> None:
    scenes = []
    for row in _rows("SELECT id, scene FROM campaigns"):
        scene = json.loads(row.scene)
        if scene["rules"].get("unskilled") == "ignored" and not chose_ignored.get(row.id):
            scene["rules"]["unskilled"] = "minus_ten"
            scenes.append({"id": row.id, "scene": _written(scene)})
    _update("UPDATE campaigns SET scene = :scene WHERE id = :id", scenes)


def _take_unskilled_out_of_requests() -> None:
    """Lets each request follow the rule as it is at the tap."""
    requests = []
    for row in _rows("SELECT id, detail FROM entries WHERE kind = 'ask'"):
        request = _read(row.detail)
        if request["ask"].pop("unskilled", None):
            requests.append({"id": row.id, "detail": _written(request)})
    _update("UPDATE entries SET detail = :detail WHERE id = :id", requests)


def _note_the_maximum_of_each_hurt_pool() -> None:
    """Gives each loss the maximum that it counts from, which the log holds with each change to a pool."""
    hurt_at: dict[tuple[int, int, str], int] = {}
    changes = []
    of_pools = """SELECT id, campaign_id, changes.sheet_id, position, change FROM changes
        JOIN entries ON id = entry_id WHERE change LIKE '%{"pool":%' ORDER BY id, position"""
    for row in _rows(of_pools):
        change = _read(row.change)
        for before, after in change.get("reserves", ()):
            if "pool" not in before:
                continue
            name = _folded(before["pool"])
            key = row.campaign_id, row.sheet_id, name
            earlier = hurt_at.get(key) or _counted_from(before)
            # Stabilizing a pool under a lowered maximum did not hurt it there.
            lost = before.get("lost", 0)
            same_loss = lost > 0 and after.get("lost", 0) == lost
            hurt_at[key] = earlier if same_loss else _counted_from(after)
            for side, maximum in (("before", earlier), ("after", hurt_at[key])):
                if loss := change[side].get("losses", {}).get(name):
                    loss["maximum"] = maximum
        changes.append({"entry": row.id, "at": row.position, "change": _written(change)})
    _update_changes(changes)

    conditions = []
    for row in _rows("SELECT campaign_id, sheet_id, condition FROM standings WHERE condition IS NOT NULL"):
        condition = json.loads(row.condition)
        pools = [name for name in condition["losses"] if (row.campaign_id, row.sheet_id, name) in hurt_at]
        for name in pools:
            condition["losses"][name]["maximum"] = hurt_at[row.campaign_id, row.sheet_id, name]
        if pools:
            conditions.append(
                {"campaign": row.campaign_id, "sheet": row.sheet_id, "now": _written(condition)}
            )
    _update_conditions(conditions)


def _counted_from(pool: Json) -> int:
    """Returns the maximum that a loss counts from, which was at least that loss when it was dealt."""
    return int(max(pool["maximum"], pool.get("lost", 0)))


def _folded(name: str) -> str:
    """Returns a stored name as it is spelled in the keys of `losses`."""
    for _ in range(2):
        name = unicodedata.normalize("NFKC", name).casefold()
    name = " ".join(unicodedata.normalize("NFC", name).split())
    return name.translate(str.maketrans("‘’“”\u2010‑‒–—−", "''\"\"------"))


def _store_whose_turn_it_is() -> None:
    """Records the turn on the fighter whose it is, and has each tracker drawn again."""
    op.add_column("campaigns", sa.Column("turn_moved_in", sa.BigInteger))
    op.execute("UPDATE live_cards SET due = due + 1 WHERE kind = 'tracker'")
    conditions = []
    for campaign in list(_rows("SELECT id, scene FROM campaigns")):
        fight = json.loads(campaign.scene).get("fight")
        if fight is None:
            continue
        fighters = f"""SELECT sheets.id, folded, owner_id, hidden, sheet, in_party, condition FROM standings
            JOIN sheets ON sheets.id = sheet_id WHERE standings.campaign_id = {campaign.id} AND in_fight"""
        rows = list(_rows(fighters))
        with_the_turn = old_fights.with_the_turn_stored(fight, rows)
        for row in rows:
            before, after = json.loads(row.condition), with_the_turn[row.id]
            if before == after:
                continue
            conditions.append({"campaign": campaign.id, "sheet": row.id, "now": _written(after)})
            if fight["last_next"]:  # so that Back takes this back too
                change = {"type": "condition", "before": before, "after": after, "reserves": []}
                _append_change(campaign.id, fight["last_next"], row.id, change)
    _update_conditions(conditions)
    _note_whose_turn_each_next_ended()


def _append_change(campaign_id: int, number: int, sheet_id: int, change: Json) -> None:
    _update(
        f"""INSERT INTO changes (entry_id, position, sheet_id, change)
        SELECT entry_id, max(position) + 1, {sheet_id}, :change FROM changes JOIN entries ON id = entry_id
        WHERE campaign_id = {campaign_id} AND number = {number} GROUP BY entry_id""",
        [{"change": _written(change)}],
    )


def _note_whose_turn_each_next_ended() -> None:
    """Lets Back return the turn to that fighter. Its change is the first of the entry."""
    changes = []
    first_changes = """SELECT id, change FROM changes JOIN entries ON id = entry_id
        WHERE kind = 'fight_next' AND position = 0 AND changes.sheet_id IS NOT NULL"""
    for row in _rows(first_changes):
        change = _read(row.change)
        change["before"]["last_turn"] = change["after"]["last_turn"] | {"ended": False}
        changes.append({"entry": row.id, "at": 0, "change": _written(change)})
    _update_changes(changes)


def _leave_room_between_ids() -> None:
    """Makes each of PostgreSQL's sequences count in steps that hold the random part of an id."""
    if op.get_bind().dialect.name != "postgresql":
        return
    for table in ("campaigns", "sheets", "entries", "drafts", "saved_rolls"):
        op.execute(f"ALTER SEQUENCE {table}_id_seq INCREMENT BY {2**24}")


def _point_undos_of_reveals_at_their_rolls() -> None:
    """Makes an undo that names a Reveal name its roll, which is what schema 0001 meant by that."""
    the_reveal = """FROM entries AS reveal WHERE reveal.campaign_id = entries.campaign_id
        AND reveal.number = entries.refers_to AND reveal.kind = 'reveal' AND reveal.detail IS NULL"""
    op.execute(
        f"""UPDATE entries SET refers_to = (SELECT reveal.refers_to {the_reveal})
        WHERE kind = 'undo' AND EXISTS (SELECT 1 {the_reveal})"""
    )


def _convert_drafts() -> None:
    """Converts each import preview that is still open. They go one at a time, since each can be large."""
    for draft_id in [row.id for row in _rows("SELECT id FROM drafts")]:
        [row] = _rows(f"SELECT draft FROM drafts WHERE id = {draft_id}")
        draft = old_drafts.convert_draft(json.loads(row.draft)) | {"kind": "import"}
        _update(
            "UPDATE drafts SET draft = :draft WHERE id = :id", [{"id": draft_id, "draft": _written(draft)}]
        )


@contextmanager
def _altering(table: str) -> Iterator[BatchOperations]:
    """Alters a table. SQLite copies it for that, and would forget the ids that it has used."""
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    used = []
    if is_sqlite:
        used = [{"seq": row.seq} for row in _rows(f"SELECT seq FROM sqlite_sequence WHERE name = '{table}'")]
    with op.batch_alter_table(table, table_kwargs={"sqlite_autoincrement": True}) as batch:
        yield batch
    if is_sqlite:
        op.execute(f"DELETE FROM sqlite_sequence WHERE name = '{table}'")
        _update(f"INSERT INTO sqlite_sequence (name, seq) VALUES ('{table}', :seq)", used)


def _allow_several_drafts() -> None:
    """Adds the column `kind`, and drops the rule of one draft for each person."""
    op.add_column("drafts", sa.Column("kind", sa.Text))
    op.execute("UPDATE drafts SET kind = 'import'")
    with _altering("drafts") as drafts:
        drafts.alter_column("kind", existing_type=sa.Text, nullable=False)
        drafts.drop_constraint("uq_drafts_campaign_id_user_id", type_="unique")
    op.create_index("ix_drafts_of_a_user", "drafts", ["campaign_id", "user_id"])


def _add_sessions_reminders_and_roles() -> None:
    """Adds their table and columns. Old entries get no session: a recap needs a channel, which they lack."""
    op.add_column("campaigns", sa.Column("gm_roles", sa.Text, nullable=False, server_default="[]"))
    for column in ("last_entry_at", "remind_at"):
        op.add_column("campaigns", sa.Column(column, sa.BigInteger))
    op.add_column("campaigns", sa.Column("reminded_turn", sa.Text))
    op.add_column("entries", sa.Column("reminded", sa.Boolean))
    is_set = sa.text("remind_at IS NOT NULL")
    op.create_index(
        "ix_campaigns_remind_at", "campaigns", ["remind_at"], sqlite_where=is_set, postgresql_where=is_set
    )
    op.create_table(
        "sessions",
        sa.Column("campaign_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("first_number", sa.BigInteger, nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_sessions_campaign_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "first_number", name="pk_sessions"),
    )


def _allow_several_targets() -> None:
    """Moves each entry's target to a table of its own."""
    key = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "targets",
        sa.Column("entry_id", key, nullable=False),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("sheet_id", key),
        sa.ForeignKeyConstraint(["entry_id"], ["entries.id"], name="fk_targets_entry_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["sheet_id"], ["sheets.id"], name="fk_targets_sheet_id", ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("entry_id", "position", name="pk_targets"),
    )
    op.execute(
        """INSERT INTO targets (entry_id, position, sheet_id)
        SELECT id, 0, target_id FROM entries WHERE target_id IS NOT NULL"""
    )
    op.create_index("ix_targets_sheet_id_entry_id", "targets", ["sheet_id", "entry_id"])
    op.drop_index("ix_entries_target", "entries")
    with _altering("entries") as entries:
        entries.drop_constraint("fk_entries_target_id", type_="foreignkey")
        entries.drop_column("target_id")


def _keep_places_of_erased_targets() -> None:
    """Gives an empty row of `targets` to each action whose target was erased, since it has one exchange."""
    op.execute(
        """INSERT INTO targets (entry_id, position) SELECT id, 0 FROM entries
        WHERE detail LIKE '%{"type":"action",%' AND NOT EXISTS (SELECT 1 FROM targets WHERE entry_id = id)"""
    )


def _ranges_of_entries() -> Iterator[tuple[int, int]]:
    """Yields the first and last id of a few entries at a time, so that a long log need not fit in memory."""
    last = 0
    while True:
        batch = f"SELECT id FROM entries WHERE id > {last} ORDER BY id LIMIT {_ROWS_AT_ONCE}"
        ids = [row.id for row in _rows(batch)]
        if not ids:
            return
        last = ids[-1]
        yield ids[0], last


def _store_entries_whole() -> None:
    for first, last in _ranges_of_entries():
        entries = []
        for row in _rows(f"SELECT id, detail FROM entries WHERE id BETWEEN {first} AND {last}"):
            if row.detail is not None:
                detail = old_rolls.convert_detail(packed_log.read_whole(row.detail))
                entries.append({"id": row.id, "detail": _written(detail)})
        _update("UPDATE entries SET detail = :detail WHERE id = :id", entries)


def _store_changes_whole() -> None:
    for first, last in _ranges_of_entries():
        changes = []
        batch = f"SELECT entry_id, position, change FROM changes WHERE entry_id BETWEEN {first} AND {last}"
        for row in _rows(batch):
            change = packed_log.read_whole(row.change)
            if change["type"] == "saved":
                side = "before" if change["before"] else "after"
                change[side] = old_rolls.convert_saved_roll(change[side])
            changes.append({"entry": row.entry_id, "at": row.position, "change": _written(change)})
        _update_changes(changes)


def _store_saved_rolls_whole() -> None:
    rolls = []
    for row in _rows("SELECT id, saved FROM saved_rolls"):
        saved = old_rolls.convert_saved_roll(packed_log.read_whole(row.saved, "saved roll"))
        rolls.append({"id": row.id, "saved": _written(saved)})
    _update("UPDATE saved_rolls SET saved = :saved WHERE id = :id", rolls)
