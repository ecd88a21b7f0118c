import pytest

from bot.errors import Refusal
from bot.rules.expressions import Rolled, UnknownStat, check, parse, parse_lines, roll, roll_all, value
from bot.rules.expressions.parser import without_labels_and_notes, write_lines
from tests.rules.support import Scripted, vectors

SHEET = {
    "Strength": 3, "Stealth": 4, "Will": -2, "Zero": 0, "Regen": 12, "Hour": 4, "Regen/Hour": 7, "Hand": 1,
    "Hand-to-Hand": 5, "Max HP": 100, "Hit (melee)": 6, "d20": 9, "x": 2, "adv": 8, "2nd Wind": 11,
    "Größe": 13,
}  # fmt: skip


@pytest.mark.parametrize("row", vectors("dice"), ids=lambda row: row["expression"])
def test_the_vectors_face_for_face(row):
    dice = Scripted(*(face for _, face in row["dice"]))
    rolled = roll(parse(row["expression"]), {}, dice)
    assert (rolled.total, dice.sides) == (row["total"], [sides for sides, _ in row["dice"]])
    assert rolled.dice() == [tuple(die) for die in row["dice"]]
    assert Rolled.model_validate_json(rolled.model_dump_json(exclude_defaults=True)) == rolled


@pytest.mark.parametrize(
    ("typed", "text", "faces", "total"),
    [
        ("D20 – 1d4", "d20 - d4", [9, 2], 7),
        ("-1+2 d 6", "- 1 + 2d6", [1, 2], 2),
        ("d%", "d100", [77], 77),
        ("2W6+2к6", "2d6 + 2d6", [1, 2, 3, 4], 10),
        ("4df+1", "4dF + 1", [1, 2, 3, 3], 2),
        ("2d6x10÷4", "2d6 × 10 / 4", [1, 2], 7),
        ("-d8/2", "- d8 / 2", [7], -4),
        ("10-d8/2", "10 - d8 / 2", [7], 7),
        ("d6--1,000", "d6 - -1000", [1], 1001),
        ("2d20KH", "2d20kh1", [3, 9], 9),
        ("4d6 kh 3", "4d6kh3", [1, 2, 3, 4], 9),
        ("4d6dh1dl1", "4d6dh1dl1", [1, 2, 3, 6], 5),
        ("d20+4 adv", "d20 adv + 4", [3, 9], 13),
        ("d20+d4 Disadvantage", "d20 dis + d4", [3, 9, 2], 5),
        ("d20adv-d20 dis", "d20 adv - d20 dis", [3, 9, 4, 5], 5),
        ("d20ro1+1 adv", "d20ro1 adv + 1", [1, 5, 7], 8),
        ("d8+1 adv", "d8 adv + 1", [2, 5], 6),
        ("2d6!", "2d6!", [6, 6, 6, 1, 2], 21),
        ("3d10!>=8", "3d10!>=8", [10, 8, 2, 9], 3),
        ("3d10 ≥ 8 + 1", "3d10>=8 + 1", [7, 8, 2], 2),
        ("2d6ro1ro2", "2d6ro1ro2", [1, 2, 2, 1], 3),
        ("2d6rr1", "2d6rr1", [1, 1, 1, 4, 5], 9),
        ("d20+str", "d20 + Strength", [10], 13),
        ("d20+d20", "d20 + d20", [1, 2], 3),
        ("2xWill+d4", "2 × Will + d4", [1], -3),
    ],
)
def test_rolls_as_people_type_them(typed, text, faces, total):
    expression, dice = parse(typed, SHEET), Scripted(*faces)
    assert (expression.text, roll(expression, SHEET, dice).total, dice.left) == (text, total, [])
    assert parse(text, SHEET) == expression


