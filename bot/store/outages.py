"""Tells a database that is down, full or damaged from a fault in the bot."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from bot.errors import StorageDown

# sqlite3 raises OperationalError for faulty SQL too, so only its codes tell them apart.
_SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_READONLY,
}
# Each is the start of an SQLSTATE.
_POSTGRES_OUTAGES = (
    "08",  # the connection broke
    "25006",  # read-only: a standby, or a hosted database that is full
    "28",  # the login was refused
    "3D",  # no such database
    "42501",  # no permission
    "53",  # out of disk, memory or connections
    "55",  # a lock timed out, or connections are barred
    "57",  # starting, stopping or cancelled
    "58",  # an I/O error
)


@contextmanager
def detect_outages(*, raising: type[StorageDown] = StorageDown) -> Iterator[None]:
    """Turns each error that means an outage into `raising`, and lets every other error through."""
    try:
        yield
    except (exc.TimeoutError, OSError) as error:
        raise raising(str(error) or "no answer") from error
    except sqlite3.Error as error:
        if _is_sqlite_outage(error):
            raise raising(str(error)) from error
        raise
    except exc.DBAPIError as error:
        if _is_outage(error):
            one_line = " ".join(str(error.orig).split())
            raise raising(one_line) from error
        raise


def sqlite_code(error: sqlite3.Error) -> int:
    """Returns the error's primary result code, such as SQLITE_BUSY, without its extended part."""
    extended_code: int = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
    return extended_code & 0xFF


def _is_sqlite_outage(error: sqlite3.Error) -> bool:
    return sqlite_code(error) in _SQLITE_OUTAGES


def _is_outage(error: exc.DBAPIError) -> bool:
    if error.connection_invalidated:
        return True
    if isinstance(error.orig, sqlite3.Error):
        return _is_sqlite_outage(error.orig)
    sqlstate: str | None = getattr(error.orig, "sqlstate", None)
    if sqlstate is None:
        # libpq gives no code when it can't connect, or when it refuses to.
        return isinstance(error, exc.OperationalError)
    return sqlstate.startswith(_POSTGRES_OUTAGES)


class OutageCounter:
    """Lets one outage fail every job in a queue. Otherwise each would sit out a timeout of its own."""

    def __init__(self) -> None:
        self.count = 0

    @contextmanager
    def guard(self, count_when_queued: int) -> Iterator[None]:
        """Fails a job if there has been an outage since it was queued, and counts one that it meets."""
        if self.count != count_when_queued:
            raise StorageDown("the write ahead of this one failed")
        try:
            with detect_outages():
                yield
        except StorageDown:
            self.count += 1
            raise
