"""Actions in Flux. A 5 is a success, a 3 nothing and a 2 a failure, and none of them adds a die."""

import pytest

from tests.actions import party
from tests.actions.party import redrawn, shown

ONE, TWO, THREE, NONE = (5, 3, 3), (5, 5, 3), (5, 5, 5), (3, 3, 3)
FIREBALL = "/act name:Fireball targets:Bandit 1, Bandit 2, Bandit 3"


@pytest.fixture
async def fight(table):
    await party.start(table, "flux")
    return table


@pytest.mark.on_postgresql_too
async def test_a_spell_on_three_is_one_card_one_action_and_one_undo(fight):
    before = [await shown(fight, name) for name in ("Cleo", "Bandit 1", "Bandit 2", "Bandit 3")]
    spell = await fight.ana.does(FIREBALL, dice=[*ONE, *NONE, *TWO, 2, 3])
    assert len(spell.messages) == 1
    assert spell.title == "2 of 3 hit"
    assert "Paid 8 MP (12 left)" in spell
    assert "Action 1 of 2\n" in spell
    # The one roll of 5, times each target's own multiplier, less its DR of 2.
    for name, left in (("Bandit 1", 17), ("Bandit 2", 20), ("Bandit 3", 12)):
        assert f"HP {left}/20" in await shown(fight, name)
    assert "chance" not in spell.public.lower()
    assert (await fight.gm.taps(spell, "View")).private.count("chance 38.1%") == 3

    await fight.gm.taps(spell, "Undo")
    assert [await shown(fight, name) for name in ("Cleo", "Bandit 1", "Bandit 2", "Bandit 3")] == before


async def test_the_chain_ends_only_if_no_contest_carries_it(fight):
    await fight.ana.does("/act name:Slow targets:Bandit 1, Bandit 2", dice=[*NONE, *ONE])
    await fight.gm.does("/undo")
    missed = await fight.ana.does("/act name:Slow targets:Bandit 1, Bandit 2", dice=[*NONE, *NONE])
    assert "the chain ends" in missed
    assert "Paid 3 MP (17 left)" in missed
    await fight.ana.is_refused("/act name:Slow targets:Bandit 1", "chain has ended")
    await fight.gm.does("/undo")
    await fight.ana.does("/act name:Slow targets:Bandit 1, Bandit 2", dice=[*NONE, *ONE])
    assert "Action 2 of 2" in await fight.ana.does("/act name:Slow targets:Bandit 3", dice=ONE)


async def test_a_status_from_an_attack_lasts_as_the_game_says_and_calls_for_no_injury_check(fight):
    slow = await fight.ana.does("/act name:Slow targets:Bandit 1", dice=THREE)
    assert "Bandit 1: Slowed for 1 round" in slow
    assert "Injury check" not in slow.buttons


async def test_a_heal_raises_an_ally_who_is_down_and_ends_a_bleed(fight):
    await fight.gm.does("/reserve damage character:Nia attribute:HP amount:30")
    await fight.gm.does("/reserve damage character:Cleo attribute:HP amount:20 bleed:2")
    mend = await fight.bo.does("/act name:Mend targets:Nia, Cleo", dice=[6])
    assert mend.title == "Mend · Heals 9"
    assert "HP 9/30" in await shown(fight, "Nia")
    cleo = await shown(fight, "Cleo")
    assert "HP 91/102" in cleo
    assert "bleeding" not in cleo
    assert "Has used 1 action" in await fight.bo.does("/play")


async def test_an_action_with_no_target_is_for_its_actor_and_again_repeats_it(fight):
    await fight.gm.does("/reserve damage character:Matt attribute:HP amount:30")
    mend = await fight.bo.does("/act name:mend", dice=[1])
    assert "Matt uses Mend\n" in mend
    again = await fight.bo.taps(mend, "Again", dice=[2])
    assert "Paid 4 MP (4 left)" in again
    assert "HP 19/40" in again


async def test_one_who_is_stunned_or_down_can_not_act(fight):
    await fight.gm.does("/reserve damage character:Nia attribute:HP amount:5")
    await fight.gm.does("/status name:Stunned character:Matt")
    await fight.bo.is_refused("/act name:Mend targets:Nia", "Stunned")
    await fight.gm.does("/reserve damage character:Matt attribute:HP amount:40")
    await fight.bo.is_refused("/act name:Mend", "Matt is down")


async def test_a_mental_hit_is_resisted_with_the_mind_and_its_wound_is_stored(fight):
    hit = await fight.gm.does("/act name:Fireball character:Cleo targets:Matt", dice=[*ONE, 5, 5])
    await fight.bo.taps(hit, "Injury check", dice=(2, 3, 3))
    card = await redrawn(fight, hit)
    assert "Willpower × 2 + Control 12" in card
    assert "Moderate wound: −1 on attacks" in card
    attack = await fight.bo.does("/flux attack target:Bandit 1", dice=ONE)
    assert "Moderate Wound −1" in attack
    assert attack.title == "Miss · net 0"
    assert "Wound" not in await fight.bo.does("/flux check free:true", dice=ONE)

    await fight.bo.is_refused("/status name:Moderate Wound remove:true", "Only a GM")
    await fight.bo.is_refused("/status name:Moderate Wound rounds:1", "Only a GM")
    await fight.cy.does("/sheet set stats:action Treat removes Moderate Wound")
    assert "Moderate Wound ends" in await fight.cy.does("/act name:Treat targets:Matt")


