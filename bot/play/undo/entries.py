"""Undo puts the "before" back in a new entry. It never subtracts, which would leave a −10's bleed behind.

Undo takes back an original entry together with its follow-ups, and undoing that undo restores it.

    #5  Ivy spends a tag and rolls a Sacrifice   tags 1 → 0
    #6  She takes "Succeed at a cost"            a follow-up of #5
    #7  Undo #5                                  tags 0 → 1   #5 and #6 are undone by #7
    #8  Undo #7, which is Restore                tags 1 → 0   #5 and #6 stand since #8; #7 is undone by #8
    #9  Undo #6                                               #5 stands, and its Sacrifice is open again

Bare /undo takes the entry with the highest `stands_since`, of those that the GM made or could see.
After #6 or #8 that is #6, and after #9 it is #5.
Asking for #8 means the entry that it restored, and asking for a Reveal, an Apply or a Defend means its roll.

An entry between a roll and one of those three can block the roll and be blocked by the follow-up. So when
one blocks the roll, asking for the follow-up undoes that alone.
"""

from typing import NamedTuple

from sqlalchemy import bindparam, exists, select
from sqlalchemy.orm import aliased

from bot.errors import Refusal
from bot.play.core import audiences, log_read, log_write, lookup
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.undo import conflicts, missed_ticks, turn_order
from bot.play.undo.state import apply_changes
from bot.records.log import FOLLOW_UPS, Amendment, Changed, Kind, LogEntry
from bot.records.views import Undone
from bot.store.models import EntryRow
from bot.text.names import listed

PARTS_OF_A_ROLL = ("reveal", "apply", "defend")
_ANSWERED_IN_PRIVATE: tuple[Kind, ...] = ("saved_add", "saved_remove", "import", "apply")

_FOLLOW_UPS = select(EntryRow).where(
    EntryRow.campaign_id == bindparam("campaign"),
    EntryRow.refers_to == bindparam("number"),
    EntryRow.kind.in_(FOLLOW_UPS),
)


class WouldDelete(Refusal):
    """The undo would delete sheets that belong to others, so it must be confirmed."""

    def __init__(self, entry: EntryRow, names: list[str]) -> None:
        super().__init__(f"Undoing #{entry.number} deletes {listed(names)}, which someone else plays.")
        self.entry_id = entry.id


class _UndoPlan(NamedTuple):
    """What undoing the entry that a GM asked for comes to."""

    asked: EntryRow
    original: EntryRow  # the entry that it is about
    entries: list[EntryRow]  # the original, and the follow-ups that go with it
    restoring: bool  # they come back, because what was asked for is their undo


def undo(table: Table, number: int | None) -> Undone:
    """Undoes the entry with that number, or with None the latest that the GM knows of."""
    table.require_gm("undo")
    if number is None:
        entry = _latest_known(table)
    else:
        entry = _find_in_view(table, number)
    return _undo(table, entry, confirmed=False)


def undo_tapped(table: Table, entry_id: int, *, confirmed: bool = False) -> Undone:
    """Undoes the entry that a button names. Only if `confirmed` may that delete someone else's sheet."""
    entry = log_read.tapped_entry(table, entry_id)
    table.require_gm("undo")
    return _undo(table, entry, confirmed=confirmed)


def original_of(table: Table, asked: EntryRow) -> EntryRow:
    """Returns the entry that undoing this one is about."""
    if asked.kind in PARTS_OF_A_ROLL:
        return log_read.referred(table, asked) or asked
    entry = asked
    while entry.kind == "undo":
        earlier = log_read.referred(table, entry)
        if earlier is None:
            break
        entry = earlier
    return entry


def _find_in_view(table: Table, number: int) -> EntryRow:
    """Returns the entry with that number, and refuses one that the caller can't see from here."""
    entry = log_read.numbered(table, number)
    if entry is None:
        raise Refusal(f"{table.campaign.name} has no entry #{number}. /log shows the numbers.")
    in_view = select(EntryRow.id).where(EntryRow.id == entry.id, audiences.may_browse(table))
    if table.session.scalar(in_view) is None:
        raise Refusal(
            f"#{number} was made in a private thread, or in a channel that you can't view. "
            "It can be undone from there."
        )
    return entry


