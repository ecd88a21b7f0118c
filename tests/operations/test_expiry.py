"""A command that Discord has told the user has failed is not applied."""

import asyncio
import threading
from datetime import timedelta

import discord
import pytest

from bot.cogs.runtime.first_response import FirstResponse
from bot.play import turns
from tests.harness import simulator
from tests.harness.locks import write_lock
from tests.harness.waiting import until
from tests.operations.ledger import played

HIT = "/reserve damage attribute:Strength amount:1"


@pytest.fixture(autouse=True)
async def vex(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")


@pytest.fixture
def deferrals(monkeypatch):
    """Gains an item each time that the bot has heard how a deferral went."""
    heard, request = [], FirstResponse._request_deferral

    async def request_and_note(self, **options):
        await request(self, **options)
        heard.append(self)

    monkeypatch.setattr(FirstResponse, "_request_deferral", request_and_note)
    return heard


async def arrived(table, line):
    """Returns the task that waits for the answer. Only while it runs do timers follow simcord's clock."""
    simulator.emit(table.env, [table.gm.run_later(line)[1]])
    settling = asyncio.create_task(table.env.settle())
    await until(lambda: table.bot.services.in_hand)
    return settling


@pytest.mark.parametrize(("delay", "applied"), [(2, True), (4, False)])
async def test_one_that_arrives_late(table, delay, applied):
    stored = await played(table)
    result, payload = table.ana.run_later(HIT)
    await table.env.advance_time(delay)
    await simulator.deliver(table.env, [payload])
    assert result.acknowledged == applied
    assert (await played(table) != stored) == applied


@pytest.mark.parametrize(("waits", "failures"), [([4], 0), ([2, 15 * 60], 0), ([2, 2], 1)])
@pytest.mark.on_postgresql_too
async def test_one_that_expires_in_the_queue(table, deferrals, waits, failures):
    """The deferral comes too late, or runs out, or never gets through."""
    stored = await played(table)
    if failures:
        table.env.inject_error("POST", "/interactions/*/callback", status=403, times=9)
    async with write_lock(table.url, table.guild.id):
        settling = await arrived(table, "/turn next")
        for seconds in waits:
            table.env.backend.advance_clock(seconds)
            await until(lambda: deferrals)
    await settling
    assert await played(table) == stored


async def test_one_that_expires_while_it_is_worked_on(table, monkeypatch, caplog):
    stored, begun, go_on = await played(table), threading.Event(), threading.Event()
    next_turn = turns.next_turn

    def slowly(*arguments):
        begun.set()
        go_on.wait(60)
        return next_turn(*arguments)

    monkeypatch.setattr(turns, "next_turn", slowly)
    settling = await arrived(table, "/turn next")
    await until(begun.is_set)
    table.env.backend.advance_clock(4)
    await until(lambda: "Could not defer" in caplog.text)
    go_on.set()
    await settling
    assert await played(table) == stored


@pytest.mark.parametrize("ahead", [2, 3600, -3600])
async def test_a_wrong_clock_costs_one_deferral_at_most(table, monkeypatch, ahead):
    utcnow = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: utcnow() + timedelta(seconds=ahead))
    assert "reserve 9/10" in await table.ana(HIT)
    second = await table.ana(HIT)
    assert "reserve 8/10" in second
    assert not second.result.deferred
