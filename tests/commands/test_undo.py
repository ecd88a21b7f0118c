"""Undo of each kind of entry, and what stands in its way."""

import pytest

from tests.harness.dice import LUCK

pytestmark = pytest.mark.on_postgresql_too


@pytest.fixture
async def vex(table):
    await table.gm.does("/campaign create name:Ashfall")
    return await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3, Will +1")


async def state(table):
    """The campaign as its export gives it: sheets, conditions, house rules and turn."""
    return (await (await table.gm.does("/campaign export")).files())["campaign.json"]


async def hit(table, amount, attribute="Strength"):
    return await table.gm.does(f"/reserve damage attribute:{attribute} amount:{amount} character:Vex")


KINDS = [
    ("/degree test attribute:Strength modifier:-3 character:Vex", LUCK[-10]),
    ("/reserve damage attribute:Will amount:14 character:Vex bleed:2", ()),
    ("/reserve heal character:Vex", ()),
    ("/reserve stabilize character:Vex", ()),
    ("/effort tag count:2 character:Ivy", ()),
    ("/effort roll tn:4 ability:Lockpicking character:Ivy", (20, 8, 8)),
    ("/flux effect effect:dampened character:Cleo", ()),
    ("/flux effect effect:harmonized character:Cleo remove:true", ()),
    ("/flux check character:Cleo", (5, 5, 4)),
    ("/flux combat state:off", ()),
    ("/turn next count:3", ()),
    ("/sheet away character:Vex", ()),
    ("/sheet set stats:Strength +1, skill Climbing +2 character:Vex", ()),
    ("/sheet remove stat:Will character:Vex", ()),
    ("/sheet rename name:Vexa character:Vex", ()),
    ("/sheet copy name:Twin character:Vex", ()),
    ("/sheet give player:@cy character:Vex", ()),
    ("/sheet create name:Bandit system:degree count:3", ()),
    ("/sheet reveal character:Shade", ()),
    ("/campaign rules bleed_stacks:false mode:basic", ()),
]


async def test_each_kind_is_undone_restored_and_undone_again(table, vex):
    gm = table.gm
    await table.bo.does("/sheet create name:Ivy system:effort stats:Lockpicking (Skills) 2d8")
    await table.cy.does("/sheet create name:Cleo system:flux stats:Attack 9, CAS 3")
    await gm.does("/sheet create name:Shade system:degree hidden:true")
    await gm.does("/reserve damage attribute:Strength amount:8 character:Vex bleed:1")
    await gm.does("/effort tag count:1 character:Ivy")
    await gm.does("/flux effect effect:harmonized character:Cleo rounds:2")
    await gm.does("/flux combat state:on")
    await gm.does("/flux check character:Cleo", dice=(5, 5, 4))
    before = await state(table)

    for line, dice in KINDS:
        done = await gm.does(line, dice=dice)
        after = await state(table)
        assert after != before, line
        undone = await gm.taps(done, "Undo")
        assert await state(table) == before, line
        await gm.taps(undone, "Restore")
        assert await state(table) == after, line
        await gm.does("/undo")
        assert await state(table) == before, line


async def test_undo_takes_the_bleed_too_and_stays_in_the_log(table, vex):
    worst = await table.ana("/degree test attribute:Strength modifier:-3", dice=LUCK[-10])
    undone = await table.gm.does("/undo")
    assert "Strength +3 (max +3) · reserve 10/10\n" in undone.public
    log = await table.bo("/log")
    assert f"undone in #{undone.number}" in log
    assert f"Undid #{worst.number}" in log
    await table.gm.cannot_tap(worst, "Undo", "already undone", f"#{undone.number}")


async def test_a_deleted_character_comes_back_bleeding(table, vex):
    await table.gm.does("/reserve damage attribute:Strength amount:2 character:Vex bleed:1")
    await table.ana.taps(await table.ana("/sheet delete"), "Delete")
    deletion = vex.number + 2
    turn = await table.gm.does("/turn next")
    assert "Vex" not in turn
    await table.gm.is_refused(f"/undo entry:{vex.number + 1}", f"#{deletion} deleted Vex")

    await table.gm.does(f"/undo entry:{deletion}")
    assert "reserve 7/10 · bleeding 1" in await table.gm.taps(turn, "Next turn")
    await table.ana.does("/sheet set stats:Will +2")


