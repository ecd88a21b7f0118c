import pytest
from pydantic import ValidationError

from bot.rules.house import HouseRules


def test_the_defaults_are_the_rulings():
    assert HouseRules().model_dump() == {
        "cancellation": "override",
        "explosions": "always",
        "need_cap": False,
        "overwhelming": "examples",
        "sure_win": "two_or_more",
        "chain_on_zero": True,
        "critical_at": 3,
        "botch_at": -2,
        "bleed_stacks": True,
        "mode": "advanced",
        "lock_sheets": False,
        "unskilled": "minus_ten",
        "recovery": 0,
        "remind": 0,
        "pings": False,
    }


def test_rules_that_do_not_name_unskilled_take_its_default():
    assert HouseRules.model_validate_json('{"mode": "basic"}').unskilled == "minus_ten"


@pytest.mark.parametrize("rule", [{"critical_at": 0}, {"botch_at": 0}, {"mode": "expert"}, {"fumbles": True}])
def test_a_rule_that_makes_no_sense_does_not_load(rule):
    with pytest.raises(ValidationError):
        HouseRules(**rule)
