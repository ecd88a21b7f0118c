"""The chances of contests, attacks and boosts, against icepool."""

from itertools import product

import icepool
import pytest

from bot.rules import effort
from bot.rules.odds import degree as degree_odds
from bot.rules.odds import effort as effort_odds


def degree(total):
    return (2 @ icepool.d6 - 2 @ icepool.d6 + total).clip(-10, 10)


@pytest.mark.parametrize(("ours", "theirs"), list(product((-12, -3, 0, 4, 15), repeat=2)))
def test_a_degree_contest_and_attack(ours, theirs):
    wins = (degree(ours) > degree(theirs)).probability(True)
    hits = icepool.map(lambda a, b: a > b and a >= 0, degree(ours), degree(theirs)).probability(True)
    assert degree_odds.win_chance(ours, theirs) == pytest.approx(float(wins))
    assert degree_odds.hit_chance(ours, theirs) == pytest.approx(float(hits))


@pytest.mark.parametrize(
    ("dice", "boost", "boosted"),
    [((8, 6), 1, (10, 8)), ((12, 8), 2, (12, 12)), ((20, 4), 2, (20, 8)), ((4, 4), 4, (12, 12))],
)
@pytest.mark.parametrize("each_die", [-2, 0, 1])
def test_a_boosted_roll_with_a_status(dice, boost, boosted, each_die):
    talent, training = (effort.boosted(sides, boost) for sides in dice)
    attempt = effort.Attempt(tn=7 - each_die, talent=talent, training=training)
    efforts = 1 @ (icepool.d(boosted[0]) + each_die >= 7) + 2 @ (icepool.d(boosted[1]) + each_die >= 7)
    assert effort_odds.outcomes(attempt) == pytest.approx([float(efforts.probability(n)) for n in range(4)])


@pytest.mark.parametrize("tn", [3, 5, 7, 9])
def test_luck_takes_the_best_of_every_placement(tn):
    attempt = effort.Attempt(tn=tn, talent=6, training=4, quality=3, tool=1)
    for faces in product(*(range(1, sides + 1) for sides in attempt.sides)):
        best = max(
            (attempt.sides[lucky] >= tn) + (faces[a] + 3 >= tn) + (faces[b] + 1 >= tn)
            for lucky, a, b in product(range(3), repeat=3)
            if len({lucky, a, b}) == 3
        )
        plain = effort.score(attempt, faces)
        assert (effort.with_luck(attempt, plain) or plain).effort == max(best, plain.effort)
