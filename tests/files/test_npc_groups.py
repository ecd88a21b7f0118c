"""Tabs, titles, labels and columns that tell NPCs from players."""

import pytest

from tests.files.test_workbook import workbook
from tests.files.uploading import kinds

OGRE = [["Name", "Will"], ["Ogre", 1]]
NAMES = {
    "npc": [
        "NPCs", "npc", "NPC's", "N.P.C.s", "NPC list", "NPCs2", "Town NPCs", "Non-player characters",
        "Enemies", "ENEMY STATS", "Monsters", "Villains", "Bestiary", "Act 2 Bosses",
        "NPCs (not hidden)", "Gegner", "НПС",
    ],
    "hidden": [
        "Hidden NPCs", "HiddenNPCs", "hidden_npcs", "Secret NPCs", "NPCs (hidden)", "NPCs - GM only",
        "Hidden", "Secret villains", "GM only", "NPCs hidden from players", "Unrevealed enemies",
    ],
    "player": ["Party", "Crew", "PCs", "Monster Hunters", "The Secret Seven", "Hidden Valley", "No NPCs"],
}  # fmt: skip


@pytest.mark.parametrize(("name", "kind"), [(name, kind) for kind in NAMES for name in NAMES[kind]])
def test_a_name_means_the_same_on_a_tab_a_title_and_a_label(name, kind):
    assert kinds(workbook(**{name: OGRE})) == {"Ogre": kind}
    assert kinds(f"{name}\nName,Will\nOgre,1") == {"Ogre": kind}
    assert kinds(f"## {name}\n\n| Name | Will |\n|--|--|\n| Ogre | 1 |") == {"Ogre": kind}
    assert kinds(f"{name}\nName,Ogre\nStrength,1\nAgility,2") == {"Ogre": kind}
    found = kinds(f"Name,Will\nVex,1\n{name},\nOgre,1")
    assert (found["Vex"], found["Ogre"]) == ("player", kind)


@pytest.mark.parametrize(
    "text",
    [
        "#,Name,Will\n1,Vex,1\nNPCs,,\n2,Ogre,1",
        "Name,NPC,Will\nVex,FALSE,1\nNPCs,FALSE,0\nOgre,FALSE,1",
        "Name,NPC,Will\nNPCs,,\nOgre,,1\nVex,no,1",
        "Name,Type,Will\nMonsters,,\nOgre,NPC,1\nVex,PC,1",
        "Name,Will\nVex,1\n--- Enemies ---,do not read\nOgre,1",
        "Name\nVex\nNPCs\nOgre",
        "Name,Will\nVex,1\n\nNPCs\nName,Will\nOgre,1",
        "Name,Will\nVex,1\n\nNPCs\nAct two\nName,Strength\nOgre,1",
        "NPCs\nName,Will\nOgre,1\nPlayers\nName,Strength\nVex,1",
        "Party and NPCs\nName,Will\nVex,1\nNPCs,\nOgre,1",
        "Party and NPCs\nName,NPC,Will\nVex,,1\nOgre,x,1",
        "Name,Type,Will\nVex,Hero,1\nOgre,Monster,1",
        "Name,Role,Will\nVex,Monster hunter,1\nOgre,NPC (guard),1",
        "Name,System,NPC,Format,Will\nVex,degree,,threefold-2,1\nNPCs,,,,\nOgre,degree,,threefold-2,1",
    ],
)
def test_ways_to_put_an_npc_beside_a_player(text):
    assert kinds(text) == {"Vex": "player", "Ogre": "npc"}


@pytest.mark.parametrize(
    "text",
    [
        "NPC name,Will\nOgre,1",
        "NPC,Strength\nOgre,1",
        "Monster,Ogre\nStrength,1\nAgility,1",
        "NPCs\nOgre\nStrength,1\nAgility,1",
        "Party and NPCs\nName,Will\nOgre,1",
    ],
)
def test_a_table_of_nothing_but_npcs(text):
    assert kinds(text) == {"Ogre": "npc"}


def test_the_most_secret_word_wins():
    rows = [["Name", "NPC", "Will"], ["Ogre", "yes", 1], ["Rat", "no", 1], ["NPCs"], ["Imp", None, 1]]
    assert set(kinds(workbook(**{"Hidden NPCs": rows})).values()) == {"hidden"}
    assert kinds("Name,Will\nHidden NPCs,\nSpy,1\nMonsters,\nMimic,1\nNPCs,\nGuard,1") == {
        "Spy": "hidden",
        "Mimic": "hidden",
        "Guard": "npc",
    }


def test_a_tab_saved_as_csv_is_known_by_its_file_name():
    assert kinds("Name,Will\nOgre,1", filename="Ashfall - Hidden NPCs.csv") == {"Ogre": "hidden"}
    assert kinds("Name,NPC\nOgre,x\nVex,", filename="npcs.csv") == {"Ogre": "npc", "Vex": "player"}
    book = workbook(Crew=[["Name"], ["Vex"]], NPCs=OGRE)
    assert kinds(book, filename="npcs.xlsx") == {"Vex": "player", "Ogre": "npc"}


@pytest.mark.parametrize(
    "text",
    [
        "GM:,Ana\nName,Will\nVex,1",
        "Ask the GM before you add any more monsters\nName,Will\nVex,1",
        ",,GM only\nName,Will,Agility\nVex,1,2",
        "Name,Will\nMonster,2\nVex,1",
        "Name,System,Will\nNPCs,degree,\nVex,degree,1",
    ],
)
def test_words_that_announce_no_group(text):
    assert set(kinds(text).values()) == {"player"}
