"""A database of the first release, grown to 100,000 entries, is upgraded, compared and played on.

It is the one that release stored in tests/released/0001, with the log of its main campaign repeated.
"""

import json
from collections import Counter
from time import perf_counter

from sqlalchemy import select

from bot.store.connect import database_at
from bot.store.models import Base, Json
from tests.harness import simulator
from tests.harness.dice import LUCK
from tests.harness.table import open_table
from tests.released import loading
from tests.released.keep import HERE, the_server

RELEASE = HERE / "0001"
ENTRIES = 100_000
_CAMPAIGN, _LAST_NUMBER, _LAST_ID = 3, 41, 47
_NUMBERS = ("number", "refers_to", "revealed_in", "undone_by")
# Each button that the release posted, with who taps it, the dice, and words of the right answer.
TAPS = (
    ("Undo", "gm", (), "Strength +3 (max +3) · reserve 10/10"),
    ("Next turn", "gm", (), "reserve 5/10 · bleeding 1"),
    ("Reveal", "gm", (), "Will +1 (max +1) · reserve 7/10"),
    ("Roll", "ana", LUCK[5], "Success"),
    ("Fail", "bo", (), "Chose to fail"),
)


def released_rows(entries):
    """By table. The repeats come earlier in the log, so the posted buttons keep their entries' ids."""
    rows = loading.rows_of(RELEASE / "stored.db")
    log = [entry for entry in rows["entries"] if entry["campaign_id"] == _CAMPAIGN]
    ids = {entry["id"] for entry in log}
    changes = [change for change in rows["changes"] if change["entry_id"] in ids]
    repeats = -((len(rows["entries"]) - entries) // len(log))
    for repeat in range(repeats):
        back = (repeat + 1) * _LAST_ID + 1
        for entry in log:
            keys = {"id": entry["id"] - back, "interaction_id": None}
            rows["entries"].append(_renumbered(entry, (repeats - 1 - repeat) * _LAST_NUMBER) | keys)
        rows["changes"] += [change | {"entry_id": change["entry_id"] - back} for change in changes]
    for entry in log:
        entry.update(_renumbered(entry, repeats * _LAST_NUMBER))
    next(row for row in rows["campaigns"] if row["id"] == _CAMPAIGN)["last_number"] += repeats * _LAST_NUMBER
    return rows


def _renumbered(entry, by):
    return entry | {column: entry[column] and entry[column] + by for column in _NUMBERS}


def _check_nothing_lost(connection, released, rows):
    for name, table in released.tables.items():
        now = Base.metadata.tables[name]
        kept = [column for column in table.c if column.name in now.c]
        found = connection.execute(select(*kept)).mappings()
        assert _compared(found, kept) == _compared(rows[name], kept), name
        for column in (column for column in now.c if isinstance(column.type, Json)):
            connection.execute(select(column)).all()  # each is validated as it is read


def _compared(rows, columns):
    """The upgrade gives a Sacrifice's choice the detail that it lacked."""
    rows = (dict(row, detail=None) if row.get("kind") == "choice" else row for row in rows)
    return Counter(tuple(row[column.name] for column in columns) for row in rows)


async def _tap_the_buttons(url):
    buttons = json.loads((RELEASE / "buttons.json").read_bytes())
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


async def upgraded(url, entries):
    """Returns how many entries it had, and the seconds that the upgrade took."""
    rows = released_rows(entries)
    async with database_at(url) as database, database.long_transaction() as connection:
        released = await connection.run_sync(loading.as_released, rows)
    async with database_at(url) as database:
        start = perf_counter()
        await database.migrate()
        seconds = perf_counter() - start
        async with database.long_transaction() as connection:
            await connection.run_sync(_check_nothing_lost, released, rows)
    await _tap_the_buttons(url)
    return len(rows["entries"]), seconds


async def measure(new_database):
    entries, seconds = await upgraded(new_database(), ENTRIES)
    yield f"Upgrading a first-release database of {entries:,} entries", f"{seconds:.1f} s", "nothing lost"
