"""Every change goes through here, so that each is logged with its before and after."""

from dataclasses import replace

from sqlalchemy import insert, update
from sqlalchemy.orm.attributes import flag_modified

from bot.play.core import display_names, log_read, lookup, stale_cards
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import (
    CampaignState,
    Change,
    ConditionChange,
    PartyChange,
    PartyPlace,
    SavedChange,
    SheetChange,
    Snapshot,
    StateChange,
)
from bot.records.log import (
    ANY_GM,
    FOLLOW_UPS,
    Amendment,
    Changed,
    Detail,
    Kind,
    LogEntry,
    Person,
    Request,
    Roll,
)
from bot.records.repeats import Authors
from bot.records.rolls import GameRoll, Visibility
from bot.rules.condition import WHOLE, Condition
from bot.store.models import ChangeRow, EntryRow, Membership, SheetRow
from bot.text.names import fold

_ADD_ENTRY = insert(EntryRow).returning(EntryRow.id)
_ADD_CHANGE = insert(ChangeRow)
_THE_ACTOR = Authors()


def add_sheets(table: Table, snapshots: list[Snapshot]) -> list[Character]:
    rows = [
        SheetRow(
            server_id=table.caller.server_id,
            campaign_id=None if snapshot.owner_id else table.campaign.id,
            system=snapshot.sheet.system,
            revision=0,
            folded=fold(snapshot.name),
            **dict(snapshot),
        )
        for snapshot in snapshots
    ]
    table.session.add_all(rows)
    if any(row.owner_id == table.caller.user_id for row in rows):
        display_names.remember(table, table.person)
    table.session.flush()
    characters = [Character(row, None) for row in rows]
    for character, snapshot in zip(characters, snapshots, strict=True):
        join(table, character)
        table.unlogged.append(Changed(character.who, SheetChange(before=None, after=snapshot)))
    return characters


def set_sheet(table: Table, character: Character, after: Snapshot | None) -> None:
    """None deletes the character."""
    row, before = character.row, None if character.deleted else character.snapshot
    row.revision += 1
    row.folded = fold(after.name) if after else None
    if after:
        if after.owner_id != row.owner_id:  # the new owner has not chosen it with /sheet use
            table.session.execute(
                update(Membership).where(Membership.sheet_id == row.id).values(chosen_in=None)
            )
        row.name, row.owner_id, row.hidden, row.sheet = after.name, after.owner_id, after.hidden, after.sheet
        flag_modified(row, "sheet")  # or SQLAlchemy would miss a change in the order of entries alone
    table.unlogged.append(Changed(character.who, SheetChange(before=before, after=after)))


def set_condition(table: Table, character: Character, after: Condition) -> None:
    """An entry holds one change to a condition, however many steps made it."""
    if character.condition == after:
        return
    place = table.unlogged_conditions.setdefault(character.row.id, len(table.unlogged))
    earlier = table.unlogged[place].change.before if place < len(table.unlogged) else None
    before = earlier if isinstance(earlier, Condition) else character.condition
    membership = _membership(table, character)
    membership.condition = None if after == WHOLE else after
    membership.in_fight = bool(after.initiative or after.last_turn) or None
    reserves = before.reserves_changed(after, character.row.sheet)
    change = ConditionChange(before=before, after=after, reserves=reserves)
    table.unlogged[place : place + 1] = [Changed(character.who, change)]


def set_state(table: Table, after: CampaignState) -> None:
    if after != table.state:
        table.unlogged.append(Changed(None, StateChange(before=table.state, after=after)))
        table.campaign.state = after


def join(table: Table, character: Character) -> Membership:
    membership = _membership(table, character)
    if not membership.in_party:
        membership.in_party, membership.may_rejoin = True, False
        table.party_changed |= not character.npc
    return membership


def set_place(table: Table, character: Character, after: PartyPlace | None) -> None:
    """Changes its place in the party so that undo can put it back, which `join` and `leave` do not."""
    before = character.place
    if before == after:
        return
    membership = _membership(table, character)
    place = after or PartyPlace()
    membership.in_party = place.in_party
    membership.chosen_in = place.chosen_in
    membership.may_rejoin = place.may_rejoin
    if after is None and membership.condition is None:
        table.session.delete(membership)
        character.membership = None
    table.party_changed = True
    if not character.npc:  # an NPC is in its campaign for as long as it exists
        table.unlogged.append(Changed(character.who, PartyChange(before=before, after=after)))


def join_by_import(table: Table, character: Character, rank: int | None = None) -> None:
    """Puts it in the party. `rank` 1 was its owner's latest choice, and any made here is later still."""
    chosen_in = character.place.chosen_in if character.place else None
    if rank and not chosen_in:
        chosen_in = -rank
    set_place(table, character, PartyPlace(in_party=True, chosen_in=chosen_in))


def leave(table: Table, character: Character) -> None:
    membership = _membership(table, character)
    membership.in_party, membership.chosen_in = False, None
    table.party_changed = True


def make_usual(table: Table, character: Character) -> None:
    """Its owner's commands here use it when they name no character. The next entry logs that."""
    join(table, character).chosen_in = table.campaign.last_number + 1


def amend(entry: EntryRow, detail: Detail | Amendment) -> None:
    """Stores what is learned of an entry later, such as where its card is."""
    entry.detail, entry.unsettled = detail, _unsettled(detail)
    entry.waiting = _waiting(detail, entry.visibility) if entry.held else None


