"""PostgreSQL: many processes, with one server's writes taking turns on a lock."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from sqlalchemy import URL, BigInteger, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, AsyncSession, create_async_engine

from bot.errors import CommitUnknown
from bot.store import schema
from bot.store.database import Database, T, Work, outages

_LOCK = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))
_START_UP = -1  # every other key is a server's id


class Postgres(Database):
    def __init__(self, url: URL) -> None:
        self.readers = _engine(url).execution_options(isolation_level="REPEATABLE READ")
        self._writers = _engine(url)
        # Queueing here too keeps one busy server from holding every connection.
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._in_hand: set[asyncio.Task[object]] = set()

    async def migrate(self) -> None:
        async with self.one_process_at_a_time() as connection:
            await connection.run_sync(schema.upgrade)

    async def write(self, server_id: int, work: Work[T]) -> T:
        task = asyncio.create_task(self._write(server_id, work))
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)
        return await asyncio.shield(task)

    @asynccontextmanager
    async def one_process_at_a_time(self) -> AsyncIterator[AsyncConnection]:
        with outages():
            async with self._writers.begin() as connection:
                await connection.execute(_LOCK, {"key": _START_UP})
                yield connection

    async def close(self) -> None:
        await asyncio.gather(*self._in_hand, return_exceptions=True)
        await self.readers.dispose()
        await self._writers.dispose()

    async def _write(self, server_id: int, work: Work[T]) -> T:
        async with self._queues.setdefault(server_id, asyncio.Lock()):
            with outages():
                async with AsyncSession(self._writers, expire_on_commit=False) as session:
                    await session.execute(_LOCK, {"key": server_id})
                    result = await session.run_sync(work)
                    await session.flush()
                    with outages(CommitUnknown):
                        await session.commit()
                    return result


def _engine(url: URL) -> AsyncEngine:
    return create_async_engine(
        url, pool_size=5, max_overflow=0, pool_pre_ping=True, connect_args={"timeout": 5}
    )
