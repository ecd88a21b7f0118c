"""Effort's boosts, saves, Luck, initiative and attacks."""

import pytest

from tests.fights import cast

SUCCESS, SACRIFICE, BOTCH = (6, 6, 1), (6, 1, 1), (1, 1, 1)


@pytest.fixture
async def seated(table):
    await cast.seat(table, "effort")


@pytest.fixture
async def tracker(table):
    return await cast.start(table, "effort")


def order(tracker):
    lines = tracker.holding("Next").embeds[0].description.split("\n")
    return [line.split("**")[1] for line in lines if line[0] in "▶○✓✘"]


async def test_a_boost_raises_all_three_dice_and_is_paid(table, seated):
    rolled = await table.ana.does("/effort roll tn:6 ability:Dodge boost:2", dice=SUCCESS)
    assert table.dice.drawn[-3:] == [12, 10, 10]
    assert "Body 6/8" in rolled
    await table.ana.does("/effort tag count:1")
    assert "Mind 2/3" in await table.ana.does(
        "/effort roll tn:6 ability:Dodge boost:1 pool:mind", dice=SUCCESS
    )
    assert table.dice.drawn[-3:] == [20, 8, 8]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/effort roll tn:6 ability:Dodge boost:3", "from 0 to 2"),
        ("/effort roll tn:6 ability:Juggling category:Skills boost:1", "needs training"),
        ("/effort roll tn:6 ability:Dodge talent:d12 training:2d10 boost:2", "raise nothing"),
        ("/effort roll tn:6 ability:Dodge pool:Mind", "Add boost"),
        ("/effort roll tn:6 ability:Dodge boost:1 pool:Spirit", "no pool"),
        ("/effort save tn:6 boost:4 pool:Mind", "has 3 points of Mind"),
    ],
)
async def test_a_boost_that_cannot_be_is_refused(table, seated, line, words):
    await table.ana.is_refused(line, words)


async def test_the_worked_save(table, seated):
    """Two points make it 3d8, and 2, 5, 6 against 6 is 1 Effort."""
    saved = await table.bo.does("/effort save tn:6 boost:2", dice=(2, 5, 6))
    assert table.dice.drawn == [8, 8, 8]
    assert saved.title == "Sacrifice · 1 Effort"
    assert "Body 4/6" in saved
    await table.cy.taps(await table.gm.does("/effort ask ability:save tn:3"), "Roll", dice=(1, 3, 4))
    assert table.dice.drawn[3:] == [4, 4, 4]


@pytest.mark.on_postgresql_too
async def test_luck_is_offered_only_when_it_helps_and_acts_once(table, seated):
    assert "Spend Luck" not in (await table.ana("/effort roll tn:9 ability:Dodge", dice=BOTCH)).buttons
    assert "Spend Luck" not in (await table.bo("/effort roll tn:3 ability:Dodge", dice=BOTCH)).buttons
    rolled = await table.ana.does("/effort roll tn:6 ability:Dodge", dice=SACRIFICE)
    await table.bo.cannot_tap(rolled, "Spend Luck", "player, or a GM")
    late = [table.ana.tap_later(rolled, label) for label in ("Spend Luck", "Fail")]
    await table.ana.taps(rolled, "Spend Luck")
    assert rolled.title == "Success · 2 Effort"
    assert "1 → 6 by Luck" in rolled
    assert "Luck 1/2" in rolled
    assert all(reply.refusal for reply in await table.deliver(*late))
    await table.gm.does("/undo")
    assert "Nobody is hurt" in await table.gm("/reserve show")


async def test_basic_has_no_boost_or_luck(table, seated):
    await table.gm.does("/campaign rules mode:basic")
    await table.ana.is_refused("/effort save tn:4 boost:1", "basic")
    assert "Spend Luck" not in (await table.ana("/effort roll tn:6 ability:Dodge", dice=BOTCH)).buttons


async def test_a_misspelt_ability_is_caught_before_it_is_asked(table, seated):
    await table.gm.is_refused("/effort ask ability:Sneek tn:6 category:Skills", "Did you mean Sneak")
    asked = await table.gm.does("/effort ask ability:Scrying tn:2 category:Anima force:true")
    assert "untrained" in await table.ana.taps(asked, "Roll", dice=(2, 2, 2))


