"""Rosters as people keep them."""

import pickle

import pytest

from bot.errors import Refusal
from tests.files.test_workbook import workbook
from tests.files.uploading import SAMPLES, party, read_rosters, refusal, upload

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
        ("flux", "Chance", ("50%",), "Chance 50"),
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
        ("degree", "Luck", ("1", "11", "3"), "stat Luck 1"),
        ("degree", "Ammo", ("6/6", "2"), "pool Ammo 6"),
        ("degree", "Ammo", ("6 each turn",), "pool Ammo 6 each turn"),
        ("degree", "Load", ("Strength × 2",), "stat Load = Strength × 2"),
        ("degree", "Appearance", ("tall",), "note Appearance: tall"),
        ("flux", "Speed", ("30 ft",), "Speed 30"),
        ("flux", "Defense", ('"14 (mail, shield)"',), "Defense 14"),
        ("flux", "CR", ("1/4", "3"), "note CR: 1/4"),
        ("flux", "Range", ("10-30",), "note Range: 10-30"),
        ("flux", "HP", ("12/14/9",), "note HP: 12/14/9"),
        ("flux", "Rolled", ("12 / 14 / 9",), "note Rolled: 12 / 14 / 9"),
        ("flux", "Best at", ("Strength", "Agility"), "note Best at: Strength"),
        ("flux", "Best at", ("Strength/Agility",), "note Best at: Strength/Agility"),
        ("flux", "Gear", ("sword + 2 daggers",), "note Gear: sword + 2 daggers"),
        ("flux", "Parry", ('"1.500"',), "note Parry: 1.500"),
        ("effort", "Sword", ("2d8",), "Sword (Skills) 2d8"),
        ("effort", "Stealth", ("Apprentice", "3"), "Stealth (Skills) 2d6"),
        ("flux", "Saves", ("Strength +4",), "note Saves: Strength +4"),
        ("flux", "HP", ("2d6+2",), "note HP: 2d6+2"),
        ("flux", "Def", ("1d4", "3"), "note Def: 1d4"),
        ("flux", "HP", ("9 (2d6+2)",), "HP 9"),
        ("flux", "Health (HP)", ("48",), "HP 48"),
        ("degree", "Strength", ("2d6-2d6",), "note Strength: 2d6-2d6"),
        ("degree", "Armour", ("1d4",), "note Armour: 1d4"),
        ("degree", "Armour", ("2",), "stat Armor 2"),
        ("degree", "HP", ("2d6",), "note HP: 2d6"),
        ("effort", "Agility", ("2",), "quality Agility +2"),
        ("effort", "Agility", ("5", "1"), "quality Agility +1"),
        ("effort", "Agility", ("3", "-1"), "quality Agility +3"),
        ("effort", "Axe", ("1d8+1",), "weapon Axe 1d8+1"),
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
    ("system", "label", "lines"),
    [
        ("degree", "Skills", ["Agility +2", "skill Picks +1", "stat Armor 2", "skill Defense +5"]),
        ("effort", "Tools", ["quality Agility +2", "tool Picks +1", "stat Armor 2", "stat Defense 5"]),
        ("flux", "Weapons", ["Agility 2", "Picks 1", "Armor 2", "Defense 5"]),
    ],
)
def test_a_label_leaves_a_standard_name_its_kind(system, label, lines):
    text = f",{label},,,\nName,Picks,Agi,Armor,Defense\nVex,1,2,2,5"
    assert sorted(party(text, system)["Vex"]) == sorted(lines)


def test_every_row_and_formula_follows_a_standard_name():
    text = "Name,Health (HP),Str,Lift\nA,9,3,Str × 2\nB,8,4,Str × 3"
    assert party(text, "flux")["B"] == ["HP 8", "Strength 4", "Lift = Strength × 3"]


