"""Finds and expires the copies of a SQLite file made before migrations, which hold what is erased later."""

import logging
import os
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.store import private_files, schema

log = logging.getLogger(__name__)

KEPT_DAYS = 30
_KEPT_SECONDS = KEPT_DAYS * 24 * 60 * 60


def path_for(database: Path, revision: str) -> Path:
    """Returns the path of the copy that is made before migrating to that revision."""
    return database.with_name(f"{database.name}.before-{revision}")


def find_all(database: Path) -> list[Path]:
    """Returns the copies by their exact names, so that none of the host's own files is taken for one."""
    # No database is copied before the first revision, since it is empty then.
    paths = [path_for(database, revision) for revision in schema.revisions()[1:]]
    return [path for path in paths if path.is_file() and not path.is_symlink()]


def expiry(copy: Path) -> datetime:
    """Returns the time after which the bot deletes the copy."""
    return datetime.fromtimestamp(copy.stat().st_mtime + _KEPT_SECONDS, UTC)


def delete_expired(database: Path) -> None:
    """Deletes each copy that is past its time, and warns of any that can't be deleted."""
    for copy in find_all(database):
        try:
            _delete_if_expired(copy)
        except OSError as error:
            log.warning("Could not expire %s: %s. Delete it yourself.", copy, error.strerror)


def _delete_if_expired(copy: Path) -> None:
    age = time.time() - copy.stat().st_mtime
    if age < 0:  # the clock was ahead when it was made, perhaps by years
        os.utime(copy)
    elif age >= _KEPT_SECONDS:
        for file in reversed(private_files.with_side_files(copy)):
            file.unlink(missing_ok=True)
        log.info("Deleted %s, which was made over %d days ago", copy, KEPT_DAYS)


def may_mention(copy: Path, user_id: int) -> bool:
    """Returns whether any row holds that id, whichever schema the copy has, or True if it can't be read."""
    address = f"{copy.resolve().as_uri()}?immutable=1"
    try:
        with closing(sqlite3.connect(address, uri=True)) as connection:
            return any(str(user_id) in statement for statement in connection.iterdump())
    except sqlite3.Error:
        return True
