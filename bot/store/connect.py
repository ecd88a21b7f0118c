"""From a URL to the right kind of database."""

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import CannotStart
from bot.store.database import Database
from bot.store.postgres import Postgres
from bot.store.sqlite import Sqlite

_HOW = "DATABASE_URL must look like sqlite+aiosqlite:///threefold.db or postgresql+asyncpg://user@host/name"
_OPTIONS = {
    "host",
    "port",
    "user",
    "password",
    "passfile",
    "ssl",
    "target_session_attrs",
    "prepared_statement_cache_size",
}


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
        return Postgres(_for_asyncpg(url))
    except ImportError:
        raise CannotStart('PostgreSQL needs its driver: pip install ".[postgres]"') from None


def _for_asyncpg(url: URL) -> URL:
    if "@" in f"{url.host}{url.database}":  # an error about that host would quote part of the password
        raise CannotStart("In DATABASE_URL, write each @ in the password as %40.")
    # Hosting services hand out URLs in libpq's words.
    query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    if unknown := query.keys() - _OPTIONS:
        raise CannotStart(
            f"DATABASE_URL has options that asyncpg does not take: {', '.join(sorted(unknown))}."
        )
    return url.set(drivername="postgresql+asyncpg", query=query)
