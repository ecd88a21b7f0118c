"""Appends entries to the log, each with all that `state_write` has changed since the last one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import insert

from bot.play.core import display_names, log_read, lookup, stale_cards
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import (
    SavedChange,
    SheetChange,
    Snapshot,
)
from bot.records.entry_number import EntryNumber
from bot.records.log import (
    ANY_GM,
    FOLLOW_UPS,
    Amendment,
    Changed,
    CharacterRef,
    Detail,
    Kind,
    LogEntry,
    Person,
    Request,
    Roll,
    shown_detail,
)
from bot.records.repeats import Authors
from bot.records.rolls import GameRoll, Visibility
from bot.store.models import ChangeRow, EntryRow, SessionRow, TargetRow, true_or_null

LONGEST_GAP_IN_A_SESSION = 6 * 60 * 60  # seconds

_ADD_ENTRY = insert(EntryRow).returning(EntryRow.id)
_ADD_TARGET = insert(TargetRow)
_ADD_CHANGE = insert(ChangeRow)
_THE_ACTOR = Authors()


def amend(entry: EntryRow, detail: Detail | Amendment) -> None:
    """Replaces an entry's detail, and keeps the columns that follow from it in step."""
    entry.detail = detail
    entry.unsettled = true_or_null(_is_unsettled(detail))
    entry.waiting = true_or_null(entry.is_held and _is_listed_while_held(detail, entry.visibility))


def follow_up(table: Table, kind: Kind, roll: EntryRow, detail: Roll) -> LogEntry:
    """Logs what came of a roll later, with every change since the last entry. `detail` is the roll now."""
    before = roll.detail
    assert kind in FOLLOW_UPS
    assert isinstance(before, Roll)
    character, targets = lookup.pick_sides(roll, lookup.by_ids(table, roll.sheet_ids))
    visibility, gm_only = _readers_of_follow_up(kind, roll)
    settles = kind in ("reveal", "apply")
    if settles:
        _mark_settled(table, kind, roll)
    amend(roll, detail)

    amendment = None
    if settles and not table.unlogged:  # there is nothing to undo, so the entry needs no copy of the roll
        targets = []
    else:
        amendment = Amendment(before=before, after=detail)
    logged = log(
        table,
        kind,
        character,
        targets=targets,  # so that /forget finds the amendment
        detail=amendment,
        refers_to=roll.number,
        gm_only=gm_only,
        visibility=visibility,
        channel_of=roll,
    )
    if settles and not log_read.recall_one(table, roll, ANY_GM).is_undoable:
        roll.stands_since = None
    return logged


@contextmanager
def changes_held_back(table: Table) -> Iterator[None]:
    """Keeps the changes so far out of any entry that the block logs, for the first one after it."""
    changes = list(table.unlogged)
    positions = dict(table.unlogged_conditions)
    table.unlogged.clear()
    table.unlogged_conditions.clear()
    yield
    assert not table.unlogged
    table.unlogged += changes
    table.unlogged_conditions |= positions


def mark_undone(entry: EntryRow, number: EntryNumber) -> None:
    """Records that the entry of that number undid this one."""
    entry.undone_by = number
    entry.stands_since = None


def mark_restored(entry: EntryRow, stands_since: EntryNumber | None) -> None:
    """Records that an undone entry holds again."""
    entry.undone_by = None
    entry.stands_since = stands_since


def log(
    table: Table,
    kind: Kind,
    about: Character | None = None,
    *,
    targets: Sequence[Character | None] = (),
    detail: Detail | Amendment | None = None,
    note: str = "",
    visibility: Visibility = "public",
    gm_only: bool | None = None,
    member: Person | None = None,
    refers_to: EntryNumber | None = None,
    held: bool = False,
    authors: Authors = _THE_ACTOR,
    channel_of: EntryRow | None = None,
) -> LogEntry:
    """Appends an entry that holds every change since the last one, and returns it as the caller may see it.

    Unless `gm_only` says otherwise, what touches only NPCs is for GMs only.
    An entry that tells of another takes the `channel_of` that one, so that it has the same readers.
    """
    if gm_only is None:
        gm_only = _concerns_only_npcs(about, table.unlogged)
    member_id = None
    member_name = None
    if member:
        display_names.remember(table, member)
        member_id, member_name = member
    campaign = table.campaign
    campaign.last_number += 1
    _note_the_time(table)
    applied_in = None
    if kind == "roll" and visibility != "public" and not held:
        applied_in = campaign.last_number
    logged = LogEntry(
        campaign_id=campaign.id,
        campaign=campaign.name,
        number=campaign.last_number,
        turn=campaign.state.turn,
        at=table.caller.now,
        actor_id=table.caller.user_id,
        actor_name=table.caller.name,
        kind=kind,
        who=_ref_of(about),
        targets=tuple(_ref_of(target) for target in targets),
        member_name=member_name,
        visibility=visibility,
        gm_only=gm_only,
        note=note,
        detail=shown_detail(detail),
        changes=tuple(table.unlogged),
        refers_to=refers_to,
        applied_in=applied_in,
        waiting=held and _is_listed_while_held(detail, visibility),
        named_a_hidden_npc=table.named_a_hidden_npc,
    )
    entry_id = _insert_entry(table, logged, detail, member_id, authors, channel_of)
    _insert_targets(table, entry_id, logged.targets)
    _insert_changes(table, entry_id, logged.changes)
    stale_cards.note_entry(table, refers_to)
    table.unlogged.clear()
    table.unlogged_conditions.clear()
    logged = replace(logged, id=entry_id)
    table.new_entries.append(logged)
    return logged.seen_by(table.viewer)


