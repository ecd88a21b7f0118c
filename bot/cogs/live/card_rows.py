"""Writes the row of each public live card as soon as it is sent, so that the card outlives this process."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from bot.cogs.live.followed import FollowedMessage, FollowedSubject
from bot.errors import StorageDown
from bot.play.live import live_cards
from bot.records.live import CardPlace
from bot.store.database import Database

log = logging.getLogger(__name__)


_ROWS_AT_ONCE = 250  # in one transaction, for which every other server on SQLite waits

SentCard = tuple[FollowedSubject, FollowedMessage]


class CardRows:
    """Writes rows beside the answer that sent their cards, which need not wait for the database.

    Cards that are sent while a server's rows wait their turn share its next transaction.
    """

    def __init__(self, database: Database, try_again: Callable[[FollowedSubject], None]) -> None:
        self._database = database
        self._try_again = try_again
        self._waiting: dict[int, list[SentCard]] = {}  # by each server that has a task
        self._tasks: set[asyncio.Task[None]] = set()

    def start_writing(self, followed: FollowedSubject, message: FollowedMessage) -> None:
        """Has the message's row written in a task. If the database is down, that calls `try_again`."""
        server_id = followed.server_id
        if server_id not in self._waiting:
            self._waiting[server_id] = []
            task = asyncio.create_task(self._write_while_any_wait(server_id))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._waiting[server_id].append((followed, message))

    async def write(self, server_id: int, cards: list[SentCard]) -> None:
        """Writes each message's row, unless it has one, and marks it if its subject has changed.

        A change that is committed ahead of the row finds nothing to mark, and only starts a redraw. Without
        the mark, a crash or a failed edit would leave the card out of date for good.
        """
        add = partial(live_cards.add, server_id=server_id)
        stale = _stale_places(cards)
        places = [message.place for _, message in cards]
        await self._database.write(server_id, partial(add, places=places, stale=stale))
        newly_stale = _stale_places(cards) - stale  # they changed while the rows waited their turn
        if newly_stale:
            await self._database.write(server_id, partial(add, places=newly_stale, stale=newly_stale))
        for _, message in cards:
            message.needs_row = False

    async def finish(self) -> None:
        """Waits for the writes under way."""
        await asyncio.gather(*self._tasks)

    async def _write_while_any_wait(self, server_id: int) -> None:
        waiting = self._waiting[server_id]
        try:
            while waiting:
                cards = waiting[:_ROWS_AT_ONCE]
                del waiting[:_ROWS_AT_ONCE]
                await self._write_or_try_again(server_id, cards)
        finally:
            del self._waiting[server_id]

    async def _write_or_try_again(self, server_id: int, cards: list[SentCard]) -> None:
        try:
            await self.write(server_id, cards)
        except StorageDown as error:
            log.warning("A card of server %d waits for the database: %s", server_id, error)
            for followed, _ in cards:
                self._try_again(followed)
        except Exception:
            log.exception("Could not store a card of server %d", server_id)


def _stale_places(cards: list[SentCard]) -> set[CardPlace]:
    return {message.place for followed, message in cards if followed.is_being_redrawn}
