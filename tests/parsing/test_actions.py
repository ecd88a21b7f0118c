"""The clauses of actions and weapons."""

import pytest

from bot.errors import Refusal
from bot.parsing.editing import checked, with_stats, without
from bot.parsing.pasting.reading import read_paste
from bot.rules.sheets import BLANK, Action, DegreeSheet, EffortSheet, FluxSheet, Stat
from bot.rules.sheets.actions import Cost, GivenStatus
from tests.parsing.fuzz import assert_reads_back
from tests.parsing.typing_in import answered, unasked, with_text

SHEETS = {
    "flux": FluxSheet.starter(),
    "degree": with_text(
        DegreeSheet.starter(),
        "skill Medicine 2, skill Firearms 1, skill Repair 0 with Dexterity, pool Ammo 6, stat Armor 1",
    ),
    "effort": with_text(EffortSheet.starter(), "Prayer (Source) 2d6"),
}
MP = {amount: (Cost(amount=amount, name="MP"),) for amount in (3, 4, 8)}
MENTAL = {"using": "Mental Attack", "against": "Mental Defense"}
EXAMPLES = [
    (
        "flux",
        "action Fireball with Mental Attack against Mental Defense costs 8 MP deals 2d6 targets 3",
        Action(**MENTAL, costs=MP[8], damage="2d6", targets=3),
    ),
    ("flux", "action Mend costs 4 MP heals 1d8 + Wisdom", Action(costs=MP[4], healing="d8 + Wisdom")),
    (
        "flux",
        "action Slow with Mental Attack against Mental Defense costs 3 MP gives Slowed",
        Action(**MENTAL, costs=MP[3], gives=(GivenStatus(name="Slowed"),)),
    ),
    (
        "degree",
        "action First Aid with Intelligence and Medicine stabilizes",
        Action(using="Intelligence", skill="Medicine", stabilizes=True),
    ),
    (
        "degree",
        "action Grenade with Dexterity costs 1 Grenades deals 3d6 targets 4",
        Action(using="Dexterity", costs=(Cost(amount=1, name="Grenades"),), damage="3d6", targets=4),
    ),
    ("degree", "action Reload refills Ammo", Action(refills=("Ammo",))),
    (
        "degree",
        "weapon Pistol 2d6+2 with Dexterity and Firearms costs 1 Ammo",
        Action(damage="2d6+2", using="Dexterity", skill="Firearms", costs=(Cost(amount=1, name="Ammo"),)),
    ),
    (
        "effort",
        "action Bless with Prayer against 6 costs 1 Spirit gives Blessed +1 for 2 rounds targets 2",
        Action(
            using="Prayer",
            against=6,
            costs=(Cost(amount=1, name="Spirit"),),
            gives=(GivenStatus(name="Blessed", modifier=1, rounds=2),),
            targets=2,
        ),
    ),
]


@pytest.mark.parametrize(("system", "text", "action"), EXAMPLES)
@pytest.mark.parametrize("frame", ["{}", "- {}.", "1. {}", "```\n{}\n```"])
def test_each_example_is_saved_at_once_and_prints_as_it_was_typed(system, text, action, frame):
    sheet = unasked(SHEETS[system], frame.format(text))
    assert list(sheet.all_actions().values()) == [action]
    assert sheet.lines()[-1] == text.replace("1d8 + ", "d8 + ")
    assert_reads_back(sheet)


