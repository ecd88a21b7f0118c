"""Who may aim what at whom, and each refusal. `is_refused` checks that nothing was paid or rolled."""

import json

import pytest

from tests.actions import party
from tests.actions.party import redrawn, shown

HIT = (5, 3, 3)


@pytest.fixture
async def fight(table):
    await party.start(table, "flux")
    await table.gm.does("/reserve damage who:Cleo, Nia, Bandit 1 attribute:HP amount:10")
    return table


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("name:Fireball targets:Bandit", ("at most 3 targets", "that is 4", "fewer")),
        ("name:Longsword targets:Bandit 1, Bandit 2", ("at most 1 target",)),
        ("name:Fireball targets:Bandit 1, bandit 1", ("Bandit 1 is named twice",)),
        ("name:Fireball targets:Bandit 1, Cleo", ("its own target",)),
        ("name:Fireball targets:Bandit 1, Nobody", ("no character called",)),
        ("name:Fireball targets:Nia", ("Nia has no Power Level called",)),
        ("name:Fireball", ("needs a target", "targets option")),
        ("name:Firebll targets:Bandit 1", ("Did you mean Fireball?",)),
        ("name:Fireball targets:Bandit 1 tn:6", ("Effort's",)),
        ("name:Mend character:Matt", ("someone else's",)),
    ],
)
async def test_an_attack_that_can_not_be_made(fight, options, words):
    await fight.ana.is_refused(f"/act {options}", *words)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("targets:Bandit 1", ("is an NPC", "party")),
        ("targets:Nia visibility:secret", ("always public",)),
        ("targets:Nia modifier:1", ("needs no roll",)),
        ("targets:Matt", ("would change nothing for Matt",)),
        ("targets:party", ("at most 2 targets",)),
    ],
)
async def test_a_heal_that_can_not_be_made(fight, options, words):
    await fight.bo.is_refused(f"/act name:Mend {options}", *words)


async def test_too_few_points_for_any_one_cost(fight):
    await fight.ana.does("/sheet set stats:action Nova costs 2 MP and 50 SP deals 1, SP 44")
    await fight.ana.is_refused("/act name:Nova targets:Bandit 1", "Cleo has 44 SP, and Nova costs 50.")


async def test_a_target_that_is_away_gone_down_or_hidden(fight):
    await fight.gm.does("/sheet away character:Nia")
    await fight.bo.is_refused("/act name:Mend targets:Nia", "marked away")
    await fight.gm.taps(await fight.gm.does("/sheet delete character:Bandit 4"), "Delete")
    await fight.gm.does("/sheet hide character:Bandit 3")
    for name in ("Bandit 3", "Bandit 4"):
        await fight.ana.is_refused(f"/act name:Fireball targets:Bandit 1, {name}", "no character called")
    await fight.gm.does("/reserve damage character:Bandit 1 attribute:HP amount:10")
    await fight.ana.is_refused("/act name:Fireball targets:Bandit 2, Bandit 1", "Bandit 1 is down")
    # A group is whoever in it can be met.
    spell = await fight.ana.does("/act name:Fireball targets:Bandit", dice=(3, 3, 3))
    assert "Cleo attacks Bandit 2 with" in spell


async def test_a_pool_that_one_target_lacks(fight):
    await fight.bo.does("/sheet set stats:action Resupply costs 1 MP refills Ammo targets 2")
    await fight.bo.is_refused("/act name:Resupply targets:Nia, Cleo", "Cleo has no Ammo", "pool Ammo 20")


async def test_a_gm_aims_anything_at_anyone_and_players_see_no_npcs_number(fight):
    mend = await fight.gm.does("/act name:Mend character:Matt targets:Bandit 1", dice=[4])
    assert "HP 17/20" in mend.private
    assert "Bandit 1: hurt" in mend.public
    assert "/20" not in mend.public


async def test_a_player_heals_outside_a_fight_and_under_locked_sheets_but_attacks_only_in_one(fight):
    await fight.gm.does("/fight end")
    await fight.gm.does("/campaign rules lock_sheets:true")
    await fight.bo.is_refused("/sheet set stats:action Miracle heals 1000", "locks")
    assert "HP 27/30" in await fight.bo.does("/act name:Mend targets:Nia", dice=[4])
    await fight.ana.is_refused("/act name:Fireball targets:Bandit 1", "no fight")


async def test_a_status_that_a_gm_set_stays_unless_it_is_prone(fight):
    await fight.bo.does("/sheet set stats:action Cure removes Poisoned, action Lift removes Prone")
    await fight.bo.does(
        "/sheet set stats:action Salve heals 2 removes Poisoned, action Sap gives Poisoned +5"
    )
    for status in ("Poisoned", "Prone"):
        await fight.gm.does(f"/status name:{status} character:Nia")
    await fight.bo.is_refused("/act name:Cure targets:Nia", "only a GM", "Poisoned")
    await fight.bo.is_refused("/act name:Sap targets:Nia", "only a GM", "Poisoned")
    assert "Only a GM can change Poisoned" in await fight.bo.does("/act name:Salve targets:Nia")
    await fight.bo.does("/act name:Lift targets:Nia")
    assert "\nPoisoned\nHP 22/30" in await shown(fight, "Nia")
    assert "Poisoned ends" in await fight.gm.does("/act name:Cure character:Matt targets:Nia")


