"""The `threefold` command."""

import argparse
import asyncio
import sys
from collections.abc import Coroutine, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

import aiohttp
import discord

from bot.errors import CannotStart, StorageDown
from bot.hosting import config, doctor, run, upkeep
from bot.hosting.tokens import how_to_set_a_token
from bot.version import __version__

T = TypeVar("T")

NEEDS_MENDING = 78  # EX_CONFIG: a supervisor should not restart the bot, since Discord limits logins


def main(arguments: Sequence[str] | None = None) -> int:
    asked = _parser().parse_args(arguments)
    try:
        return _carry_out(asked, config.load())
    except CannotStart as problem:
        print(problem, file=sys.stderr, flush=True)
        if getattr(asked, "idle_if_misconfigured", False):
            asyncio.run(_idle())
        return NEEDS_MENDING
    except StorageDown as problem:
        print(f"The database can't be used: {problem}\nCheck DATABASE_URL.", file=sys.stderr)
        return 1
    except (aiohttp.ClientError, discord.DiscordException, OSError) as problem:
        print(f"Stopped: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return int(asked.command in ("backup", "copy", "forget"))  # these were left unfinished


def _carry_out(asked: argparse.Namespace, settings: config.Settings) -> int:
    match asked.command:
        case "doctor":
            return asyncio.run(doctor.examine(settings, online=asked.online))
        case "backup":
            print(asyncio.run(doctor.back_up(settings, asked.path)))
        case "copy":
            print(_run_on_selector_loop(upkeep.copy(settings, asked.url)))
        case "forget":
            return _run_on_selector_loop(upkeep.forget_everywhere(settings, asked.user_id))
        case "demo":
            _demo(asked.port)
        case None if not settings.discord_token:
            print(f"No DISCORD_TOKEN is set, so this is the demo.\n{how_to_set_a_token()}\n")
            _demo(None)
        case _:
            asyncio.run(run.serve(settings))
    return 0


def _run_on_selector_loop(command: Coroutine[object, object, T]) -> T:
    """Runs a command that awaits the database's driver. psycopg refuses Windows's default event loop."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(command)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="threefold",
        description="A Discord dice bot for Flux, Degree and Effort. "
        "With no command it runs if DISCORD_TOKEN is set, and otherwise starts the demo.",
    )
    parser.add_argument("--version", action="version", version=f"threefold {__version__}")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("run", help="connect to Discord").add_argument(
        "--idle-if-misconfigured",
        action="store_true",
        help=f"wait to be stopped before exiting with {NEEDS_MENDING}, for a supervisor that always restarts",
    )
    demo = commands.add_parser("demo", help="try the bot in a browser, with no token")
    demo.add_argument("--port", type=int, help="on loopback; any free one if left out")
    commands.add_parser("doctor", help="check the settings, the database and its schema").add_argument(
        "--online", action="store_true", help="also ask Discord about the token and the application"
    )
    commands.add_parser("backup", help="copy a SQLite database, even a live one").add_argument(
        "path", type=Path
    )
    commands.add_parser("copy", help="copy the whole database into an empty one").add_argument(
        "url", help="of the empty database, written like DATABASE_URL"
    )
    commands.add_parser("forget", help="erase someone's data from every server, for good").add_argument(
        "user_id", type=_user_id, help="from Copy User ID in Discord"
    )
    return parser


def _user_id(typed: str) -> int:
    if not (typed.isdecimal() and 0 < int(typed) < 2**63):
        raise argparse.ArgumentTypeError("a user id is a number of about 18 digits, and not a name")
    return int(typed)


async def _idle() -> None:
    stop = run.stop_signal()
    print("Mend that, then restart me. I wait here, so as not to be restarted in a loop.", file=sys.stderr)
    await stop.wait()


def _demo(port: int | None) -> None:
    if not find_spec("simcord"):
        raise CannotStart('The demo needs its extra. In the project\'s folder: pip install ".[demo]"')
    from bot.hosting import demo

    asyncio.run(demo.serve(port))
