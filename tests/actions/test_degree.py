"""Actions in Degree, and Roll unskilled."""

import pytest

from tests.actions import party
from tests.actions.party import redrawn, shown
from tests.harness.dice import LUCK


@pytest.fixture
async def fight(table):
    await party.start(table, "degree")
    return table


async def test_first_aid_ends_an_allys_bleeds_and_a_failure_costs_reserve(fight):
    await fight.gm.does("/reserve damage character:Vex attribute:Strength amount:3 bleed:2")
    await fight.gm.does("/reserve damage character:Vex attribute:Will amount:1 bleed:1")
    failed = await fight.bo.does("/act name:First Aid targets:Vex, Kit", dice=LUCK[-6])
    assert failed.title == "First Aid · Failure · −2"
    assert "Intelligence 0 (max 0) · reserve 8/10" in await shown(fight, "Oru")
    assert "bleeding" in await shown(fight, "Vex")

    await fight.bo.does("/act name:First Aid targets:Vex", dice=LUCK[-4])
    state = await shown(fight, "Vex")
    assert "bleeding" not in state
    assert "Strength +3 (max +3) · reserve 7/10" in state


async def test_a_heal_goes_to_the_attribute_that_has_lost_most(fight):
    for attribute, amount in (("Strength", 3), ("Will", 8), ("Ammo", 2)):
        await fight.gm.does(f"/reserve damage character:Vex attribute:{attribute} amount:{amount}")
    assert "Will 0 (max 0) · reserve 7/10" in await fight.bo.does("/act name:Patch targets:Vex", dice=[5])


async def test_a_shot_costs_ammunition_hit_or_miss_and_a_player_reloads(fight):
    for left in (1, 0):
        miss = await fight.ana.does("/degree attack target:Bandit 1", dice=LUCK[0] + LUCK[9])
        assert f"Paid 1 Ammo ({left} left)" in miss
    await fight.ana.is_refused("/degree attack target:Bandit 1", "has 0 Ammo", "costs 1", "refills")
    assert "Ammo 2/2" in await fight.ana.does("/act name:Reload")


async def test_a_grenade_rolls_once_and_is_paid_from_a_counter(fight):
    await fight.ana.is_refused("/act name:Grenade targets:Bandit", "has 0 Grenades", "/counter")
    await fight.ana.does("/counter name:Grenades amount:1")
    dice = [*LUCK[1], *LUCK[0], *LUCK[3], *LUCK[-2], *LUCK[2], 4, 4, 4]
    grenade = await fight.ana.does("/act name:Grenade targets:Bandit", dice=dice)
    assert grenade.title == "3 of 4 hit"
    assert "Paid 1 Grenades (0 left)" in grenade
    assert "bleeding 1" in await shown(fight, "Bandit 1")
    assert "whole" in await shown(fight, "Bandit 2")
    assert "Agility 0 (max 0) · reserve 8/10" in await shown(fight, "Bandit 3")
    assert "5 rolls" in await fight.gm.does("/luck")


async def test_a_cost_from_an_attribute_is_paid_before_that_is_rolled(fight):
    await fight.ana.does("/sheet set stats:action Heave with Strength costs 10 Strength gives Braced")
    assert "Vex: Strength +2" in await fight.ana.does("/act name:Heave", dice=LUCK[0])


@pytest.mark.on_postgresql_too
async def test_each_defender_is_settled_at_their_own_tap(fight):
    blast = await fight.gm.does("/act name:Shrapnel character:Bandit 1 targets:party")
    assert blast.buttons == ["Defend", "Roll for the rest", "Undo"]
    assert "Shells 3/3" in await shown(fight, "Bandit 1")
    await fight.ana.cannot_tap(blast, "Roll for the rest", "Only a GM")

    # The attacker's dice, Kit's, and the damage, although Kit is missed.
    await fight.cy.taps(blast, "Defend", dice=[*LUCK[1], *LUCK[0], 3, 4])
    assert "0 of 1 hit · 2 to defend" in await redrawn(fight, blast)
    await fight.cy.cannot_tap(blast, "Defend", "already", "waits for the others")
    assert "Defend" in (await fight.ana.does("/play")).buttons
    assert "Defend" not in (await fight.cy.does("/play")).buttons

    await fight.restart()
    await fight.ana.taps(blast, "Defend", dice=LUCK[0])
    await fight.gm.taps(blast, "Roll for the rest", dice=LUCK[-2])
    card = await redrawn(fight, blast)
    assert "2 of 3 hit" in card
    assert "Vex takes 6 damage" in card
    assert "Oru takes 7 damage" in card
    assert "Shells 2/3" in await shown(fight, "Bandit 1")
    log = (await fight.bo.does("/log")).text
    assert "Vex: Endurance" in log
    assert "Oru: Agility" in log
    assert "Shrapnel" in await fight.cy.does("/log character:Kit")

    await fight.gm.taps(blast, "Undo")
    for name in ("Vex", "Oru", "Kit", "Bandit 1"):
        assert "whole" in await shown(fight, name)


async def test_the_attacker_pays_for_one_failure_however_many_defend(fight):
    blast = await fight.gm.does("/act name:Shrapnel character:Bandit 1 targets:Vex, Oru")
    await fight.ana.taps(blast, "Defend", dice=[*LUCK[-4], *LUCK[0], 1, 1])
    await fight.bo.taps(blast, "Defend", dice=LUCK[0])
    assert "Strength +1 (max +1) · reserve 7/10" in await shown(fight, "Bandit 1")


