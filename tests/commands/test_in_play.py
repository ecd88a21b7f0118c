"""Which of a player's characters a command uses, and what their sheets give away."""

import pytest

from tests.harness.dice import LUCK

pytestmark = pytest.mark.on_postgresql_too

TEST = "/degree test attribute:Will"


async def test_a_second_character_leaves_the_first_in_play_until_its_owner_switches(table):
    ana = table.ana
    assert "in play" not in await ana.does("/sheet create name:Vex system:degree")
    second = await ana.does("/sheet create name:Nova system:degree")
    assert "Vex is in play" in second
    assert "Vex" in await ana.does(TEST, dice=LUCK[0])
    await table.gm.cannot_tap(second, "Switch to Nova", "your own sheets")
    await ana.taps(second, "Switch to Nova")
    await ana.cannot_tap(second, "Switch to Nova", "already in play")
    assert "Nova" in await ana.does(TEST, dice=LUCK[0])
    assert "Nova is in play" in await ana.does("/sheet copy name:Twin")


async def test_a_character_of_another_game_takes_that_games_rolls(table):
    await table.ana.does("/sheet create name:Cleo system:flux")
    second = await table.ana.does("/sheet create name:Vex system:degree")
    assert "Degree rolls that name no character use Vex. Other commands will ask which." in second
    await table.ana.is_refused("/sheet show", "Cleo or Vex")


async def test_the_only_fitting_character_in_this_party_is_used_unasked(table):
    ana, other = table.ana, table.guild.create_text_channel("other")
    await table.gm.does("/campaign create name:Elsewhere", channel=other)
    await ana.does("/sheet create name:Vex system:degree")
    second = await ana.does("/sheet create name:Nova system:degree", channel=other)
    assert ("Nova is in play" in second, second.buttons) == (True, ["Undo"])
    assert "Vex" in await ana.does(TEST, dice=LUCK[0])
    assert "Nova" in await ana.does(TEST, dice=LUCK[0], channel=other)


async def test_a_chain_that_a_secret_roll_ends_stays_open_until_it_is_settled(table):
    gm, ana, bo = table.gm, table.ana, table.bo
    await ana.does("/sheet create name:Cleo system:flux stats:Attack 9, CAS 3")
    await gm.does("/flux combat state:on")
    secret = await ana.does("/flux check visibility:secret", dice=(1, 2, 3, 3))
    shown = [await person("/sheet show character:Cleo") for person in (gm, ana, bo)]
    assert ["chain ended" in card for card in shown] == [False, False, False]
    assert "chain ended" not in (await gm.taps(await gm.does("/undo"), "Restore")).public
    await ana.taps(secret, "Reveal")
    assert "chain ended" in await bo("/sheet show character:Cleo")


async def test_a_search_takes_wildcards_and_marks_as_text(table):
    for name in ("100% Zoë", "100 Zoe", "A_b", "Axb", "Vex"):
        await table.ana.does(f"/sheet create name:{name} system:degree")
    await table.gm.does("/sheet create name:Vex system:flux npc:true")
    await table.gm.does("/sheet create name:Axb system:flux hidden:true")
    for typed, offered in {
        "0%": ["100% Zoë"],
        "a_": ["A_b"],
        "zoe": ["100% Zoë", "100 Zoe"],
        "ax": ["Axb"],
        "vex (n": ["Vex (NPC)"],
    }.items():
        assert list(await table.bo.is_offered("/log", "character", typed)) == offered
