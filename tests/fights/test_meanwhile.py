"""Things change between a roll and its Defend, Reveal, Sacrifice, Luck or Injury check."""

import re

import pytest

from tests.fights import cast
from tests.harness.dice import LUCK

HIT, MISS, HARD = (5, 3, 3), (3, 3, 3), (5, 5, 5)
SACRIFICE, BOTCH = (6, 1, 1), (1, 1, 1)


async def delete(table, name):
    await table.gm.taps(await table.gm(f"/sheet delete character:{name}"), "Delete")


async def hurt(table):
    return (await table.gm("/reserve show")).text


@pytest.mark.parametrize("dice", [MISS, (*HIT, 5)])
async def test_an_action_between_a_blind_attack_and_its_reveal_can_be_undone(table, dice):
    await cast.start(table, "flux")
    blind = await table.ana.does("/flux attack target:Bandit 1 visibility:blind", dice=dice)
    second = await table.ana.does("/flux attack target:Bandit 1", dice=(*HIT, 3))
    await table.gm.taps(blind, "Reveal")
    before, reveal = await hurt(table), second.number + 1
    await table.gm.is_refused(f"/undo entry:{second.number}", f"Undo #{reveal} first")

    undos = [await table.gm.does("/undo") for _ in range(3)]
    assert [undo.title for undo in undos] == [f"Undone · #{n}" for n in (reveal, second.number, blind.number)]
    assert "Nobody is hurt" in await hurt(table)
    for undo in reversed(undos):
        assert not (await table.gm.taps(undo, "Restore")).refusal
    await table.env.advance_time(2)
    assert f"Undone · #{reveal}" in undos[0].title
    assert await hurt(table) == before


async def test_two_attacks_defended_out_of_order_can_be_undone(table):
    await cast.start(table, "flux")
    first, second = [await table.ana.does("/flux attack target:Matt") for _ in range(2)]
    await table.bo.taps(second, "Defend", dice=(*HIT, 2))
    await table.bo.taps(first, "Defend", dice=(*HIT, 3))
    assert "Action 1 of 2" in first

    await table.gm.does("/undo")
    await table.env.advance_time(2)
    assert first.title == "Waiting for Defend"
    assert "35/40" not in await table.bo("/log")
    await table.gm.taps(second, "Undo")
    await table.bo.taps(first, "Defend", dice=(*HIT, 7))
    assert "HP 33/40" in await table.bo("/log")
    assert (await table.gm.does("/undo")).title == f"Undone · #{first.number}"
    assert "Nobody is hurt" in await hurt(table)


@pytest.mark.parametrize(
    ("weapon", "told"), [("Stiletto", "Stiletto"), ("Clubfoot", "no longer on the sheet")]
)
async def test_defend_neither_lists_nor_swaps_an_npcs_weapons(table, weapon, told):
    await cast.start(table, "degree")
    attack = await table.gm.does("/degree attack target:Vex character:Bandit 1")
    await table.gm.does("/sheet remove stat:Club character:Bandit 1")
    await table.gm.does(f"/sheet set stats:weapon {weapon} 9d9 character:Bandit 1")
    assert weapon not in await table.ana.cannot_tap(attack, "Defend", "A GM who taps Defend")
    await table.gm.cannot_tap(attack, "Defend", told, "the sheet of Bandit 1", "Undo")


async def test_an_attacker_hidden_since_is_named_nowhere(table):
    await cast.start(table, "effort")
    rolled, waiting = [await table.gm.does("/effort attack target:Ivy character:Bandit 1") for _ in range(2)]
    await table.ana.taps(rolled, "Defend", dice=SACRIFICE)
    await table.gm.does("/sheet hide character:Bandit 1")
    await table.gm.does("/sheet rename name:Dracula character:Bandit 1")
    assert "Dracula" not in await table.ana("/play")
    await table.gm.does("/reserve damage attribute:Body amount:9 character:Dracula")
    assert "Dracula" not in await table.ana.cannot_tap(waiting, "Defend", "hidden since")


async def test_a_defend_lapses_with_its_fight(table):
    await cast.start(table, "degree")
    attack = await table.gm.does("/degree attack target:Vex character:Bandit 1")
    assert "first undo its end" in await table.gm.does("/fight end")
    await table.gm.does("/fight start who:Bandit 1", dice=LUCK[0] * 4)
    await table.ana.cannot_tap(attack, "Defend", "an earlier one")
    assert "Defend" not in (await table.ana("/play")).buttons
    assert "Still open" not in await table.gm.does("/fight next")


async def test_an_injury_check_outlives_the_attacker(table):
    await cast.start(table, "flux")
    hit = await table.gm.does("/flux attack target:Cleo character:Bandit 1", dice=(*HARD, 6))
    await delete(table, "Bandit 1")
    await table.ana.taps(hit, "Injury check", dice=HIT)
    assert "Endurance × 2 + Reaction 30" in hit.public
    assert "no wound" in hit.public