@pytest.mark.parametrize(
    ("system", "typed", "printed"),
    [
        ("flux", "Action Zap targets 2 DEALS 1d4 costs 1 mp", "action Zap costs 1 MP deals 1d4 targets 2"),
        ("flux", "action: Zap deals 1d4 to Mana (MP)", "action Zap deals 1d4 to MP"),
        ("flux", "action Zap: gives prone and harmonized", "action Zap gives Prone and Harmonized"),
        ("flux", "action Quick heal heals 2", 'action "Quick heal" heals 2'),
        ("flux", "action Bolt 2 deals 1d6", "action Bolt 2: deals 1d6"),
        ("flux", "action Lift with Attack against 10", "action Lift with Attack against 10"),
        ("flux", "action Zap costs 8MP and 1SP and heals 1d8", "action Zap costs 8 MP and 1 SP heals 1d8"),
        ("flux", "action Zap deals 1d4 and gives Prone", "action Zap deals 1d4 gives Prone"),
        ("flux", "weapon Fist 1 costs 1 SP", "weapon Fist = 1 costs 1 SP"),
        ("flux", "weapon Wand costs 1 MP deals 1d4", "weapon Wand 1d4 costs 1 MP"),
        ("flux", "Whip 1d4 gives Prone", "weapon Whip 1d4 gives Prone"),
        ("degree", "weapon Taser 1d6 to wil against end", "weapon Taser 1d6 to Will against Endurance"),
        ("degree", "action Push costs 2 End and 1 ammo", "action Push costs 2 Endurance and 1 Ammo"),
        ("degree", "action Fix with Repair", "action Fix with Dexterity and Repair"),
        ("degree", 'action Toss costs 1 "Armor"', 'action Toss costs 1 "Armor"'),
        ("effort", "action Hex gives Weak-2 for 1 turn", "action Hex gives Weak -2 for 1 round"),
        ("effort", 'action Hex gives "Mark for Death"', 'action Hex gives "Mark for Death"'),
        ("effort", "action Bite deals 1d6", "action Bite deals 1d6"),
    ],
)
def test_clauses_come_in_any_order_and_spelling(system, typed, printed):
    sheet = unasked(SHEETS[system], typed)
    assert sheet.lines()[-1] == printed
    assert_reads_back(sheet)


