from functools import cache

import icepool
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from numpy.polynomial.polynomial import polypow

from bot.rules import flux
from bot.rules.house import HouseRules
from bot.rules.odds.flux import chance, net_range, odds
from bot.text.numbers import percent
from tests.rules.support import RULES, flux_check, seeded, vectors

ADDING = {"both": (1, 6), "resonant": (6,), "discordant": (1,), "none": ()}
DEPTH = 22  # a run of added dice is longer with a chance of 3 ** -22


def close(value):
    return pytest.approx(float(value), rel=0, abs=1e-9)


@cache
def oracle_die(scores, explode):
    """Each outcome is a net, and how many of the dice had a 1 add a die."""

    def after(face, rest):
        return rest.map(lambda net, one: (net + scores[face - 1], int(one or face == 1)), star=True)

    die = icepool.Die([(0, 0)])
    for _ in range(DEPTH):
        die = icepool.Die(
            [after(face, die) if face in ADDING[explode] else (scores[face - 1], 0) for face in range(1, 7)]
        )
    return die


def test_vectors():
    for row in vectors("flux_odds"):
        check = flux.Check(
            terms=flux.Terms(need=row["need"]),
            faces=flux.Faces(scores=row["scores"], applied=(), cancelled=()),
            explode=row["explode"],
            dice=row["pool"] - flux.BASE_POOL,
        )
        assert chance(check) == close(row["chance"]), row


@pytest.mark.parametrize(
    ("explode", "shown"),
    [("none", "37.0%"), ("resonant", "35.3%"), ("discordant", "39.5%"), ("both", "38.1%")],
)
def test_an_added_die_can_go_either_way(explode, shown):
    assert percent(chance(flux_check(explode=explode))) == shown


def test_three_plain_dice_centre_on_zero():
    ways = {-3: 1, -2: 3, -1: 6, 0: 7, 1: 6, 2: 3, 3: 1}
    assert odds(flux_check(explode="none"), RULES).nets == {net: close(n / 27) for net, n in ways.items()}


@seeded(25)
@given(
    effects=st.sets(st.sampled_from(flux.EFFECTS)),
    explode=st.sampled_from(list(ADDING)),
    dice=st.integers(-3, 2),
    bonus=st.integers(-3, 3),
    need=st.integers(0, 4),
    rules=st.builds(HouseRules, critical_at=st.integers(1, 5), botch_at=st.integers(-4, -1)),
)
@example(effects=set(), explode="both", dice=0, bonus=0, need=1, rules=RULES)
def test_every_figure_agrees_with_icepool(effects, explode, dice, bonus, need, rules):
    check = flux_check(need, effects=effects, explode=explode, rules=rules, dice=dice, bonus=bonus)
    die, pool = oracle_die(check.faces.scores, explode), max(1, 3 + dice)
    nets = pool @ die.marginals[0] + bonus
    # A die in which a 1 added a die is put far out of reach, which leaves the pools that have none.
    without_ones = pool @ die.map(lambda net, one: 1_000 if one else net, star=True) + bonus
    ours = odds(check, rules)
    assert ours.success == chance(check) == close(nets.probability(">=", need))
    assert ours.critical == close(nets.probability(">=", rules.critical_at + max(0, need - 1)))
    assert ours.botch == close(
        nets.probability("<=", rules.botch_at) - without_ones.probability("<=", rules.botch_at)
    )
    for net in {*ours.nets, *nets.outcomes()}:
        assert ours.nets.get(net, 0) == close(nets.probability(net))


@pytest.mark.parametrize("pool", [12, 13, 100])
@pytest.mark.parametrize("effects", [(), ("disrupted", "tempered"), ("harmonized", "dampened")])
def test_large_pools_agree_with_adding_one_die_at_a_time(pool, effects):
    check = flux_check(effects=effects, dice=pool - 3)
    die = oracle_die(check.faces.scores, "both").marginals[0]
    one = [float(die.probability(net)) for net in range(-DEPTH, DEPTH + 1)]
    nets = odds(check, RULES).nets
    for net, expected in enumerate(polypow(one, pool), -DEPTH * pool):
        assert abs(nets.get(net, 0) - expected) < 1e-9


def test_only_the_impossible_and_the_certain_are_exactly_0_and_1():
    assert chance(flux_check(4, explode="none")) == 0
    assert chance(flux_check(1, explode="resonant", bonus=4)) == 1
    assert 0 < chance(flux_check(100, explode="none", dice=97)) < 1e-9
    assert 0 < chance(flux_check(150)) < 1e-9
    assert 1 - 1e-9 < chance(flux_check(bonus=100)) < 1


def test_the_limit_on_added_dice_bounds_the_net():
    assert net_range(flux_check(explode="resonant", bonus=1)) == (-2, 204)
    assert chance(flux_check(203)) > chance(flux_check(204)) == 0


def test_a_sure_win_cannot_botch_but_can_be_critical():
    sure, unsure = odds(flux_check(gap=8), RULES), odds(flux_check(dice=6, bonus=2), RULES)
    assert (sure.success, sure.botch) == (1, 0)
    assert sure.critical == unsure.critical > 0
