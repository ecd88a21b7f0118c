import pytest

from bot.errors import Refusal
from bot.parsing.editing import without
from bot.rules.sheets import FluxSheet, as_text
from tests.parsing.typing_in import with_text

CLEO = with_text(FluxSheet(), "Strength 6, Combat 7, Attack = Combat + Strength, Defense 11, CAS 2")


def test_a_power_level_follows_its_parts():
    assert CLEO.levels() == {"Strength": 6, "Combat": 7, "Attack": 13, "Defense": 11, "CAS": 2}
    assert with_text(CLEO, "strength 10").levels()["Attack"] == 17


def test_one_action_a_round_without_cas():
    assert (CLEO.cas(), FluxSheet().cas()) == (2, 1)


@pytest.mark.parametrize(
    ("text", "name", "level"),
    [
        ("Might 1,500", "Might", 1_500),
        ("Fire Magic: 12", "Fire Magic", 12),
        ("Feint attack − strength + 2", "Feint", 9),
        ("Feint = Combat-2", "Feint", 5),
        ("Jab = Hand–to–Hand + Combat, Hand-to-Hand 4", "Jab", 11),
    ],
)
def test_numbers_and_sums_as_people_type_them(text, name, level):
    assert with_text(CLEO, text).levels()[name] == level


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Attack = Combat + Strenght", "Did you mean Strength"),
        ("Luck = Luck + 1", "can't include itself"),
        ("Combat = Attack", "can't include itself"),
        ("Attack = Combat +", "needs a stat or a number"),
        ("Defense", "needs a value"),
        ("CAS 0", "from 1 to 100"),
        ("Combat 1000000000", "Attack must be from"),
        ('"Mark-2" 5', "read as a minus"),
    ],
)
def test_a_refusal_names_the_cause(text, why):
    with pytest.raises(Refusal, match=why):
        with_text(CLEO, text)


def test_a_sum_too_long_to_read_back_is_refused():
    with pytest.raises(Refusal, match="at most 1,000 letters"):
        with_text(FluxSheet(), "a 1, b = " + "+".join("a" * 400))


def test_the_longest_chain_of_sums_resolves():
    sheet = with_text(FluxSheet(), ",".join(f"s{n} = s{n + 1} + 1" for n in range(199)) + ", s199 1")
    assert sheet.levels()["s0"] == 200


def test_a_stat_in_a_sum_cannot_be_removed():
    assert as_text(without(CLEO, "att")) == "Strength 6\nCombat 7\nDefense 11\nCAS 2"
    with pytest.raises(Refusal, match="Attack uses “Combat”"):
        without(CLEO, "combat")
