"""Databases that are migrated once, and copied for each test."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.store.connect import database_at


def migrate(url):
    """Migrates the database as a starting bot does, whether or not the caller has an event loop."""

    async def open_and_migrate():
        async with database_at(url) as database:
            await database.migrate()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, open_and_migrate()).result()
