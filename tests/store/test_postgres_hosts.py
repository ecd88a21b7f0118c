"""PostgreSQL as hosting services offer it: their URLs, their certificates and their poolers."""

import asyncio

import pytest
from sqlalchemy import text

from bot.errors import StorageDown
from bot.store import postgres_engine
from tests.harness.table import open_table
from tests.operations.ledger import STATS, audit


def asking(query):
    return lambda session: session.scalar(text(query))


ENCRYPTED = asking("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")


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


async def test_tls_options_are_obeyed(cluster, open_database, monkeypatch, caplog):
    url = cluster.new_database().replace("postgresql+asyncpg", "postgres")
    with cluster.with_tls() as certificate:
        for options, encrypted in {
            "sslmode=disable": False,
            "ssl=true": True,
            "ssl=require": True,
            "sslmode=require&channel_binding=require": True,
            "sslmode=require&pgbouncer=true&connect_timeout=15": True,
            f"sslmode=verify-full&sslrootcert={certificate}&channel_binding=require": True,
        }.items():
            assert await (await open_database(f"{url}?{options}")).read(ENCRYPTED) is encrypted
        assert caplog.text.count("asks for channel_binding") == 1

        by_the_systems_roots = "sslrootcert=system", "sslmode=verify-full"
        for options in by_the_systems_roots:
            with pytest.raises(StorageDown, match="certificate verify failed"):
                await open_database(f"{url}?{options}")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        postgres_engine._system_trust.cache_clear()
        for options in by_the_systems_roots:
            assert await (await open_database(f"{url}?{options}")).read(ENCRYPTED)
        postgres_engine._system_trust.cache_clear()


async def test_options_for_the_server_reach_it(cluster, open_database):
    database = await open_database(
        f"{cluster.new_database()}?application_name=dice&options=-c%20work_mem%3D7MB"
    )
    assert await database.read(asking("SHOW application_name")) == "dice"
    assert await database.read(asking("SHOW work_mem")) == "7MB"
