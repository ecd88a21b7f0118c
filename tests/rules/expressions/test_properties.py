import random
import re
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.rules.expressions import parse, value
from tests.rules.expressions import fuzz
from tests.rules.support import seeded

# Any name that the first release let into a Flux sum.
NAMES = (
    st.text("adx2F6%/*()#!<-. é", min_size=1, max_size=6)
    .map(lambda name: " ".join(name.split()))
    .filter(
        lambda name: (
            re.search("[adxFé]", name) and not re.search(r"(^| )-|-( |$|\d)|(^| )\d[\d.]*( |$)", name)
        )
    )
)


def test_any_text_is_refused_or_rolls_to_a_total_that_its_card_bears_out():
    rng = random.Random(13)
    rolled = sum(fuzz.try_one(fuzz.text(rng), rng) for _ in range(1_500))
    assert 300 < rolled < 1_200


@seeded(150)
@given(st.dictionaries(NAMES, st.integers(-99, 99), min_size=1, max_size=5), st.data())
def test_a_sum_as_the_first_release_stored_it_reads_as_before(numbers, data):
    operands = st.sampled_from(list(numbers)) | st.integers(0, 10**17)
    terms = data.draw(st.lists(st.tuples(st.sampled_from("+-"), operands), min_size=1, max_size=5))
    stored = " ".join(f"{sign} {term}" for sign, term in terms).removeprefix("+ ")
    formula = parse(stored, numbers, dice=False)
    assert formula.text == stored
    assert value(formula, numbers) == sum(int(sign + "1") * numbers.get(term, term) for sign, term in terms)


@seeded(100)
@given(st.text())
def test_any_letters_at_all_are_read_or_refused(text):
    with suppress(Refusal):
        expression = parse(text, fuzz.SHEET)
        assert parse(expression.text, fuzz.SHEET) == expression
