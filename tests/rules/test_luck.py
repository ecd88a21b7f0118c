import random
from collections import Counter
from itertools import product
from math import comb, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import luck
from tests.rules.support import seeded


@pytest.mark.parametrize(
    ("statistic", "freedom", "p"),
    [
        (3.841, 1, 0.05),
        (5.991, 2, 0.05),
        (11.345, 3, 0.01),
        (11.070, 5, 0.05),
        (30.144, 19, 0.05),
        (10.117, 19, 0.95),
    ],
)
def test_chi_squared_matches_the_printed_tables(statistic, freedom, p):
    assert luck.chi_squared_p(statistic, freedom) == pytest.approx(p, rel=1e-3)


def test_faces_are_tallied_for_each_die_that_was_rolled():
    d4, d6 = luck.judge_faces({6: {1: 5, 2: 8, 3: 9, 4: 8, 5: 10, 6: 20}, 8: {}, 4: {2: 3}})
    assert d4 == luck.FaceLuck(4, (0, 3, 0, 0), total=3, expected=0.75, mean=2, expected_mean=2.5, p=None)
    assert (d6.total, d6.expected, d6.mean) == (60, 10, 4.166666666666667)
    assert d6.p == pytest.approx(0.0199, abs=1e-4)


def test_it_takes_five_of_each_face_to_say():
    assert luck.judge_faces({2: {1: 5, 2: 4}})[0].p is None
    assert luck.judge_faces({2: {1: 5, 2: 5}})[0].p == 1


def test_a_wildly_loaded_die_does_not_overflow():
    assert luck.judge_faces({20: {20: 10**9}})[0].p == 0


def test_no_rolls_say_nothing():
    assert luck.judge_successes([]) == luck.SuccessLuck(rolls=0, successes=0, expected=0, p=None)


@seeded(40)
@given(st.lists(st.tuples(st.integers(0, 8).map(lambda n: n / 8), st.booleans()), min_size=1, max_size=7))
def test_successes_agree_with_listing_every_outcome(rolls):
    by_count = Counter()
    for wins in product((False, True), repeat=len(rolls)):
        by_count[sum(wins)] += prod(p if won else 1 - p for (p, _), won in zip(rolls, wins, strict=True))
    judged = luck.judge_successes(rolls)
    assert judged.successes == [won for _, won in rolls].count(True)
    assert judged.expected == pytest.approx(sum(count * p for count, p in by_count.items()))
    assert judged.p == pytest.approx(sum(p for p in by_count.values() if p <= by_count[judged.successes]))


def test_two_thousand_coins_give_the_binomial_tails():
    judged = luck.judge_successes([(0.5, toss < 950) for toss in range(2_000)])
    assert judged.p == pytest.approx(2 * sum(comb(2_000, heads) for heads in range(951)) / 2**2_000)


def test_more_tests_take_more_evidence():
    assert luck.is_unusual([0.04])
    assert not luck.is_unusual([0.04, 0.5])
    assert luck.is_unusual([0.02, 0.5])
    assert not luck.is_unusual([])


def test_fair_dice_seldom_look_unusual_and_loaded_ones_do():
    rng = random.Random(1)

    def alarms(weights):
        tables = (
            {
                6: Counter(rng.choices(range(1, 7), weights, k=200)),
                8: Counter(rng.choices(range(1, 9), k=100)),
            }
            for _ in range(400)
        )
        return sum(luck.is_unusual([die.p for die in luck.judge_faces(table)]) for table in tables) / 400

    assert 0.02 < alarms([1] * 6) < 0.08
    assert alarms([1, 1, 1, 1, 1, 2.5]) > 0.9