async def test_dice_that_have_fallen_outlast_their_attacker_and_a_gm_skips_who_is_gone(fight):
    blast = await fight.gm.does("/act name:Shrapnel character:Bandit 1 targets:party")
    await fight.ana.taps(blast, "Defend", dice=[*LUCK[5], *LUCK[0], 2, 2])
    await fight.gm.does("/sheet set character:Bandit 1 stats:action Shrapnel deals 100")
    await fight.gm.does("/reserve damage character:Bandit 1 attribute:Endurance amount:99")
    await fight.gm.does("/sheet away character:Kit")
    await fight.bo.taps(blast, "Defend", dice=LUCK[0])
    await fight.cy.cannot_tap(blast, "Defend", "away")
    await fight.gm.taps(blast, "Roll for the rest")
    card = await redrawn(fight, blast)
    assert "Oru takes 4 damage" in card
    assert "Kit: Skipped" in card
    assert "2 of 2 hit" in card
    assert "Defend" not in blast.buttons


@pytest.mark.on_postgresql_too
async def test_one_defenders_erasure_leaves_the_others_their_defend(fight):
    blast = await fight.gm.does("/act name:Shrapnel character:Bandit 1 targets:party")
    await fight.cy.taps(blast, "Defend", dice=[*LUCK[5], *LUCK[0], 2, 2])
    asked = await fight.cy.does("/forget")
    await fight.cy.taps(asked, asked.buttons[0])
    await fight.ana.taps(blast, "Defend", dice=LUCK[0])
    await fight.gm.taps(blast, "Roll for the rest", dice=LUCK[0])
    card = await redrawn(fight, blast)
    assert "Oru takes 4 damage" in card
    assert "Kit" not in card


async def test_a_waiting_action_whose_points_were_spent_meanwhile_rolls_nothing(fight):
    shot = await fight.ana.does("/degree attack target:Oru")
    await fight.ana.does("/reserve damage attribute:Ammo amount:2")
    await fight.bo.cannot_tap(shot, "Defend", "has 0 Ammo", "Undo")


async def test_a_secret_attack_pays_at_once_and_lands_on_each_target_at_apply(fight):
    await fight.ana.does("/counter name:Grenades amount:2")
    dice = [*LUCK[1], *LUCK[0], *LUCK[0], 2, 2, 2]
    secret = await fight.ana.does("/act name:Grenade targets:Bandit 1, Bandit 2 visibility:secret", dice=dice)
    assert "Grenades 1" in await shown(fight, "Vex")
    assert "whole" in await shown(fight, "Bandit 2")
    await fight.ana.taps(secret, "Apply")
    for name in ("Bandit 1", "Bandit 2"):
        assert "reserve 6/10" in await shown(fight, name)


async def test_the_note_is_the_reason_for_a_large_modifier(fight):
    await fight.gm.does("/reserve damage character:Vex attribute:Will amount:1 bleed:1")
    await fight.bo.is_refused("/act name:First Aid targets:Vex modifier:5", "reason", "note")
    aid = await fight.bo.does("/act name:First Aid targets:Vex modifier:5 note:a full kit", dice=LUCK[0])
    assert "modifier +5 (a full kit)" in aid


async def test_a_skill_that_the_sheet_lacks_can_be_rolled_unskilled_once(fight):
    line = "/degree test attribute:Str skill:Xeno-lore modifier:4 reason:a `guess` note:*why*: not"
    refusal = await fight.ana.is_refused(line, "no Xeno-lore", "at −10")
    second_tap = fight.ana.tap_later(refusal, "Roll unskilled")
    await fight.restart()
    roll = await fight.ana.taps(refusal, "Roll unskilled", dice=LUCK[3])
    assert "Vex: Strength +3, Xeno-lore −10 (unskilled), modifier +4 (a `guess`)" in roll.public
    assert "“*why*: not”" in roll.public
    assert "Success · degree 0" in roll.public
    [again] = await fight.deliver(second_tap)
    assert "second tap" in again.refusal

    assert "(unskilled)" in await fight.ana.taps(roll, "Again", dice=LUCK[3])
    await fight.ana.does("/sheet set stats:skill Xeno-lore +2")
    assert "Xeno-lore +2," in await fight.ana.taps(roll, "Again", dice=LUCK[3])


async def test_an_unskilled_roll_keeps_its_secrecy_and_its_target(fight):
    refusal = await fight.ana.is_refused(
        "/degree attack target:Bandit 2 skill:Snipe visibility:secret", "Snipe"
    )
    roll = await fight.ana.taps(refusal, "Roll unskilled", dice=LUCK[9] + LUCK[5])
    assert "Vex attacks Bandit 2" in roll.private
    assert "Snipe −10 (unskilled)" in roll.private
    assert "Snipe" not in roll.public


async def test_a_typo_is_named_and_only_the_rollers_own_skill_is_offered(fight):
    await fight.ana.is_refused("/degree test attribute:Dex skill:Firaerms", "Did you mean Firearms?")
    for line in (
        "/degree odds attribute:Dex skill:Lore",
        "/degree contest attribute:Str target:Oru against_skill:Lore",
    ):
        assert not (await fight.ana.is_refused(line, "Lore")).buttons


async def test_the_exported_log_has_every_target(fight):
    blast = await fight.gm.does("/act name:Shrapnel character:Bandit 1 targets:party, Bandit 2")
    await fight.gm.taps(blast, "Roll for the rest", dice=[*LUCK[9], *LUCK[-9] * 4, 6, 6])
    exported = (await (await fight.gm.does("/campaign export")).files())["log.csv"].decode()
    assert "Bandit 2 takes 10 damage" in exported
