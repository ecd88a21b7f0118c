"""Sets up the engines for a SQLite file: sqlite3 for use cases, and aiosqlite for the host's commands."""

import sqlite3
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, Pool, create_engine, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.database import READS_AT_ONCE, TIMEOUT_SECONDS


def create_reading_engine(path: Path) -> Engine:
    """Returns an engine whose transactions each see one snapshot."""
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        pool_size=READS_AT_ONCE,
        max_overflow=0,
        connect_args=_connect_arguments(),
        hide_parameters=True,
    )
    event.listen(engine, "begin", _begin_snapshot)
    return engine


def create_snapshot_engine(path: Path) -> AsyncEngine:
    """Returns an asynchronous engine whose transactions each see one snapshot."""
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args=_connect_arguments(),
        hide_parameters=True,
    )
    event.listen(engine.sync_engine, "begin", _begin_snapshot)
    return engine


def create_writing_engine(path: Path, pool: type[Pool], *, foreign_keys: bool) -> Engine:
    """Returns an engine whose transactions each hold the file's write lock, and commit durably."""
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        poolclass=pool,
        connect_args=_connect_arguments(),
        hide_parameters=True,
        insertmanyvalues_page_size=1,  # or the rows of one INSERT would get their ids in no order
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute(f"PRAGMA foreign_keys={foreign_keys:d}")
        # This overwrites every deleted row, which leaves `erasure` only the traces.
        connection.execute("PRAGMA secure_delete=ON")

    event.listen(engine, "begin", _begin_write)
    return engine


def _connect_arguments() -> dict[str, object]:
    # With no isolation level, the driver leaves it to the functions below to begin a transaction.
    return {"timeout": TIMEOUT_SECONDS, "isolation_level": None}


def _begin_snapshot(connection: Connection) -> None:
    # Without it, each statement of one read could see a later commit than the last.
    connection.exec_driver_sql("BEGIN")


def _begin_write(connection: Connection) -> None:
    # Taking the lock before the first read is what keeps two hits from reading the same reserve.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