@pytest.mark.parametrize(
    ("system", "text", "why"),
    [
        ("flux", "action Zap costs MP deals 1d4", "At “costs MP”.*This works: costs 8 MP"),
        ("flux", "action Zap cost 8 MP deals 1d4", "At “cost 8 MP”.*“costs”"),
        ("flux", "action Zap gives Slowed target 3", "“targets”.*targets 3"),
        ("flux", "action Zap 2d6 costs 1 MP", "after deals or heals"),
        ("flux", "weapon Axe 1d8 cost 1 MP", "“costs”"),
        ("flux", "action Zap gives Prone action Mend heals 1", "comma before the next action"),
        ("flux", "action Heal cost 4 MP heal 1d8", "“costs”"),
        ("flux", "action Ray deals 2d6 x3", "write targets 3"),
        ("flux", "action Bless gives Blessed x3", "write targets 3"),
        ("flux", "action Zap heals 1d8 HP", "write to HP"),
        ("flux", "action Zap heals 1d8 to self", "Leave out “to self”"),
        ("effort", "action Zap with Prayer against TN 6", "against 6"),
        ("flux", "action Zap heals", "stops too soon.*heals 1d8"),
        ("flux", "action Zap deals 1 deals 2", "given twice"),
        ("flux", "weapon Axe 1d8 deals 2", "given twice"),
        ("flux", "action Zap deals 1d4 heals 1d4", "same to each target"),
        ("flux", "action Zap deals 1d4 targets 26", "from 1 to 25"),
        ("flux", "action Zap targets 3", "needs a clause"),
        ("flux", "action Zap costs 0 MP", "A cost must be from 1"),
        ("flux", "action Zap costs 1 MP 2 SP", "“2” does not belong"),
        ("flux", "action Zap costs 1 MP and 2 mp", "named twice"),
        ("flux", "action Zap removes A and B and C and D", "at most 3 names"),
        ("flux", "action Zap gives Weak -21", "from −20 to \\+20"),
        ("flux", "action Zap gives Weak for 1001 rounds", "from 1 to 1,000"),
        ("flux", "action Zap gives Mark for Death", "double quotes"),
        ("flux", f"action Zap gives {'x' * 65}", "at most 64 letters"),
        ("flux", "action Zap gives Harmonized +1", "takes no modifier"),
        ("flux", "action Zap heals 1d8 + Luck", "not on the sheet"),
        ("flux", "action Zap heals 999d8", "100"),
        ("flux", "action Zap with Focus heals 1d8", "what Focus is rolled against"),
        ("flux", "action Zap against 10 heals 1d8", "what is rolled against 10"),
        ("flux", "action Zap costs 1 Focus", "Focus is not a pool"),
        ("flux", "weapon Axe 1d8, action axe heals 1", "is a weapon already"),
        ("degree", "action Zap with Will against 3", "no number to beat"),
        ("degree", "action Zap with Medicine stabilizes", "no usual attribute"),
        ("degree", "action Zap costs 1 Ammoo", "close to Ammo"),
        ("degree", "action Zap costs 1 End and 1 Endurance", "named twice"),
        ("effort", "action Zap with Prayer against 31", "from 1 to 30"),
        ("effort", "action Zap with Sorcery heals 1", "an ability from this sheet"),
    ],
)
def test_a_bad_clause_is_a_true_error(system, text, why):
    assert read_paste(SHEETS[system], text).problems
    with pytest.raises(Refusal, match=why):
        with_text(SHEETS[system], text)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Mend heals 1d8", "action Mend heals 1d8"),
        ("Spells:\nSlow gives Slowed", "action Slow gives Slowed"),
        ("action Zap costs 1 MP, deals 1d4", "action Zap costs 1 MP deals 1d4"),
        ("action Zap deals 1d4 fire costs 1 MP", "action Zap costs 1 MP deals 1d4"),
        ("action Zap 8 MP deals 1d4", 'action "Zap 8 MP" deals 1d4'),
        ("Stake 1d4 against undead", "weapon Stake 1d4 against undead"),
        ("Sword 1d8 costs 15 gp", "weapon Sword 1d8 costs 15 gp"),
        ("Actions:\nZap: costs 1 MP deals 1d4", "action Zap costs 1 MP deals 1d4"),
        ("action Zap 2d6", "weapon action Zap 2d6"),
        ("weapon Fist Strength targets 2", 'weapon "Fist Strength targets" 2'),
        ("Axe 1d8 targets 99", "note Notes: Axe 1d8 targets 99"),
        ("Action films with friends", "note Notes: Action films with friends"),
    ],
)
def test_what_is_not_quite_the_grammar_is_a_marked_guess(text, line):
    paste = read_paste(SHEETS["flux"], text)
    assert (paste.has_guesses, paste.problems, paste.sheet.lines()[-1]) == (True, [], line)


@pytest.mark.parametrize(
    ("system", "text", "name"),
    [
        ("flux", "Action Points 3", "Action Points"),
        ("flux", "action Surge 2", "action Surge"),
        ("flux", "Action Point Costs 3", "Action Point Costs"),
        ("flux", "Costs 1, action Surge = Costs + 2", "action Surge"),
        ("effort", "Action Surge (Skills) 2d8 with Agility", "Action Surge"),
    ],
)
def test_action_is_no_keyword_without_a_clause(system, text, name):
    sheet = with_text(SHEETS[system], text)
    assert (sheet.actions, name in [entry.name for entry in sheet.entries()]) == ({}, True)
    assert_reads_back(sheet)


def test_names_that_hold_clause_words_are_read_from_an_export_that_does_not_quote_them():
    stats = {
        "Costs": "2",
        "Guard": "1",
        "Guard against Evil": "3",
        "action Surge": "Costs",
        "weapon Staff against Evil": "1d8 + Costs + Guard against Evil with Guard against Evil",
    }
    sheet = with_stats(BLANK["flux"], [Stat(*stat) for stat in stats.items()])
    staff = Action(damage="d8 + Costs + Guard against Evil", using="Guard against Evil")
    assert (sheet.weapons, sheet.powers["action Surge"]) == ({"Staff against Evil": staff}, "Costs")
    sheet = unasked(sheet, 'action Ward with "Guard" against Evil deals 1 + "Costs" costs 1 Wards')
    assert (sheet.actions["Ward"].against, sheet.actions["Ward"].damage) == ("Evil", "1 + Costs")
    assert_reads_back(sheet)


