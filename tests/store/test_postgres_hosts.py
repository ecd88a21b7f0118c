"""PostgreSQL as hosting services offer it: their URLs and their poolers."""

import asyncio

import psycopg
import pytest
from sqlalchemy import text

from bot.errors import CannotStart
from bot.store.connect import database_at
from tests.harness.table import open_table
from tests.operations.ledger import STATS, audit


def asking(query):
    return lambda session: session.scalar(text(query))


async def test_play_goes_on_behind_pgbouncer_in_transaction_mode(cluster, errors):
    with cluster.behind_pgbouncer(direct := cluster.new_database()) as url:
        async with open_table(url) as table:
            database = table.bot.services.database
            together = (database.write(server, asking("SELECT pg_sleep(0.1)")) for server in range(3))
            await asyncio.gather(*together)  # so that the pooler has several connections to go round
            await table.ana.does(f"/sheet create name:Vex system:degree stats:{STATS}")
            for _ in range(2):
                lines = ["/reserve damage attribute:Will amount:1", "/reserve show"] * 10
                replies = await table.deliver(*map(table.ana.run_later, lines))
                assert [reply for reply in replies if reply.refusal] == []
                await table.restart()
    assert (await audit(direct)).points_lost == 20


async def test_no_statement_stays_prepared(cluster, open_database):
    """A recent PgBouncer can follow prepared statements from one connection to the next. Others can't."""
    database = await open_database(cluster.new_database())
    for _ in range(10):
        assert await database.write(1, asking("SELECT count(*) FROM pg_prepared_statements")) == 0


async def test_each_way_of_writing_the_url_reaches_the_database(cluster):
    name, place = cluster.new_database().rpartition("/")[2], f"127.0.0.1:{cluster.port}"
    ignored = (
        "pgbouncer=true&connection_limit=1&pool_timeout=0&supa=base-pooler.x&connect_timeout=never"
        "&keepalives=1&keepalives_idle=30&prepared_statement_cache_size=0"
    )
    for url in (
        f"postgres://threefold@{place}/{name}",
        f"postgresql+asyncpg://threefold@{place}/{name}",
        f"postgresql+psycopg://threefold@{place}/{name}",
        f"postgresql://threefold:p%40ss/w?rd#%@{place}/{name}",
        f"postgresql://threefold@{place}/{name}?{ignored}",
        f"postgresql:///{name}?host=127.0.0.1&port={cluster.port}&user=threefold",
        f"postgresql://threefold@/{name}?host={place}&host={place}&target_session_attrs=read-write",
    ):
        async with database_at(url) as database:
            assert await database.read(asking("SELECT current_database()")) == name, url


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("sslmode=require&application_name=me@127.0.0.1", "each @ in an option"),
        ("autocommit=1&requiressl=1", "does not take: autocommit, requiressl"),
        ("sslmode=", "must be one of"),
        ("ssl=maybe", "must be one of"),
        ("sslcrl=absent.crl", "no such file"),
        (f"sslcrl={__file__}", "no certificate revocation list"),
        ("host=127.0.0.1,127.0.0.1&port=1,2,3", "must look like"),
    ],
    ids=lambda words: words[:12],
)
def test_a_mistake_in_the_options_is_refused_before_connecting(options, cause):
    with pytest.raises(CannotStart, match=cause):
        database_at(f"postgresql://127.0.0.1:1/unused?{options}")


async def test_the_bot_needs_no_asynchronous_driver(cluster, errors, monkeypatch):
    """psycopg's refuses the event loop that Windows gives the bot."""
    monkeypatch.delattr(psycopg.AsyncConnection, "connect")
    async with open_table(cluster.new_database()) as table:
        await table.ana.does(f"/sheet create name:Vex system:degree stats:{STATS}")
        assert "Vex" in await table.ana.does("/sheet list")


async def test_options_for_the_server_reach_it(cluster, open_database):
    database = await open_database(
        f"{cluster.new_database()}?application_name=dice&options=-c%20work_mem%3D7MB"
    )
    assert await database.read(asking("SHOW application_name")) == "dice"
    assert await database.read(asking("SHOW work_mem")) == "7MB"
