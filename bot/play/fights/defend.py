"""Defend, which lets the dice of a waiting attack or contest fall."""

from collections.abc import Mapping
from typing import Any

from bot.errors import Refusal
from bot.play.core import log_read, log_write, rights, unsettled
from bot.play.core.exchanges import Planned, Sides
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.play.core.waiting import require_settled
from bot.play.fights.games import FIGHTING
from bot.records.exchanges import Challenge
from bot.records.log import LogEntry
from bot.store.models import EntryRow
from bot.text.names import fold, quoted

_CALL_OFF = "A GM can tap Undo to call it off."


def defend(table: Table, entry_id: int, picked: Mapping[str, Any] | None = None) -> LogEntry:
    """Both sides roll from their sheets as they are now."""
    entry, challenge, both = waiting(table, entry_id)
    game = FIGHTING[challenge.system]
    planned = _plan(table, challenge, both, RollOptions(picked=picked or {}))
    if planned.target_rolls:
        require_settled(table, both.target)
    exchange = planned.roll().replace(options=challenge.options, defended=True)
    if not entry.held:
        exchange = game.conclude_later(table, exchange, both, entry)
    log_write.follow_up(table, "defend", entry, exchange)
    return log_read.recall_one(table, entry)


def waiting(table: Table, entry_id: int) -> tuple[EntryRow, Challenge, Sides]:
    """Refuses unless it waits, and for the caller."""
    entry = log_read.clicked(table, entry_id)
    characters = unsettled.sides_of(table, [entry])
    target = characters.get(entry.target_id or 0)
    if not table.is_gm and (entry.gm_only or not (target and rights.owns(table, target))):
        whose = "a GM" if entry.gm_only or not target or target.npc else "the target's player or a GM"
        raise Refusal(f"Only {whose} can defend against that.")
    if entry.undone_by:
        raise Refusal(f"That was undone in #{entry.undone_by}, so there is nothing to defend against.")
    if not isinstance(challenge := entry.detail, Challenge):
        raise Refusal(f"#{entry.number} has been defended already. Its card shows how it went.")
    if why := unsettled.why_not_defended(table, entry, characters):
        raise Refusal(f"{why} {_CALL_OFF}")
    return entry, challenge, Sides(characters[entry.sheet_id or 0], characters[entry.target_id or 0])


def _plan(table: Table, challenge: Challenge, both: Sides, manner: RollOptions) -> Planned:
    try:
        planned = FIGHTING[challenge.system].plan_again(table, challenge, both, manner)
        for option, name in challenge.options.items():
            # Each was stored in full, so it must not be taken as the start of another.
            if isinstance(name, str) and fold(str(planned.options.get(option, name))) != fold(name):
                raise Refusal(f"{quoted(name)} is no longer on the sheet. /sheet set adds it again.")
    except Refusal as refusal:
        if refusal.subject == both.target.name:
            raise
        if both.attacker.npc and not table.is_gm:  # it may list what is on the NPC's sheet
            raise Refusal(
                "A sheet has changed, so that can't be rolled now. A GM who taps Defend is told why."
            ) from None
        raise Refusal(f"{refusal} {_CALL_OFF}") from None
    return planned
