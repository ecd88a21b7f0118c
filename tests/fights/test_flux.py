"""Flux's attacks, Injury checks and actions."""

import pytest

from tests.fights import cast

HIT, MISS = (5, 3, 3), (3, 3, 3)


@pytest.fixture
async def tracker(table):
    return await cast.start(table, "flux")


async def test_the_worked_attack_and_its_injury_check(table, tracker):
    """A 5 on 1d8, net +3 with need 1, against Endurance 14: 5 × 3 − 2 = 13."""
    hit = await table.ana.does("/flux attack target:Bandit 1", dice=(5, 5, 5, 5))
    assert hit.title == "Hit · net +3"
    assert "Bandit 1 is badly hurt" in hit.public
    assert "13 damage" not in hit
    assert "Chance" not in hit
    numbers = (await table.gm.taps(hit, "View")).private
    assert "5 × 3 − 2 stopped = 13" in numbers
    assert "HP 7/20" in numbers

    await table.ana.cannot_tap(hit, "Injury check", "Only a GM")
    late = table.gm.tap_later(hit, "Injury check")
    await table.gm.taps(hit, "Injury check", dice=(2, 2, 3))  # 28 against 13 is a tier up, and needs 0
    assert "Moderate wound" in hit.public
    assert "has been rolled" in (await table.deliver(late))[0].refusal

    await table.gm.taps(hit, "Undo")
    assert "Nobody is hurt" in await table.gm("/reserve show")
    assert "Action 1 of 2" in await table.ana.does("/flux attack target:Bandit 1", dice=MISS)


async def test_an_npcs_attack_lands_at_once_without_its_numbers(table, tracker):
    hit = await table.gm.does("/flux attack target:Cleo character:Bandit 2", dice=(*HIT, 6))
    assert "Cleo takes 4 damage" in hit.public
    assert "HP 98/102" in hit.public
    assert "1d6" not in hit.public
    assert "Injury check" not in hit.buttons


async def test_a_quarter_of_hp_calls_for_an_injury_check(table, tracker):
    assert "Injury check" not in (await table.bo("/flux attack target:Bandit 1", dice=(*HIT, 4))).buttons
    assert "Injury check" in (await table.ana("/flux attack target:Bandit 2", dice=(*HIT, 7))).buttons


async def test_a_miss_can_be_undone_outside_a_fight_too(table):
    await cast.seat(table, "flux")
    await table.ana.is_refused("/flux attack target:Bandit 1", "no fight")
    miss = await table.gm.does("/flux attack target:Bandit 1 character:Cleo", dice=MISS)
    assert miss.title == "Miss · net 0"
    assert "Undone" in await table.gm.taps(miss, "Undo")


async def test_a_sure_win_is_rolled(table, tracker):
    await table.ana.does("/sheet set stats:Attack 60")
    hit = await table.ana.does("/flux attack target:Bandit 1", dice=(2, 2, 2, 8))
    assert hit.title == "Hit"
    assert (await table.gm.taps(hit, "View")).title == "Hit · net −3"
    assert "HP 14/20" in await table.gm("/reserve show")


async def test_another_players_character_and_a_typed_number_wait_for_defend(table, tracker):
    waiting = await table.ana.does("/flux attack target:Matt")
    assert not table.dice.drawn[7:]
    await table.ana.cannot_tap(waiting, "Defend", "target's player or a GM")
    await table.bo.taps(waiting, "Defend", dice=(*HIT, 8))
    assert waiting.title == "Hit · net +1"
    assert "HP 32/40" in waiting
    assert "Chance 38.1%" in waiting

    typed = await table.ana.does("/flux attack target:Bandit 1 against:3")
    await table.ana.cannot_tap(typed, "Defend", "Only a GM")
    await table.ana.is_refused("/flux attack target:Bandit 1", "has used 2 actions")
    await table.gm.taps(typed, "Undo")
    await table.gm.cannot_tap(typed, "Defend", "was undone")
    await table.ana.is_refused("/flux attack target:Matt visibility:secret", "can't be kept secret")


