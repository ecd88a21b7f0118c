"""The turn moves only when it is passed, and each move is announced."""

import re

import pytest

from tests.fights import cast
from tests.fights.cast import called
from tests.harness.dice import LUCK


@pytest.fixture
async def tracker(table):
    return await cast.start(table, "flux")


async def now(table):
    return (await table.gm.does("/fight show")).title


async def marks(table):
    shown = await table.gm.does("/fight show")
    return {name: mark for mark, name in re.findall(r"^([▶○✓✘]) ([\w ]+\w)", shown.public, re.MULTILINE)}


async def next_turns(table, count):
    """Whose turn it is after each Next."""
    titles = [(await table.gm.does("/fight next")).title for _ in range(count)]
    return [title.partition(" · ")[2].removesuffix("'s turn") for title in titles]


async def start_effort(table):
    """Leaves the three players, who all botch, after the Bandits."""
    started = await cast.start(table, "effort")
    for player in (table.ana, table.bo, table.cy):
        await player.taps(started, "Roll", dice=(1, 1, 1))


async def test_each_move_has_the_same_card_and_the_one_before_stops_inviting_act(table, tracker):
    await table.gm.does("/campaign rules pings:true")
    ways = [
        (lambda: table.gm.does("/fight next"), "Round 1 · Matt's turn", table.bo),
        (lambda: table.gm.taps(tracker, "Next"), "Round 1 · Nia's turn", table.cy),
        (lambda: table.gm.taps(tracker, "Back"), "Round 1 · Matt's turn", table.bo),
        (lambda: table.gm.does("/undo"), "Round 1 · Cleo's turn", table.ana),
        (lambda: table.gm.does("/sheet away character:Cleo"), "Round 1 · Matt's turn", table.bo),
        (lambda: table.bo.does("/sheet leave"), "Round 1 · Nia's turn", table.cy),
        (lambda: table.gm.does("/turn next"), "Round 2 · Nia's turn", table.cy),
    ]
    assert called(tracker) == ["Round 1 · Cleo's turn"]
    for move, title, player in ways:
        reply = await move()
        assert called(reply) == [title]
        assert reply.public.count(f"<@{player.id}>") == 1
        await table.env.advance_time(2)
        assert cast.invitations(table) == [title]
    await table.gm.does("/fight end")
    await table.env.advance_time(2)
    assert cast.invitations(table) == []


async def test_a_turns_card_stops_inviting_act_after_a_restart_too(table, tracker):
    await table.restart()
    await table.gm.does("/fight next")
    await table.env.advance_time(2)
    assert cast.invitations(table) == ["Round 1 · Matt's turn"]
    assert called(tracker) == ["Round 1 · Cleo's turn"]


async def test_one_who_is_restored_by_an_undo_acts_after_the_turn_in_play(table, tracker):
    await next_turns(table, 2)
    await table.gm.does("/reserve damage attribute:HP amount:10 character:Bandit 1")
    blow = await table.cy.does("/flux attack target:Bandit 1", dice=(5, 5, 5, 6))
    assert await next_turns(table, 1) == ["Bandit 2"]
    assert called(await table.gm.taps(blow, "Undo")) == []
    assert (await marks(table))["Bandit 1"] == "○"
    assert await next_turns(table, 4) == ["Bandit 1", "Bandit 3", "Bandit 4", "Cleo"]


async def test_one_who_is_healed_after_being_passed_over_waits_and_has_no_tick_mark(table, tracker):
    await table.gm.does("/reserve damage attribute:HP amount:40 character:Matt")
    assert await next_turns(table, 1) == ["Nia"]
    await table.gm.does("/reserve heal character:Matt")
    assert "○ Matt · 24 · acts next round" in await table.gm("/fight show")
    assert "Matt" not in await next_turns(table, 5)


async def test_an_undone_killing_blow_tells_the_gm_of_the_tick_that_a_bleed_missed(table):
    await cast.start(table, "degree")
    await table.gm.does("/reserve damage attribute:Endurance amount:15 bleed:2 character:Bandit 1")
    blow = await table.ana.does("/degree attack target:Bandit 1", dice=(*LUCK[3], *LUCK[0], 6, 6))
    assert "Bandit 1 is down" in blow
    await table.gm.does("/turn next")
    undone = await table.gm.taps(blow, "Undo")
    assert "Bandit 1's Endurance missed 1 tick of its bleed since" in undone.private
    assert "missed" not in undone.public


async def test_falling_in_ones_own_turn_passes_it_and_a_heal_does_not_bring_it_back(table, tracker):
    fell = await table.gm.does("/reserve damage attribute:HP amount:102 character:Cleo")
    assert called(fell) == ["Round 1 · Matt's turn"]
    assert "Cleo can't go on" in fell.public
    assert called(await table.gm.does("/reserve heal character:Cleo")) == []
    assert "Cleo · 30 · acts next round" in await table.gm("/fight show")
    assert await next_turns(table, 6) == ["Nia", "Bandit 1", "Bandit 2", "Bandit 3", "Bandit 4", "Cleo"]


