"""Actions in Effort. A Bandit has Defense 5, Strike Value 6, Armor 1 and Body 7."""

import pytest

from tests.actions import party
from tests.actions.party import redrawn, shown

FLARE = "/act name:Flare targets:Bandit 1, Bandit 2, Bandit 3"


@pytest.fixture
async def fight(table):
    await party.start(table, "effort")
    await table.gm.does("/sheet set character:Bandit 2 stats:Defense 7")
    await table.gm.does("/sheet set character:Bandit 3 stats:Defense 9")
    return table


async def bodies(table):
    states = [await shown(table, f"Bandit {number}") for number in (1, 2, 3)]
    return [int(state.split("Body ")[1].split("/")[0]) for state in states]


async def test_the_dice_fall_once_and_one_choice_settles_each_sacrifice(fight):
    flare = await fight.ana.does(FLARE, dice=[7, 5, 1, 4])
    assert flare.title == "1 of 3 hit · Sacrifice to decide"
    assert "Paid 1 Mind (2 left)" in flare
    assert await bodies(fight) == [4, 7, 7]
    await fight.bo.cannot_tap(flare, "Succeed at a cost", "for the character's player")
    await fight.ana.taps(flare, "Succeed at a cost")
    assert await bodies(fight) == [4, 4, 7]  # the Botch stays one
    assert "2 of 3 hit" in await redrawn(fight, flare)
    await fight.ana.cannot_tap(flare, "Fail", "already decided")
    await fight.gm.does("/undo")
    assert await bodies(fight) == [4, 7, 7]


async def test_one_point_of_luck_counts_against_every_target(fight):
    flare = await fight.ana.does(FLARE, dice=[7, 1, 1])
    await fight.ana.taps(flare, "Spend Luck", dice=[3])
    assert await bodies(fight) == [5, 5, 7]
    assert "Luck 1/2" in await shown(fight, "Ivy")
    await fight.ana.cannot_tap(flare, "Spend Luck", "Luck was spent")


async def test_a_target_that_has_fallen_meanwhile_is_skipped(fight):
    flare = await fight.ana.does("/act name:Flare targets:Bandit 1, Bandit 2", dice=[7, 1, 1])
    await fight.gm.does("/reserve damage character:Bandit 1 attribute:Body amount:7")
    await fight.ana.taps(flare, "Succeed at a cost", dice=[3])
    assert "Bandit 1: Skipped" in await redrawn(fight, flare)
    assert await bodies(fight) == [0, 5, 7]
    assert "Void" not in await shown(fight, "Bandit 1")


async def test_a_boost_and_a_cost_from_one_pool_must_both_fit(fight):
    await fight.ana.does("/sheet set stats:action Burn with Fire costs 7 Body deals 1")
    await fight.ana.is_refused("/act name:Burn targets:Bandit 1 boost:2", "1 point of Body")
    burn = await fight.ana.does("/act name:Burn targets:Bandit 1 boost:1", dice=[10, 10, 10])
    assert "Body 0/8" in burn


async def test_a_blessing_works_on_a_sacrifice_taken_at_a_cost_and_counts_in_rolls(fight):
    bless = await fight.bo.does("/act name:Bless targets:Ivy, Tam", dice=[6, 1, 1])
    assert bless.title == "Bless · 1 Effort · Sacrifice to decide"
    assert "Blessed" not in await shown(fight, "Ivy")
    await fight.bo.taps(bless, "Succeed at a cost")
    assert "Blessed (+1) for 2 rounds" in await shown(fight, "Tam")
    assert (
        await fight.ana.does("/effort roll ability:Fire tn:6", dice=[5, 5, 5])
    ).title == "Triumph · 3 Effort"


async def test_an_action_against_nothing_takes_tn_and_a_modifier_counts_on_each_die(fight):
    await fight.gm.does("/reserve damage character:Tam attribute:Body amount:6")
    await fight.bo.is_refused("/act name:Mend targets:Tam", "target number", "tn")
    mend = await fight.bo.does("/act name:Mend targets:Tam tn:6 modifier:1", dice=[5, 5, 1, 4])
    assert "against 6 (Tricky)\nModifier +1 on each die" in mend
    assert "Tam: Body 8/10" in mend


async def test_each_defender_rolls_and_decides_for_themselves(fight):
    sweep = await fight.gm.does("/act name:Sweep character:Bandit 1 targets:Ivy, Rook")
    await fight.ana.taps(sweep, "Defend", dice=[6, 1, 1, 4])
    assert {"Fail", "Succeed at a cost"} <= set((await fight.ana.does("/play")).buttons)
    await fight.bo.cannot_tap(sweep, "Fail", "for the character's player")
    await fight.bo.taps(sweep, "Defend", dice=[6, 1, 1])
    await fight.bo.taps(sweep, "Fail")
    rook = await shown(fight, "Rook")
    assert "Body 2/6" in rook
    assert "Prone" in rook
    await fight.bo.cannot_tap(sweep, "Succeed at a cost", "already decided: Fail")
    await fight.gm.cannot_tap(sweep, "Defend", "defended already")
    await fight.ana.taps(sweep, "Succeed at a cost")
    assert "Body 8/8" in await shown(fight, "Ivy")
    assert "1 of 2 hit" in await redrawn(fight, sweep)


async def test_luck_takes_back_a_blow_with_its_status_and_leaves_the_other_targets(fight):
    sweep = await fight.gm.does("/act name:Sweep character:Bandit 1 targets:Ivy, Rook")
    await fight.gm.taps(sweep, "Roll for the rest", dice=[1, 1, 1, 1, 1, 1, 4])
    await fight.gm.cannot_tap(sweep, "Spend Luck", "each one's player")
    await fight.ana.taps(sweep, "Spend Luck")
    ivy = await shown(fight, "Ivy")
    assert "Body 8/8" in ivy
    assert "Prone" not in ivy
    rook = await shown(fight, "Rook")
    assert "Body 2/6" in rook
    assert "Luck 1/1" in rook


async def test_roll_with_is_for_the_one_defender_who_taps_it(fight):
    sweep = await fight.gm.does("/act name:Sweep character:Bandit 1 targets:party")
    asking = await fight.cy.taps(sweep, "Defend")  # Tam has no Dodge
    await fight.cy.taps(asking, "Roll", dice=[8, 8, 8, 2])
    assert "0 of 1 hit · 2 to defend" in await redrawn(fight, sweep)


async def test_a_later_defend_meets_the_dice_that_fell_at_the_first(fight):
    for name, defense in (("Rook", 4), ("Tam", 8)):
        await fight.gm.does(f"/sheet set character:{name} stats:Defense {defense}")
    flare = await fight.ana.does("/act name:Flare targets:Rook, Tam boost:1")
    await fight.bo.taps(flare, "Defend", dice=[9, 8, 1, 2])
    await fight.cy.taps(flare, "Defend")
    card = await redrawn(fight, flare)
    assert "against 8 (Challenging): 9 ✓, 8 ✓, 1 ✘" in card
    assert "2 of 2 hit" in card
    ivy = await shown(fight, "Ivy")
    assert "Body 7/8" in ivy
    assert "Mind 2/3" in ivy
