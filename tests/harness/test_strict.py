"""Each rule that the harness adds is broken by a plain discord.py command."""

from io import BytesIO

import discord
import pytest

from bot.cogs.runtime import messages
from bot.ui.card import Button, Card
from tests.harness import simulator
from tests.harness.table import open_table
from tests.harness.test_limits import add, probe


async def upload_at_once(interaction):
    await interaction.response.send_message(file=discord.File(BytesIO(b"x"), "x.txt"))


async def follow_up_in_public(interaction):
    await interaction.response.send_message("For you", ephemeral=True)
    await interaction.followup.send("For all")


async def roll_with_no_text(interaction):
    card = Card("Total 4", buttons=[Button("Again", "again", (1,))])
    await interaction.response.send_message(**messages.new_message(card))


async def send_a_link(interaction):
    await interaction.response.send_message("Join discord.gg/abc")


def show_a_form(item):
    async def show(interaction):
        await interaction.response.send_modal(
            discord.ui.Modal(title="Form", custom_id="same").add_item(item())
        )

    return show


@pytest.mark.parametrize(
    ("run", "complaint"),
    [
        (upload_at_once, "three seconds"),
        (follow_up_in_public, "missing message"),
        (roll_with_no_text, "is blank"),
        (send_a_link, "gets a preview"),
        (show_a_form(lambda: discord.ui.Label(text="Box", component=discord.ui.TextInput())), "old text"),
        (show_a_form(lambda: discord.ui.TextInput(label="Box")), "deprecated"),
    ],
)
async def test_a_breach_fails_the_test(sqlite_url, run, complaint):
    async def twice():
        async with open_table(sqlite_url) as table:
            await add(table, probe(run=run))
            await table.ana("/probe")
            await table.ana("/probe")

    with pytest.raises(AssertionError, match=complaint):
        await twice()


async def test_an_edit_needs_view_channel(table):
    card = (await table.ana("/roll dice:d6", dice=[1])).messages[0]
    await simulator.deny(table.env, table.channel, view_channel=False)
    with pytest.raises(discord.Forbidden):
        await (
            table.bot.get_partial_messageable(card.channel_id).get_partial_message(card.id).edit(content="x")
        )


async def test_a_card_pings_only_those_it_names(table):
    async def call(interaction):
        card = Card(content=f"<@{table.ana.id}> <@{table.bo.id}> @everyone", pings=pings)
        await interaction.response.send_message(**messages.new_message(card))

    await add(table, probe(run=call))
    for pings in ([table.ana.id], []):
        await table.ana("/probe")
        allowed = table.env.backend.http_requests[-1].json["data"]["allowed_mentions"]
        assert (allowed["parse"], allowed.get("users", [])) == ([], pings)


async def test_a_private_thread_is_closed_to_the_bot_until_it_is_added(table):
    thread = await simulator.open_thread(table.env, table.channel, only_for=[table.ana])
    card = (await table.ana("/roll dice:d6", dice=[1], channel=thread)).messages[0]
    as_the_bot = table.bot.get_partial_messageable(thread.id)
    with pytest.raises(discord.Forbidden):
        await as_the_bot.send("x")
    with pytest.raises(discord.Forbidden):
        await as_the_bot.get_partial_message(card.id).edit(content="x")
    await simulator.add_the_bot_to(table.env, thread)
    await as_the_bot.get_partial_message(card.id).edit(content="x")
    assert card.content == "x"
