"""Whatever was guessed about a file can be changed on its preview, so no file needs a second upload."""

import random
import re
import string

import pytest

from bot import limits
from bot.files import sheets_csv, sheets_json
from bot.records.transfer import CharacterData
from bot.rules.sheets import FluxSheet
from tests.commands.test_roster_previews import IMPORT, changes, sample, sheets
from tests.commands.test_sheet_files import characters, csv, is_blocked
from tests.files.test_workbook import workbook
from tests.harness import simulator
from tests.harness.reply import components_of, selects_of


async def imported(person, preview):
    assert not (await person.taps(preview, "Import")).refusal
    return await sheets(person)


@pytest.mark.on_postgresql_too
@pytest.mark.parametrize(
    ("system", "column", "choice", "line"),
    [
        ("degree", "Climbing,2", "Skill", "skill Climbing +2"),
        ("degree", "skill Luck,2", "Attribute", "Luck +2"),
        ("degree", "Beweglichkeit,2", "Agility", "Agility +2"),
        ("degree", "Ammo,6", "Pool", "pool Ammo 6"),
        ("degree", "Age,9", "Attribute", "Age +9"),
        ("degree", "Strength,40", "Note", "note Strength: 40"),
        ("degree", "Strength,40", "Leave it out", "no stats"),
        ("degree", ",2", "Will", "Will +2"),
        ("degree", "NPC,maybe", "Note", "note NPC: maybe"),
        ("degree", "System,Sol", "Note", "note System: Sol"),
        ("flux", "Threat,1/2", "Pool", "pool Threat 2"),
        ("flux", "Fist,3", "Weapon", "weapon Fist 3"),
        ("flux", "Scores,2d6", "Note", "note Scores: 2d6"),
        ("effort", "Sword,3", "Ability (Martial)", "Sword (Martial) 2d8"),
        ("effort", "Agility,5", "Quality", "quality Agility +5"),
        ("effort", "Grip,2", "Strength", "quality Strength +2"),
        ("degree", "Vest,2", "Armor", "stat Armor 2"),
        ("effort", "Picks,Fine", "Tool", "tool Picks +1"),
    ],
)
async def test_a_column_becomes_what_is_chosen(table, system, column, choice, line):
    heading, cell = column.split(",")
    preview = await table.ana.does(
        f"/sheet import system:{system}", file=csv(f"Name,{heading}", f"Vex,{cell}")
    )
    await changes(table.ana, preview, heading or "column B", choice)
    assert f"Vex ({system.title()}): {line}\n" in preview
    assert "🔸" not in preview
    assert list(await imported(table.ana, preview)) == ["Vex"]


async def test_a_choice_outlives_a_restart_and_can_be_taken_back(table):
    ana = table.ana
    preview = await ana.does(IMPORT, file=csv("Name,Climbing,Luck", "Vex,2,1"))
    assert "🔸 Climbing and Luck: attribute · not a standard one" in preview
    await changes(ana, preview, "Climbing", "Skill")
    await table.restart()
    await changes(ana, preview, "Luck", "Leave it out")
    await changes(ana, preview, "Luck", "As it was first read")
    vex = (await imported(ana, preview))["Vex"]
    assert (vex["skills"], vex["attributes"]) == ({"Climbing": 2}, {"Luck": 1})


