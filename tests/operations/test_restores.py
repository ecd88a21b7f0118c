"""After a restore from a copy, a button that was posted since the copy acts on nothing."""

import shutil
import sqlite3
from contextlib import closing
from itertools import pairwise

import pytest
from sqlalchemy import delete, insert, make_url, select, text

from bot.store import row_ids
from bot.store.connect import database_at
from bot.store.models import Base, EntryRow, SheetRow
from tests.harness.table import open_table
from tests.operations.ledger import played
from tests.released.keep import RELEASES

HIT = "/reserve damage character:Vex attribute:Strength amount:1"
COUNTED = row_ids.counted_tables(Base.metadata)
PARTY = "party.csv", b"Name,System,Strength\nOru,degree,2\n"

pytestmark = pytest.mark.on_postgresql_too


@pytest.fixture
def take_a_copy(request, migrated_url, tmp_path):
    """By the database's own means, behind the bot's back. Returns the function that restores the copy."""
    if not migrated_url.startswith("sqlite"):
        return lambda: request.getfixturevalue("cluster").dump(migrated_url)
    live, copy = make_url(migrated_url).database, tmp_path / "copy.db"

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
    await table.ana.does("/roll dice:d6", dice=[3])
    await table.ana.does("/saved add name:Luck")
    return [
        (table.gm, await table.gm.does(HIT), "Undo"),
        (table.gm, await table.gm.does("/roll dice:d6 visibility:blind", dice=[3]), "Reveal"),
        (table.bo, await table.bo.does("/sheet delete"), "Delete"),
        (table.cy, await table.cy.does("/sheet import", file=PARTY), "Import"),
        (table.gm, await table.gm.does("/campaign delete", channel=elsewhere), "Delete"),
    ]


@pytest.mark.parametrize("restarted", [True, False])
async def test_later_buttons_are_refused_and_earlier_ones_work(migrated_url, take_a_copy, errors, restarted):
    async with open_table(migrated_url) as table:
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


async def test_an_offer_to_lost_npcs_is_not_taken_for_those_made_since(migrated_url, take_a_copy, errors):
    """Its button names a range of ids."""
    rats = "/sheet create name:Rat system:flux stats:Endurance 1, Resistance 2 count:9"
    async with open_table(migrated_url) as table:
        restore = take_a_copy()
        lost = await table.gm.does(rats)
        restore()
        await table.gm.does(rats)
        assert (await table.gm.taps(lost, "Add HP")).refusal


async def ids(table):
    def by_table(session):
        return {each.name: set(session.scalars(select(each.c.id))) for each in COUNTED}

    return await table.bot.services.database.read(by_table)


async def test_no_kind_of_id_comes_again_after_a_restore(migrated_url, take_a_copy, errors):
    async with open_table(migrated_url) as table:
        await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")
        kept, restore = await ids(table), take_a_copy()
        await play_on(table)
        lost = await ids(table)
        restore()
        await play_on(table)
        again = await ids(table)
    for name in kept:
        assert lost[name] > kept[name], name
        assert lost[name] & again[name] == kept[name], name


async def test_every_table_with_a_counter_is_set_up_for_it(table):
    assert {each.name for each in COUNTED} >= {"campaigns", "sheets", "entries", "drafts", "saved_rolls"}
    for each in COUNTED:
        assert isinstance(each.c.id.default.arg, row_ids.NextId), f"{each.name} needs a Key"
        assert each.dialect_options["sqlite"]["autoincrement"], f"{each.name} needs _NEVER_REUSED"
    if table.url.startswith("postgresql"):
        steps = text("SELECT sequencename, increment_by FROM pg_sequences")
        found = await table.bot.services.database.read(lambda session: session.execute(steps).all())
        assert dict(found) == {f"{each.name}_id_seq": row_ids.STEP for each in COUNTED}


async def test_sheets_that_are_made_together_keep_their_order(table):
    await table.gm.does("/sheet create name:Rat system:degree count:50")
    in_order = select(SheetRow.name).order_by(SheetRow.id)
    names = await table.bot.services.database.read(lambda session: session.scalars(in_order).all())
    assert names == [f"Rat {number}" for number in range(1, 51)]


def add_entries(session):
    """Adds 50 in one call. Returns their ids, in the order in which they were given."""
    model = session.execute(select(EntryRow.__table__).limit(1)).mappings().one()
    fields = {name: value for name, value in model.items() if name not in ("id", "interaction_id")}
    rows = [fields | {"number": number} for number in range(10_000, 10_050)]
    added = session.connection().execute(insert(EntryRow).returning(EntryRow.number, EntryRow.id), rows)
    return [entry_id for _, entry_id in sorted(added)]


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
async def test_ids_go_on_rising_in_a_copy_of_a_released_database(command, database_url, folder, release):
    source = f"sqlite:///{shutil.copy(release / 'stored.db', folder)}"
    assert (await command("copy", database_url, DATABASE_URL=source))[0] == 0
    async with database_at(database_url) as database:
        made = await database.read(lambda session: sorted(session.scalars(select(EntryRow.id))))
        for _ in range(2):
            made += await database.write(0, add_entries)
            added = delete(EntryRow).where(EntryRow.number >= 10_000)
            await database.write(0, lambda session, added=added: session.execute(added).close())
    assert all(earlier < later for earlier, later in pairwise(made))
