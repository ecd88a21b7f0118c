"""What the selects do to each kind of roll, and what a refusal says to do."""

import pytest

from tests.fights import cast
from tests.harness.dice import LUCK
from tests.panel.reading import chosen, options, panel_text


async def test_the_modifier_adds_to_a_saved_rolls_own(table):
    ana = table.ana
    await cast.seat(table, "degree")
    await ana.does("/degree test attribute:Strength modifier:-1", dice=LUCK[0])
    await ana.does("/saved add name:Heave")
    panel = await ana("/play")
    assert "degree +2" in (await ana.taps(panel, "Heave", dice=LUCK[0])).title
    await ana.picks(panel, "Modifier +3")
    assert "degree +5" in (await ana.taps(panel, "Heave", dice=LUCK[0])).title
    await ana.picks(panel, "Modifier −3")
    await ana.cannot_tap(panel, "Heave", "−4", "Choose a smaller modifier")


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [("2d6 * 2 fire", (1, 2), 9), ("3d10>=8", (8, 9, 1), 5), ("d20+Strength adv", (4, 10), 16)],
)
async def test_the_modifier_adds_to_the_total_of_saved_dice(table, dice, faces, total):
    await cast.seat(table, "degree")
    await table.ana.does(f"/saved add name:Luck dice:{dice}")
    panel = await table.ana("/play")
    await table.ana.picks(panel, "Modifier +3")
    assert str(total) in (await table.ana.taps(panel, "Luck", dice=faces)).title.split()


async def test_several_saved_rolls_in_one_take_no_modifier(table):
    await cast.seat(table, "degree")
    await table.ana.does("/saved add name:Both dice:d20; d6")
    panel = await table.ana("/play")
    assert (await table.ana.taps(panel, "Both", dice=(20, 6))).public
    await table.ana.picks(panel, "Modifier +1")
    await table.ana.cannot_tap(panel, "Both", "several rolls", "Choose No modifier")


async def test_a_check_takes_a_need_and_refuses_a_number_to_roll_against(table):
    ana = table.ana
    await cast.seat(table, "flux")
    panel = await ana("/play")
    await ana.picks(panel, "Against 50 to 99")
    assert not any(label.startswith("Target") for label in options(panel))
    await ana.cannot_tap(panel, "Check", "Check takes no number to roll against. Choose Usual difficulty")
    await ana.picks(panel, "Need 3")
    assert (await ana.taps(panel, "Check", dice=(5, 5, 3))).title.startswith("Failure")


async def test_any_ability_takes_a_quality_and_a_tool(table):
    ana = table.ana
    await cast.seat(table, "effort")
    await ana.does("/sheet set stats:tool Rope +1")
    panel = await ana("/play")
    assert (await ana.taps(panel, "Dodge", dice=(3, 2, 1))).title.startswith("Botch")
    await ana.picks(panel, "Quality: Agility +2")
    await ana.picks(panel, "Tool: Rope +1")
    assert (await ana.taps(panel, "Dodge", dice=(3, 2, 1))).title.startswith("Success")
    await ana.cannot_tap(panel, "Save", "Save takes no tool. Choose Usual tool")


@pytest.mark.parametrize(("choice", "talent"), [("Supernal tag", 20), ("Boost 1 from Mind", 10)])
async def test_a_tag_or_a_boost_is_for_one_roll(table, choice, talent):
    ana, table.dice.free = table.ana, True
    await cast.seat(table, "effort")
    await ana.does("/effort tag count:1")
    panel = await ana("/play")
    await ana.picks(panel, choice)
    assert chosen(await ana("/play"))[-1].startswith("No boost")
    second_tap = ana.tap_later(panel, "Swordplay")
    assert f"Talent d{talent}" in await ana.taps(panel, "Swordplay")

    await ana.does("/effort tag count:1")
    assert "second tap" in (await table.deliver(second_tap))[0].refusal
    for shown in (panel, await ana("/play")):
        assert chosen(shown)[-1].startswith("No boost")
        assert "Talent d8" in await ana.taps(shown, "Swordplay")


async def test_a_saved_or_shared_roll_spends_nothing_unasked(table):
    ana, gm, table.dice.free = table.ana, table.gm, True
    await cast.seat(table, "effort")
    await ana.does("/effort tag count:3")
    await ana.does("/effort roll tn:6 ability:Swordplay")
    await ana.does("/saved add name:Mine")
    await gm.does("/effort roll tn:6 ability:Swordplay character:Ivy supernal:true boost:1 pool:Mind")
    await gm.does("/saved add name:Ours shared:true")
    panel = await ana("/play")
    for name in ("Mine", "Ours"):
        assert "Talent d8" in await ana.does(f"/saved roll name:{name}")
        assert "Talent d8" in await ana.taps(panel, name)
    assert "Mind 2/3" in panel_text(panel)
    await ana.picks(panel, "Supernal tag")
    assert "Talent d20" in await ana.taps(panel, "Ours")


async def test_a_refusal_names_a_select_and_no_option(table):
    ana = table.ana
    await cast.seat(table, "effort")
    panel = await ana("/play")
    await ana.picks(panel, "Boost 1 from Mind")
    refused = await ana.cannot_tap(panel, "Untrained")
    assert refused.refusal.endswith("this attempt is untrained. Choose No boost.")
    await ana.is_refused("/effort roll tn:4 category:Skills boost:1", "Leave boost out.")


async def test_a_spent_chain_tells_a_tap_nothing_of_force(table):
    panel = await table.ana.taps(await cast.start(table, "flux"), "Act")
    await table.ana.taps(panel, "Longsword", dice=(3, 3, 3))
    assert "force" not in (await table.ana.cannot_tap(panel, "Longsword", "Wait for the next round")).refusal
    await table.ana.is_refused("/flux attack target:Bandit 1", "force")
