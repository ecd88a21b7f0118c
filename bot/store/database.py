"""What the bot asks of a database, whichever it is."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from typing import Self, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine
from sqlalchemy.orm import Session

from bot.store import schema
from bot.store.outages import outages
from bot.store.queues import Queues, Ready

T = TypeVar("T")
Work = Callable[[Session], T]

PATIENCE = 30.0  # seconds that one transaction waits for a database that does not answer
READS_AT_ONCE = 4


class Database(ABC):
    """Work runs on threads, so that the event loop is always free to answer Discord."""

    readers: AsyncEngine

    def __init__(self, writes: Queues) -> None:
        self._writes = writes
        # Two for each server, so that its own autocomplete does not wait for its export.
        self._reads = Queues(READS_AT_ONCE, per_server=2, patience=PATIENCE)
        self._threads = ThreadPoolExecutor(16, thread_name_prefix="database")  # the queues set the real limit

    @property
    @abstractmethod
    def name(self) -> str:
        """Says which database this is, with no password: an absolute path, or a URL."""

    @abstractmethod
    async def migrate(self) -> None: ...

    @abstractmethod
    async def tidy_files(self) -> bool:
        """Removes from the disk what is no longer to be kept. Returns False if erased data is left."""

    @abstractmethod
    async def write(self, server_id: int, work: Work[T], ready: Ready | None = None) -> T:
        """Runs `work` in one transaction, alone among that server's writes, and commits.

        `ready` is awaited at the front of the server's queue, and may raise to call the write off.
        """

    async def read(self, work: Work[T], server_id: int | None = None) -> T:
        """Runs `work` on one snapshot, without waiting for any write."""
        return await self._reads.run(server_id, partial(self._read, work))

    @abstractmethod
    def one_process_at_a_time(self) -> AbstractAsyncContextManager[object]: ...

    async def revision(self) -> str | None:
        """Of its schema. None if it has none yet."""
        return await self.read(lambda session: schema.revision(session.connection()))

    @asynccontextmanager
    async def long_transaction(self) -> AsyncIterator[AsyncConnection]:
        """One snapshot with no time limit, on the caller's event loop. For the host's commands."""
        with outages():
            async with self.readers.begin() as connection:
                yield connection

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Finishes the work in hand first."""
        await self._writes.finish()
        await self._reads.finish()
        await self._disconnect()
        self._threads.shutdown()

    @abstractmethod
    async def _read(self, work: Work[T]) -> T: ...

    @abstractmethod
    async def _disconnect(self) -> None: ...

    async def _on_a_thread(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, job)
