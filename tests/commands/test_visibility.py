"""Secret and blind rolls, View and Reveal."""

import pytest

from tests.harness.dice import LUCK

FAILED = "Failure · degree −2"
BLIND = "/degree test attribute:Strength visibility:blind"


@pytest.fixture(autouse=True)
async def party(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")
    await table.bo.does("/sheet create name:Cleo system:flux stats:CAS 2")
    await table.cy.does("/sheet create name:Ivy system:effort stats:Lockpicking (Skills) 2d8")


async def test_a_secret_roll_is_seen_by_its_roller_and_the_gm_until_revealed(table):
    secret = await table.ana("/degree test attribute:Strength visibility:secret", dice=LUCK[-5])
    assert secret.messages[0].ephemeral
    assert FAILED in secret.private
    assert "Vex" in secret.public
    assert FAILED not in secret.public
    for person in (table.ana, table.gm):
        assert FAILED in (await person.taps(secret, "View")).private
    await table.bo.cannot_tap(secret, "View")

    await table.restart()
    revealed = await table.ana.taps(secret, "Reveal")
    assert FAILED in revealed.public
    assert "reserve 8/10" in await table.bo("/reserve show")
    await table.gm.cannot_tap(secret, "Reveal", "already revealed")
    assert FAILED in await table.bo("/log")
    assert (await table.gm.does(f"/undo entry:{secret.number + 1}")).title == f"Undone · #{secret.number}"


async def test_a_gms_secret_roll_leaves_no_trace_until_revealed(table):
    before = (await table.ana("/log")).text
    secret = await table.gm("/roll dice:d20 visibility:secret", dice=[17])
    assert secret.public == ""
    assert (await table.ana("/log")).text == before
    assert "Total 17" in (await table.gm.taps(secret, "Reveal")).public
    assert "Total 17" in await table.ana("/log")


@pytest.mark.on_postgresql_too
async def test_blind_damage_waits_for_one_reveal(table):
    blind = await table.ana(BLIND, dice=LUCK[-5])
    assert FAILED not in blind
    assert "Vex" not in await table.ana("/reserve show")
    assert FAILED in (await table.gm.taps(blind, "View")).private
    await table.ana.does("/reserve damage attribute:Strength amount:1")

    replies = await table.deliver(*(table.gm.tap_later(blind, "Reveal") for _ in range(2)))
    [revealed] = [reply for reply in replies if not reply.refusal]
    assert FAILED in revealed.public
    assert "reserve 7/10" in revealed.public
    undone = await table.gm.taps(revealed, "Undo")
    assert "reserve 9/10" in undone
    assert "reserve 7/10" in await table.gm.does(f"/undo entry:{undone.number}")


async def test_a_blind_roll_can_be_withdrawn_restored_and_then_revealed(table):
    blind = await table.ana(BLIND, dice=LUCK[-5])
    undone = await table.gm.does(f"/undo entry:{blind.number}")
    assert FAILED not in undone.public
    await table.gm.cannot_tap(blind, "Reveal", "undone")
    restored = await table.gm.does(f"/undo entry:{undone.number}")
    assert "reserve 8/10" in await table.gm.taps(blind, "Reveal")
    assert "reserve 10/10" in await table.gm.does(f"/undo entry:{restored.number}")
    await table.gm.is_refused(f"/undo entry:{restored.number}", "already undone")


async def test_a_blind_action_joins_the_chain_only_if_revealed_in_its_turn(table):
    await table.gm.does("/flux combat state:on")
    first = await table.bo("/flux check visibility:blind", dice=(2, 2, 3))
    second = await table.bo("/flux check visibility:blind", dice=(2, 2, 3))
    assert "chain" not in await table.bo("/sheet show")
    assert "Action 1 of 2" in await table.gm.taps(first, "Reveal")
    await table.bo.is_refused("/flux check", "chain")

    await table.gm.does("/turn next")
    await table.gm.taps(second, "Reveal")
    assert "Action 1 of 2" in await table.bo("/flux check", dice=(5, 5, 3))


@pytest.mark.parametrize("before", [[], ["on"]])
async def test_a_blind_roll_from_before_this_combat_is_no_action_in_it(table, before):
    for state in before:
        await table.gm.does(f"/flux combat state:{state}")
    blind = await table.bo("/flux check visibility:blind", dice=(2, 2, 3))
    for state in ["off"] * len(before) + ["on"]:
        await table.gm.does(f"/flux combat state:{state}")
    assert "Action" not in await table.gm.taps(blind, "Reveal")
    assert "Action 1 of 2" in await table.bo("/flux check", dice=(5, 5, 3))


@pytest.mark.parametrize("visibility", ["public", "secret", "blind"])
async def test_the_roller_hears_that_the_roll_was_in_the_default_campaign(table, visibility):
    side = table.guild.create_text_channel("side")
    await table.gm.does("/campaign create name:Ashfall", channel=side)
    await table.ana.does("/sheet use", channel=side)
    reply = await table.ana(f"/degree test attribute:Strength visibility:{visibility}", dice=LUCK[0])
    assert reply.text.count("default campaign, not in Ashfall") == 1


async def test_a_blind_sacrifice_waits_but_its_tag_is_spent(table):
    await table.cy.does("/effort tag count:1")
    blind = await table.cy("/effort roll tn:6 ability:Lockpicking visibility:blind", dice=(20, 1, 1))
    assert "Fail" not in blind.buttons + (await table.gm.taps(blind, "View")).buttons
    assert "Supernal" not in await table.cy("/sheet show")
    revealed = await table.gm.taps(blind, "Reveal")
    assert revealed.title == "Sacrifice · 1 Effort"
    assert not (await table.cy.taps(revealed, "Fail")).refusal


async def test_a_blind_roll_outlives_its_character(table):
    blind = await table.ana(BLIND, dice=LUCK[-5])
    await table.ana.taps(await table.ana("/sheet delete"), "Delete")
    assert FAILED in (await table.gm.taps(blind, "Reveal")).public
    await table.gm.does("/undo")
    assert "reserve 10/10" in await table.ana("/reserve show character:Vex")


async def test_a_blind_roll_needs_a_gm_to_see_it(table):
    assert "server" in (await table.ana.in_dm("/roll dice:d6 visibility:blind")).refusal
