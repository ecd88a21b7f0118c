"""How long a bleed was stopped, for the card that undoes a heal or a stabilize."""

from sqlalchemy import select

from bot.play.core.table import Table
from bot.records.changes import ConditionChange
from bot.records.log import LogEntry
from bot.store.models import ChangeRow, EntryRow


def count(table: Table, healed: LogEntry, undo: LogEntry) -> int:
    """The turns between the two, less those that the character was away for."""
    first = healed.changes[0].change if healed.changes else None
    if not (healed.kind in ("heal", "stabilize") and healed.who and isinstance(first, ConditionChange)):
        return 0
    comings_and_goings = (
        select(EntryRow.turn, ChangeRow.change)
        .join(ChangeRow)
        .where(EntryRow.sheet_id == healed.who.id, EntryRow.campaign_id == healed.campaign_id)
        .where(EntryRow.number.between(healed.number, undo.number), EntryRow.kind == "away")
        .where(EntryRow.undone_by.is_(None))
        .order_by(EntryRow.number)
    )
    missed, since, away = 0, healed.turn, first.after.away
    for turn, change in table.session.execute(comings_and_goings):
        assert isinstance(change, ConditionChange)
        missed += 0 if away else turn - since
        since, away = turn, change.after.away
    return max(0, missed + (0 if away else undo.turn - since))
