"""Times the upgrade of each older release's database, grown to 100,000 entries, and checks what it kept."""

from time import perf_counter

from bot.store.connect import database_at
from tests.harness import loading, long_log, nothing_lost

ENTRIES = 100_000


async def measure(new_database):
    for schema in long_log.SCHEMAS:
        yield await upgrade(schema, new_database())


async def upgrade(schema, url):
    """Returns the row for that schema. It raises if anything was lost."""
    rows = long_log.released_rows(schema, ENTRIES)
    async with database_at(url) as database, database.long_transaction() as connection:
        released = await connection.run_sync(loading.as_released, rows)
    async with database_at(url) as database:
        start = perf_counter()
        await database.migrate()
        seconds = perf_counter() - start
        async with database.long_transaction() as connection:
            await connection.run_sync(nothing_lost.check, released, rows)
    label = f"Upgrading a schema {schema} database of {len(rows['entries']):,} entries"
    return label, f"{seconds:.1f} s", "nothing lost"
