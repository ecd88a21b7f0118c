"""`threefold doctor` and `threefold backup`, and what every command says of a database it can't use."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import text

from bot.store.connect import database_at
from tests.harness.table import open_table


def prepare(url, *statements):
    async def run():
        database = database_at(url)
        await database.migrate()
        await database.write(0, lambda session: [session.execute(text(each)) for each in statements])
        await database.close()

    asyncio.run(run())


def test_doctor_follows_a_database_from_empty_to_altered(threefold, database_url, folder):
    code, said = threefold("doctor", DATABASE_URL=database_url)
    assert code == 1
    assert "PROBLEM DISCORD_TOKEN is not set" in said
    assert threefold("doctor", DISCORD_TOKEN="hunter2")[0] == 0
    assert not [*folder.iterdir()]

    prepare(database_url)
    code, said = threefold("doctor")
    assert code == 0
    assert "is current" in said
    assert "hunter2" not in said

    prepare(database_url, "ALTER TABLE servers DROP COLUMN left_at")
    code, said = threefold("doctor")
    assert code == 1
    assert "left_at" in said


def test_a_newer_database_is_refused_untouched(threefold, sqlite_url, folder):
    prepare(sqlite_url, "UPDATE alembic_version SET version_num = '9999'")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for command, exit_code in (("run", 78), ("doctor", 1)):
        code, said = threefold(command, DATABASE_URL=sqlite_url, DISCORD_TOKEN="unused")
        assert code == exit_code
        assert "newer release" in said
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("command", ["run", "doctor", "backup copy.db"])
@pytest.mark.parametrize(("kept", "cause"), [(0, "not a database"), (100, "malformed")])
def test_a_damaged_file_gets_a_short_message(threefold, sqlite_url, folder, command, kept, cause):
    prepare(sqlite_url)
    file = folder / "threefold.db"
    file.write_bytes(damaged := file.read_bytes()[:kept] + b"Dear diary. " * 500)
    code, said = threefold(*command.split(), DATABASE_URL=sqlite_url, DISCORD_TOKEN="unused")
    assert code != 0
    assert cause in said
    assert len(said.splitlines()) <= 2
    assert {path: path.read_bytes() for path in folder.iterdir()} == {file: damaged}


@pytest.mark.parametrize("command", ["run", "doctor"])
@pytest.mark.parametrize(
    ("user", "rest", "cause"),
    [
        ("threefold", "absent", "absent"),
        ("nobody", "postgres", "nobody"),
        ("threefold", "postgres?sslmode=require", "SSL"),
    ],
)
def test_postgresql_saying_no_gets_a_short_message(threefold, cluster, command, user, rest, cause):
    url = f"postgres://{user}:hunter2@127.0.0.1:{cluster.port}/{rest}"
    code, said = threefold(command, DATABASE_URL=url, DISCORD_TOKEN="unused")
    assert code == 1
    assert cause in said
    assert "hunter2" not in said


async def test_a_backup_of_a_live_database_can_be_played_on(threefold, sqlite_url, folder, errors):
    async with open_table(sqlite_url) as table:
        await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")
        stored = await table.stored()
        with closing(sqlite3.connect(folder / "threefold.db")) as writer:
            writer.execute("UPDATE sheets SET name = 'Uncommitted'")
            code, _ = await asyncio.to_thread(threefold, "backup", "copy.db", DATABASE_URL=sqlite_url)
    assert code == 0
    async with open_table(f"sqlite:///{folder}/copy.db") as restored:
        assert (await restored.stored())["sheets"] == stored["sheets"]
        assert (await restored.stored())["entries"] == stored["entries"]


def test_a_backup_that_cannot_be_made_says_why(threefold, sqlite_url, folder):
    assert "no database at" in threefold("backup", "copy.db", DATABASE_URL=sqlite_url)[1]
    prepare(sqlite_url)
    for path, cause in (
        ("threefold.db", "never overwrites"),
        (".", "never overwrites"),
        ("absent/x", "No such file"),
    ):
        code, said = threefold("backup", path)
        assert code == 78
        assert cause in said
    assert "pg_dump" in threefold("backup", "copy.db", DATABASE_URL=f"postgresql:///x?host={folder}")[1]
    assert [path.name for path in folder.iterdir()] == ["threefold.db"]
