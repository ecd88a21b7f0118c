import pytest

from bot.errors import Refusal
from bot.parsing.editing import without
from bot.rules.sheets import EffortSheet, as_text
from bot.rules.sheets.effort import Ability
from tests.parsing.typing_in import with_text

IVY = with_text(
    EffortSheet(),
    "talent Skills d10, Lockpicking (Skills) 2d8 with Agility and Picks, Sword (Martial) Apprentice, "
    "quality Agility +2, tool Picks +1",
)


def usual(sheet, name="Sword"):
    return sheet.abilities[name].quality, sheet.abilities[name].tool


def test_a_whole_sheet():
    assert IVY.abilities == {
        "Lockpicking": Ability(category="Skills", training=8, quality="Agility", tool="Picks"),
        "Sword": Ability(category="Martial", training=6),
    }
    assert (IVY.qualities, IVY.tools) == ({"Agility": 2}, {"Picks": 1})
    assert (IVY.talent("Skills"), IVY.talent("Martial")) == (10, 8)


def test_a_colon_may_follow_a_keyword():
    assert with_text(IVY, "Talent: Skills d10, quality : Agility +2, tool:Picks: 1") == IVY


def test_a_sheet_may_add_a_category():
    sheet = with_text(IVY, "Scrying (psionics) 1, talent Psionics d12, Flight (gifts) 2")
    assert sheet.talent(sheet.abilities["Scrying"].category) == 12
    assert sheet.categories() == ["Skills", "Martial", "Anima", "Gifted", "Source", "Psionics"]


def test_new_training_keeps_the_rest_and_the_old_sheet():
    sheet = with_text(IVY, "lockpicking Master")
    assert sheet.abilities["Lockpicking"] == IVY.abilities["Lockpicking"].replace(training=12)
    assert IVY.abilities["Lockpicking"].training == 8


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("picks AND agility", ("Agility", "Picks")),
        ("Picks", (None, "Picks")),
        ("quality Agility", ("Agility", None)),
        ("nothing", (None, None)),
        ("Agility and Lock and Key, tool Lock and Key 1", ("Agility", "Lock and Key")),
        ("tool Agility, tool Agility 1", (None, "Agility")),
        ("quality Agility and Picks, quality Agility and Picks 1", ("Agility and Picks", None)),
        ("quality Agility and tool Picks, quality Agility and Picks 1", ("Agility", "Picks")),
    ],
)
def test_the_usual_quality_and_tool_read_and_read_back(text, expected):
    sheet = with_text(IVY, f"Lockpicking 3 with {text}")
    assert usual(sheet, "Lockpicking") == expected
    assert with_text(EffortSheet(), as_text(sheet)) == sheet


def test_an_ability_may_begin_with_a_keyword():
    assert with_text(IVY, "Tool Use (Skills) 2d6").abilities["Tool Use"].training == 6


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('"Archery" 2d8', "Say what it is"),
        ("Sword", "needs a value"),
        ("Archery (Martial) 2d20", "Training is"),
        ("talent Skills d20", "Talent die"),
        ("tool Rope +21", r"from −20 to \+20"),
        ("Sword 2 with Shield", "from this sheet"),
        ("Sword 2 with Agility, tool Agility 1", "two ways"),
        ("quality Wits and tool Rope +1", "comma missing"),
    ],
)
def test_a_refusal_names_the_cause(text, why):
    with pytest.raises(Refusal, match=why):
        with_text(IVY, text)


def test_an_ability_is_removed_by_name_but_not_a_tool_in_use():
    assert list(without(IVY, "sword").abilities) == ["Lockpicking"]
    with pytest.raises(Refusal, match=r"Lockpicking \(Skills\) uses “tool Picks”"):
        without(IVY, "picks")


def test_removing_a_quality_never_puts_namesakes_in_its_place():
    sheet = with_text(IVY, "quality Agility and Picks 1, Sword 2 with quality Agility and Picks")
    with pytest.raises(Refusal, match=r"Sword \(Martial\) uses"):
        without(sheet, "quality Agility and Picks")
