"""Rosters as people keep them."""

import pickle

import pytest

from bot.errors import Refusal
from bot.files import read_rosters
from tests.files.test_workbook import workbook
from tests.files.uploading import SAMPLES, party, refusal, upload

VEX = {"Vex": ["Strength +3", "Agility -2"]}
STRONG = {"Vex": ["Strength +3"]}
NOTES = ["note Player: Ana", "note Species: Human", "note Notes: pilot"]


def sample(name):
    return (SAMPLES / "rosters" / name).read_bytes()


def roster(text, system="degree"):
    [only] = read_rosters(text.encode(), "party.csv", system)
    return only


@pytest.mark.parametrize(
    ("name", "system", "expected"),
    [
        ("text-columns.csv", "degree", {"Vex": ["Strength +3", *NOTES]}),
        ("text-columns.csv", "flux", {"Vex": ["Strength 3", *NOTES]}),
        ("character-heading.csv", "degree", VEX),
        ("abbreviated-with-point.csv", "degree", VEX),
        ("dash-for-none.csv", "degree", STRONG),
        ("row-number-column.csv", "degree", STRONG),
        ("numbered-heading.csv", "flux", {"Ogre": ["Attack 1: 12", "Attack 2: 9"]}),
        ("group-row.csv", "degree", VEX),
        ("one-sheet-down-the-page.csv", "flux", {"Cleo": ["Strength 6", "Combat 7", "Defense 11"]}),
        ("strict-open-xml.xlsx", "degree", STRONG),
    ],
)
def test_the_samples(name, system, expected):
    assert party(sample(name), system) == expected


@pytest.mark.parametrize(
    "text",
    [
        *(f"{heading},Str,Agi\nVex,3,-2" for heading in ("Character Name", "PC", "Имя", "**Name**", "Name:")),
        ",Strength,Agility\nVex,3,-2",
        "Callsign,Strength,Agility\nVex,3,-2",
        "Characters\nName,Strength,Agility\nVex,3,-2",
        "Character,Attributes,\nName,Strength,Agility\nVex,3,-2",
        *(f"{heading},Name,Strength,Agility\n1.,Vex,3,-2\n2.,,,\n3.,,," for heading in ("No.", "ID", "")),
        *(f"Name,Strength,Agility,Will,Luck\nVex,3,-2,{mark},{mark}" for mark in ("—", "n/a", "None", "?")),
        "No.,Name,Strength,Agility\n1.0,Vex,3E+00,-2.0\nTotal,,3,-2",
        "Name,NPC?,Strength,Agility\nVex,FALSE,3,-2\n,FALSE,0,0",
        "Name,Strength,Agility\nThe crew,,\nVex,3,-2\nTotal:,3,-2\nLast updated: May,,",
        "#,Name,Strength,Agility\nHarbour gang,,,\n1,Vex,3,-2",
        "Name,Strength,Agility\nName,Strength,Agility\nVex,3,-2",
        "```\nName,Strength,Agility\nVex,3,-2\n```",
        "Name,Strength,Agility,\nVex,3,-2,ask Ana",
        "Name,Vex\nStrength,3\nAgility,-2",
        "Name:,Vex\nAttributes,\nStrength:,3\nAgility:,-2",
        "Stat,Vex\nStrength,3\nAgility,-2",
        "Vex\nStrength,3\nAgility,-2",
        "Character sheet\nName: Vex\nStrength,3\nAgility,-2",
        "Name,Strength (STR),AGI [Agility]\n,(-10 to 10),(-10 to 10)\n*Crew*,-,-\nVex,3,-2",
        ",Vex\nStrength,3\nAgility,-2",
        "Field,Value\nName,Vex\nSystem,degree\nStrength,3\nAgility,-2",
    ],
)
def test_other_spellings_of_one_roster(text):
    assert party(text) == VEX


def test_characters_side_by_side():
    assert party("Name,Vex,Oru\nStrength,3,\nWill,,1\nAgility,-2,") == VEX | {"Oru": ["Will +1"]}
    assert "Column C, row 2 “Strength”" in refusal("Name,Vex,Oru\nStrength,3,11\nAgility,1,1")
    assert list(party("Name,Cleo\nSpecies,Human\nPyrokinesis,6", "flux")) == ["Cleo"]


