"""Writes the row of each public live card as soon as it is sent, so that the card outlives this process."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from bot.cogs.live.followed import FollowedMessage, FollowedSubject
from bot.errors import StorageDown
from bot.play.live import live_cards
from bot.store.database import Database

log = logging.getLogger(__name__)


class CardRows:
    """Writes rows beside the answer that sent their cards, which need not wait for the database."""

    def __init__(self, database: Database, try_again: Callable[[FollowedSubject], None]) -> None:
        self._database = database
        self._try_again = try_again
        self._writes: set[asyncio.Task[None]] = set()

    def start_writing(self, followed: FollowedSubject, message: FollowedMessage) -> None:
        """Writes the message's row in a task of its own. If the database is down, it calls `try_again`."""
        task = asyncio.create_task(self._write_or_try_again(followed, message))
        self._writes.add(task)
        task.add_done_callback(self._writes.discard)

    async def write(self, followed: FollowedSubject, message: FollowedMessage) -> None:
        """Writes the message's row, unless it has one, and marks it if its subject has changed.

        A change that is committed ahead of the row finds nothing to mark, and only starts a redraw. Without
        the mark, a crash or a failed edit would leave the card out of date for good.
        """
        add = partial(live_cards.add, server_id=followed.server_id, place=message.place)
        was_stale = followed.is_being_redrawn
        await self._database.write(followed.server_id, partial(add, is_stale=was_stale))
        if followed.is_being_redrawn and not was_stale:  # it changed while the row waited its turn
            await self._database.write(followed.server_id, partial(add, is_stale=True))
        message.needs_row = False

    async def finish(self) -> None:
        """Waits for the writes under way."""
        await asyncio.gather(*self._writes)

    async def _write_or_try_again(self, followed: FollowedSubject, message: FollowedMessage) -> None:
        try:
            await self.write(followed, message)
        except StorageDown as error:
            log.warning("A card of server %d waits for the database: %s", followed.server_id, error)
            self._try_again(followed)
        except Exception:
            log.exception("Could not store a card of server %d", followed.server_id)
