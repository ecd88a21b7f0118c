"""PostgreSQL: many processes, with one server's writes taking turns on a lock."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Final

from sqlalchemy import URL, BigInteger, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, AsyncSession

from bot.errors import CommitUnknown
from bot.store import schema
from bot.store.database import PATIENCE, Database, T, Work
from bot.store.outages import outages
from bot.store.postgres_engine import engine_for, warn_of_unmet_options
from bot.store.queues import Queues, Ready

_LOCK = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))
_BEGIN_WRITE = select(
    *_LOCK.selected_columns,
    # A process cut off in mid-write would otherwise keep its server locked until TCP gave up, hours later.
    func.set_config("idle_in_transaction_session_timeout", bindparam("milliseconds"), True),
)
_START_UP = -1  # every other key is a server's id
_WRITES_AT_ONCE = 5
_SNAPSHOT: Final = "REPEATABLE READ"


class _Link:
    """One connection, with the event loop that asyncpg ties it to. Any one thread at a time may use it."""

    def __init__(self, url: URL) -> None:
        self._engine = engine_for(url)
        self._loop = asyncio.new_event_loop()

    def run(self, job: Callable[[AsyncEngine], Awaitable[T]]) -> T:
        return self._loop.run_until_complete(job(self._engine))

    def close(self) -> None:
        self.run(_dispose)
        self._loop.close()


class Postgres(Database):
    def __init__(self, url: URL) -> None:
        super().__init__(Queues(_WRITES_AT_ONCE, patience=PATIENCE))
        warn_of_unmet_options(url)
        self._url = url
        self._start_up = engine_for(url)  # on the caller's own event loop
        self.readers = self._start_up.execution_options(isolation_level=_SNAPSHOT)
        self._idle: list[_Link] = []

    @property
    def name(self) -> str:
        url = self._url
        # Other options can hold a password.
        place = {option: url.query[option] for option in ("host", "port", "user") if option in url.query}
        return str(URL.create("postgresql", url.username, None, url.host, url.port, url.database, place))

    async def migrate(self) -> None:
        async with self.one_process_at_a_time() as connection:
            await connection.run_sync(schema.upgrade)

    async def tidy_files(self) -> bool:
        return True  # the files are the server's own

    async def write(self, server_id: int, work: Work[T], ready: Ready | None = None) -> T:
        return await self._writes.run(
            server_id, partial(self._linked, partial(_write, server_id, work)), ready
        )

    @asynccontextmanager
    async def one_process_at_a_time(self) -> AsyncIterator[AsyncConnection]:
        with outages():
            async with self._start_up.begin() as connection:
                await connection.execute(_LOCK, {"key": _START_UP})
                yield connection

    async def _read(self, work: Work[T]) -> T:
        return await self._linked(partial(_read, work))

    async def _disconnect(self) -> None:
        links, self._idle = self._idle, []
        await asyncio.gather(_dispose(self._start_up), *(self._on_a_thread(link.close) for link in links))

    async def _linked(self, job: Callable[[AsyncEngine], Awaitable[T]]) -> T:
        link = self._idle.pop() if self._idle else _Link(self._url)

        def run() -> T:
            try:
                return link.run(job)
            finally:
                self._idle.append(link)

        return await self._on_a_thread(run)


async def _read(work: Work[T], engine: AsyncEngine) -> T:
    async with asyncio.timeout(PATIENCE), AsyncSession(engine, autoflush=False) as session:
        await session.connection(execution_options={"isolation_level": _SNAPSHOT})
        return await session.run_sync(work)


async def _write(server_id: int, work: Work[T], engine: AsyncEngine) -> T:
    async with AsyncSession(engine, expire_on_commit=False) as session:
        async with asyncio.timeout(PATIENCE):
            connection = await session.connection()
            keys = {"key": server_id, "milliseconds": f"{PATIENCE * 1000:.0f}"}
            await connection.execute(_BEGIN_WRITE, keys)
            result = await session.run_sync(work)
            await session.flush()
        with outages(CommitUnknown):
            await asyncio.wait_for(session.commit(), PATIENCE)
        return result


async def _dispose(engine: AsyncEngine) -> None:
    with suppress(TimeoutError):  # a hung server never says goodbye
        await asyncio.wait_for(engine.dispose(), PATIENCE)
