"""The tracker, Next and Back."""

import json

import pytest

from tests.fights import cast
from tests.harness.reply import buttons_of

ORDER = ["Cleo", "Matt", "Nia", "Bandit 1", "Bandit 2", "Bandit 3", "Bandit 4"]


@pytest.fixture
async def tracker(table):
    return await cast.start(table, "flux")


async def title(table, tracker):
    await table.env.advance_time(2)
    return tracker.holding("Next").embeds[0].title


async def turns(table, tracker, count):
    """Whose turn it is now, and after each further Next."""
    seen = [await title(table, tracker)]
    for _ in range(count):
        await table.gm.taps(tracker, "Next")
        seen.append(await title(table, tracker))
    return [text.partition(" · ")[2].removesuffix("'s turn") for text in seen]


async def test_a_round_goes_in_order_and_ticks_once_at_its_end(table, tracker):
    assert tracker.title == "Round 1 · Cleo's turn"
    assert "Cleo · 30\nHP 102/102" in tracker.public
    assert "Bandit 1 · unhurt" in tracker.public
    await table.gm.does("/reserve damage attribute:HP bleed:2 character:Nia")
    assert await turns(table, tracker, 6) == ORDER
    assert "HP 30/30 · bleeding 2" in tracker
    assert "HP 28/30" in await table.gm.taps(tracker, "Next")
    assert tracker.title == "Round 2 · Cleo's turn"

    await table.gm.taps(tracker, "Back")
    assert tracker.title == "Round 1 · Bandit 4's turn"
    assert "HP 30/30 · bleeding 2" in tracker
    await table.gm.taps(tracker, "Back")
    assert tracker.title == "Round 1 · Bandit 3's turn"


async def test_ties_go_to_the_stat_then_to_players_then_by_name(table):
    await cast.seat(table, "flux")
    await table.cy.does("/sheet set stats:Initiative 1")
    tracker = await table.gm.does("/fight start who:Bandit 2, Bandit 1", dice=(1, 6, 10, 10, 10))
    assert await turns(table, tracker, 4) == ORDER[:5]


async def test_a_turn_is_its_players_or_a_gms_to_end(table, tracker):
    await table.bo.cannot_tap(tracker, "Next", "Cleo's turn")
    await table.ana.cannot_tap(tracker, "Back", "Only a GM")
    await table.gm.cannot_tap(tracker, "Back", "none to go back to")
    await table.ana.taps(tracker, "Next")
    assert (await table.bo.does("/fight next")).title == "Round 1 · Nia's turn"


async def test_a_player_who_ends_the_round_gets_no_npcs_ticks(table, tracker):
    await table.gm.does("/reserve damage attribute:HP bleed:3 character:Bandit 1")
    await table.gm.does("/fight order character:Nia initiative:-1")
    await turns(table, tracker, 6)
    assert "/20" not in await table.cy.taps(tracker, "Next")
    assert "HP 17/20" in (await table.gm.does("/fight show")).private


@pytest.mark.on_postgresql_too
@pytest.mark.parametrize("label", ["Next", "Back"])
async def test_twenty_taps_act_once(table, tracker, label):
    await table.gm.does("/reserve damage attribute:HP bleed:1 character:Nia")
    await turns(table, tracker, 6 if label == "Next" else 8)
    replies = await table.deliver(*(table.gm.tap_later(tracker, label) for _ in range(20)))
    assert sum(not reply.refusal for reply in replies) == 1
    assert await title(table, tracker) == "Round 2 · Cleo's turn"
    assert "HP 29/30" in tracker


async def test_a_tap_meant_for_someone_who_has_gone_skips_nobody(table, tracker):
    await turns(table, tracker, 1)
    late = table.gm.tap_later(tracker, "Next")
    await table.gm.does("/fight remove who:Matt")
    assert "moved on" in (await table.deliver(late))[0].refusal
    assert await title(table, tracker) == "Round 1 · Nia's turn"


async def test_whoever_is_down_or_away_is_skipped_and_the_last_to_go_leaves_the_tick(table, tracker):
    await table.gm.does("/sheet away character:Matt")
    await table.gm.does("/reserve damage attribute:HP amount:20 who:Bandit 1, Bandit 2, Bandit 3")
    assert await turns(table, tracker, 2) == ["Cleo", "Nia", "Bandit 4"]
    await table.gm.taps(await table.gm("/sheet delete character:Bandit 4"), "Delete")
    assert await title(table, tracker) == "Round 1 · end of the round"
    await table.gm.taps(tracker, "Next")
    assert tracker.title == "Round 2 · Cleo's turn"


async def test_a_newcomer_above_the_turn_waits_for_the_next_round(table, tracker):
    await turns(table, tracker, 5)
    await table.gm.does("/sheet create name:Bandit system:flux count:2")
    await table.gm.does("/fight add who:Bandit", dice=(20, 1))
    assert await turns(table, tracker, 5) == ["Bandit 3", "Bandit 4", "Bandit 6", "Cleo", "Matt", "Bandit 5"]


