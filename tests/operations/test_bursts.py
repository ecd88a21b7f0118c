"""Many interactions at once, and one interaction many times."""

import asyncio
from itertools import islice

import pytest

from bot import limits
from tests.harness.dice import LUCK
from tests.harness.locks import write_lock
from tests.harness.waiting import at_once, until
from tests.operations.ledger import STATS, attributes, audit, played

pytestmark = pytest.mark.on_postgresql_too


async def test_500_simultaneous_hits_lose_none(table):
    await table.ana.does(f"/sheet create name:Vex system:degree stats:{STATS}")
    lines = (f"/reserve damage attribute:{attribute} amount:1" for attribute in islice(attributes(), 500))
    replies = await table.deliver(*map(table.ana.run_later, lines))
    assert len({reply.number for reply in replies}) == 500
    ledger = await audit(table.url)
    assert ledger.points_lost == len(ledger.hits) == 500


async def test_a_roll_delivered_again_is_rolled_once_even_after_a_restart(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")
    table.dice.script(*LUCK[-5])
    roll = table.ana.run_later("/degree test attribute:Strength")
    reply, _ = await at_once(table, roll, roll)
    stored = await played(table)
    await table.restart()
    await at_once(table, roll)
    assert await played(table) == stored
    assert len(table.dice.drawn) == 4
    assert len(reply.messages) == 1
    assert "reserve 8/10" in reply


async def test_a_repeat_with_nothing_to_store_is_answered_once(table):
    question = table.ana.run_later("/sheet list")
    before = len(table.env.http_requests)
    await at_once(table, question, question)
    assert len(table.env.http_requests) == before + 1


async def test_a_flood_is_refused_only_past_the_limit_and_not_for_a_neighbour(table, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_PER_SERVER", 10)
    neighbour = await table.another_server()
    await table.ana.does(f"/sheet create name:Vex system:degree stats:{STATS}")
    flood = [table.ana.run_later("/reserve damage attribute:Will amount:1") for _ in range(15)]
    async with write_lock(table.url, table.guild.id):
        delivered = asyncio.create_task(table.deliver(*flood, neighbour.gm.run_later("/turn next")))
        await until(lambda: all(result.acknowledged for result, _ in flood[11:]))
    replies = await delivered
    assert [bool(reply.refusal) for reply in replies] == [False] * 11 + [True] * 4 + [False]
    assert "10 commands waiting, so nothing was changed" in replies[11].refusal
    assert (await audit(table.url)).points_lost == 11
