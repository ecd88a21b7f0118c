"""A new name that is close to a standard one, or to one on the sheet."""

import pytest

from bot.parsing.pasting.reading import read_paste
from bot.rules.sheets import BLANK, as_text
from tests.parsing.typing_in import answered, unasked, with_text


def read(system, before, text, *answers):
    return answered(with_text(BLANK[system], before), text, answers)


@pytest.mark.parametrize(
    ("system", "before", "text", "likely"),
    [
        ("degree", "", "Strenght 3", "Strength"),
        ("degree", "", "Willpower 4", "Will"),
        ("degree", "", "Inteligance 1", "Intelligence"),
        ("degree", "", "Intellect 1", "Intelligence"),
        ("degree", "", "Agilité 1", "Agility"),
        ("degree", "", "Strength (STR) 1", "Strength"),
        ("degree", "", "Strеngth 1", "Strength"),  # noqa: RUF001
        ("degree", "skill Climbing 1", "Climbnig 2", "Climbing"),
        ("degree", "skill Climbing 1", "skill Climb 2", "Climbing"),
        ("degree", "Pistol 2d6", "Pistl 3d6", "Pistol"),
        ("flux", "Defense 9", "Defence 11", "Defense"),
        ("flux", "", "Defence 11", "Defense"),
        ("flux", "", "Vit 11", "Vitality"),
        ("flux", "", "Hit Points 40/40", "HP"),
        ("degree", "", "Armour 2", "Armor"),
        ("effort", "", "quality Agi +1", "Agility"),
        ("flux", "Fire Magic 9", "Firemagic 11", "Fire Magic"),
        ("effort", "", "Sword (Marital) 3", "Martial"),
        ("effort", "", "talent Marital d10", "Martial"),
        ("effort", "Sword (Martial) 3", "Swrod 4", "Sword"),
        ("effort", "tool Picks 1", "tool Pick 2", "Picks"),
    ],
)
def test_it_is_asked_about_and_can_be_put_right(system, before, text, likely):
    question = read_paste(with_text(BLANK[system], before), text).only_question
    assert question.answers == (f"Use {likely}", "Keep as typed")
    typed = question.text.removeprefix("Is “").partition("”")[0]
    assert read(system, before, text, True) == read(system, before, text.replace(typed, likely))


@pytest.mark.parametrize(
    ("system", "before", "text"),
    [
        ("degree", "", "Will 1, Willpower 4"),
        ("degree", "", '"Willpower" 4'),
        ("degree", "", "Sanity 1, Wits 2, skill Strenght 1"),
        ("degree", "Strenght 1", "Strenght 2"),
        ("degree", "Strenght 1", "Strength 2"),
        ("degree", "", "Strength 2: 1"),
        ("flux", "", "Might 1, Fight 2"),
        ("flux", "", "Deception 19, Combat 7"),
        ("flux", "", "HP 40, Health 3"),
        ("flux", "Attack 1: 5, Slot1 1", "Attack 2: 5, Slot2 1"),
        ("flux", "Attack 5, HP 9", "Attack Bonus 1, MP 3"),
        ("flux", "Spell Level I 1", "Spell Level II 1"),
        ("effort", "Vows (Marital) 1", "Rings (Marital) 2"),
        ("effort", "", "Flight (gifts) 1, Sword (mar) 1, Scrying (Psionics) 1"),
    ],
)
def test_nothing_is_asked(system, before, text):
    sheet = with_text(BLANK[system], before)
    assert unasked(sheet, text) != sheet


def test_each_name_has_its_own_answer_and_formulas_follow_it():
    text = "Strenght 3, Willpower 4, stat Load = Strenght + Willpower"
    expected = "Strength +3\nWillpower +4\nstat Load = Strength + Willpower"
    assert as_text(read("degree", "", text, True, False)) == expected


def test_a_category_is_asked_about_once():
    sheet = read("effort", "", "talent Marital d10, Sword (Marital) 3, Axe (marital) 2", True)
    assert as_text(sheet) == "talent Martial d10\nSword (Martial) 2d8\nAxe (Martial) 2d6"
