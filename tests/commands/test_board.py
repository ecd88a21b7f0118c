"""The reserve board stays true, and gives up gracefully."""

import pytest

from tests.harness import limits, simulator
from tests.harness.dice import LUCK
from tests.harness.waiting import at_once

pytestmark = pytest.mark.on_postgresql_too

HIT = "/reserve damage attribute:Strength amount:1 character:Vex"
LOST = "/reserve board"  # the way out that the notice names


@pytest.fixture
async def board(table):
    """One whose token has run out, so that the bot edits it through the channel."""
    await table.gm.does("/campaign create name:Ashfall")
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")
    posted = await table.gm.does("/reserve board")
    await table.env.advance_time(limits.TOKEN_SECONDS)
    return posted


def path_of(board):
    return f"/channels/{board.messages[0].channel_id}/messages/{board.messages[0].id}"


def edits(table, board):
    return sum(request.path == path_of(board) for request in table.env.backend.http_requests)


@pytest.mark.on_postgresql_too
async def test_it_follows_every_kind_of_change(table, board):
    gm, ana = table.gm, table.ana
    await ana.does("/degree test attribute:Strength modifier:-3", dice=LUCK[-10])
    assert "Strength +2 (max +3) · reserve 10/10 · bleeding 1" in board.public
    await table.restart()
    for person, line, shown in [
        (ana, HIT, "reserve 9/10 · bleeding 1"),
        (gm, "/turn next", "reserve 8/10 · bleeding 1"),
        (gm, "/undo", "reserve 9/10 · bleeding 1"),
        (gm, "/reserve stabilize character:Vex", "reserve 9/10\n"),
        (gm, "/reserve heal character:Vex amount:2", "Strength +3 (max +3) · reserve 1/10"),
        (ana, "/sheet set stats:Strength +4", "Strength +4 (max +4)"),
        (ana, "/sheet rename name:Vexa", "Vexa"),
        (gm, "/sheet away character:Vexa", "away"),
        (table.bo, "/sheet create name:Ivy system:effort", "Ivy"),
        (table.bo, "/effort tag count:2", "2 Supernal tags"),
        (gm, "/flux combat state:on", "combat"),
    ]:
        assert shown not in board
        await person.does(line)
        assert shown in board, line

    await ana.does("/sheet leave")
    assert "Vexa" not in board
    await ana.does("/sheet use")
    assert "Vexa" in board
    await ana.taps(await ana("/forget"), "Delete")
    assert "Vexa" not in board
    await gm.taps(await gm("/campaign delete"), "Delete")
    assert "Ivy" not in board


async def test_it_follows_a_deletion_and_its_undo_in_another_campaign(table, board):
    other = table.guild.create_text_channel("other")
    await table.gm.does("/campaign create name:Elsewhere", channel=other)
    await table.ana.taps(await table.ana("/sheet delete", channel=other), "Delete")
    assert "Vex" not in board
    await table.gm.does("/undo", channel=other)
    assert "Vex" in board


async def test_npcs_and_blind_rolls_cause_no_edit(table, board):
    before = edits(table, board)
    await table.gm.does("/sheet create name:Ogre system:degree npc:true")
    await table.gm.does("/reserve damage attribute:Will amount:1 character:Ogre")
    blind = await table.ana("/degree test attribute:Strength visibility:blind", dice=LUCK[-5])
    assert edits(table, board) == before
    await table.gm.taps(blind, "Reveal")
    assert edits(table, board) == before + 1


async def test_a_burst_is_answered_first_and_shown_in_few_edits(table, board, monkeypatch):
    monkeypatch.setattr("bot.cogs.live.card_updater.GATHER", 0.2)
    before = edits(table, board)
    await at_once(table, *(table.ana.run_later(HIT) for _ in range(25)))
    assert "Strength +1 (max +3) · reserve 5/10" in board
    assert edits(table, board) - before < 13


@pytest.mark.on_postgresql_too
async def test_a_new_board_retires_the_old(table, board):
    newer = await table.gm.does("/reserve board")
    await table.ana.does(HIT)
    assert "reserve 9/10" in newer
    assert "Vex" not in board


@pytest.mark.parametrize("first", ["ana", "gm"])
@pytest.mark.parametrize("fault", ["deleted", "forbidden"])
async def test_the_gm_is_told_once_when_it_is_lost(table, board, fault, first):
    if fault == "deleted":
        await table.seat("mod", manage_messages=True).member.delete(board.messages[0])
    else:
        table.env.inject_error("PATCH", path_of(board), status=403, code=50001, times=None)
    names = [first, "ana", "gm", "gm"]
    replies = [await table.people[name].does(HIT) for name in names]
    assert [at for at, reply in enumerate(replies) if LOST in reply.private] == [names.index("gm")]
    assert "reserve 6/10" in replies[-1].public


async def test_another_campaigns_gm_is_not_told_in_its_place(table, board):
    side = table.guild.create_text_channel("side")
    await table.gm.does("/campaign create name:Aside gm:@ana", channel=side)
    table.env.inject_error("PATCH", path_of(board), status=403, code=50001, times=None)
    tried = edits(table, board)
    assert LOST not in await table.ana.does("/sheet rename name:Nova character:Vex", channel=side)
    assert edits(table, board) == tried + 1
    assert LOST in (await table.gm.does("/turn next")).private


@pytest.mark.parametrize("failures", [1, 3])
async def test_a_passing_fault_is_retried_or_else_mended_at_the_next_start(table, board, failures):
    table.env.inject_error("PATCH", path_of(board), status=503, times=failures)
    assert LOST not in await table.gm.does(HIT)
    assert ("reserve 9/10" in board) == (failures == 1)
    await table.restart()
    assert "reserve 9/10" in board


@pytest.mark.parametrize(
    ("lacking", "named"), [("view_channel", "View Channel"), ("embed_links", "Embed Links")]
)
async def test_it_is_refused_where_it_could_never_be_edited(table, lacking, named):
    await simulator.deny(table.env, table.channel, **{lacking: False})
    await table.gm.is_refused("/reserve board", named)


async def test_it_resumes_when_its_thread_does(table, board):
    thread = await simulator.open_thread(table.env, table.channel)
    board = await table.gm.does("/reserve board", channel=thread)
    await simulator.archive(table.env, thread, archived=True)
    assert LOST not in await table.gm.does(HIT)
    await table.restart()
    assert "reserve 9/10" not in board
    await simulator.archive(table.env, thread, archived=False)
    assert "reserve 9/10" in board


async def test_an_old_board_is_retired_even_if_the_first_edits_fail(table, board):
    table.env.inject_error("PATCH", path_of(board), status=503, times=3)
    await table.gm.does("/reserve board")
    assert "newer board" not in board
    await table.restart()
    assert "newer board" in board


@pytest.mark.on_postgresql_too
async def test_a_deleted_campaigns_board_says_so_and_is_forgotten(table, board):
    await table.restart()
    await table.gm.taps(await table.gm("/campaign delete"), "Delete")
    assert "deleted" in board
    await table.restart()
    assert (await table.stored())["live_cards"] == []
