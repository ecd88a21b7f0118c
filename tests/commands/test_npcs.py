"""NPCs belong to one campaign, and their numbers to its GMs."""

import pytest

pytestmark = pytest.mark.on_postgresql_too


async def test_many_are_made_at_once_and_in_private(table):
    made = await table.gm.does("/sheet create name:Bandit system:degree stats:Strength +1 count:10")
    assert made.public == ""
    assert set(await table.ana.is_offered("/log", "character")) == {f"Bandit {n}" for n in range(1, 11)}
    hit = await table.gm.does("/reserve damage attribute:Strength amount:4 character:Bandit 1")
    assert "reserve 6/10" in hit.private
    assert hit.public == ""
    assert "reserve 10/10" in await table.gm("/reserve show character:Bandit 10")
    await table.gm.is_refused("/sheet create name:bandit 1 system:flux npc:true", "Bandit 1")
    await table.gm.is_refused("/sheet create name:Rat system:flux count:51", "50")


async def test_a_name_is_unique_in_its_campaign_only(table):
    other = table.guild.create_text_channel("other")
    await table.gm.does("/campaign create name:Elsewhere", channel=other)
    await table.gm.does("/sheet create name:Ogre system:degree stats:Will +1 npc:true")
    await table.gm.is_refused("/sheet show character:Ogre", "no character", channel=other)
    await table.gm.does("/sheet create name:Ogre system:degree stats:Will +2 npc:true", channel=other)
    assert "Will +1" in await table.gm("/sheet show character:Ogre")


async def test_whoever_sees_both_namesakes_is_asked_which(table):
    await table.gm.does("/sheet create name:Vex system:degree stats:Will +5 hidden:true")
    await table.ana.does("/sheet create name:Vex system:degree stats:Will +1")
    assert "Will +1" in await table.ana("/sheet show character:Vex")
    await table.gm.is_refused("/sheet show character:Vex", "Vex (NPC)", "Vex (player)")
    await table.gm.does("/sheet reveal character:Vex (NPC)")
    await table.ana.is_refused("/log character:Vex", "Vex (NPC)", "Vex (player)")
    assert "Will +1" in await table.ana("/sheet show character:Vex (player)")


async def test_a_player_targets_an_npc_once_it_is_revealed_and_sees_no_numbers(table):
    await table.ana.does("/sheet create name:Cleo system:flux stats:Attack 13")
    await table.gm.does("/sheet create name:Wight system:flux stats:Defense 12 hidden:true")
    attack = "/flux contest power:Attack target:Wight"
    await table.ana.is_refused(attack, "no character")
    assert "Wight" in (await table.gm.does("/sheet reveal character:Wight")).public

    rolled = await table.ana(attack, dice=(5, 5, 3))
    assert rolled.title == "Success · net +2"
    assert "5, 5, 3" in rolled.public
    assert not any(words in rolled for words in ("12", "need", "%"))
    assert "Defense 12" in (await table.gm.taps(rolled, "View")).private

    assert (await table.gm.does("/undo")).public == ""
    await table.ana.is_refused(attack, "no character")
    assert "Wight" not in await table.ana("/log")


async def test_a_hidden_npcs_roll_waits_for_the_npc_to_be_revealed(table):
    await table.gm.does("/sheet create name:Wight system:flux hidden:true")
    rolled = await table.gm("/flux check character:Wight", dice=(5, 5, 3))
    assert rolled.public == ""
    await table.gm.cannot_tap(rolled, "Reveal", "/sheet reveal")
    await table.gm.is_refused("/flux ask who:Wight", "/sheet reveal")
    await table.gm.does("/sheet reveal character:Wight")
    assert "Success · net +2" in (await table.gm.taps(rolled, "Reveal")).public


async def test_a_count_of_one_is_an_npc_too(table):
    line = "/sheet create name:Lone Wolf system:flux stats:Defense 60 count:1"
    await table.ana.is_refused(line, "GM")
    assert not (await table.gm.does(line)).public
    await table.ana.is_refused("/sheet show character:Lone Wolf", "NPC")


async def test_an_npc_can_be_hidden_again(table):
    gm, ana = table.gm, table.ana
    await ana.does("/sheet create name:Cleo system:flux stats:Attack 9")
    await gm.does("/sheet create name:Lurker system:flux hidden:true stats:Defense 9")
    await gm.does("/sheet reveal character:Lurker")
    await ana.does("/flux contest power:Attack target:Lurker", dice=(3, 3, 3))
    await gm.does("/flux check character:Lurker", dice=(3, 3, 3))
    assert not (await gm.does("/sheet hide character:Lurk")).public
    for line in ("/sheet list", "/log", "/luck"):
        assert "Lurker" not in await ana(line), line
    await ana.is_refused("/flux contest power:Attack target:Lurker", "no character")
    await gm.is_refused("/sheet hide character:Lurker", "already hidden")
    await gm.is_refused("/sheet hide character:Cleo", "only an NPC")
    assert not (await gm.does("/undo")).public
    assert "Lurker" in await ana("/sheet list")
