"""Keeps the counters that hand out row ids up with the clock, in microseconds since 1970.

Posted buttons carry row ids, and a database restored from a copy has the copy's counters. Moving them up to
the clock before a write skips every id that was handed out after the copy was made. The ids still come from
the database, so they are unique and increasing whatever the clock does.
"""

import time

from sqlalchemy import Boolean, Connection, literal_column, text

from bot.store.models import Base

TABLES = [table.name for table in Base.metadata.tables.values() if table.autoincrement_column is not None]

# A sequence is set only when it is this far behind, so no other process can pass the new value meanwhile.
_SLACK = 100_000
_NOW = "CAST(extract(epoch FROM clock_timestamp()) * 1000000 AS bigint)"
_BEHIND = (
    f"FROM unnest(ARRAY{TABLES}) AS name, "
    "CAST(pg_get_serial_sequence(CAST(to_regclass(name) AS text), 'id') AS regclass) AS counter "
    f"WHERE coalesce(pg_sequence_last_value(counter), 0) < {_NOW} - {_SLACK}"
)
ANY_SEQUENCE_BEHIND = literal_column(f"EXISTS (SELECT {_BEHIND})", Boolean)
ADVANCE_SEQUENCES = text(f"SELECT setval(counter, {_NOW}) {_BEHIND}")


def start_in_sqlite(connection: Connection) -> None:
    """SQLite keeps no counter for a table until its first row."""
    missing = "SELECT :name, 0 WHERE :name NOT IN (SELECT name FROM sqlite_sequence)"
    connection.execute(text(f"INSERT INTO sqlite_sequence {missing}"), [{"name": name} for name in TABLES])


def advance_in_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql("UPDATE sqlite_sequence SET seq = max(seq, ?)", (time.time_ns() // 1000,))


def pass_copied_ids(connection: Connection) -> None:
    """For PostgreSQL, whose sequences take no notice of a row that brings its own id."""
    for name in TABLES:
        connection.execute(
            text(f"SELECT setval(pg_get_serial_sequence('{name}', 'id'), max(id)) FROM {name}")
        )