def follow_up(table: Table, kind: Kind, roll: EntryRow, detail: Roll) -> LogEntry:
    """Logs what came of a roll later, with every change since the last entry. `detail` is the roll now."""
    before = roll.detail
    assert kind in FOLLOW_UPS
    assert isinstance(before, Roll)
    sides = lookup.by_ids(table, [sheet_id for sheet_id in (roll.sheet_id, roll.target_id) if sheet_id])
    gm_only = roll.concealed
    visibility: Visibility = "public"
    if kind == "reveal":
        roll.revealed_in = table.campaign.last_number + 1
        roll.gm_only = False
        gm_only = False
    elif kind == "apply":  # whoever knows of the roll learns what it dealt, and no more
        roll.applied_in = table.campaign.last_number + 1
        gm_only, visibility = roll.gm_only, roll.visibility
    amend(roll, detail)
    settles = kind in ("reveal", "apply")
    nothing_to_undo = settles and not table.unlogged
    logged = log(
        table,
        kind,
        sides.get(roll.sheet_id or 0),
        target=None if nothing_to_undo else sides.get(roll.target_id or 0),  # so that /forget finds it
        detail=None if nothing_to_undo else Amendment(before=before, after=detail),
        refers_to=roll.number,
        gm_only=gm_only,
        visibility=visibility,
        channel_of=roll,
    )
    if settles and not log_read.recall_one(table, roll, ANY_GM).undoable:
        roll.stands_since = None
    return logged


def mark_undone(entry: EntryRow, number: int) -> None:
    entry.undone_by, entry.stands_since = number, None


def mark_restored(entry: EntryRow, stands_since: int | None) -> None:
    entry.undone_by, entry.stands_since = None, stands_since


def log(
    table: Table,
    kind: Kind,
    about: Character | None = None,
    *,
    target: Character | None = None,
    detail: Detail | Amendment | None = None,
    note: str = "",
    visibility: Visibility = "public",
    gm_only: bool | None = None,
    member: Person | None = None,
    refers_to: int | None = None,
    held: bool = False,
    authors: Authors = _THE_ACTOR,
    channel_of: EntryRow | None = None,
) -> LogEntry:
    """Appends an entry that holds every change since the last one, and returns it as the caller may see it.

    Unless `gm_only` says otherwise, what touches only NPCs is for GMs only.
    An entry that tells of another takes the `channel_of` that one, so that it has the same readers.
    """
    caller, campaign, changes = table.caller, table.campaign, tuple(table.unlogged)
    if gm_only is None:
        concerned = [about.who] if about else [who for who, _ in changes]
        gm_only = bool(concerned) and all(who and who.npc for who in concerned)
    if member:
        display_names.remember(table, member)
    campaign.last_number += 1
    waiting = _waiting(detail, visibility) if held else None
    applied_at_once = kind == "roll" and visibility != "public" and not held
    shared = {
        "campaign_id": campaign.id,
        "number": campaign.last_number,
        "at": caller.now,
        "turn": campaign.state.turn,
        "kind": kind,
        "actor_id": caller.user_id,
        "actor_name": caller.name,
        "visibility": visibility,
        "gm_only": gm_only,
        "note": note,
        "refers_to": refers_to,
        "applied_in": campaign.last_number if applied_at_once else None,
    }
    logged = LogEntry(
        **shared,  # type: ignore[arg-type]
        campaign=campaign.name,
        who=about.who if about else None,
        target=target.who if target else None,
        member_name=member.name if member else None,
        detail=detail.after if isinstance(detail, Amendment) else detail,
        changes=changes,
        waiting=bool(waiting),
        named_a_hidden_npc=table.named_a_hidden_npc,
    )
    links = {
        "detail": detail,
        "unsettled": _unsettled(detail),
        "waiting": waiting,
        "channel_id": channel_of.channel_id if channel_of else caller.audience_id,
        "note_by": authors.note,
        "options_by": authors.options,
        "stands_since": logged.number if logged.undoable and kind != "undo" else None,
        "member_id": member.id if member else None,
        "interaction_id": None if table.entries_made else caller.interaction_id,
        "sheet_id": about.row.id if about else None,
        "target_id": target.row.id if target else None,
    }
    connection = table.session.connection()
    entry_id = connection.execute(_ADD_ENTRY, shared | links).scalar_one()
    if changes:
        rows = [
            {"entry_id": entry_id, "position": at, "sheet_id": who.id if who else None, "change": change}
            | {"scene_of": None if who else campaign.id}
            | _owners(change)
            for at, (who, change) in enumerate(changes)
        ]
        connection.execute(_ADD_CHANGE, rows)
    stale_cards.note_entry(table, refers_to)
    table.unlogged.clear()
    table.unlogged_conditions.clear()
    table.entries_made += 1
    return replace(logged, id=entry_id).seen_by(table.viewer)


def _membership(table: Table, character: Character) -> Membership:
    if character.membership is None:
        character.membership = Membership(
            campaign_id=table.campaign.id, sheet_id=character.row.id, in_party=False
        )
        table.session.add(character.membership)
    return character.membership


def _owners(change: Change) -> dict[str, int | None]:
    if isinstance(change, SavedChange):
        return {"owner_before": change.saved.saved_by, "owner_after": change.saved.saved_by}
    before, after = (change.before, change.after) if isinstance(change, SheetChange) else (None, None)
    return {
        "owner_before": before.owner_id if before else None,
        "owner_after": after.owner_id if after else None,
    }


def _unsettled(detail: Detail | Amendment | None) -> bool | None:
    return isinstance(detail, Request) or (isinstance(detail, GameRoll) and detail.unsettled) or None


def _waiting(detail: Detail | Amendment | None, visibility: Visibility) -> bool | None:
    """Says whether a held roll is listed. A blind one always is, since nobody has seen it yet."""
    return visibility == "blind" or (isinstance(detail, GameRoll) and detail.has_consequences) or None
