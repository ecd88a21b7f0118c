"""What a Degree test adds to the database, with its change to the reserve and every index."""

from sqlalchemy import text

from benchmarks import party
from benchmarks.loopback import running
from bot.store.connect import database_at
from tests.harness.dice import LUCK

ROUNDS, BATCH = 20, 50
_BYTES = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_total_relation_size('entries') + pg_total_relation_size('changes')",
}


async def stored(url):
    async with database_at(url) as database:
        return await database.read(lambda session: session.scalar(text(_BYTES[session.bind.dialect.name])))


async def bytes_each(url, dice):
    """Each of ten characters tests each attribute in turn. Growth is counted once the tables have begun."""
    async with running(url, *dice) as bot:
        server, sizes = await party.seat(bot), []
        for rounds in (2, ROUNDS):
            for _ in range(rounds):
                await server.send(*party.aimed(server, "degree test", BATCH, skill="Climbing"))
                await mend(url)
            sizes.append(await stored(url))
    return (sizes[1] - sizes[0]) / (ROUNDS * BATCH)


async def mend(url):
    """Heals everyone behind the log's back, so that the log holds only tests."""
    async with database_at(url) as database:
        await database.write(
            0, lambda session: session.execute(text("UPDATE standings SET condition = NULL"))
        )


async def measure(new_database):
    for label, dice in (("succeeds", LUCK[5]), ("fails, and costs reserve", LUCK[-3])):
        yield (
            f"A stored Degree test that {label}",
            f"{await bytes_each(new_database(), dice):.0f} bytes",
            "at most 600",
        )
