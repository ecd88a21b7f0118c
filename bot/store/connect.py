"""Chooses the kind of database that a URL names."""

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import CannotStart
from bot.store.database import Database
from bot.store.sqlite import Sqlite

_BAD_URL = "DATABASE_URL must look like sqlite+aiosqlite:///threefold.db or postgresql://user@host/name"


def database_at(address: str) -> Database:
    """Returns the database at a URL, whichever driver the URL names. Nothing is opened until first used."""
    try:
        url = make_url(address, keep_blank_values=True)
    except (ArgumentError, ValueError):
        raise CannotStart(_BAD_URL) from None
    if url.get_backend_name() == "sqlite":
        return Sqlite(url)
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise CannotStart(_BAD_URL)
    try:
        from bot.store.postgres import Postgres
    except ImportError:
        raise CannotStart('PostgreSQL needs its driver: pip install ".[postgres]"') from None
    try:
        return Postgres(url)
    except ArgumentError:  # its hosts and its ports do not pair up
        raise CannotStart(_BAD_URL) from None