def _note_the_time(table: Table) -> None:
    """Records when the campaign was last played, and begins a session with the new entry after a long gap."""
    campaign = table.campaign
    now = table.caller.now
    if campaign.last_entry_at is None or now - campaign.last_entry_at > LONGEST_GAP_IN_A_SESSION:
        table.session.add(SessionRow(campaign_id=campaign.id, first_number=campaign.last_number))
    campaign.last_entry_at = now


def _readers_of_follow_up(kind: Kind, roll: EntryRow) -> tuple[Visibility, bool]:
    """Returns the visibility of a follow-up to that roll, and whether it is for GMs only."""
    if kind == "reveal":
        return "public", False
    if kind == "apply":  # whoever knows of the roll learns what it dealt, and no more
        return roll.visibility, roll.gm_only
    return "public", roll.is_concealed


def _mark_settled(table: Table, kind: Kind, roll: EntryRow) -> None:
    """Records on a concealed roll that the next entry reveals or applies it."""
    if kind == "reveal":
        roll.revealed_in = table.next_number
        roll.gm_only = False
    else:
        roll.applied_in = table.next_number


def _concerns_only_npcs(about: Character | None, changes: list[Changed]) -> bool:
    if about:
        return about.npc
    if not changes:
        return False
    return all(changed.who is not None and changed.who.npc for changed in changes)


def _insert_entry(
    table: Table,
    logged: LogEntry,
    detail: Detail | Amendment | None,
    member_id: int | None,
    authors: Authors,
    channel_of: EntryRow | None,
) -> int:
    """Inserts an entry's row, and returns its id. The parameters after `logged` are what it lacks."""
    columns = {
        "campaign_id": logged.campaign_id,
        "number": logged.number,
        "at": logged.at,
        "turn": logged.turn,
        "kind": logged.kind,
        "actor_id": logged.actor_id,
        "actor_name": logged.actor_name,
        "visibility": logged.visibility,
        "gm_only": logged.gm_only,
        "note": logged.note,
        "refers_to": logged.refers_to,
        "applied_in": logged.applied_in,
        "sheet_id": _id_of(logged.who),
        "waiting": true_or_null(logged.waiting),
        "detail": detail,
        "unsettled": true_or_null(_is_unsettled(detail)),
        "member_id": member_id,
        "note_by": authors.note,
        "options_by": authors.options,
        "channel_id": table.caller.audience_id,
        "stands_since": None,
        "interaction_id": None,
    }
    if channel_of:
        columns["channel_id"] = channel_of.channel_id
    if logged.is_undoable and logged.kind != "undo":
        columns["stands_since"] = logged.number
    if not table.new_entries:
        columns["interaction_id"] = table.caller.interaction_id
    return table.session.connection().execute(_ADD_ENTRY, columns).scalar_one()


def _insert_targets(table: Table, entry_id: int, targets: Sequence[CharacterRef | None]) -> None:
    rows = []
    for position, who in enumerate(targets):
        rows.append({"entry_id": entry_id, "position": position, "sheet_id": _id_of(who)})
    if rows:
        table.session.connection().execute(_ADD_TARGET, rows)


def _insert_changes(table: Table, entry_id: int, changes: tuple[Changed, ...]) -> None:
    rows = []
    for position, (who, change) in enumerate(changes):
        row = {
            "entry_id": entry_id,
            "position": position,
            "sheet_id": _id_of(who),
            "change": change,
            "scene_of": None,
            "owner_before": None,
            "owner_after": None,
        }
        if who is None:
            row["scene_of"] = table.campaign.id
        if isinstance(change, SavedChange):
            row["owner_before"] = change.saved.saved_by
            row["owner_after"] = change.saved.saved_by
        elif isinstance(change, SheetChange):
            row["owner_before"] = _owner_id_of(change.before)
            row["owner_after"] = _owner_id_of(change.after)
        rows.append(row)
    if rows:
        table.session.connection().execute(_ADD_CHANGE, rows)


def _ref_of(character: Character | None) -> CharacterRef | None:
    return character.who if character else None


def _id_of(who: CharacterRef | None) -> int | None:
    return who.id if who else None


def _owner_id_of(snapshot: Snapshot | None) -> int | None:
    return snapshot.owner_id if snapshot else None


def _is_unsettled(detail: Detail | Amendment | None) -> bool:
    """Says whether the detail is a request, or a roll that waits for someone's tap."""
    if isinstance(detail, GameRoll):
        return detail.unsettled
    return isinstance(detail, Request)


def _is_listed_while_held(detail: Detail | Amendment | None, visibility: Visibility) -> bool:
    """Says whether a held roll is listed as waiting. A blind one always is, since nobody has seen it yet."""
    if visibility == "blind":
        return True
    return isinstance(detail, GameRoll) and detail.has_consequences
