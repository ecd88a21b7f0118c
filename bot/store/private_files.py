"""Keeps files from the machine's other users."""

import logging
import os
import stat
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

_OWNER_ONLY = 0o600
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def create(file: Path) -> None:
    """Makes an empty file that only its owner can open. Raises FileExistsError if the name is taken."""
    file.touch(_OWNER_ONLY, exist_ok=False)
    with suppress(OSError):  # some disks have no modes
        file.chmod(_OWNER_ONLY)  # the umask may have taken the owner's own rights


def is_open_to_others(file: Path) -> bool:
    """Returns whether other users have any right to the file. False if it is missing, or on Windows."""
    if os.name == "nt":  # modes say nothing there
        return False
    try:
        mode = file.stat().st_mode
    except OSError:
        return False
    return stat.S_ISREG(mode) and bool(mode & _OTHERS)


def tighten(file: Path) -> None:
    """Takes away other users' rights, or warns that it can't."""
    # The file is never opened: closing it would drop the locks that SQLite holds on it in this process.
    if not is_open_to_others(file):
        return
    try:
        file.chmod(file.stat().st_mode & _OWNER_ONLY)
    except OSError as error:
        log.warning("Other users can open %s, and I can't change that: %s", file, error.strerror)


def with_side_files(database: Path) -> list[Path]:
    """Returns a SQLite file and those that SQLite may keep beside it, which it makes with the same mode."""
    real_path = database.resolve()
    return [real_path.with_name(real_path.name + ending) for ending in ("", "-wal", "-shm", "-journal")]
