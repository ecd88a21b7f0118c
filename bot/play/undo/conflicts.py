"""What stands in the way of an undo or a restore. Each refusal names the entry to undo first.

    #3  Vex loses 2 Strength    0 → 2 lost
    #4  Vex loses 1 Will
    #5  Vex loses 3 Strength    2 → 5 lost

#4 can be undone at any time, but #3 only after #5: a later entry that changed the same thing blocks.
Say #6 undoes #5, and #7 undoes #3. Restoring #5 now would jump from 0 to 5, so #7 must be undone first.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, select, tuple_
from sqlalchemy.orm import aliased

from bot.errors import Refusal
from bot.play.core import log_read, saved_rows
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import (
    Change,
    ConditionChange,
    PartyChange,
    SavedChange,
    SheetChange,
    StateChange,
    altered,
    differing,
    is_in_party,
)
from bot.records.log import FOLLOW_UPS, Amendment
from bot.store.models import Campaign, ChangeRow, EntryRow, SheetRow

STANDS = EntryRow.stands_since.is_not(None)
_IS_UNDO_IN_FORCE = (EntryRow.kind == "undo") & EntryRow.undone_by.is_(None)
_PAGE_SIZE = 50

_later_change = aliased(ChangeRow)
_later_entry = aliased(EntryRow)
_TOUCHED_SINCE = (
    select(_later_change.entry_id)
    .join(_later_entry, _later_entry.id == _later_change.entry_id)
    .where(_later_change.sheet_id == ChangeRow.sheet_id, _later_change.entry_id > bindparam("since"))
    .where(_later_entry.stands_since.is_not(None))
    .limit(1)
    .scalar_subquery()
)
# Of a turn that ticked a large party, this reads only the few changes that may be blocked.
_NEXT_AT_RISK = (
    select(ChangeRow.position, ChangeRow.sheet_id, ChangeRow.change)
    .where(ChangeRow.entry_id == bindparam("entry"), ChangeRow.position > bindparam("after"))
    .where(ChangeRow.sheet_id.is_(None) | _TOUCHED_SINCE.is_not(None))
    .order_by(ChangeRow.position)
    .limit(1)
)


class Clash(NamedTuple):
    """A later entry's change to the same thing that an undo would put back."""

    entry: EntryRow
    change: Change
    sheet_id: int | None  # None for a change to the campaign itself


def require_no_later_change(table: Table, asked: EntryRow, entries: Sequence[EntryRow]) -> None:
    """Refuses if a later entry changed what these did. `asked` is the entry that the GM named."""
    clash = find_later_change(table, entries)
    if clash:
        raise _blocked_by(table, asked, clash)


def find_later_change(table: Table, entries: Sequence[EntryRow]) -> Clash | None:
    """Returns a clash with a later entry that stands and changed what these did, or None if there is none."""
    other_standing = STANDS & EntryRow.id.not_in([entry.id for entry in entries])
    for entry in reversed(entries):
        clash = _newest_clash(table, entry, other_standing)
        if clash:
            return clash
    return None


def require_as_left(table: Table, undo: EntryRow, characters: dict[int, Character]) -> None:
    """Refuses a restore if things are not as the undo left them.

    They can have moved on because an older entry was undone or restored since.
    """
    for who, change in log_read.recall_one(table, undo).changes:
        sheet_id = None
        character = None
        if who:
            sheet_id = who.id
            character = characters[who.id]
        if not _has_moved_on(table, character, change):
            continue
        clashes = list(_clashes_since(table, undo, _IS_UNDO_IN_FORCE, sheet_id, change))
        for clash in clashes:
            # An entry that was both done and undone since has left no trace, so others are named first.
            undone_number = clash.entry.refers_to
            if undone_number is None or undone_number <= undo.number:
                raise _blocked_by(table, undo, clash)
        if clashes:
            raise _blocked_by(table, undo, clashes[0])


def require_in_order(table: Table, asked: EntryRow, original: EntryRow, *, restoring: bool) -> None:
    """Refuses to break this order: what refers to an entry is undone before it, and restored after it."""
    referred = log_read.referred(table, original)
    if referred:
        if restoring and referred.undone_by:
            raise _undo_first(asked, f"#{referred.undone_by}", f"undid #{referred.number}")
        if isinstance(original.detail, Amendment):
            expected = original.detail.before if restoring else original.detail.after
            if referred.detail != expected or (restoring and _was_settled_since(original, referred)):
                raise _roll_has_changed(table, asked, original, referred)
        elif restoring:
            _require_unanswered(table, asked, original, referred)
    if not restoring:
        reply_number = _newest_reply_number(table, original, STANDS, EntryRow.kind.not_in(FOLLOW_UPS))
        if reply_number:
            raise _undo_first(asked, f"#{reply_number}", "followed from it")


def _was_settled_since(follow_up: EntryRow, roll: EntryRow) -> bool:
    """Says whether a follow-up was made while its roll was held, and so lacks what it would deal now."""
    settled_in = [number for number in (roll.applied_in, roll.revealed_in) if number]
    return bool(settled_in) and min(settled_in) > follow_up.number


def _require_unanswered(table: Table, asked: EntryRow, answer: EntryRow, answered: EntryRow) -> None:
    """Refuses to bring an undone answer back beside a newer one, since a character answers once."""
    newer_number = _newest_reply_number(
        table, answered, STANDS, EntryRow.kind == answer.kind, EntryRow.sheet_id == answer.sheet_id
    )
    if newer_number is None:
        return
    did = "answered"
    if answer.kind == "close":
        did = "closed"
    what = f"#{answered.number}"
    if answered.kind == "ask":
        what = "the request"
    raise _undo_first(asked, f"#{newer_number}", f"{did} {what} again")


