"""`threefold copy` and `threefold forget`. Each first brings an older database up to date, as a run would."""

import asyncio
import random
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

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

_TRIES_TO_CLEAR = 20  # a second apart


async def copy(settings: Settings, url: str) -> str:
    """All or nothing. Returns what to tell the host."""
    async with _in_use(settings) as source, _empty(url) as target:
        copied = await _copy_rows(source, target)
    return (
        f"Copied {counted(copied.rows, 'row')} from {source.name} to {target.name}, and checked that each "
        "arrived unchanged.\nNow set DATABASE_URL to the copy. Once the bot runs on it, delete the old "
        "database and its copies: nothing more is erased from them."
    )


async def forget_everywhere(settings: Settings, user_id: int) -> int:
    """Does what their /forget would in each server. Prints what came of it, and returns the exit code."""
    async with _in_use(settings) as database:
        async with database.long_transaction() as connection:
            servers = await connection.run_sync(servers_that_mention, user_id)
        for server_id in servers:
            caller = Caller(
                interaction_id=0,
                user_id=user_id,
                name="",
                server_id=server_id,
                channel_id=0,
                parent_id=None,
                manages_server=False,
                manages_channel=False,
                now=int(time.time()),
            )
            await transaction.write(database, caller, random.Random(), lambda t: forget.forget(t, user_id))
        if servers:
            print(f"Erased user {user_id} from {counted(len(servers), 'server')} in {database.name}")
        else:
            print(f"Nothing is stored about user {user_id} in {database.name}")
        cleared = await _clear_files(database)
    if not cleared:
        print(
            "But erased data is still in its files, which are in use or can't be rewritten. Run this again."
        )
    if isinstance(database, Sqlite):
        _show_copies_that_mention(database, user_id)
    elif servers:
        print("PostgreSQL keeps erased rows in its own files for a time: see Privacy in docs/hosting.md.")
    print("Your own backups may still hold their data. If you restore one, run this again.")
    return int(not cleared)


async def _copy_rows(source: Database, target: Database) -> copying.Copied:
    """Commits only if the source is still as it was read."""
    async with target.long_transaction() as new:
        async with source.long_transaction() as old:
            reading = old.sync_connection
            assert reading
            copied = await new.run_sync(lambda writing: copying.copy_rows(reading, writing, _show_progress))
        async with source.long_transaction() as old:
            checksum_now = await old.run_sync(copying.checksum)
        if checksum_now != copied.checksum:
            raise CannotStart(
                f"{source.name} changed meanwhile, so nothing was kept. Stop the bot, and copy again."
            )
    return copied


async def _clear_files(database: Database) -> bool:
    """Waits a while for whatever else is using them. Returns whether the erased data has left them."""
    for _ in range(_TRIES_TO_CLEAR):
        if await database.tidy_files():
            return True
        await asyncio.sleep(1)
    return False


def _show_copies_that_mention(database: Sqlite, user_id: int) -> None:
    for file in migration_copies.find_all(database.path):
        if migration_copies.mentions(file, user_id):
            print(
                f"{file.resolve()}, made before a migration, still holds their data. The bot deletes it "
                f"after {migration_copies.expiry(file):%Y-%m-%d %H:%M} UTC, and you may do so now."
            )


@asynccontextmanager
async def _in_use(settings: Settings) -> AsyncIterator[Database]:
    async with database_at(settings.database_url.get_secret_value()) as database:
        if await database.revision() is None:
            raise CannotStart(
                f"{database.name} is no database that Threefold has used. Check DATABASE_URL, and the folder."
            )
        await database.migrate()
        yield database


@asynccontextmanager
async def _empty(url: str) -> AsyncIterator[Database]:
    async with AsyncExitStack() as stack:
        try:
            database = await stack.enter_async_context(database_at(url))
            if await database.revision() is not None and await database.read(copying.has_rows):
                raise CannotStart("It has data in it, and a copy never overwrites.")
            await database.migrate()
        except (CannotStart, StorageDown) as problem:
            raise CannotStart(f"Can't copy to that database. {problem}") from None
        yield database


def _show_progress(table: str, done: int, total: int) -> None:
    if sys.stdout.isatty():
        print(f"\r{table}: {done:,} of {total:,}", end="\n" if done == total else "", flush=True)
    elif done == total or (done and not done % 50_000):
        print(f"{table}: {done:,} of {total:,}", flush=True)
