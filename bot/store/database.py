"""What the bot asks of a database, whichever it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import TypeVar

from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession
from sqlalchemy.orm import Session

from bot.errors import StorageDown

T = TypeVar("T")
Work = Callable[[Session], T]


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
        with outages():
            async with AsyncSession(self.readers, autoflush=False) as session:
                return await session.run_sync(work)


@contextmanager
def outages(kind: type[StorageDown] = StorageDown) -> Iterator[None]:
    """Tells a database that is down or full from a fault in the bot."""
    try:
        yield
    except (exc.OperationalError, exc.InterfaceError, exc.TimeoutError, OSError) as error:
        raise kind(str(getattr(error, "orig", error))) from error
    except exc.DBAPIError as error:
        if error.connection_invalidated:
            raise kind(str(error.orig)) from error
        raise
