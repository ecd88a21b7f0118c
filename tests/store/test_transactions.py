import asyncio
import threading

import pytest
from sqlalchemy import func, select, text
from sqlalchemy.util import await_

from bot.errors import CommitUnknown, StorageDown
from bot.store import postgres, sqlite
from bot.store.connect import database_at
from bot.store.models import Server
from tests.harness.locks import write_lock


def add(server_id):
    return lambda session: session.add(Server(id=server_id))


def count(session):
    return session.scalar(select(func.count(Server.id)))


def run(*statements):
    return lambda session: [session.execute(text(statement)).close() for statement in statements]


@pytest.fixture
def impatient(monkeypatch):
    for module in (sqlite, postgres):
        monkeypatch.setattr(module, "PATIENCE", 1)


async def test_a_read_sees_one_moment(open_database, database_url):
    database = await open_database(database_url)

    def across_a_write(session):
        before = count(session)
        await_(database.write(1, add(1)))
        return before, count(session)

    assert await database.read(across_a_write) == (0, 0)
    assert await database.read(count) == 1


async def test_writes_outlive_their_callers_and_closing_waits_for_them(open_database, database_url):
    database = database_at(database_url)
    await database.migrate()
    async with write_lock(database_url, 1):
        callers = [asyncio.create_task(database.write(1, add(number))) for number in range(20)]
        await asyncio.sleep(0)
        for caller in callers:
            caller.cancel()
        closing = asyncio.create_task(database.close())
    await closing
    assert await (await open_database(database_url)).read(count) == 20


async def test_sqlite_writes_durably_and_off_the_event_loop(open_database, sqlite_url):
    def settings(session):
        assert threading.current_thread() is not threading.main_thread()
        return [
            session.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous", "foreign_keys")
        ]

    assert await (await open_database(sqlite_url)).write(1, settings) == ["wal", 2, 1]


async def test_a_lock_that_never_frees_fails_its_whole_queue_at_once(open_database, database_url, impatient):
    database = await open_database(database_url)
    async with write_lock(database_url, 1):
        first, *rest = (asyncio.create_task(database.write(1, add(number))) for number in range(20))
        with pytest.raises(StorageDown):
            await first
    assert all(
        type(failure) is StorageDown for failure in await asyncio.gather(*rest, return_exceptions=True)
    )
    await database.write(1, add(1))
    assert await database.read(count) == 1


async def test_a_hung_postgresql_is_given_up_on_and_returned_to(open_database, cluster, impatient):
    url = cluster.new_database()
    database, stopping = await open_database(url), await open_database(url)
    await database.read(count)
    with cluster.hung():
        tried = database.write(1, add(1)), database.read(count), stopping.close()
        outcomes = await asyncio.wait_for(asyncio.gather(*tried, return_exceptions=True), 60)
    assert list(map(type, outcomes)) == [StorageDown, StorageDown, type(None)]
    await database.write(1, add(2))
    assert await database.read(count) == 1


async def test_a_process_that_freezes_in_mid_write_loses_its_lock(open_database, cluster, impatient):
    database = await open_database(cluster.new_database())
    shown = await database.write(1, lambda s: s.scalar(text("SHOW idle_in_transaction_session_timeout")))
    assert shown == "1s"


@pytest.mark.parametrize(
    ("fault", "when", "kind"),
    [
        ("RAISE disk_full", "IMMEDIATE", StorageDown),
        ("RAISE read_only_sql_transaction", "IMMEDIATE", StorageDown),
        ("PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(9)", "IMMEDIATE", StorageDown),
        ("PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(9)", "DEFERRED", CommitUnknown),
    ],
)
async def test_postgresql_failing_in_mid_write(open_database, cluster, fault, when, kind):
    database = await open_database(cluster.new_database())
    await database.write(
        0,
        run(
            f"CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN {fault}; RETURN NULL; END' LANGUAGE plpgsql",
            f"CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON servers INITIALLY {when} "
            "FOR EACH ROW WHEN (NEW.id = 1) EXECUTE FUNCTION fail()",
        ),
    )
    with pytest.raises(StorageDown) as raised:
        await database.write(1, add(1))
    assert raised.type is kind
    await database.write(1, add(2))
    assert await database.read(count) == 1
