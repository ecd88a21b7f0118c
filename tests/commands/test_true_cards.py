"""Cards and refusals that must say where a character plays, what it has left, and what stays."""

import pytest

from tests.commands.test_campaign_files import exported, upload


@pytest.fixture
async def vex(table):
    await table.gm.does("/campaign create name:Ashfall")
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength 3, pool Ammo 6, pool Grit 2")


async def test_a_label_is_accepted_after_its_number_has_changed(table, vex):
    label = (await table.ana.is_offered("/degree odds", "attribute", "Str"))["Strength"]
    await table.ana.does("/reserve damage attribute:Strength amount:12")
    assert "Strength +2" in await table.ana.does(f"/degree odds attribute:{label}")
    await table.ana.is_refused("/degree odds attribute:Strength +5", "Strength +5")


async def test_a_sheet_shows_what_is_left_in_every_pool(table, vex):
    await table.ana.does("/reserve damage attribute:Ammo amount:2")
    shown = await table.ana.does("/sheet show")
    assert (shown.text.count("Ammo 4/6"), shown.text.count("Grit 2/2")) == (1, 1)


async def test_in_the_wrong_channel_the_characters_campaign_is_named(table, vex):
    unbound = table.guild.create_text_channel("lobby")
    refused = await table.gm("/sheet set character:Vex stats:Will 1", channel=unbound)
    assert "It plays in Ashfall" in refused.refusal
    assert "but in Ashfall" in await table.gm("/sheet delete character:Vex", channel=unbound)
    assert "but in" not in await table.gm("/sheet delete character:Vex")


async def test_the_undo_of_an_import_says_who_leaves(table, vex):
    await table.gm.does("/turn next")
    file, _ = await exported(table.gm)
    await table.gm.taps(await table.gm("/campaign delete"), "Delete")
    await table.gm.does("/campaign import", file=upload(file))
    assert "Vex leaves the party" in await table.gm.does("/undo")


async def test_a_note_that_is_one_stats_name_is_not_said_to_name_another(table):
    await table.ana.does("/sheet create name:Cleo system:flux stats:Attack 5, Attack Bonus 1")
    rolled = await table.ana.does("/roll dice:d20 Attack", dice=[4])
    assert ("Attack is in the note" in rolled, "Bonus" in rolled) == (True, False)


async def test_an_empty_npc_cell_does_not_make_a_hidden_npc_public(table):
    await table.gm.does("/sheet create name:Wyrm system:degree hidden:true")
    preview = await table.gm.does("/sheet import system:degree", file=("a.csv", b"Name,NPC,Will\nWyrm,,2\n"))
    assert ("Update the NPC" in preview.buttons, "Import" in preview.buttons) == (True, False)