async def test_undo_takes_what_made_the_turn_pass_and_back_then_returns_the_turn(table, tracker):
    await table.gm.does("/reserve damage attribute:HP amount:102 character:Cleo")
    await table.env.advance_time(2)
    await table.gm.cannot_tap(tracker, "Back", "Cleo, who is down")
    undone = await table.gm.does("/undo")
    assert "Cleo takes damage" in undone
    await table.env.advance_time(2)
    assert tracker.title == "Round 1 · Matt's turn"
    assert called(await table.gm.taps(tracker, "Back")) == ["Round 1 · Cleo's turn"]


async def test_removing_the_fighter_in_play_is_announced(table, tracker):
    await next_turns(table, 3)
    removed = await table.gm.does("/fight remove who:Bandit 1")
    assert called(removed) == ["Round 1 · Bandit 2's turn"]


async def test_the_last_in_the_order_leaves_the_end_of_the_round_to_a_gm(table, tracker):
    await next_turns(table, 6)
    removed = await table.gm.does("/fight remove who:Bandit 4")
    assert called(removed) == ["Round 1 · between turns"]
    assert await now(table) == "Round 1 · end of the round"
    await table.ana.is_refused("/fight next", "Only a GM")
    assert await next_turns(table, 1) == ["Cleo"]


async def test_a_holder_who_vanishes_elsewhere_costs_nobody_a_turn(table, tracker):
    await table.ana.taps(await table.ana("/forget"), "Delete")
    assert await now(table) == "Round 1 · between turns"
    assert await next_turns(table, 2) == ["Matt", "Nia"]


@pytest.mark.parametrize(
    ("nexts", "face", "then"),
    [
        (1, 20, ["Matt", "Nia", "Wolf", "Bandit 1"]),  # below both turns
        (3, 15, ["Wolf", "Bandit 1", "Bandit 2", "Bandit 3"]),  # between the two
        (4, 15, ["Bandit 2", "Bandit 3", "Bandit 4", "Cleo"]),  # above both
    ],
)
async def test_back_places_a_newcomer_against_the_turn_that_it_returns_to(table, tracker, nexts, face, then):
    await table.gm.does("/sheet create name:Wolf system:flux stats:Initiative -3 npc:true")
    await next_turns(table, nexts)
    await table.gm.does("/fight add who:Wolf", dice=[face])
    await table.env.advance_time(2)
    await table.gm.taps(tracker, "Back")
    assert await next_turns(table, 4) == then


async def test_a_newcomer_after_a_mistaken_end_of_the_round_acts_once_in_the_next(table, tracker):
    await table.gm.does("/sheet create name:Wolf system:flux stats:Initiative 50 npc:true")
    await next_turns(table, 7)
    await table.gm.does("/fight add who:Wolf", dice=[20])
    await table.env.advance_time(2)
    await table.gm.taps(tracker, "Back")
    assert await now(table) == "Round 1 · Bandit 4's turn"
    assert (await table.gm.does("/fight next")).title == "Round 2 · Wolf's turn"
    assert await next_turns(table, 1) == ["Cleo"]


async def test_an_initiative_set_by_hand_outlasts_a_reroll(table, tracker):
    await table.gm.does("/fight reroll", dice=(20, 19, 18, 1, 2, 3, 4))
    await table.gm.does("/fight order character:Nia initiative:77")
    await table.gm.does("/turn next")
    assert "▶ Nia · 77" in await table.gm("/fight show")


async def test_the_order_moves_the_first_turn_only_until_it_is_used(table, tracker):
    moved = await table.gm.does("/fight order character:Matt initiative:40")
    assert called(moved) == ["Round 1 · Matt's turn"]
    await table.bo.does("/flux check", dice=(3, 3, 3))
    assert called(await table.gm.does("/fight order character:Nia initiative:50")) == []
    assert await next_turns(table, 3) == ["Nia", "Cleo", "Bandit 1"]


async def test_effort_begins_when_all_have_rolled_and_decided(table):
    started = await cast.start(table, "effort")
    assert (started.title, called(started)) == ("Round 1 · rolling initiative", [])
    assert called(await table.bo.taps(started, "Roll", dice=(8, 8, 8))) == []
    await table.bo.is_refused("/fight next", "Only a GM", "before all have rolled")
    assert called(await table.cy.taps(started, "Roll", dice=(1, 1, 1))) == []
    sacrifice = await table.ana.taps(started, "Roll", dice=(8, 1, 1))
    assert called(sacrifice) == []
    assert called(await table.ana.taps(sacrifice, "Succeed at a cost")) == ["Round 1 · Ivy's turn"]
    assert await next_turns(table, 6) == ["Rook", "Bandit 1", "Bandit 2", "Bandit 3", "Bandit 4", "Tam"]


