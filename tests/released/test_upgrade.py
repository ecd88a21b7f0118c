"""A released database with a long log is upgraded, compared row by row, and played on."""

import json
from collections import Counter

from sqlalchemy import select

from bot.store.connect import database_at
from bot.store.models import Base, Json
from tests.harness import loading, long_log, simulator
from tests.harness.dice import LUCK
from tests.harness.table import open_table
from tests.released.keep import the_server

# Each button that the release posted, with who taps it, the dice, and words of the right answer.
TAPS = (
    ("Undo", "gm", (), "Strength +3 (max +3) · reserve 10/10"),
    ("Next turn", "gm", (), "reserve 5/10 · bleeding 1"),
    ("Reveal", "gm", (), "Will +1 (max +1) · reserve 7/10"),
    ("Roll", "ana", LUCK[5], "Success"),
    ("Fail", "bo", (), "Chose to fail"),
)


async def test_a_long_log_upgrades_with_nothing_lost_and_its_buttons_working(database_url, errors):
    rows = long_log.released_rows(300)
    assert len(rows["entries"]) >= 300
    async with database_at(database_url) as database, database.long_transaction() as connection:
        released = await connection.run_sync(loading.as_released, rows)

    async with database_at(database_url) as database:
        await database.migrate()
        async with database.long_transaction() as connection:
            await connection.run_sync(check_nothing_lost, released, rows)
    await tap_the_buttons(database_url)


def check_nothing_lost(connection, released, rows):
    for name, table in released.tables.items():
        now = Base.metadata.tables[name]
        kept = [column for column in table.c if column.name in now.c]
        found = connection.execute(select(*kept)).mappings()
        assert comparable(found, kept) == comparable(rows[name], kept), name
        for column in (column for column in now.c if isinstance(column.type, Json)):
            connection.execute(select(column)).all()  # each is validated as it is read


def comparable(rows, columns):
    """Counts the rows' values. The upgrade gives a Sacrifice's choice the detail that it lacked."""
    rows = (dict(row, detail=None) if row.get("kind") == "choice" else row for row in rows)
    return Counter(tuple(row[column.name] for column in columns) for row in rows)


async def tap_the_buttons(url):
    buttons = json.loads((long_log.RELEASE / "buttons.json").read_bytes())
    async with open_table(url) as table:
        await table.env.advance_time(86_400)  # or new interactions would repeat the stored ones' ids
        server = await the_server(table)
        [card] = (await server.gm.does("/roll dice:d6", dice=[1])).messages  # stands in for the old messages
        for label, person, dice, words in TAPS:
            server.dice.script(*dice)
            tap = simulator.click(
                server.env, server.people[person].member, server.channel, card, buttons[label]
            )
            [reply] = await server.deliver(tap)
            assert words in reply.public, (label, reply)
