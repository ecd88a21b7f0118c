"""Start a campaign, on the welcome card and /help."""

import pytest

from bot.errors import StorageDown
from bot.play import campaigns

pytestmark = pytest.mark.on_postgresql_too


async def start(person):
    return await person.taps(await person("/help"), "Start a campaign")


def filled_in(form):
    name, game = (field["component"] for field in form.result.modal["components"])
    return name.get("value"), [option["value"] for option in game["options"] if option.get("default")]


@pytest.mark.parametrize(("game", "shown"), [("degree", "Game: Degree"), ("several", "Game: none")])
async def test_a_form_starts_a_campaign_even_after_a_restart(table, game, shown):
    form = await start(table.gm)
    await table.restart()
    begun = await table.gm.fills(form, name="Ash*fall*", game=[game])
    assert "Ash*fall* begins" in begun.public
    assert list(begun.buttons) == ["Make a character", "Make an NPC"]
    campaign = await table.ana("/campaign show")
    assert shown in campaign
    assert "GMs: gm" in campaign


async def test_the_command_ends_in_the_same_card(table):
    begun = await table.gm.does("/campaign create name:Ashfall gm:@ana game:flux")
    assert "It plays Flux here, with ana as GM" in begun.public
    assert "Make a character" in begun.buttons


async def test_a_player_is_told_how_to_join_instead(table):
    ana = table.ana
    await ana.cannot_tap(await ana("/help"), "Start a campaign", "Manage Channels", "Make a character")
    await table.gm.does("/campaign create name:Ashfall")
    await ana.cannot_tap(await ana("/help"), "Start a campaign", "already plays Ashfall", "Make a character")


async def test_nothing_is_offered_outside_a_server(table):
    assert not {"Start a campaign", "Make a character"} & set((await table.ana.in_dm("/help")).buttons)


async def test_a_channel_is_taken_from_its_campaign_only_after_a_question(table):
    gm = table.gm
    stale = await start(gm)
    await gm.does("/campaign create name:Ashfall")
    refused = await gm.fills(stale, name="Frost", game=["flux"])
    assert "begun to play Ashfall" in refused.refusal
    assert "already plays Ashfall" in await gm.taps(refused, "Edit again")

    asked = await start(gm)
    assert not asked.public
    first, second = [await gm.taps(asked, "Start a new one here") for _ in range(2)]
    assert "Frost begins" in await gm.fills(first, name="Frost", game=["flux"])
    assert (await gm.fills(second, name="Mire", game=["flux"])).refusal
    assert "already plays Frost" in await gm.taps(asked, "Start a new one here")


async def test_a_gm_is_told_of_characters_in_the_default_campaign(table):
    await table.ana.does("/sheet create name:Vex system:degree")
    asked = await start(table.gm)
    assert "/sheet use" in asked.private
    form = await table.gm.taps(asked, "Start a new one here")
    assert "Ashfall begins" in await table.gm.fills(form, name="Ashfall", game=["degree"])


async def test_the_right_is_checked_when_the_form_is_sent(table):
    keeper = table.seat("keeper", manage_channels=True)
    form = await start(keeper)
    await table.gm.does("/campaign create name:Ashfall")
    assert "belongs to Ashfall" in (await keeper.fills(form, name="Frost", game=["flux"])).refusal


async def test_a_refused_form_reopens_filled_in(table):
    gm = table.gm
    refused = await gm.fills(await start(gm), name="Default Campaign", game=["effort"])
    assert "already a campaign" in refused.refusal
    await table.restart()
    assert filled_in(await gm.taps(refused, "Edit again")) == ("Default Campaign", ["effort"])


async def test_so_does_one_that_the_database_did_not_take(table, monkeypatch):
    def fail(*_):
        raise StorageDown

    form = await start(table.gm)
    monkeypatch.setattr(campaigns, "start", fail)
    failed = await table.gm.fills(form, name="Ashfall", game=["flux"])
    assert filled_in(await table.gm.taps(failed, "Edit again")) == ("Ashfall", ["flux"])
