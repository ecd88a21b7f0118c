"""Defend, which lets the dice of a waiting attack or contest fall."""

from collections.abc import Mapping
from typing import Any

from bot.errors import Refusal
from bot.play.core import fighters, log_read, log_write, rights
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.play.fights import exchanges
from bot.play.fights.exchanges import Sides
from bot.play.fights.games import FIGHTING
from bot.records.exchanges import Challenge
from bot.records.log import LogEntry
from bot.store.models import Entry

_CALL_OFF = "A GM can tap Undo to call it off."


def defend(table: Table, entry_id: int, picked: Mapping[str, Any] | None = None) -> LogEntry:
    """Both sides roll from their sheets as they are now."""
    entry, challenge, both = waiting(table, entry_id)
    game = FIGHTING[challenge.system]
    exchange = game.defend(table, challenge, both, RollOptions(picked=picked or {}))
    exchange = exchange.but(options=challenge.options, defended=True)
    if entry.visibility != "blind" or entry.revealed_in:
        exchange = game.conclude_later(table, exchange, both, entry)
    log_write.follow_up(table, "defend", entry, exchange)
    return log_read.recall_one(table, entry)


def waiting(table: Table, entry_id: int) -> tuple[Entry, Challenge, Sides]:
    """Refuses unless it waits, and for the caller."""
    entry = log_read.clicked(table, entry_id)
    both = exchanges.sides_of(table, entry)
    if not table.is_gm and (entry.gm_only or not rights.owns(table, both.target)):
        whose = "a GM" if entry.gm_only or both.target.npc else "the target's player or a GM"
        raise Refusal(f"Only {whose} can defend against that.")
    if entry.undone_by:
        raise Refusal(f"That was undone in #{entry.undone_by}, so there is nothing to defend against.")
    if not isinstance(challenge := entry.detail, Challenge):
        raise Refusal(f"#{entry.number} has been defended already. Its card shows how it went.")
    if challenge.in_fight and not all(fighters.is_member(table, side) for side in both):
        raise Refusal(f"They are no longer both in a fight, so nothing is rolled. {_CALL_OFF}")
    exchanges.require_ready(table, both, _CALL_OFF)
    return entry, challenge, both
