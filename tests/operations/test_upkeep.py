"""`threefold copy`, `threefold forget` and `threefold --version`."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import make_url, text

from bot.hosting import upkeep
from bot.store import copying, mentions, schema
from bot.store.connect import database_at
from bot.store.models import Base
from bot.version import __version__
from tests.harness.dice import LUCK
from tests.harness.table import open_table
from tests.released.keep import HERE

VEX = "/sheet create name:Vex system:degree stats:Strength +3"


@pytest.fixture
def new_url(request, database_url, folder):
    """An empty database of the kind under test."""
    if database_url.startswith("sqlite"):
        return f"sqlite:///{folder}/middle.db"
    return request.getfixturevalue("cluster").new_database()


async def rows(url):
    def every(session):
        return {
            table.name: sorted(map(repr, session.execute(table.select())))
            for table in Base.metadata.sorted_tables
        }

    async with database_at(url) as database:
        return await database.read(every)


@pytest.mark.parametrize("release", sorted(HERE.glob("[0-9]*")), ids=lambda folder: folder.name)
async def test_a_released_database_goes_there_and_back_whole(command, folder, new_url, release, monkeypatch):
    monkeypatch.setattr(copying, "_BATCH_SIZE", 7)
    first, last = f"sqlite:///{shutil.copy(release / 'stored.db', folder)}", f"sqlite:///{folder}/last.db"
    for source, target in (first, new_url), (new_url, last):
        code, said = await command("copy", target, DATABASE_URL=source)
        assert code == 0, said
        stored = await rows(target)
        assert stored == await rows(first)
        assert f"entries: {len(stored['entries'])} of {len(stored['entries'])}" in said
        assert f"Copied {sum(map(len, stored.values()))} rows" in said
    assert len(stored["entries"]) > 40


async def test_posted_buttons_work_on_the_copy(command, sqlite_url, new_url, errors):
    async with open_table(sqlite_url) as table:
        await table.ana.does(VEX)
        hit = await table.gm.does("/reserve damage character:Vex attribute:Strength amount:3")
        assert (await command("copy", new_url, DATABASE_URL=sqlite_url))[0] == 0
        table.url = new_url
        await table.restart()
        assert "reserve 7/10" in await table.ana("/reserve show")
        assert "reserve 10/10" in await table.gm.taps(hit, "Undo")
        assert "Success" in await table.ana("/degree test attribute:Strength", dice=LUCK[0])


async def test_a_copy_never_overwrites_and_needs_something_to_copy(command, database_url, folder, errors):
    other = f"sqlite:///{folder}/other.db"
    for arguments in ("copy", other), ("forget", "123"):
        code, said = await command(*arguments, DATABASE_URL=database_url)
        assert (code, "no database that Threefold has used" in said) == (78, True)
    assert not [*folder.iterdir()]
    async with open_table(database_url) as table:
        await table.ana.does(VEX)
    stored = await rows(database_url)
    for target, cause in (database_url, "never overwrites"), ("hunter2", "must look like"):
        code, said = await command("copy", target)
        assert (code, cause in said) == (78, True)
        assert "hunter2" not in said
    assert await rows(database_url) == stored


async def test_a_copy_that_arrives_altered_is_not_kept(command, sqlite_url, folder, errors):
    async with open_table(sqlite_url) as table:
        await table.ana.does(VEX)
    trigger = "CREATE TRIGGER spoil AFTER INSERT ON entries BEGIN UPDATE entries SET note = 'x'; END"
    async with database_at(target := f"sqlite:///{folder}/copy.db") as database:
        await database.migrate()
        await database.write(0, lambda session: session.execute(text(trigger)).close())
    code, said = await command("copy", target, DATABASE_URL=sqlite_url)
    assert (code, "What arrived in entries differs" in said) == (78, True)
    assert not any((await rows(target)).values())


async def test_a_copy_is_not_kept_if_someone_is_erased_meanwhile(command, sqlite_url, new_url, monkeypatch):
    """An erasure adds no entry to the log."""

    def erase_the_people(name, done, total):
        with closing(sqlite3.connect(make_url(sqlite_url).database)) as other, other:
            other.execute("DELETE FROM people")

    async with open_table(sqlite_url) as table:
        await table.ana.does(VEX)
    with monkeypatch.context() as patch:
        patch.setattr(upkeep, "_show_progress", erase_the_people)
        code, said = await command("copy", new_url, DATABASE_URL=sqlite_url)
    assert (code, "changed meanwhile" in said) == (78, True)
    assert not any((await rows(new_url)).values())
    assert (await command("copy", new_url))[0] == 0


async def test_each_command_names_its_file(command, sqlite_url, folder, errors):
    async with open_table(sqlite_url) as table:
        await table.ana.does(VEX)
    live = folder / "threefold.db"
    assert f"{live} to {folder / 'backup.db'}" in (await command("backup", "backup.db"))[1]
    assert f"from {live} to {folder / 'moved.db'}" in (await command("copy", "sqlite:///moved.db"))[1]
    assert f"1 server in {live}" in (await command("forget", str(table.ana.id)))[1]
    assert f"about user {table.ana.id} in {live}" in (await command("forget", str(table.ana.id)))[1]
    assert (
        f"{folder / 'typo.db'} is no" in (await command("forget", "1", DATABASE_URL="sqlite:///typo.db"))[1]
    )


async def test_postgresql_is_named_without_any_password(command, cluster, sqlite_url, errors):
    async with open_table(sqlite_url) as table:
        await table.ana.does(VEX)
    plain = cluster.new_database()
    url = plain.replace("@", ":hunter2@") + "?password=hunter2&sslpassword=hunter2"
    for arguments, source in (
        (("copy", url), sqlite_url),
        (("copy", "sqlite:///back.db"), url),
        (("forget", str(table.ana.id)), url),
        (("forget", str(table.ana.id)), url),
        (("doctor",), url),
    ):
        code, said = await command(*arguments, DATABASE_URL=source, DISCORD_TOKEN="unused")
        assert (code, plain in said, "hunter2" in said) == (0, True, False), said


async def test_the_hosts_commands_avoid_the_default_event_loop(command, sqlite_url, new_url, monkeypatch):
    """On Windows, psycopg refuses it."""
    async with open_table(sqlite_url) as table:
        await table.ana.does(VEX)
    with monkeypatch.context() as patch:
        patch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("It took the default loop"))
        assert (await command("copy", new_url, DATABASE_URL=sqlite_url))[0] == 0
        assert (await command("forget", str(table.ana.id), DATABASE_URL=new_url))[0] == 0


async def test_forget_says_which_copy_still_holds_the_data_and_until_when(command, folder):
    shutil.copy(HERE / "0001/stored.db", folder / "threefold.db")
    with closing(sqlite3.connect(folder / "threefold.db")) as released:
        [owner] = released.execute("SELECT max(owner_id) FROM sheets").fetchone()
    copy = folder / f"threefold.db.before-{schema.head()}"
    for outcome in ("Erased", "Nothing is stored"):
        _, said = await command("forget", str(owner))
        until = datetime.fromtimestamp(copy.stat().st_mtime, UTC) + timedelta(days=30)
        assert outcome in said
        assert f"{copy}, made before a migration, still holds their data" in said
        assert f"{until:%Y-%m-%d %H:%M} UTC" in said
    assert "migration" not in (await command("forget", "987654321987654321"))[1]


@pytest.mark.on_postgresql_too
async def test_forget_erases_one_person_from_every_server(command, table):
    second, untouched = await table.another_server(), await table.another_server()
    ana = table.ana.member
    second.ana.member = second.guild.add_member(ana.user)
    for server in (table, untouched):
        await server.ana.does(VEX)
    await table.bo.does("/sheet create name:Oru system:degree stats:Will +1")
    await second.ana.does("/roll dice:d6 note:Confidential", dice=[3])
    assert str(ana.id) in str(await table.stored())

    code, said = await command("forget", str(ana.id), DATABASE_URL=table.url)
    assert (code, "from 2 servers" in said) == (0, True)
    for erased in (str(ana.id), "Confidential"):
        assert erased not in str(await table.stored())
    party = await table.gm("/sheet list")
    assert "Oru" in party
    assert "Vex" not in party
    assert "Vex" in await untouched.gm("/sheet list")
    assert "Nothing is stored" in (await command("forget", str(ana.id)))[1]


@pytest.mark.parametrize("typed", ["ana", "-1", "0", "9" * 20])
def test_forget_takes_only_an_id(threefold, typed, capsys):
    with pytest.raises(SystemExit, match="2"):
        threefold("forget", typed)
    assert "a user id is a number" in capsys.readouterr().err


def test_the_version_needs_no_settings(threefold, capsys):
    with pytest.raises(SystemExit, match="0"):
        threefold("--version", SHARD_COUNT="many")
    assert capsys.readouterr().out == f"threefold {__version__}\n"


def test_forget_can_trace_every_row_to_its_server():
    untraced = [name for name, t in Base.metadata.tables.items() if mentions._join_to_server(t, t) is None]
    assert untraced == ["settings"]
