"""No hidden number follows by arithmetic: rolls that differ in it and end alike look alike to a player."""

import re

import pytest

from tests.harness.dice import LUCK


@pytest.fixture
async def cast(table):
    await table.gm.does("/campaign create name:Ashfall")
    for person, line in [
        (table.ana, "name:Vex system:degree stats:Strength +3, weapon Pipe 1d4"),
        (
            table.ana,
            "name:Cleo system:flux stats:Attack 60, Defense 60, Endurance 30, HP 900, weapon Axe 1d4",
        ),
        (table.ana, "name:Ivy system:effort stats:Sword (Martial) 2d8, Body 9, weapon Foil 1d4 with Sword"),
        (table.gm, "name:Ogre system:degree npc:true"),
        (table.gm, "name:Wight system:flux npc:true stats:Attack 60, Defense 60, HP 900, weapon Claw 1d12"),
        (table.gm, "name:Duelist system:effort npc:true stats:Defense 5, Body 90"),
    ]:
        await person.does(f"/sheet create {line}")


async def as_a_player_sees(table, reply):
    """Returns the public cards and the newest entry of the log, and then heals everyone."""
    newest = (await table.ana("/log")).text.split("\n#")[1].split("<t:")[0]
    seen = re.sub(r"#\d+|^\d+ ", "#", f"{reply.public}\n{re.sub('^[0-9]+', '', newest)}")
    await table.gm("/reserve heal who:party, Ogre, Wight, Duelist")
    return seen


async def look_alike(table, worlds, line):
    """Each world is the GM's command that sets the hidden number, and the dice."""
    seen = set()
    for setting, dice in worlds:
        await table.gm(setting)
        seen.add(await as_a_player_sees(table, await table.gm.does(line, dice=dice)))
    assert len(seen) == 1, "\n\n".join(seen)
    return seen.pop()


def ogre(stat, value):
    return f"/sheet set character:Ogre stats:{stat} {value}"


def wight(stats):
    return f"/sheet set character:Wight stats:{stats}"


async def test_an_npcs_degree_test(table, cast):
    worlds = [(ogre("Will", score), LUCK[-2 - score]) for score in (-4, 0, 5)]
    assert "degree −2" in await look_alike(table, worlds, "/degree test attribute:Will character:Ogre")
    assert "No dice to judge" in await table.ana("/luck")


async def test_an_npcs_side_of_a_degree_attack(table, cast):
    worlds = [(ogre("Agility", score), (*LUCK[4], *LUCK[1 - score], 3)) for score in (-4, 0, 5)]
    assert "+7 against +1" in await look_alike(table, worlds, "/degree attack character:Vex target:Ogre")


async def test_a_hidden_degree_difficulty(table, cast):
    seen = set()
    for modifier in (-3, 0, 2):
        asked = await table.gm.does(f"/degree ask attribute:Strength modifier:{modifier} hidden:true")
        seen.add(await as_a_player_sees(table, await table.ana.taps(asked, "Roll", dice=LUCK[-5 - modifier])))
    [card] = seen
    assert all(words in card for words in ("degree −2", "2 lost", "dice hidden"))
    assert "No dice to judge" in await table.ana("/luck")
    assert "3 rolls" in await table.gm("/luck")


async def test_the_tiers_of_a_sure_win(table, cast):
    """From 2 tiers up, the number of dice is the gap."""
    await table.ana.does("/sheet set character:Cleo stats:Attack 2500")
    worlds = [(wight("Defense 1000"), ()), (wight("Defense 500"), (3,) * 6), (wight("Defense 50"), (4,) * 9)]
    line = "/flux contest power:Attack character:Cleo target:Wight"
    assert (await look_alike(table, worlds, line)).splitlines()[1] == "Success"
    assert "No dice to judge" in await table.ana("/luck")


