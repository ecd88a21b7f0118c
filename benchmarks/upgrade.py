"""Times the upgrade of the oldest released database, grown to 100,000 entries.

tests/released/test_upgrade.py checks what such an upgrade keeps.
"""

from time import perf_counter

from sqlalchemy import func, select

from bot.store.connect import database_at
from bot.store.models import EntryRow
from tests.harness import loading, long_log

ENTRIES = 100_000


async def measure(new_database):
    url, rows = new_database(), long_log.released_rows(ENTRIES)
    async with database_at(url) as database, database.long_transaction() as connection:
        await connection.run_sync(loading.as_released, rows)
    async with database_at(url) as database:
        start = perf_counter()
        await database.migrate()
        seconds = perf_counter() - start
        kept = await database.read(lambda session: session.scalar(select(func.count(EntryRow.id))))
    label = f"Upgrading a first-release database of {len(rows['entries']):,} entries"
    yield label, f"{seconds:.1f} s", f"{kept:,} entries kept"
