"""Servers take turns, so that a flood from one keeps only that server waiting."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from bot import limits
from bot.errors import Refusal, StorageDown
from bot.store.outages import Line

T = TypeVar("T")
Ready = Callable[[], Awaitable[object]]


class Flooded(Refusal, StorageDown):
    """One server has too much waiting. People are refused, and the bot's own jobs treat it as an outage."""


class _ServerQueue(Line):
    def __init__(self, at_once: int) -> None:
        super().__init__()
        self.front = asyncio.Semaphore(at_once)
        self.jobs = 0


class Queues:
    """A job waits in its own server's queue, and only from the front of that for one of the shared places.

    So a server with a thousand jobs waiting has no more of them ahead of a neighbour than `per_server`.
    """

    def __init__(self, places: int, *, per_server: int = 1, patience: float | None = None) -> None:
        self._places = asyncio.Semaphore(places)
        self._per_server = per_server
        self._patience = patience  # seconds to wait for a place
        self._queues: WeakValueDictionary[int | None, _ServerQueue] = WeakValueDictionary()
        self._in_hand: set[asyncio.Task[object]] = set()

    async def run(
        self, server_id: int | None, job: Callable[[], Awaitable[T]], ready: Ready | None = None
    ) -> T:
        """The job outlives a caller that is cancelled. The bot's own jobs have no server, and no limit."""
        queue = self._queues.get(server_id) or self._queues.setdefault(
            server_id, _ServerQueue(self._per_server)
        )
        if server_id is not None and queue.jobs - self._per_server >= limits.WAITING_PER_SERVER:
            raise Flooded(
                f"This server already has {limits.WAITING_PER_SERVER:,} commands waiting, so nothing was "
                "changed. Try again in a minute."
            )
        queue.jobs += 1
        task = asyncio.create_task(self._in_turn(queue, queue.outages_met, job, ready))
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)
        return await asyncio.shield(task)

    async def finish(self) -> None:
        await asyncio.gather(*self._in_hand, return_exceptions=True)

    async def _in_turn(
        self, queue: _ServerQueue, met: int, job: Callable[[], Awaitable[T]], ready: Ready | None
    ) -> T:
        try:
            async with queue.front:
                if ready:
                    await ready()
                with queue.turn(met):
                    async with asyncio.timeout(self._patience):
                        await self._places.acquire()
                    try:
                        return await job()
                    finally:
                        self._places.release()
        finally:
            queue.jobs -= 1
