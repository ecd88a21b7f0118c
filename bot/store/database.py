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
from bot.store.outages import detect_outages
from bot.store.queues import Queues, Ready

T = TypeVar("T")
Work = Callable[[Session], T]

TIMEOUT_SECONDS = 30.0  # how long one transaction waits for a database that does not answer
READS_AT_ONCE = 4


class Database(ABC):
    """Runs each use case in one transaction on a thread, so that the event loop is free to answer Discord."""

    def __init__(self, writes: Queues) -> None:
        self._writes = writes
        # Two for each server, so that its own autocomplete does not wait for its export.
        self._reads = Queues(READS_AT_ONCE, per_server=2, timeout_seconds=TIMEOUT_SECONDS)
        self._threads = ThreadPoolExecutor(16, thread_name_prefix="database")  # the queues set the real limit

    @property
    @abstractmethod
    def name(self) -> str:
        """Says which database this is, with no password: an absolute path, or a URL."""

    @abstractmethod
    async def migrate(self) -> None:
        """Brings the schema up to this release's, in one transaction."""

    @abstractmethod
    async def tidy_files(self) -> bool:
        """Removes from the disk what must not be kept. Returns False if erased data is left."""

    @abstractmethod
    async def write(self, server_id: int, work: Work[T], ready: Ready | None = None) -> T:
        """Runs `work` in one transaction, alone among that server's writes, and commits.

        `ready` is awaited at the front of the server's queue, and may raise to call the write off.
        """

    def version_of(self, server_id: int) -> int | None:
        """Returns a number that each of this process's writes for the server changes, or None during one."""
        return self._writes.jobs_ended(server_id)

    async def read(self, work: Work[T], server_id: int | None = None) -> T:
        """Runs `work` on one snapshot, without waiting for any write."""
        job = partial(self._read, work)
        return await self._reads.run(server_id, lambda: self._run_on_thread(job))

    @abstractmethod
    def one_process_at_a_time(self) -> AbstractAsyncContextManager[object]:
        """Returns a lock that the processes which share this database take turns to hold as they start."""

    async def revision(self) -> str | None:
        """Returns the revision of the database's schema, or None if it has no schema yet."""
        return await self.read(lambda session: schema.revision(session.connection()))

    @asynccontextmanager
    async def long_transaction(self) -> AsyncIterator[AsyncConnection]:
        """Opens one snapshot with no time limit, on the caller's event loop, for the host's commands.

        On Windows, PostgreSQL's driver needs that loop to be a `SelectorEventLoop`.
        """
        engine = self._create_async_engine()
        try:
            with detect_outages():
                async with engine.begin() as connection:
                    yield connection
        finally:
            await engine.dispose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Finishes the work in hand, and then disconnects."""
        await self._writes.finish()
        await self._reads.finish()
        await self._disconnect()
        self._threads.shutdown()

    @abstractmethod
    def _read(self, work: Work[T]) -> T:
        """Runs `work` on one snapshot, blocking the thread that calls it."""

    @abstractmethod
    def _create_async_engine(self) -> AsyncEngine:
        """Returns a new engine on the asynchronous driver, whose transactions each see one snapshot."""

    @abstractmethod
    async def _disconnect(self) -> None: ...

    async def _run_on_thread(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, job)