def test_people_named_like_stats_are_still_people():
    assert list(party("Name,Luck\nWill,1")) == ["Will"]
    assert list(party("Name,Strength,Agility\nSpeed,1,1\nHero,2,2")) == ["Speed", "Hero"]


@pytest.mark.parametrize(
    ("yes", "no"),
    [("x", ""), ("✓", "-"), ("WAHR", "FALSCH"), ("VRAI", "FAUX"), ("ИСТИНА", "ЛОЖЬ"), ("1", "0")],
)
def test_words_for_true_and_false(yes, no):
    rows = upload(f"Name,NPC,Will\nOgre,{yes},1\nVex,{no},1")
    assert [row.character.npc for row in rows] == [True, False]


def test_other_columns_that_mark_npcs():
    assert upload(sample("npc-x.csv"))[0].character.npc
    assert upload("Name,NPC,Hidden\nWyrm,1,1")[0].character.hidden
    assert party("Name,Hidden\nVex,-1") == {"Vex": ["Hidden -1"]}
    rows = upload("Name,Type,Hidden,Game\nOgre,NPC,,flux\nWyrm,NPC,yes,flux\nVex,PC,no,degree", None)
    assert [(r.character.npc, r.character.hidden) for r in rows] == [
        (True, False),
        (True, True),
        (False, False),
    ]


@pytest.mark.parametrize(
    ("system", "heading", "cells", "first"),
    [
        ("degree", "Notes", ("pilot", "3"), "note Notes: pilot"),
        ("degree", "Home", ("Dock 9", "Mars", "7"), "note Home: Dock 9"),
        ("degree", "Joined", ("2024-01-02",), "note Joined: 2024-01-02"),
        ("flux", "Joined", ("2/1/2024",), "note Joined: 2/1/2024"),
        ("flux", "Chance", ("50%",), "note Chance: 50%"),
        ("flux", "Appearance", ("tall",), "note Appearance: tall"),
        ("degree", "Height", ("1.85",), "note Height: 1.85"),
        ("degree", '"Race, class"', ('"Elf,\nscout"',), "note Race class: Elf, scout"),
        ("degree", "Age", ("9", "34"), "stat Age 9"),
        ("degree", "Sanity", ("50", "65"), "stat Sanity 50"),
        ("degree", "HP", ("12/15",), "pool HP 15"),
        ("effort", "Level", ("3",), "stat Level 3"),
        ("degree", "pool Ammo", ("12",), "pool Ammo 12"),
        ("flux", "Longsword", ("2d8",), "weapon Longsword 2d8"),
        ("degree", "note Mood", ("-",), "note Mood: -"),
    ],
)
def test_what_a_column_becomes(system, heading, cells, first):
    text = "\n".join([f"Name,{heading}", *(f"Hand {n},{cell}" for n, cell in enumerate(cells))])
    assert party(text, system)["Hand 0"] == [first]


def test_notes_that_share_a_heading_or_run_long():
    read = roster(f"Name,Notes,Notes\nVex,one,{'long ' * 500}")
    notes = read.rows[0].character.sheet.notes
    assert (notes["Notes"], len(notes["Notes 2"])) == ("one", 900)
    assert "cut at 900 letters in Row 2" in read.remarks[0]


def test_a_label_above_the_headings_gives_them_their_keyword():
    text = ",Attributes,Skills,,\nName,Will,Climbing,Stealth,Notes\nVex,1,2,3,pilot"
    assert party(text)["Vex"] == ["Will +1", "skill Climbing +2", "skill Stealth +3", "note Notes: pilot"]