@pytest.mark.parametrize(
    ("typed", "text", "result"),
    [
        ("Strength + Will - 2", "Strength + Will - 2", -1),
        ("-strength+1 500", "- Strength + 1500", 1497),
        ("regen/hour", "Regen/Hour", 7),
        ("Regen / Hour", "Regen / Hour", 3),
        ("hand-to-hand-Hand", "Hand-to-Hand - Hand", 4),
        ("max hp/3", "Max HP / 3", 33),
        ("(Hit (melee)+1)*2", "(Hit (melee) + 1) × 2", 14),
        ("d20 + adv", "d20 + adv", 17),
        ("x x x", "x × x", 4),
        ("2nd wind-2", "2nd Wind - 2", 9),
        ("GRÖSSE", "Größe", 13),
        ("grosse", "Größe", 13),
        ("Will x5", "Will × 5", -10),
        pytest.param("+".join("x" * 250), " + ".join("x" * 250), 500, id="long"),
    ],
)
def test_the_longest_name_wins_in_a_formula(typed, text, result):
    formula = parse(typed, SHEET, dice=False)
    assert (formula.text, value(formula, SHEET), formula.has_dice) == (text, result, False)
    assert parse(text, SHEET, dice=False) == formula


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "empty"),
        ("2d6+", "“2d6\\+”: it needs a stat or a number at its end"),
        ("(2d6+1", "closing bracket"),
        ("2d6+*3", "“\\*3” after “2d6\\+”.*such as 2d6\\+3"),
        ("2d6)", "“\\)” after “2d6”"),
        ("2d6 3", "“3” after “2d6”"),
        ("d20+1 200 gold", "one number or two"),
        ("d6*1.5", "not a whole number"),
        ("d20 d4", "Join dice with"),
        ("d20+4 kh1", "straight after them"),
        ("4d6k3", "4d6kh3"),
        ("4d6 k3", "4d6kh3"),
        ("6d10 t7", "6d10>=8"),
        ("d20+4 >= 15", "6d10>=8"),
        ("2d6 ! fire", "To add dice"),
        ("d20 adv dis", "once"),
        ("d20+d20+1 adv", "which die"),
        ("2d20 adv", "3d20kh1"),
        ("3d6!!", "twice"),
        ("4d6kh1kl1", "twice"),
        ("2d6dl2", "drops all"),
        ("d20+Strenght", "“Strenght”.*Did you mean Strength"),
        ("d20+Max MP", "“Max MP”"),
        ("d20+reg", "could be Regen or Regen/Hour"),
        ("3+4", "has no dice"),
        ("0d6", "number of dice"),
        ("d0", "sides"),
        ("60d6-41d6", "at most 100 dice"),
        ("20#6d6", "at most 100 dice"),
        ("21#d6", "from 1 to 20"),
        ("20#d6;d6", "from 1 to 20"),
        ("d6+1000001", "A number"),
        ("1d1!", "never stop"),
        ("1d6rr<7", "never stop"),
        ("d2e1e2", "never stop"),
        ("50d6rr<6", "about 250 dice"),
        ("d1001!", "at most 1,000 sides"),
        ("d6/0", "divides by zero"),
        ("d6/Zero", "“/ Zero” divides by zero"),
        ("d6/(d6-1)", "could divide by zero"),
        ("d6; d6/4dF", "could divide by zero"),
        ("d6*999999*999999", "product is at most"),
        pytest.param("(" * 200 + "d6" + ")" * 200, "at most 10 deep", id="deep"),
        pytest.param("d" + "9" * 5_999, "at most 200 letters", id="huge"),
        pytest.param("d6" + "+str" * 30, "at most 200 letters", id="long when printed"),
    ],
)
def test_a_refusal_names_the_cause_before_any_die_falls(text, why):
    with pytest.raises(Refusal, match=why):
        roll_all([line.expression for line in parse_lines(text, SHEET)], SHEET, Scripted())


@pytest.mark.parametrize("text", ["d6 fire", "d6; d6", "2#d6"])
def test_only_roll_takes_notes_and_several_rolls(text):
    assert parse_lines(text)
    with pytest.raises(Refusal, match="can't read"):
        parse(text)


def test_counts_and_notes():
    lines = parse_lines("6#4d6dl1 stats; (d20+str) adv to hit;d8 # damage; d4 (xp) ; d6 plan B;", SHEET)
    assert [(line.times, line.expression.text, line.note) for line in lines] == [
        (6, "4d6dl1", "stats"),
        (1, "(d20 adv + Strength)", "to hit"),
        (1, "d8", "damage"),
        (1, "d4", "(xp)"),
        (1, "d6", "plan B"),
    ]


def test_a_formula_holds_no_dice():
    with pytest.raises(Refusal, match="takes none"):
        parse("Will + d6", SHEET, dice=False)
    with pytest.raises(Refusal, match="takes none"):
        value(parse("d6"), {})


def test_text_that_would_be_stored_as_another_stat_is_refused():
    names = ["A", "B", "A / B"]
    with pytest.raises(Refusal, match="could be arithmetic, or the stat A / B"):
        parse("A/B", names, dice=False)
    assert parse("(A)/(B)", names, dice=False).names == ("A", "B")


def test_an_unknown_name_is_a_field_of_its_refusal():
    with pytest.raises(UnknownStat) as typed:
        parse("2 * Sword Arm + 1", SHEET)
    with pytest.raises(UnknownStat) as removed:
        check(parse("d6 + Will", SHEET), {})
    assert (typed.value.name, removed.value.name) == ("Sword Arm", "Will")


def test_added_dice_stop_at_the_limit_for_the_whole_card():
    first, second = roll_all([parse("d6!")] * 2, {}, Scripted(*[6] * 202))
    assert (first.total, second.total, first.terms[0].stopped) == (6 * 201, 6, True)


def test_players_cannot_work_out_a_stat_from_the_total():
    seen = roll(parse("d20+Max HP", SHEET), SHEET, Scripted(17)).for_players()
    assert (seen.total, seen.dice()) == (117, [])
    assert "100" not in seen.model_dump_json()
    assert roll(parse("d20+1"), {}, Scripted(17)).for_players().dice() == [(20, 17)]


def test_a_written_roll_loses_its_labels_and_notes_and_nothing_else():
    lines = parse_lines("2#1d8 [cold # wet] + 3 [ring] to hit; d6 # a [b; d4 [c]", [])
    written = write_lines((line.times, line.expression.text, line.note) for line in lines)
    assert without_labels_and_notes(written) == "2#d8 + 3; d6; d4"