async def test_initiative_puts_each_player_before_or_after_the_opponents(table, tracker):
    bandits = [f"Bandit {n}" for n in (1, 2, 3, 4)]
    assert order(tracker) == [*bandits, "Ivy", "Rook", "Tam"]
    assert "against 6" not in tracker.public
    assert "Archery for initiative" in await table.bo.taps(tracker, "Roll", dice=SUCCESS)
    await table.ana.taps(tracker, "Roll", dice=BOTCH)
    undecided = await table.cy.taps(tracker, "Roll", dice=SACRIFICE)
    await table.env.advance_time(2)
    assert order(tracker) == ["Rook", *bandits, "Ivy", "Tam"]
    await table.cy.taps(undecided, "Succeed at a cost")
    await table.env.advance_time(2)
    assert order(tracker) == ["Rook", "Tam", *bandits, "Ivy"]
    assert tracker.title == "Round 1 · Rook's turn"


async def test_an_earlier_fights_request_rolls_nothing(table, tracker):
    await table.gm.does("/fight end")
    await table.gm.does("/fight start who:Bandit 1")
    await table.ana.cannot_tap(tracker, "Roll", "no initiative to roll")


async def test_an_attack_and_a_sacrifice_taken_at_a_cost(table, tracker):
    assert (
        await table.bo.does("/effort attack target:Bandit 1", dice=(*SUCCESS, 4))
    ).title == "Hit · 2 Effort"
    attack = await table.ana.does("/effort attack target:Bandit 1 boost:1", dice=SACRIFICE)
    assert attack.title.startswith("Miss · 1 Effort")
    await table.ana.taps(attack, "Succeed at a cost", dice=[8])
    assert attack.title == "Hit · 1 Effort"
    assert "Bandit 1 is down" in attack
    await table.gm.taps(attack, "Undo")
    shown = await table.gm("/reserve show")
    assert "Body 4/7" in shown
    assert "Ivy" not in shown


async def test_the_player_rolls_against_an_npcs_attack(table, tracker):
    attack = await table.gm.does("/effort attack target:Ivy character:Bandit 1")
    await table.ana.taps(attack, "Defend", dice=(*BOTCH, 5))
    assert attack.title == "Hit · 0 Effort to defend"
    assert "Dodge against a hidden number" in attack.public
    assert "Body 4/8" in attack.public

    await table.ana.taps(attack, "Spend Luck")
    assert "Body" not in (await table.ana("/reserve show")).text
    await table.ana.taps(attack, "Fail")  # the same 5 lands after all
    assert "Body 4/8" in await table.ana("/reserve show")


async def test_defend_asks_which_ability_when_there_is_no_dodge(table, tracker):
    attack = await table.gm.does("/effort attack target:Tam character:Bandit 1")
    asking = await table.cy.taps(attack, "Defend")
    assert "%" not in str(asking.messages[0].components)
    await table.cy.picks(asking, "Brawl")
    await table.cy.picks(asking, "Boost 1 from Body")
    await table.cy.taps(asking, "Roll", dice=SUCCESS)
    await table.env.advance_time(2)
    assert attack.title == "Miss · 2 Effort to defend"
    assert table.dice.drawn[-3:] == [10, 8, 8]


async def test_plain_roll_spends_no_tag_and_roll_with_does(table, seated):
    await table.ana.does("/effort tag count:1")
    await table.ana.taps(await table.gm("/effort ask ability:Dodge tn:6"), "Roll", dice=SUCCESS)
    assert "1 Supernal tag" in await table.ana("/sheet show")

    asked = await table.gm("/effort ask ability:Dodge tn:6")
    await table.gm.cannot_tap(asked, "Roll with…", "None of your characters")
    asking = await table.ana.taps(asked, "Roll with…")
    await table.ana.picks(asking, "Agility +2")
    await table.ana.picks(asking, "Tag, and boost 2 from Mind")
    assert "Chance 82.5%" in asking
    again = table.ana.tap_later(asking, "Roll")
    rolled = await table.ana.taps(asking, "Roll", dice=(20, 4, 1))
    assert "4 + 2 Agility ✓" in rolled.public
    assert "Mind 1/3" in rolled.public
    assert "already rolled" in (await table.deliver(again))[0].refusal


async def test_choices_made_for_a_sheet_that_has_changed_roll_nothing(table, seated):
    asking = await table.ana.taps(await table.gm("/effort ask ability:Dodge tn:6"), "Roll with…")
    await table.ana.does("/sheet remove stat:Agility")
    await table.ana.cannot_tap(asking, "Roll", "has changed")
