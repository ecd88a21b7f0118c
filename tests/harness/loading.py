"""Puts a database that a release stored onto either engine, as that release would have left it there."""

import shutil
import sqlite3
from contextlib import closing

from alembic import command, config
from sqlalchemy import MetaData, insert, make_url, text

from bot.store import schema
from bot.store.connect import database_at


async def put_back(kept, url):
    if url.startswith("sqlite"):
        shutil.copy(kept, make_url(url).database)
        return
    async with database_at(url) as database, database.long_transaction() as connection:
        await connection.run_sync(as_released, rows_of(kept))


def rows_of(kept):
    """Returns the rows of each table of a kept SQLite file."""
    with closing(sqlite3.connect(f"{kept.as_uri()}?immutable=1", uri=True)) as db:
        db.row_factory = sqlite3.Row
        names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: [dict(row) for row in db.execute(f"SELECT * FROM {name}")] for name in names}


def as_released(connection, rows):
    """Fills an empty database with those rows, under their own schema. Returns its tables."""
    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(schema.MIGRATIONS))
    command.upgrade(settings, rows["alembic_version"][0]["version_num"])
    released = MetaData()
    released.reflect(connection, only=lambda name, _: name != "alembic_version")
    for table in released.sorted_tables:
        if rows[table.name]:
            connection.execute(insert(table), rows[table.name])
    if connection.dialect.name == "postgresql":
        for counter in rows["sqlite_sequence"]:
            connection.execute(
                text("SELECT setval(:name || '_id_seq', greatest(CAST(:seq AS bigint), 1))"), counter
            )
        connection.execute(text("ANALYZE"))
    return released
