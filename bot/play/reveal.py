"""View and Reveal."""

from dataclasses import replace

from bot.errors import Refusal
from bot.play.core import log_read, log_write, lookup
from bot.play.core.table import Table
from bot.play.fights.exchanges import Sides
from bot.play.fights.games import FIGHTING
from bot.play.games import GAMES
from bot.records.exchanges import Exchange
from bot.records.log import LogEntry, Roll, SystemRoll


def view(table: Table, entry_id: int) -> LogEntry:
    logged = log_read.recall_one(table, log_read.clicked(table, entry_id))
    if not table.is_gm:
        if logged.gm_only or logged.detail is None:
            who = "whoever rolled it and the GMs" if logged.visibility == "secret" else "the GMs"
            raise Refusal(f"That roll is for {who} to see, until it is revealed.")
        if logged.has_gm_numbers and not logged.concealed:
            raise Refusal("Those numbers are for the GMs. The card shows all that players may see.")
    return logged


def reveal(table: Table, entry_id: int) -> LogEntry:
    """Returns the roll's entry, with the changes that revealing it caused."""
    entry = log_read.clicked(table, entry_id)
    if entry.visibility == "blind" or entry.gm_only or entry.actor_id != table.caller.user_id:
        table.require_gm("reveal a blind roll" if entry.visibility == "blind" else "reveal another's roll")
    if entry.revealed_in:
        raise Refusal(f"#{entry.number} is already revealed. /log shows it.")
    if entry.undone_by:
        raise Refusal(f"#{entry.number} was undone in #{entry.undone_by}, so it stays unrevealed.")
    sides = lookup.by_ids(table, [sheet_id for sheet_id in (entry.sheet_id, entry.target_id) if sheet_id])
    if hidden := next((side for side in sides.values() if side.row.hidden), None):
        first = "undo its deletion and use" if hidden.deleted else "use"
        raise Refusal(f"{hidden.name} is still hidden. A GM must first {first} /sheet reveal.")
    character = sides.get(entry.sheet_id or 0)
    roll = entry.detail
    assert isinstance(roll, Roll)
    if entry.visibility == "blind" and character and not character.deleted and isinstance(roll, SystemRoll):
        roll = GAMES[roll.type].settle_blind(table, roll, character, entry)
    both = [side for side in (character, sides.get(entry.target_id or 0)) if side and not side.deleted]
    if entry.visibility == "blind" and isinstance(roll, Exchange) and len(both) == len(Sides._fields):
        roll = FIGHTING[roll.system].conclude_later(table, roll, Sides(*both), entry)
    revealed = log_write.follow_up(table, "reveal", entry, roll)
    logged = log_read.recall_one(table, entry)
    return replace(logged, changes=logged.changes + revealed.changes)
