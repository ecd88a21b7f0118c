"""Runs a use case in a transaction. Every command's write or read starts here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from bot.errors import AlreadyDone
from bot.play.core.table import Caller, Table
from bot.rules.dice import Dice
from bot.store.database import Database
from bot.store.models import Entry
from bot.store.queues import Ready

T = TypeVar("T")

_HANDLED = select(Entry.id).where(Entry.interaction_id == bindparam("id"))


@dataclass(frozen=True)
class Committed(Generic[T]):
    result: T
    gm_of: int | None = None  # the campaign that the caller acted in as a GM
    stale_boards: set[int] = field(default_factory=set)  # campaign ids
    lost_board: bool = False  # the board can't be edited any more, and this GM should be told


async def write(
    database: Database, caller: Caller, dice: Dice, use_case: Callable[[Table], T], ready: Ready | None = None
) -> Committed[T]:
    """Returns after the commit. A refusal rolls everything back."""

    def in_transaction(session: Session) -> Committed[T]:
        if session.connection().scalar(_HANDLED, {"id": caller.interaction_id}):
            raise AlreadyDone
        table = Table(session, caller, dice, writing=True)
        result = use_case(table)
        if table.unlogged:
            raise RuntimeError("A use case changed something and did not log it")
        if not table.entries_made:
            return Committed(result, stale_boards=table.stale_boards)
        if lost_board := table.is_gm and table.campaign.board_lost:
            table.campaign.board_lost = False
        return Committed(result, table.campaign.id if table.is_gm else None, table.stale_boards, lost_board)

    if caller.server_id is None:
        return Committed(use_case(Table(None, caller, dice, writing=True)))
    return await database.write(caller.server_id, in_transaction, ready)


async def read(database: Database, caller: Caller, dice: Dice, question: Callable[[Table], T]) -> T:
    if caller.server_id is None:
        return question(Table(None, caller, dice, writing=False))
    return await database.read(
        lambda session: question(Table(session, caller, dice, writing=False)), caller.server_id
    )
