"""Runs a use case in a transaction. Every command's write or read starts here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from bot.errors import AlreadyDone
from bot.play.core import stale_cards
from bot.play.core.stale_cards import Stale
from bot.play.core.table import Caller, Table
from bot.records.live import LiveKind
from bot.rules.dice import Dice
from bot.store.database import Database
from bot.store.models import EntryRow
from bot.store.queues import Ready

T = TypeVar("T")

_HANDLED = select(EntryRow.id).where(EntryRow.interaction_id == bindparam("id"))


@dataclass(frozen=True)
class Committed(Generic[T]):
    result: T
    gm_of: int | None = None  # the campaign that the caller acted in as a GM
    stale_boards: set[int] = field(default_factory=set)  # campaigns whose board or tracker is out of date
    lost_board: bool = False  # whether `lost_card` is a board
    lost_card: LiveKind | None = None  # it can't be edited any more, and this GM should be told


async def write(
    database: Database,
    caller: Caller,
    dice: Dice,
    use_case: Callable[[Table], T],
    ready: Ready | None = None,
    after_commit: Callable[[Stale], None] | None = None,
) -> Committed[T]:
    """Returns after the commit. A refusal rolls everything back."""
    if (server_id := caller.server_id) is None:
        return Committed(use_case(Table(None, caller, dice, writing=True)))
    stale = None

    def in_transaction(session: Session) -> Committed[T]:
        nonlocal stale
        if session.connection().scalar(_HANDLED, {"id": caller.interaction_id}):
            raise AlreadyDone
        table = Table(session, caller, dice, writing=True)
        result = use_case(table)
        if table.unlogged:
            raise RuntimeError("A use case changed something and did not log it")
        as_gm = table.campaign if table.entries_made and table.is_gm else None
        if as_gm and as_gm.lost_card:
            lost_card, as_gm.lost_card = as_gm.lost_card, None
        else:
            lost_card = None
        stale = stale_cards.store(session, server_id, gm_of=as_gm.id if as_gm else None)
        boards = {subject.campaign_id for subject in stale.stored if not subject.number}
        return Committed(result, stale.gm_of, boards, lost_card == "board", lost_card)

    try:
        return await database.write(server_id, in_transaction, ready)
    finally:
        if stale and after_commit:  # even if the commit failed, since it may have gone through
            after_commit(stale)


async def read(database: Database, caller: Caller, dice: Dice, question: Callable[[Table], T]) -> T:
    if caller.server_id is None:
        return question(Table(None, caller, dice, writing=False))
    return await database.read(
        lambda session: question(Table(session, caller, dice, writing=False)), caller.server_id
    )
