"""The real rollers fit the computed odds."""

import random
from collections import Counter

import pytest

from bot.rules import degree, effort, flux
from bot.rules.luck import chi_squared_p
from bot.rules.odds import degree as degree_odds
from bot.rules.odds import effort as effort_odds
from bot.rules.odds import flux as flux_odds
from tests.rules.support import RULES, flux_check

ROLLS = 5_000
DOUBT = 0.001


def fit(results, chances):
    """The p-value. Results too rare to test alone count with the nearest that is not."""
    common = [result for result, chance in chances.items() if chance * ROLLS >= 5]
    nearest = {result: min(common, key=lambda other: abs(other - result)) for result in chances}
    seen, expected = Counter(nearest[result] for result in results), Counter()
    for result, chance in chances.items():
        expected[nearest[result]] += chance * ROLLS
    return chi_squared_p(sum((seen[r] - expected[r]) ** 2 / expected[r] for r in common), len(common) - 1)


def rolls(roll, *arguments):
    dice = random.Random(3)
    return [roll(*arguments, dice) for _ in range(ROLLS)]


@pytest.mark.parametrize(
    "check",
    [flux_check(), flux_check(2, effects=["harmonized"], explode="discordant", dice=3, bonus=-1)],
    ids=["plain", "harmonized"],
)
def test_flux(check):
    results, odds = rolls(flux.roll, check, RULES), flux_odds.odds(check, RULES)
    assert fit([result.net for result in results], odds.nets) > DOUBT
    for flag in ("success", "critical", "botch"):
        chance = getattr(odds, flag)
        assert fit([getattr(result, flag) for result in results], {True: chance, False: 1 - chance}) > DOUBT


def test_the_fit_notices_dice_that_do_not_explode():
    nets = [result.net for result in rolls(flux.roll, flux_check(explode="none"), RULES)]
    assert fit(nets, flux_odds.odds(flux_check(), RULES).nets) < DOUBT


@pytest.mark.parametrize("total", [-6, 3])
def test_degree(total):
    assert (
        fit([result.degree for result in rolls(degree.roll, total)], degree_odds.odds(total).degrees) > DOUBT
    )


def test_effort():
    attempt = effort.Attempt(tn=7, talent=10, training=8, quality=2, tool=1)
    efforts = [result.effort for result in rolls(effort.roll, attempt)]
    assert fit(efforts, dict(enumerate(effort_odds.outcomes(attempt)))) > DOUBT
