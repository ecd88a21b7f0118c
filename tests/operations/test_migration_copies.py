"""The copy that is made before a migration goes after 30 days."""

import os
import shutil
import time

import pytest

from bot.play.servers import DAY
from bot.store import schema
from tests.harness.table import open_table
from tests.released.keep import HERE


def age(file, days):
    made = time.time() - days * DAY
    os.utime(file, (made, made), follow_symlinks=False)


@pytest.fixture
def copy(tmp_path):
    """Where the next start leaves its copy."""
    age(shutil.copy(HERE / "0001/stored.db", tmp_path / "threefold.db"), 400)
    return tmp_path / f"threefold.db.before-{schema.head()}"


async def test_the_hourly_tidying_deletes_it_on_time(copy, sqlite_url, errors):
    async with open_table(sqlite_url) as table:
        assert copy.exists()
        for days, kept in (29.9, True), (30.1, False):
            age(copy, days)
            await table.env.advance_time(3600)
            assert copy.exists() == kept


async def test_a_start_deletes_an_older_releases_copy_and_none_of_the_hosts_files(
    command, sqlite_url, folder, errors
):
    async with open_table(sqlite_url):
        pass
    ours = ["threefold.db.before-0002", "threefold.db.before-0002-wal"]
    theirs = ["threefold.db.before-2025", "threefold.db.before-0002.keep", "other.db.before-0002", "old.db"]
    for name in ours + theirs:
        age(shutil.copy(HERE / "0001/stored.db", folder / name), 31)
    assert (await command("forget", "123"))[0] == 0  # opens the database as a start does, and never tidies
    assert {file.name for file in folder.iterdir()} == {"threefold.db", *theirs}


async def test_a_copy_from_a_clock_that_was_ahead_is_kept_no_longer(copy, sqlite_url, errors):
    async with open_table(sqlite_url) as table:
        age(copy, -3_000)
        await table.env.advance_time(3600)
    assert copy.stat().st_mtime < time.time() + DAY


def test_it_outlives_a_database_that_cannot_be_opened(threefold, folder):
    (folder / "threefold.db").write_text("Dear diary. " * 500)
    age(copy := shutil.copy(HERE / "0001/stored.db", folder / "threefold.db.before-0002"), 31)
    assert threefold("run", DISCORD_TOKEN="unused")[0] == 1
    assert copy.exists()
