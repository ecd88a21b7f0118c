"""What the panel tells and offers of a fight's turns, ticks and statuses."""

import pytest

from tests.fights import cast
from tests.panel.reading import chosen, panel_text

HEAVY_HIT = (5, 5, 5, 3)


@pytest.fixture
async def tracker(table):
    return await cast.start(table, "flux")


async def test_a_due_injury_check_is_owed_by_the_target_alone(table, tracker):
    hit = await table.gm.does("/flux attack character:Bandit 1 target:Matt", dice=HEAVY_HIT)
    for other in (table.gm, table.ana):
        assert "Injury check" not in (await other("/play")).buttons
    panel = await table.bo("/play")
    assert panel_text(panel).startswith("Matt · Injury check")
    await table.bo.taps(panel, "Injury check", dice=(3, 3, 3))
    assert "Injury check" not in panel.buttons
    assert "Injury check: a Severe wound" in panel_text(panel)
    await table.env.advance_time(2)
    assert "Matt has a Severe wound" in hit


async def test_an_npcs_injury_check_is_the_gms_until_the_fight_ends(table, tracker):
    await table.ana.does("/flux attack target:Bandit 1", dice=HEAVY_HIT)
    assert "Injury check" not in (await table.ana("/play")).buttons
    await table.gm.does("/turn next")
    assert "Bandit 1 · Injury check" in await table.gm("/play")
    await table.gm.does("/fight end")
    assert "Injury check" not in (await table.gm("/play")).buttons


async def test_the_injury_check_of_a_secret_hit_is_the_gms(table, tracker):
    secret = await table.gm.does(
        "/flux attack character:Bandit 1 target:Matt visibility:secret", dice=HEAVY_HIT
    )
    await table.gm.taps(secret, "Apply")
    assert "Injury" not in await table.bo("/play")
    rolled = await table.gm.taps(await table.gm("/play"), "Injury check", dice=(3, 3, 3))
    assert "Matt has a Severe wound" in rolled.private
    assert not rolled.public


async def test_stand_ends_prone_for_an_action(table, tracker):
    assert "Stand" not in (await table.ana("/play")).buttons
    await table.gm.does("/status name:Prone character:Cleo")
    panel = await table.ana("/play")
    assert "Prone ends" in (await table.ana.taps(panel, "Stand")).public
    assert "Has used 1 action" in panel_text(panel)
    assert "Stand" not in panel.buttons


async def test_a_gm_is_shown_the_npcs_ticks_of_a_round_that_a_player_ended(table, tracker):
    await table.gm.does("/fight order character:Nia initiative:-5")
    await table.gm.does("/reserve damage attribute:HP amount:1 bleed:3 character:Bandit 2")
    await table.gm.does("/status name:Slowed character:Bandit 3")
    for _ in range(6):
        await table.gm.does("/fight next")
    assert "Bandit" not in await table.cy.does("/fight next")
    assert "Bandit 2: HP −3 · Bandit 3: Slowed ends" in await table.gm("/play")
    assert "HP −3" not in await table.cy("/play")
    await table.gm.does("/turn next")
    assert "HP −3" not in await table.gm("/play")


async def test_a_gms_panel_says_that_a_hidden_npc_may_act_until_it_has(table, tracker):
    await table.gm.does(
        "/sheet create name:Shade system:flux npc:true hidden:true stats:HP 9, weapon Claw 1d4, Attack 12"
    )
    await table.gm.does("/fight add who:Shade", dice=[20])
    panel = await table.gm("/play")
    await table.gm.taps(panel, "Next turn")
    assert "may act" not in panel_text(panel)
    moved = await table.gm.taps(panel, "Next turn")
    assert "Nia's turn" in moved.public
    assert "Shade" not in moved.public
    assert "may act now: Shade" in panel_text(panel)
    assert "Play Shade" in chosen(panel)
    await table.gm.taps(panel, "Claw", dice=(3, 3, 3))
    assert "may act" not in panel_text(panel)


async def test_the_panel_shows_the_turn_that_its_own_tap_has_passed_on(table, tracker):
    for _ in range(3):
        await table.gm.does("/fight next")
    panel = await table.gm("/play")
    await table.gm.taps(panel, "Damage")
    assert cast.called(await table.gm.taps(panel, "20")) == ["Round 1 · Bandit 2's turn"]
    assert "Bandit 2's turn" in panel_text(panel)
    assert cast.called(await table.gm.taps(panel, "Next turn")) == ["Round 1 · Bandit 3's turn"]
    assert "Play Bandit 3" in chosen(panel)