async def test_an_undo_that_would_duplicate_a_name_says_which(table, vex):
    await table.ana.taps(await table.ana("/sheet delete"), "Delete")
    await table.bo.does("/sheet create name:VEX system:flux")
    await table.gm.is_refused(f"/undo entry:{vex.number + 1}", "VEX")


async def test_only_a_later_change_to_the_same_thing_blocks(table, vex):
    first, will, second = await hit(table, 2), await hit(table, 1, "Will"), await hit(table, 3)
    await table.gm.cannot_tap(first, "Undo", f"Undo #{second.number} first")
    await table.gm.cannot_tap(vex, "Undo", f"Undo #{second.number} first")
    await table.gm.taps(second, "Undo")
    await table.gm.taps(first, "Undo")
    shown = await table.ana("/reserve show character:Vex")
    assert "Strength +3 (max +3) · reserve 10/10" in shown
    assert "Will +1 (max +1) · reserve 9/10" in shown
    await table.gm.cannot_tap(vex, "Undo", f"Undo #{will.number} first")


async def test_an_edit_made_in_another_campaign_blocks_and_a_hit_there_does_not(table, vex):
    other = table.guild.create_text_channel("other")
    await table.gm.does("/campaign create name:Elsewhere", channel=other)
    edit, here = await table.ana.does("/sheet set stats:Will +2"), await hit(table, 2)
    await table.ana.does("/sheet use", channel=other)
    await table.ana.does("/reserve damage attribute:Strength amount:5", channel=other)
    later = await table.ana.does("/sheet set stats:Will +3", channel=other)
    await table.gm.cannot_tap(edit, "Undo", f"#{later.number} in Elsewhere")
    assert "reserve 10/10" in await table.gm.taps(here, "Undo")
    assert "reserve 5/10" in await table.ana("/reserve show", channel=other)


async def test_a_blocked_restore_names_the_undo_that_is_in_the_way(table, vex):
    await hit(table, 2)
    await hit(table, 3)
    of_second, of_first = await table.gm.does("/undo"), await table.gm.does("/undo")
    await hit(table, 4)
    await table.gm.does("/undo")
    await table.gm.is_refused(f"/undo entry:{of_second.number}", f"Undo #{of_first.number} first")
    await table.gm.does(f"/undo entry:{of_first.number}")
    assert "reserve 5/10" in await table.gm.does(f"/undo entry:{of_second.number}")


async def test_a_restored_entry_is_the_latest_change(table, vex):
    await hit(table, 3)
    undone = await table.gm.does("/undo")
    await hit(table, 1, "Will")
    await table.gm.does(f"/undo entry:{undone.number}")
    assert "Strength +3 (max +3) · reserve 10/10" in await table.gm.does("/undo")
    assert "Will +1 (max +1) · reserve 10/10" in await table.gm.does("/undo")


async def test_undo_pressed_twice_applies_once(table, vex):
    await hit(table, 2)
    second = await hit(table, 3)
    replies = await table.deliver(*(table.gm.tap_later(second, "Undo") for _ in range(2)))
    assert sorted(bool(reply.refusal) for reply in replies) == [False, True]
    assert "reserve 8/10" in await table.ana("/reserve show")


async def test_what_cannot_be_undone_is_explained(table):
    gm = table.gm
    founded = await gm.does("/campaign create name:Ashfall")
    await gm.is_refused("/undo", "Nothing")
    for number in (0, -1, 99, 2**53 - 1):
        await gm.is_refused(f"/undo entry:{number}", "no entry")
    rolled = await gm.does("/roll dice:d6", dice=[3])
    for reply in (founded, rolled, await gm.does("/campaign gm member:@bo")):
        assert "Undo" not in reply.buttons
        await gm.is_refused(f"/undo entry:{reply.number}", "changed nothing")


