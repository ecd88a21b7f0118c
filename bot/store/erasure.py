"""Gets erased rows out of a SQLite file's bytes.

`secure_delete` overwrites a deleted row. But its earlier versions stay in the -wal file, and in the unused
part of any page that it was once moved out of. A checkpoint clears the first, and only VACUUM the second.

The file's `user_version` says whether that is still to be done, so that neither a crash nor a reader that is
in the way can make it forgotten. A file that was never marked has 0 there, so it is cleared once too.
"""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy.orm import Session

from bot.store.outages import sqlite_code

# Every write waits for a VACUUM, which takes about a second for each 100 MB.
LARGEST_REWRITTEN_AT_ONCE = 100_000_000
_WAIT_FOR_OTHERS = 0.25  # seconds, during which every write waits too
_NOTHING_LEFT = -1
_NOTED = "erased something"


def note_erasure(session: Session) -> None:
    """Says that this transaction erases something, which must then leave the database's files too."""
    session.info[_NOTED] = True


def is_noted(session: Session) -> bool:
    """Returns whether `note_erasure` was called in this transaction."""
    return _NOTED in session.info


def mark_file(session: Session) -> None:
    """Marks the file for clearing, in the transaction. Each mark differs, so that a newer one is noticed."""
    session.connection().exec_driver_sql(f"PRAGMA user_version = {secrets.randbits(31)}")


def scrub_erased(database: Path, *, even_if_large: bool) -> bool:
    """Clears a marked file of what was erased. Returns False if another connection was in the way.

    Unless `even_if_large`, a large file gets only the checkpoint, and stays marked.
    """
    address = f"{database.resolve().as_uri()}?mode=rw"
    connection = sqlite3.connect(address, uri=True, timeout=_WAIT_FOR_OTHERS, isolation_level=None)
    with closing(connection):
        try:
            return _clear(connection, database, even_if_large=even_if_large)
        except sqlite3.OperationalError as error:
            if sqlite_code(error) == sqlite3.SQLITE_BUSY:
                return False
            raise


def _clear(connection: sqlite3.Connection, database: Path, *, even_if_large: bool) -> bool:
    mark = _read_mark(connection)
    if mark == _NOTHING_LEFT:
        return True
    connection.execute("PRAGMA synchronous=FULL")
    # First, since behind a reader each VACUUM would add the whole database to the -wal file.
    if not _empty_wal(connection):
        return False
    if not even_if_large and database.stat().st_size > LARGEST_REWRITTEN_AT_ONCE:
        return True
    connection.execute("VACUUM")
    if not _empty_wal(connection):
        return False
    _remove_mark(connection, mark)
    return True


def _read_mark(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _empty_wal(connection: sqlite3.Connection) -> bool:
    """Moves the -wal file's pages into the database. Returns False if another connection was in the way."""
    is_blocked, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_blocked


def _remove_mark(connection: sqlite3.Connection, mark: int) -> None:
    """Marks the file as clear, unless another process has erased something and changed the mark."""
    connection.execute("BEGIN IMMEDIATE")
    if _read_mark(connection) == mark:
        connection.execute(f"PRAGMA user_version = {_NOTHING_LEFT}")
    connection.execute("COMMIT")