async def test_undoing_an_injury_check_takes_its_wound_away(fight):
    hit = await fight.ana.does("/flux attack target:Bandit 1", dice=[*ONE, 8])
    await fight.gm.taps(hit, "Injury check", dice=(2, 2, 3))
    assert "Moderate Wound" in await shown(fight, "Bandit 1")
    await fight.gm.does("/undo")
    assert "Wound" not in await shown(fight, "Bandit 1")


async def test_each_player_rolls_their_own_injury_check_and_the_gm_the_rest(fight):
    await fight.gm.does("/sheet set character:Bandit 1 stats:action Blast deals 30 targets 3")
    await fight.gm.does("/sheet set character:Nia stats:HP 60")
    blast = await fight.gm.does("/act name:Blast character:Bandit 1 targets:party", dice=ONE * 3)
    await fight.bo.taps(blast, "Injury check", dice=THREE)
    await fight.bo.cannot_tap(blast, "Injury check", "has been rolled")
    await fight.gm.taps(blast, "Injury check", dice=THREE * 2)
    assert (await redrawn(fight, blast)).count("Injury check\n") == 3
    assert "Injury check" not in blast.buttons


async def test_an_effect_is_given_as_a_status_is_but_never_shortened(fight):
    await fight.bo.does("/sheet set stats:action Chant gives Harmonized for 2 rounds targets 3")
    await fight.gm.does("/flux effect effect:harmonized character:Nia rounds:9")
    await fight.bo.does("/act name:Chant targets:Cleo, Nia")
    assert "Harmonized for 2 rounds" in await shown(fight, "Cleo")
    assert "Harmonized for 9 rounds" in await shown(fight, "Nia")
    assert (await fight.ana.does("/flux check", dice=(4, 3, 3))).title == "Success · net +1"


async def test_an_action_against_a_number_rolls_its_own_power_level(fight):
    await fight.bo.does("/sheet set stats:action Ward with Attack against 10 gives Warded +1")
    failed = await fight.bo.does("/act name:Ward modifier:-1", dice=ONE)
    assert failed.title == "Ward · Failure · net 0"
    assert "Warded" not in failed
    await fight.gm.does("/undo")
    worked = await fight.bo.does("/act name:Ward", dice=ONE)
    assert "Chance 38.1%" in worked
    assert "Matt: Warded (+1)" in worked


async def test_damage_can_go_to_another_pool(fight):
    await fight.ana.does("/sheet set stats:action Drain deals 6 to MP")
    drain = await fight.ana.does("/act name:Drain targets:Bandit 1", dice=ONE)
    assert "Injury check" not in drain.buttons
    state = await shown(fight, "Bandit 1")
    assert "MP 5/9" in state
    assert "HP 20/20" in state


async def test_the_games_attack_command_starts_any_attack_and_no_other_action(fight):
    both = await fight.ana.does("/flux attack weapon:Slow target:Bandit 1, Bandit 2", dice=ONE * 2)
    assert both.title == "2 of 2 hit"
    await fight.bo.is_refused("/flux attack weapon:Mend target:Nia", "no attack", "/act")
    assert (await fight.bo.does("/act name:Axe targets:Bandit 1", dice=NONE)).title == "Miss · net 0"


async def test_an_attack_on_a_player_and_npcs_waits_for_that_player(fight):
    spell = await fight.ana.does("/act name:Fireball targets:Bandit 1, Matt")
    assert "MP 20/20" in await shown(fight, "Cleo")
    await fight.bo.taps(spell, "Defend", dice=[*ONE, *NONE, 2, 2])
    card = await redrawn(fight, spell)
    assert "1 of 2 hit" in card
    assert "against Mental Defense (hidden)" in card
    assert "Matt: Miss · net 0 · chance 38.1%" in card
    assert "MP 12/20" in await shown(fight, "Cleo")
    assert "HP 18/20" in await shown(fight, "Bandit 1")


async def test_an_injury_check_that_is_left_for_a_deleted_target_says_so(fight):
    spell = await fight.ana.does("/act name:Fireball targets:Bandit 1, Bandit 3", dice=[*THREE, *THREE, 1, 1])
    await fight.gm.taps(await fight.gm.does("/sheet delete character:Bandit 3"), "Delete")
    await fight.gm.taps(spell, "Injury check", dice=THREE)
    await fight.gm.cannot_tap(spell, "Injury check", "has been deleted")
