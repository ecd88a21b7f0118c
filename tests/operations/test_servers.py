"""Joining a server, leaving it, and what is erased when."""

import pytest
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from sqlalchemy import select, update

from bot.client import create_bot
from bot.play.servers import DAY
from bot.store.models import Server
from tests.harness.table import Table
from tests.harness.waiting import at_once, running

VEX = "/sheet create name:Vex system:degree stats:Strength +3"


async def announce(table, event, payload):
    table.env.backend.emit(event, payload)
    await table.env.settle()


async def leave(table, **more):
    await announce(table, "GUILD_DELETE", {"id": str(table.guild.id), **more})


async def join(table):
    backend = table.env.backend
    payload = serializers.guild_create_payload(backend, backend.get_guild(table.guild.id))
    await announce(table, "GUILD_CREATE", {**payload, "unavailable": None})


async def days_later(table, days):
    """Ages each departure and lets an hour pass: a month of simcord's time is 720 tidyings."""
    aged = update(Server).values(left_at=Server.left_at - int(days * DAY))
    await table.bot.services.database.write(0, lambda session: session.execute(aged).close())
    await table.env.advance_time(3600)
    return str(await table.stored())


@pytest.fixture
async def other(table):
    """A second server with a sheet in it, beside one that stays."""
    await table.ana.does("/sheet create name:Oru system:degree")
    server = await table.another_server()
    await server.ana.does(VEX)
    await server.ana.does("/reserve damage attribute:Strength amount:1")
    return server


@pytest.mark.on_postgresql_too
async def test_everything_goes_30_days_after_leaving(table):
    await table.ana.does("/sheet create name:Oru system:degree")
    before = await table.stored()
    other = await table.another_server()
    await other.gm.does("/campaign create name:Ashfall")
    await other.ana.does(VEX)
    await leave(other)
    assert "Vex" in await days_later(table, 29.9)
    await days_later(table, 0.1)
    assert await table.stored() == before


async def test_a_removal_while_the_bot_was_down_counts_from_its_return(table, other, caplog):
    del table.env.backend.guilds[other.guild.id]
    await table.restart()
    assert "Vex" in await days_later(table, 29.9)
    assert caplog.text.count(f"not in server {other.guild.id}, so its data will be erased in 30 days") == 1
    stored = await days_later(table, 0.2)
    assert "Vex" not in stored
    assert "Oru" in stored


async def test_an_outage_is_not_leaving(table, other):
    await leave(other, unavailable=True)
    await days_later(table, 1)
    assert "Vex" in await days_later(table, 31)


@pytest.mark.on_postgresql_too
async def test_rejoining_in_time_keeps_everything_and_resets_the_clock(table, other):
    await leave(other)
    await days_later(table, 29)
    await join(other)
    await leave(other)
    await days_later(table, 29)
    await join(other)
    await days_later(table, 31)
    assert "reserve 9/10" in await other.ana("/reserve show")


async def test_a_server_without_the_bot_in_it_keeps_nothing_new(table, other):
    await leave(other)
    [reply] = await at_once(other, other.bo.run_later("/reserve show"))
    assert "needs a server that Threefold has joined" in reply.refusal


@pytest.mark.on_postgresql_too
async def test_a_process_tidies_only_its_own_shards(migrated_url, errors):
    bot = create_bot(migrated_url, shard_count=2, shard_ids=[1], pictures=False)
    ours, theirs = 1 << 22, 2 << 22
    async with running(bot) as env:
        database = bot.services.database
        await database.write(0, lambda session: session.add_all([Server(id=ours), Server(id=theirs)]))
        for _ in range(2):
            await days_later(Table(env, migrated_url, None), 31)
        left = await database.read(lambda session: session.execute(select(Server.id, Server.left_at)).all())
        assert left == [(theirs, None)]
    await bot.close()


@pytest.mark.on_postgresql_too
async def test_one_welcome_goes_where_the_bot_may_post(table):
    backend, allowed = table.env.backend, table.guild.create_text_channel("general")
    for channel in (table.channel, allowed):
        muted = Overwrite(target_id=backend.bot_user.id, type=1, allow=0, deny=1 << 11)  # Send Messages
        backend.get_channel(channel.id).overwrites.append(muted)
    await join(table)
    assert not any(request.path.endswith("/messages") for request in table.env.http_requests)

    backend.get_channel(allowed.id).overwrites.clear()
    payload = serializers.guild_create_payload(backend, backend.get_guild(table.guild.id))
    backend.emit("GUILD_CREATE", {**payload, "unavailable": None})
    await join(table)  # the same event twice at once
    await table.restart()
    await join(table)
    assert (len(table.channel.history()), len(allowed.history())) == (0, 1)
