"""SQLite: every write in one hop on one thread, and reads beside it through aiosqlite."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, closing, nullcontext, suppress
from contextvars import Context
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, StaticPool, create_engine, event
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.orm import Session

from bot.errors import CannotStart, StorageDown
from bot.store import erasure, migration_copies, private_files, schema
from bot.store.database import PATIENCE, READS_AT_ONCE, Database, T, Work
from bot.store.outages import Line, outages
from bot.store.queues import Queues, Ready

log = logging.getLogger(__name__)

CLEAR_AGAIN_AFTER = 10.0  # seconds, when another connection was in the way


class Sqlite(Database):
    def __init__(self, url: URL) -> None:
        if url.database in (None, "", ":memory:"):
            raise CannotStart("DATABASE_URL must name a file, as in sqlite+aiosqlite:///threefold.db")
        super().__init__(Queues(1))
        self.path = Path(url.database or "")
        self._connect_args = {"timeout": PATIENCE, "isolation_level": None}
        self.readers = create_async_engine(
            url,
            connect_args=self._connect_args,
            pool_size=READS_AT_ONCE,
            max_overflow=0,
            hide_parameters=True,
        )
        # Without it, each statement of one read could see a later commit than the last.
        event.listen(self.readers.sync_engine, "begin", lambda reader: reader.exec_driver_sql("BEGIN"))
        self._line = Line()  # a locked file fails the waiting writes of every server
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="writer")
        self._writer = self._engine(StaticPool, foreign_keys=True)
        self._clearing_later: asyncio.Task[None] | None = None
        self._rewrite_is_due = False  # even if the file is large

    @property
    def name(self) -> str:
        return str(self.path.resolve())

    def files(self) -> list[Path]:
        """Returns the path of each file that the bot may keep its data in."""
        databases = [self.path, *migration_copies.existing(self.path)]
        return [file for database in databases for file in private_files.with_side_files(database)]

    async def migrate(self) -> None:
        self.require_folder()
        await self._as_the_writer(self._migrate)
        await self.tidy_files()

    async def write(self, server_id: int, work: Work[T], ready: Ready | None = None) -> T:
        job = partial(self._write_and_clear, work, self._line.outages_met)
        return await self._writes.run(server_id, job, ready)

    async def tidy_files(self) -> bool:
        await self._on_a_thread(partial(migration_copies.delete_expired, self.path))
        self._rewrite_is_due = True
        return await self._clear_erased()

    def one_process_at_a_time(self) -> AbstractAsyncContextManager[object]:
        return nullcontext()  # a SQLite file has one bot

    async def revision(self) -> str | None:
        self.require_folder()
        return await super().revision() if self.path.exists() else None  # connecting would make the file

    def require_folder(self) -> None:
        if not (folder := self.path.resolve().parent).is_dir():
            raise CannotStart(
                f"The database's folder, {folder}, does not exist. Make it, or change DATABASE_URL."
            )

    def back_up(self, copy: Path) -> Path:
        """Consistent, even while another process writes."""
        copy = copy / self.path.name if copy.is_dir() else copy
        if not self.path.exists():
            raise CannotStart(f"There is no database at {self.name}. Check DATABASE_URL.")
        if os.path.lexists(copy):
            raise CannotStart(f"{copy} exists, and a backup never overwrites. Choose another path.")
        try:
            with outages():
                self._copy_to(copy)
        except StorageDown as problem:
            raise CannotStart(f"Could not back up {self.name} to {copy}: {problem}.") from problem
        return copy

    def _copy_to(self, copy: Path) -> None:
        private_files.create(copy)
        try:
            with closing(sqlite3.connect(self.path)) as live, closing(sqlite3.connect(copy)) as target:
                live.backup(target)
        except BaseException:
            copy.unlink(missing_ok=True)  # half a backup must not pass for one
            raise

    async def _read(self, work: Work[T]) -> T:
        def in_session(connection: Connection) -> T:
            with Session(connection, autoflush=False) as session:
                return work(session)

        async with self.readers.connect() as reader:  # aiosqlite answers on whichever event loop asks
            return await self._on_a_thread(lambda: asyncio.run(reader.run_sync(in_session)))

    async def _disconnect(self) -> None:
        if self._clearing_later:
            self._clearing_later.cancel()  # the file stays marked for the next start
        await self.readers.dispose()
        await self._as_the_writer(self._writer.dispose)
        self._thread.shutdown()

    async def _as_the_writer(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    async def _write_and_clear(self, work: Work[T], met: int) -> T:
        result, erased = await self._as_the_writer(partial(self._write, work, met))
        if erased:
            await self._clear_erased()
        return result

    def _write(self, work: Work[T], met: int) -> tuple[T, bool]:
        """Returns the work's result, and whether it erased something."""
        with self._line.turn(met), Session(self._writer, expire_on_commit=False) as session, session.begin():
            session.connection()  # takes the lock now, whatever the work does first
            result = work(session)
            erased = erasure.is_noted(session)
            if erased:
                erasure.mark_file(session)
            return result, erased

    async def _clear_erased(self) -> bool:
        """Returns whether it worked. It raises nothing, since the erasure itself is already committed."""
        try:
            cleared = await self._as_the_writer(self._clear_file)
        except (sqlite3.Error, OSError) as error:
            log.warning("Erased data stays in the files of %s until the next tidying: %s", self.name, error)
            return False
        if not cleared and not self._clearing_later:
            # In a context of its own, or a simulator would hold the command open until it ends.
            self._clearing_later = Context().run(asyncio.create_task, self._clear_later())
        return cleared

    async def _clear_later(self) -> None:
        with suppress(sqlite3.Error, OSError):  # the next tidying meets it again, and logs it
            cleared = False
            while not cleared:
                await asyncio.sleep(CLEAR_AGAIN_AFTER)
                cleared = await self._as_the_writer(self._clear_file)
        self._clearing_later = None

    def _clear_file(self) -> bool:
        cleared = erasure.clear_file(self.path, whatever_its_size=self._rewrite_is_due)
        if cleared:
            self._rewrite_is_due = False
        return cleared

    def _make_private(self) -> None:
        with outages(), suppress(FileExistsError):
            private_files.create(self.path.resolve())
        for file in self.files():
            private_files.tighten(file)

    def _migrate(self) -> None:
        self._make_private()
        # With foreign keys on, a batch migration would delete the child rows of each table it rebuilds.
        with outages(), self._engine(NullPool, foreign_keys=False).begin() as connection:
            revision = schema.revision(connection)
            if revision not in (None, schema.head()):
                copy = migration_copies.path_for(self.path, schema.head())
                copy.unlink(missing_ok=True)  # left by a migration that failed
                self.back_up(copy)
                log.info("Copied the database to %s, for %d days", copy, migration_copies.KEPT_DAYS)
            schema.upgrade(connection)
        # This never waits for a lock. Whoever holds one is starting too, and gets here next.
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(self.path)) as plain:
            plain.execute("PRAGMA journal_mode=WAL")

    def _engine(self, pool: type[NullPool | StaticPool], *, foreign_keys: bool) -> Engine:
        url = URL.create("sqlite", database=str(self.path))
        engine = create_engine(
            url,
            poolclass=pool,
            connect_args=self._connect_args,
            hide_parameters=True,
            insertmanyvalues_page_size=1,  # or the rows of one INSERT would get their ids in no order
        )

        @event.listens_for(engine, "connect")
        def configure(connection: sqlite3.Connection, _: object) -> None:
            # secure_delete overwrites every deleted row, which leaves `erasure` only the traces.
            for pragma in ("synchronous=FULL", f"foreign_keys={foreign_keys:d}", "secure_delete=ON"):
                connection.execute(f"PRAGMA {pragma}")

        # Taking the lock before the first read is what keeps two hits from reading the same reserve.
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
        return engine
