"""Play that would pass a limit of a stored document is refused, and leaves the campaign working."""

import json

import pytest

from bot import limits
from bot.records.changes import MAX_TURN
from tests.fights import cast


async def export(table):
    return json.loads((await table.gm.exports())["campaign.json"])


async def replace_campaign(table, file):
    await table.gm.taps(await table.gm("/campaign delete"), "Delete")
    await table.gm.does("/campaign import", file=("campaign.json", json.dumps(file).encode()))


async def test_an_imported_fight_stops_at_its_last_round(table):
    await cast.start(table, "flux")
    file = await export(table)
    file["fight"]["round"] = MAX_TURN - 1
    await replace_campaign(table, file)
    await table.gm.is_refused("/turn next count:2", "at most 1,000,000,000 rounds")
    await table.gm.does("/turn next")
    await table.gm.is_refused("/turn next", "at most 1,000,000,000 rounds")
    assert (await export(table))["fight"]["round"] == MAX_TURN
    await table.gm.does("/fight end")
    await table.gm.does("/turn next")


async def test_an_imported_campaign_stops_at_the_last_turn_that_an_export_holds(table):
    await cast.seat(table, "flux")
    await replace_campaign(table, await export(table) | {"turn": MAX_TURN - 1})
    await table.gm.does("/turn next")
    await table.gm.is_refused("/turn next", "at most 1,000,000,000 turns")
    assert (await export(table))["turn"] == MAX_TURN


@pytest.mark.parametrize(
    ("add", "remove", "most"),
    [
        ("/counter name:{} amount:1", "/counter name:{} amount:-1", limits.COUNTERS),
        ("/status name:{}", "/status name:{} remove:true", limits.STATUSES),
    ],
)
async def test_undo_brings_back_no_more_counters_or_statuses_than_fit(table, add, remove, most):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength 0")
    await table.ana.does(add.format("First"))
    removal = await table.ana.does(remove.format("First"))
    for index in range(most):
        await table.ana.does(add.format(f"Mark {index}"))
    await table.gm.cannot_tap(removal, "Undo", f"at most {most}")
    await table.ana.does(remove.format("Mark 0"))
    await table.gm.taps(removal, "Undo")
    assert "First" in await table.ana.does("/sheet show")
