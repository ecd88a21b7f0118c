"""What the bot asks of a database, whichever it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession
from sqlalchemy.orm import Session

from bot.store.outages import outages

T = TypeVar("T")
Work = Callable[[Session], T]

PATIENCE = 30.0  # seconds that one transaction waits for a database that does not answer


class Database(ABC):
    readers: AsyncEngine

    @abstractmethod
    async def migrate(self) -> None: ...

    @abstractmethod
    async def write(self, server_id: int, work: Work[T]) -> T:
        """Runs `work` in one transaction, alone among that server's writes, and commits."""

    @abstractmethod
    def one_process_at_a_time(self) -> AbstractAsyncContextManager[object]: ...

    @abstractmethod
    async def close(self) -> None:
        """Finishes the writes in hand first."""

    async def read(self, work: Work[T]) -> T:
        """Runs `work` on one snapshot, without waiting for any write."""
        with outages():
            async with AsyncSession(self.readers, autoflush=False) as session:
                return await session.run_sync(work)
