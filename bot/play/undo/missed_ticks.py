"""How long a bleed was stopped, for the card of an undo that brings it back."""

from sqlalchemy import select

from bot.play.core.table import Table
from bot.records.changes import ConditionChange
from bot.records.log import FOLLOW_UPS, LogEntry
from bot.store.models import ChangeRow, EntryRow


def count(table: Table, original: LogEntry, undo: LogEntry) -> dict[int, int]:
    """Returns by sheet id the turns that each bleed which is back has missed.

    The original entry stopped it by a heal, by stabilizing, or by leaving nothing more to lose.
    """
    if undo.turn <= original.turn or not original.undone_by:
        return {}
    missed = {}
    for who, change in undo.changes:
        if who and isinstance(change, ConditionChange) and change.bleeds_begun():
            missed[who.id] = _turns_present(table, who.id, original, undo)
    return missed


def _turns_present(table: Table, sheet_id: int, original: LogEntry, undo: LogEntry) -> int:
    """Counts the turns since the original entry changed that character, less those that it was away."""
    is_follow_up = (EntryRow.refers_to == original.number) & EntryRow.kind.in_(FOLLOW_UPS)
    stopped_it = (EntryRow.number == original.number) | is_follow_up
    came_or_went = (EntryRow.kind == "away") & EntryRow.undone_by.is_(None)
    history = (
        select(EntryRow.kind, EntryRow.turn, ChangeRow.change)
        .join(ChangeRow)
        .where(ChangeRow.sheet_id == sheet_id, ChangeRow.entry_id.between(original.id, undo.id))
        .where(EntryRow.campaign_id == original.campaign_id, stopped_it | came_or_went)
        .order_by(EntryRow.number)
    )
    missed = 0
    counted_up_to = original.turn
    is_away = False
    for kind, turn, change in table.session.execute(history):
        if not isinstance(change, ConditionChange):
            continue
        if kind != "away":
            missed = 0
        elif not is_away:
            missed += turn - counted_up_to
        counted_up_to = turn
        is_away = change.after.away
    if not is_away:
        missed += undo.turn - counted_up_to
    return max(0, missed)