async def test_what_an_npc_gives_counts_as_set_by_a_gm(fight):
    await fight.gm.does("/sheet set character:Bandit 1 stats:action Howl gives Frightened targets 3")
    howl = await fight.gm.does("/act name:Howl character:Bandit 1 targets:party")
    assert "Defend" not in howl.buttons
    await fight.ana.is_refused("/status name:Frightened remove:true", "Only a GM")


@pytest.mark.parametrize("status", ["Cursed -1", "Stunned", "Prone +2", "Disrupted"])
async def test_a_hindrance_for_another_player_waits_for_their_defend(fight, status):
    await fight.bo.does(f"/sheet set stats:action Hex costs 1 MP gives {status}")
    hex_ = await fight.bo.does("/act name:Hex targets:Nia")
    name = status.split()[0]
    assert f"It would give {name}" in hex_
    assert name not in await shown(fight, "Nia")
    await fight.bo.cannot_tap(hex_, "Defend", "target's player")
    await fight.cy.taps(hex_, "Defend")
    assert name in await shown(fight, "Nia")
    assert "Paid 1 MP (11 left)" in await redrawn(fight, hex_)
    assert "Defend" not in (await fight.bo.does("/act name:Hex")).buttons


async def test_a_defend_agrees_to_no_more_than_its_card_said(fight):
    await fight.bo.does("/sheet set stats:action Hex gives Cursed -1")
    hex_ = await fight.bo.does("/act name:Hex targets:Nia")
    for clauses in ("gives Cursed -20", "gives Cursed -1 deals 100"):
        await fight.bo.does(f"/sheet set stats:action Hex {clauses}")
        await fight.cy.cannot_tap(hex_, "Defend", "Hex has been changed")


async def test_again_refuses_once_one_of_its_targets_is_gone(fight):
    spell = await fight.ana.does("/act name:Slow targets:Bandit 1, Bandit 2", dice=HIT * 2)
    await fight.gm.does("/sheet hide character:Bandit 2")
    await fight.ana.cannot_tap(spell, "Again", "no longer here", "/play")


@pytest.mark.on_postgresql_too
async def test_a_saved_action_keeps_its_targets_through_an_export(fight):
    await fight.bo.does("/act name:Mend targets:Nia, Cleo", dice=[1])
    saved = await fight.bo.does("/saved add name:Both")
    assert "/act name:Mend targets:Nia, Cleo" in saved
    export = (await (await fight.gm.does("/campaign export")).files())["campaign.json"]
    [roll] = json.loads(export)["saved"]
    assert len(roll["other_targets"]) == 1

    await fight.bo.does("/saved remove name:Both")
    preview = await fight.gm.does("/campaign import", file=("campaign.json", export))
    await fight.gm.taps(preview, "Import")
    assert "Matt uses Mend on Nia and Cleo" in await fight.bo.does("/saved roll name:Both", dice=[1])


async def test_a_shared_action_for_its_actor_is_for_whoever_uses_it(fight):
    await fight.ana.does("/sheet set stats:action Mend heals 1")
    await fight.gm.does("/act name:Mend character:Cleo")
    await fight.gm.does("/saved add name:Breather shared:true")
    await fight.gm.does("/reserve damage character:Matt attribute:HP amount:10")
    assert "Matt: HP 34/40" in await fight.bo.does("/saved roll name:Breather", dice=[1])


async def test_names_and_targets_are_completed(fight):
    assert await fight.ana.is_offered("/act", "name", "") == {
        "Longsword": "Longsword",
        "Fireball": "Fireball (8 MP)",
        "Slow": "Slow (3 MP)",
    }
    assert not await fight.ana.is_offered("/act character:Bandit 1", "name", "")
    assert {"party", "Bandit", "Nia"} <= set(await fight.bo.is_offered("/act name:Mend", "targets", ""))


async def test_a_status_that_a_gm_set_stays_a_gms_when_an_action_renews_it(fight):
    await fight.bo.does("/sheet set stats:action Brood gives Cursed, action Cure removes Cursed targets 2")
    await fight.gm.does("/status name:Cursed character:Matt modifier:-3")
    for order in ("Matt, Nia", "Nia, Matt"):
        await fight.bo.is_refused(f"/act name:Cure targets:{order}", "only a GM", "Cursed")
    await fight.gm.does("/act name:Brood character:Matt")
    await fight.bo.is_refused("/status name:Cursed remove:true", "Only a GM")


async def test_a_refusal_of_act_names_only_options_that_it_has(fight):
    await fight.bo.is_refused("/act name:Mend", "in the targets option")
    lacking = await fight.ana.is_refused("/act name:Fireball targets:Nia", "Choose another target")
    assert "option" not in lacking.refusal


async def test_an_npc_pays_nothing_to_give_a_status_that_it_gave_already(table):
    await table.ana.does("/sheet create name:Ada system:flux")
    await table.gm.does(
        "/sheet create name:Hag system:flux npc:true stats:MP 5, action Hex costs 1 MP gives Hexed"
    )
    await table.gm.does("/act name:Hex character:Hag targets:Ada")
    await table.gm.is_refused("/act name:Hex character:Hag targets:Ada", "would change nothing")
