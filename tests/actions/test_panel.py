"""Actions on the panel, whose target select takes several."""

import pytest

from tests.actions import party
from tests.actions.party import shown
from tests.harness.dice import LUCK
from tests.harness.reply import selects_of
from tests.panel.reading import chosen, options

HIT = (5, 3, 3)


def targets(panel):
    return [label.removeprefix("Target: ") for label in chosen(panel) if label.startswith("Target: ")]


@pytest.fixture
async def fight(table):
    await party.start(table, "flux")
    return table


async def test_several_targets_outlast_a_restart_and_a_roll(fight):
    panel = await fight.ana.does("/play")
    await fight.ana.picks_several(panel, "Target: Bandit 2", "Target: Bandit 4")
    await fight.ana.picks(panel, "+1 success")
    await fight.restart()
    spell = await fight.ana.taps(panel, "Slow", dice=(3, 3, 3) * 2)
    assert "attacks Bandit 2 and Bandit 4 with Slow" in spell.public
    assert "2 of 2 hit" in spell.public
    assert targets(await fight.ana.does("/play")) == ["Bandit 2", "Bandit 4"]
    await fight.ana.cannot_tap(panel, "Longsword", "at most 1 target", "Choose fewer")


async def test_a_second_tap_pays_nothing(fight):
    panel = await fight.ana.does("/play")
    await fight.ana.picks_several(panel, "Target: Bandit 1", "Target: Bandit 2")
    second_tap = fight.ana.tap_later(panel, "Slow")
    await fight.ana.taps(panel, "Slow", dice=HIT * 2)
    [again] = await fight.deliver(second_tap)
    assert "second tap" in again.refusal
    assert "MP 17/20" in await shown(fight, "Cleo")


async def test_an_old_panel_never_acts_on_targets_that_it_does_not_show(fight):
    old = await fight.ana.does("/play")
    await fight.ana.picks_several(old, "Target: Bandit 1", "Target: Bandit 2")
    await fight.ana.picks_several(await fight.ana.does("/play"), "Target: Bandit 3", "Target: Bandit 4")
    await fight.ana.cannot_tap(old, "Slow", "target was out of date")
    assert targets(old) == ["Bandit 3", "Bandit 4"]

    await fight.ana.picks_several(old, "Target: Bandit 1", "Target: Bandit 2", "Target: Bandit 3")
    await fight.gm.does("/reserve damage character:Bandit 1 attribute:HP amount:20")
    await fight.ana.cannot_tap(old, "Slow", "target was out of date")
    assert "Bandit 2 and Bandit 3" in (await fight.ana.taps(old, "Slow", dice=HIT * 2)).public


async def test_a_heal_passes_over_foes_and_reaches_the_fallen(fight):
    await fight.gm.does("/reserve damage who:Matt, Nia, Bandit 4 attribute:HP amount:30")
    panel = await fight.bo.does("/play")
    assert "Target: Nia · down" in options(panel)
    assert not any("Bandit 4" in label for label in options(panel))
    await fight.bo.picks(panel, "+2 successes")  # which means nothing to an action with no roll
    assert "Matt uses Mend\n" in (await fight.bo.taps(panel, "Mend", dice=[1])).public
    await fight.bo.picks_several(panel, "Target: Bandit 1", "Target: Nia")
    assert "Matt uses Mend on Nia\n" in (await fight.bo.taps(panel, "Mend", dice=[1])).public


async def test_outside_a_fight_a_player_has_only_what_is_no_attack(fight):
    await fight.gm.does("/fight end")
    await fight.gm.does("/reserve damage character:Nia attribute:HP amount:9")
    assert "Actions" not in (await fight.ana.does("/play")).buttons
    panel = await fight.bo.does("/play")
    await fight.bo.taps(panel, "Actions")
    assert "Axe" not in panel.buttons
    assert [label for label in options(panel) if "Target" in label] == [
        "Target: Cleo",
        "Target: Nia",
        "Target: Matt",
    ]
    await fight.bo.cannot_tap(panel, "Mend", "nothing for Matt", "Choose a target")
    await fight.bo.picks(panel, "Target: Nia")
    assert "HP 25/30" in (await fight.bo.taps(panel, "Mend", dice=[1])).public


async def test_a_choice_on_one_page_of_targets_keeps_those_on_another(table):
    await party.seat(table, "flux")
    await table.gm.does("/sheet create name:Bandit count:26")
    table.dice.free = True
    await table.gm.does("/fight start who:Bandit")
    panel = await table.ana.does("/play")

    async def pick(*labels):
        [message] = panel.messages
        [(custom_id, values)] = [select for select in selects_of(message).items() if labels[0] in select[1]]
        await table.ana.member.select(message, [values[label] for label in labels], custom_id=custom_id)

    first = [label for label in options(panel) if label.startswith("Target")][3]
    await pick(first, "More…")
    assert first not in options(panel)
    second = next(label for label in options(panel) if label.startswith("Target"))
    await pick(second)
    names = " and ".join(label.removeprefix("Target: ") for label in (first, second))
    assert f"attacks {names} with" in (await table.ana.taps(panel, "Slow")).public


async def test_an_npcs_action_goes_to_whoever_the_gm_selects(table):
    await party.start(table, "degree")
    panel = await table.gm.does("/play")
    await table.gm.picks_several(panel, "Target: Vex", "Target: Kit")
    await table.gm.taps(panel, "Shrapnel")
    own = await table.cy.does("/play")
    await table.cy.taps(own, "Defend", dice=[*LUCK[5], *LUCK[0], 1, 1])
    assert "reserve 8/10" in await shown(table, "Kit")
    assert "whole" in await shown(table, "Vex")


async def test_efforts_target_number_is_only_for_the_actions_that_lack_one(table):
    await party.start(table, "effort")
    await table.gm.does("/reserve damage character:Rook attribute:Body amount:5")
    panel = await table.bo.does("/play")
    await table.bo.picks(panel, "Target number 2 ")
    assert "against 2 (Easy)" in (await table.bo.taps(panel, "Mend", dice=[2, 2, 2, 1])).public
    assert "against 6 (Tricky)" in (await table.bo.taps(panel, "Bless", dice=[6, 6, 6])).public
    assert (await table.bo.taps(panel, "Bow", dice=[3, 3, 3])).title == "Miss · 0 Effort"
    assert not any("Target number" in label for label in options(await table.ana.does("/play")))


async def test_after_helping_an_ally_the_select_goes_back_to_a_foe(fight):
    await fight.gm.does("/reserve damage character:Nia attribute:HP amount:20")
    panel = await fight.bo.does("/play")
    await fight.bo.picks_several(panel, "Target: Nia")
    await fight.bo.taps(panel, "Mend", dice=[1])
    assert targets(panel) == targets(await fight.bo.does("/play")) == ["Bandit 1"]


async def test_in_a_fight_an_npc_helps_no_foe_by_the_panel_but_may_hinder_one(fight):
    await fight.gm.does(
        "/sheet set character:Bandit 1 stats:CAS 2, action Lick heals 3, action Howl gives Shaken"
    )
    await fight.gm.does("/reserve damage who:Cleo, Bandit 1 attribute:HP amount:9")
    panel = await fight.gm.does("/play")
    assert targets(panel) == ["Cleo · hurt"]
    await fight.gm.taps(panel, "Lick")
    assert "HP 14/20" in await shown(fight, "Bandit 1")
    await fight.gm.taps(panel, "Howl")
    assert "Shaken\nHP 93/102" in await shown(fight, "Cleo")
