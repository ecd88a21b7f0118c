"""The line of text above a roll, a request or a turn, which is all that shows with link previews off."""

import pytest

from bot.ui.card import Card, pinging
from bot.ui.sizes import CONTENT
from bot.ui.text import escape, length
from tests.fights import cast
from tests.harness.dice import LUCK

TEST = "/degree test attribute:Strength"


@pytest.fixture
async def vex(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")


def lines(reply):
    return [message.content for message in reply.messages]


async def test_a_roll_says_who_rolled_what_and_how_it_came_out(table, vex):
    assert lines(await table.ana(TEST, dice=LUCK[0])) == ["Vex: Strength · Success · degree +3"]
    assert lines(await table.bo("/roll dice:2d6+1", dice=[3, 4])) == ["bo: 2d6 + 1 · Total 8"]
    assert lines(await table.bo.in_dm("/roll dice:d6", dice=[3])) == ["bo: d6 · Total 3"]


async def test_it_follows_an_undo_and_a_restore(table, vex):
    rolled = await table.ana(TEST, dice=LUCK[-9])
    [before] = lines(rolled)
    undone = await table.gm.does("/undo")
    assert lines(rolled) == [f"Undone · ~~{before}~~"]
    await table.gm.taps(undone, "Restore")
    assert lines(rolled) == [before]


@pytest.mark.parametrize(("visibility", "stub"), [("secret", "in secret"), ("blind", "blind")])
async def test_a_concealed_roll_says_nothing_to_the_table_until_it_is_revealed(table, vex, visibility, stub):
    rolled = await table.ana(f"{TEST} visibility:{visibility}", dice=LUCK[0])
    own, public = lines(rolled)
    assert public == f"Vex rolled {stub}."
    assert ("Success" in own) == (visibility == "secret")
    revealed = await table.gm.taps(rolled, "Reveal")
    assert lines(revealed) == ["Vex: Strength · Success · degree +3"]


async def test_it_loses_the_name_of_a_character_that_has_been_hidden(table):
    await table.gm.does("/sheet create name:Shade system:degree npc:true")
    rolled = await table.gm.does(f"{TEST} character:Shade", dice=LUCK[-9])
    [public] = [message for message in rolled.messages if not message.ephemeral]
    assert public.content.startswith("Shade: Strength · Failure")
    await table.gm.does("/sheet hide character:Shade")
    await table.gm.does(f"/undo entry:{rolled.number}")
    assert public.content == "Undone · ~~The GM's: its character is hidden now.~~"


async def test_an_attack_keeps_its_line_beside_a_ping_and_follows_its_defense(table):
    await cast.start(table, "degree")
    await table.gm.does("/campaign rules pings:true")
    attack = await table.gm.does("/degree attack target:Oru character:Bandit 1")
    card = attack.holding("Defend")
    assert card.content.startswith("Bandit 1: attack with ")
    assert card.content.endswith(f" against Oru · Waiting for Defend <@{table.bo.id}>")
    table.dice.free = True
    await table.bo.taps(attack, "Defend")
    assert f" against Oru · {card.embeds[0].title}" in card.content
    assert "Waiting" not in card.content


@pytest.mark.parametrize("in_dm", [False, True])
async def test_a_sacrifice_says_which_way_it_went(table, in_dm):
    line = "/effort roll tn:6 training:2d6"
    if in_dm:
        rolled = await table.cy.in_dm(line, dice=(1, 6, 1))
        assert lines(rolled)[0].endswith(" · undecided")
        await table.cy.member.user.click(rolled.holding("Fail"), label="Fail")
    else:
        rolled = await table.cy.does(line, dice=(1, 6, 1))
        await table.cy.taps(rolled, "Fail")
    assert lines(rolled) == [f"cy: Effort · {rolled.title} · chose to fail"]


async def test_a_request_keeps_its_count_and_hides_its_difficulty(table, vex):
    asked = await table.gm.does("/degree ask attribute:Strength modifier:-3 hidden:true")
    for_the_gm, public = asked.messages
    assert for_the_gm.content.startswith("For the GM: Strength test")
    assert "−3" in for_the_gm.content
    assert public.content == "The GM asks: Strength test · 0 of 1 rolled"
    await table.ana.taps(asked, "Roll", dice=LUCK[5])
    assert public.content == "The GM asks: Strength test · 1 of 1 rolled"


async def test_a_turn_keeps_its_line_beside_a_ping_and_loses_the_ping_once_it_is_over(table):
    started = await cast.start(table, "flux")
    tracker = started.holding("Next")
    await table.gm.does("/campaign rules pings:true")
    passed = await table.gm.does("/fight next")
    assert lines(passed) == [f"Round 1 · Matt's turn <@{table.bo.id}>"]
    assert tracker.content == "Tracker: Round 1 · Matt's turn"
    await table.gm.does("/fight next")
    assert lines(passed) == ["Round 1 · Matt's turn"]


async def test_a_turn_does_not_format_a_name_or_keep_one_that_has_been_hidden(table):
    await cast.start(table, "flux")
    await table.gm.does("/sheet rename character:Bandit 1 name:*@everyone* discord.gg/abc")
    for _ in range(3):
        passed = await table.gm.does("/fight next")
    assert lines(passed) == ["Round 1 · \\*@\u200beveryone\\* discord\u200b.gg/abc's turn"]
    await table.gm.does("/sheet hide character:*@everyone* discord.gg/abc")
    assert not any("everyone" in message.content for message in passed.messages)


async def test_the_card_of_a_tick_has_its_title_as_its_line(table, vex):
    passed = await table.gm.does("/turn next")
    title = passed.title
    assert lines(passed) == [title]
    await table.gm.does("/undo")
    assert lines(passed) == [f"Undone · ~~{title}~~"]


async def test_what_users_typed_gets_no_preview_and_is_cut_short(table):
    name = "discord.gg/abc https://a.example " + "*" * 30
    await table.ana.does(f"/sheet create name:{name} system:degree")
    [line] = lines(await table.ana.does("/degree test attribute:Will", dice=LUCK[5]))
    assert "discord.gg" not in line
    assert "s://" not in line
    assert "*" not in line.replace("\\*", "")
    assert line.endswith("\\*… · Success · degree +5")


def test_pings_fit_beside_the_longest_line():
    players = range(10**18, 10**18 + 100)
    card = pinging(Card(content=escape("*" * 200)), players)
    assert card.content.startswith("\\*\\*")
    assert card.content.endswith(f"<@{card.pings[-1]}>")
    assert length(f"Reversed · ~~{card.content}~~") <= CONTENT
