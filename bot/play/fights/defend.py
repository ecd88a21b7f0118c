"""Defend, which lets the dice of a waiting attack or contest fall."""

from typing import NamedTuple

from bot.errors import Refusal
from bot.play import rolling
from bot.play.core import log_read, log_write, rights, unsettled
from bot.play.core.character import Character
from bot.play.core.exchanges import PlannedExchange, Sides
from bot.play.core.rolls import NewRoll, NotOnSheet, Picked
from bot.play.core.table import Table
from bot.play.core.waiting import require_settled
from bot.play.games import GAMES
from bot.records.exchanges import Challenge
from bot.records.log import LogEntry
from bot.store.models import EntryRow
from bot.text.names import listed, quoted

_CALL_OFF = "A GM can tap Undo to call it off."


class WaitingExchange(NamedTuple):
    """An attack or a contest that waits for Defend."""

    entry: EntryRow
    challenge: Challenge
    sides: Sides


def defend(table: Table, entry_id: int, picked: Picked | None = None) -> LogEntry:
    """Rolls the exchange from both sheets as they are now, and returns its entry."""
    entry, challenge, sides = find_waiting(table, entry_id)
    planned = _plan(table, challenge, sides, picked or {})
    if planned.target_rolls:
        require_settled(table, sides.target)
    exchange = planned.roll_dice().replace(options=challenge.options, defended=True)
    if not entry.is_held:
        exchange = GAMES[challenge.system].conclude_exchange_later(table, exchange, sides, entry)
    log_write.follow_up(table, "defend", entry, exchange)
    return log_read.recall_one(table, entry)


def find_waiting(table: Table, entry_id: int) -> WaitingExchange:
    """Returns the exchange whose button was tapped. Refuses unless it waits, and for the caller."""
    entry = log_read.tapped_entry(table, entry_id)
    attacker, target = unsettled.character_and_target(table, entry)
    _require_may_defend(table, entry, target)
    if entry.undone_by:
        raise Refusal(f"That was undone in #{entry.undone_by}, so there is nothing to defend against.")
    if not isinstance(entry.detail, Challenge):
        raise Refusal(f"#{entry.number} has been defended already. Its card shows how it went.")
    characters = {side.row.id: side for side in (attacker, target) if side}
    why_not = unsettled.why_not_defended(table, entry, characters)
    if why_not:
        raise Refusal(f"{why_not} {_CALL_OFF}")
    assert attacker
    assert target
    return WaitingExchange(entry, entry.detail, Sides(attacker, target))


def _require_may_defend(table: Table, entry: EntryRow, target: Character | None) -> None:
    if table.is_gm:
        return
    if entry.gm_only or target is None or target.npc:
        raise Refusal("Only a GM can defend against that.")
    if not rights.owns(table, target):
        raise Refusal("Only the target's player or a GM can defend against that.")


def _plan(table: Table, challenge: Challenge, sides: Sides, picked: Picked) -> PlannedExchange:
    assert challenge.options, "They are erased only with the target"
    attacker, target = sides
    new_roll = NewRoll(options=challenge.options, character=attacker, target=target, targets_picks=picked)
    try:
        planned = rolling.plan(table, new_roll)
    except Refusal as refusal:
        raise _worded_for_defend(table, refusal, sides) from None
    assert isinstance(planned, PlannedExchange)
    return planned


def _worded_for_defend(table: Table, refusal: Refusal, sides: Sides) -> Refusal:
    """Words the refusal of an exchange that could be planned when it began, and no longer can."""
    if isinstance(refusal, NotOnSheet):
        gone = f"{quoted(refusal.name)} is no longer on the sheet of {refusal.character.name}"
        if refusal.others:
            gone += f", which has {listed(refusal.others)}"
        refusal = Refusal(f"{gone}. /sheet set adds it again.")
    if refusal.subject == sides.target.name:  # such as a boost that it can't pay for
        return refusal
    if sides.attacker.npc and not table.is_gm:  # it may tell what is on the NPC's sheet
        return Refusal("A sheet has changed, so that can't be rolled now. A GM who taps Defend is told why.")
    return Refusal(f"{refusal.cause} {_CALL_OFF}")
