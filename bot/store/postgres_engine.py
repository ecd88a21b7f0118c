"""An asyncpg engine from a PostgreSQL URL as hosting services hand them out, which is in libpq's words."""

import logging
import os
import ssl
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import CannotStart

log = logging.getLogger(__name__)

_FOR_SQLALCHEMY = {
    "host", "port", "user", "password", "passfile", "target_session_attrs", "prepared_statement_cache_size",
}  # fmt: skip
_FILES = {"sslrootcert", "sslcert", "sslkey", "sslcrl"}
# asyncpg reads these only from a URL of its own.
_FOR_ASYNCPG = _FILES | {"sslmode", "sslpassword", "sslnegotiation", "application_name", "options"}
# These tune other drivers and their pools.
_IGNORED = {
    "channel_binding", "connect_timeout", "connection_limit", "gssencmode", "keepalives", "keepalives_count",
    "keepalives_idle", "keepalives_interval", "pgbouncer", "pool_timeout", "supa",
}  # fmt: skip
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")


def engine_for(url: URL) -> AsyncEngine:
    """With one connection."""
    if "@" in f"{url.host}{url.database}":  # an error about that host would quote part of the password
        raise CannotStart("In DATABASE_URL, write each @ in the password as %40.")
    if unknown := url.query.keys() - _FOR_SQLALCHEMY - _FOR_ASYNCPG - _IGNORED - {"ssl"}:
        raise CannotStart(
            f"DATABASE_URL has options that asyncpg does not take: {', '.join(sorted(unknown))}."
        )
    query = {name: value for name, value in url.query.items() if name in _FOR_SQLALCHEMY}
    return create_async_engine(
        url.set(drivername="postgresql+asyncpg", query=query),
        isolation_level="READ COMMITTED",  # a write must see what the lock's last holder did
        pool_size=1,
        max_overflow=0,
        pool_pre_ping=True,
        hide_parameters=True,
        connect_args={
            "timeout": 5,
            # PgBouncer may give each transaction another connection, so no statement can stay prepared.
            "statement_cache_size": 0,
            "prepared_statement_name_func": lambda: "",
            **_libpq_options(url),
        },
    )


def warn_of_unmet_options(url: URL) -> None:
    if url.query.get("channel_binding") == "require" and url.query.get("sslmode") != "verify-full":
        log.warning(
            "DATABASE_URL asks for channel_binding, which asyncpg can't do. "
            "To be as sure of the server, use sslmode=verify-full."
        )


def _libpq_options(url: URL) -> dict[str, object]:
    given = {name: values[-1] for name, values in url.normalized_query.items()}
    options = {name: value for name, value in given.items() if name in _FOR_ASYNCPG}
    if "ssl" in given:
        options.setdefault("sslmode", {"true": "require", "false": "disable"}.get(given["ssl"], given["ssl"]))
    mode = options.get("sslmode", "prefer").replace("_", "-")
    if mode not in _SSL_MODES:
        raise CannotStart(f"In DATABASE_URL, sslmode must be one of {', '.join(_SSL_MODES)}.")
    if trusts_system := options.get("sslrootcert") == "system":
        del options["sslrootcert"]
    for name in _FILES & options.keys():
        options[name] = str(file := Path(options[name]).expanduser())
        if not file.is_file():
            raise CannotStart(f"DATABASE_URL gives {file.resolve()} as {name}, and there is no such file.")
    arguments: dict[str, object] = {"dsn": f"postgresql://?{urlencode(options)}"}
    if trusts_system or (mode == "verify-full" and not _has_own_root(options)):
        arguments["ssl"] = _system_trust(
            options.get("sslcert"), options.get("sslkey"), options.get("sslpassword")
        )
    return arguments


def _has_own_root(options: dict[str, str]) -> bool:
    """In any of the places where asyncpg looks for one."""
    usual = os.path.expanduser("~/.postgresql/root.crt")  # noqa: PTH111 - Path raises if there is no home
    return "sslrootcert" in options or "PGSSLROOTCERT" in os.environ or os.access(usual, os.R_OK)


@cache
def _system_trust(certificate: str | None, key: str | None, password: str | None) -> ssl.SSLContext:
    context = ssl.create_default_context()
    if certificate:
        context.load_cert_chain(certificate, key, password)
    return context
