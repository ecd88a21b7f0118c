"""Characters by number, without accents and by @mention, and autocomplete's labels in place of its values."""

import discord
import pytest

from tests.harness.dice import LUCK
from tests.harness.reply import Reply

pytestmark = pytest.mark.on_postgresql_too


async def test_a_number_in_a_name_matches_whole(table):
    gm = table.gm
    await gm.does("/sheet create name:Bandit system:degree count:10")
    await gm.does("/sheet rename character:Bandit 1 name:Chief")
    await gm.is_refused("/reserve damage character:Bandit 1 attribute:Will amount:3", "no character")
    await gm.is_refused("/degree ask attribute:Will who:Bandit 1", "no character")
    await gm.does("/campaign create name:Season 12")
    await gm.is_refused("/campaign bind name:Season 1", "no campaign")


async def test_a_character_is_found_without_its_accents(table):
    for name in ("Zoë", "René", "Rene", "Léa", "Lèa"):
        await table.ana.does(f"/sheet create name:{name} system:degree")
    for typed, meant in {"zoe": "Zoë", "rene": "Rene", "rené": "René"}.items():
        assert (await table.bo(f"/sheet show character:{typed}")).title == meant
    await table.bo.is_refused("/sheet show character:lea", "Léa or Lèa")
    assert list(await table.bo.is_offered("/sheet show", "character", "zoe")) == ["Zoë"]


async def test_a_character_is_found_by_its_players_mention(table):
    gm, ana, bo = table.gm, table.ana, table.bo
    await ana.does("/sheet create name:Vex system:degree")
    await bo.does("/sheet create name:Oru system:degree")
    assert (await bo(f"/sheet show character:<@{ana.id}>")).title == "Vex"
    await ana.does("/sheet create name:Cleo system:flux")
    await bo.is_refused(f"/sheet show character:<@!{ana.id}>", "Vex or Cleo")
    assert "Vex" in await gm(f"/degree test attribute:Will character:<@{ana.id}>", dice=LUCK[0])
    await bo.is_refused(f"/degree test attribute:Will character:<@{ana.id}>", "someone else's")
    asked = await gm.does(f"/degree ask attribute:Will who:<@{ana.id}> <@{bo.id}>")
    assert ("Vex" in asked, "Oru" in asked) == (True, True)
    await ana.does("/sheet use character:Cleo")
    assert (await bo(f"/sheet show character:<@{ana.id}>")).title == "Cleo"
    await gm.is_refused(f"/sheet show character:<@{table.cy.id}>", "no character")
    elsewhere = table.guild.create_text_channel("elsewhere")
    await gm.does("/campaign create name:Ashfall", channel=elsewhere)
    await gm.is_refused(f"/sheet show character:<@{bo.id}>", "no character", channel=elsewhere)


@pytest.fixture
async def stocked(table):
    for line in [
        "/sheet create name:Cleo system:flux stats:Attack 1300, Defense 9, Max Ward -2",
        "/sheet create name:Vex system:degree stats:Strength +3, Old Grit -1, skill Rock Climbing +1",
        "/sheet create name:Ivy system:effort stats:Long Sword (Martial) 2, quality Might 2, tool Axe 1",
        "/reserve damage character:Vex attribute:Strength amount:2",
        "/campaign create name:Ash Fall",
        "/campaign unbind",
    ]:
        await table.gm.does(line)
    return table


async def test_every_label_that_is_offered_reaches_its_command_as_its_value(stocked, monkeypatch):
    gm, received, unlike = stocked.gm.member, {}, set()
    filler = {discord.AppCommandOptionType.string: "1", discord.AppCommandOptionType.user: gm}

    async def callback(_cog, interaction, **options):
        received.update(options)
        await interaction.response.send_message("Received")

    for name, command in stocked.commands().items():
        monkeypatch.setattr(command, "_callback", callback)
        whose = {"flux": "Cleo", "effort": "Ivy"}.get(name.split()[0], "Vex")
        given = {
            p.display_name: whose if p.name in ("character", "target") else filler.get(p.type, 1)
            for p in command.parameters
            if p.required or p.name in ("character", "target")
        } | {p.display_name: p.choices[0].value for p in command.parameters if p.required and p.choices}
        for option in command.parameters:
            # Discord's client sends only a number for an option that takes one.
            if not (option.autocomplete and option.type is discord.AppCommandOptionType.string):
                continue
            others = {key: value for key, value in given.items() if key != option.display_name}
            choices = await gm.autocomplete(stocked.channel, name, option.display_name, "", **others)
            for choice in [c for c in choices if c["name"] != c["value"]] or choices[:1]:
                Reply(
                    await gm.slash(stocked.channel, name, **others, **{option.display_name: choice["name"]})
                )
                assert received[option.name] == choice["value"], (name, option.name, choice)
                if choice["name"] != choice["value"]:
                    unlike.add(option.name)
    assert unlike >= {"power", "against", "attribute", "skill", "ability", "quality", "tool", "stat"}


async def test_a_label_rolls_as_its_value(stocked):
    label = (await stocked.gm.is_offered("/degree test", "attribute", "str"))["Strength"]
    assert "reserve 8/10" in label
    assert "Strength +3" in await stocked.gm(f"/degree test attribute:{label}", dice=LUCK[0])
    assert "Max Ward −2" in await stocked.gm("/flux odds power:Max Ward −2 against:1")


async def test_a_label_beyond_the_first_25_choices_is_accepted(table):
    stats = ", ".join(f"Lore of {first}{second} 7" for first in "abcdef" for second in "abcdef")
    await table.ana.does(f"/sheet create name:Cleo system:flux stats:{stats}")
    assert "Lore of ff 7" in await table.ana("/flux odds power:Lore of ff 7 against:7")


async def test_no_label_is_another_stats_name(table):
    await table.ana.does("/sheet create name:Cleo system:flux stats:Attack: 1, Attack 1: 500")
    offered = await table.ana.is_offered("/flux odds", "power")
    assert offered == {"Attack": "Attack", "Attack 1": "Attack 1 500"}
    assert "Attack 1 500" in await table.ana("/flux odds power:Attack 1 against:7")
