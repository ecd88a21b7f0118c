"""Pools, plain stats, weapons and notes."""

import pickle

import pytest

from bot.errors import Refusal
from bot.parsing import editing
from bot.parsing.editing import with_stats, without
from bot.rules import expressions
from bot.rules.condition import Condition, Loss
from bot.rules.sheets import BLANK, Action, DegreeSheet, FluxSheet, Stat, as_text
from tests.parsing.typing_in import with_text

CLEO = with_text(
    BLANK["flux"],
    "Endurance 14, Resistance 9, Attack 12, HP = (Endurance x 6) + (Resistance * 2), pool Ammo 12, "
    "pool Focus 3 each turn, weapon Longsword 1d8 with attack, note Species: Human; mostly, ½ elf",
)
VEX = with_text(
    BLANK["degree"],
    "Will 2, skill Climbing +1 with agi, skill Firearms 0, stat Armor 3, stat Nerve = 10 / Will, "
    "pool Mana = Will × 5, weapon Pistol 2d6+2 with Dex and Firearms, weapon Fist Str + 1d4",
)
IVY = with_text(
    BLANK["effort"],
    "Swordplay (Martial) 2d8, quality Agility score 7, tool Picks Fine, Body 10, Max Mind 8, Strike Value 6, "
    "stat Reach 2, pool Momentum 3 each turn, weapon Sword 1d8+1 with Swordplay",
)


def test_flux():
    assert CLEO.pool_sizes() == {"HP": 102, "Ammo": 12, "Focus": 3}
    assert (CLEO.levels()["HP"], CLEO.levels()["Ammo"]) == (102, 12)
    assert [CLEO.refills(name) for name in ("HP", "Ammo", "focus")] == [False, False, True]
    assert CLEO.weapons == {"Longsword": Action(damage="1d8", using="Attack")}
    assert CLEO.notes == {"Species": "Human; mostly, ½ elf"}


def test_degree():
    assert VEX.skill_attributes == {"Climbing": "Agility"}
    assert VEX.pool_sizes() == {"Mana": 10}
    assert VEX.weapons == {
        "Pistol": Action(damage="2d6+2", using="Dexterity", skill="Firearms"),
        "Fist": Action(damage="Strength + d4"),
    }
    numbers = VEX.numbers()
    assert [numbers[name] for name in ("Charisma", "Climbing", "Armor", "Nerve", "Mana")] == [0, 1, 3, 5, 10]


def test_effort():
    assert IVY.numbers() == {
        "Strike Value": 6, "Reach": 2, "Body": 10, "Mind": 8, "Momentum": 3, "Agility": 2, "Picks": 1,
    }  # fmt: skip
    assert IVY.pool_sizes() == {"Body": 10, "Mind": 8, "Momentum": 3}
    assert IVY.weapons == {"Sword": Action(damage="1d8+1", using="Swordplay")}


@pytest.mark.parametrize("sheet", [CLEO, VEX, IVY], ids=lambda sheet: sheet.system)
def test_each_reads_back_and_can_be_taken_apart(sheet):
    assert with_text(sheet.emptied(), as_text(sheet)) == editing.checked(sheet) == sheet
    for stat in reversed(sheet.stats()):
        sheet = without(sheet, stat.heading)
    assert sheet == BLANK[sheet.system]


def test_scores_and_workmanship_become_modifiers():
    scores = [with_text(IVY, f"quality Wit score {score}").qualities["Wit"] for score in range(29)]
    assert scores == [-2, -1, *[0] * 2, *[1] * 3, *[2] * 4, *[3] * 5, *[4] * 6, *[5] * 7]
    grades = ("Crude", "common", "Fine", "Superior", "Exquisite", "Legendary", "Singular")
    assert [with_text(IVY, f"tool Rope {grade}").tools["Rope"] for grade in grades] == list(range(-1, 6))
    assert with_text(IVY, "quality Agility +7").qualities["Agility"] == 7


@pytest.mark.parametrize(
    "text",
    ["HP 90", "Max HP 90", "HP max: 90", "HP 90/90", "HP 7 / 90", "HP 7 of 90", "pool HP 90", "Max HP 7/90"],
)
def test_ways_to_give_a_maximum(text):
    assert with_text(FluxSheet(), text) == FluxSheet(powers={"HP": 90})


def test_a_stored_max_hp_is_the_maximum_of_hp():
    alone, both = FluxSheet(powers={"Max HP": 102}), FluxSheet(powers={"HP": 72, "Max HP": 102})
    assert alone.pool_sizes() == both.pool_sizes() == {"HP": 102}
    assert (alone.levels()["HP"], both.levels()["HP"]) == (102, 72)
    assert with_text(alone, "HP 110") == with_text(alone, "Max HP 110") == FluxSheet(powers={"Max HP": 110})


def test_numbers_follow_the_current_scores_even_to_a_division_by_zero():
    def after_losing(lost):
        numbers = Condition(losses={"will": Loss(lost=lost)}).numbers(VEX)
        return numbers["Will"], numbers["Nerve"]

    assert [after_losing(lost) for lost in (0, 10, 20, 30)] == [(2, 5), (1, 10), (0, 0), (-1, -10)]


