import asyncio
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, text

from bot.errors import CannotStart
from bot.store import schema
from bot.store.models import Base
from tests.harness.table import dump, open_table

_NEXT_RELEASE = """
from alembic import op

revision, down_revision = "9000", "{head}"

def upgrade():
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("servers", recreate=recreate):
        pass
    op.execute("CREATE TABLE novelty (id INTEGER)")
    {then}
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Adds a migration that, on SQLite, rebuilds the table that all others hang from."""

    def add(then=""):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        script = _NEXT_RELEASE.format(head=schema.head(), then=then)
        (folder / "versions/9000_next.py").write_text(script)
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return add


async def played(url):
    async with open_table(url) as table:
        await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")
        return await table.stored()


def revision(session):
    return session.scalar(text("SELECT version_num FROM alembic_version"))


def test_the_file_names_give_the_revisions_in_alembics_order():
    newest_first = [script.revision for script in ScriptDirectory(schema.MIGRATIONS).walk_revisions()]
    assert schema.revisions() == newest_first[::-1]


async def test_the_migrations_equal_the_models(open_database, database_url):
    database = await open_database(database_url)
    assert await database.read(lambda session: schema.drift(session.connection())) == []


async def test_so_do_the_checks_and_partial_indexes_that_alembic_does_not_compare(open_database, sqlite_url):
    def clauses(connection):
        rows = connection.execute(
            text("SELECT name, sql FROM sqlite_master WHERE tbl_name != 'alembic_version'")
        )
        # SQLite quotes the name of a table that a migration has rebuilt.
        unquoted = {name: sql.replace(f'"{name}"', name) for name, sql in rows if sql}
        return {name: {part.strip() for part in re.split(r",\s|\n", sql)} for name, sql in unquoted.items()}

    with (engine := create_engine("sqlite://")).begin() as modelled:
        Base.metadata.create_all(modelled)
        assert await (await open_database(sqlite_url)).read(clauses) == clauses(modelled)
    engine.dispose()


async def test_bots_that_start_together_migrate_once(open_database, cluster, caplog):
    url = cluster.new_database()
    with caplog.at_level("INFO", "bot"):
        await asyncio.gather(*(open_database(url) for _ in range(4)))
    assert caplog.text.count("Migrated") == 1


async def test_a_migration_keeps_every_row(open_database, database_url, release):
    before = await played(database_url)
    release()
    database = await open_database(database_url)
    assert await database.read(revision) == "9000"
    assert await database.read(dump) == before


async def test_sqlite_is_backed_up_before_a_migration_and_only_then(
    open_database, sqlite_url, release, tmp_path
):
    await played(sqlite_url)
    await open_database(sqlite_url)
    assert not [*tmp_path.glob("*.before-*")]
    old = schema.head()
    release()
    await open_database(sqlite_url)
    with closing(sqlite3.connect(tmp_path / "threefold.db.before-9000")) as copy:
        assert copy.execute("SELECT name, version_num FROM sheets, alembic_version").fetchall() == [
            ("Vex", old)
        ]


async def test_a_migration_that_fails_changes_nothing(open_database, database_url, release):
    before, database = await played(database_url), await open_database(database_url)
    old = schema.head()
    release(then="op.execute('DELETE FROM entries'); raise ZeroDivisionError")
    for _ in range(2):  # a table left by the first try would fail the second in another way
        with pytest.raises(ZeroDivisionError):
            await open_database(database_url)
    assert (await database.read(revision), await database.read(dump)) == (old, before)


async def test_an_older_release_refuses_the_database(open_database, database_url, release, monkeypatch):
    release()
    database = await open_database(database_url)
    monkeypatch.undo()
    with pytest.raises(CannotStart, match="newer release"):
        await open_database(database_url)
    assert await database.read(revision) == "9000"
