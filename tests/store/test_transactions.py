import asyncio
import threading
from contextlib import ExitStack, contextmanager
from functools import partial

import psycopg
import pytest
from sqlalchemy import func, select, text

from bot.errors import CommitUnknown, StorageDown
from bot.store import postgres, postgres_driver, sqlite_driver
from bot.store.connect import database_at
from bot.store.models import Server
from tests.harness.locks import write_lock
from tests.harness.waiting import until


def add(server_id):
    return lambda session: session.add(Server(id=server_id))


def count(session):
    return session.scalar(select(func.count(Server.id)))


def run(*statements):
    return lambda session: [session.execute(text(statement)).close() for statement in statements]


@contextmanager
def short_timeout(module, *, cancel_seconds=0.1):
    """For what must time out anyway. What must succeed belongs outside it, however slow the machine is."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "TIMEOUT_SECONDS", 0.2)
        patch.setattr(postgres_driver, "_CANCEL_SECONDS", cancel_seconds)
        yield


def connections(url, condition):
    """Counts the connections to that database of which the condition holds."""
    with psycopg.connect(url) as connection:
        query = f"SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND {condition}"
        return connection.execute(query).fetchone()[0]


async def test_a_read_sees_one_moment(open_database, database_url):
    database, loop = await open_database(database_url), asyncio.get_running_loop()

    def across_a_write(session):
        before = count(session)
        asyncio.run_coroutine_threadsafe(database.write(1, add(1)), loop).result(60)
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


async def test_a_use_case_runs_on_a_synchronous_driver_with_no_event_loop(open_database, database_url):
    def driver(session):
        with pytest.raises(RuntimeError, match="no running event loop"):
            asyncio.get_running_loop()
        return session.connection().dialect.driver, session.connection().dialect.is_async

    database = await open_database(database_url)
    for found in await database.read(driver), await database.write(1, driver):
        assert found in [("pysqlite", False), ("psycopg", False)]


async def test_a_lock_that_never_frees_fails_its_whole_queue_at_once(open_database, database_url):
    with short_timeout(sqlite_driver):  # it counts only the wait for a lock
        database = await open_database(database_url)
    async with write_lock(database_url, 1):
        first, *rest = (asyncio.create_task(database.write(1, add(number))) for number in range(20))
        with short_timeout(postgres), pytest.raises(StorageDown):
            await first
    assert all(
        type(failure) is StorageDown for failure in await asyncio.gather(*rest, return_exceptions=True)
    )
    await database.write(1, add(1))
    assert await database.read(count) == 1


async def test_a_hung_postgresql_is_given_up_on_and_returned_to(open_database, cluster):
    url = cluster.new_database()
    database, stopping = await open_database(url), await open_database(url)
    together = threading.Barrier(2, timeout=60)  # so that the pool has a connection for each try
    await asyncio.gather(*(database.read(lambda _: together.wait()) for _ in range(2)))
    with cluster.hung(), short_timeout(postgres):
        tried = database.write(1, add(1)), database.read(count), stopping.close()
        outcomes = await asyncio.wait_for(asyncio.gather(*tried, return_exceptions=True), 60)
    assert list(map(type, outcomes)) == [StorageDown, StorageDown, type(None)]
    await database.write(1, add(2))
    assert await database.read(count) == 1


@pytest.mark.parametrize(("statements", "kind"), [(["SELECT 1"], StorageDown), ([], CommitUnknown)])
async def test_postgresql_hanging_in_mid_write(open_database, cluster, statements, kind):
    database = await open_database(cluster.new_database())
    with ExitStack() as fault:

        def hang_and_go_on(session):
            fault.enter_context(cluster.hung())
            fault.enter_context(short_timeout(postgres))  # for the commit
            with postgres.time_limit(0.2):
                run(*statements)(session)

        with pytest.raises(StorageDown, match="no answer") as raised:
            await database.write(1, hang_and_go_on)
    assert raised.type is kind
    await database.write(1, add(1))
    assert await database.read(count) == 1


async def test_a_statement_that_never_ends_is_given_up_on(open_database, cluster):
    database = await open_database(cluster.new_database())
    endless = run("SELECT pg_sleep(3600)")
    for attempt in partial(database.read, endless), partial(database.write, 1, endless):
        with short_timeout(postgres, cancel_seconds=60), pytest.raises(StorageDown, match="no answer"):
            await attempt()
    await database.write(1, add(1))  # the abandoned write has let go of the server's lock
    assert await database.read(count) == 1


async def test_a_write_that_is_given_up_on_stops_waiting_for_its_lock(open_database, cluster):
    database = await open_database(url := cluster.new_database())
    async with write_lock(url, 1):
        with short_timeout(postgres, cancel_seconds=60), pytest.raises(StorageDown):
            await database.write(1, add(1))
        await until(lambda: connections(url, "wait_event_type = 'Lock'") == 0)


async def test_a_server_that_never_greets_is_given_up_on(cluster, monkeypatch):
    monkeypatch.setitem(postgres_driver._ENGINE_OPTIONS["connect_args"], "connect_timeout", 2)  # the least
    async with database_at(f"{cluster.new_database()}?connect_timeout=3600") as database:
        with cluster.hung(), pytest.raises(StorageDown, match="connection timeout expired"):
            await asyncio.wait_for(database.revision(), 60)
        assert await database.revision() is None


async def test_processes_take_turns_to_start_and_one_that_waits_can_be_stopped(open_database, cluster):
    url = cluster.new_database()
    first, second, third = [await open_database(url) for _ in range(3)]
    order = []

    async def start(database):
        async with database.one_process_at_a_time():
            order.append(database)

    async with first.one_process_at_a_time():
        waiting, stopped = asyncio.create_task(start(second)), asyncio.create_task(start(third))
        await until(lambda: connections(url, "query LIKE '%pg_try_advisory%' AND state != 'active'") == 3)
        stopped.cancel()
        await asyncio.wait([stopped])
        order.append(first)
    await waiting
    assert order == [first, second]


async def test_a_process_that_freezes_in_mid_write_loses_its_lock(open_database, cluster):
    database = await open_database(cluster.new_database())
    shown = await database.write(1, lambda s: s.scalar(text("SHOW idle_in_transaction_session_timeout")))
    assert shown == "30s"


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
