"""Makes servers take turns, so that a flood from one keeps only that server waiting."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from bot import limits
from bot.errors import Refusal, StorageDown
from bot.store.outages import OutageCounter

T = TypeVar("T")
Ready = Callable[[], Awaitable[object]]


class Flooded(Refusal, StorageDown):
    """One server has too much waiting. People are refused, and the bot's own jobs treat it as an outage."""


class _ServerQueue:
    def __init__(self, at_once: int) -> None:
        self.front = asyncio.Semaphore(at_once)
        self.job_count = 0  # those that wait, and those at the front
        self.outages = OutageCounter()


class Queues:
    """Queues each job behind its own server's, and only from the front of that for one of the shared places.

    So a server with a thousand jobs waiting has no more of them ahead of a neighbour than `per_server`.
    A job that waits longer than `timeout_seconds` for a shared place fails as in an outage.
    """

    def __init__(self, places: int, *, per_server: int = 1, timeout_seconds: float | None = None) -> None:
        self._places = asyncio.Semaphore(places)
        self._per_server = per_server
        self._timeout_seconds = timeout_seconds
        self._queues: WeakValueDictionary[int | None, _ServerQueue] = WeakValueDictionary()
        self._jobs_ended: Counter[int | None] = Counter()  # by server
        self._unfinished: set[asyncio.Task[object]] = set()

    async def run(
        self, server_id: int | None, job: Callable[[], Awaitable[T]], ready: Ready | None = None
    ) -> T:
        """Runs the job in its turn and returns its result. The job outlives a caller that is cancelled.

        `ready` is awaited at the front of the server's queue, and may raise to call the job off.
        The bot's own jobs have no server, and any number of them may wait.
        """
        queue = self._queue_of(server_id)
        if server_id is not None:
            self._require_room(queue)
        queue.job_count += 1
        task = asyncio.create_task(self._run_in_turn(server_id, queue, queue.outages.count, job, ready))
        self._unfinished.add(task)
        task.add_done_callback(self._unfinished.discard)
        return await asyncio.shield(task)

    def jobs_ended(self, server_id: int) -> int | None:
        """Returns how many of the server's jobs have ended, or None while any of them has not."""
        queue = self._queues.get(server_id)
        if queue and queue.job_count:
            return None
        return self._jobs_ended[server_id]

    async def finish(self) -> None:
        """Waits until every job that has been queued has ended."""
        await asyncio.gather(*self._unfinished, return_exceptions=True)

    def _queue_of(self, server_id: int | None) -> _ServerQueue:
        queue = self._queues.get(server_id)
        if queue is None:
            queue = _ServerQueue(self._per_server)
            self._queues[server_id] = queue
        return queue

    def _require_room(self, queue: _ServerQueue) -> None:
        waiting = queue.job_count - self._per_server
        if waiting >= limits.WAITING_PER_SERVER:
            raise Flooded(
                f"This server already has {limits.WAITING_PER_SERVER:,} commands waiting, so nothing was "
                "changed. Try again in a minute."
            )

    async def _run_in_turn(
        self,
        server_id: int | None,
        queue: _ServerQueue,
        outages_when_queued: int,
        job: Callable[[], Awaitable[T]],
        ready: Ready | None,
    ) -> T:
        try:
            async with queue.front:
                if ready:
                    await ready()
                with queue.outages.guard(outages_when_queued):
                    return await self._run_in_shared_place(job)
        finally:
            queue.job_count -= 1
            self._jobs_ended[server_id] += 1

    async def _run_in_shared_place(self, job: Callable[[], Awaitable[T]]) -> T:
        async with asyncio.timeout(self._timeout_seconds):
            await self._places.acquire()
        try:
            return await job()
        finally:
            self._places.release()
