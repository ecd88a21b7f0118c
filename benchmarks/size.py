"""What a Degree test adds to the database, with its change to the reserve and every index."""

import random
from itertools import cycle, islice, product
from types import SimpleNamespace

from sqlalchemy import text, update

from benchmarks.party import NAMES
from bot.rules.degree import ATTRIBUTES
from bot.store.models import Membership
from tests.harness.dice import LUCK
from tests.harness.table import open_table

EVENINGS, TESTS = 10, 100  # everyone is whole again after each evening
_BYTES = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_total_relation_size('entries') + pg_total_relation_size('changes')",
}


async def bytes_each(url, dice):
    """Ten characters test each attribute in turn, with a skill. The first evening is not counted."""
    async with open_table(url) as table:
        table.dice.randint = dice.randint
        player = table.seat("Ana Marsh")
        for name in NAMES:
            await player.does(f"/sheet create name:{name} system:degree stats:skill Climbing 1")
        database, server = table.bot.services.database, table.guild.id
        tests, sizes = cycle(product(ATTRIBUTES, NAMES)), []
        for _ in range(EVENINGS + 1):
            for attribute, name in islice(tests, TESTS):
                await player.does(f"/degree test attribute:{attribute} skill:Climbing character:{name}")
            await database.write(
                server, lambda session: session.execute(update(Membership).values(condition=None))
            )
            sizes.append(
                await database.read(lambda session: session.scalar(text(_BYTES[session.bind.dialect.name])))
            )
    return (sizes[-1] - sizes[0]) / (EVENINGS * TESTS)


async def measure(new_database):
    faces = cycle(LUCK[-3])
    failing = SimpleNamespace(randint=lambda *_: next(faces))
    for label, dice in (("with fair dice", random.Random(1)), ("that fails, and costs reserve", failing)):
        yield (
            f"A stored Degree test {label}",
            f"{await bytes_each(new_database(), dice):.0f} bytes",
            "no target",
        )
