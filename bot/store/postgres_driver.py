"""Sets up psycopg: its engines, and a time limit for a server that stops answering."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, Final, TypeVar

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import URL, Dialect, Engine, create_engine, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

from bot.store.postgres_url import SYSTEM_ROOTS
from bot.store.system_roots import SystemRootsFile

T = TypeVar("T")

SNAPSHOT: Final = "REPEATABLE READ"

_CANCEL_SECONDS = 1
_ENGINE_OPTIONS = {
    "hide_parameters": True,
    "use_native_hstore": False,  # saves looking up a type that no table has
    "connect_args": {
        "connect_timeout": 5,
        "client_encoding": "utf8",
        # PgBouncer may give each transaction another connection, so no statement can stay prepared.
        "prepare_threshold": None,
    },
}
_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


def create_pooled_engine(url: URL, connections: int) -> Engine:
    """Returns a synchronous engine whose connections obey `time_limit`."""
    engine = create_engine(
        url,
        isolation_level="READ COMMITTED",  # a write must see what the lock's last holder did
        pool_size=connections,
        max_overflow=0,
        pool_use_lifo=True,
        pool_pre_ping=True,
        **_ENGINE_OPTIONS,
    )
    event.listen(engine, "do_connect", _supply_system_roots)
    event.listen(engine, "do_connect", _connect_with_time_limit)
    return engine


def create_snapshot_engine(url: URL) -> AsyncEngine:
    """Returns an asynchronous engine whose transactions each see one snapshot."""
    engine = create_async_engine(url, isolation_level=SNAPSHOT, **_ENGINE_OPTIONS)
    event.listen(engine.sync_engine, "do_connect", _supply_system_roots)
    return engine


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Makes this thread raise TimeoutError if it is waiting for the server once the seconds have passed."""
    token = _deadline.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


class _TimeLimitedConnection(psycopg.Connection[Any]):
    """Gives up on the server at the deadline that `time_limit` set.

    No setting does that: a hung server enforces no `statement_timeout`, and its machine answers keepalives.
    """

    def wait(self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:  # noqa: ANN401
        """Waits for the server's answer. psycopg sends every statement, commit and rollback through here."""
        deadline = _deadline.get()
        if deadline is None:
            return super().wait(gen, *arguments, **options)
        options["timeout"] = max(deadline - time.monotonic(), 0)
        try:
            return super().wait(gen, *arguments, **options)
        except psycopg.OperationalError as error:
            if time.monotonic() < deadline:
                raise
            self._abandon()
            raise TimeoutError from error  # on which SQLAlchemy discards the connection, and does not retry

    def _abandon(self) -> None:
        """Closes the connection, first cancelling its statement, which would otherwise keep its locks."""
        if psycopg.capabilities.has_cancel_safe():  # an older libpq would wait for a hung server for ever
            with suppress(psycopg.Error):
                self.cancel_safe(timeout=_CANCEL_SECONDS)
        self.close()


def _connect_with_time_limit(
    _dialect: Dialect, _entry: ConnectionPoolEntry, arguments: list[Any], options: dict[str, Any]
) -> _TimeLimitedConnection:
    return _TimeLimitedConnection.connect(*arguments, **options)


def _supply_system_roots(
    _dialect: Dialect, entry: ConnectionPoolEntry, _arguments: list[Any], options: dict[str, Any]
) -> None:
    """Replaces `sslrootcert=system` with a file of the system's roots, which lasts as the connection does.

    libpq's own `system` won't do. It checks no `sslcrl`, and the OpenSSL that comes with psycopg looks for
    roots in a folder that no system has.
    """
    if options.get("sslrootcert") == SYSTEM_ROOTS:
        roots = SystemRootsFile()
        entry.info["system roots"] = roots
        options["sslrootcert"] = str(roots.path)