def test_a_weapon_keeps_each_clause_until_it_is_replaced_or_taken_off():
    sheet = unasked(SHEETS["degree"], "weapon Gun 2d6 to Will with Dexterity costs 1 Ammo targets 2")
    kept = "to Will with Dexterity costs 1 Ammo targets 2"
    assert unasked(sheet, "Gun 3d6").lines()[-1] == f"weapon Gun 3d6 {kept}"
    bare = unasked(sheet, "weapon Gun 3d6 to nothing costs nothing targets 1")
    assert bare.lines()[-1] == "weapon Gun 3d6 with Dexterity"


def test_a_sign_raises_the_damage_of_a_weapon_with_clauses():
    sheet = unasked(SHEETS["flux"], "weapon Axe 1d8 costs 1 SP targets 2")
    assert answered(sheet, "Axe +1", [True]).weapons["Axe"] == sheet.weapons["Axe"].replace(damage="1d8 +1")


def test_an_action_typed_again_is_replaced_and_says_what_it_lost():
    sheet = unasked(SHEETS["flux"], "action Mend costs 4 MP heals 1d8 targets 2")
    paste = read_paste(sheet, "action Mend heals 2d8")
    assert paste.sheet.actions == {"Mend": Action(healing="2d8")}
    assert paste.remarks == ["Mend is now just as it was typed, without “costs 4 MP targets 2”."]


def test_an_effort_weapon_with_clauses_and_no_keyword_is_one_guess():
    [piece] = read_paste(SHEETS["effort"], "Axe 1d8 with Prayer costs 1 Momentum").pieces
    assert (piece.entry.kind, piece.guesses) == ("weapon", ["by its dice"])


def test_a_name_of_the_targets_that_may_be_a_slip_is_remarked_on():
    [remark] = read_paste(SHEETS["flux"], "action Trip against Defence gives Prone").remarks
    assert "“Defence”" in remark
    assert "Did you mean Defense" in remark
    assert "Defense or Defense" not in remark


def test_a_status_that_is_one_letter_from_one_with_rules_is_remarked_on():
    [remark] = read_paste(SHEETS["flux"], "action Stun against Defense gives Stuned").remarks
    assert "Did you mean Stunned?" in remark


def test_a_counter_is_remarked_on_and_becomes_the_pool_of_its_name():
    paste = read_paste(SHEETS["degree"], "action Toss costs 1 grenades")
    assert "from a counter" in paste.remarks[0]
    assert unasked(paste.sheet, "pool Grenades 3").actions["Toss"].costs[0].name == "Grenades"


@pytest.mark.parametrize("name", ["Ammo", "Armor", "Medicine"])
def test_what_an_action_uses_cannot_be_removed(name):
    sheet = unasked(SHEETS["degree"], "action Patch with Will and Medicine costs 1 Ammo heals 1d4 + Armor")
    with pytest.raises(Refusal, match="action Patch uses"):
        without(sheet, name)
    with pytest.raises(Refusal, match="paid for from Ammo"):
        with_text(sheet, "stat Ammo 3")
    assert without(sheet, "Patch") == SHEETS["degree"]


@pytest.mark.parametrize(
    "changes",
    [
        {"actions": {"Zap": Action()}},
        {"actions": {"Zap": Action(damage="1", healing="1")}},
        {"actions": {"Zap": Action(gives=(GivenStatus(name="Weak", modifier=99),))}},
        {"actions": {"Zap": Action(gives=(GivenStatus(name="Weak", rounds=0),))}},
        {"actions": {"Zap": Action(removes=("",))}},
        {"actions": {"Zap": Action(healing="1 targets 2")}},
        {"weapons": {"Zap": Action(stabilizes=True)}},
        {"weapons": {"Zap": Action(damage="1")}, "actions": {"zap": Action(healing="1")}},
    ],
)
def test_a_sheet_from_a_file_holds_no_action_that_could_not_be_typed(changes):
    with pytest.raises(Refusal):
        checked(SHEETS["flux"].replace(**changes))
