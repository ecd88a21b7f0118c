"""A released campaign goes on: its actions, copies, roles, sessions, reminders, drafts and export."""

import json
from operator import itemgetter

import pytest

from tests.harness.dice import LUCK
from tests.harness.nothing_lost import within
from tests.released.keep import RELEASES, reopen

pytestmark = pytest.mark.on_postgresql_too

HOUR = 3_600


@pytest.fixture(params=[each for each in RELEASES if each.name >= "0003"], ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
async def server(release, copy_template, errors):
    async with reopen(copy_template(release / "stored.db")) as opened:
        yield opened


async def test_a_saved_action_is_paid_for_and_aimed_as_it_was(server):
    server.dice.free = True
    await server.gm.does("/fight end")
    await server.gm.does("/reserve heal who:Imp 1, Imp 2")
    await server.gm.does("/fight start who:Imp 1, Imp 2")
    await server.gm.does("/fight order character:Mara initiative:99")
    blaze = await server.bo.does("/saved roll name:Blaze")
    for words in ("Fireball", "Imp 1", "Imp 2", "8 MP", "1 Focus"):
        assert words in blaze


async def test_the_next_copy_of_an_npc_takes_the_next_number(server):
    await server.gm.does("/fight end")
    server.dice.free = True
    assert "Imp 3" in await server.gm.does("/fight start who:1 Imp")


async def test_its_role_makes_a_gm(server):
    await server.cy.is_refused("/counter name:Doom amount:1 shared:true", "GM")
    await server.give_role("Referee", server.cy)
    assert "Doom 4" in await server.cy.does("/counter name:Doom amount:1 shared:true")


async def test_each_session_has_its_recap(server):
    latest = await server.ana.does("/recap")
    assert "Juno" in latest
    earlier = await server.ana.does("/recap session:2")
    assert "Mara" in earlier
    assert "Juno" not in earlier


async def test_only_what_has_had_no_reminder_gets_one(server):
    await server.gm.does("/degree ask attribute:Will who:Zoë")
    await server.env.advance_time(1.1 * HOUR)
    reminders = [
        message.content for message in server.channel.history() if "Still waiting" in message.content
    ]
    assert len(reminders) == 1
    assert "Zoë" in reminders[0]
    assert "Kit" not in reminders[0]


async def test_a_raised_skill_is_rolled(server):
    rolled = await server.bo.does("/degree test attribute:Will skill:Medicine character:Kit", dice=LUCK[5])
    assert "Medicine +5" in rolled


async def test_a_half_made_character_is_finished(server):
    walk = await server.ana.taps(await server.ana.does("/help"), "Make a character")
    assert "Rolled in #" in walk
    await server.ana.taps(walk, "Save")
    assert "Lux" in await server.gm.does("/sheet list")


async def test_its_export_brings_it_back_whole_once_it_is_deleted(release, server):
    gm, file = server.gm, (release / "campaign.json").read_bytes()
    await gm.taps(await gm.does("/campaign delete"), "Delete")
    await gm.taps(await gm.does("/campaign import", file=("campaign.json", file)), "Appoint Referee")
    files = await (await gm.does("/campaign export")).files()
    kept, again = json.loads(file), json.loads(files["campaign.json"])
    for campaign in (kept, again):
        campaign["characters"].sort(key=itemgetter("name"))  # the NPCs are made anew, and so come last
    assert within(kept, again)
