"""`threefold backup`, `threefold copy` and `threefold forget`.

The last two first bring an older database up to date, as a run would.
"""

import asyncio
import random
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from bot.errors import CannotStart, StorageDown
from bot.hosting.config import Settings
from bot.play import forget
from bot.play.core import transaction
from bot.play.core.table import Caller
from bot.store import copying, migration_copies
from bot.store.connect import database_at
from bot.store.database import Database
from bot.store.mentions import servers_that_mention
from bot.store.sqlite import Sqlite
from bot.text.numbers import counted

_TRIES_TO_CLEAR = 20
_SECONDS_BETWEEN_TRIES = 1
_ROWS_PER_PROGRESS_LINE = 50_000


async def back_up(settings: Settings, path: Path) -> str:
    """Copies a SQLite database to `path`, and returns what to tell the host."""
    async with database_at(settings.database_url.get_secret_value()) as database:
        if not isinstance(database, Sqlite):
            raise CannotStart(
                "For PostgreSQL, use its own tool: "
                "(umask 077 && pg_dump --format=custom --file=PATH DATABASE)"
            )
        backup = database.back_up(path)
    return f"Backed up {database.name} to {backup.resolve()}"


async def copy(settings: Settings, url: str) -> str:
    """Copies every row into the empty database at `url`, or else none. Returns what to tell the host."""
    async with _open_existing(settings) as source, _open_empty(url) as target:
        copied = await _copy_rows(source, target)
    return (
        f"Copied {counted(copied.rows, 'row')} from {source.name} to {target.name}, and checked that each "
        "arrived unchanged.\nNow set DATABASE_URL to the copy. Once the bot runs on it, delete the old "
        "database and its copies: nothing more is erased from them."
    )


async def forget_everywhere(settings: Settings, user_id: int) -> int:
    """Does what the user's /forget would in each server, prints the outcome, and returns the exit code."""
    async with _open_existing(settings) as database:
        async with database.long_transaction() as connection:
            server_ids = await connection.run_sync(servers_that_mention, user_id)
        for server_id in server_ids:
            await _forget_in_server(database, user_id, server_id)
        if server_ids:
            print(f"Erased user {user_id} from {counted(len(server_ids), 'server')} in {database.name}")
        else:
            print(f"Nothing is stored about user {user_id} in {database.name}")
        is_scrubbed = await _scrub_files(database)
    if not is_scrubbed:
        print(
            "But erased data is still in its files, which are in use or can't be rewritten. Run this again."
        )
    if isinstance(database, Sqlite):
        _show_copies_that_mention(database, user_id)
    elif server_ids:
        print("PostgreSQL keeps erased rows in its own files for a time: see Privacy in docs/hosting.md.")
    print("Your own backups may still hold their data. If you restore one, run this again.")
    return 0 if is_scrubbed else 1


async def _forget_in_server(database: Database, user_id: int, server_id: int) -> None:
    caller = replace(Caller.nobody(server_id, now=int(time.time())), user_id=user_id)
    await transaction.write(database, caller, random.Random(), lambda table: forget.forget(table, user_id))


async def _copy_rows(source: Database, target: Database) -> copying.Copied:
    """Copies the rows, and commits only if the source is still as it was read."""
    async with target.long_transaction() as writer:
        async with source.long_transaction() as reader:
            assert writer.sync_connection
            copied = await reader.run_sync(copying.copy_rows, writer.sync_connection, _show_progress)
        async with source.long_transaction() as reader:
            checksum_now = await reader.run_sync(copying.checksum)
        if checksum_now != copied.checksum:
            raise CannotStart(
                f"{source.name} changed meanwhile, so nothing was kept. Stop the bot, and copy again."
            )
    return copied


async def _scrub_files(database: Database) -> bool:
    """Clears erased data from the files, waiting a while for others who use them. Returns whether it went."""
    for _ in range(_TRIES_TO_CLEAR):
        if await database.tidy_files():
            return True
        await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
    return False


def _show_copies_that_mention(database: Sqlite, user_id: int) -> None:
    for file in migration_copies.find_all(database.path):
        if migration_copies.may_mention(file, user_id):
            print(
                f"{file.resolve()}, made before a migration, still holds their data. The bot deletes it "
                f"after {migration_copies.expiry(file):%Y-%m-%d %H:%M} UTC, and you may do so now."
            )


@asynccontextmanager
async def _open_existing(settings: Settings) -> AsyncIterator[Database]:
    """Opens and migrates the bot's database. Refuses one that the bot has never used."""
    async with database_at(settings.database_url.get_secret_value()) as database:
        if await database.revision() is None:
            raise CannotStart(
                f"{database.name} is no database that Threefold has used. Check DATABASE_URL, and the folder."
            )
        await database.migrate()
        yield database


@asynccontextmanager
async def _open_empty(url: str) -> AsyncIterator[Database]:
    """Opens and migrates the database to copy to. Refuses one that has data in it."""
    async with AsyncExitStack() as stack:
        try:
            database = await stack.enter_async_context(database_at(url))
            has_tables = await database.revision() is not None
            if has_tables and await database.read(copying.has_rows):
                raise CannotStart("It has data in it, and a copy never overwrites.")
            await database.migrate()
        except (CannotStart, StorageDown) as problem:
            raise CannotStart(f"Can't copy to that database. {problem}") from None
        yield database


def _show_progress(table: str, done: int, total: int) -> None:
    """Shows how far a table's copy is: on one changing line at a terminal, and now and then in a log."""
    line = f"{table}: {done:,} of {total:,}"
    is_finished = done == total
    if sys.stdout.isatty():
        print(f"\r{line}", end="", flush=True)
        if is_finished:
            print(flush=True)
    elif is_finished or (done > 0 and done % _ROWS_PER_PROGRESS_LINE == 0):
        print(line, flush=True)