@pytest.mark.parametrize(
    ("system", "text", "place"),
    [
        ("degree", "Name,Strength\nVex,14\nOru,15", "Row 2, column B “Strength”"),
        ("degree", "Name,skill Climbing\nVex,2.5", "Row 2, column B “skill Climbing”"),
        ("flux", "Name;Attack\nCleo;1.500", "Row 2, column B “Attack”"),
        ("effort", "Name,Sword (Martial)\nIvy,9", "Row 2, column B “Sword (Martial)”"),
        ("degree", "Name,Species,Notes\nOru, the Quiet,Elf,pilot", "Row 2, column D: “pilot” has no heading"),
    ],
)
def test_a_wrong_number_under_a_sure_heading_is_an_error(system, text, place):
    assert place in refusal(text, system)


@pytest.mark.parametrize(
    ("system", "heading", "cells", "last"),
    [
        ("degree", "Luck", ("1", "3", "two"), "note Luck: two"),
        ("degree", "Str.", ("1", "high"), "note Str: high"),
        ("degree", "skill Climbing", ("1", "good"), "note skill Climbing: good"),
        ("flux", "Attack", ("1", "Combat + Sped"), "note Attack: Combat + Sped"),
        ("flux", "Attack", ("1", "2024-01-02"), "note Attack: 2024-01-02"),
        ("flux", "Threat", (*"1" * 50, "0.5"), "note Threat: 0.5"),
        ("effort", "Sword (Martial)", ("2d8", "good"), "note Sword Martial: good"),
    ],
)
def test_a_cell_that_cannot_be_read_is_a_note_among_stats(system, heading, cells, last):
    text = "\n".join([f"Name,{heading}", *(f"Hand {n},{cell}" for n, cell in enumerate(cells))])
    first, *_, odd = upload(text, system)
    assert (first.character.sheet.notes, first.noted_columns) == ({}, ())
    assert (odd.character.sheet.lines(), odd.noted_columns) == ([last], (1,))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Weapon,Range,DMG\nVex,Pistol,near,2d6", ["weapon Pistol 2d6", "note Range: near"]),
        ("Weapon 1,Damage 1,Weapon 2,Damage 2\nVex,Axe,d8,Bow,d6", ["weapon Axe d8", "weapon Bow d6"]),
        ("Will,Axe\nVex,1,d8 + Will", ["Will +1", "weapon Axe d8 + Will"]),
        ("Will,Weapon,Damage\nVex,1,Axe,d8 + Will", ["Will +1", "weapon Axe d8 + Will"]),
        ("Weapon name,Weapon damage\nVex,Axe,d8", ["weapon Axe d8"]),
        ("Weapon,Damage\nVex,Net,\nOru,Axe,d8", ["note Weapon: Net"]),
        ("Weapon,Damage\nVex,Net,holds\nOru,Axe,d8", ["note Weapon: Net", "note Damage: holds"]),
    ],
)
def test_a_weapon_and_its_damage_make_one_entry(text, lines):
    assert sorted(party(f"Name,{text}")["Vex"]) == sorted(lines)


@pytest.mark.parametrize(
    "text",
    [
        "Player name,Class,Callsign,Strength\nAna,Pilot,Vex,3\nBo,Pilot,Oru,1",
        "Strength,Username,Name of your hero\n3,Ana,Vex\n1,Bo,Oru",
        "Name,Character,Strength\nAna,Vex,3\nBo,Oru,1",
        "Die Crew\nSpieler,Wer,Kraft\nAna,Vex,3\nBo,Oru,1",
        "Vex,3,2\nOru,1,1",
        "Callsign,Type,Aim\nVex,PC,3\nOru,PC,1",
        "Labels,Values\nCrew member name,Aim\n,(points)\nVex,3\nOru,1",
        "Vex\nOru",
    ],
)
def test_names_under_no_sure_heading_are_found_and_marked_as_a_guess(text):
    assert list(party(text)) == ["Vex", "Oru"]
    assert [column.guess for column in roster(text).columns.values() if column.use == "name"] != [""]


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