def _newest_reply_number(table: Table, entry: EntryRow, *filters: ColumnElement[bool]) -> int | None:
    """Returns the number of the newest entry that refers to this one and passes the filters."""
    numbers = select(EntryRow.number).where(
        EntryRow.campaign_id == entry.campaign_id, EntryRow.refers_to == entry.number, *filters
    )
    return max(table.session.scalars(numbers), default=None)


def _newest_clash(table: Table, entry: EntryRow, among: ColumnElement[bool]) -> Clash | None:
    """Returns the newest clash with any of this entry's changes. Each one found narrows the search."""
    newest = None
    since = entry
    position = -1
    while True:
        keys = {"entry": entry.id, "after": position, "since": since.id}
        at_risk = table.session.execute(_NEXT_AT_RISK, keys).first()
        if at_risk is None:
            return newest
        position, sheet_id, change = at_risk
        clashes = _clashes_since(table, since, among, sheet_id, change)
        clash = next(clashes, None)
        if clash:
            newest = clash
            since = clash.entry


def _clashes_since(
    table: Table, since: EntryRow, among: ColumnElement[bool], sheet_id: int | None, ours: Change
) -> Iterator[Clash]:
    """Yields the changes after that entry which clash with ours, newest first.

    They are read only as they are wanted, because the first usually settles it.
    """
    if sheet_id is None:
        same_subject = ChangeRow.campaign_id == table.campaign.id
    else:
        same_subject = ChangeRow.sheet_id == sheet_id
    newest_first = (
        select(EntryRow, ChangeRow.position, ChangeRow.change)
        .join_from(ChangeRow, EntryRow)
        .where(same_subject, ChangeRow.entry_id > since.id, among)
        .order_by(ChangeRow.entry_id.desc(), ChangeRow.position.desc())
    )
    page = newest_first.limit(1)
    while rows := table.session.execute(page).all():
        for entry, _, theirs in rows:
            if _is_clash(ours, theirs, same_campaign=entry.campaign_id == table.campaign.id):
                yield Clash(entry, theirs, sheet_id)
        last_entry, last_position, _ = rows[-1]
        is_older = tuple_(ChangeRow.entry_id, ChangeRow.position) < (last_entry.id, last_position)
        page = newest_first.where(ChangeRow.entry_id <= last_entry.id, is_older).limit(_PAGE_SIZE)


def _is_clash(ours: Change, theirs: Change, *, same_campaign: bool) -> bool:
    """Says whether their later change, to the same character or campaign, blocks the undoing of ours."""
    if isinstance(ours, SavedChange):
        return isinstance(theirs, SavedChange) and ours.saved.key == theirs.saved.key
    if isinstance(theirs, SavedChange):
        return False
    if isinstance(ours, SheetChange):
        # Undoing a creation deletes the character, and would take whatever befell it since.
        return isinstance(theirs, SheetChange) or ours.before is None
    if isinstance(theirs, SheetChange):
        return _is_deletion(theirs)
    if not same_campaign:
        return False
    if isinstance(ours, PartyChange):  # as with a creation, what befell it here since must go first
        return isinstance(theirs, PartyChange) or not is_in_party(ours.before)
    if isinstance(theirs, PartyChange):
        return False
    return bool(altered(ours) & altered(theirs))


def _is_deletion(change: Change) -> bool:
    return isinstance(change, SheetChange) and change.after is None


def _has_moved_on(table: Table, character: Character | None, change: Change) -> bool:
    """Says whether what a change altered is now other than that change left it."""
    if isinstance(change, StateChange):
        return bool(altered(change) & differing(table.state, change.after))
    if isinstance(change, SavedChange):
        row = saved_rows.find(table, change.saved.key)
        if row is None:
            return change.after is not None
        return change.after != row.saved
    assert character
    if isinstance(change, PartyChange):
        return change.after != character.place
    if isinstance(change, ConditionChange):
        return character.is_deleted or bool(altered(change) & differing(character.condition, change.after))
    if character.is_deleted:
        return change.after is not None
    return change.after != character.snapshot


def _roll_has_changed(table: Table, asked: EntryRow, follow_up: EntryRow, roll: EntryRow) -> Refusal:
    """Returns the refusal for a follow-up whose roll has changed since. It names any later follow-up."""
    later_number = _newest_reply_number(
        table, roll, EntryRow.kind.in_(FOLLOW_UPS), EntryRow.undone_by.is_(None)
    )
    if later_number and later_number > follow_up.number:
        return _undo_first(asked, f"#{later_number}", f"changed the roll #{roll.number} afterwards")
    return Refusal(f"#{asked.number} can't be undone, because the roll #{roll.number} has changed since.")


def _blocked_by(table: Table, asked: EntryRow, clash: Clash) -> Refusal:
    """Returns the refusal that names the clashing entry, or the Restore that brought it back."""
    entry = clash.entry
    blocker = f"#{entry.stands_since or entry.number}"
    if entry.campaign_id != table.campaign.id:
        blocker += f" in {table.session.get_one(Campaign, entry.campaign_id).name}"
    whom = "the campaign"
    if clash.sheet_id is not None:
        whom = table.session.get_one(SheetRow, clash.sheet_id).name
    if _is_deletion(clash.change):
        return _undo_first(asked, blocker, f"deleted {whom} afterwards")
    return _undo_first(asked, blocker, f"changed the same thing for {whom} afterwards")


def _undo_first(asked: EntryRow, blocker: str, did: str) -> Refusal:
    return Refusal(f"#{asked.number} can't be undone, because {blocker} {did}. Undo {blocker} first.")