def test_a_pool_is_never_under_zero():
    assert with_text(VEX, "Will -2").pool_sizes() == {"Mana": 0}
    assert FluxSheet(powers={"HP": -5}).pool_sizes() == {"HP": 0}


@pytest.mark.parametrize(
    ("text", "actions"),
    [("Initiative 14", 2), ("Initiative 3", 1), ("Combat Action Speed 4", 4), ("Initiative 20, CAS 3", 3)],
)
def test_actions_a_round(text, actions):
    assert with_text(FluxSheet(), text).cas() == actions


def test_a_sheet_works_out_only_the_formulas_that_are_asked_for_and_only_once(monkeypatch):
    chain = ",".join(f"s{n} = s{n + 1} + 1" for n in range(198))
    sheet = with_text(FluxSheet(), f"{chain}, s198 2, HP = s196 * 10")
    parse, parsed = expressions.parse, []
    monkeypatch.setattr(
        expressions, "parse", lambda text, *a, **k: parsed.append(text) or parse(text, *a, **k)
    )
    assert sheet.pool_sizes() == {"HP": 40}
    assert parsed == ["s196 × 10", "s197 + 1", "s198 + 1"]
    assert (sheet.levels()["s0"], sheet.levels()["s1"], sheet.pool_sizes()) == (200, 199, {"HP": 40})
    assert len(parsed) == 199


def test_what_a_sheet_has_worked_out_is_not_copied_or_compared():
    sheet = with_text(FluxSheet(), "Strength 3, HP = Strength * 10")
    fresh = pickle.dumps(sheet)
    assert sheet.pool_sizes() == {"HP": 30}
    assert pickle.dumps(sheet) == fresh
    assert sheet == pickle.loads(fresh)
    assert with_text(sheet, "Strength 4").pool_sizes() == {"HP": 40}


def test_a_change_keeps_what_it_does_not_mention():
    changed = with_text(VEX, "Pistol 3d6, Climbing 2")
    assert changed.weapons["Pistol"] == VEX.weapons["Pistol"].replace(damage="3d6")
    assert changed.skill_attributes == VEX.skill_attributes
    cleared = with_text(VEX, "weapon Pistol 3d6 with nothing, skill Climbing 2 with nothing")
    assert (cleared.weapons["Pistol"], cleared.skill_attributes) == (Action(damage="3d6"), {})


def test_a_keyword_turns_one_kind_of_number_into_another():
    sheet = with_text(with_text(DegreeSheet(), "Armor 3"), "stat armor 4")
    assert sheet == DegreeSheet(plain_stats={"Armor": 4})


def test_merging_keeps_each_entry_of_its_own_kind():
    assert editing.merged(VEX, DegreeSheet(attributes={"Climbing": 3})).skills == VEX.skills


def test_a_numbered_column_prints_so_that_it_reads_back():
    sheet = with_stats(
        FluxSheet(), [Stat("Attack 1", "5"), Stat("Attack", "1"), Stat("Level 2 Spells", "Attack 1")]
    )
    assert sheet.lines() == ["Attack 1: 5", "Attack 1", '"Level 2 Spells" = Attack 1']
    assert with_text(FluxSheet(), as_text(sheet)) == sheet


@pytest.mark.parametrize(
    ("sheet", "text", "why"),
    [
        (CLEO, "pool Arrows -1", "under 0"),
        (CLEO, "pool Ammo 2d6", "dice"),
        (CLEO, "pool Ammo = Ammo + 1", "include itself"),
        (CLEO, "Half = Attack / 0", "zero"),
        (CLEO, "weapon Bow 1d6 with Atack", "Did you mean Attack"),
        (CLEO, "weapon Bow 1d1!", "never stop"),
        (CLEO, "weapon Bow", "needs a value"),
        (CLEO, "Ammo 3, pool Ammo 4", "given twice"),
        (CLEO, f"note Story: {'a' * 1_000}", "1,000 letters"),
        (VEX, "Will 0", "Nerve.*zero"),
        (VEX, "pool Will 5", "is an attribute"),
        (VEX, "weapon Bow 1d6 with Dexterity and Firearm", "Did you mean Firearms"),
        (VEX, "skill Swimming 1 with Luck", "an attribute"),
        (with_text(VEX, "Luck 1, skill Dice 1 with Luck"), "stat Luck 1", "Dice uses the attribute Luck"),
        (IVY, "quality Wit score 29", "from 0 to 28"),
        (IVY, "tool Rope Shiny", "Crude, Common"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(sheet, text, why):
    with pytest.raises(Refusal, match=why):
        with_text(sheet, text)


@pytest.mark.parametrize(
    ("sheet", "name", "user"),
    [
        (CLEO, "Attack", "weapon Longsword"),
        (CLEO, "Endurance", "HP"),
        (VEX, "Firearms", "weapon Pistol"),
        (IVY, "Swordplay", "weapon Sword"),
        (with_text(CLEO, "Res 1, Ward = Res + 1"), "Res", "Ward"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_entry_in_use_cannot_be_removed(sheet, name, user):
    with pytest.raises(Refusal, match=f"^{user} uses"):
        without(sheet, name)
