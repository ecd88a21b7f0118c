import pytest

from bot.errors import Refusal
from bot.rules import degree
from tests.rules.support import Scripted


def test_strength_three_and_luck_two_succeeds_by_five():
    result = degree.roll(3, Scripted(4, 3, 2, 3))
    assert (result.added, result.subtracted) == ((4, 3), (2, 3))
    assert (result.luck, result.degree, result.success) == (2, 5, True)
    assert degree.damage(result.degree) == 0


def test_strength_three_and_luck_minus_five_costs_two():
    result = degree.roll(3, Scripted(1, 2, 4, 4))
    assert (result.luck, result.degree, result.success) == (-5, -2, False)
    assert degree.damage(result.degree) == 2


def test_fog_turns_a_bare_success_into_a_failure():
    degree.check_modifier(-2, "")
    assert degree.roll(0, Scripted(3, 3, 3, 3)).success
    assert not degree.roll(-2, Scripted(3, 3, 3, 3)).success


@pytest.mark.parametrize(
    ("total", "faces", "uncapped", "capped"),
    [(-8, (1, 2, 3, 4), -12, -10), (8, (6, 6, 1, 1), 18, 10), (15, (1, 1, 6, 6), 5, 5)],
)
def test_the_cap_applies_once_at_the_end(total, faces, uncapped, capped):
    result = degree.roll(total, Scripted(*faces))
    assert (result.uncapped, result.degree) == (uncapped, capped)


def test_only_minus_ten_bleeds():
    assert [result for result in range(-10, 11) if degree.bleeds(result)] == [-10]


@pytest.mark.parametrize("sign", [1, -1])
def test_a_large_modifier_needs_a_reason_and_has_a_limit(sign):
    degree.check_modifier(3 * sign, "")
    degree.check_modifier(10 * sign, "spinning hull")
    with pytest.raises(Refusal, match="needs a reason"):
        degree.check_modifier(4 * sign, "")
    with pytest.raises(Refusal, match=r"from −10 to \+10"):
        degree.check_modifier(11 * sign, "spinning hull")
