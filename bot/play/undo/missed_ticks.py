"""How long a bleed was stopped, for the card that undoes a heal or a stabilize."""

from sqlalchemy import select

from bot.play.core.table import Table
from bot.records.changes import ConditionChange
from bot.records.log import LogEntry
from bot.store.models import ChangeRow, EntryRow


def count(table: Table, healed: LogEntry, undo: LogEntry) -> int:
    """Returns the turns between a heal or a stabilize and its undo, less those that the character was away.

    Any other kind of entry gives 0.
    """
    if healed.kind not in ("heal", "stabilize") or not healed.who or not healed.changes:
        return 0
    healing = healed.changes[0].change
    if not isinstance(healing, ConditionChange):
        return 0
    comings_and_goings = (
        select(EntryRow.turn, ChangeRow.change)
        .join(ChangeRow)
        .where(EntryRow.sheet_id == healed.who.id, EntryRow.campaign_id == healed.campaign_id)
        .where(EntryRow.number.between(healed.number, undo.number), EntryRow.kind == "away")
        .where(EntryRow.undone_by.is_(None))
        .order_by(EntryRow.number)
    )
    missed = 0
    counted_up_to = healed.turn
    is_away = healing.after.away
    for turn, change in table.session.execute(comings_and_goings):
        assert isinstance(change, ConditionChange)
        if not is_away:
            missed += turn - counted_up_to
        counted_up_to = turn
        is_away = change.after.away
    if not is_away:
        missed += undo.turn - counted_up_to
    return max(0, missed)