async def test_what_a_status_adds_to_an_npcs_net(table, cast):
    worlds = [(f"/status name:Hexed modifier:{n} character:Wight", (3, 3, 3)) for n in (-1, -4)]
    assert (await look_alike(table, worlds, "/flux check character:Wight")).splitlines()[1] == "Failure"


async def test_the_need_behind_an_npcs_damage(table, cast):
    """A net of 2 is 3 × 3 with need 0, and 1 × 9 with need 2."""
    worlds = [(wight("Attack 100"), (5, 5, 3, 3)), (wight("Attack 25"), (5, 5, 3, 9))]
    card = await look_alike(table, worlds, "/flux attack character:Wight target:Cleo")
    assert "takes 3 damage" in card
    assert "net" not in card


async def test_the_need_behind_a_wound(table, cast):
    seen = set()
    for endurance, dice in ((30, (3, 3, 3)), (13, (5, 3, 3))):
        await table.gm.does(wight(f"Endurance {endurance}, DR 0"))
        hit = await table.gm.does("/flux attack character:Cleo target:Wight", dice=(5, 5, 5, 1))
        await table.gm.taps(hit, "Injury check", dice=dice)
        seen.add(await as_a_player_sees(table, hit))
    [card] = seen
    assert "Minor wound" in card


async def test_a_pool_that_is_too_large_is_refused_whatever_the_gap(table, cast):
    for defense in (60, 1):
        await table.gm(wight(f"Defense {defense}"))
        await table.ana.is_refused("/flux contest power:Attack target:Wight dice:92", "at most 100 dice")


async def test_a_hidden_effort_target(table, cast):
    worlds = [(f"/sheet set character:Duelist stats:Defense {tn}", (8, 7, 2, 3)) for tn in (3, 5, 7)]
    assert "2 Effort" in await look_alike(table, worlds, "/effort attack character:Ivy target:Duelist")


async def test_dice_that_tell_nothing_are_shown(table, cast):
    contest = await table.ana.does("/flux contest power:Attack target:Wight", dice=(5, 4, 3))
    assert all(words in contest.public for words in ("net +1", "5, 4, 3"))
    assert "3 dice" in await table.ana("/luck")


@pytest.mark.parametrize("line", ["/reserve heal who:Vex, Lich", "/reserve stabilize who:Vex, Lich"])
async def test_what_changed_only_a_hidden_npc_is_not_posted(table, cast, line):
    await table.gm.does("/sheet create name:Lich system:degree hidden:true")
    await table.gm.does("/reserve damage attribute:Will amount:3 bleed:1 character:Lich")
    before = (await table.ana("/log")).text
    done = await table.gm.does(line)
    assert ("Lich" in done.private, done.public) == (True, "")
    assert (await table.ana("/log")).text == before


async def test_a_hidden_name_is_never_among_the_options_of_a_public_reply(table, cast):
    await table.gm.does("/sheet create name:Lich system:degree hidden:true")
    await table.gm.does("/reserve damage attribute:Will amount:3 character:Vex")
    healed = await table.gm.does("/reserve heal who:Vex, Lich")
    assert healed.result.ephemeral
    assert "Healing for Vex" in healed.public


async def test_a_hidden_reinforcement_beside_a_player_who_is_asked_again(table, cast):
    await table.gm.does("/sheet set character:Duelist stats:Initiative 5")
    await table.gm.does("/sheet create name:Shade system:effort hidden:true")
    await table.gm.does("/fight start who:Duelist")
    added = await table.gm.does("/fight add who:Ivy, Shade")
    assert "nobody" not in added.public + (await table.ana("/log")).text


async def test_a_hidden_effort_target_behind_a_tool(table, cast):
    """The tool is needed against 6, and not against 4."""
    await table.ana.does("/sheet set character:Ivy stats:tool Grip +1")
    worlds = [(f"/sheet set character:Duelist stats:Defense {tn}", (5, 1, 1)) for tn in (4, 6)]
    assert "Grip +1" in await look_alike(
        table, worlds, "/effort attack character:Ivy target:Duelist tool:Grip"
    )
