"""A released database with a long log is upgraded, compared row by row, and played on."""

import json
from itertools import product

from sqlalchemy import select

from bot.store.connect import database_at
from bot.store.json_columns import Json
from bot.store.models import Base
from tests.harness import loading, long_log, simulator
from tests.harness.dice import LUCK
from tests.released.keep import reopen
from tests.released.test_released import within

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
    await tap_the_buttons(database_url, long_log.posted_buttons(rows))


def check_nothing_lost(connection, released, rows):
    for name, table in released.tables.items():
        now = Base.metadata.tables[name]
        kept = [column for column in table.c if column.name in now.c]
        documents = [column for column in now.c if isinstance(column.type, Json)]
        document_names = {column.name for column in documents}
        before = by_key(table, rows[name])
        after = by_key(table, connection.execute(select(*kept)).mappings())
        assert after.keys() == before.keys(), name
        for key, column in product(before, kept):
            old, new = before[key][column.name], after[key][column.name]
            where = f"{name}{key}.{column.name}"
            if column.name not in document_names:
                assert new == old, where
            elif old is not None:
                check_document(json.loads(old), json.loads(new), where)
            elif before[key].get("kind") != "choice":  # the upgrade gives a Sacrifice's choice a detail
                assert new is None, where
        for column in documents:
            connection.execute(select(column)).all()  # each is validated as it is read


def by_key(table, rows):
    return {tuple(row[column.name] for column in table.primary_key): row for row in rows}


def check_document(old, new, where):
    """Checks that a document has every value that it had. The upgrade may add fields."""
    if old.get("type") == "sum":  # it becomes a roll of one line
        [line] = new["lines"]
        [rolled] = line["rolls"]
        faces = [part["faces"] for part in rolled["parts"] if isinstance(part, dict)]
        assert faces == [term_faces for term_faces in old["result"]["faces"] if term_faces], where
        assert rolled["total"] == old["result"]["total"], where
        return
    if old.get("type") == "request":
        del old["card"]  # nothing reads it
    assert within(old, new), where


async def tap_the_buttons(url, buttons):
    async with reopen(url) as server:
        [card] = (await server.gm.does("/roll dice:d6", dice=[1])).messages  # stands in for the old messages
        for label, person, dice, words in TAPS:
            server.dice.script(*dice)
            tap = simulator.click(
                server.env, server.people[person].member, server.channel, card, buttons[label]
            )
            [reply] = await server.deliver(tap)
            assert words in reply.public, (label, reply)
