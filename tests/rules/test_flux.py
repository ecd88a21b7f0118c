import pytest

from bot import limits
from bot.errors import Refusal
from bot.rules import flux
from bot.rules.house import HouseRules
from tests.rules.support import RULES, Scripted, flux_check, vectors


def rolled(*faces, rules=RULES, **options):
    dice = Scripted(*faces)
    result = flux.roll(flux_check(rules=rules, **options), rules, dice)
    assert dice.sides == [6] * len(faces)
    return result


def test_face_vectors():
    for row in vectors("flux_faces"):
        rules = HouseRules(cancellation=row["cancellation"])
        assert list(flux.faces(row["effects"], rules).scores) == row["scores"], row


def test_tier_vectors():
    for row in vectors("flux_tiers"):
        assert flux.tier(row["power"]) == row["tier"], row


def test_contest_vectors():
    for row in vectors("flux_contests"):
        terms = flux.terms(row["gap"], row["base_need"], HouseRules(**row["house_rules"]))
        assert terms.model_dump() == {field: row[field] for field in flux.Terms.model_fields}, row


@pytest.mark.parametrize(
    ("effects", "faces", "cancelled"),
    [
        ("", "--..++", ""),
        ("harmonized", "--.+++", ""),
        ("disrupted", "---.++", ""),
        ("dampened", "-...++", ""),
        ("tempered", "--...+", ""),
        ("balanced", "-....+", ""),
        ("harmonized dampened", "-..+++", ""),
        ("disrupted tempered", "---..+", ""),
        ("harmonized disrupted", "---+++", ""),
        ("harmonized tempered", "--.+++", "tempered"),
        ("disrupted dampened", "---.++", "dampened"),
        ("harmonized balanced", "--.+++", "balanced"),
        ("disrupted balanced", "---.++", "balanced"),
    ],
)
def test_effects_rescore_faces_and_cancel(effects, faces, cancelled):
    result = flux.faces(effects.split(), RULES)
    assert "".join("-.+"[score + 1] for score in result.scores) == faces
    assert result.cancelled == tuple(cancelled.split())
    assert set(result.applied) == set(effects.split()) - {cancelled}


def test_mutual_cancellation_drops_both_sides():
    result = flux.faces(["harmonized", "tempered", "dampened"], HouseRules(cancellation="mutual"))
    assert (result.applied, result.cancelled) == (("dampened",), ("harmonized", "tempered"))


def test_resonant_and_discordant_are_never_cancelled():
    assert flux.faces(flux.EFFECTS, HouseRules(cancellation="mutual")).applied == ("resonant", "discordant")


@pytest.mark.parametrize(
    ("rule", "effects", "combat", "explode"),
    [
        ("always", [], False, "both"),
        ("combat", ["resonant"], False, "none"),
        ("combat", [], True, "both"),
        ("granted", [], False, "none"),
        ("granted", ["resonant"], False, "resonant"),
        ("granted", ["discordant"], False, "discordant"),
        ("granted", ["resonant", "discordant"], False, "both"),
        ("granted", [], True, "both"),
    ],
)
def test_when_dice_add_dice(rule, effects, combat, explode):
    assert flux.explosions(effects, HouseRules(explosions=rule), combat=combat) == explode


def test_a_failure_takes_away_a_success():
    result = rolled(2, 4, 5)
    assert (result.net, result.success) == (0, False)


def test_an_added_die_can_add_another_either_way():
    result = rolled(6, 1, 6, 5, 3, 4)
    assert result.runs == ((6, 1, 6, 5), (3,), (4,))
    assert (result.net, result.success, result.stopped) == (2, True, False)


@pytest.mark.parametrize(
    ("explode", "runs"),
    [("none", ((6,), (1,), (3,))), ("resonant", ((6, 1), (3,), (3,))), ("discordant", ((6,), (1, 3), (3,)))],
)
def test_only_the_chosen_faces_add_dice(explode, runs):
    assert rolled(*sum(runs, ()), explode=explode).runs == runs


def test_an_added_die_scores_by_the_same_faces():
    assert rolled(6, 4, 3, 3, effects=["harmonized"]).net == 2


def test_a_bonus_to_the_check_turns_nothing_into_one_success():
    result = rolled(3, 3, 4, bonus=1)
    assert (result.net, result.success) == (1, True)


def test_a_bonus_to_the_roll_is_a_fourth_die():
    assert len(rolled(3, 3, 4, 5, dice=1).runs) == 4


def test_penalties_leave_at_least_one_die():
    assert flux_check(dice=-7).unfloored_pool == -4
    assert rolled(5, dice=-7, bonus=-2).net == -1


