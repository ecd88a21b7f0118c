from hypothesis import given
from hypothesis import strategies as st

from bot.rules.house import HouseRules
from bot.rules.reserves import Reserve
from tests.rules.support import RULES, seeded, vectors

STRENGTH = Reserve(attribute="Strength", maximum=3)


def state(reserve):
    return reserve.score, reserve.points, reserve.bleed


def test_vectors():
    for row in vectors("degree_reserves"):
        reserve = STRENGTH.replace(maximum=row["max"], lost=row["lost"])
        assert (reserve.score, reserve.points, reserve.critical) == (
            row["score"],
            row["reserve"],
            row["critical"],
        ), row


def test_a_success_costs_nothing_and_a_failure_its_degree():
    assert not STRENGTH.after_test(0, RULES).hurt
    assert state(STRENGTH.after_test(-2, RULES)) == (3, 8, 0)


def test_minus_ten_costs_a_point_of_score_and_then_one_a_turn():
    hurt = STRENGTH.after_test(-2, RULES).after_test(-10, RULES)
    assert state(hurt) == (2, 8, 1)
    assert state(hurt.after_turns(1)) == (2, 7, 1)


def test_a_second_bleed_stacks_unless_the_house_says_not():
    bleeding = STRENGTH.after_test(-10, RULES)
    single = HouseRules(bleed_stacks=False)
    assert state(bleeding.after_test(-10, RULES)) == (1, 10, 2)
    assert state(bleeding.after_test(-10, single)) == (1, 10, 1)
    assert STRENGTH.after_test(-10, single) == bleeding


def test_damage_and_bleed_stop_at_critical_loss():
    fallen = STRENGTH.damaged(135, bleed=4).after_turns(2)
    assert (fallen.lost, fallen.critical, state(fallen)) == (140, True, (-10, 0, 0))
    assert fallen.after_test(-10, RULES) == fallen


def test_damage_never_heals_a_loss_past_a_lowered_floor():
    assert STRENGTH.replace(maximum=-10, lost=50).damaged(1).lost == 50


def test_any_healing_stops_the_bleed_and_brings_the_score_back():
    hurt = STRENGTH.damaged(10, bleed=2)
    assert state(hurt.healed(1)) == (3, 1, 0)
    assert hurt.healed(None) == hurt.healed(99) == STRENGTH


def test_stabilizing_restores_nothing():
    assert state(STRENGTH.damaged(12, bleed=2).stabilized()) == (2, 8, 0)


@seeded(40)
@given(lost=st.integers(0, 129), bleed=st.integers(1, 12), turns=st.integers(1, 30))
def test_turns_at_once_equal_turns_one_by_one_and_the_forecast_holds(lost, bleed, turns):
    start = stepped = STRENGTH.damaged(lost, bleed)
    for _ in range(turns):
        stepped = stepped.after_turns(1)
    assert stepped == start.after_turns(turns)
    assert (stepped.score < start.score) == (turns >= start.turns_to_next_point)