async def test_rerolled_initiative_waits_for_the_next_round(table, tracker):
    await table.gm.does("/fight reroll", dice=(1, 1, 1, 17, 18, 19, 20))
    assert await turns(table, tracker, 8) == [*ORDER, "Bandit 4", "Bandit 3"]


async def test_show_retires_the_old_tracker_which_outlives_a_restart_until_then(table, tracker):
    await table.restart()
    await table.gm.taps(tracker, "Next")
    newer = await table.ana.does("/fight show")
    assert not newer.private
    await table.gm.does("/turn next")
    assert await title(table, newer) == "Round 2 · Cleo's turn"
    assert not buttons_of(tracker.messages[0])


async def test_the_end_offers_to_clear_the_fallen(table, tracker):
    await table.gm.is_refused("/fight start who:Bandit 1", "has a fight already")
    await table.gm.does("/reserve damage attribute:HP amount:200 who:Bandit 1, Bandit 2, Nia")
    ended = await table.gm.does("/fight end")
    await table.env.advance_time(2)
    assert tracker.title == "The fight is over"
    await table.gm.cannot_tap(tracker, "Next", "no fight")
    assert "Bandit 1, Bandit 2" in await table.gm.taps(ended, "Clear the fallen")
    await table.gm.cannot_tap(ended, "Clear the fallen", "No NPC")
    assert ["Nia" in (listed := await table.gm("/sheet list")), "Bandit 3" in listed] == [True, True]
    for _ in range(2):
        await table.gm.does("/undo")
    assert await title(table, tracker) == "Round 1 · Cleo's turn"


async def test_a_fight_comes_back_from_an_export_in_mid_round(table, tracker):
    await table.gm.does("/status name:Prone character:Bandit 1 rounds:2")
    await table.gm.does("/counter name:XP amount:30 who:party")
    await table.gm.does("/sheet set stats:HP 5000 character:Matt")
    await table.gm.does("/reserve damage attribute:HP amount:4000 character:Matt")
    await turns(table, tracker, 9)
    saved = (await (await table.gm.does("/campaign export")).files())["campaign.json"]
    await table.gm.taps(await table.gm("/campaign delete"), "Delete")
    await table.gm.does("/campaign import", file=("campaign.json", saved))
    again = (await (await table.gm.does("/campaign export")).files())["campaign.json"]
    assert json.loads(again)["fight"] == json.loads(saved)["fight"]
    shown = await table.gm.does("/fight show")
    assert shown.title == "Round 2 · Nia's turn"
    assert "HP 1,000/5,000" in shown
    await table.gm.cannot_tap(shown, "Back", "none to go back to")
    assert await turns(table, shown, 5) == [*ORDER[2:], "Cleo"]


async def test_forget_leaves_nothing_of_a_fighter(table):
    await cast.start(table, "degree")
    await table.bo.does("/sheet set stats:Zeal 2, skill Parry +1")
    await table.bo.does("/status name:Zonked modifier:1")
    await table.bo.does("/counter name:Zlotys amount:3")
    attack = "/degree attack target:Oru character:Bandit 1 against:Zeal against_skill:Parry"
    table.dice.free = True
    await table.bo.taps(await table.gm.does(attack), "Defend")
    await table.gm.does(attack)
    await table.bo.taps(await table.bo("/forget"), "Delete")
    for line in ("/fight show", "/log", "/fight next", "/luck"):
        assert "Oru" not in await table.gm.does(line)
    files = await (await table.gm.does("/campaign export")).files()
    kept = repr(files) + repr(await table.stored())
    assert [word for word in ("Oru", "Zeal", "Parry", "Zonked", "Zlotys") if word in kept] == []


async def test_pings_mention_only_whoever_must_act(table):
    def pinged(reply):
        texts = [message.content for message in reply.messages]
        return [text[text.index("<@") :] for text in texts if "<@" in text]

    tracker = await cast.start(table, "degree")
    assert pinged(tracker) == pinged(await table.gm.taps(tracker, "Next")) == []
    await table.gm.does("/campaign rules pings:true")
    assert pinged(await table.gm.taps(tracker, "Next")) == [f"<@{table.cy.id}>"]
    assert pinged(await table.gm.taps(tracker, "Next")) == [f"<@{table.gm.id}>"]
    assert pinged(await table.gm("/degree attack target:Oru character:Bandit 1")) == [f"<@{table.bo.id}>"]
    asked = await table.gm("/degree ask attribute:Will who:Vex, Kit")
    assert pinged(asked) == [f"<@{table.ana.id}> <@{table.cy.id}>"]
    assert "Waiting for Defend" in (await table.gm.taps(tracker, "Next")).private
    assert pinged(await table.gm("/turn next")) == [f"<@{table.ana.id}>"]
