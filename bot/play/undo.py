"""Undo puts the "before" back in a new entry. It never subtracts, which would leave a −10's bleed behind.

An undo refers to the action that it takes back, or else to the undo that it reverses.
"""

from sqlalchemy import bindparam, exists, select

from bot.errors import Refusal
from bot.play import requests, undo_conflicts
from bot.play.core import log_read, log_write, lookup, rights, unique_names
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import Change, ConditionChange, SceneChange, SheetChange, altered, restored
from bot.records.views import Undone
from bot.store.models import ChangeRow, Entry
from bot.text.names import fold

_HERE = Entry.campaign_id == bindparam("campaign")
_LATEST = (
    select(Entry)
    .where(_HERE, undo_conflicts.STANDS, exists().where(ChangeRow.entry_id == Entry.id))
    .order_by(Entry.number.desc())
    .limit(1)
)
_LAST_UNDO_OF = (
    select(Entry)
    .where(_HERE, Entry.refers_to == bindparam("number"), Entry.kind == "undo")
    .order_by(Entry.number.desc())
    .limit(1)
)


def undo(table: Table, number: int | None) -> Undone:
    table.require_gm("undo")
    if number is None:
        entry = table.session.scalar(_LATEST, {"campaign": table.campaign.id})
        missing = f"Nothing in {table.campaign.name} is left to undo."
    else:
        entry = log_read.numbered(table, number)
        missing = f"{table.campaign.name} has no entry #{number}. /log shows the numbers."
    if entry is None:
        raise Refusal(missing)
    return _undo(table, entry)


def undo_clicked(table: Table, entry_id: int) -> Undone:
    entry = log_read.clicked(table, entry_id)
    table.require_gm("undo")
    return _undo(table, entry)


def _undo(table: Table, entry: Entry) -> Undone:
    action, holder = _action_of(table, entry)
    restoring = action.undone_by == entry.number
    if not restoring and (undone_by := entry.undone_by or action.undone_by):
        raise Refusal(f"#{entry.number} was already undone, in #{undone_by}.")
    if entry.kind == "reveal" and entry is not holder:
        raise Refusal(f"#{entry.number} only showed the roll #{action.number}, and that can't be taken back.")
    last = entry if restoring else _last_done(table, holder)
    changes = log_read.recall_one(table, last).changes
    request = log_read.numbered(table, action.refers_to or 0) if action.kind == "roll" else None
    waiting = action.visibility == "blind" and not action.revealed_in
    if not (changes or request or waiting):
        raise Refusal(f"#{entry.number} changed nothing that undo restores. /log shows what each entry did.")

    ids = {action.sheet_id, *(who.id for who, _ in changes if who)}
    characters = lookup.by_ids(table, [sheet_id for sheet_id in ids if sheet_id])
    if restoring and request:
        undo_conflicts.require_unanswered(table, entry.number, action)
    undo_conflicts.require_unblocked(table, entry.number, last, changes, characters, restoring=restoring)
    if any(isinstance(change, SheetChange) for _, change in changes):
        rights.look_up_parties(table, characters.values())
    for who, change in reversed(changes):
        _restore(table, characters[who.id] if who else None, change)

    about = characters.get(action.sheet_id or 0)
    gm_only = action.gm_only or bool(about and about.row.hidden)
    logged = log_write.log(
        table, "undo", about, refers_to=(last if restoring else holder).number, gm_only=gm_only
    )
    log_write.mark_undone(last, logged.number)
    for undone in (action, holder):
        log_write.mark_undone(undone, None if restoring else logged.number)
    tally = requests.tally(table, request) if request else None
    return Undone(logged, log_read.recall_one(table, action), tally)


def _action_of(table: Table, entry: Entry) -> tuple[Entry, Entry]:
    """What all this is about, and the entry with its changes: for a blind roll, that can be its Reveal."""
    while entry.kind in ("undo", "reveal") and (earlier := log_read.numbered(table, entry.refers_to or 0)):
        entry = earlier
    reveal = log_read.numbered(table, entry.revealed_in or 0)
    return entry, reveal if reveal and log_read.recall_one(table, reveal).changes else entry


def _last_done(table: Table, entry: Entry) -> Entry:
    """The entry, or the one that restored it if it has been undone before."""
    undone = table.session.scalar(_LAST_UNDO_OF, {"campaign": entry.campaign_id, "number": entry.number})
    return (log_read.numbered(table, undone.undone_by or 0) if undone else None) or entry


def _restore(table: Table, character: Character | None, change: Change) -> None:
    if isinstance(change, SceneChange):
        log_write.set_scene(table, restored(table.scene, change.before, altered(change)))
        return
    assert character
    if isinstance(change, ConditionChange):
        log_write.set_condition(
            table, character, restored(character.condition, change.before, altered(change))
        )
        return
    rights.require_keys(table, character)
    if change.before is None:
        if elsewhere := [c.name for c in rights.parties_of(table, character) if c is not table.campaign]:
            raise Refusal(
                f"{character.name} has since joined {elsewhere[0]}. Its owner can use /sheet delete."
            )
    elif fold(change.before.name) != character.row.folded:
        unique_names.require_free(
            table, [change.before.name], npc=character.npc, way_out="Rename that one, then undo."
        )
        unique_names.require_room(table, int(character.deleted))
    log_write.set_sheet(table, character, change.before)