@pytest.mark.on_postgresql_too
async def test_forget_leaves_no_status_in_an_injury_check(table):
    await cast.start(table, "flux")
    await table.ana.does("/status name:Homesick modifier:1")
    hit = await table.gm.does("/flux attack target:Cleo character:Bandit 1 visibility:blind", dice=(*HARD, 6))
    await table.ana.taps(await table.gm.taps(hit, "Reveal"), "Injury check", dice=HIT)
    await table.ana.taps(await table.ana("/forget"), "Delete")
    assert "Homesick" not in str(await table.stored())


@pytest.mark.parametrize("deleted", [False, True])
async def test_nothing_is_paid_for_a_blow_that_cannot_land(table, deleted):
    await cast.start(table, "effort")
    attack = await table.ana.does("/effort attack target:Bandit 1", dice=SACRIFICE)
    await table.gm.does("/reserve damage attribute:Body amount:9 character:Bandit 1")
    if deleted:
        await delete(table, "Bandit 1")
    for label in ("Spend Luck", "Succeed at a cost"):
        await table.ana.cannot_tap(attack, label, "down or gone", "Tap Fail")
    await table.ana.taps(attack, "Fail")
    assert attack.title == "Miss · 1 Effort"


async def test_a_deleted_attackers_blow_still_lands_on_fail(table):
    await cast.start(table, "effort")
    attack = await table.gm.does("/effort attack target:Ivy character:Bandit 1")
    await table.ana.taps(attack, "Defend", dice=SACRIFICE)
    await delete(table, "Bandit 1")
    await table.ana.taps(attack, "Fail", dice=[5])
    assert "Body 4/8" in await hurt(table)


@pytest.mark.on_postgresql_too
@pytest.mark.parametrize(
    ("since", "left"),
    [
        (["damage amount:2"], "Body 6/8"),
        (["damage amount:5"], None),  # of which only 3 were there to take
        (["damage amount:3", "damage amount:1"], None),
        (["heal", "damage amount:6"], None),
    ],
)
async def test_luck_takes_back_its_own_blow_and_no_other(table, since, left):
    await cast.start(table, "effort")
    attack = await table.gm.does("/effort attack target:Ivy character:Bandit 1")
    await table.ana.taps(attack, "Defend", dice=(*BOTCH, 6))
    for line in since:
        await table.gm.does(f"/reserve {line} attribute:Body character:Ivy")
    if left:
        await table.ana.taps(attack, "Spend Luck")
        assert left in await hurt(table)
    else:
        await table.ana.cannot_tap(attack, "Spend Luck", "healed or emptied", "undo #")


@pytest.mark.parametrize("by_hand", [False, True])
async def test_an_old_sacrifice_moves_no_newer_initiative(table, by_hand):
    old = await table.ana.taps(await cast.start(table, "effort"), "Roll", dice=SACRIFICE)
    if by_hand:
        await table.gm.does("/fight order character:Ivy initiative:5")
    else:
        await table.ana.taps(await table.gm.does("/fight reroll"), "Roll", dice=(6, 6, 6))
    await table.gm.does("/turn next")
    await table.ana.cannot_tap(old, "Succeed at a cost", "no longer counts")
    await table.ana.taps(old, "Fail")
    shown = await table.gm("/fight show")
    assert re.search(r"^[▶○] (\w+)", shown.public, re.MULTILINE)[1] == "Ivy"


async def test_ties_go_by_the_number_in_a_name(table):
    await cast.seat(table, "effort")
    await table.gm.does("/sheet create name:Rat system:effort count:11 stats:Initiative 2")
    tracker = await table.gm.does("/fight start who:Rat")
    assert re.findall(r"○ Rat (\d+)", tracker.public) == [str(n) for n in range(1, 12)]


@pytest.mark.parametrize(("dr", "line"), [(5, "3 − 5 stopped = −2, so none"), (-2, "3 + 2 more = 5")])
async def test_the_sum_of_a_blow_is_true(table, dr, line):
    await cast.seat(table, "flux")
    await table.bo.does(f"/sheet set stats:DR {dr}")
    assert line in await table.gm.does("/flux attack target:Matt character:Cleo", dice=(*HIT, 3))


async def test_a_group_tells_a_player_no_pool_of_an_npcs(table):
    await cast.seat(table, "flux")
    for pool in ("HP", "Venom"):
        await table.ana.is_refused(f"/reserve damage attribute:{pool} amount:1 who:Bandit", "only a GM")


async def test_whoever_was_still_to_roll_at_an_export_can_be_asked_again(table):
    await table.ana.taps(await cast.start(table, "effort"), "Roll", dice=BOTCH)
    await table.gm.does("/fight next")
    saved = (await (await table.gm.does("/campaign export")).files())["campaign.json"]
    await table.gm.taps(await table.gm("/campaign delete"), "Delete")
    await table.gm.does("/campaign import", file=("campaign.json", saved))
    assert "asks again" in (await table.gm.does("/fight show")).private
    asked = await table.gm.does("/fight add who:party")
    assert "0 of 2 rolled" in asked.public
    await table.bo.taps(asked, "Roll", dice=(6, 6, 6))
    assert (await table.gm.does("/fight next")).title == "Round 1 · Rook's turn"