async def test_bare_undo_takes_answers_and_requests_in_order_and_asks_before_deleting(table, vex):
    gm = table.gm
    await table.bo.does("/sheet create name:Oru system:degree")
    asked = await gm.does("/degree ask attribute:Will")
    await table.ana.taps(asked, "Roll", dice=LUCK[-5])
    await table.bo.taps(asked, "Roll", dice=LUCK[5])
    await gm.taps(asked, "Close")
    await gm.does("/roll dice:d6", dice=[3])
    await gm.is_refused(f"/undo entry:{asked.number}", f"Undo #{asked.number + 3} first")
    for number in range(asked.number + 3, asked.number - 1, -1):
        assert (await gm.does("/undo")).title == f"Undone · #{number}"
    await table.ana.cannot_tap(asked, "Roll", "undone")

    before = await table.stored()
    question = await gm.does("/undo")
    assert ("deletes Oru" in question.private, question.public) == (True, "")
    assert await table.stored() == before
    deleted = await gm.taps(question, "Delete")
    assert "Oru" not in await gm("/sheet list")
    await gm.cannot_tap(question, "Delete", "already undone")
    await gm.taps(deleted, "Restore")
    assert "Oru" in await gm("/sheet list")


async def test_restoring_a_deletion_asks_too(table, vex):
    await table.ana.taps(await table.ana("/sheet delete"), "Delete")
    assert "deletes Vex" in (await table.gm.taps(await table.gm.does("/undo"), "Restore")).private
    assert "Vex" in await table.gm("/sheet list")


async def test_a_sacrifice_is_undone_alone_or_with_its_roll(table):
    gm, bo = table.gm, table.bo
    await bo.does("/sheet create name:Ivy system:effort stats:Lockpicking (Skills) 2d8")
    await bo.does("/effort tag count:1")
    rolled = await bo.does("/effort roll tn:8 ability:Lockpicking", dice=(20, 1, 1))
    await bo.taps(rolled, "Fail")
    of_choice = await gm.does("/undo")
    assert "chose to fail" in of_choice
    assert "undecided" in await bo("/log")
    assert "Supernal tag" not in await bo("/sheet show")

    await table.deliver(bo.tap_later(rolled, "Succeed at a cost"))
    await gm.cannot_tap(of_choice, "Restore", f"Undo #{of_choice.number + 1} first")
    of_roll = await gm.does(f"/undo entry:{rolled.number}")
    assert "Supernal tags 0 → 1" in of_roll
    assert (await bo("/log")).text.count(f"undone in #{of_roll.number}") == 2
    await gm.taps(of_roll, "Restore")
    log = await bo("/log")
    assert f"undone in #{of_roll.number}" not in log
    assert "Sacrifice · 1 Effort · chose to succeed at a cost" in log
    assert (await gm.does("/undo")).title == f"Undone · #{of_choice.number + 1}"


async def test_a_blind_roll_is_undone_with_what_its_reveal_did(table, vex):
    blind = await table.ana.does("/degree test attribute:Strength visibility:blind", dice=LUCK[-7])
    await table.gm.taps(blind, "Reveal")
    undone = await table.gm.does("/undo")
    assert (undone.title, "reserve 10/10" in undone) == (f"Undone · #{blind.number}", True)
    assert "reserve 6/10" in await table.gm.taps(undone, "Restore")

    harmless = await table.ana.does("/degree test attribute:Strength visibility:blind", dice=LUCK[5])
    await table.gm.taps(harmless, "Reveal")
    assert (await table.gm.does("/undo")).title == f"Undone · #{blind.number}"


@pytest.mark.parametrize("command", ["heal", "stabilize"])
async def test_a_bleed_that_comes_back_says_what_it_missed(table, vex, command):
    gm = table.gm
    await gm.does("/reserve damage attribute:Strength amount:2 bleed:2 character:Vex")
    await gm.does(f"/reserve {command} character:Vex")
    assert "missed" not in await gm.does("/undo")
    stopped = await gm.does(f"/reserve {command} character:Vex")
    await gm.does("/turn next count:2")
    await gm.does("/sheet away character:Vex")
    await gm.does("/turn next count:4")
    await gm.does("/sheet away character:Vex back:true")
    await gm.does("/turn next")
    undone = await gm.taps(stopped, "Undo")
    assert "Strength missed 3 ticks" in undone
    assert "deal the 6" in undone
