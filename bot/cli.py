"""The `threefold` command."""

import argparse
import asyncio
import logging
import re
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import aiohttp
import discord

from bot import config, doctor
from bot.client import Threefold, create_bot
from bot.errors import CannotStart, StorageDown

NEEDS_MENDING = 78  # EX_CONFIG: a supervisor should not restart the bot, since Discord limits logins
GET_A_TOKEN = """\
To get a token, make an application at https://discord.com/developers/applications, open its Bot page and
press Reset Token. Then put DISCORD_TOKEN=<the token> in a file called .env, in this folder."""


def main(arguments: Sequence[str] | None = None) -> int:
    asked = _parser().parse_args(arguments)
    try:
        settings = config.load()
        if asked.command == "doctor":
            return asyncio.run(doctor.examine(settings))
        if asked.command == "backup":
            print(f"Backed up to {asyncio.run(doctor.back_up(settings, asked.path))}")
        elif asked.command == "run" or (asked.command is None and settings.discord_token):
            asyncio.run(_run(settings))
        else:
            if asked.command is None:
                print(f"No DISCORD_TOKEN is set, so this is the demo.\n{_how_to_set_a_token()}\n")
            _demo(getattr(asked, "port", None))
    except CannotStart as problem:
        print(problem, file=sys.stderr)
        return NEEDS_MENDING
    except StorageDown as problem:
        print(f"The database can't be used: {problem}\nCheck DATABASE_URL.", file=sys.stderr)
        return 1
    except (aiohttp.ClientError, discord.DiscordException, OSError) as problem:
        print(f"Stopped: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="threefold",
        description="A Discord dice bot for Flux, Degree and Effort. "
        "With no command it runs if DISCORD_TOKEN is set, and otherwise starts the demo.",
    )
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("run", help="connect to Discord")
    demo = commands.add_parser("demo", help="try the bot in a browser, with no token")
    demo.add_argument("--port", type=int, help="on loopback; any free one if left out")
    commands.add_parser("doctor", help="check the settings, the database and its schema")
    commands.add_parser("backup", help="copy a SQLite database, even a live one").add_argument(
        "path", type=Path
    )
    return parser


async def _run(settings: config.Settings) -> None:
    token = _token(settings)
    _start_logging(settings.log_level)
    url = settings.database_url.get_secret_value()
    bot = create_bot(url, shard_count=settings.shard_count, shard_ids=settings.shard_ids)
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    running, stopping = asyncio.create_task(_connect(bot, token)), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        running.cancel()  # ends a start-up; shards and answers have tasks of their own
        await asyncio.wait([running])
        await bot.close()
    if not running.cancelled():
        running.result()


async def _connect(bot: Threefold, token: str) -> None:
    await bot.services.database.migrate()  # first, so that a database that can't be used costs no login
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise CannotStart(f"Discord rejected DISCORD_TOKEN.\n{GET_A_TOKEN}") from None
    except discord.ConnectionClosed as closed:  # discord.py gives up only where trying again can't help
        raise CannotStart(
            f"Discord refused the connection (code {closed.code}). "
            "Check DISCORD_TOKEN, SHARD_COUNT and SHARD_IDS."
        ) from None


def _token(settings: config.Settings) -> str:
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        raise CannotStart(f"No DISCORD_TOKEN is set.\n{_how_to_set_a_token()}\n`threefold demo` needs none.")
    if not re.fullmatch(r"[!-~]+", token):
        raise CannotStart(f"DISCORD_TOKEN has a space or a stray character in it.\n{GET_A_TOKEN}")
    return token


def _how_to_set_a_token() -> str:
    return "Rename .env.txt to .env: Notepad added the ending." if Path(".env.txt").exists() else GET_A_TOKEN


def _start_logging(level: config.Level) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("bot").setLevel(level)
    # At DEBUG, libraries log tokens and users' text.
    logging.root.setLevel(max(logging.INFO, logging.root.level))
    logging.getLogger("alembic").setLevel(max(logging.WARNING, logging.root.level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _demo(port: int | None) -> None:
    if not find_spec("simcord"):
        raise CannotStart('The demo needs its extra. In the project\'s folder: pip install ".[demo]"')
    from bot import demo

    asyncio.run(demo.serve(port))
