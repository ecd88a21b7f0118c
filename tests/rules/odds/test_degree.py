import icepool
import pytest

from bot.rules.odds.degree import odds
from tests.rules.support import vectors


def test_vectors():
    for row in vectors("degree_odds"):
        ours = odds(row["total"])
        for figure in ("success", "bleed", "mean_damage"):
            assert getattr(ours, figure) == pytest.approx(row[figure], rel=0, abs=1e-9), row


def test_every_total_agrees_with_icepool():
    luck = 2 @ icepool.d6 - 2 @ icepool.d6
    for total in range(-30, 31):
        die, ours = (luck + total).clip(-10, 10), odds(total)
        assert ours.degrees == {result: float(die.probability(result)) for result in die.outcomes()}
        assert ours.success == float(die.probability(">=", 0))
        assert ours.bleed == float(die.probability(-10))
        assert ours.mean_damage == float((-die).clip(0, 10).mean())
