"""A fight that a release left in mid-round goes on from the turn that it showed."""

import pytest

from tests.released.keep import HERE, reopen

pytestmark = pytest.mark.on_postgresql_too


@pytest.fixture
async def server(copy_template, errors):
    async with reopen(copy_template(HERE / "faults/0002_fights.db")) as opened:
        yield opened


async def test_a_heal_no_longer_moves_the_turn(server):
    await server.gm.does("/reserve heal who:Wolf")
    assert (await server.gm.does("/fight show")).title == "Round 1 · Wolf 4's turn"
    await server.gm.does("/reserve heal who:Drone", channel=server.side)
    assert (await server.gm.does("/fight show", channel=server.side)).title == "Round 1 · Drone 2's turn"


async def test_back_returns_to_the_turn_that_an_old_next_ended(server):
    tracker = await server.gm.does("/fight show")
    await server.gm.taps(tracker, "Back")
    assert tracker.title == "Round 1 · Wolf 1's turn"
    assert (await server.gm.does("/fight next")).title == "Round 1 · Wolf 4's turn"
    assert (await server.gm.does("/fight next")).title == "Round 1 · Wolf 5's turn"


async def test_a_hidden_npcs_turn_has_passed_on(server):
    assert (await server.ana.does("/fight show", channel=server.arena)).title == "Round 1 · Ghoul 2's turn"
