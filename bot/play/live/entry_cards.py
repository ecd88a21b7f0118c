"""What the card of a log entry is drawn from when it is drawn again. None if the viewer may not see it."""

from dataclasses import replace

from bot.play import requests
from bot.play.core import audiences, log_read
from bot.play.core.table import Table
from bot.play.undo import missed_ticks
from bot.play.undo.entries import action_of
from bot.records.changes import StateChange
from bot.records.live import Live, LiveKind, Subject
from bot.records.log import LogEntry
from bot.records.views import Tally, TurnPassed, Undone
from bot.store.models import EntryRow


def _visible_row(table: Table, number: int) -> EntryRow | None:
    row = log_read.numbered(table, number)
    return row if row and (table.is_gm or not row.gm_only) else None


def entry(table: Table, number: int) -> LogEntry | None:
    row = _visible_row(table, number)
    return log_read.recall_one(table, row) if row else None


def roll(table: Table, number: int) -> LogEntry | None:
    logged = entry(table, number)
    return log_read.with_what_it_dealt(table, logged) if logged and logged.roll else None


def viewed(table: Table, number: int) -> LogEntry | None:
    """Reads a roll for a private card, which /log may have opened in any channel."""
    row = _visible_row(table, number)
    logged = audiences.recall_roll(table, row) if row else None
    return logged if logged and logged.roll else None


def turn(table: Table, number: int) -> TurnPassed | None:
    if not (logged := entry(table, number)):
        return None
    states = [change.after for _, change in logged.changes if isinstance(change, StateChange)]
    fight = states[0].fight if states else None
    return TurnPassed(logged, table.state.combat, [], fight.round if fight else None)


def request(table: Table, number: int) -> Tally | None:
    row = log_read.numbered(table, number)
    return requests.tally(table, row) if row else None


def undo(table: Table, number: int) -> Undone | None:
    """Reads an undo or a restore, as things stood just after it."""
    row = _visible_row(table, number)
    referred = log_read.referred(table, row) if row else None
    if not (row and referred):
        return None
    action = action_of(table, row)
    if action.gm_only and not table.is_gm:
        return None
    logged = log_read.recall_one(table, row)
    undone_by = None if referred.kind == "undo" else number
    original = replace(audiences.recall_to_post(table, action), undone_by=undone_by)
    return Undone(logged, original, None, missed_ticks.count(table, original, logged))


def with_undo(table: Table, entry_id: int, private: bool) -> Live:
    """The card that has an Undo or Restore button for that entry."""
    row = log_read.clicked(table, entry_id)
    kinds: dict[str, LiveKind] = {
        "roll": "viewed" if private else "roll",
        "turn": "turn",
        "undo": "undo",
        "fight_end": "fight_end",
    }
    kind = kinds.get(row.kind, "private_action" if private else "action")
    return Live(kind, Subject(row.campaign_id, row.number))
