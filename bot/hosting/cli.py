"""Reads the arguments of the `threefold` command, runs what they ask for and chooses the exit code."""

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
from bot.hosting.tokens import GET_A_TOKEN
from bot.version import __version__

T = TypeVar("T")

NEEDS_MENDING = 78  # EX_CONFIG: a supervisor should not restart the bot, since Discord limits logins


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command that the arguments name, and returns its exit code."""
    options = _build_parser().parse_args(arguments)
    try:
        return _run_command(options, config.load())
    except CannotStart as problem:
        print(problem, file=sys.stderr, flush=True)
        if options.command == "run" and options.idle_if_misconfigured:
            asyncio.run(_idle_until_stopped())
        return NEEDS_MENDING
    except StorageDown as problem:
        print(f"The database can't be used: {problem}\nCheck DATABASE_URL.", file=sys.stderr)
        return 1
    except (aiohttp.ClientError, discord.DiscordException, OSError) as problem:
        print(f"Stopped: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        if options.command in ("backup", "copy", "forget"):  # these were left unfinished
            return 1
        return 0


def _run_command(options: argparse.Namespace, settings: config.Settings) -> int:
    match options.command:
        case "doctor":
            return asyncio.run(doctor.examine(settings, online=options.online))
        case "backup":
            print(asyncio.run(upkeep.back_up(settings, options.path)))
        case "copy":
            print(_run_on_selector_loop(upkeep.copy(settings, options.url)))
        case "forget":
            return _run_on_selector_loop(upkeep.forget_everywhere(settings, options.user_id))
        case "demo":
            _run_demo(port=options.port)
        case None if not settings.discord_token:
            print(f"No DISCORD_TOKEN is set, so this is the demo.\n{GET_A_TOKEN}\n")
            _run_demo()
        case _:
            asyncio.run(run.serve(settings))
    return 0


def _run_on_selector_loop(command: Coroutine[object, object, T]) -> T:
    """Runs a command that awaits the database's driver. psycopg refuses Windows's default event loop."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(command)


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="threefold",
        description="A Discord dice bot for Flux, Degree and Effort. "
        "With no command it runs if DISCORD_TOKEN is set, and otherwise starts the demo.",
    )
    parser.add_argument("--version", action="version", version=f"threefold {__version__}")
    commands = parser.add_subparsers(dest="command")

    run_command = commands.add_parser("run", help="connect to Discord")
    run_command.add_argument(
        "--idle-if-misconfigured",
        action="store_true",
        help=f"wait to be stopped before exiting with {NEEDS_MENDING}, for a supervisor that always restarts",
    )

    demo_command = commands.add_parser("demo", help="try the bot in a browser, with no token")
    demo_command.add_argument("--port", type=int, help="on loopback; any free one if left out")

    doctor_command = commands.add_parser("doctor", help="check the settings, the database and its schema")
    doctor_command.add_argument(
        "--online", action="store_true", help="also ask Discord about the token and the application"
    )

    backup_command = commands.add_parser("backup", help="copy a SQLite database, even a live one")
    backup_command.add_argument("path", type=Path)

    copy_command = commands.add_parser("copy", help="copy the whole database into an empty one")
    copy_command.add_argument("url", help="of the empty database, written like DATABASE_URL")

    forget_command = commands.add_parser("forget", help="erase someone's data from every server, for good")
    forget_command.add_argument("user_id", type=_parse_user_id, help="from Copy User ID in Discord")
    return parser


def _parse_user_id(typed: str) -> int:
    if not (typed.isdecimal() and 0 < int(typed) < 2**63):
        raise argparse.ArgumentTypeError("a user id is a number of about 18 digits, and not a name")
    return int(typed)


async def _idle_until_stopped() -> None:
    stop = run.stop_signal()
    print("Mend that, then restart me. I wait here, so as not to be restarted in a loop.", file=sys.stderr)
    await stop.wait()


def _run_demo(*, port: int | None = None) -> None:
    if not find_spec("simcord"):
        raise CannotStart('The demo needs its extra. In the project\'s folder: pip install ".[demo]"')
    from bot.hosting import demo

    asyncio.run(demo.serve(port=port))
