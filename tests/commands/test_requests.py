"""A GM asks, and each player taps once."""

import pytest

from tests.harness.dice import LUCK


@pytest.fixture
async def asked(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Agility +1, skill Climbing +2")
    await table.bo.does("/sheet create name:Oru, the Quiet system:degree stats:Agility -1")
    await table.gm.does("/campaign rules unskilled:ignored")
    return await table.gm.does("/degree ask attribute:agi skill:Climbing modifier:-1")


async def test_each_rolls_once_from_the_sheet_as_it_is_then(table, asked):
    assert "0 of 2 rolled" in asked.public
    await table.ana.does("/sheet set stats:Agility +3")
    await table.restart()
    assert "Success · degree +4" in await table.ana.taps(asked, "Roll", dice=LUCK[0])
    await table.ana.cannot_tap(asked, "Roll", "already rolled")
    await table.cy.cannot_tap(asked, "Roll")

    failed = await table.bo.taps(asked, "Roll", dice=LUCK[-1])
    assert "Agility −1 (max −1) · reserve 7/10" in failed.public
    for words in ("2 of 2 rolled", "1 Success", "1 Failure", "Oru, the Quiet: Failure · degree −3"):
        assert words in asked.public
    await table.gm.cannot_tap(asked, "Roll for the rest", "Nobody")


async def test_a_flux_request_for_an_action_counts_in_the_chain(table):
    await table.ana.does("/sheet create name:Cleo system:flux stats:Defense 9, CAS 1")
    await table.gm.does("/flux combat state:on")
    contest = await table.gm.does("/flux ask power:def against:9 action:true")
    assert "Action 1 of 1" in await table.ana.taps(contest, "Roll", dice=(5, 5, 3))
    assert "Cleo: Success · net +2" in contest

    check = await table.gm.does("/flux ask need:2 action:true")
    await table.ana.cannot_tap(check, "Roll", "CAS 1")
    await table.gm.does("/turn next")
    await table.ana.taps(check, "Roll", dice=(5, 4, 3))
    assert "Cleo: Failure · net +1" in check


async def test_an_effort_request_keeps_a_tag_and_offers_the_sacrifice(table):
    await table.ana.does("/sheet create name:Ivy system:effort stats:Lockpicking (Skills) 2d8")
    await table.bo.does("/sheet create name:Tam system:effort stats:talent Skills d8")
    await table.ana.does("/effort tag count:1")
    strict = await table.gm.does("/effort ask ability:lock tn:6")
    await table.bo.cannot_tap(strict, "Roll", "Tam", "Lockpicking")
    rolled = await table.gm.taps(strict, "Roll for the rest", dice=(8, 1, 1))
    assert "Ivy: Sacrifice · 1 Effort" in strict
    assert "Tam" in rolled.private
    assert "at a cost" in await table.ana.taps(rolled, "Succeed at a cost")
    assert "1 → 0" in await table.ana.does("/effort tag count:-1")

    lenient = await table.gm.does("/effort ask ability:Lockpicking tn:2 category:Skills who:Tam")
    assert "untrained" in await table.bo.taps(lenient, "Roll", dice=(8, 2, 1))


@pytest.mark.on_postgresql_too
async def test_a_double_tap_rolls_once(table, asked):
    table.dice.script(*LUCK[-5])
    replies = await table.deliver(*(table.ana.tap_later(asked, "Roll") for _ in range(2)))
    assert sorted(bool(reply.refusal) for reply in replies) == [False, True]
    assert "reserve 7/10" in await table.ana("/reserve show")


@pytest.mark.on_postgresql_too
async def test_taps_at_once_are_all_tallied(table, asked):
    table.dice.script(*LUCK[5], *LUCK[5])
    await table.deliver(table.ana.tap_later(asked, "Roll"), table.bo.tap_later(asked, "Roll"))
    assert "2 of 2 rolled" in asked


async def test_the_gm_rolls_for_the_rest_or_closes(table, asked):
    await table.ana.taps(asked, "Roll", dice=LUCK[0])
    assert "rolled by gm" in await table.gm.taps(asked, "Roll for the rest", dice=LUCK[5])
    assert "Oru, the Quiet: Success · degree +3" in asked

    again = await table.gm.does("/degree ask attribute:Will")
    late = table.ana.tap_later(again, "Roll")
    await table.gm.taps(again, "Close")
    assert again.buttons == []
    assert "closed" in (await table.deliver(late))[0].refusal


async def test_who_takes_names_with_commas(table, asked):
    await table.cy.does("/sheet create name:Kit system:degree")
    some = await table.gm.does("/degree ask attribute:Will who:oru, the quiet, ki, Kit")
    assert "0 of 2 rolled" in some
    await table.ana.cannot_tap(some, "Roll")
    await table.gm.is_refused("/degree ask attribute:Will who:Kit, Nobody", "no character")
    await table.gm.is_refused("/flux ask who:Kit", "Degree")
    await table.gm.is_refused("/flux ask", "Flux")


async def test_whoever_is_away_is_skipped(table, asked):
    await table.gm.does("/sheet away character:Vex")
    await table.ana.cannot_tap(asked, "Roll", "away")
    await table.gm.taps(asked, "Roll for the rest", dice=LUCK[5])
    assert "1 of 1 rolled" in asked
    assert "Vex" not in await table.gm.does("/degree ask attribute:Will")
    await table.gm.is_refused("/degree ask attribute:Will who:Vex", "away")

    await table.gm.does("/sheet away character:Vex back:true")
    await table.ana.taps(asked, "Roll", dice=LUCK[0])
    assert "2 of 2 rolled" in asked


async def test_a_character_deleted_meanwhile_rolls_once_it_is_back(table, asked):
    await table.ana.taps(await table.ana("/sheet delete"), "Delete")
    await table.ana.cannot_tap(asked, "Roll", "Vex", "deleted")
    await table.bo.taps(asked, "Roll", dice=LUCK[5])
    assert "Vex: deleted" in asked
    await table.gm.does(f"/undo entry:{asked.number + 1}")
    await table.ana.taps(asked, "Roll", dice=LUCK[0])
    assert "2 of 2 rolled" in asked


@pytest.mark.on_postgresql_too
@pytest.mark.parametrize("luck", [-5, 5], ids=["that did damage", "that changed nothing"])
async def test_an_undone_answer_frees_the_seat_and_cannot_come_back_beside_another(table, asked, luck):
    await table.ana.taps(asked, "Roll", dice=LUCK[luck])
    undone = await table.gm.does(f"/undo entry:{asked.number + 1}")
    assert "0 of 2 rolled" in asked
    await table.ana.taps(asked, "Roll", dice=LUCK[0])
    await table.gm.is_refused(f"/undo entry:{undone.number}", f"Undo #{undone.number + 1} first")

    await table.gm.does(f"/undo entry:{undone.number + 1}")
    await table.gm.does(f"/undo entry:{undone.number}")
    assert ("Vex: Failure · degree −3" if luck < 0 else "Vex: Success · degree +7") in asked


async def test_a_hidden_difficulty_is_for_the_gm(table, asked):
    hidden = await table.gm.does("/degree ask attribute:Agility modifier:-5 reason:ice hidden:true")
    assert hidden.messages[0].ephemeral, "Anyone can inspect the options behind a public reply"
    rolled = await table.ana.taps(hidden, "Roll", dice=LUCK[4])
    assert "Success · degree 0" in rolled.public
    assert not any(words in rolled for words in ("−5", "(ice)", "%"))
    assert "−5 (ice)" in (await table.gm.taps(hidden, "View")).private


async def test_each_who_cannot_roll_is_named(table):
    for person, name in ((table.ana, "Wren"), (table.bo, "Ani")):  # "Ani" is also the start of "Anima"
        await person.does(f"/sheet create name:{name} system:effort")
    asked = await table.gm.does("/effort ask ability:Zap tn:6 category:Anima who:Wren, Ani")
    await table.gm.cannot_tap(asked, "Roll for the rest", "Wren: Anima", "Ani: Anima")


async def test_an_open_request_follows_unskilled_as_it_is_at_the_tap(table):
    await table.gm.does("/campaign create name:Ashfall")
    await table.ana.does("/sheet create name:Scout system:degree stats:skill Tracking +1")
    await table.bo.does("/sheet create name:Clerk system:degree")
    await table.cy.does("/sheet create name:Cook system:degree")
    asked = await table.gm.does("/degree ask attribute:Will skill:Tracking")
    await table.gm.does("/campaign rules unskilled:ignored")
    assert "Clerk: still to roll, without Tracking" in asked
    assert "degree +2" in await table.bo.taps(asked, "Roll", dice=LUCK[2])
    await table.gm.does("/undo entry:6")
    assert "Cook: still to roll, unskilled in Tracking (−10)" in asked
    assert "degree −8" in await table.cy.taps(asked, "Roll", dice=LUCK[2])
