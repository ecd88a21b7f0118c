"""How long statuses and effects last in a fight."""

import pytest

from tests.fights import cast


@pytest.fixture
async def tracker(table):
    return await cast.start(table, "flux")


async def turns_with(table, status, name, count):
    """The rounds in which that character's turn came while it had the status, over that many Nexts."""
    rounds = []
    for _ in range(count):
        title = (await table.gm.does("/fight next")).title
        if f"{name}'s turn" in title and status in await table.gm(f"/reserve show character:{name}"):
            rounds.append(int(title.split()[1]))
    return rounds


@pytest.mark.parametrize(
    ("setting", "status"),
    [("/status name:Stunned", "Stunned"), ("/flux effect effect:harmonized", "Harmonized")],
)
@pytest.mark.parametrize(("nexts", "round_lost"), [(0, 1), (2, 2), (6, 2)])
async def test_one_round_always_covers_one_turn(table, tracker, setting, status, nexts, round_lost):
    for _ in range(nexts):
        await table.gm.does("/fight next")
    assert f"{status} for 1 round" in await table.gm.does(f"{setting} character:Matt rounds:1")
    assert await turns_with(table, status, "Matt", 16 - nexts) == [round_lost]


async def test_back_over_the_end_of_a_round_does_not_shorten_a_status(table, tracker):
    for _ in range(7):
        await table.gm.taps(tracker, "Next")
    await table.gm.does("/status name:Stunned character:Matt rounds:1")
    await table.gm.taps(tracker, "Back")
    assert await turns_with(table, "Stunned", "Matt", 9) == [2]


@pytest.mark.parametrize(("status", "rounds"), [("Off-Balance", 1), ("slowed", 1), ("Stunned", 2)])
async def test_fluxs_statuses_have_their_own_durations_in_a_fight(table, tracker, status, rounds):
    await table.gm.does("/fight next")
    await table.gm.does(f"/status name:{status} character:Cleo")
    ended = [f"{status.title()} ends" in await table.gm.does("/turn next") for _ in range(rounds)]
    assert ended == [False] * (rounds - 1) + [True]


async def test_other_statuses_and_those_from_outside_a_fight_last_until_removed(table):
    await cast.seat(table, "flux")
    await table.gm.does("/status name:Stunned character:Cleo")
    await table.gm.does("/fight start who:Bandit", dice=cast.INITIATIVE["flux"])
    await table.gm.does("/status name:Poisoned character:Cleo")
    await table.gm.does("/turn next count:5")
    assert "Stunned · Poisoned" in await table.ana("/reserve show character:Cleo")


async def test_a_player_ends_prone_by_spending_an_action_whoever_set_it(table, tracker):
    await table.gm.does("/campaign rules lock_sheets:true")
    await table.gm.does("/status name:Prone character:Matt")
    stood = await table.bo.does("/status name:prone remove:true")
    assert "Prone ends" in stood
    assert "1 action" in stood
    await table.bo.is_refused("/flux attack target:Bandit 1", "has used 1 action")
    await table.gm.does("/status name:Prone character:Matt")
    refused = await table.bo.is_refused("/status name:Prone remove:true", "Wait for the next round")
    assert "force" not in refused


async def test_a_gm_takes_prone_off_for_nothing(table, tracker):
    await table.gm.does("/status name:Prone character:Matt")
    assert "action" not in await table.gm.does("/status name:Prone character:Matt remove:true")


async def test_outside_a_fight_a_gms_prone_is_the_gms_to_remove(table):
    await cast.seat(table, "flux")
    await table.gm.does("/status name:Prone character:Matt")
    await table.bo.is_refused("/status name:Prone remove:true", "Only a GM")


async def test_one_round_covers_one_turn_when_back_returns_the_turn_to_its_bearer(table, tracker):
    await table.gm.taps(tracker, "Next")
    await table.gm.does("/status name:Stunned character:Cleo rounds:1")
    await table.gm.taps(tracker, "Back")
    assert "Stunned ends" in await table.gm.does("/turn next")


async def test_after_the_fight_each_turn_counts(table, tracker):
    await table.gm.does("/fight next")
    await table.gm.does("/status name:Stunned character:Cleo rounds:1")
    await table.gm.does("/fight end")
    assert "Stunned ends" in await table.gm.does("/turn next")
