"""The first guess at text that is not in the grammar, and that each guess is marked."""

# ruff: noqa: E501
import pytest

from bot.parsing.pasting.reading import read_paste
from bot.rules.sheets import BLANK, as_text
from tests.parsing.typing_in import answered, unasked, with_text


def read(system, text, before="", **options):
    return read_paste(with_text(BLANK[system], before), text.replace("⏎", "\n"), character="Lyra", **options)


def marks_of(paste):
    return " | ".join(guess for piece in paste.pieces for guess in piece.guesses)


@pytest.mark.parametrize(
    ("system", "text", "expected", "mark"),
    [
        # A title reaches to a blank line, and never to a name that the game relies on.
        ("flux", "Weapons:⏎- Longsword 1d8⏎⏎Defense 11⏎Gold 120", "Defense 11; Gold 120; weapon Longsword 1d8", ""),
        ("flux", "Weapons:⏎Longsword 1d8⏎Defense 11⏎HP 30", "Defense 11; HP 30; weapon Longsword 1d8", ""),
        ("degree", "Skills:⏎Climbing +1⏎⏎Armor 2", "skill Climbing +1; stat Armor 2", "under “Skills”"),
        ("degree", "Skills:⏎Climbing +1⏎Armor 2⏎Will 1", "Will +1; skill Climbing +1; stat Armor 2", "under"),
        ("degree", "## Skills⏎⏎Climbing +1⏎⏎Sanity 2", "Sanity +2; skill Climbing +1", "under"),
        ("effort", "Tools:⏎Picks +1⏎⏎Defense 5⏎Body 8", "tool Picks +1; stat Defense 5; pool Body 8", "under"),
        ("effort", "Tools:⏎Defense 5⏎Body 8⏎Faith +1", "quality Faith +1; stat Defense 5; pool Body 8", ""),
        # Nor do dice make it a weapon.
        ("flux", "HP 9 (2d6+2)", "HP 9", "“2d6+2” left out"),
        ("flux", "Defense 1d8", "note Notes: Defense 1d8", "kept as text"),
        ("degree", "Strength 3d6", "note Notes: Strength 3d6", "kept as text"),
        ("degree", "Armor 1d4", "note Notes: Armor 1d4", "kept as text"),
        ("effort", "Weapons:⏎Body 2d6", "note Notes: Body 2d6", "kept as text"),
        # Prose.
        ("degree", "Gear: rope, 2 torches", "note Gear: rope, 2 torches", "kept as text"),
        ("flux", "Inventory: rope, 3 torches, medkit", "note Inventory: rope, 3 torches, medkit", "text"),
        ("degree", "Gear: rope, torch 2, Will +1", "Will +1; note Gear: rope, torch 2", "kept as text"),
        ("degree", "Gear: rope, 1 armor", "note Gear: rope, 1 armor", "kept as text"),
        ("degree", "Strength: Expert", "note Strength: Expert", "kept as text"),
        ("flux", "Backstory: lost an arm at 12, Strength 3 back then", "note Backstory: lost an arm at 12, Strength 3 back then", "text"),
        ("flux", "Potion of healing heals 2d4", "action Potion of healing heals 2d4", "by its clauses"),
        ("degree", "Notes: tall, Will +1", "Will +1; note Notes: tall", "kept as text"),
        ("degree", "Notes:⏎- Lives on deck 7⏎- Owes Oru 5", "note Notes: Lives on deck 7; Owes Oru 5", "text"),
        ("flux", "Lives on deck 7", "note Notes: Lives on deck 7", "kept as text"),
        ("degree", "Background: ex-marine, served on Ceres 4", "note Background: ex-marine, served on Ceres 4", "text"),
        ("flux", "Past: ex-marine, Ceres 4", "note Past: ex-marine, Ceres 4", "kept as text"),
        ("degree", "Skills⏎Climbing +1⏎Gear⏎rope", "skill Climbing +1; note Gear: rope", "kept as text"),
        ("degree", "Contacts:⏎Oru⏎⏎Contacts:⏎Zed", "note Contacts: Oru; note Contacts 2: Zed", "text"),
        ("degree", """Height: 5'10\"""", """note Height: 5'10\"""", "kept as text"),
        ("degree", "Strength: high", "note Strength: high", "whole number"),
        ("degree", "~~Strength 3~~", "note Notes: Strength 3~~", "kept as text"),
        # What only looks like a formula.
        ("flux", "Motto: Strength + Honour", "note Motto: Strength + Honour", "kept as text"),
        ("flux", "Dodge = Agilty + 2, Agility 5", "Agility 5; note Dodge: Agilty + 2", "Did you mean Agility"),
        ("flux", "Scores: 10/12/8", "note Scores: 10/12/8", "kept as text"),
        ("flux", "Phone: 555-1234", "note Phone: 555-1234", "kept as text"),
        # What follows a number.
        ("flux", "Strength 7 (+2)", "Strength 7", "“+2” left out"),
        ("flux", "Defense 14 (mail, shield)", "Defense 14", "“mail” and “shield” left out"),
        ("flux", "Speed 30 ft", "Speed 30", "“ft” left out"),
        ("flux", "Axe: 1d8 slashing damage", "weapon Axe 1d8", "slashing"),
        ("flux", "Club 1d6 (+Strength)", "weapon Club 1d6", "“+Strength” left out"),
        ("degree", "Pistol 2d6+2 ballistic with Dex", "weapon Pistol 2d6+2 with Dexterity", "“ballistic” left out"),
        # Names.
        ("flux", "Lyra⏎Strength 6", "Strength 6", "the character's name"),
        ("flux", "Name: Someone⏎Strength 6", "Strength 6", "the character's name"),
        ("flux", "Health (HP) 48⏎Physical Attack PL 20", "HP 48; Attack 20", ""),
        ("flux", "Level 2 Spells 4", "Level 2; Spells 4", "one of several"),
        ("degree", "Spd 1, Rfx 2", "Speed +1; Reflexes +2", "for “Rfx”"),
        ("flux", "hp: 37⏎hp_max: 49", "HP 49", ""),
        ("flux", "MP [36/36] SP [22/27]", "MP 36; SP 27", ""),
        ("flux", "HP/MP: 24/58", "HP 24; MP 58", ""),
        ("effort", "11 body 9 mind", "pool body 11; pool mind 9", ""),
        ("degree", "Strength -1 / 90", "Strength -1", "“90” left out"),
        ("flux", "Attack = 14 + 13 = 27", "note Attack: 14 + 13 = 27", "kept as text"),
        ("flux", "Attack: 31⏎M. Attack: 11", "Attack 31; Mental Attack 11", "for “M. Attack”"),
        ("effort", "Talent: Skills d10 / Martial d8", "talent Skills d10; talent Martial d8", "several"),
        ("effort", "An orc⏎d12 martial, d6 skills", "talent Martial d12; talent Skills d6; note Notes: An orc", "text"),
        ("effort", "BODY: Strength 1/-1", "quality Strength -1", ""),
        # Kinds.
        ("degree", "Law Expert +6⏎EVA (Agi) +4", "skill Law +6; skill EVA +4 with Agility", "from “Agi”"),
        ("flux", "shortbow-1d6", "weapon shortbow 1d6", ""),
        ("degree", "History (Expert)⏎LAW - NOVICE⏎Hiding, average", "skill History +6; skill LAW -4; skill Hiding 0", "from"),
        ("degree", "Ammo 6/6", "pool Ammo 6", "run down"),
        ("degree", "Potions x3", "pool Potions 3", "run down"),
        ("degree", "XP 30", "stat XP 30", "only a number"),
        ("degree", "Medicine: Expert", "skill Medicine +6", "from “Expert”"),
        ("degree", "Novice: guns, law", "skill guns -4; skill law -4", "from “Novice”"),
        (
            "degree",
            "Weapons:⏎Pistol 2d6+2 (Dexterity, Firearms)",
            "skill Firearms 0; weapon Pistol 2d6+2 with Dexterity and Firearms",
            "named beside Pistol",
        ),
        ("effort", "Skills (d10):⏎Lockpicking 2d8", "talent Skills d10; Lockpicking (Skills) 2d8", "under"),
        ("effort", "Martial (d8): Sword 2d6", "talent Martial d8; Sword (Martial) 2d6", "under"),
        ("effort", "Sword: Apprentice", "Sword (Skills) 2d6", "no category"),
        ("effort", "Axe 1d8+1", "weapon Axe 1d8+1", "by its dice"),
        ("effort", "Picks: Fine", "tool Picks +1", "from “Fine”"),
        ("effort", "Strength 7 (+2)", "quality Strength +2", ""),
        ("flux", "Stat|Base|Total⏎Agility|13|15⏎Focus|9|9", "Agility 15; Focus 9", "“13” left out"),
    ],
)  # fmt: skip
def test_the_first_guess_is_right_and_marked(system, text, expected, mark):
    paste = read(system, text)
    assert not paste.problems
    assert "; ".join(paste.sheet.lines()) == expected
    assert mark in marks_of(paste)
    assert bool(mark) == paste.has_guesses


