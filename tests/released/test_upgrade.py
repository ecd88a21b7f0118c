"""A released database with a long log is upgraded, compared row by row, and played on."""

import pytest

from bot.store.connect import database_at
from tests.harness import loading, long_log, nothing_lost, simulator
from tests.harness.dice import LUCK
from tests.released.keep import reopen

# Each button that the release posted, with who taps it, the dice, and words of the right answer.
TAPS = (
    ("Undo", "gm", (), "Strength +3 (max +3) · reserve 10/10"),
    ("Next turn", "gm", (), "reserve 5/10 · bleeding 1"),
    ("Reveal", "gm", (), "Will +1 (max +1) · reserve 7/10"),
    ("Roll", "ana", LUCK[5], "Success"),
    ("Fail", "bo", (), "Chose to fail"),
)


@pytest.mark.parametrize("schema", long_log.SCHEMAS)
async def test_a_long_log_upgrades_with_nothing_lost_and_its_buttons_working(schema, database_url, errors):
    rows = long_log.released_rows(schema, 300)
    assert len(rows["entries"]) >= 300
    await check(database_url, await upgraded(database_url, rows), rows)
    await tap_the_buttons(database_url, long_log.posted_buttons(schema, rows))


@pytest.mark.parametrize(
    ("loss", "words"),
    [
        ("DELETE FROM changes WHERE position = 1", "changes lost"),
        ("UPDATE entries SET note = ''", "the hatch"),
        ("""UPDATE entries SET detail = replace(detail, '"faces":[8]', '"faces":[7]')""", "detail was"),
        ("DELETE FROM targets", "targets differ"),
    ],
)
async def test_a_loss_is_noticed(sqlite_url, loss, words):
    rows = long_log.released_rows("0002", 300)
    released = await upgraded(sqlite_url, rows)
    async with database_at(sqlite_url) as database, database.long_transaction() as connection:
        await connection.exec_driver_sql(loss)
    with pytest.raises(AssertionError, match=words):
        await check(sqlite_url, released, rows)


async def upgraded(url, rows):
    """Stores the rows as their release did, and upgrades them. Returns the release's tables."""
    async with database_at(url) as database, database.long_transaction() as connection:
        released = await connection.run_sync(loading.as_released, rows)
    async with database_at(url) as database:
        await database.migrate()
    return released


async def check(url, released, rows):
    async with database_at(url) as database, database.long_transaction() as connection:
        await connection.run_sync(nothing_lost.check, released, rows)


async def tap_the_buttons(url, buttons):
    async with reopen(url) as server:
        card = (await server.gm.does("/roll dice:d6", dice=[1])).messages[0]  # stands in for the old ones
        for label, person, dice, words in TAPS:
            server.dice.script(*dice)
            tap = simulator.click(
                server.env, server.people[person].member, server.channel, card, buttons[label]
            )
            [reply] = await server.deliver(tap)
            assert words in reply.public, (label, reply)
