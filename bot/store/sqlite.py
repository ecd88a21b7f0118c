"""SQLite, which one process uses. Every write runs on one thread, and reads run beside it on others."""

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

from sqlalchemy import URL, NullPool, StaticPool
from sqlalchemy.ext.asyncio import AsyncEngine
from sqlalchemy.orm import Session

from bot.errors import CannotStart, StorageDown
from bot.store import erasure, migration_copies, private_files, schema, sqlite_driver
from bot.store.database import Database, T, Work
from bot.store.outages import OutageCounter, detect_outages
from bot.store.queues import Queues, Ready

log = logging.getLogger(__name__)

SCRUB_AGAIN_AFTER = 10.0  # seconds, when another connection was in the way


class Sqlite(Database):
    """A SQLite file, with its side files and the copies made before migrations."""

    def __init__(self, url: URL) -> None:
        if not url.database or url.database == ":memory:":
            raise CannotStart("DATABASE_URL must name a file, as in sqlite+aiosqlite:///threefold.db")
        super().__init__(Queues(1))
        self.path = Path(url.database)
        self._readers = sqlite_driver.create_reading_engine(self.path)
        self._writer = sqlite_driver.create_writing_engine(self.path, StaticPool, foreign_keys=True)
        self._writer_thread = ThreadPoolExecutor(1, thread_name_prefix="writer")
        self._outages = OutageCounter()  # a locked file fails the waiting writes of every server
        self._scrubbing_later: asyncio.Task[None] | None = None
        self._is_rewrite_due = False  # even if the file is large

    @property
    def name(self) -> str:
        return str(self.path.resolve())

    def files(self) -> list[Path]:
        """Returns the path of each file that the bot may keep its data in."""
        files = private_files.with_side_files(self.path)
        for copy in migration_copies.find_all(self.path):
            files += private_files.with_side_files(copy)
        return files

    async def migrate(self) -> None:
        self.require_folder()
        await self._run_as_writer(self._migrate)
        await self.tidy_files()

    async def write(self, server_id: int, work: Work[T], ready: Ready | None = None) -> T:
        job = partial(self._write_and_scrub, work, self._outages.count)
        return await self._writes.run(server_id, job, ready)

    async def tidy_files(self) -> bool:
        await self._run_on_thread(partial(migration_copies.delete_expired, self.path))
        self._is_rewrite_due = True
        return await self._scrub_erased()

    def one_process_at_a_time(self) -> AbstractAsyncContextManager[object]:
        return nullcontext()  # a SQLite file has one bot

    async def revision(self) -> str | None:
        self.require_folder()
        if not self.path.exists():  # connecting would make the file
            return None
        return await super().revision()

    def require_folder(self) -> None:
        """Raises CannotStart if the folder that the file belongs in is missing."""
        folder = self.path.resolve().parent
        if not folder.is_dir():
            raise CannotStart(
                f"The database's folder, {folder}, does not exist. Make it, or change DATABASE_URL."
            )

    def back_up(self, copy: Path) -> Path:
        """Copies the database to a new file, or into a folder, and returns the copy's path.

        The copy is consistent, even while another process writes.
        """
        if copy.is_dir():
            copy = copy / self.path.name
        if not self.path.exists():
            raise CannotStart(f"There is no database at {self.name}. Check DATABASE_URL.")
        if os.path.lexists(copy):
            raise CannotStart(f"{copy} exists, and a backup never overwrites. Choose another path.")
        try:
            with detect_outages():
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

    def _read(self, work: Work[T]) -> T:
        with Session(self._readers, autoflush=False) as session:
            return work(session)

    def _create_async_engine(self) -> AsyncEngine:
        return sqlite_driver.create_snapshot_engine(self.path)

    async def _disconnect(self) -> None:
        if self._scrubbing_later:
            self._scrubbing_later.cancel()  # the file stays marked for the next start
        await self._run_on_thread(self._readers.dispose)
        await self._run_as_writer(self._writer.dispose)
        self._writer_thread.shutdown()

    async def _run_as_writer(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._writer_thread, job)

    async def _write_and_scrub(self, work: Work[T], outages_when_queued: int) -> T:
        result, has_erased = await self._run_as_writer(partial(self._write, work, outages_when_queued))
        if has_erased:
            await self._scrub_erased()
        return result

    def _write(self, work: Work[T], outages_when_queued: int) -> tuple[T, bool]:
        """Returns the work's result, and whether it erased something."""
        with (
            self._outages.guard(outages_when_queued),
            Session(self._writer, expire_on_commit=False) as session,
            session.begin(),
        ):
            session.connection()  # takes the lock now, whatever the work does first
            result = work(session)
            has_erased = erasure.is_noted(session)
            if has_erased:
                erasure.mark_file(session)
            return result, has_erased

    async def _scrub_erased(self) -> bool:
        """Clears erased data out of the files, or arranges to try again. Returns whether it is gone.

        It raises nothing, since the erasure itself is already committed.
        """
        try:
            is_scrubbed = await self._run_as_writer(self._scrub_file)
        except (sqlite3.Error, OSError) as error:
            log.warning("Erased data stays in the files of %s until the next tidying: %s", self.name, error)
            return False
        if not is_scrubbed and not self._scrubbing_later:
            # In a context of its own, or a simulator would hold the command open until it ends.
            self._scrubbing_later = Context().run(asyncio.create_task, self._clear_later())
        return is_scrubbed

    async def _clear_later(self) -> None:
        with suppress(sqlite3.Error, OSError):  # the next tidying meets it again, and logs it
            is_scrubbed = False
            while not is_scrubbed:
                await asyncio.sleep(SCRUB_AGAIN_AFTER)
                is_scrubbed = await self._run_as_writer(self._scrub_file)
        self._scrubbing_later = None

    def _scrub_file(self) -> bool:
        is_scrubbed = erasure.scrub_erased(self.path, even_if_large=self._is_rewrite_due)
        if is_scrubbed:
            self._is_rewrite_due = False
        return is_scrubbed

    def _migrate(self) -> None:
        self._make_private()
        # With foreign keys on, a batch migration would delete the child rows of each table it rebuilds.
        engine = sqlite_driver.create_writing_engine(self.path, NullPool, foreign_keys=False)
        with detect_outages(), engine.begin() as connection:
            if schema.revision(connection) not in (None, schema.head()):
                self._copy_before_migration()
            schema.upgrade(connection)
        # This never waits for a lock. Whoever holds one is starting too, and gets here next.
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(self.path)) as plain_connection:
            plain_connection.execute("PRAGMA journal_mode=WAL")

    def _make_private(self) -> None:
        """Creates the file if there is none, and keeps other users out of it and of those beside it."""
        with detect_outages(), suppress(FileExistsError):
            private_files.create(self.path.resolve())
        for file in self.files():
            private_files.tighten(file)

    def _copy_before_migration(self) -> None:
        copy = migration_copies.path_for(self.path, schema.head())
        copy.unlink(missing_ok=True)  # left by a migration that failed
        self.back_up(copy)
        log.info("Copied the database to %s, for %d days", copy, migration_copies.KEPT_DAYS)
