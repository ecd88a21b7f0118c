"""Starting and closing a bot."""

import asyncio
import subprocess
import sys

import discord
import psutil
import pytest

from bot.client import create_bot
from bot.cogs.turns import Turns
from tests.harness.host import CHECKOUT
from tests.harness.table import Table
from tests.harness.waiting import at_once, running

_NEVER_CLOSED = """
import asyncio, gc, sys, discord
from bot.client import create_bot
from tests.harness.waiting import running
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

async def play():
    async with running(create_bot(sys.argv[1], pictures=False)) as env:
        guild = env.create_guild()
        await env.settle()
        ana = guild.add_member(env.create_user("ana"))
        assert (await ana.slash(guild.create_text_channel("table"), "sheet list")).acknowledged

asyncio.run(play())
gc.collect()
asyncio.run(play())
"""


def handles():
    process = psutil.Process()
    return {
        *(file.path for file in process.open_files()),
        *(link.laddr for link in process.net_connections()),
    }


async def test_closing_frees_the_database_and_is_safe_twice(database_url, errors):
    before = handles()
    async with running(bot := create_bot(database_url, pictures=False)):
        assert handles() - before
    first = asyncio.create_task(bot.close())
    await asyncio.sleep(0)
    await bot.close()
    assert not handles() - before
    await first


async def test_a_bot_that_never_started_closes(database_url, tmp_path):
    bot = create_bot(database_url, pictures=False)
    await bot.close()
    await bot.close()
    assert bot.is_closed()
    assert not [*tmp_path.iterdir()]


async def test_a_bot_leaves_the_interpreter_as_it_was(table):
    before = sys.getswitchinterval()
    sys.setswitchinterval(0.125)
    try:
        await table.restart()
        assert sys.getswitchinterval() == pytest.approx(0.125)
    finally:
        sys.setswitchinterval(before)


def test_a_bot_that_is_never_closed_lets_python_exit_quietly(database_url):
    command = [sys.executable, "-c", _NEVER_CLOSED, database_url]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (0, "")


async def test_commands_are_registered_only_when_they_differ(table, monkeypatch):
    async def registered_on_restart():
        before = len(table.env.http_requests)
        await table.restart()
        return any(request.method == "PUT" for request in table.env.http_requests[before:])

    assert not await registered_on_restart()
    monkeypatch.setattr(Turns.next_, "description", "Reworded in a new release")
    assert await registered_on_restart()
    assert not await registered_on_restart()
    table.env.backend.register_commands(None, [])  # by another program with the same token
    assert await registered_on_restart()


async def test_a_command_that_is_gone_says_so(migrated_url, errors):
    async with running(bot := create_bot(migrated_url, pictures=False)) as env:
        table = await Table(env, migrated_url, None).open_server()
        pending = table.ana.run_later("/turn next")
        bot.tree.remove_command("turn")
        [reply] = await at_once(table, pending)
        assert "has just changed" in reply.refusal
        assert isinstance(env.errors[0], discord.app_commands.CommandNotFound)
    await bot.close()
