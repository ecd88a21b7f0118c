"""PostgreSQL: many processes, with one server's writes taking turns on a lock."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from sqlalchemy import URL, BigInteger, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, AsyncSession, create_async_engine

from bot.errors import CommitUnknown
from bot.store import schema
from bot.store.database import PATIENCE, Database, T, Work
from bot.store.outages import Line, outages

_LOCK = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))
# A process cut off in mid-write would otherwise keep its server locked until TCP gave up, hours later.
_LOCK_BRIEFLY = _LOCK.add_columns(
    func.set_config("idle_in_transaction_session_timeout", bindparam("milliseconds"), True)
)
_START_UP = -1  # every other key is a server's id


class _ServerLine(Line):
    """Queueing in the process too keeps one busy server from holding every connection."""

    def __init__(self) -> None:
        super().__init__()
        self.lock = asyncio.Lock()


class Postgres(Database):
    def __init__(self, url: URL) -> None:
        self.readers = _engine(url, "REPEATABLE READ")
        self._writers = _engine(url, "READ COMMITTED")  # a write must see what the lock's last holder did
        self._lines: WeakValueDictionary[int, _ServerLine] = WeakValueDictionary()
        self._in_hand: set[asyncio.Task[object]] = set()

    async def migrate(self) -> None:
        async with self.one_process_at_a_time() as connection:
            await connection.run_sync(schema.upgrade)

    async def read(self, work: Work[T]) -> T:
        with outages():
            async with asyncio.timeout(PATIENCE):
                return await super().read(work)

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
        with suppress(TimeoutError):  # a hung server never says goodbye
            await asyncio.wait_for(asyncio.gather(self.readers.dispose(), self._writers.dispose()), PATIENCE)

    async def _write(self, server_id: int, work: Work[T]) -> T:
        line = self._lines.setdefault(server_id, _ServerLine())
        met = line.outages_met
        async with line.lock:
            with line.turn(met):
                async with AsyncSession(self._writers, expire_on_commit=False) as session:
                    async with asyncio.timeout(PATIENCE):
                        keys = {"key": server_id, "milliseconds": f"{PATIENCE * 1000:.0f}"}
                        await session.execute(_LOCK_BRIEFLY, keys)
                        result = await session.run_sync(work)
                        await session.flush()
                    with outages(CommitUnknown):
                        await asyncio.wait_for(session.commit(), PATIENCE)
                    return result


def _engine(url: URL, isolation: str) -> AsyncEngine:
    return create_async_engine(
        url,
        isolation_level=isolation,
        pool_size=5,
        max_overflow=0,
        pool_pre_ping=True,
        hide_parameters=True,
        connect_args={"timeout": 5},
    )
