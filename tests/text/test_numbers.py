import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.text import numbers
from tests.rules.support import seeded


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("+3", 3), ("−2", -2), ("– 2", -2), ("3.0", 3), ("3,00", 3), ("007", 7), ("\uff13", 3),
        ("1,500", 1_500), ("1\u202f500", 1_500), ("1,000", 1_000), ("1,000,000.00", 1_000_000),
        ("Strength", None), ("2d6", None), ("1e5", None), ("-", None), ("", None),
    ],
)  # fmt: skip
def test_numbers_as_people_type_them(text, value):
    assert numbers.number(text) == value


@pytest.mark.parametrize("text", ["2.5", "2,5", ".5", "1.500", "1.000", "0,500", "1234,000", "1 2", "9" * 19])
def test_a_fraction_or_a_doubtful_number_is_refused_not_guessed(text):
    with pytest.raises(Refusal, match=text):
        numbers.number(text)


@seeded(50)
@given(st.integers(-(10**17), 10**17))
def test_a_printed_number_reads_back(value):
    assert numbers.number(numbers.signed(value)) == numbers.number(numbers.unsigned(value)) == value


def test_numbers_as_cards_show_them():
    assert [numbers.signed(value) for value in (-1_500, 0, 2)] == ["−1,500", "0", "+2"]
    assert [numbers.counted(count, "die", "dice") for count in (0, 1, 1_000)] == [
        "0 dice",
        "1 die",
        "1,000 dice",
    ]
    assert numbers.counted(2, "turn") == "2 turns"


def test_a_range_includes_its_ends_and_a_refusal_names_them():
    assert [numbers.number_within(text, 1, 30, "A target") for text in ("1", "30")] == [1, 30]
    with pytest.raises(Refusal, match="A target must be from 1 to 30, not 31"):
        numbers.number_within("31", 1, 30, "A target")
    with pytest.raises(Refusal, match="needs a whole number"):
        numbers.number_within("hard", 1, 30, "A target")


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"), (1e-15, "<0.1%"), (0.0005, "0.1%"), (0.6186, "61.9%"),
        (0.99949, "99.9%"), (0.9995, ">99.9%"), (1 - 1e-15, ">99.9%"), (1.0, "100%"),
    ],
)  # fmt: skip
def test_a_chance_never_rounds_to_a_false_certainty(chance, text):
    assert numbers.percent(chance) == text
