"""Pools, counters and statuses."""

import pytest

from bot import limits
from tests.fights import cast
from tests.harness.dice import LUCK


@pytest.fixture
async def flux(table):
    await cast.seat(table, "flux")
    return table


async def test_a_pool_is_hurt_bleeds_and_heals_as_a_reserve_does(flux):
    gm, board = flux.gm, await flux.gm.does("/reserve board")
    assert "HP 72/102 · bleeding 2" in await flux.ana.does("/reserve damage attribute:hp amount:30 bleed:2")
    assert "HP 68/102 · bleeding 2" in await gm.does("/turn next count:2")
    assert "empty in 34 turns" in await flux.bo.does("/reserve show")
    assert "HP 68/102\n" in await gm.does("/reserve stabilize character:Cleo")
    assert "HP 78/102" in await gm.does("/reserve heal character:Cleo attribute:HP amount:10")
    await flux.env.advance_time(2)
    assert "HP 78/102" in board
    assert "HP 0/102" in await gm.does("/reserve damage attribute:HP amount:5000 character:Cleo bleed:1")
    await gm.is_refused("/reserve damage attribute:HP amount:1 character:Cleo", "is at 0")
    assert "HP 1/102" in await gm.does("/reserve heal character:Cleo amount:1")


async def test_damage_by_a_roll_to_a_group_is_one_roll_and_one_undo(flux):
    hit = await flux.gm.does("/reserve damage attribute:HP roll:2d6+1 who:Bandit, Nia", dice=(3, 4))
    assert "HP 22/30" in hit.public
    assert "(3, 4)" in hit.public
    assert "Bandit" not in hit.public
    assert hit.private.count("HP 12/20") == 4
    await flux.gm.taps(hit, "Undo")
    assert "Nobody is hurt" in await flux.gm("/reserve show")


@pytest.mark.on_postgresql_too
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("attribute:HP", "either an amount"),
        ("attribute:HP amount:2 roll:d6", "either an amount"),
        ("attribute:HP roll:2d", "2d"),
        ("attribute:Mana amount:2", "no pool on Cleo's sheet"),
        ("attribute:HP amount:2 who:Cleo, Matt", "someone else's"),
        ("attribute:HP amount:2 who:party character:Cleo", "not both"),
        ("attribute:HP amount:2 who:Bandit", "only a GM"),
    ],
)
async def test_bad_damage_changes_nothing(flux, options, words):
    await flux.ana.is_refused(f"/reserve damage {options}", words)


async def test_a_roll_that_comes_to_nothing_says_so(flux):
    assert (
        await flux.ana.does("/reserve damage attribute:HP roll:d4-3", dice=[2])
    ).title == "Cleo takes no damage"


async def test_with_two_games_the_reserve_says_which_character(flux):
    await flux.ana.does("/sheet create name:Vex system:degree stats:Strength 3")
    assert "Vex" in await flux.ana.does("/reserve damage attribute:Strength amount:1")
    assert "Cleo" in await flux.ana.does("/reserve damage attribute:HP amount:1")


async def test_a_pool_marked_each_turn_refills(flux):
    await flux.ana.does("/sheet set stats:pool Momentum 3 each turn")
    await flux.ana.does("/reserve damage attribute:Momentum amount:2")
    assert "Momentum 3/3" in await flux.gm.does("/turn next")


async def test_players_see_an_npc_in_words(flux):
    for amount, word in [(0, "is unhurt"), (9, "is hurt"), (1, "is badly hurt"), (10, "is down")]:
        if amount:
            await flux.gm.does(f"/reserve damage attribute:HP amount:{amount} character:Bandit 1")
        assert "20" not in await flux.ana.is_refused("/reserve show character:Bandit 1", word)


@pytest.mark.parametrize(
    "line",
    [
        "/reserve damage attribute:HP amount:1 character:Cleo",
        "/flux effect effect:harmonized",
        "/counter name:XP amount:1",
        "/status name:Prone",
    ],
)
async def test_a_change_in_the_wrong_channel_names_the_right_campaign(flux, line):
    side = flux.guild.create_text_channel("side")
    await flux.ana.is_refused(line, "Cleo plays in Ashfall", channel=side)
    await flux.gm.does("/campaign create name:Aside", channel=side)
    await flux.ana.is_refused(line, "Cleo plays in Ashfall", channel=side)
    await flux.ana.does("/sheet use", channel=side)
    assert "Aside" in await flux.ana.does(line, channel=side)


