import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.text import names
from bot.text.numbers import plain
from tests.rules.support import seeded

STATS = ["Strength", "Stealth", "Will", "Willpower"]


def test_tidy_text_is_one_line_with_nothing_hidden():
    assert names.tidy("  Zoe\u0308\u200b \n\u202eMarchand\t") == "Zoë Marchand"


@pytest.mark.parametrize("text", ["a\x00", "\x1b[0m", "é\x7f", "\ud800"])
def test_control_characters_are_refused(text):
    for read in (names.tidy, names.fold):
        with pytest.raises(Refusal, match="control character"):
            read(text)


@pytest.mark.parametrize("accents", ["\u0301\u0316", "\u0f73", "\uff9e\u0301", "\u0301\u200b\u0316"])
def test_a_pile_of_accents_is_refused_before_it_is_sorted(accents):
    with pytest.raises(Refusal, match="too many accents"):
        names.tidy("a" + accents * 2_000)


def test_long_accented_text_is_not_a_pile():
    assert names.tidy("e\u0301" * 2_000) == "é" * 2_000


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Éowyn", "e\u0301OWYN"),
        ("Straße", "STRASSE"),
        ("O’Neil “Ace”", 'o\'neil "ace"'),
        ("Hand–to–Hand", "hand-to-hand"),
        ("\uff36ex", " vex "),
    ],
)
def test_spellings_of_one_name_fold_alike(one, other):
    assert names.fold(one) == names.fold(other)


@seeded(150)
@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn", "Co"])))
@example("a \u00a8")
@example("\u1e9e\u0301")
def test_folding_is_final_and_finds_a_name_as_a_sheet_stores_it(text):
    assert names.fold(names.fold(text)) == names.fold(plain(text)) == names.fold(text)


@pytest.mark.parametrize("text", ["", "  ", "\u200b", "\u200d \ufe0f"])
def test_a_name_must_show(text):
    with pytest.raises(Refusal, match="can't be empty"):
        names.valid_name(text)


def test_the_limits_on_names_and_notes():
    assert names.valid_name("🎲" * 64) == "🎲" * 64
    assert (names.valid_note(None), names.valid_note("x" * 200)) == ("", "x" * 200)
    with pytest.raises(Refusal, match="at most 64"):
        names.valid_name("x" * 65)
    with pytest.raises(Refusal, match="reason has at most 200") as refusal:
        names.valid_note("x" * 201, "reason")
    assert refusal.value.typed == "x" * 201


def test_an_exact_name_wins_and_then_a_unique_prefix():
    assert [names.pick(typed, STATS, "stat") for typed in ("will", "willp", "STR")] == [
        "Will",
        "Willpower",
        "Strength",
    ]


def test_an_ambiguous_prefix_lists_the_candidates():
    with pytest.raises(Refusal, match="could be Strength or Stealth") as refusal:
        names.pick("st", STATS, "stat")
    assert not isinstance(refusal.value, names.UnknownName)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("Strenght", "Did you mean Strength"),
        ("zzz", "Choose from"),
        ("", "Choose from"),
        ("Will " * 1_200, "Choose from"),
    ],
    ids=["slip", "unlike", "empty", "huge"],
)
def test_an_unknown_name_gets_a_short_way_out(typed, hint):
    with pytest.raises(names.UnknownName, match=f"{hint}.* Add it") as refusal:
        names.pick(typed, STATS, "stat", "Add it.")
    assert len(str(refusal.value)) < 200


def test_only_three_letters_that_begin_one_name_expand():
    typed = ("str", " st ", "wil", "Luck", "Stré")
    assert [names.expand(text, STATS) for text in typed] == ["Strength", " st ", "wil", "Luck", "Stré"]


def test_suggestions_put_prefixes_first():
    assert names.suggest("W", ["Awareness", "Speed", "Will"]) == ["Will", "Awareness"]
    assert names.suggest("", STATS) == STATS


def test_lists_read_as_prose_and_stay_short():
    assert [names.listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert names.listed("abcde", "or", most=2) == "a, b or 3 more"


def test_a_number_in_a_name_matches_whole():
    bandits = ["Bandit 10", "Bandit 2 (archer)"]
    assert names.pick("bandit 2", bandits, "character") == "Bandit 2 (archer)"
    with pytest.raises(names.UnknownName):
        names.pick("Bandit 1", bandits, "character")
    assert names.suggest("Bandit 1", bandits) == ["Bandit 10"]  # still being typed


def test_accents_can_be_left_out_and_an_exact_match_wins():
    party = ["Zoë", "Zoeller", "Søren Łoś", "René", "Rene", "Léa", "Lèa", "がく"]
    typed = ("zoe", "soren los", "sor", "rene", "RENÉ", "lèa")
    assert [names.pick(text, party, "character") for text in typed] == [
        "Zoë", "Søren Łoś", "Søren Łoś", "Rene", "René", "Lèa"
    ]  # fmt: skip
    with pytest.raises(Refusal, match=r"Léa or Lèa\. Type it with its accents"):
        names.pick("lea", party, "character")
    with pytest.raises(names.UnknownName):
        names.pick("かく", party, "character")  # another sound, not an accent
    assert names.suggest("oe", party) == ["Zoë", "Zoeller"]
