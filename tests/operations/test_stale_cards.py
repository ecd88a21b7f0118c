"""No crash, late edit or closed thread leaves a public card out of date for good."""

from functools import partial

import pytest
from sqlalchemy import delete

from bot.cogs.live import card_updater
from bot.cogs.live.followed import LANDS_WITHIN
from bot.play.live import live_cards
from bot.store.models import LiveCard
from tests.fights import cast
from tests.harness import simulator, strict
from tests.harness.limits import TOKEN_SECONDS
from tests.harness.reply import text_of

WAITING = "Waiting for Defend"
HIT = "/reserve damage attribute:Strength amount:1 character:Vex"


async def crash_before_the_row_of(table, message):
    """Leaves the database as a crash just after Discord's reply would, and starts the bot again."""
    its_row = delete(LiveCard).where(LiveCard.message_id == message.id)
    deleted = await table.bot.services.database.write(0, lambda session: session.execute(its_row).rowcount)
    assert deleted == 1
    await table.restart()


async def attack_oru(table, channel=None):
    await cast.start(table, "degree")
    table.dice.free = True
    return await table.gm.does("/degree attack target:Oru character:Bandit 1", channel=channel)


async def defend_on_the_panel(table):
    await table.bo.taps(await table.bo("/play"), "Defend")


@pytest.mark.on_postgresql_too
@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_a_defend_on_the_panel_reaches_a_card_whose_row_a_crash_lost(table, in_a_thread):
    thread = None
    if in_a_thread:
        thread = await simulator.open_thread(table.env, table.channel)
    card = (await attack_oru(table, thread)).holding("Defend")
    await table.env.advance_time(3600)
    await crash_before_the_row_of(table, card)
    assert WAITING in text_of(card)
    await defend_on_the_panel(table)
    assert WAITING not in text_of(card)


async def test_a_defend_that_the_bot_stopped_before_showing_is_shown_at_the_next_start(table):
    card = (await attack_oru(table)).holding("Defend")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=None)
    await defend_on_the_panel(table)
    await table.restart()
    assert WAITING in text_of(card)
    table.env.backend.faults.clear()
    await table.restart()
    assert WAITING not in text_of(card)


async def test_a_card_that_the_bot_may_not_look_for_is_mended_by_a_tap(table):
    attack = await attack_oru(table)
    card = attack.holding("Defend")
    await simulator.deny(table.env, table.channel, read_message_history=False)
    await crash_before_the_row_of(table, card)
    await defend_on_the_panel(table)
    assert WAITING in text_of(card)
    assert (await table.bo.taps(attack, "Defend")).refusal
    assert WAITING not in text_of(card)


@pytest.mark.on_postgresql_too
async def test_a_tracker_and_a_request_are_found_after_a_crash(table):
    tracker = (await cast.start(table, "degree")).holding("Next")
    request = (await table.gm.does("/degree ask attribute:Strength")).holding("Roll")
    await crash_before_the_row_of(table, tracker)
    await crash_before_the_row_of(table, request)
    await table.ana.does("/sheet rename name:Vexa")
    assert "Vexa's turn" in text_of(tracker)
    assert "Vexa: still to roll" in text_of(request)


@pytest.mark.parametrize(
    ("line", "dice", "button"),
    [
        ("/effort roll tn:6 training:2d6", (1, 6, 1), "Fail"),
        ("/roll dice:d6 visibility:secret", [3], "Reveal"),
    ],
)
async def test_a_sacrifice_and_a_concealed_roll_are_found_after_a_crash(table, line, dice, button):
    card = (await table.ana.does(line, dice=dice)).holding(button)
    read_place = partial(live_cards.stored_place, server_id=table.guild.id, message_id=card.id)
    before = await table.bot.services.database.read(read_place)
    await crash_before_the_row_of(table, card)
    after = await table.bot.services.database.read(read_place)
    assert (after.live, after.channel_id) == (before.live, before.channel_id)


