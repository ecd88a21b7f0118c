"""What is erased can't be found in the bytes of a SQLite database's files."""

import random
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

from sqlalchemy import update

from bot.hosting import upkeep
from bot.play.servers import DAY
from bot.store import erasure, sqlite
from bot.store.models import DraftRow
from tests.harness.host import exit_code
from tests.harness.waiting import until
from tests.operations.test_servers import days_later, leave

WORD = "zyxxy"
SHEET = f"/sheet create name:{WORD} system:degree stats:skill {WORD} 1"
_SEARCH = f"""
import pathlib, sys
files = pathlib.Path(sys.argv[1]).glob("threefold.db*")
print(*(file.name for file in files if b"{WORD}" in file.read_bytes().lower()))
"""


def holders(folder):
    """Returns the files that hold the word. In another process, since closing a file drops SQLite's locks."""
    command = [sys.executable, "-S", "-c", _SEARCH, folder]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()


def connect(folder):
    connection = sqlite3.connect(folder / "threefold.db", isolation_level=None)
    connection.execute("PRAGMA secure_delete=ON")
    return closing(connection)


@contextmanager
def a_long_read(folder):
    with connect(folder) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM sheets").fetchall()
        yield


def crowd(folder, owner_id):
    """Adds thousands of sheets, a tenth of them the owner's, and edits them so that pages split."""
    chance = random.Random(1)
    add = """INSERT INTO sheets (server_id, owner_id, name, folded, system, hidden, revision, sheet)
        SELECT server_id, :owner, :name, :name, system, 0, 0, :sheet FROM sheets LIMIT 1"""
    with connect(folder) as connection:
        connection.execute("BEGIN IMMEDIATE")  # the bot may still be storing a card
        [sheet] = connection.execute("SELECT sheet FROM sheets").fetchone()
        ids = []
        for number in range(10_000):
            owner, word = (owner_id, WORD) if number % 10 == 0 else (1, "plain")
            name = f"{chance.randrange(10**9)} {word * chance.randrange(1, 10)}"
            fields = {"owner": owner, "name": name, "sheet": sheet.replace(WORD, word)}
            ids.append(connection.execute(add, fields).lastrowid)
            connection.execute(
                "UPDATE sheets SET sheet = sheet || ? WHERE id = ?", (" " * 50, chance.choice(ids))
            )
        connection.execute("COMMIT")


async def forget(person):
    asked = await person.does("/forget")
    assert not (await person.taps(asked, next(iter(asked.buttons)))).refusal


async def test_forget_in_a_database_whose_pages_have_split(table, tmp_path):
    await table.ana.does(SHEET)
    crowd(tmp_path, table.ana.id)
    assert holders(tmp_path)
    await forget(table.ana)
    assert holders(tmp_path) == []


async def test_a_large_file_is_rewritten_by_the_next_tidying(table, tmp_path, monkeypatch):
    monkeypatch.setattr(erasure, "LARGEST_REWRITTEN_AT_ONCE", 0)
    await table.ana.does(SHEET)
    crowd(tmp_path, table.ana.id)
    await forget(table.ana)
    with connect(tmp_path) as connection:
        assert connection.execute("PRAGMA freelist_count").fetchone() > (0,)
    assert "threefold.db-wal" not in holders(tmp_path)
    await table.env.advance_time(3600)
    assert holders(tmp_path) == []


async def test_what_an_older_release_erased_goes_at_the_first_start(table, tmp_path):
    await table.ana.does(SHEET)
    with connect(tmp_path) as older:
        older.executescript("PRAGMA secure_delete=OFF; PRAGMA foreign_keys=ON; PRAGMA user_version=0")
        older.executescript("DELETE FROM sheets; PRAGMA wal_checkpoint(TRUNCATE)")
    assert holders(tmp_path) == ["threefold.db"]
    await table.restart()
    assert holders(tmp_path) == []


async def test_deleting_a_campaign(table, tmp_path):
    await table.gm.does(f"/campaign create name:{WORD}")
    await table.gm.does(f"{SHEET} npc:true")
    assert holders(tmp_path)
    await table.gm.taps(await table.gm.does("/campaign delete"), "Delete")
    assert holders(tmp_path) == []


async def test_a_server_that_was_left(table, tmp_path):
    other = await table.another_server()
    await other.ana.does(SHEET)
    await leave(other)
    assert holders(tmp_path)
    await days_later(table, 31)
    assert holders(tmp_path) == []


async def test_an_expired_preview(table, tmp_path):
    await table.ana.does("/sheet import", file=("party.csv", f"Name,System,Will\n{WORD},degree,2".encode()))
    aged = update(DraftRow).values(at=DraftRow.at - DAY)
    await table.bot.services.database.write(0, lambda session: session.execute(aged).close())
    assert holders(tmp_path)
    await table.env.advance_time(3600)
    assert holders(tmp_path) == []


async def test_the_file_is_not_rewritten_while_nothing_is_erased(table, tmp_path):
    with connect(tmp_path) as connection:
        before = connection.execute("PRAGMA schema_version").fetchone()  # each VACUUM adds one
        await table.ana.does(SHEET)
        await table.env.advance_time(3600)
        await table.restart()
        assert connection.execute("PRAGMA schema_version").fetchone() == before


async def test_a_reader_holds_up_nobody_and_is_made_good(table, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "SCRUB_AGAIN_AFTER", 0.05)
    other = await table.another_server()
    for _ in range(2):
        await table.ana.does(SHEET)
        with a_long_read(tmp_path):
            await forget(table.ana)
            await other.bo.does("/roll dice:d6", dice=[3])
            assert holders(tmp_path)
        await until(lambda: not holders(tmp_path))


async def test_a_restart_makes_good_what_a_reader_put_off(table, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "SCRUB_AGAIN_AFTER", 3600)
    await table.ana.does(SHEET)
    with a_long_read(tmp_path):
        await forget(table.ana)
    assert holders(tmp_path)
    await table.restart()
    assert holders(tmp_path) == []


async def test_an_erasure_stands_when_the_file_cannot_be_rewritten(table, tmp_path, monkeypatch, caplog):
    def full(*_, **__):
        raise sqlite3.OperationalError("database or disk is full")

    await table.ana.does(SHEET)
    with monkeypatch.context() as patch:
        patch.setattr(erasure, "scrub_erased", full)
        await forget(table.ana)
    assert "disk is full" in caplog.text
    await table.env.advance_time(3600)
    assert holders(tmp_path) == []


async def test_the_hosts_forget_beside_a_running_bot(host, discord, migrated_url, tmp_path):
    await host.start(migrated_url)
    assert WORD in await discord.run("sheet create", name_=WORD, system="degree", stats=f"skill {WORD} 1")
    crowd(tmp_path, discord.owner.id)
    assert await exit_code(host.launch(migrated_url, "forget", str(discord.owner.id))) == 0
    assert holders(tmp_path) == []
    assert "d6" in await discord.run("roll", dice="d6")
    assert holders(tmp_path) == []


async def test_the_hosts_forget_says_when_a_reader_is_in_the_way(command, table, tmp_path, monkeypatch):
    monkeypatch.setattr(upkeep, "_TRIES_TO_CLEAR", 2)
    monkeypatch.setattr(upkeep, "_SECONDS_BETWEEN_TRIES", 0)
    await table.ana.does(SHEET)
    with a_long_read(tmp_path):
        code, said = await command("forget", str(table.ana.id))
    assert (code, "still in its files" in said) == (1, True)
    assert (await command("forget", str(table.ana.id)))[0] == 0
    assert holders(tmp_path) == []
