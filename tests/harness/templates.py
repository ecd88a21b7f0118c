"""Databases that are migrated once, and copied for each test."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.store.connect import database_at
from tests.harness import loading


def migrate(url, kept=None):
    """Migrates the database as a starting bot does, whether or not the caller has an event loop.

    With `kept`, a file that a release stored, the database is first filled from that.
    """

    async def open_and_migrate():
        if kept:
            await loading.put_back(kept, url)
        async with database_at(url) as database:
            await database.migrate()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, open_and_migrate()).result()
