"""What the tests of the rules share."""

import json
import sys
from pathlib import Path

from hypothesis import HealthCheck, settings

from bot.rules import flux
from bot.rules.house import HouseRules

RULES = HouseRules()


class Scripted:
    """Dice that fall as told, and remember their sides."""

    def __init__(self, *faces):
        self.left = list(faces)
        self.sides = []

    def randint(self, low, high):
        assert low == 1 <= self.left[0] <= high
        self.sides.append(high)
        return self.left.pop(0)


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def vectors(name):
    rows = json.loads((Path(__file__).parents[1] / "vectors" / f"{name}.json").read_text(encoding="utf-8"))
    assert rows
    return rows


def flux_check(need=1, gap=0, effects=(), explode="both", rules=RULES, **bonuses):
    return flux.Check(
        terms=flux.terms(gap, need, rules), faces=flux.faces(effects, rules), explode=explode, **bonuses
    )


def calls(work):
    """How many functions it calls: a measure of cost that no other load can disturb."""
    events = []
    sys.setprofile(lambda _frame, event, _arg: events.append(event))
    try:
        work()
    finally:
        sys.setprofile(None)
    return events.count("call") + events.count("c_call")
