"""Rosters from a wiki, a form or a GM's notes."""

import pytest

from tests.files.uploading import party, read_rosters, upload

BOTH = {"Vex": ["Strength +3", "Agility -2"], "Oru": ["Strength +1"]}


@pytest.mark.parametrize(
    "text",
    [
        "# Crew, so far\n\n| Name | Strength | Agility |\n"
        "|---|:-:|--:|\n| **Vex** | 3 | -2 |\n| Oru | 1 | |\n\nMore soon",
        "Name | Strength | Agility\r\n--- | --- | ---\r\nVex | 3 | -2\r\nOru | 1 | -\r\n",
        "Name|Strength|Agility\nVex|3|-2\nOru|1|\n",
        "What is your character's name?,Strength (1-5),Agility [-3 to +3]\nVex,3,-2\nOru,1,\n",
        "Name,Strength,Agility\n1. Vex,3,-2\n2. Oru,1,\n",
    ],
)
def test_it_is_read_as_a_clean_file_is(text):
    assert party(text) == BOTH


def test_a_bar_or_a_number_may_be_part_of_a_name():
    assert list(party("Name,Will\nA|B,1\n2. Oru,1\n")) == ["A|B", "2. Oru"]
    assert list(party("| Name | Will |\n|--|--|\n| A\\|B | 1 |\n")) == ["A|B"]


def test_a_list_of_skills_or_weapons_is_a_note():
    assert party('Name,Skills,Weapon\nVex,"Climbing +2, Stealth +1",Pistol 2d6+2\n') == {
        "Vex": ["note Skills: Climbing +2, Stealth +1", "note Weapon: Pistol 2d6+2"]
    }


def test_a_heading_may_give_its_kind_in_brackets():
    assert party("Name,Climbing (skill),Ammo [pool]\nVex,2,12\n") == {
        "Vex": ["skill Climbing +2", "pool Ammo 12"]
    }


def test_the_rows_below_a_label_such_as_npcs_are_npcs():
    rows = upload("Name,Will\nNPCs,\nOgre,1\nHARBOUR GANG,\nRat,2\nPlayers,\nVex,3\n")
    assert {row.character.name: row.character.npc for row in rows} == {
        "Ogre": True,
        "Rat": True,
        "Vex": False,
    }


def test_words_in_brackets_after_a_number_are_left_out_and_marked():
    text = "Name,HP,AC\nOgre,45 (6d10+12),15 (chain mail)\nRat,7,12\n"
    assert party(text, "flux") == {"Ogre": ["HP 45", "AC 15"], "Rat": ["HP 7", "AC 12"]}
    [roster] = read_rosters(text.encode(), "party.csv", "flux")
    assert "“(chain mail)”, is left off" in roster.columns[2].guess
