"""An entry's kind, said in other ways than by its keyword."""

import pytest

from bot.parsing.pasting.reading import read_paste
from bot.rules.sheets import BLANK, as_text
from tests.parsing.typing_in import answered, unasked, with_text


@pytest.mark.parametrize(
    ("system", "text", "meant"),
    [
        ("degree", "Climbing (skill) 2", "skill Climbing +2"),
        ("degree", "**Climbing** [Skill]: 2", "skill Climbing +2"),
        ("degree", "Skills:\nClimbing (skill) 2", "skill Climbing +2"),
        ("degree", "Skills:\nClimbing (Agi) 2", "skill Climbing +2 with Agility"),
        ("degree", "Ammo (pool) 12, Armor (stat) 3", "stat Armor 3\npool Ammo 12"),
        ("degree", "#1 Strength 3\nII. Agility minus 2", "Strength +3\nAgility -2"),
        ("degree", "Sanity 3/Grit 2", "Sanity +3\nGrit +2"),
        ("flux", "Mana (pool) 12, Bow (weapon) 1d6", "pool Mana 12\nweapon Bow 1d6"),
        ("effort", "Agility (quality) +2, Picks [tool] 1", "quality Agility +2\ntool Picks +1"),
        ("effort", "Martial (talent) d8", "talent Martial d8"),
        ("effort", "Martial talent d8", "talent Martial d8"),
        ("effort", "Sword [Martial] 2d6", "Sword (Martial) 2d6"),
        ("effort", "Sword - Martial - 2d6", "Sword (Martial) 2d6"),
    ],
)
def test_it_is_read(system, text, meant):
    assert as_text(read_paste(BLANK[system], text).sheet) == meant


def test_a_note_is_changed_by_its_name():
    sheet = with_text(BLANK["degree"], "note Home: Kent")
    assert unasked(sheet, "Home: York").notes == {"Home": "York"}
    assert unasked(with_text(sheet, "note Gear: rope"), "Gear: sword, axe").notes["Gear"] == "sword, axe"


@pytest.mark.parametrize(
    ("system", "text", "meant"),
    [
        ("degree", "Will Power 4", "Will +4"),
        ("degree", "Base Strength 3", "Strength +3"),
        ("degree", "Strength Score 3", "Strength +3"),
        ("degree", "skil Climbing 2", "skill Climbing +2"),
        ("degree", "Swim skill 2, stat Lap = Swim skill * 2", "skill Swim +2\nstat Lap = Swim × 2"),
        ("effort", "Body Pool 10", "pool Body 10"),
        ("effort", "Defence 5", "stat Defense 5"),
        ("effort", "stat Armour 2", "stat Armor 2"),
    ],
)
def test_it_is_asked_about(system, text, meant):
    assert as_text(answered(BLANK[system], text, [True])) == meant


@pytest.mark.parametrize(
    ("system", "text"),
    [
        ("degree", '"Climbing (skill)" +2'),
        ("degree", '"Drop minus" +2'),
        ("degree", 'skill "Lore (Will)" +2'),
        ("flux", '"Mana (pool)" 2'),
        ("effort", "Haggle (quality) 2d6"),
    ],
)
def test_a_sheet_that_has_such_a_name_keeps_it(system, text):
    sheet = with_text(BLANK[system], text)
    assert as_text(sheet) == text
    assert unasked(sheet, text.replace('"', ""), whole=True) == sheet