def _latest_known(table: Table) -> EntryRow:
    """Returns what bare /undo means. A GM can't mean something that they had no way to see happen."""
    cause = aliased(EntryRow)  # what made the entry stand: the entry itself, or its Restore
    was_posted = ~cause.gm_only & cause.kind.not_in(_ANSWERED_IN_PRIVATE)
    was_seen = was_posted & audiences.made_in_view(table, cause)
    is_known = exists().where(
        cause.campaign_id == EntryRow.campaign_id,
        cause.number == EntryRow.stands_since,
        (cause.actor_id == table.caller.user_id) | was_seen,
    )
    latest = (
        select(EntryRow)
        .where(EntryRow.campaign_id == table.campaign.id, conflicts.STANDS, is_known)
        .order_by(EntryRow.stands_since.desc(), EntryRow.number.desc())
        .limit(1)
    )
    entry = table.session.scalar(latest)
    if entry and entry.kind == "fight_pass" and turn_order.would_pass_again(table, entry):
        entry = table.session.scalar(latest.where(EntryRow.kind != "fight_pass"))  # what made it pass
    if entry is None:
        raise Refusal(
            f"Nothing in {table.campaign.name} that you did or could see is left to undo. "
            "For anything else, give its number from /log in the entry option."
        )
    return entry


def _undo(table: Table, asked: EntryRow, *, confirmed: bool) -> Undone:
    """Takes an entry back or restores it, unless something later stands in the way."""
    plan = _plan_undo(table, asked)
    conflicts.require_in_order(table, asked, plan.original, restoring=plan.restoring)
    conflicts.require_no_later_change(table, asked, plan.entries)
    log_entries = log_read.recall(table, plan.entries)
    if not any(logged.is_undoable for logged in log_entries):
        raise Refusal(f"What #{asked.number} changed has since been erased, so there is nothing to put back.")
    changes = _changes_to_make(log_entries, restoring=plan.restoring)
    characters = _characters_concerned(table, plan.original, changes)
    if plan.restoring:
        conflicts.require_as_left(table, asked, characters)

    fight_before = turn_order.fight_before(table)
    deleted = apply_changes(table, changes, characters)
    turn_order.keep_fair(table, fight_before, plan.original, restoring=plan.restoring)
    if not confirmed:
        _require_none_of_others(table, asked, deleted)
    _amend_roll(table, plan)
    undo_entry = _log_undo(table, plan, characters)
    _mark_entries(table, plan, log_entries, undo_entry.number)
    return _describe_undo(table, plan.original, undo_entry)


def _plan_undo(table: Table, asked: EntryRow) -> _UndoPlan:
    original = original_of(table, asked)
    restoring = original.undone_by == asked.number
    if restoring:
        entries = _entries_to_restore(table, original)
    else:
        entries = _entries_to_take_back(table, asked, original)
    if asked.kind in PARTS_OF_A_ROLL and _goes_alone(table, asked, entries):
        return _UndoPlan(asked, original=asked, entries=[asked], restoring=restoring)
    return _UndoPlan(asked, original, entries, restoring)


def _goes_alone(table: Table, follow_up: EntryRow, entries: list[EntryRow]) -> bool:
    """Says whether a follow-up is undone without its roll, because an entry between the two blocks that."""
    clash = conflicts.find_later_change(table, entries)
    if clash is None:
        return False
    return clash.entry.number < follow_up.number and isinstance(follow_up.detail, Amendment)


def _entries_to_take_back(table: Table, asked: EntryRow, original: EntryRow) -> list[EntryRow]:
    """Returns the original and its follow-ups that stand. Refuses if there is nothing to take back."""
    undone_by = asked.undone_by or original.undone_by
    if undone_by:
        raise Refusal(f"#{asked.number} was already undone, in #{undone_by}.")
    if asked.kind == "reveal" and not asked.stands_since:
        raise Refusal(
            f"#{asked.number} only showed the roll #{original.number}, and that can't be taken back."
        )
    follow_ups = [entry for entry in _follow_ups(table, original) if entry.stands_since]
    nothing_stands = not original.stands_since and not follow_ups
    applied_nothing = asked.kind == "apply" and not asked.stands_since
    if nothing_stands or applied_nothing:
        raise Refusal(f"#{asked.number} changed nothing that undo restores. /log shows what each entry did.")
    return [original, *follow_ups]


