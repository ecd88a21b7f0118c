"""From a URL to the right kind of database."""

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import CannotStart
from bot.store.database import Database
from bot.store.postgres import Postgres
from bot.store.sqlite import Sqlite

_HOW = "DATABASE_URL must look like sqlite+aiosqlite:///threefold.db or postgresql+asyncpg://user@host/name"


def database_at(address: str) -> Database:
    """Nothing is opened until first used."""
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise CannotStart(_HOW) from None
    if url.get_backend_name() == "sqlite":
        return Sqlite(url.set(drivername="sqlite+aiosqlite"))
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise CannotStart(_HOW)
    try:
        return Postgres(url)
    except ImportError:
        raise CannotStart('PostgreSQL needs its driver: pip install ".[postgres]"') from None
