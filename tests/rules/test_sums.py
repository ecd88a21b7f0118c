import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.rules import sums
from bot.rules.sums import Term
from bot.ui.expressions import working, written
from tests.rules.support import Scripted, seeded

SIGNS = st.sampled_from([1, -1])
DICE = st.builds(Term, sign=SIGNS, count=st.integers(1, 12), sides=st.integers(1, sums.MAX_NUMBER))
NUMBERS = st.builds(Term, sign=SIGNS, count=st.integers(0, sums.MAX_NUMBER))
PIECES = st.sampled_from(["d", "D", "d6", "2d20", "d%", "0", "3", "100", "+", "+", "-", "−", " ", "²"])


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("2d6+3", "2d6 + 3"),
        ("D20 – 1d4", "d20 − d4"),
        ("-1+2 d 6", "− 1 + 2d6"),
        ("d%", "d100"),
        ("100d6+0", "100d6 + 0"),
    ],
)
def test_sums_as_people_type_them(typed, printed):
    assert sums.as_text(sums.parse(typed)) == printed


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "can't read"),
        ("2d6+", "can't read"),
        ("2d6*2", "can't read"),
        ("2d6 3", "can't read"),
        ("3+4", "has no dice"),
        ("0d6", "number of dice"),
        ("d0", "sides"),
        ("60d6-41d6", "at most 100 dice"),
        ("d6+1000001", "A number"),
        pytest.param("d" + "9" * 5_999, "at most 200 letters", id="huge"),
    ],
)
def test_a_refusal_names_the_cause(text, why):
    with pytest.raises(Refusal, match=why):
        sums.parse(text)


def test_dice_are_rolled_in_order_and_signed():
    dice = Scripted(3, 5, 4)
    result = sums.roll(sums.parse("2d6 - d4 + 3 - 1"), dice)
    assert (result.faces, result.total, dice.sides) == (((3, 5), (4,), (), ()), 6, [6, 6, 4])


@seeded(200)
@given(st.text() | st.lists(PIECES, max_size=8).map("".join))
@example("+".join(["d%"] * 60))
def test_any_text_is_refused_or_reads_back(text):
    try:
        terms = sums.parse(text)
    except Refusal:
        return
    assert sums.parse(sums.as_text(terms)) == terms


@seeded(50)
@given(st.lists(DICE | NUMBERS, max_size=4), DICE, st.lists(DICE | NUMBERS, max_size=3))
def test_print_then_parse_is_the_identity(before, die, after):
    terms = (*before, die, *after)
    assert sums.parse(sums.as_text(terms)) == terms


def test_a_stored_sum_reads_as_its_card_did():
    rolled = sums.roll(sums.parse("-1 + 2d6 - d4"), Scripted(3, 5, 4)).rolled()
    assert (written(rolled), working(rolled)) == ("− 1 + 2d6 − d4", "− 1 + (3, 5) − (4) = 3")
    assert rolled.dice() == [(6, 3), (6, 5), (4, 4)]
