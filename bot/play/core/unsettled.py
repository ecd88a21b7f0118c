"""What still waits for someone's tap."""

from sqlalchemy import select, text

from bot.play.core import log_read
from bot.play.core.table import Table
from bot.records.log import Kind, LogEntry
from bot.store.models import UNSETTLED, Entry

LATEST = 10  # of each kind; older ones can still be tapped, but nobody is reminded of them


def entries(table: Table, kind: Kind) -> list[Entry]:
    """Newest first: requests, open or not, or else rolls that wait for Defend or a Sacrifice's choice."""
    here = Entry.campaign_id == table.campaign.id, text(UNSETTLED), Entry.undone_by.is_(None)
    latest = select(Entry).where(*here, Entry.kind == kind).order_by(Entry.number.desc()).limit(LATEST)
    return list(table.session.scalars(latest))


def of_this_turn(table: Table) -> tuple[LogEntry, ...]:
    """For a GM who is about to move on. A blind roll has a reminder of its own."""
    if not table.is_gm:
        return ()
    recent = [entry for entry in entries(table, "roll") if entry.turn == table.scene.turn]
    return tuple(logged for logged in log_read.recall(table, recent) if not logged.waiting)
