"""Waits for conditions and holds the bot back, so that no test depends on the machine's speed."""

import asyncio
import threading
from contextlib import AsyncExitStack, asynccontextmanager
from unittest import mock

import simcord

from bot.store.database import READS_AT_ONCE
from tests.harness import limits, simulator
from tests.harness.locks import write_lock
from tests.harness.reply import Reply

THINKING, SILENT = 5, 6  # the two kinds of deferral


async def until(condition):
    async with asyncio.timeout(60):  # only so that a failure ends
        while not condition():  # noqa: ASYNC110 - other processes set no event here
            await asyncio.sleep(0.005)


def running(bot):
    """Returns `simcord.run(bot)`, without the five seconds that simcord gives a bot to start."""
    with mock.patch("simcord.env.Env", simulator.Env):
        return simcord.run(bot, settle_timeout=60)


async def at_once(table, *pending):
    """Delivers as `Table.deliver` does, but on simcord's clock, so that a slow answer is not deferred."""
    simulator.emit(table.env, [payload for _, payload in pending])
    await table.env.settle()
    return [Reply(result) for result, _ in pending]


@asynccontextmanager
async def database_held(table):
    """The bot can neither write nor read meanwhile."""
    database, let_go = table.bot.services.database, threading.Event()
    async with AsyncExitStack() as held:
        await held.enter_async_context(write_lock(table.url, table.guild.id))
        slow_reads = (database.read(lambda _: let_go.wait(60), server) for server in range(READS_AT_ONCE))
        held.push_async_callback(asyncio.wait_for, asyncio.gather(*slow_reads), None)
        held.callback(let_go.set)
        yield


async def late(table, action, deferral=THINKING):
    """Keeps the database from the bot until it has deferred. simcord's clock stands still unless pushed."""
    requests, services = table.env.backend.http_requests, table.bot.services
    before = len(requests)
    async with database_held(table):
        acting = asyncio.create_task(action)
        await until(lambda: services.in_hand)
        table.env.backend.advance_clock(limits.ANSWER_SECONDS - 1)
        await until(lambda: requests[before:])
    reply = await acting
    assert requests[before].json["type"] == deferral
    return reply