def _entries_to_restore(table: Table, original: EntryRow) -> list[EntryRow]:
    """Returns the original and the follow-ups that were undone with it."""
    follow_ups = [entry for entry in _follow_ups(table, original) if entry.undone_by == original.undone_by]
    return [original, *follow_ups]


def _follow_ups(table: Table, original: EntryRow) -> list[EntryRow]:
    found = table.session.scalars(_FOLLOW_UPS, {"campaign": original.campaign_id, "number": original.number})
    return sorted(found, key=lambda entry: entry.number)


def _changes_to_make(log_entries: list[LogEntry], *, restoring: bool) -> list[Changed]:
    """Returns those entries' changes as they were made for a restore, or else backwards from the last."""
    made: list[Changed] = []
    for logged in log_entries:
        made += logged.changes
    if restoring:
        return made
    return [changed.backwards() for changed in reversed(made)]


def _characters_concerned(table: Table, original: EntryRow, changes: list[Changed]) -> dict[int, Character]:
    """Returns by id whom the original is about and whom the changes touch, deleted or not."""
    sheet_ids = {who.id for who, _ in changes if who}
    if original.sheet_id is not None:
        sheet_ids.add(original.sheet_id)
    return lookup.by_ids(table, sheet_ids)


def _require_none_of_others(table: Table, asked: EntryRow, deleted: list[Character]) -> None:
    """Asks for confirmation if any of the deleted characters is another player's."""
    names = []
    for character in deleted:
        if not character.npc and character.row.owner_id != table.caller.user_id:
            names.append(character.name)
    if names:
        raise WouldDelete(asked, names)


def _amend_roll(table: Table, plan: _UndoPlan) -> None:
    """If the original is a follow-up, sets its roll to what it was before that, or for a restore after it."""
    original = plan.original
    amendment = original.detail
    if not isinstance(amendment, Amendment):
        return
    roll = log_read.referred(table, original)
    if roll is None:
        return
    if original.kind == "apply":
        roll.applied_in = original.number if plan.restoring else None
    if plan.restoring:
        log_write.amend(roll, amendment.after)
    else:
        log_write.amend(roll, amendment.before)


def _log_undo(table: Table, plan: _UndoPlan, characters: dict[int, Character]) -> LogEntry:
    """Logs the undo for the same readers as its original, or for GMs if its NPC has been hidden since."""
    original = plan.original
    about = None
    if original.sheet_id is not None:
        about = characters.get(original.sheet_id)
    is_hidden = about is not None and about.row.hidden
    if original.kind == "unhide":  # which may be of several
        is_hidden = any(character.row.hidden for character in characters.values())
    undone = plan.asked if plan.restoring else original
    return log_write.log(
        table,
        "undo",
        about,
        refers_to=undone.number,
        gm_only=original.gm_only or is_hidden,
        channel_of=original,
    )


def _mark_entries(table: Table, plan: _UndoPlan, log_entries: list[LogEntry], undo_number: int) -> None:
    """Records on each entry concerned that the undo with that number took it back, or restored it."""
    if plan.restoring:
        log_write.mark_undone(plan.asked, undo_number)
        for entry, logged in zip(plan.entries, log_entries, strict=True):
            stands_since = undo_number if logged.is_undoable else None
            log_write.mark_restored(entry, stands_since)
        return
    restore = _restore_of(table, plan.original)
    if restore:
        log_write.mark_undone(restore, undo_number)
    for entry in plan.entries:
        log_write.mark_undone(entry, undo_number)


def _restore_of(table: Table, original: EntryRow) -> EntryRow | None:
    """Returns the Restore that brought this very original back, if there is one."""
    if original.stands_since is None:
        return None
    entry = log_read.numbered(table, original.stands_since)
    if entry and entry.kind == "undo" and original_of(table, entry) is original:
        return entry
    return None


def _describe_undo(table: Table, original: EntryRow, undo_entry: LogEntry) -> Undone:
    logged = audiences.recall_to_post(table, original)
    private = original.channel_id is not None and not audiences.is_known_here(table, original)
    missed = missed_ticks.count(table, logged, undo_entry)
    return Undone(undo_entry, logged, missed_ticks=missed, private=private)
