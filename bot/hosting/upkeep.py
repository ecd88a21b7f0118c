"""`threefold copy` and `threefold forget`. Each first brings an older database up to date, as a run would."""

import random
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.config import Settings
from bot.errors import CannotStart, StorageDown
from bot.play import forget
from bot.play.core import transaction
from bot.play.core.table import Caller
from bot.store import copying
from bot.store.connect import database_at
from bot.store.database import Database
from bot.store.mentions import servers_that_mention
from bot.store.models import Entry
from bot.text.numbers import counted


async def copy(settings: Settings, url: str) -> str:
    """All or nothing. Returns what to tell the host."""
    async with _in_use(settings) as source, _empty(url) as target:
        latest = await source.read(_latest_entry)
        async with source.long_transaction() as old, target.long_transaction() as new:
            reading = old.sync_connection
            assert reading
            rows = await new.run_sync(lambda writing: copying.copy_rows(reading, writing, _show_progress))
        said = f"Copied {counted(rows, 'row')}, and checked that each arrived unchanged."
        if await source.read(_latest_entry) != latest:
            raise CannotStart(
                f"{said} But play went on meanwhile. Stop the bot, and copy to an empty one again."
            )
    return f"{said} Now set DATABASE_URL to the copy."


async def forget_everywhere(settings: Settings, user_id: int) -> str:
    """As if they had used /forget in each server. Returns what to tell the host."""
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
    if not servers:
        return f"Nothing is stored about user {user_id}."
    return (
        f"Erased user {user_id} from {counted(len(servers), 'server')}. Your backups still hold their data."
    )


@asynccontextmanager
async def _in_use(settings: Settings) -> AsyncIterator[Database]:
    async with database_at(settings.database_url.get_secret_value()) as database:
        if await database.revision() is None:
            raise CannotStart(
                "DATABASE_URL leads to no database that Threefold has used. Check it, and the folder."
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


def _latest_entry(session: Session) -> int | None:
    return session.scalar(select(func.max(Entry.id)))


def _show_progress(table: str, done: int, total: int) -> None:
    if sys.stdout.isatty():
        print(f"\r{table}: {done:,} of {total:,}", end="\n" if done == total else "", flush=True)
    elif done == total or (done and not done % 50_000):
        print(f"{table}: {done:,} of {total:,}", flush=True)
