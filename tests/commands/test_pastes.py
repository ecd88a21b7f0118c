"""The preview of typed and pasted stats, through the bot."""

import pytest

from tests.commands.test_forms import in_the_box, many
from tests.commands.test_stats import text_of
from tests.harness.reply import selects_of
from tests.making.filling import begin, through

NOTES = "Vex\nStrength 3 (+1 in the suit)\n\nSkills:\nClimbing +1\nSanity 2\n\nGear: rope, 2 torches"


@pytest.fixture
async def ana(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Will 2")
    return table.ana


async def paste(person, text):
    return await person.submits(await person("/sheet edit"), text)


async def sheets_and_log(table):
    stored = await table.stored()
    return stored["sheets"], stored["entries"]


@pytest.mark.on_postgresql_too
async def test_a_guess_is_shown_changed_and_saved_across_a_restart(table, ana):
    before = await sheets_and_log(table)
    preview = await paste(ana, NOTES)
    assert preview.public == ""
    assert "🔸 skill Sanity +2 · under “Skills”" in preview
    assert "🔸 Strength +3 · “+1 in the suit” left out" in preview
    assert "🔸 Left out: “Vex” · the character's name" in preview
    assert "Taken off the sheet: Will +2" in preview

    await table.restart()
    await ana.picks(preview, "🔸 skill Sanity")
    await ana.picks(preview, "Will +2")
    await ana.picks(preview, "🔸 note Gear")
    await ana.picks(preview, "Leave it out")
    assert "Taken off" not in preview
    assert await sheets_and_log(table) == before

    saved = await ana.taps(preview, "Save")
    assert "Climbing" in saved.public
    assert await text_of(ana, "Vex") == "Strength +3\nWill +2\nskill Climbing +1"
    await ana.cannot_tap(preview, "Save", "was saved")
    await table.gm.taps(saved, "Undo")
    assert await text_of(ana, "Vex") == "Will +2"


async def test_a_title_can_be_kept_as_a_note_and_a_note_made_a_stat(ana):
    preview = await paste(ana, "# The Bold\nWill 1\n\nGear:\nCredits 400")
    await ana.picks(preview, "🔸 Left out")
    await ana.picks(preview, "note Notes: The Bold")
    await ana.picks(preview, "🔸 note Gear")
    await ana.picks(preview, "stat Credits 400")
    await ana.taps(preview, "Save")
    assert await text_of(ana, "Vex") == "Will +1\nstat Credits 400\nnote Notes: The Bold"


async def test_true_errors_block_save_and_are_all_listed(ana):
    preview = await paste(ana, "Strength 40\nWill 11\nGear: rope")
    assert "2 problems" in preview
    assert "⛔ Strength 40" in preview
    assert "⛔ Will 11" in preview
    assert "Save" not in preview.buttons
    await ana.picks(preview, "⛔ Strength 40")
    await ana.picks(preview, "Leave it out")
    assert "Save" not in preview.buttons
    form = await ana.taps(preview, "Edit again")
    assert in_the_box(form) == "Strength 40\nWill 11\nGear: rope"
    await ana.submits(form, "Strength 4\nGear: rope")
    await ana.taps(preview, "Save")
    assert await text_of(ana, "Vex") == "Strength +4\nnote Gear: rope"


async def test_errors_in_the_grammar_are_refused_together(ana):
    await ana.is_refused("/sheet set stats:Strength 40, Will 11", "“Strength 40”", "“Will 11”")


async def test_a_preview_never_overwrites_a_later_change_and_hands_its_text_back(table, ana):
    preview = await ana("/sheet set stats:Gear: rope")
    await table.gm.does("/sheet set character:Vex stats:Will 1")
    await ana.cannot_tap(preview, "Save", "has changed", "Gear: rope")
    assert "Gear: rope" in await ana.taps(preview, "Cancel")
    assert (await table.stored())["drafts"] == []


async def test_a_preview_needs_the_rights_that_its_command_did(table, ana):
    preview = await ana("/sheet set stats:Gear: rope")
    await table.gm.does("/campaign rules lock_sheets:true")
    await ana.cannot_tap(preview, "Save", "GM")


async def test_forget_erases_a_preview_of_their_sheet(table, ana):
    await table.gm("/sheet set character:Vex stats:Gear: rope")
    assert len((await table.stored())["drafts"]) == 1
    await ana.taps(await ana("/forget"), "Delete")
    assert (await table.stored())["drafts"] == []


@pytest.mark.parametrize(
    ("label", "expected"), [("Raise it by 1", "Strength 9"), ("Set it to 1", "Strength 1")]
)
async def test_a_sign_on_a_flux_stat_asks(table, label, expected):
    await table.ana.does("/sheet create name:Cleo system:flux stats:Strength 8")
    asked = await table.ana("/sheet set stats:Strength +1")
    assert "The sheet has Strength 8" in asked.private
    assert "Save" not in asked.buttons
    await table.ana.taps(asked, label)
    assert await text_of(table.ana, "Cleo") == expected


async def test_an_answer_that_shows_an_error_goes_back_to_the_preview(ana):
    asked = await ana("/sheet set stats:Strenght 30")
    await ana.taps(asked, "Use Strength")
    assert "⛔ Strenght 30 · Strength must be from −10 to +10" in asked
    assert await text_of(ana, "Vex") == "Will +2"


async def test_one_answer_settles_every_quality(table):
    asked = await table.ana("/sheet create name:Ivy system:effort stats:Agility 5, Faith 2, Gear: rope")
    await table.ana.picks(asked, "🔸 quality Faith")
    await table.ana.picks(asked, "Modifier")
    await table.ana.taps(asked, "Save")
    assert await text_of(table.ana, "Ivy") == "quality Agility +5\nquality Faith +2\nnote Gear: rope"


async def test_an_attribute_given_as_its_dice_is_rolled_in_public(ana):
    asked = await ana("/sheet set stats:Strength 2d6-2d6, Speed 2d6 - 2d6")
    rolled = await ana.taps(asked, "Roll it", dice=(6, 5, 2, 1, 1, 1, 3, 3))
    assert "for a character's sheet" in rolled.public
    assert await text_of(ana, "Vex") == "Will +2\nStrength +8\nSpeed -4"
    await ana.cannot_tap(asked, "Roll it", "was saved")


async def test_an_npcs_dice_and_guesses_reach_no_player(table):
    asked = await table.gm("/sheet create name:Lich system:degree hidden:true stats:Will 2d6-2d6")
    rolled = await table.gm.taps(asked, "Roll it", dice=(6, 5, 2, 1))
    seen = asked.public + rolled.public + (await table.ana("/log")).text
    assert "Lich" not in seen
    assert "Will" not in seen


async def test_a_new_attribute_is_saved_and_can_be_made_a_skill_or_a_standard_one(ana):
    saved = await ana.does("/sheet set stats:G-Movement -4, Beweglichkeit 4")
    assert "G-Movement and Beweglichkeit are new attributes" in saved.private
    await ana.picks(saved, "skill G-Movement -4")
    await ana.picks(saved, "Agility +4")
    assert await text_of(ana, "Vex") == "Will +2\nAgility +4\nskill G-Movement -4"
    assert "has changed" in (await ana.picks(saved, "Speed +4")).refusal
    offered = [label for options in selects_of(saved.messages[-1]).values() for label in options]
    assert not any(label.startswith("Will") for label in offered)


async def test_the_largest_preview_is_paged(ana):
    preview = await ana(f"/sheet set stats:Skills:\n{many(190, 22)}")
    assert "Check 190 guesses" in preview
    assert "Edit again" not in preview.buttons
    await ana.picks(preview, "More…")
    await ana.picks(preview, "🔸 skill P24")
    await ana.picks(preview, "pool P24")
    await ana.taps(preview, "Save")
    [shown] = (await (await ana("/sheet show")).files()).values()
    assert shown.decode().count("skill P") == 189


@pytest.mark.on_postgresql_too
async def test_a_second_tap_makes_no_more_npcs(table):
    asked = await table.gm("/sheet create name:Bandit system:degree stats:Strenght 1 count:2 hidden:true")
    replies = await table.deliver(*(table.gm.tap_later(asked, "Use Strength") for _ in range(2)))
    assert [reply.public for reply in replies] == ["", ""]
    assert set(await table.gm.is_offered("/log", "character")) == {"Bandit 1", "Bandit 2"}
    assert "Bandit" not in await table.ana("/sheet list")


async def test_a_new_players_pasted_sheet_outlives_a_refusal_and_a_restart(table, ana):
    bo = table.bo
    walk = await bo.taps(await bo.taps(await bo("/play"), "Make a character"), "Degree")
    refused = await bo.fills(await bo.taps(walk, "Paste a sheet"), name="Vex", stats=NOTES)
    assert "already" in refused.refusal
    await table.restart()
    form = await bo.taps(refused, "Edit again")
    assert [label["component"]["value"] for label in form.result.modal["components"]] == ["Vex", NOTES]
    saved = await bo.taps(await bo.fills(form, name="Oru", stats=NOTES), "Save")
    assert "Oru created" in saved.public
    assert "skill Climbing +1" in await text_of(bo, "Oru")


async def test_a_gm_who_is_dismissed_cannot_save_an_npcs_preview(table):
    await table.gm.does("/campaign create name:Frost")
    await table.gm.does("/campaign gm member:@bo")
    preview = await table.bo("/sheet create name:Wolf system:flux npc:true like:starter stats:Strength +1")
    await table.gm.does("/campaign gm member:@bo remove:true")
    await table.bo.cannot_tap(preview, "Raise it by 1", "GM")
    await table.gm.does("/campaign gm member:@bo")
    await table.bo.taps(preview, "Raise it by 1")
    assert "Endurance 5\nStrength 6" in await text_of(table.bo, "Wolf")


async def test_choices_outlast_edit_again_and_a_later_preview(ana):
    preview = await paste(ana, "Strength 12\nPilot +4\nGear: rope")
    await ana.picks(preview, "🔸 Pilot")
    await ana.picks(preview, "skill Pilot")
    assert "Use Strength" in (await ana("/sheet create name:Oru system:degree stats:Strenght 1")).buttons
    await ana.submits(await ana.taps(preview, "Edit again"), "Strength 2\nPilot +4\nGear: rope")
    await ana.taps(preview, "Save")
    assert await text_of(ana, "Vex") == "Strength +2\nskill Pilot +4\nnote Gear: rope"


@pytest.mark.on_postgresql_too
async def test_only_the_latest_ten_previews_are_kept(table, ana):
    first, second, *_ = [await ana(f"/sheet set stats:Gear: rope {count}") for count in range(11)]
    assert len((await table.stored())["drafts"]) == 10
    await ana.cannot_tap(first, "Save", "has expired")
    assert "rope 1" in (await ana.taps(second, "Save")).public


@pytest.mark.parametrize("known", ["No", "Yes"])
async def test_a_pasted_npc_is_hidden_unless_the_gm_says_otherwise(table, known):
    walk = await begin(table.gm, "Degree", "Make an NPC")
    saved = await through(table.gm, walk, "Paste a sheet", name="Traitor", sheet="Will +2", players=known)
    assert not saved.public
    assert ("Traitor" in await table.ana("/sheet list")) == (known == "Yes")


async def test_a_name_with_its_group_in_brackets_imports_as_that(table):
    file = ("cast.csv", b"Name,Will\nVex,1\nGoblin (NPC),2\nBoss (hidden),3\n")
    await table.gm.taps(await table.gm("/sheet import system:degree", file=file), "Import")
    assert "Boss · Degree · hidden NPC" in await table.gm("/sheet list")
    seen = await table.ana("/sheet list")
    assert "Goblin · Degree · NPC" in seen
    assert "Boss" not in seen
