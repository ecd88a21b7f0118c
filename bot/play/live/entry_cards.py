"""Reads a log entry for drawing its card again. Each reader returns None if the caller may not see it."""

from dataclasses import replace

from bot.play import requests
from bot.play.core import audiences, log_read
from bot.play.core.table import Table
from bot.play.undo import missed_ticks
from bot.play.undo.entries import original_of
from bot.records.live import Live, LiveKind, Subject
from bot.records.log import LogEntry
from bot.records.views import Tally, TurnPassed, Undone
from bot.store.models import EntryRow


def read_entry(table: Table, number: int) -> LogEntry | None:
    row = _visible_row(table, number)
    if row is None:
        return None
    return log_read.recall_one(table, row)


def read_roll(table: Table, number: int) -> LogEntry | None:
    """Reads a roll for its public card, with the changes that it dealt."""
    logged = read_entry(table, number)
    if logged is None or not logged.roll:
        return None
    return log_read.with_what_it_dealt(table, logged)


def read_private_roll(table: Table, number: int) -> LogEntry | None:
    """Reads a roll for a private card, which /log may have opened in any channel."""
    row = _visible_row(table, number)
    if row is None:
        return None
    logged = audiences.recall_roll(table, row)
    if logged is None or not logged.roll:
        return None
    return logged


def read_turn(table: Table, number: int) -> TurnPassed | None:
    """Reads the passing of a turn, with the round that it led to if it was in a fight."""
    logged = read_entry(table, number)
    if logged is None:
        return None
    return TurnPassed(logged, table.state.combat, [], logged.round_after)


def read_request(table: Table, number: int) -> Tally | None:
    """Reads a request, with the rolls that have answered it so far."""
    row = log_read.numbered(table, number)
    if row is None:
        return None
    return requests.tally(table, row)


def read_undo(table: Table, number: int) -> Undone | None:
    """Reads an undo or a restore, as things stood just after it."""
    row = _visible_row(table, number)
    if row is None:
        return None
    referred = log_read.referred(table, row)
    if referred is None:
        return None
    original_row = original_of(table, row)
    if not _may_see(table, original_row):
        return None
    logged = log_read.recall_one(table, row)
    is_restore = referred.kind == "undo"
    undone_by = None if is_restore else number
    original = replace(audiences.recall_to_post(table, original_row), undone_by=undone_by)
    return Undone(logged, original, missed_ticks.count(table, original, logged))


def with_undo(table: Table, entry_id: int, private: bool) -> Live:
    """Returns the kind and subject of the card that has an Undo or Restore button for that entry."""
    row = log_read.tapped_entry(table, entry_id)
    return Live(_kind_of_card(row, is_private=private), Subject(row.campaign_id, row.number))


def _kind_of_card(row: EntryRow, *, is_private: bool) -> LiveKind:
    match row.kind:
        case "turn" | "undo" | "fight_end":
            return row.kind
        case "roll" if is_private:
            return "viewed"
        case "roll":
            return "roll"
    if is_private:
        return "private_action"
    return "action"


def _visible_row(table: Table, number: int) -> EntryRow | None:
    row = log_read.numbered(table, number)
    if row and _may_see(table, row):
        return row
    return None


def _may_see(table: Table, row: EntryRow) -> bool:
    return table.is_gm or not row.gm_only
