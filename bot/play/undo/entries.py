"""Undo puts the "before" back in a new entry. It never subtracts, which would leave a −10's bleed behind.

An action is an entry together with its follow-ups. Undo takes it back, and undoing that undo restores it.

    #5  Ivy spends a tag and rolls a Sacrifice   tags 1 → 0
    #6  She takes "Succeed at a cost"            a follow-up of #5
    #7  Undo #5                                  tags 0 → 1   #5 and #6 are undone by #7
    #8  Undo #7, which is Restore                tags 1 → 0   #5 and #6 stand since #8; #7 is undone by #8
    #9  Undo #6                                               #5 stands, and its Sacrifice is open again

Bare /undo takes the entry with the highest `stands_since`, of those that the GM made or could see.
After #6 or #8 that is #6, and after #9 it is #5.
Asking for #8 means the action that it restored, and asking for a Reveal, an Apply or a Defend means its roll.

An entry between a roll and one of those three can block the roll and be blocked by the follow-up. So when
one blocks the roll, asking for the follow-up undoes that alone.
"""

from sqlalchemy import bindparam, exists, select
from sqlalchemy.orm import aliased

from bot.errors import Refusal
from bot.play.core import audiences, log_read, log_write, lookup
from bot.play.core.table import Table
from bot.play.undo import conflicts as undo_conflicts
from bot.play.undo import missed_ticks
from bot.play.undo import state as undo_state
from bot.records.log import FOLLOW_UPS, Amendment, Changed, Kind, LogEntry
from bot.records.views import Undone
from bot.store.models import EntryRow
from bot.text.names import listed

PARTS_OF_A_ROLL = ("reveal", "apply", "defend")
_ANSWERED_IN_PRIVATE: tuple[Kind, ...] = ("saved_add", "saved_remove", "import", "apply")

_HERE = EntryRow.campaign_id == bindparam("campaign")
_FOLLOW_UPS = select(EntryRow).where(
    _HERE, EntryRow.refers_to == bindparam("number"), EntryRow.kind.in_(FOLLOW_UPS)
)


class WouldDelete(Refusal):
    """The undo would delete sheets that belong to others, so it must be confirmed."""

    def __init__(self, entry: EntryRow, names: list[str]) -> None:
        super().__init__(f"Undoing #{entry.number} deletes {listed(names)}, which someone else plays.")
        self.entry_id = entry.id


def undo(table: Table, number: int | None, confirmed: bool = False) -> Undone:
    table.require_gm("undo")
    if number is None:
        return _undo(table, _latest(table), confirmed)
    entry = log_read.numbered(table, number)
    if entry is None:
        raise Refusal(f"{table.campaign.name} has no entry #{number}. /log shows the numbers.")
    if not table.session.scalar(
        select(EntryRow.id).where(EntryRow.id == entry.id, audiences.may_browse(table))
    ):
        raise Refusal(
            f"#{number} was made in a private thread, or in a channel that you can't view. "
            "It can be undone from there."
        )
    return _undo(table, entry, confirmed)


def undo_clicked(table: Table, entry_id: int, confirmed: bool = False) -> Undone:
    entry = log_read.clicked(table, entry_id)
    table.require_gm("undo")
    return _undo(table, entry, confirmed)


def _latest(table: Table) -> EntryRow:
    """Returns what bare /undo means. A GM can't mean something that they had no way to see happen."""
    doer = aliased(EntryRow)  # the entry itself, or its Restore
    posted = ~doer.gm_only & doer.kind.not_in(_ANSWERED_IN_PRIVATE) & audiences.made_in_view(table, doer)
    known = exists().where(
        doer.campaign_id == EntryRow.campaign_id,
        doer.number == EntryRow.stands_since,
        (doer.actor_id == table.caller.user_id) | posted,
    )
    standing = select(EntryRow).where(EntryRow.campaign_id == table.campaign.id, undo_conflicts.STANDS, known)
    entry = table.session.scalar(
        standing.order_by(EntryRow.stands_since.desc(), EntryRow.number.desc()).limit(1)
    )
    if entry is None:
        raise Refusal(
            f"Nothing in {table.campaign.name} that you did or could see is left to undo. "
            "For anything else, give its number from /log in the entry option."
        )
    return entry


