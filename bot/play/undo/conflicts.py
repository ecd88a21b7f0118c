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
_AN_UNDO_IN_FORCE = (EntryRow.kind == "undo") & EntryRow.undone_by.is_(None)
_PAGE = 50


_theirs, _their_entry = aliased(ChangeRow), aliased(EntryRow)
_TOUCHED_SINCE = (
    select(_theirs.entry_id)
    .join(_their_entry, _their_entry.id == _theirs.entry_id)
    .where(_theirs.sheet_id == ChangeRow.sheet_id, _theirs.entry_id > bindparam("since"))
    .where(_their_entry.stands_since.is_not(None))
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
    entry: EntryRow
    change: Change
    sheet_id: int | None


def require_no_later_change(table: Table, asked: int, entries: Sequence[EntryRow]) -> None:
    """`asked` is the number that the GM gave."""
    if clash := later_change(table, entries):
        raise _blocked(table, asked, clash)


def later_change(table: Table, entries: Sequence[EntryRow]) -> Clash | None:
    """A later entry that stands, and changed what these did."""
    others = STANDS & EntryRow.id.not_in([entry.id for entry in entries])
    for entry in reversed(entries):
        newest, since, position = None, entry, -1
        while row := table.session.execute(
            _NEXT_AT_RISK, {"entry": entry.id, "after": position, "since": since.id}
        ).first():
            position, sheet_id, change = row
            if clash := next(_clashes_since(table, since, others, sheet_id, change), None):
                newest, since = clash, clash.entry
        if newest:
            return newest
    return None


def require_as_left(table: Table, undo: EntryRow, characters: dict[int, Character]) -> None:
    """Before a restore. Things can have moved on because an older entry was undone or restored since."""
    for who, change in log_read.recall_one(table, undo).changes:
        character = characters[who.id] if who else None
        if _moved_on(table, character, change):
            clashes = _clashes_since(table, undo, _AN_UNDO_IN_FORCE, who.id if who else None, change)
            # An action that was both done and undone since has left no trace.
            ranked = sorted(clashes, key=lambda clash: (clash.entry.refers_to or 0) > undo.number)
            if ranked:
                raise _blocked(table, undo.number, ranked[0])


def require_in_order(table: Table, asked: int, action: EntryRow, *, restoring: bool) -> None:
    """What refers to an entry is undone before that entry, and restored after it."""
    referred = log_read.referred(table, action)
    if referred and referred.undone_by and restoring:
        raise _undo_first(asked, f"#{referred.undone_by}", f"undid #{referred.number}")
    if referred and isinstance(amendment := action.detail, Amendment):
        if referred.detail != (amendment.before if restoring else amendment.after):
            later = _newest_reply(
                table, referred, EntryRow.kind.in_(FOLLOW_UPS), EntryRow.undone_by.is_(None)
            )
            if later and later > action.number:
                raise _undo_first(asked, f"#{later}", f"changed the roll #{referred.number} afterwards")
            raise Refusal(f"#{asked} can't be undone, because the roll #{referred.number} has changed since.")
    elif referred and restoring:
        require_unanswered(table, asked, action)
    if not restoring and (reply := _newest_reply(table, action, STANDS, EntryRow.kind.not_in(FOLLOW_UPS))):
        raise _undo_first(asked, f"#{reply}", "followed from it")


def require_unanswered(table: Table, asked: int, roll: EntryRow) -> None:
    """A character answers once, so an undone answer can't come back beside a newer one."""
    same = STANDS, EntryRow.kind == roll.kind, EntryRow.sheet_id == roll.sheet_id
    if (referred := log_read.referred(table, roll)) and (newer := _newest_reply(table, referred, *same)):
        what = "the request" if referred.kind == "ask" else f"#{referred.number}"
        raise _undo_first(
            asked, f"#{newer}", f"{'closed' if roll.kind == 'close' else 'answered'} {what} again"
        )


def _newest_reply(table: Table, entry: EntryRow, *conditions: ColumnElement[bool]) -> int | None:
    """The number of the newest such entry that refers to this one."""
    referring = EntryRow.campaign_id == entry.campaign_id, EntryRow.refers_to == entry.number
    return max(table.session.scalars(select(EntryRow.number).where(*referring, *conditions)), default=None)


def _clashes_since(
    table: Table, since: EntryRow, among: ColumnElement[bool], sheet_id: int | None, ours: Change
) -> Iterator[Clash]:
    """Newest first, and read only as they are wanted: the first usually settles it."""
    subject = ChangeRow.sheet_id == sheet_id if sheet_id else ChangeRow.scene_of == table.campaign.id
    statement = (
        select(EntryRow, ChangeRow.position, ChangeRow.change)
        .join_from(ChangeRow, EntryRow)
        .where(subject, ChangeRow.entry_id > since.id, among)
        .order_by(ChangeRow.entry_id.desc(), ChangeRow.position.desc())
        .limit(_PAGE)
    )
    page = statement.limit(1)
    while rows := table.session.execute(page).all():
        for entry, _, theirs in rows:
            if _clashes(ours, theirs, entry.campaign_id == table.campaign.id):
                yield Clash(entry, theirs, sheet_id)
        last, position, _ = rows[-1]
        older = tuple_(ChangeRow.entry_id, ChangeRow.position) < (last.id, position)
        page = statement.where(ChangeRow.entry_id <= last.id, older)


def _clashes(ours: Change, theirs: Change, same_campaign: bool) -> bool:
    if isinstance(ours, SavedChange) or isinstance(theirs, SavedChange):
        return len({c.saved.key if isinstance(c, SavedChange) else None for c in (ours, theirs)}) == 1
    if isinstance(ours, SheetChange):
        # Undoing a creation deletes the character, and would take whatever befell it since.
        return isinstance(theirs, SheetChange) or ours.before is None
    if isinstance(theirs, SheetChange):
        return _deletes(theirs)
    if isinstance(ours, PartyChange):  # as with a creation, what befell it here since must go first
        return same_campaign and (isinstance(theirs, PartyChange) or not is_in_party(ours.before))
    if isinstance(theirs, PartyChange):
        return False
    return same_campaign and bool(altered(ours) & altered(theirs))


def _deletes(change: Change) -> bool:
    return isinstance(change, SheetChange) and change.after is None


def _moved_on(table: Table, character: Character | None, change: Change) -> bool:
    if isinstance(change, StateChange):
        return bool(altered(change) & differing(table.state, change.after))
    if isinstance(change, SavedChange):
        row = saved_rows.find(table, change.saved.key)
        return change.after != (row and row.saved)
    assert character
    if isinstance(change, PartyChange):
        return change.after != character.place
    if isinstance(change, ConditionChange):
        return character.deleted or bool(altered(change) & differing(character.condition, change.after))
    return change.after != (None if character.deleted else character.snapshot)


def _blocked(table: Table, asked: int, clash: Clash) -> Refusal:
    entry, change, sheet_id = clash
    blocker = f"#{entry.stands_since or entry.number}"
    if entry.campaign_id != table.campaign.id:
        blocker += f" in {table.session.get_one(Campaign, entry.campaign_id).name}"
    did = "deleted" if _deletes(change) else "changed the same thing for"
    whom = table.session.get_one(SheetRow, sheet_id).name if sheet_id else "the campaign"
    return _undo_first(asked, blocker, f"{did} {whom} afterwards")


def _undo_first(asked: int, blocker: str, did: str) -> Refusal:
    return Refusal(f"#{asked} can't be undone, because {blocker} {did}. Undo {blocker} first.")
