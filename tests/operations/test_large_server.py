"""A command does no more work on a large server than on a small one. Work is counted, and never timed."""

import re
from collections import Counter
from contextlib import contextmanager

import pytest
from sqlalchemy import Engine, event
from sqlalchemy.util import await_only

from bot.store.json_columns import Json, SheetJson
from tests.harness import compiled_sql, large_server_steps
from tests.harness.large_server import SMALL, Size, build

pytestmark = pytest.mark.on_postgresql_too

LARGER = Size(sheets=400, party=120, owned=200, entries=4_000, stats=30)
# These compare a name with every name in reach, in the database. Only what they find is read.
SEARCHES = ("one of", "one sheet of", "a list of", "by prefix")
# These look once at each member of the party, in the database.
PARTY_WIDE = ("old turn", "owner of many", "log character", "Damage", "attack", "panel", "Next")


@contextmanager
def counting(monkeypatch):
    """Statements, the documents that they return, and the steps of SQLite's virtual machine."""
    counts, decode = Counter(), Json.process_result_value

    def before(connection, cursor, statement, *_):
        counts["statements"] += bool(re.search(r"FROM (sheets|standings|entries|changes)", statement))
        if connection.dialect.name == "sqlite" and "watched" not in connection.info:
            connection.info["watched"] = True
            # A connection's first statement reads the schema, and timing decides when the pool opens one.
            cursor.execute("SELECT 1 FROM sheets LIMIT 0")
            watch = connection.connection.driver_connection.set_progress_handler
            if watching := watch(lambda: counts.update(steps=10), 10):  # aiosqlite's is a coroutine
                await_only(watching)

    def counted(*arguments):
        counts["documents"] += 1
        return decode(*arguments)

    monkeypatch.setattr(Json, "process_result_value", counted)
    monkeypatch.setattr(SheetJson, "process_result_value", counted)  # a remembered sheet is fetched too
    compiled_sql.CACHE.clear()
    event.listen(Engine, "before_cursor_execute", before)
    try:
        yield counts
    finally:
        event.remove(Engine, "before_cursor_execute", before)
        compiled_sql.CACHE.clear()


async def work(table, size, counts):
    found = {}
    steps = await large_server_steps.prepare(await table.another_server(), size)
    for label, step in steps.items():
        counts.clear()
        await step()
        await table.env.settle()
        found[label] = counts.copy()
    return found


async def test_the_work_is_the_same(table, monkeypatch):
    with counting(monkeypatch) as counts:
        await table.restart()
        small, large = [await work(table, size, counts) for size in (SMALL._replace(stats=30), LARGER)]
    for label, little in small.items():
        assert 0 < large[label]["statements"] <= little["statements"], label
        assert 0 < large[label]["documents"] <= little["documents"], label
        if "sqlite" in table.url:
            spare = 20 * LARGER.sheets if any(words in label for words in SEARCHES + PARTY_WIDE) else 0
            assert 0 < large[label]["steps"] <= 1.5 * little["steps"] + spare, label


async def test_a_large_party_still_offers_a_skill_that_only_its_last_member_has(table):
    await build(table, SMALL._replace(stats=3))
    await table.cy.does("/sheet create name:Last system:degree stats:skill Zither 2")
    assert list(await table.gm.is_offered("/degree ask", "skill", "zi")) == ["Zither"]


@pytest.mark.parametrize(
    ("limit", "line", "words"),
    [
        ("CAMPAIGNS_PER_SERVER", "/campaign create name:Second", "at most 1 campaigns"),
        ("GMS_PER_CAMPAIGN", "/campaign gm member:@bo", "at most 1 GMs"),
    ],
)
async def test_campaigns_and_gms_have_a_limit(table, monkeypatch, limit, line, words):
    monkeypatch.setattr(f"bot.limits.{limit}", 1)
    await table.gm.does("/campaign create name:First")
    await table.gm.is_refused(line, words)
