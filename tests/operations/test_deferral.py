"""Who sees an answer that the database has kept waiting."""

import pytest

from tests.harness import simulator
from tests.harness.dice import LUCK
from tests.harness.waiting import SILENT, late


@pytest.fixture(autouse=True)
async def vex(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")


async def test_late_commands_keep_their_visibility(table):
    public = await late(table, table.ana("/degree test attribute:Strength", dice=LUCK[0]))
    assert "Success" in public.public
    assert "Success" not in public.private

    secret = await late(table, table.ana("/degree test attribute:Strength visibility:secret", dice=LUCK[0]))
    assert "Success" in secret.private
    assert "Vex" in secret.public
    assert "Success" not in secret.public

    private = await late(table, table.ana("/sheet delete"))
    assert "Delete Vex?" in private.private
    assert not private.public

    refused = await late(table, table.ana("/degree test attribute:Strength character:Nobody"))
    assert "Nobody" in refused.refusal


async def test_late_clicks_leave_their_card_alone_unless_they_replace_it(table):
    turn, question = await table.gm("/turn next"), await table.ana("/sheet delete")
    card = turn.text

    refused = await late(table, table.bo.taps(turn, "Next turn"), SILENT)
    assert "Only a GM" in refused.private
    assert turn.text == card
    [following] = (await late(table, table.gm.taps(turn, "Next turn"), SILENT)).result.followups
    assert not following.ephemeral

    deleted = await late(table, table.ana.taps(question, "Delete"), SILENT)
    assert question.text == "Deleted."
    assert "Vex" in deleted.public


async def test_a_late_form_is_saved_or_handed_back_in_private(table):
    bad, good = await table.ana("/sheet edit"), await table.ana("/sheet edit")
    refused = await late(table, table.ana.submits(bad, "Strength lots"))
    assert "Strength lots" in refused.private
    assert not refused.public
    assert "Strength" in (await late(table, table.ana.submits(good, "Strength +5"))).public


async def test_a_form_too_late_to_open_is_offered_by_a_button(table):
    offer = await late(table, table.ana("/sheet edit"))
    assert not offer.public
    assert "Strength +3" in str((await table.ana.taps(offer, "Open the form")).result.modal)


async def test_the_answer_gets_through_when_the_deferral_did_not(table):
    table.env.inject_error("POST", "/interactions/*/callback", status=503)
    assert "Success" in (await late(table, table.ana("/degree test attribute:Strength", dice=LUCK[0]))).public


async def test_a_repeat_that_defers_does_not_think_for_ever(table):
    result, payload = table.ana.run_later("/reserve damage attribute:Strength amount:1")
    table.env.inject_error("POST", "/interactions/*/callback", status=503, times=4)  # every try

    async def deliver():
        simulator.emit(table.env, [payload])
        await table.env.settle()

    await deliver()
    await table.restart()
    await late(table, deliver())
    assert "/log has it" in result.response.content
