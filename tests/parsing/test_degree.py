import pytest

from bot.errors import Refusal
from bot.parsing import editing
from bot.parsing.editing import without
from bot.rules.sheets import DegreeSheet, Stat
from tests.parsing.typing_in import with_text

VEX = DegreeSheet(attributes={"Strength": 3, "Agility": -2}, skills={"G-Movement": -4})


@pytest.mark.parametrize(
    "text",
    [
        "Strength +3, Agility -2, skill G-Movement -4",
        "STR: 3; agi = −2\r\nSkill G–Movement –4",
        "Strength: 3, Agility: -2, Skill: G-Movement: -4",
        "```\nstrength+3,agility − 2,,skill G-Movement-4.0\n```",
    ],
)
def test_spellings_of_one_sheet(text):
    assert with_text(DegreeSheet(), text) == VEX


def test_a_columns_heading_may_have_a_colon_after_its_keyword():
    assert editing.with_stats(DegreeSheet(), [Stat("Skill: Gunnery", "1")]).skills == {"Gunnery": 1}


def test_the_twelve_attributes_are_zero_until_set_and_a_sheet_may_add_its_own():
    sheet = with_text(VEX, "Sanity 2, In 1")
    assert len(sheet.all_attributes()) == 14
    assert [sheet.maximum(name) for name in ("Sanity", "In", "Charisma")] == [2, 1, 0]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Will 11", r"from −10 to \+10"),
        ("skill Climbing -11", r"from −10 to \+10"),
        ("Will high", "whole number"),
        ("Will", "needs a value"),
        ("Str 1, Strength 2", "given twice"),
        ("skill 3", "can't be empty"),
    ],
)
def test_a_refusal_names_the_cause(text, why):
    with pytest.raises(Refusal, match=why):
        with_text(VEX, text)


def test_a_skill_is_removed_without_its_keyword():
    assert without(VEX, "g-movement") == VEX.replace(skills={})