@pytest.mark.parametrize(
    ("system", "text", "place"),
    [
        ("degree", "Name,Luck\nVex,1\nOru,two\nZoë,3", "Row 3, column B “Luck”"),
        ("degree", "Name,Luck\nVex,1\nOru,two", "Row 3, column B “Luck”"),
        ("degree", "Name,Luck\nVex,1\nOru,11\nZoë,3", "Row 3, column B “Luck”"),
        ("degree", "Name,Str.\nVex,high", "Row 2, column B “Str.”"),
        ("degree", "Name,Strength\nVex,14\nOru,15", "Row 2, column B “Strength”"),
        ("degree", "Name,skill Climbing\nVex,good", "Row 2, column B “skill Climbing”"),
        ("degree", "Name,Vex,Player,Ana\nStrength,3,Luck,2\nAgility,2,Wits,1", "Column C, row 2 “Strength”"),
        ("flux", "Name,Attack\nCleo,high", "Row 2, column B “Attack”"),
        ("flux", "Name,Combat,Parry\nCleo,1,Combat + Sped", "Row 2, column C “Parry”"),
        ("flux", "Name;Parry\nCleo;1.500\nMatt;2.500", "Row 2, column B “Parry”"),
        ("effort", "Name,Sword (Martial)\nIvy,good", "Row 2, column B “Sword (Martial)”"),
        ("effort", "Name,Sword\nIvy,3\nRook,2", "Row 2, column B “Sword”"),
        ("degree", "Name,Species,Notes\nOru, the Quiet,Elf,pilot", "Row 2, column D: “pilot” has no heading"),
    ],
)
def test_a_slip_is_not_a_note(system, text, place):
    assert place in refusal(text, system)


def test_every_problem_is_listed_up_to_ten():
    said = refusal("Name,NPC,Will,Speed\nVex,maybe,11,fast\n,,1,2\nOru,,1,2.5")
    assert "5 problems" in said
    for place in ("2, column B", "2, column C", "2, column D", "3, column A", "4, column D"):
        assert f"Row {place}" in said
    many = refusal("Name,Will\n" + "".join(f"Hand {n},11\n" for n in range(50)))
    assert ("more than 10" in many, many.count("Row ")) == (True, 10)


def test_a_bad_number_is_not_blamed_on_the_sums_that_use_it():
    assert "column C" not in refusal("Name,Combat,Attack\nCleo,2.5,Combat + 1", "flux")


def test_a_character_with_no_stats_is_told_from_a_label():
    assert list(party("Name,Will\nVex,3\nOru,\nZoë,1\nVillains,\nOgre,1\nBo Reyes,")) == [
        "Vex",
        "Oru",
        "Zoë",
        "Ogre",
        "Bo Reyes",
    ]


def test_a_second_table_on_a_tab_has_its_own_headings():
    text = "Name,Strength\nVex,3\n\nVillains\nName,Will\nOgre,1"
    assert party(text) == STRONG | {"Ogre": ["Will +1"]}


def test_each_tab_has_its_own_problems():
    book = workbook(
        Party=[["Name", "Will"], ["Vex", 3]], Gear=[["Name", "Speed"], ["Cart", 40]], Log=[["hi"]]
    )
    people, gear = read_rosters(book, "party.xlsx", "degree")
    assert (people.title, people.rows[0].problems) == ("Party", ())
    assert "Row 2 of “Gear”, column B" in gear.rows[0].problems[0]
    assert "not read: Log" in people.omissions[0]


OLD_HEADINGS = "pool Size,• Strength,Str.,Format,NPC?"


@pytest.mark.parametrize(
    "text",
    [
        f"Name,System,NPC,{OLD_HEADINGS}\nVex,degree,,1,2,3,2,1",
        f"\ufeffName,System,{OLD_HEADINGS}\r\nVex,degree,1,2,3,2,1\r\n",
    ],
)
def test_an_export_of_the_first_release_keeps_its_meaning(text):
    [vex] = upload(text, None)
    assert vex.character.sheet.attributes == dict(zip(OLD_HEADINGS.split(","), (1, 2, 3, 2, 1), strict=True))


def test_a_column_that_the_first_release_could_not_read_has_todays_meaning():
    text = "Name,System,NPC,Will,Species,weapon Pistol\nVex,degree,,1,Human,2d6"
    assert party(text)["Vex"] == ["Will +1", "weapon Pistol 2d6", "note Species: Human"]


def test_the_format_column_gives_todays_meaning():
    text = "Name,System,NPC,Format,pool Size\nVex,degree,,threefold-2,1"
    assert party(text)["Vex"] == ["pool Size 1"]
    assert upload(text)[0].character.sheet.pool_sizes() == {"Size": 1}
    assert "newer format" in refusal(text.replace("-2", "-4"))


def test_results_and_refusals_can_cross_to_another_process():
    read = read_rosters(sample("gear-tab.xlsx"), "a.xlsx", "degree")
    assert pickle.loads(pickle.dumps(read)) == read
    with pytest.raises(Refusal) as caught:
        upload("Name" + "," * 20_000)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
