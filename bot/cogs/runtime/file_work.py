"""Shares two child processes among the servers' uploads and exports."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from bot.store.queues import Queues
from bot.workers.child import Child

T = TypeVar("T")

SMALL_BYTES = 50_000  # of a file that need not wait for a large one
_idle_children: list[Child] = []  # the last was used latest, so its process is likeliest to be running


class FileWork:
    """Runs two jobs at once, of two servers. Only one may be large, since that can take hundreds of MB."""

    def __init__(self) -> None:
        self._jobs = Queues(2)
        self._large_jobs = Queues(1)

    async def run(self, server_id: int | None, job: Callable[[Child], Awaitable[T]], *, is_large: bool) -> T:
        """Gives the job a child to itself when its turn comes, and returns its result."""
        run_in_turn = partial(self._jobs.run, server_id, partial(_run_with_a_child, job, is_large=is_large))
        if is_large:
            return await self._large_jobs.run(server_id, run_in_turn)
        return await run_in_turn()


async def _run_with_a_child(job: Callable[[Child], Awaitable[T]], *, is_large: bool) -> T:
    child = _idle_children.pop() if _idle_children else Child()
    try:
        return await job(child)
    finally:
        if is_large:  # only its end gives back the memory that the job took
            await asyncio.to_thread(child.stop)
        else:
            _idle_children.append(child)
