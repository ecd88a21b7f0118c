"""After a restore from a copy, a button that was posted since the copy acts on nothing."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import make_url

from bot.store import counters
from bot.store.models import Base, Campaign, Server
from tests.harness.table import open_table
from tests.operations.ledger import played

HIT = "/reserve damage character:Vex attribute:Strength amount:1"
PARTY = "party.csv", b"Name,System,Strength\nOru,degree,2\n"


@pytest.fixture
def take_a_copy(request, database_url, tmp_path):
    """By the database's own means, behind the bot's back. Returns the function that restores the copy."""
    if not database_url.startswith("sqlite"):
        return lambda: request.getfixturevalue("cluster").dump(database_url)
    live, copy = make_url(database_url).database, tmp_path / "copy.db"

    def overwrite(source, target):
        with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
            one.backup(other)

    def take():
        overwrite(live, copy)
        return lambda: overwrite(copy, live)

    return take


async def play_on(table):
    """Makes a row of each kind. Returns who may tap which button, on which card."""
    elsewhere = table.guild.create_text_channel("elsewhere")
    await table.bo.does("/sheet create name:Bo system:degree stats:Will +1")
    await table.gm.does("/campaign create name:Ashfall", channel=elsewhere)
    return [
        (table.gm, await table.gm.does(HIT), "Undo"),
        (table.gm, await table.gm.does("/roll dice:d6 visibility:blind", dice=[3]), "Reveal"),
        (table.bo, await table.bo.does("/sheet delete"), "Delete"),
        (table.cy, await table.cy.does("/sheet import", file=PARTY), "Import"),
        (table.gm, await table.gm.does("/campaign delete", channel=elsewhere), "Delete"),
    ]


@pytest.mark.parametrize("restarted", [True, False])
async def test_later_buttons_are_refused_and_earlier_ones_work(database_url, take_a_copy, errors, restarted):
    async with open_table(database_url) as table:
        await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3, Will +1")
        earlier = await table.gm.does("/reserve damage character:Vex attribute:Will amount:1")
        restore = take_a_copy()
        lost = await play_on(table)
        restore()
        if restarted:
            await table.restart()
        again = await play_on(table)
        stored = await played(table)
        for person, card, label in lost:
            assert (await person.taps(card, label)).refusal, label
        assert await played(table) == stored
        for person, card, label in [*again, (table.gm, earlier, "Undo")]:
            assert not (await person.taps(card, label)).refusal, label


def test_every_table_with_a_counter_never_reuses_an_id():
    assert {"campaigns", "sheets", "entries", "drafts"} <= set(counters.TABLES)
    for name in counters.TABLES:
        table = Base.metadata.tables[name]
        assert table.autoincrement_column.name == "id"
        assert table.dialect_options["sqlite"]["autoincrement"], f"{name} needs _NEVER_REUSED"


async def test_ids_increase_when_the_clock_is_set_back(sqlite_url, errors, monkeypatch):
    async with open_table(sqlite_url) as table:
        await table.gm.does("/turn next")
        monkeypatch.setattr(counters.time, "time_ns", lambda: 0)
        await table.gm.does("/campaign create name:Later")
        found = await table.bot.services.database.read(
            lambda session: [c.name for c in session.query(Campaign).join(Server).order_by(Campaign.id)]
        )
    assert found == ["Default campaign", "Later"]