@pytest.mark.parametrize(
    ("system", "before", "text", "first", "second"),
    [
        ("effort", "", "quality Agility 5", "quality Agility +1", "quality Agility +5"),
        ("effort", "", "Agility 5, Faith 2", "quality Agility +1; quality Faith +0", "quality Agility +5; quality Faith +2"),
        ("flux", "", "Attack - 12, Defense – 11", "Attack 12; Defense 11", "Attack -12; Defense -11"),
        ("flux", "", "Attack—12", "Attack 12", "Attack -12"),
        ("degree", "", "Will +1, Agility - 2", "Will +1; Agility -2", "Will +1; Agility +2"),
        ("flux", "Strength 8", "Strength +1", "Strength 9", "Strength 1"),
        ("flux", "Strength 8", "Strength + 1", "Strength 9", "Strength 1"),
        ("flux", "Strength 8", "Strength -= 1", "Strength 7", "Strength -1"),
        ("flux", "", "Strength-6, HP-40", "Strength 6; HP 40", "Strength -6; HP -40"),
        ("degree", "", "Will 1, Agility-2", "Will +1; Agility -2", "Will +1; Agility +2"),
        ("flux", "Axe 1d8", "Axe +1", "weapon Axe 1d8 +1", "weapon Axe +1"),
        ("flux", "HP 40", "HP - 5", "HP 5", "HP 35"),
        ("flux", "Strength 8", "Strength -1", "Strength 7", "Strength -1"),
        ("flux", "Grit 8, HP = Grit × 2", "HP +3", "Grit 8; HP = Grit × 2 + 3", "Grit 8; HP 3"),
        ("effort", "pool Momentum 3 each turn", "Momentum +1", "pool Momentum 4 each turn", "pool Momentum 1 each turn"),
        ("effort", "Sword (Martial) 2d8", "Sword +1", "Sword (Martial) 2d10", "Sword (Martial) 2d4"),
        ("degree", "", "Strength 2d6-2d6", "Strength 0", ""),
    ],
)  # fmt: skip
def test_what_has_two_readings_is_asked(system, before, text, first, second):
    assert read(system, text, before).only_question
    sheet = with_text(BLANK[system], before)
    assert "; ".join(answered(sheet, text, [True]).lines()) == first
    assert "; ".join(answered(sheet, text, [False]).lines()) == second


