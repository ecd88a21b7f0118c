import pytest

from bot.store.connect import database_at


@pytest.fixture
async def open_database():
    """Opens and migrates the database at a URL, and closes it after the test."""
    opened = []

    async def open_(url):
        opened.append(database := database_at(url))
        await database.migrate()
        return database

    yield open_
    for database in opened:
        await database.close()
