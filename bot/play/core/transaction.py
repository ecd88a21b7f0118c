"""Runs a use case in a transaction. Every command's write or read starts here."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from bot.errors import AlreadyDone
from bot.play.core import reminder_times, stale_cards, turn_calls
from bot.play.core.replayed_dice import ReplayedDice
from bot.play.core.stale_cards import StaleCards
from bot.play.core.table import Caller, Table
from bot.records.fights import TurnCall
from bot.records.live import LiveKind
from bot.rules.dice import Dice
from bot.rules.sheets import allowance
from bot.store.database import Database
from bot.store.models import EntryRow
from bot.store.queues import Ready

T = TypeVar("T")

_HANDLED = select(EntryRow.id).where(EntryRow.interaction_id == bindparam("id"))
_FORMULA_LETTERS_A_TRY = 30_000  # about 0.2 s of work, for which every server on SQLite waits
_TRIES_WITH_A_LIMIT = 200  # after which it has none, so that any use case ends


@dataclass(frozen=True)
class Committed(Generic[T]):
    """What came of a use case that was saved."""

    result: T
    lost_card: LiveKind | None = None  # a card that can't be edited any more, which this GM should be told
    turn_call: TurnCall | None = None  # the turn has moved, and the result does not say so


async def write(
    database: Database,
    caller: Caller,
    dice: Dice,
    use_case: Callable[[Table], T],
    *,
    ready: Ready | None = None,
    after_commit: Callable[[StaleCards], None] | None = None,
) -> Committed[T]:
    """Runs a use case and commits. A refusal rolls everything back, and outside a server nothing is stored.

    `ready` is awaited just before the use case's turn. `after_commit` is told which live cards to redraw.
    A use case that meets too many long formulas is rolled back, and runs again once they are worked out.
    """
    server_id = caller.server_id
    if server_id is None:
        return Committed(use_case(Table(None, caller, dice, writing=True)))
    stale = None
    same_dice = ReplayedDice(dice)

    def in_transaction(session: Session) -> Committed[T]:
        nonlocal stale
        if session.connection().scalar(_HANDLED, {"id": caller.interaction_id}):
            raise AlreadyDone
        table = Table(session, caller, same_dice, writing=True)
        result = use_case(table)
        if table.unlogged:
            raise RuntimeError("A use case changed something and did not log it")
        turn_call = turn_calls.pass_and_call(table)
        reminder_times.note_new_entries(table)
        lost_card = _take_lost_card(table)
        stale = stale_cards.store(session, server_id, gm_campaign_id=_gm_campaign_id(table))
        return Committed(result, lost_card, turn_call)

    def within_the_allowance(session: Session) -> Committed[T]:
        with allowance.of_letters(_FORMULA_LETTERS_A_TRY):
            return in_transaction(session)

    try:
        for _ in range(_TRIES_WITH_A_LIMIT):
            try:
                return await database.write(server_id, within_the_allowance, ready)
            except allowance.AllowanceSpent as spent:
                await asyncio.to_thread(spent.work_out)
                same_dice.rewind()
        return await database.write(server_id, in_transaction, ready)
    finally:
        if stale and after_commit:  # even if the commit failed, since it may have gone through
            after_commit(stale)


async def read(database: Database, caller: Caller, dice: Dice, question: Callable[[Table], T]) -> T:
    """Runs a use case that changes nothing, on one snapshot of the database."""
    if caller.server_id is None:
        return question(Table(None, caller, dice, writing=False))

    def in_transaction(session: Session) -> T:
        return question(Table(session, caller, dice, writing=False))

    return await database.read(in_transaction, caller.server_id)


def _gm_campaign_id(table: Table) -> int | None:
    """Returns the id of the campaign in which the caller has just acted as a GM, if they have."""
    if table.new_entries and table.is_gm:
        return table.campaign.id
    return None


def _take_lost_card(table: Table) -> LiveKind | None:
    """Returns the kind of card that the campaign has lost, if a GM has just acted. Only one GM is told."""
    if _gm_campaign_id(table) is None:
        return None
    lost_card = table.campaign.lost_card
    if lost_card:
        table.campaign.lost_card = None
    return lost_card
