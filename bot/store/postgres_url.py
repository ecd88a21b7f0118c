"""Prepares a PostgreSQL URL for libpq, which enforces its options and the PG* variables as it does for psql.

Only what libpq would not understand, or would pass over in silence, is dealt with here.
"""

import os
import re
import ssl
from pathlib import Path
from urllib.parse import unquote

from psycopg import pq
from sqlalchemy import URL

from bot.errors import CannotStart

SYSTEM_ROOTS = "system"  # as the value of sslrootcert

# Hosting services add these to tune other drivers and their pools. None of them protects anything.
_IGNORED = {
    "connect_timeout", "connection_limit", "keepalives", "keepalives_count", "keepalives_idle",
    "keepalives_interval", "pgbouncer", "pool_timeout", "prepared_statement_cache_size", "supa",
}  # fmt: skip
# A blank option counts as left out, except these. psql refuses them blank, as a protection may be missing.
_NEVER_BLANK = {"sslmode", "sslcertmode", "channel_binding", "gssencmode"}
_FILE_OPTIONS = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")  # the weakest first
_SSL_MODE_FOR_FLAG = {"true": "require", "false": "disable"}


def prepare_for_libpq(url: URL) -> URL:
    """Returns the URL for psycopg, with its options in libpq's words. Refuses one that has a mistake."""
    _require_escaped_at_signs(url)
    options = _read_options(url)
    _merge_ssl_modes(options)
    _require_known_options(options)
    _resolve_files(options)

    in_effect = _inherited_options(options) | options
    if in_effect.get("sslcrl"):
        _require_revocation_list(in_effect["sslcrl"])
    if _should_trust_system_roots(options, in_effect):
        # Anyone can get a certificate from a public authority, so only the name in it proves anything.
        options |= {"sslrootcert": SYSTEM_ROOTS, "sslmode": "verify-full"}
    return _with_options(url, options)


def describe(url: URL) -> str:
    """Returns the URL with only the parts that say which database it is. The others can hold a password."""
    place = {}
    for name in ("host", "hostaddr", "port", "user", "dbname", "service"):
        if name in url.query:
            place[name] = url.query[name]
    return str(URL.create("postgresql", url.username, None, url.host, url.port, url.database, place))


def _require_escaped_at_signs(url: URL) -> None:
    """Refuses a URL whose stray @ has split it in the wrong place."""
    if "@" in f"{url.host}{url.database}":  # an error about that host would quote part of the password
        raise CannotStart("In DATABASE_URL, write each @ in the password as %40.")
    # In host:5432/name?sslmode=require&user=me@host, the options would be lost inside a "password".
    if re.match(r"\d*/.*\?\w+=", url.password or ""):
        raise CannotStart("In DATABASE_URL, write each @ in an option as %40.")


def _read_options(url: URL) -> dict[str, str]:
    """Returns the options that are not ignored. Of one that is repeated the last counts, as in libpq."""
    options = {}
    for name, values in url.normalized_query.items():
        value = values[-1]
        if name in _IGNORED:
            continue
        if value or name in _NEVER_BLANK:
            options[name] = value
    return options


def _merge_ssl_modes(options: dict[str, str]) -> None:
    """Turns `ssl`, as other drivers spell it, into `sslmode`. If both are given, the stricter counts."""
    modes = []
    if "sslmode" in options:
        modes.append(options["sslmode"].replace("_", "-"))
    if "ssl" in options:
        value = options.pop("ssl").replace("_", "-")
        modes.append(_SSL_MODE_FOR_FLAG.get(value, value))
    if not set(modes) <= set(_SSL_MODES):
        raise CannotStart(f"In DATABASE_URL, sslmode must be one of {', '.join(_SSL_MODES)}.")
    if modes:
        options["sslmode"] = max(modes, key=_SSL_MODES.index)


def _require_known_options(options: dict[str, str]) -> None:
    known = {option.keyword.decode() for option in pq.Conninfo.parse(b"")}
    unknown = sorted(options.keys() - known)
    if unknown:
        raise CannotStart(f"DATABASE_URL has options that PostgreSQL does not take: {', '.join(unknown)}.")


def _resolve_files(options: dict[str, str]) -> None:
    """Expands `~` in each path. Refuses a file that is missing, since libpq may connect without it."""
    for name in _FILE_OPTIONS:
        if name not in options:
            continue
        if name == "sslrootcert" and options[name] == SYSTEM_ROOTS:
            continue
        file = Path(options[name]).expanduser().absolute()
        if not file.is_file():
            raise CannotStart(f"DATABASE_URL gives {file.resolve()} as {name}, and there is no such file.")
        options[name] = str(file)


def _inherited_options(options: dict[str, str]) -> dict[str, str]:
    """Returns what libpq takes from the PG* variables, where the URL is silent."""
    if "service" in options:  # its file overrides the variables, and libpq reads that only as it connects
        return {}
    inherited = {}
    for option in pq.Conninfo.get_defaults():
        if option.val:
            inherited[option.keyword.decode()] = os.fsdecode(option.val)
    return inherited


def _require_revocation_list(path: str) -> None:
    """Refuses a file with no revocation list in it, since libpq would then accept revoked certificates."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    problem = f"sslcrl is {path}, and no certificate revocation list in PEM form can be read from it."
    try:
        context.load_verify_locations(path)
    except OSError:
        raise CannotStart(problem) from None
    if not context.cert_store_stats()["crl"]:
        raise CannotStart(problem)


def _should_trust_system_roots(options: dict[str, str], in_effect: dict[str, str]) -> bool:
    """Returns whether they are asked for by name, or by `verify-full` in a URL that has no other root."""
    if "sslrootcert" in in_effect:
        return in_effect["sslrootcert"] == SYSTEM_ROOTS
    if "service" in options or _has_root_in_home_folder():
        return False
    return options.get("sslmode") == "verify-full"


def _has_root_in_home_folder() -> bool:
    """Returns whether there is a root certificate where libpq looks for one by default."""
    if os.name == "nt":
        usual_path = os.path.expandvars(r"%APPDATA%\postgresql\root.crt")
    else:
        usual_path = os.path.expanduser("~/.postgresql/root.crt")  # noqa: PTH111 - Path needs a home
    return os.access(usual_path, os.F_OK)


def _with_options(url: URL, options: dict[str, str]) -> URL:
    prepared = url.set(drivername="postgresql+psycopg", query=options)
    if url.host:
        prepared = prepared.set(host=unquote(url.host))  # a socket's folder is written %2Frun%2Fpostgresql
    for name in ("host", "port"):  # these may be repeated, to list several servers
        if name in options:
            prepared = prepared.set(query={**prepared.query, name: url.query[name]})
    return prepared