async def test_a_chosen_kind_overrules_the_sheets_own(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Luck 1")
    preview = await table.ana.does(IMPORT, file=csv("Name,Luck", "Vex,4"))
    await changes(table.ana, preview, "Luck", "Pool")
    vex = (await imported(table.ana, preview))["Vex"]
    assert (vex["attributes"], list(vex["pools"])) == ({}, ["Luck"])


async def test_both_selects_turn_their_pages(table):
    headings = [f"Power {letter}{letter}x" for letter in string.ascii_lowercase]
    file = csv(",".join(["Name", *headings]), "Ivy" + ",1" * len(headings))
    preview = await table.ana.does("/sheet import system:effort", file=file)
    await changes(table.ana, preview, "Power zzx", "Morale")
    assert (await imported(table.ana, preview))["Ivy"]["plain_stats"]["Morale"] == 1


async def test_the_names_can_be_taken_from_another_column(table):
    preview = await table.ana.does(IMPORT, file=csv("Rolle,Wer,Kraft", "Pilot,Vex,3", "Cook,Oru,1"))
    assert "🔸 Rolle: the characters' names" in preview
    await changes(table.ana, preview, "Rolle", "Note")
    assert "🔸 Wer: the characters' names" in preview
    await changes(table.ana, preview, "Kraft", "The characters' names")
    await changes(table.ana, preview, "Wer", "The characters' names")
    found = await imported(table.ana, preview)
    assert (list(found), found["Vex"]["notes"]) == (["Vex", "Oru"], {"Rolle": "Pilot"})


async def test_a_tab_with_no_heading_for_names_can_be_put_back(table):
    book = workbook(Crew=[["Name", "Will"], ["Vex", 3]], Enemies=[["Callsign", "Will"], ["Ogre", 1]])
    preview = await table.gm.does(IMPORT, file=("a.xlsx", book))
    assert ("1 new" in preview, "Enemies is left out" in preview) == (True, True)
    await table.gm.taps(preview, "Put back Enemies")
    await imported(table.gm, preview)
    assert [(each["name"], each["npc"]) for each in await characters(table.gm)] == [
        ("Vex", False),
        ("Ogre", True),
    ]


async def test_the_game_is_asked_for_if_nothing_says_it(table):
    file = csv("Name,Strength", "Vex,3")
    preview = await is_blocked(table.ana, "/sheet import", "Which game", "Vex", file=file)
    await table.ana.taps(preview, "Degree")
    assert (await imported(table.ana, preview))["Vex"]["attributes"] == {"Strength": 3}


async def test_the_campaigns_game_is_a_guess_for_rows_that_name_none(table):
    await table.gm.does("/campaign create name:Ashfall game:degree")
    preview = await table.ana.does(
        "/sheet import", file=csv("Name,System,Strength", "Vex,,3", "Oru,degree,1")
    )
    assert "🔸 Game: Degree" in preview
    await changes(table.ana, preview, "Game", "Flux")
    assert [sheet["system"] for sheet in (await imported(table.ana, preview)).values()] == ["flux", "degree"]


async def test_an_old_encoding_is_named_and_can_be_changed(table):
    preview = await table.ana.does("/sheet import system:flux", file=sample("polish-excel.csv"))
    assert re.search("🔸 Encoding: .* the file is not Unicode, so check “Pawe.”", preview.text)
    await changes(table.ana, preview, "Encoding", "Western European (Windows")
    assert "Pawe³ (Flux)" in preview
    options = [option for part in components_of(preview.messages[0]) for option in part.get("options", ())]
    assert [option["description"] for option in options if option["value"] == "cp1250"] == ["Paweł"]
    assert [option["value"] for option in options if option.get("default")] == ["encoding", "cp1252"]
    await table.ana.picks(preview, "Central European (Windows")
    assert list(await imported(table.ana, preview)) == ["Paweł", "Oru"]


@pytest.mark.parametrize("data", [b"Name\nVex", "Name\nPaweł".encode(), "Name\nPaweł".encode("utf-16")])
async def test_unicode_and_ascii_are_no_guess(table, data):
    assert "🔸" not in await table.ana.does(IMPORT, file=("a.csv", data))


async def test_every_error_is_listed_beside_the_sheets_and_its_rows_can_be_left_out(table):
    file = csv("Name,Strength,Will", "Vex,3,1", *(f"Hand {n},40,1" for n in range(14)), ",1,1")
    places = [f"Row {number}, column B" for number in range(3, 17)]
    preview = await is_blocked(table.ana, IMPORT, "15 errors", *places, "Row 17, column A", file=file)
    assert "Hand 0 (Degree): Will +1" in preview
    [parts] = selects_of(preview.messages[0]).values()
    assert next(iter(parts)) == "⛔ Strength: attribute"
    await table.ana.taps(preview, "Leave out rows with errors")
    stale = table.ana.tap_later(preview, "Import")
    await table.ana.taps(preview, "Put back rows with errors")
    assert "Nothing was imported" in (await table.deliver(stale))[0].refusal
    await table.ana.taps(preview, "Leave out rows with errors")
    assert list(await imported(table.ana, preview)) == ["Vex"]


async def test_of_two_choices_at_once_neither_is_lost_in_silence(table):
    ana = table.ana
    preview = await ana.does(IMPORT, file=csv("Name,Luck,Wits", "Vex,1,2"))
    await ana.picks(preview, "🔸 Luck")
    [message] = preview.messages
    start = list(selects_of(message))[1].rpartition(":")[0]
    taps = [
        simulator.click(table.env, ana.member, table.channel, message, f"{start}:{key}", "kind:skill")
        for key in ("0.1", "0.2")
    ]
    taken = [reply for reply in await table.deliver(*taps) if not reply.refusal]
    assert len((await imported(ana, preview))["Vex"]["skills"]) == len(taken) > 0


async def test_forget_erases_a_preview_that_still_waits_for_its_game(table):
    await table.ana.does("/sheet create name:Vex system:degree")
    await table.gm.does("/sheet import", file=csv("Name,Will", "A\x00b,1", "Vex,1"))
    await table.ana.taps(await table.ana("/forget"), "Delete")
    assert (await table.stored())["drafts"] == []


async def test_a_preview_stores_no_more_than_was_uploaded(table):
    chance = random.Random(1)
    rows = [["Name", *(f"Power {n}" for n in range(20))]]
    rows += [[f"Hand {n}", *(chance.randint(1, 9) for _ in range(20))] for n in range(100)]
    for file in (csv(*(",".join(map(str, row)) for row in rows)), ("a.xlsx", workbook(Crew=rows))):
        await table.ana.does("/sheet import system:flux", file=file)
        [stored] = (await table.stored())["drafts"]
        assert len(stored) < len(file[1])


async def test_a_preview_past_the_limit_is_refused(table, monkeypatch):
    await table.gm.does("/campaign create name:Ashfall")
    await table.gm.does("/sheet create name:Ogre system:flux npc:true")
    export = (await (await table.gm("/campaign export")).files())["campaign.json"]
    monkeypatch.setattr(limits, "DRAFT_BYTES", 200)
    await table.gm.is_refused(IMPORT, "A preview keeps at most", "smaller parts", file=csv("Name", "Vex"))
    await table.gm.is_refused("/campaign import", "A preview keeps at most", file=("a.json", export))


@pytest.mark.parametrize("export", [sheets_csv, sheets_json])
async def test_an_export_that_hardly_compresses_is_within_the_limit_in_proportion(table, export):
    chance = random.Random(1)
    letters = [*string.ascii_letters, *string.digits, *"!#$%&()*./:<>?[]^_{|}~"]
    party = []
    for number in range(3):
        notes = {f"Note {n}": "".join(chance.choices(letters, k=980)) for n in range(60)}
        party.append(CharacterData(name=f"Hand {number}", sheet=FluxSheet(notes=notes)))
    data = export(party)
    await table.ana.does("/sheet import", file=("export", data))
    [stored] = (await table.stored())["drafts"]
    assert len(stored) / len(data) < limits.DRAFT_BYTES / limits.UPLOAD_BYTES
