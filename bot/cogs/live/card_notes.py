"""Tells the database where live cards are and which are up to date, many to a commit."""

import asyncio
import logging
from contextvars import Context
from functools import partial

from bot.cogs.live.followed import Followed
from bot.errors import StorageDown
from bot.play.live import live_cards
from bot.records.live import Subject
from bot.store.database import Database

log = logging.getLogger(__name__)

SAVE_AFTER = 120  # seconds


class CardNotes:
    """A crash loses the notes that wait. Those cards are then edited once too often, or found by a tap."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[int, dict[Subject, Followed]] = {}  # by server
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._saving: set[asyncio.Task[None]] = set()

    def __contains__(self, followed: Followed) -> bool:
        return followed.subject in self._waiting.get(followed.server_id, ())

    def save_later(self, followed: Followed) -> None:
        server_id = followed.server_id
        self._waiting.setdefault(server_id, {})[followed.subject] = followed
        if server_id not in self._timers:
            # In a context of its own, or a simulator would hold the command open until the timer ends.
            call_later = asyncio.get_running_loop().call_later
            self._timers[server_id] = Context().run(call_later, SAVE_AFTER, self._start, server_id)

    async def save(self, server_id: int, subjects: list[Followed]) -> None:
        notes = [(each, message) for each in subjects for message in each.messages.values()]
        new = [(each, message) for each, message in notes if message.unsaved]
        shown = [(message, message.shown) for _, message in notes if message.shown]
        if not (new or shown):
            return
        # A change that was made before the database knew of a card has not marked it.
        posted = [message.place._replace(due=int(not each.idle)) for each, message in new]
        work = partial(live_cards.save, server_id=server_id, posted=posted, shown=[p for _, p in shown])
        await self._database.write(server_id, work)
        for _, message in new:
            message.unsaved = False
        for message, place in shown:
            message.shown = None if message.shown is place else message.shown

    async def finish(self) -> None:
        for server_id in list(self._timers):
            self._start(server_id)
        await asyncio.gather(*self._saving)
        for timer in self._timers.values():
            timer.cancel()

    def _start(self, server_id: int) -> None:
        self._timers.pop(server_id).cancel()
        task = asyncio.create_task(self._save_all(server_id, list(self._waiting.pop(server_id).values())))
        self._saving.add(task)
        task.add_done_callback(self._saving.discard)

    async def _save_all(self, server_id: int, subjects: list[Followed]) -> None:
        try:
            await self.save(server_id, subjects)
        except StorageDown as error:
            log.warning("The cards of server %d wait for the database: %s", server_id, error)
            for followed in subjects:
                self.save_later(followed)
        except Exception:
            log.exception("Could not store the cards of server %d", server_id)