@pytest.mark.parametrize(
    ("system", "before", "text", "expected"),
    [
        ("degree", "Strength 3", "Strength +1", "Strength +1"),
        ("degree", "stat Armor 3", "Armor +1", "stat Armor 1"),
        ("effort", "quality Agility +2", "Agility +1", "quality Agility +1"),
        ("effort", "", "quality Agility 2", "quality Agility +2"),
        ("flux", "Luck -2", "Luck -1", "Luck -1"),
        ("flux", "", "Initiative +12", "Initiative 12"),
        ("degree", '"Armor" 1', "Armor 2", '"Armor" +2'),
    ],
)
def test_a_sign_that_is_the_usual_spelling_sets(system, before, text, expected):
    assert as_text(unasked(with_text(BLANK[system], before), text)) == expected


def test_every_true_error_is_listed_at_once():
    text = "Strength 40, Will -11, Gear: rope⏎Bow 1d6 with Archery⏎stat A = A + 1⏎stat Load = Strength × 2"
    problems = read("degree", text).problems
    assert [problem.partition(":")[0] for problem in problems] == [
        "“Strength 40”",
        "“Will -11”",
        "“stat A = A + 1”",
    ]
    assert "Archery" in marks_of(read("degree", text))


def test_loose_prose_never_takes_the_place_of_a_note():
    assert read("flux", "owes Oru", "note Notes: tall").sheet.notes == {
        "Notes": "tall",
        "Notes 2": "owes Oru",
    }


def test_long_prose_is_kept_whole_in_several_notes():
    story = " ".join(f"word{'x' * (n % 7)}" for n in range(400))
    assert " ".join(read("flux", f"Story: {story}").sheet.notes.values()) == story