def test_the_largest_pool_counts_overwhelming_dice():
    flux.check_pool(flux_check(dice=97))
    with pytest.raises(Refusal, match="at most 100 dice"):
        flux.check_pool(flux_check(dice=95, gap=3))


def test_added_dice_stop_at_the_limit():
    result = rolled(*[6] * (3 + limits.ADDED_DICE))
    assert (result.net, result.stopped) == (203, True)
    assert not rolled(*[6] * limits.ADDED_DICE, 3, 3, 3).stopped


@pytest.mark.parametrize(("attack", "defense", "need"), [(13, 11, 1), (13, 9, 0), (9, 13, 2), (3, 27, 4)])
def test_the_four_example_contests(attack, defense, need):
    assert flux.terms(flux.tier(attack) - flux.tier(defense), 1, RULES) == flux.Terms(need=need)


@pytest.mark.parametrize(
    ("rule", "gap", "dice", "automatic"),
    [
        ("examples", 5, 5, 0),
        ("examples", 8, 6, 2),
        ("formula", 3, 1, 0),
        ("formula", 8, 6, 0),
        ("formula", 10, 6, 2),
    ],
)
def test_overwhelming_advantage(rule, gap, dice, automatic):
    check = flux_check(gap=gap, rules=HouseRules(overwhelming=rule))
    assert (check.pool, check.flat) == (3 + dice, automatic)


@pytest.mark.parametrize(("need", "gap", "free", "capped"), [(1, -6, 7, 4), (3, -2, 5, 4), (6, -1, 7, 6)])
def test_the_cap_holds_back_tiers_but_not_the_task(need, gap, free, capped):
    assert flux.terms(gap, need, RULES).need == free
    assert flux.terms(gap, need, HouseRules(need_cap=True)).need == capped


def test_only_a_gap_of_two_on_a_simple_task_needs_no_roll():
    assert [gap for gap in range(-2, 10) if flux.needs_no_roll(flux_check(gap=gap))] == [2]
    assert not flux.needs_no_roll(flux_check(gap=2, need=2))


def test_a_sure_win_keeps_its_true_net():
    result = rolled(1, 2, 2, 2, 2, 2, 2, gap=3)
    assert (result.net, result.success, result.botch) == (-7, True, False)


def test_exactly_two_makes_a_wider_gap_an_ordinary_roll():
    rules = HouseRules(sure_win="exactly_two")
    assert not rolled(2, 3, 3, 3, 3, 3, gap=3, rules=rules).success
    assert rolled(3, 3, 3, 3, 3, 3, gap=3, rules=rules).success


@pytest.mark.parametrize(
    ("need", "critical_at", "lowest"), [(0, 3, 3), (1, 3, 3), (2, 3, 4), (4, 3, 6), (1, 2, 2)]
)
def test_a_critical_rises_with_the_need(need, critical_at, lowest):
    options = {"need": need, "rules": HouseRules(critical_at=critical_at)}
    assert rolled(3, 3, 3, bonus=lowest, **options).critical
    assert not rolled(3, 3, 3, bonus=lowest - 1, **options).critical


def test_a_botch_takes_a_low_net_and_a_one_that_added_a_die():
    assert rolled(1, 2, 3, 3).botch
    assert not rolled(1, 3, 3, 3).botch
    assert not rolled(2, 2, 2).botch
    assert not rolled(1, 1, 1, explode="none").botch
    assert not rolled(1, 2, 3, 3, rules=HouseRules(botch_at=-3)).botch


@pytest.mark.parametrize(
    ("faces", "options", "on_zero", "ended"),
    [
        ((5, 3, 3), {}, True, False),
        ((5, 3, 3), {"need": 2}, True, False),
        ((3, 3, 3), {}, True, True),
        ((3, 3, 3), {"gap": 1}, True, False),
        ((3, 3, 3), {"gap": 1}, False, True),
        ((2, 3, 3), {"gap": 1}, True, True),
        ((2, 2, 2), {"gap": 2}, False, False),
    ],
)
def test_what_ends_a_chain(faces, options, on_zero, ended):
    rules = HouseRules(chain_on_zero=on_zero)
    chain = flux.after_action(flux.Chain(), flux_check(**options), rolled(*faces, **options), rules)
    assert chain == flux.Chain(actions=1, ended=ended)


def test_a_forced_success_does_not_reopen_a_chain():
    chain = flux.after_action(flux.Chain(actions=1, ended=True), flux_check(), rolled(5, 5, 5), RULES)
    assert chain == flux.Chain(actions=2, ended=True)
