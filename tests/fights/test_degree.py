"""Degree's contests, attacks and unskilled answers."""

import pytest

from tests.fights import cast
from tests.harness.dice import LUCK


@pytest.fixture
async def tracker(table):
    return await cast.start(table, "degree")


@pytest.mark.parametrize(
    ("ours", "theirs", "title"),
    [(1, 0, "Win · +4 against +1"), (0, 2, "Draw · +3 against +3"), (10, 10, "Draw · +10 against +10"),
     (-4, -3, "Win · −1 against −2"), (0, 5, "Loss · +3 against +6")],
)  # fmt: skip
async def test_the_higher_degree_wins(table, tracker, ours, theirs, title):
    contest = await table.ana.does(
        "/degree contest attribute:Strength target:Bandit 1", dice=LUCK[ours] + LUCK[theirs]
    )
    assert contest.title == title
    assert contest.public.count("🎲") == 1, "An NPC's dice would give its score away"
    assert "Chance" not in contest


async def test_both_sides_pay_for_a_failure_and_one_undo_mends_both(table, tracker):
    contest = await table.ana.does("/degree contest attribute:Strength target:Oru against:Will")
    await table.bo.taps(contest, "Defend", dice=LUCK[-5] + LUCK[-10])
    assert contest.title == "Win · −2 against −10"
    assert "Strength +3 (max +3) · reserve 8/10" in contest
    assert "Will −1 (max 0) · reserve 10/10 · bleeding 1" in contest
    assert "Chance 69.5% to win" in contest
    log = await table.bo("/log")
    assert f"#{contest.number + 1}" not in log
    assert "Oru: Will −1 (max 0)" in log
    assert (await table.gm.does("/undo")).title == f"Undone · #{contest.number}"
    assert "Nobody is hurt" in await table.gm("/reserve show")


async def test_a_win_below_zero_is_a_miss(table, tracker):
    attack = await table.ana.does("/degree attack target:Bandit 1", dice=LUCK[-4] + LUCK[-5])
    assert attack.title == "Miss · −1 against −5"


async def test_each_full_ten_of_one_hit_bleeds(table, tracker):
    await table.gm.does("/sheet set stats:weapon Club 1d6+29 character:Bandit 1")
    attack = await table.gm.does("/degree attack target:Vex character:Bandit 1")
    await table.ana.taps(attack, "Defend", dice=(*LUCK[2], *LUCK[0], 6))
    assert attack.title == "Hit · +3 against 0"
    assert "Vex takes 34 damage" in attack.public
    assert "Endurance −3 (max 0) · reserve 6/10 · bleeding 3" in attack.public


async def test_critical_loss_of_endurance_is_down(table, tracker):
    for word in ("badly hurt", "down"):
        assert word in await table.ana.does("/degree attack target:Bandit 1", dice=(*LUCK[0], *LUCK[0], 6, 5))
    await table.ana.is_refused("/degree attack target:Bandit 1", "is down")


async def test_defend_rolls_from_the_sheets_as_they_are_then_and_goes_stale(table, tracker):
    first, second, third = [
        await table.gm.does("/degree attack target:Oru character:Bandit 1") for _ in range(3)
    ]
    await table.bo.does("/sheet set stats:Agility 5")
    await table.restart()
    await table.gm.taps(first, "Defend", dice=LUCK[0] + LUCK[0])
    assert "Miss · +1 against +5" in first.public
    await table.gm.does("/sheet away character:Oru")
    await table.bo.cannot_tap(second, "Defend", "marked away", "Undo")
    await table.gm.does("/sheet away character:Oru back:true")
    assert "still open" in (await table.gm.does("/fight end")).private.lower()
    await table.bo.cannot_tap(third, "Defend", "no longer both in a fight")


async def test_outside_a_fight_a_gm_defends_an_npc(table):
    await cast.seat(table, "degree")
    contest = await table.ana.does("/degree contest attribute:Will target:Bandit 1")
    await table.ana.cannot_tap(contest, "Defend", "Only a GM")
    await table.gm.taps(contest, "Defend", dice=LUCK[1] + LUCK[0])
    assert contest.title == "Win · +1 against 0"


async def test_a_player_learns_no_name_on_an_npcs_sheet(table, tracker):
    await table.gm.does("/sheet set stats:Girth 4, skill Gouging 2 character:Bandit 1")
    for option in ("against:G", "against_skill:G", "against:Grith"):
        refused = await table.ana.is_refused(
            f"/degree contest attribute:Will target:Bandit 1 {option}", "Ask the GM"
        )
        assert "Girth" not in refused
        assert "Gouging" not in refused


@pytest.mark.on_postgresql_too
async def test_twenty_taps_of_defend_act_once(table, tracker):
    attack = await table.gm.does("/degree attack target:Oru character:Bandit 1")
    table.dice.script(*LUCK[5], *LUCK[0], 4)
    replies = await table.deliver(
        *((table.bo, table.gm)[n % 2].tap_later(attack, "Defend") for n in range(20))
    )
    assert sum(not reply.refusal for reply in replies) == 1
    assert "Endurance 0 (max 0) · reserve 6/10" in await table.bo("/reserve show")


async def test_a_missing_skill_is_at_minus_ten_and_the_request_says_so(table):
    await cast.seat(table, "degree")
    asked = await table.gm.does("/degree ask attribute:Strength skill:Firearms damage:false")
    assert "Oru: still to roll, unskilled in Firearms (−10)" in asked
    assert "Vex: still to roll\n" in asked
    rolled = await table.bo.taps(asked, "Roll", dice=LUCK[0])
    assert "Failure · degree −8" in rolled
    assert "Damage waived" in rolled

    await table.gm.does("/campaign rules unskilled:ignored")
    asked = await table.gm.does("/degree ask attribute:Strength skill:Firearms")
    assert "Oru: Strength +2, without Firearms" in await table.bo.taps(asked, "Roll", dice=LUCK[0])