async def test_a_gm_can_begin_effort_sooner_and_a_late_roll_leaves_the_turn(table):
    started = await cast.start(table, "effort")
    await table.bo.taps(started, "Roll", dice=(8, 8, 8))
    assert await next_turns(table, 1) == ["Rook"]
    assert called(await table.ana.taps(started, "Roll", dice=(8, 8, 8))) == []
    assert await now(table) == "Round 1 · Rook's turn"
    assert await next_turns(table, 2) == ["Ivy", "Bandit 1"]


@pytest.mark.parametrize(("face", "nexts"), [(20, 0), (2, 2), (1, 3)])
async def test_the_turn_passes_over_a_hidden_npc_and_only_the_gm_hears_of_it(table, face, nexts):
    await cast.seat(table, "flux")
    await table.gm.does("/sheet create name:Wyrm system:flux stats:Initiative 2 hidden:true")
    replies = [await table.gm.does("/fight start who:Wyrm", dice=(3, 2, 4, face))]
    assert replies[0].messages[0].ephemeral
    replies += [await table.gm.does("/fight next") for _ in range(nexts)]
    assert [called(reply)[0].partition(" · ")[2] for reply in replies] == [
        f"{name}'s turn" for name in ["Cleo", "Matt", "Nia", "Cleo"][: nexts + 1]
    ]
    assert ["may act now: Wyrm" in reply.private for reply in replies] == [False] * nexts + [True]
    seen = [reply.public for reply in replies] + [
        (await table.ana(line)).text for line in ("/fight show", "/log")
    ]
    assert not re.search("Wyrm|GM's turn", "".join(seen))
    await table.gm.does("/flux check character:Wyrm", dice=(3, 3, 3))
    assert "may act" not in await table.gm("/fight show")


async def test_hiding_the_fighter_in_play_passes_the_turn_without_naming_it(table, tracker):
    await next_turns(table, 3)
    hidden = await table.gm.does("/sheet hide character:Bandit 1")
    assert called(hidden) == ["Round 1 · Bandit 2's turn"]
    assert "Bandit 1" not in hidden.public


async def test_clear_the_fallen_takes_those_who_were_removed(table, tracker):
    await table.gm.does("/reserve damage attribute:HP amount:20 who:Bandit 2")
    await table.gm.does("/fight remove who:Bandit 2")
    assert "Bandit 2 deleted" in await table.gm.taps(await table.gm.does("/fight end"), "Clear the fallen")


async def test_in_a_fight_cards_count_in_rounds(table):
    await cast.start(table, "degree")
    board = await table.gm.does("/reserve board")
    replies = [
        await table.ana.does("/degree test attribute:Will", dice=LUCK[-10]),
        await table.gm.does("/reserve damage attribute:Will amount:1 bleed:1 character:Oru"),
        await table.gm.does("/turn next"),
        await table.gm.does("/undo"),
        await table.gm.does("/turn next"),
    ]
    replies += [await table.gm.does(line) for line in ("/reserve show", "/campaign show", "/log")]
    await table.env.advance_time(2)
    text = "\n".join(reply.text for reply in [board, *replies])
    assert not re.findall(r"[Tt]urn \d|a turn|\d turns?", text)
    assert all(words in text for words in ("Round 2 begins", "1 a round", "in 9 rounds", "board · round 2"))


async def test_bare_undo_goes_back_through_the_beginning_of_efforts_turns(table):
    await start_effort(table)
    assert await now(table) == "Round 1 · Bandit 1's turn"
    assert "Tam" in (await table.gm.does("/undo")).public
    assert await now(table) == "Round 1 · Bandit 1's turn"
    assert "The turn moves on" in await table.gm.does("/undo")
    assert await now(table) == "Round 1 · rolling initiative"


async def test_a_due_injury_check_is_still_open_until_it_is_rolled(table, tracker):
    hit = await table.gm.does("/flux attack character:Bandit 1 target:Matt", dice=(5, 5, 5, 4))
    reminder = await table.gm.does("/fight next")
    assert "Still open" in reminder
    assert "Injury check" in reminder
    await table.bo.taps(hit, "Injury check", dice=(5, 5, 3))
    assert "Still open" not in await table.gm.does("/fight next")


async def test_the_injury_check_of_one_who_is_down_needs_no_reminder(table, tracker):
    await table.ana.does("/flux attack target:Bandit 1", dice=(5, 5, 5, 3))
    await table.gm.does("/reserve damage attribute:HP amount:20 character:Bandit 1")
    assert "Still open" not in await table.gm.does("/fight next")


