"""/saved"""

import pytest

from bot import limits
from tests.commands.test_campaign_files import exported, upload
from tests.fights import cast

pytestmark = pytest.mark.on_postgresql_too


async def test_dice_are_saved_with_their_stats_in_full(table):
    ana = table.ana
    await ana.does("/sheet create name:Vex system:degree stats:Strength 3")
    assert "d20 + Strength # to hit" in await ana.does("/saved add name:Smash dice:d20+str to hit")
    await ana.does("/sheet set stats:stat Strain 9, stat Strength to hit 7")
    assert "Total 8" in await ana.does("/saved roll name:sma", dice=(5,))
    await ana.is_refused("/saved add name:smash dice:d6", "already", "/saved remove")
    for dice, why in (("d20+Luck", "Luck"), ("7", "no dice"), ("d6/0", "0")):
        await ana.is_refused(f"/saved add name:Other dice:{dice}", why)
    await table.bo.is_refused("/saved add name:Other", "no recent roll")
    await table.bo.is_refused("/saved roll name:Smash", "no saved roll")
    await ana.does("/saved remove name:Smash")
    assert "None yet" in await ana("/saved list")


async def test_a_shared_roll_is_each_players_own_and_their_own_wins(table):
    gm, ana, bo = table.gm, table.ana, table.bo
    await cast.seat(table, "flux")
    await gm.does("/saved add name:Init dice:d20+init shared:true")
    assert "Total 11" in await ana.does("/saved roll name:Init", dice=(1,))
    await ana.does("/saved add name:init dice:d4+100")
    assert "Total 101" in await ana.does("/saved roll name:Init", dice=(1,))
    assert "Total 6" in await bo.does("/saved roll name:Init", dice=(1,))
    await table.cy.is_refused("/saved roll name:Init", "Initiative")
    await bo.is_refused("/saved remove name:Init", "Only a GM")
    assert list(await ana.is_offered("/saved roll", "name")) == ["init"]
    assert not await bo.is_offered("/saved remove", "name")
    table.dice.free = True
    await gm.does("/flux contest character:Cleo power:Attack target:Bandit 1")
    await gm.does("/saved add name:Shove shared:true")
    assert "Matt: Attack 12" in await bo.does("/saved roll name:Shove")


async def test_a_shared_roll_tells_nothing_of_an_npc(table):
    gm, ana, table.dice.free = table.gm, table.ana, True
    await cast.seat(table, "flux")
    await gm.does("/flux contest character:Cleo power:Attack target:Bandit 1")
    await gm.does("/saved add name:Shove shared:true")
    await gm.does("/sheet hide character:Bandit 1")
    for line in (
        "/flux contest character:Cleo power:Attack target:Bandit 1",
        "/flux contest character:Cleo power:Attack target:Bandit 2 against:77",
        "/flux contest character:Bandit 2 power:77 target:Cleo",
    ):
        await gm.does(line)
        await gm.is_refused("/saved add name:Other shared:true", "NPC")
    seen = [await ana("/saved list"), await ana.is_refused("/saved roll name:Shove", "no longer here")]
    assert "Bandit" not in str(seen)


async def test_a_secret_roll_is_saved_secret_and_kept_from_the_log(table):
    ana, table.dice.free = table.ana, True
    await ana.does("/roll dice:d6+5150 visibility:secret")
    assert not (await ana.does("/saved add name:Foxglove")).public
    assert "5150" not in (await ana.does("/saved roll name:Fox")).public
    assert "Foxglove" not in await table.bo("/log")
    assert "5150" in (await ana.does("/saved roll name:Fox visibility:public")).public


async def test_the_limit_is_each_players_and_the_tables_and_the_list_pages(table):
    gm, ana = table.gm, table.ana
    lines = [f"/saved add name:{n:03}{'*' * 61} dice:d6 {'_' * 200}" for n in range(limits.SAVED_ROLLS)]
    await table.deliver(*map(ana.run_later, lines), *(gm.run_later(f"{line} shared:true") for line in lines))
    await ana.is_refused("/saved add name:More dice:d6", "100", "/saved remove")
    await gm.is_refused("/saved add name:More dice:d6 shared:true", "100 shared")
    await gm.does("/saved add name:More dice:d6")
    listed = await ana("/saved list")
    await ana.taps(listed, "Next")
    assert "Page 2 of 20" in listed
    assert "010*" in listed
    removed = await ana.does("/saved remove name:000")
    await ana.does("/saved add name:More dice:d6")
    await gm.is_refused(f"/undo entry:{removed.number}", "100")


async def test_adding_and_removing_are_undone_in_order(table):
    gm, ana = table.gm, table.ana
    await ana.does("/saved add name:A dice:d4")
    removed = await ana.does("/saved remove name:A")
    second = await ana.does("/saved add name:a dice:d8")
    await ana.does("/saved add name:B dice:d6")
    await gm.does("/turn next")
    await gm.is_refused(f"/undo entry:{removed.number}", f"Undo #{second.number} first")
    undone = await gm.does(f"/undo entry:{second.number}")
    back = await gm.does(f"/undo entry:{removed.number}")
    assert "d4" in await ana.does("/saved roll name:A", dice=(1,))
    await gm.cannot_tap(undone, "Restore", "first")
    await gm.taps(back, "Restore")
    await gm.taps(undone, "Restore")
    assert "d8" in await ana.does("/saved roll name:A", dice=(1,))


@pytest.fixture
async def campaign(table):
    gm, ana, table.dice.free = table.gm, table.ana, True
    await cast.seat(table, "flux")
    await ana.does("/flux contest power:Attack target:Bandit 2 need:2 note:Nightjar")
    await ana.does("/saved add name:Shove")
    await ana.does("/saved add name:Burn dice:d6 Foxglove")
    await gm.does("/saved add name:Fall dice:3d6 Owlglass shared:true")
    await table.bo.does("/flux contest power:Attack target:Cleo against:Resistance")
    await table.bo.does("/saved add name:Trip")
    return (await exported(gm))[0]


async def test_they_come_back_with_their_campaign(table, campaign):
    gm, ana = table.gm, table.ana
    before = (await ana("/saved list")).text
    await gm.taps(await gm("/campaign delete"), "Delete")
    await gm.does("/campaign import", file=upload(campaign))
    assert (await ana("/saved list")).text == before
    assert "Bandit 2" in await ana.does("/saved roll name:Shove")
    await gm.taps(await gm("/campaign import", file=upload(campaign)), "Import")
    assert (await exported(gm))[0]["saved"] == campaign["saved"]


async def test_an_edited_file_is_checked(table, campaign):
    for edit in (
        {"command": "sheet delete"},
        {"options": {"power": "Attack", "force": True}},
        {"options": {"power": "Attack", "need": "two"}},
        {"command": "roll", "options": {}},
        {"command": "roll", "options": {"dice": "d6"}},
        {"name": " "},
        {"saved_by": "ana"},
    ):
        file = upload(campaign | {"saved": [campaign["saved"][0] | edit]})
        await table.gm.is_refused("/campaign import", "The saved roll", file=file)


async def test_forget_erases_them_and_no_import_brings_them_back(table, campaign):
    gm, ana = table.gm, table.ana
    await ana.taps(await ana("/forget"), "Delete")
    await gm.taps(await gm("/campaign import", file=upload(campaign)), "Import")
    stored = str(await table.stored())
    assert not [word for word in ("Shove", "Nightjar", "Foxglove", "Trip", str(ana.id)) if word in stored]
    assert "Owlglass" in stored
    await gm.taps(await gm("/forget"), "Delete")
    assert "Owlglass" not in str(await table.stored())