async def test_counters(flux):
    assert (await flux.gm.does("/counter name:XP amount:30 who:party")).public.count("XP 30") == 3
    assert "XP 25 (−5)" in await flux.ana.does("/counter name:xp amount:-5")
    assert "XP 25" in await flux.bo.does("/sheet show character:Cleo")
    await flux.ana.is_refused("/counter name:XP amount:-26", "has 25")
    await flux.ana.is_refused("/counter name:HP amount:3", "/reserve damage")
    await flux.ana.is_refused("/counter name:XP amount:1 who:Cleo, Matt", "someone else's")
    await flux.gm.does("/undo")
    assert "XP 30" in await flux.ana.does("/sheet show")


async def test_a_status_ends_on_time_and_a_gms_is_the_gms_to_remove(flux):
    await flux.gm.does("/status name:prone character:Cleo rounds:2")
    await flux.ana.is_refused("/status name:Prone remove:true", "Only a GM")
    await flux.ana.is_refused("/status name:Prone rounds:1", "Only a GM")
    await flux.ana.does("/status name:Inspired modifier:1")
    assert "Inspired +1" in await flux.ana.does("/flux check", dice=(3, 3, 3))
    assert "Prone for 1 round" in await flux.gm.does("/turn next")
    assert "Prone ends" in await flux.gm.does("/turn next")
    assert "Inspired ends" in await flux.ana.does("/status name:insp remove:true")
    await flux.ana.is_refused("/status name:Prone remove:true", "no status")


async def test_a_status_adds_to_a_degree_test_and_to_each_effort_die(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength 3")
    await table.ana.does("/status name:Drunk modifier:-5")
    assert (
        await table.ana.does("/degree test attribute:Strength", dice=LUCK[1])
    ).title == "Failure · degree −1"
    await table.bo.does("/sheet create name:Ivy system:effort stats:Climb (Skills) 2d6")
    await table.bo.does("/status name:Blessed modifier:1")
    blessed = await table.bo.does("/effort roll tn:6 ability:Climb", dice=(5, 5, 4))
    assert blessed.title == "Success · 2 Effort"
    assert "against 6 (Tricky)\nBlessed +1 on each die" in blessed


async def test_a_blow_to_an_empty_effort_pool_adds_to_void(table):
    await table.ana.does("/sheet create name:Ivy system:effort stats:Body 5, pool Ammo 1")
    first = await table.ana.does("/reserve damage attribute:Body amount:9")
    assert "Body 0/5" in first
    assert "Void" not in first
    assert "Void 3" in await table.ana.does("/reserve damage attribute:Body amount:3")
    await table.ana.does("/reserve damage attribute:Ammo amount:1")
    await table.ana.is_refused("/reserve damage attribute:Ammo amount:1", "is at 0")


async def test_what_a_reserve_is_heading_for_is_true(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Will -10, Strength 3")
    await table.ana.does("/reserve damage attribute:Will amount:3 bleed:1")
    assert "critical loss in 7 turns" in await table.ana("/reserve show")
    await table.gm.does("/sheet away character:Vex")
    for line in ("/reserve show", "/reserve show character:Vex", "/sheet show"):
        assert " in 7 turns" not in await table.ana(line)
    await table.gm.does("/sheet away character:Vex back:true")
    assert "Critical loss: unconscious" in await table.gm.does("/turn next count:7")


async def test_a_card_shows_a_whole_reserve_lost_and_nothing_for_a_free_success(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength 0")
    assert "reserve" not in await table.ana.does("/degree test attribute:Strength", dice=LUCK[0])
    assert "▱▱▱▱▱▱▱▱▱▱ 10 lost" in await table.ana.does("/degree test attribute:Strength", dice=LUCK[-10])


async def test_limits(flux, monkeypatch):
    for name in ("BLEEDS_PER_CAMPAIGN", "COUNTERS", "STATUSES"):
        monkeypatch.setattr(limits, name, 1)
    for line in ("/reserve damage attribute:{} bleed:1", "/counter name:{}s amount:1", "/status name:{}"):
        await flux.cy.does(line.format("HP"))
        await flux.cy.is_refused(line.format("Ammo"), "at most 1")
