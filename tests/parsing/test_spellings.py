"""An entry's kind, said in other ways than by its keyword."""

import pytest

from bot.errors import Refusal
from bot.parsing.editing import read_text
from bot.parsing.questions import NearMiss
from bot.rules.sheets import BLANK, as_text
from tests.parsing.typing_in import with_text


def read(system, text, *answers, before=""):
    return read_text(with_text(BLANK[system], before), text, answers=answers)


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
        ("effort", "Sword [Martial] 2d6", "Sword (Martial) 2d6"),
        ("effort", "Sword - Martial - 2d6", "Sword (Martial) 2d6"),
    ],
)
def test_it_is_read(system, text, meant):
    assert as_text(read(system, text).sheet) == meant


@pytest.mark.parametrize(
    ("system", "text", "meant", "remark"),
    [
        ("degree", "• Species: Human, Will 1", "Will +1\nnote Species: Human", "as a note"),
        ("flux", "Gear: rope, a torch\nCombat 7", "Combat 7\nnote Gear: rope, a torch", "as a note"),
        ("effort", "**Home**: Kent", "note Home: Kent", "as a note"),
        ("degree", "Pistol 2d6+2 ballistic with Dex", "weapon Pistol 2d6+2 with Dexterity", "“ballistic”"),
        ("flux", "Axe: 1d8 slashing damage", "weapon Axe 1d8", "“slashing damage”"),
    ],
)
def test_it_is_read_and_the_reply_says_how(system, text, meant, remark):
    sheet, [said] = read(system, text)
    assert (as_text(sheet), remark in said) == (meant, True)


@pytest.mark.parametrize(
    ("system", "text"),
    [
        ("degree", "Strength: high"),
        ("degree", "Strenght: high"),
        ("flux", "Prowess 3, Dodge: Prowses"),
        ("flux", "Dodge: Agility / two"),
        ("effort", "Sword: Apprentice"),
        ("effort", "Picks: Fine"),
        ("degree", "Club 1d6 Strength"),
        ("degree", "Club 1d6 plus two"),
        ("degree", "Club 1d6 fire + 1d4"),
    ],
)
def test_a_slip_in_a_stat_is_not_taken_for_text(system, text):
    with pytest.raises(Refusal):
        read(system, text, False)


def test_a_note_is_changed_by_its_name_and_a_stat_never_becomes_one():
    assert read("degree", "Home: York", before="note Home: Kent").sheet.notes == {"Home": "York"}
    with pytest.raises(Refusal):
        read("degree", "Sanity: low", before="Sanity 2")


@pytest.mark.parametrize(
    ("system", "text", "meant"),
    [
        ("degree", "Will Power 4", "Will +4"),
        ("degree", "Base Strength 3", "Strength +3"),
        ("degree", "Strength Score 3", "Strength +3"),
        ("degree", "skil Climbing 2", "skill Climbing +2"),
        ("degree", "Swim skill 2, stat Lap = Swim skill * 2", "skill Swim +2\nstat Lap = Swim × 2"),
        ("effort", "Martial talent d8", "talent Martial d8"),
        ("effort", "Body Pool 10", "pool Body 10"),
        ("effort", "Defence 5", "stat Defense 5"),
        ("effort", "stat Armour 2", "stat Armor 2"),
    ],
)
def test_it_is_asked_about(system, text, meant):
    with pytest.raises(NearMiss):
        read(system, text)
    assert as_text(read(system, text, True).sheet) == meant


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
    assert read_text(sheet, text.replace('"', ""), whole=True, answers=()).sheet == sheet