@pytest.mark.parametrize("then", ["it waits", "it restarts"])
async def test_an_edit_that_lands_late_on_a_board_is_edited_over(table, then):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")
    board = await table.gm.does("/reserve board")
    await table.env.advance_time(TOKEN_SECONDS)
    watch = strict.watch(table.env.backend)
    watch.hold_back.append(("PATCH", "/channels/*/messages/*"))
    await table.gm.does(HIT)
    await table.gm.does(HIT)
    assert "reserve 8/10" in board
    watch.land_late()
    assert "reserve 9/10" in board
    if then == "it waits":
        await table.env.advance_time(card_updater.RECHECK)
    else:
        await table.restart()
    assert "reserve 8/10" in board

    await table.env.advance_time(LANDS_WITHIN + card_updater.RECHECK)
    assert await table.bot.services.database.read(live_cards.stale_subjects) == []
    requests = len(table.env.backend.http_requests)
    await table.env.advance_time(LANDS_WITHIN)
    assert len(table.env.backend.http_requests) == requests


async def test_an_edit_that_lands_late_on_a_tracker_is_edited_over(table):
    tracker = (await cast.start(table, "flux")).holding("Next")
    watch = strict.watch(table.env.backend)
    watch.hold_back.append(("PATCH", "/webhooks/*/messages/@original"))
    await table.gm.does("/fight next")
    await table.gm.does("/fight next")
    await table.env.advance_time(card_updater.RECHECK + 10)
    watch.land_late()
    assert "Matt's turn" in text_of(tracker)
    await table.env.advance_time(card_updater.RECHECK)
    assert "Nia's turn" in text_of(tracker)


@pytest.fixture
async def aside(table):
    """A private thread that the bot is not in."""
    return await simulator.open_thread(table.env, table.channel, only_for=[table.gm, table.ana])


async def start_in(table, thread):
    await cast.seat(table, "flux")
    return await table.gm.does("/fight start who:Bandit", dice=cast.INITIATIVE["flux"], channel=thread)


async def test_a_tracker_in_a_private_thread_lives_by_its_token_and_by_each_tap(table, aside):
    started = await start_in(table, aside)
    tracker = started.holding("Next")
    await table.gm.does("/fight next", channel=aside)
    assert "Matt's turn" in text_of(tracker)
    await table.env.advance_time(TOKEN_SECONDS - 120)
    await table.gm.taps(started, "Next")
    await table.env.advance_time(TOKEN_SECONDS - 120)
    assert not (await table.gm.does("/fight next", channel=aside)).private
    assert "Bandit 1's turn" in text_of(tracker)


@pytest.mark.parametrize("then", ["the bot is added", "someone taps Act"])
async def test_when_that_token_runs_out_a_gm_is_told_once_and_the_tracker_is_kept(table, aside, then):
    tracker = (await start_in(table, aside)).holding("Next")
    await table.env.advance_time(TOKEN_SECONDS)
    replies = [await table.gm.does("/fight next", channel=aside) for _ in range(2)]
    assert ["mention me" in reply.private for reply in replies] == [True, False]
    assert "Cleo's turn" in text_of(tracker)
    if then == "the bot is added":
        await simulator.add_the_bot_to(table.env, aside)
    else:
        tapped = await table.ana.member.click(tracker, label="Act")
        assert [message.ephemeral for message in tapped.followups] == [True]
    assert "Nia's turn" in text_of(tracker)


@pytest.mark.parametrize(
    ("archived", "locked", "status"),
    [(True, False, 400), (True, False, 403), (False, True, 403)],
    ids=["archived", "archived, as a 403", "locked"],
)
async def test_a_tracker_in_a_closed_thread_catches_up_when_that_is_opened(table, archived, locked, status):
    thread = await simulator.open_thread(table.env, table.channel)
    tracker = (await start_in(table, thread)).holding("Next")
    strict.watch(table.env.backend).archived_status = status
    await simulator.archive(table.env, thread, archived=archived, locked=locked)
    assert not (await table.gm.does("/fight next")).private
    await table.restart()
    assert "Cleo's turn" in text_of(tracker)
    await simulator.archive(table.env, thread, archived=False)
    assert "Matt's turn" in text_of(tracker)
