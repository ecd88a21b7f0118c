"""Telling a database that is down, full or damaged from a fault in the bot."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from bot.errors import StorageDown

# sqlite3 raises OperationalError for faulty SQL too, so only its codes tell them apart.
_SQLITE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_READONLY,
}
_POSTGRES = (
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
def outages(kind: type[StorageDown] = StorageDown) -> Iterator[None]:
    try:
        yield
    except (exc.TimeoutError, OSError) as error:
        raise kind(str(error) or "no answer") from error
    except (exc.DBAPIError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        if (
            getattr(error, "connection_invalidated", False)
            or getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE
            or (getattr(cause, "sqlstate", None) or "").startswith(_POSTGRES)
        ):
            raise kind(str(cause)) from error
        raise


class Line:
    """Writes that take turns. An outage fails all who wait, or each would sit out a timeout of its own."""

    def __init__(self) -> None:
        self.outages_met = 0

    @contextmanager
    def turn(self, met_on_joining: int) -> Iterator[None]:
        if self.outages_met != met_on_joining:
            raise StorageDown("the write ahead of this one failed")
        try:
            with outages():
                yield
        except StorageDown:
            self.outages_met += 1
            raise