@pytest.mark.parametrize(
    ("before", "options", "words"),
    [
        ("/reserve damage attribute:HP amount:20 character:Bandit 1", "", "Bandit 1 is down"),
        ("/reserve damage attribute:HP amount:200 character:Cleo", "", "Cleo is down"),
        ("/sheet away character:Bandit 1", "", "marked away"),
        ("/fight remove who:Bandit 1", "", "/fight add"),
        ("/sheet remove stat:HP character:Bandit 1", "", "has no HP"),
        ("/sheet remove stat:Longsword character:Cleo", "", "has no weapon"),
        ("/sheet remove stat:Attack character:Cleo", "", "no Power Level called “Attack”"),
        ("/sheet set stats:weapon Dagger 1d4 character:Cleo", "", "Which weapon"),
        ("/status name:Stunned character:Cleo", "", "Stunned"),
        ("/help", " weapon:Lnogsword", "Did you mean Longsword"),
        ("/help", " character:Matt", "someone else's"),
        ("/help", " force:true", "Only a GM"),
    ],
)
async def test_what_cannot_be_done_is_refused(table, tracker, before, options, words):
    await table.gm.does(before)
    await table.ana.is_refused(f"/flux attack target:Bandit 1{options}", words)


async def test_neither_oneself_nor_another_games_character_is_a_target(table, tracker):
    await table.bo.does("/sheet create name:Vex system:degree")
    await table.ana.is_refused("/flux attack target:Vex", "Vex plays Degree")
    await table.ana.is_refused("/flux attack target:Cleo", "its own target")


async def test_statuses_with_rules_of_their_own(table, tracker):
    await table.gm.does("/status name:Stunned character:Bandit 1")
    await table.gm.does("/status name:Prone character:Cleo")
    assert (await table.ana.does("/flux check", dice=HIT)).title == "Success · net +1"
    assert (await table.ana.does("/flux attack target:Bandit 1", dice=(*HIT, 3))).title == "Miss · net 0"
    await table.gm.does("/turn next")
    await table.gm.does("/status name:Slowed character:Cleo")
    assert "Action 1 of 1" in await table.ana.does("/flux check", dice=HIT)
    await table.ana.is_refused("/flux check", "Slowed")


async def test_a_fight_binds_only_its_members(table, tracker):
    await table.gm.does("/fight remove who:Nia")
    for _ in range(2):
        assert "Action" not in await table.cy.does("/flux check", dice=MISS)
    assert "chain ends" in await table.bo.does("/flux check", dice=MISS)
    assert "Free: not an action" in await table.bo.does("/flux check free:true", dice=MISS)


async def test_a_request_is_free_unless_it_is_an_action(table, tracker):
    await table.bo.does("/flux check", dice=MISS)
    assert "Free" in await table.bo.taps(await table.gm("/flux ask"), "Roll", dice=HIT)
    await table.bo.cannot_tap(await table.gm("/flux ask action:true"), "Roll", "chain has ended")
    assert "Action 2" in await table.bo.taps(
        await table.gm("/flux ask action:true force:true"), "Roll", dice=HIT
    )


async def test_a_blind_attack_uses_its_action_and_lands_on_reveal(table, tracker):
    blind = await table.bo.does("/flux attack target:Bandit 1 visibility:blind", dice=(*HIT, 3))
    await table.bo.is_refused("/flux check visibility:blind", "has used 1 action")
    assert "Nobody is hurt" in await table.gm("/reserve show")
    assert "Bandit 1 is hurt" in (await table.gm.taps(blind, "Reveal")).public
    assert "HP 17/20" in await table.gm("/reserve show")
    await table.gm.does("/undo")
    assert "Action 1 of 1" in await table.bo.does("/flux check", dice=HIT)


async def test_a_gm_who_names_no_attacker_means_the_npc_whose_turn_it_is(table, tracker):
    await table.gm.is_refused("/flux attack target:Matt", "name a character")
    await table.gm.does("/fight order character:Bandit 3 initiative:99")
    assert "Bandit 3 attacks Matt" in await table.gm.does("/flux attack target:Matt", dice=MISS)