def _undo(table: Table, asked: EntryRow, confirmed: bool) -> Undone:
    action = action_of(table, asked)
    restoring = action.undone_by == asked.number
    entries = _to_restore(table, action) if restoring else _to_take_back(table, asked, action)
    if asked.kind in PARTS_OF_A_ROLL and _goes_alone(table, asked, entries):
        action, entries = asked, [asked]
    undo_conflicts.require_in_order(table, asked.number, action, restoring=restoring)
    undo_conflicts.require_no_later_change(table, asked.number, entries)

    logs = log_read.recall(table, entries)
    if not any(logged.undoable for logged in logs):
        raise Refusal(f"What #{asked.number} changed has since been erased, so there is nothing to put back.")
    steps = _steps(logs, restoring)
    ids = {action.sheet_id, *(who.id for who, _ in steps if who)}
    characters = lookup.by_ids(table, [sheet_id for sheet_id in ids if sheet_id])
    if restoring:
        undo_conflicts.require_as_left(table, asked, characters)
    deleted = undo_state.apply(table, steps, characters)
    others = [c.name for c in deleted if c.row.owner_id not in (None, table.caller.user_id)]
    if others and not confirmed:
        raise WouldDelete(asked, others)

    if isinstance(amendment := action.detail, Amendment) and (roll := log_read.referred(table, action)):
        if action.kind == "apply":
            roll.applied_in = action.number if restoring else None
        log_write.amend(roll, amendment.after if restoring else amendment.before)
    about = characters.get(action.sheet_id or 0)
    gm_only = action.gm_only or bool(about and about.row.hidden)
    refers_to = (asked if restoring else action).number
    done = log_write.log(table, "undo", about, refers_to=refers_to, gm_only=gm_only, channel_of=action)
    if restoring:
        log_write.mark_undone(asked, done.number)
        for entry, logged in zip(entries, logs, strict=True):
            log_write.mark_restored(entry, done.number if logged.undoable else None)
    else:
        for entry in [*_restorer_of(table, action), *entries]:
            log_write.mark_undone(entry, done.number)
    original = audiences.recall_to_post(table, action)
    private = action.channel_id is not None and not audiences.is_known_here(table, action)
    return Undone(done, original, missed_ticks.count(table, original, done), private)


def action_of(table: Table, asked: EntryRow) -> EntryRow:
    """Returns the entry that undoing this one is about."""
    entry = asked
    while entry.kind == "undo" and (earlier := log_read.referred(table, entry)):
        entry = earlier
    if entry is asked and entry.kind in PARTS_OF_A_ROLL:
        return log_read.referred(table, entry) or entry
    return entry


def _goes_alone(table: Table, follow_up: EntryRow, entries: list[EntryRow]) -> bool:
    clash = undo_conflicts.later_change(table, entries)
    return bool(clash and clash.entry.number < follow_up.number and isinstance(follow_up.detail, Amendment))


def _to_take_back(table: Table, asked: EntryRow, action: EntryRow) -> list[EntryRow]:
    if undone_by := asked.undone_by or action.undone_by:
        raise Refusal(f"#{asked.number} was already undone, in #{undone_by}.")
    if asked.kind == "reveal" and not asked.stands_since:
        raise Refusal(f"#{asked.number} only showed the roll #{action.number}, and that can't be taken back.")
    follow_ups = [entry for entry in _follow_ups(table, action) if entry.stands_since]
    if not (action.stands_since or follow_ups) or (asked.kind == "apply" and not asked.stands_since):
        raise Refusal(f"#{asked.number} changed nothing that undo restores. /log shows what each entry did.")
    return [action, *follow_ups]


def _to_restore(table: Table, action: EntryRow) -> list[EntryRow]:
    return [action, *(entry for entry in _follow_ups(table, action) if entry.undone_by == action.undone_by)]


def _follow_ups(table: Table, action: EntryRow) -> list[EntryRow]:
    found = table.session.scalars(_FOLLOW_UPS, {"campaign": action.campaign_id, "number": action.number})
    return sorted(found, key=lambda entry: entry.number)


def _steps(logs: list[LogEntry], restoring: bool) -> list[Changed]:
    """The changes to make now, in order."""
    made = [changed for logged in logs for changed in logged.changes]
    return made if restoring else [changed.backwards() for changed in reversed(made)]


def _restorer_of(table: Table, action: EntryRow) -> list[EntryRow]:
    """The Restore of this very action, if it has one: that is undone along with it."""
    entry = log_read.numbered(table, action.stands_since or 0)
    return [entry] if entry and entry.kind == "undo" and action_of(table, entry) is action else []