@pytest.mark.parametrize(
    "mistake", ["/reserve damage attribute:HP amount:102 character:Cleo", "/fight remove who:Cleo"]
)
@pytest.mark.parametrize(("has_attacked", "next_up"), [(False, "Cleo"), (True, "Nia")])
async def test_an_undo_owes_the_holder_its_turn_unless_it_had_acted(
    table, tracker, mistake, has_attacked, next_up
):
    if has_attacked:
        await table.ana.does("/flux attack target:Bandit 1", dice=(3, 3, 3))
    await table.gm.does(mistake)
    assert called(await table.gm.does("/undo")) == []
    assert await next_turns(table, 1) == [next_up]


async def test_back_into_the_round_of_an_undone_blow_gives_its_victim_the_turn(table, tracker):
    fell = await table.gm.does("/reserve damage attribute:HP amount:20 character:Bandit 2")
    await next_turns(table, 6)
    await table.gm.taps(fell, "Undo")
    await table.env.advance_time(2)
    assert called(await table.gm.taps(tracker, "Back")) == ["Round 1 · Bandit 4's turn"]
    assert await next_turns(table, 2) == ["Bandit 2", "Cleo"]


async def test_a_newcomer_at_the_end_of_the_round_waits_if_it_is_above_the_last(table, tracker):
    await next_turns(table, 6)
    await table.gm.does("/fight remove who:Bandit 4")
    await table.gm.does("/sheet create name:Wolf system:flux npc:true stats:Initiative 20, HP 5")
    await table.gm.does("/fight add who:Wolf", dice=[20])
    assert called(await table.gm.does("/fight next")) == ["Round 2 · Wolf's turn"]


async def ambush(table):
    """Leaves the turn just past a hidden Shade, whose place is after Cleo's."""
    stats = "Initiative 10, Attack 12, HP 9, weapon Claw 1d4"
    await table.gm.does(f"/sheet create name:Shade system:flux npc:true hidden:true stats:{stats}")
    await table.gm.does("/fight add who:Shade", dice=[16])
    await table.ana.does("/fight next")


@pytest.mark.parametrize(("has_attacked", "next_up"), [(False, "Shade"), (True, "Nia")])
async def test_a_revealed_npc_takes_the_turn_that_passed_over_it(table, tracker, has_attacked, next_up):
    await ambush(table)
    if has_attacked:
        await table.gm.does("/flux attack character:Shade target:Cleo", dice=(3, 3, 3))
    await table.gm.does("/sheet reveal character:Shade")
    assert await next_turns(table, 1) == [next_up]


async def test_a_hidden_npc_may_still_act_once_the_next_round_has_begun(table, tracker):
    await ambush(table)
    assert (await next_turns(table, 6))[-1] == "Cleo"
    assert "may act now: Shade" in await table.gm("/play")
    await table.gm.does("/flux attack character:Shade target:Cleo", dice=(3, 3, 3))
    assert "may act" not in await table.gm("/play")


async def test_an_effort_newcomer_who_wins_initiative_waits_for_the_next_round(table):
    await start_effort(table)
    await table.ana.does("/sheet create name:Zed system:effort stats:Brawl (Martial) 2d6, Body 5")
    await table.ana.taps(await table.gm.does("/fight add who:Zed"), "Roll", dice=(6, 6, 6))
    assert await next_turns(table, 7) == ["Bandit 2", "Bandit 3", "Bandit 4", "Ivy", "Rook", "Tam", "Zed"]


async def test_a_round_of_effort_waits_for_an_initiative_that_was_asked_again(table):
    await start_effort(table)
    asked = await table.gm.does("/fight reroll")
    await table.bo.taps(asked, "Roll", dice=(1, 1, 1))
    assert called(await table.gm.does("/turn next")) == ["Round 2 · rolling initiative"]
    await table.cy.taps(asked, "Roll", dice=(1, 1, 1))
    assert called(await table.ana.taps(asked, "Roll", dice=(8, 8, 8))) == ["Round 2 · Ivy's turn"]


async def test_an_import_that_moves_the_turn_says_so_and_announces_it(table, tracker):
    await next_turns(table, 1)
    files = await (await table.gm.does("/campaign export")).files()
    await next_turns(table, 2)
    preview = await table.gm.does("/campaign import", file=("campaign.json", files["campaign.json"]))
    assert "The turn goes to Matt." in preview
    imported = await table.gm.taps(preview, "Import")
    assert "The turn goes to Matt." in imported.private
    await table.env.advance_time(2)
    assert cast.invitations(table) == ["Round 1 · Matt's turn"]


async def test_standing_up_uses_the_first_turn(table, tracker):
    await table.gm.does("/status name:Prone character:Cleo")
    await table.ana.does("/status name:Prone remove:true")
    assert called(await table.gm.does("/fight order character:Nia initiative:99")) == []
