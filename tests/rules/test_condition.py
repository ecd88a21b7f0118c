from bot.rules.condition import WHOLE, Condition
from bot.rules.sheets import DegreeSheet, FluxSheet

VEX = DegreeSheet(attributes={"Strength": 3, "Sanity": 1})


def hit(attribute, amount, bleed=0, condition=WHOLE):
    return condition.with_reserves([condition.reserve(VEX, attribute).damaged(amount, bleed)])


def test_a_turn_ticks_every_bleed_and_nothing_else():
    hurt = hit("Will", 1, 2, hit("Sanity", 4, 0, hit("Strength", 10, 1)))
    after = hurt.after_turns(VEX, 3).hurt_reserves(VEX)
    assert {reserve.attribute: reserve.lost for reserve in after} == {"Strength": 13, "Sanity": 4, "Will": 7}


def test_editing_the_maximum_keeps_the_loss():
    reserve = hit("Strength", 12).reserve(DegreeSheet(attributes={"Strength": 5}), "Strength")
    assert (reserve.score, reserve.points) == (4, 8)


def test_a_loss_to_a_removed_attribute_lies_dormant():
    hurt = hit("Sanity", 4, bleed=1)
    assert hurt.hurt_reserves(DegreeSheet()) == []
    assert hurt.after_turns(DegreeSheet(), 5) == hurt


def test_full_healing_leaves_no_trace():
    hurt = hit("Strength", 12, bleed=1)
    assert hurt.with_reserves([hurt.reserve(VEX, "Strength").healed(None)]) == WHOLE


def test_timed_effects_run_down_and_lasting_ones_stay():
    condition = Condition(effects={"harmonized": 2, "dampened": 3, "resonant": None})
    assert condition.after_turns(FluxSheet(), 2).effects == {"dampened": 1, "resonant": None}


def test_a_condition_survives_json():
    condition = hit("Strength", 12, bleed=1).replace(tags=2, effects={"resonant": None, "tempered": 1})
    assert Condition.model_validate_json(condition.model_dump_json()) == condition
