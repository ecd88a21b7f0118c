"""`threefold run`: from the settings to a connected bot, until a signal stops it."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

import discord

from bot.client import Threefold, create_bot
from bot.errors import CannotStart
from bot.hosting import config, logins
from bot.hosting.tokens import REJECTED, token_in
from bot.store import schema
from bot.store.connect import database_at
from bot.ui.help import HostDetails
from bot.ui.pictures import drawing
from bot.workers.child import Child

_CLOSE_CODES = {
    4004: REJECTED,
    4010: "Discord does not accept these shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "Sharding required: a shard may hold 2,500 servers, and the bot is in more. "
    "Raise SHARD_COUNT, or leave it and SHARD_IDS out to take the number that Discord recommends.",
}


async def serve(settings: config.Settings) -> None:
    """Runs the bot until a signal comes, or until it can't go on."""
    token = token_in(settings)
    start_logging(settings.log_level)
    bot = _configured_bot(settings)
    drawing.DRAWN_IN.set(Child())
    running = asyncio.create_task(_connect(bot, settings, token))
    stopping = asyncio.create_task(stop_signal().wait())
    try:
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        await _cancel(running)  # ends a start-up; shards and answers have tasks of their own
        await bot.close()
    if not running.cancelled():
        running.result()  # raises whatever stopped it


def stop_signal() -> asyncio.Event:
    """Returns an event that SIGTERM or Ctrl+C sets."""
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels the main task instead
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


def start_logging(level: config.Level) -> None:
    """Logs to standard error: the bot at that level, and its libraries no lower than INFO."""
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("bot").setLevel(level)
    # At DEBUG, libraries log tokens and users' text.
    logging.root.setLevel(max(logging.INFO, logging.root.level))
    logging.getLogger("alembic").setLevel(max(logging.WARNING, logging.root.level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _configured_bot(settings: config.Settings) -> Threefold:
    bot = create_bot(
        settings.database_url.get_secret_value(),
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,
        pictures=settings.dice_pictures,
    )
    bot.host = HostDetails(str(settings.privacy_url or ""), settings.host_contact)
    return bot


async def _cancel(task: asyncio.Task[None]) -> None:
    """Cancels a task until it ends, since discord.py swallows a cancel that comes while it reconnects."""
    while not task.done():
        task.cancel()
        await asyncio.wait([task], timeout=2)


async def _connect(bot: Threefold, settings: config.Settings, token: str) -> None:
    """Migrates, logs in, and stays connected."""
    await _migrate(bot, settings)  # first, so that a database that can't be used costs no login
    try:
        await bot.login(token)
        _tune_the_interpreter()
        await logins.wait_if_scarce(bot)
        await bot.connect()
    except discord.LoginFailure:
        raise CannotStart(REJECTED) from None
    except discord.ConnectionClosed as closed:  # discord.py gives up only where trying again can't help
        why = _CLOSE_CODES.get(closed.code, "Upgrade Threefold, and run threefold doctor --online.")
        raise CannotStart(f"Discord refused the connection (code {closed.code}). {why}") from None


def _tune_the_interpreter() -> None:
    """Shortens the time for which one server's heavy command stops the threads of the others."""
    gc.freeze()  # or each full collection would look through all the code loaded
    gc.set_threshold(10_000)  # at Python's 700, reading 1,000 sheets sets off several full collections
    sys.setswitchinterval(0.001)  # a roll waits for the GIL dozens of times, and by default 5 ms each


async def _migrate(bot: Threefold, settings: config.Settings) -> None:
    """Migrates the database if it is behind: in a child, since Alembic would stay in the bot's memory."""
    if await bot.services.database.revision() == schema.head():
        return
    child = Child(time_limit=None)  # with a limit, a large enough database could never be upgraded
    try:
        await child.run(_migrate_in_child, settings)
    finally:
        await asyncio.to_thread(child.stop)


def _migrate_in_child(settings: config.Settings) -> None:
    async def migrate() -> None:
        async with database_at(settings.database_url.get_secret_value()) as database:
            await database.migrate()

    start_logging(settings.log_level)
    asyncio.run(migrate())
