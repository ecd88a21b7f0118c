"""PostgreSQL, which many processes may share. One server's writes take turns on an advisory lock."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial

from sqlalchemy import URL, BigInteger, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncEngine
from sqlalchemy.orm import Session

from bot.errors import CommitUnknown
from bot.store import postgres_driver, schema
from bot.store.database import READS_AT_ONCE, TIMEOUT_SECONDS, Database, T, Work
from bot.store.outages import detect_outages
from bot.store.postgres_driver import time_limit
from bot.store.postgres_url import describe, prepare_for_libpq
from bot.store.queues import Queues, Ready

_LOCK_KEY = bindparam("key", type_=BigInteger)
_LOCK = select(func.pg_advisory_xact_lock(_LOCK_KEY))
_TRY_LOCK = select(func.pg_try_advisory_xact_lock(_LOCK_KEY))
_BEGIN_WRITE = _LOCK.add_columns(
    # A process cut off in mid-write would otherwise keep its server locked until TCP gave up, hours later.
    func.set_config("idle_in_transaction_session_timeout", bindparam("milliseconds"), True)
)
_START_UP_KEY = -1  # every other key is a server's id
_START_UP_RETRY_SECONDS = 0.1
_WRITES_AT_ONCE = 5
_CONNECTIONS = _WRITES_AT_ONCE + READS_AT_ONCE + 1  # the last holds the start-up lock


class Postgres(Database):
    """A PostgreSQL database, reached through one pool of connections."""

    def __init__(self, url: URL) -> None:
        super().__init__(Queues(_WRITES_AT_ONCE, timeout_seconds=TIMEOUT_SECONDS))
        self._url = prepare_for_libpq(url)
        self._engine = postgres_driver.create_pooled_engine(self._url, _CONNECTIONS)
        self._snapshots = self._engine.execution_options(isolation_level=postgres_driver.SNAPSHOT)

    @property
    def name(self) -> str:
        return describe(self._url)

    async def migrate(self) -> None:
        # A migration has no time limit, so a server that hangs is found out by this read instead.
        if await self.revision() != schema.head():
            await self._run_on_thread(self._migrate)

    async def tidy_files(self) -> bool:
        return True  # the files are the server's own

    async def write(self, server_id: int, work: Work[T], ready: Ready | None = None) -> T:
        job = partial(self._write, server_id, work)
        return await self._writes.run(server_id, lambda: self._run_on_thread(job), ready)

    @asynccontextmanager
    async def one_process_at_a_time(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        session = Session(self._engine)
        thread = ThreadPoolExecutor(1)  # just one, so that a release waits for a try that was cancelled
        try:
            # It tries again and again, since a signal could not stop a thread that waited for the lock.
            while not await loop.run_in_executor(thread, _try_start_up_lock, session):  # noqa: ASYNC110
                await asyncio.sleep(_START_UP_RETRY_SECONDS)
            yield
        finally:
            released = loop.run_in_executor(thread, _release_start_up_lock, session)
            thread.shutdown(wait=False)
            await released

    def _read(self, work: Work[T]) -> T:
        with time_limit(TIMEOUT_SECONDS), Session(self._snapshots, autoflush=False) as session:
            session.connection()  # finds an outage, whatever the work does
            return work(session)

    def _write(self, server_id: int, work: Work[T]) -> T:
        with time_limit(TIMEOUT_SECONDS), Session(self._engine, expire_on_commit=False) as session:
            parameters = {"key": server_id, "milliseconds": f"{TIMEOUT_SECONDS * 1000:.0f}"}
            session.connection().execute(_BEGIN_WRITE, parameters)
            result = work(session)
            session.flush()
            with time_limit(TIMEOUT_SECONDS), detect_outages(raising=CommitUnknown):
                session.commit()
            return result

    def _migrate(self) -> None:
        with detect_outages(), self._engine.begin() as connection:
            connection.execute(_LOCK, {"key": _START_UP_KEY})
            schema.upgrade(connection)

    def _create_async_engine(self) -> AsyncEngine:
        return postgres_driver.create_snapshot_engine(self._url)

    async def _disconnect(self) -> None:
        self._engine.dispose()  # libpq waits for no goodbye, so a hung server can't hold this up


def _try_start_up_lock(session: Session) -> bool:
    """Takes the start-up lock until the session closes. Returns False if another process has it."""
    with detect_outages(), time_limit(TIMEOUT_SECONDS):
        return bool(session.scalar(_TRY_LOCK, {"key": _START_UP_KEY}))


def _release_start_up_lock(session: Session) -> None:
    with detect_outages(), time_limit(TIMEOUT_SECONDS):
        session.close()
