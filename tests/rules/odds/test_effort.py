from itertools import permutations

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import effort
from bot.rules.odds.effort import chance, outcomes
from tests.rules.support import seeded, vectors


def test_vectors():
    for row in vectors("effort_odds"):
        attempt = effort.Attempt(**{field: row[field] for field in effort.Attempt.model_fields})
        assert outcomes(attempt) == pytest.approx(row["chances"], rel=0, abs=1e-9), row


@seeded(40)
@given(
    st.builds(
        effort.Attempt,
        tn=st.integers(1, 16),
        talent=st.sampled_from([*effort.TALENT_DICE, effort.SUPERNAL_TALENT]),
        training=st.sampled_from(list(effort.TRAINING)),
        quality=st.integers(-2, 8),
        tool=st.integers(-2, 8),
    )
)
def test_outcomes_agree_with_icepool_trying_every_placement(attempt):
    placements = set(permutations((attempt.quality, attempt.tool, 0, 0, 0), 3))
    tn = attempt.tn

    def best(talent, training):
        return max(
            (talent + a >= tn) + (training[0] + b >= tn) + (training[1] + c >= tn) for a, b, c in placements
        )

    die = icepool.map(best, icepool.d(attempt.talent), icepool.d(attempt.training).pool(2))
    assert outcomes(attempt) == tuple(float(die.probability(count)) for count in range(4))
    assert chance(attempt) == pytest.approx(float(die.probability(">=", 2)), rel=0, abs=1e-9)


def test_a_certain_or_impossible_success_is_exact():
    assert chance(effort.Attempt(tn=3, talent=10, training=6, quality=2, tool=2)) == 1
    assert chance(effort.Attempt(tn=6, talent=20, training=2)) == 0
