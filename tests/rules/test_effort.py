from itertools import permutations, product

import pytest

from bot.errors import Refusal
from bot.rules import effort
from tests.rules.support import Scripted

ATTEMPT = effort.Attempt(tn=6, talent=10, training=8)


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [((5, 5, 5), "Botch"), ((6, 5, 1), "Sacrifice"), ((1, 6, 8), "Success"), ((10, 6, 6), "Triumph")],
)
def test_each_die_that_meets_the_target_is_one_effort(faces, outcome):
    dice = Scripted(*faces)
    assert effort.OUTCOMES[effort.roll(ATTEMPT, dice).effort] == outcome
    assert dice.sides == [10, 8, 8]


def test_an_untrained_supernal_attempt_rolls_d20_and_2d2():
    dice = Scripted(20, 2, 2)
    effort.roll(ATTEMPT.replace(talent=effort.SUPERNAL_TALENT, training=effort.UNTRAINED), dice)
    assert dice.sides == [20, 2, 2]


def test_quality_and_tool_go_where_they_do_most():
    result = effort.score(ATTEMPT.replace(quality=2, tool=1), (5, 4, 1))
    assert (result.effort, result.quality_on, result.tool_on) == (2, 1, 0)


def test_quality_and_tool_never_share_a_die():
    assert effort.score(ATTEMPT.replace(quality=2, tool=1), (3, 1, 1)).effort == 0


def test_a_negative_modifier_is_left_off():
    result = effort.score(ATTEMPT.replace(quality=-1, tool=-3), (6, 6, 6))
    assert (result.effort, result.quality_on, result.tool_on) == (3, None, None)


@pytest.mark.parametrize(("quality", "tool"), list(product((-1, 0, 1, 3), repeat=2)))
def test_no_placement_does_better_and_the_one_shown_adds_up(quality, tool):
    attempt = ATTEMPT.replace(quality=quality, tool=tool)
    for faces in product(range(2, 8), repeat=3):
        best = max(
            sum(face + bonus >= 6 for face, bonus in zip(faces, bonuses, strict=True))
            for bonuses in set(permutations((quality, tool, 0, 0, 0), 3))
        )
        result = effort.score(attempt, faces)
        totals = effort.totals(attempt, faces, result.quality_on, result.tool_on)
        assert result.effort == best == sum(total >= 6 for total in totals)
        assert all(faces[die] < 6 <= totals[die] for die in {result.quality_on, result.tool_on} - {None})


@pytest.mark.parametrize(
    ("sides", "spellings"),
    [
        (2, "untrained 2d2 0"),
        (4, "1 Novice d4"),
        (6, "2 APPRENTICE 2d6"),
        (8, "3 Journeyman d8 2D8 3.0"),
        (10, "4 artisan 2d10"),
        (12, "5 Master 2d12"),
    ],
)
def test_training_by_level_title_or_dice(sides, spellings):
    assert {effort.read_training(text) for text in spellings.split()} == {sides}


@pytest.mark.parametrize("text", ["6", "-1", "3d8", "d20", "expert", ""])
def test_other_training_is_refused(text):
    with pytest.raises(Refusal, match="Training is a level"):
        effort.read_training(text)


def test_talent_dice():
    assert [effort.read_talent(text) for text in ("d4", "1D6", "8", " d12 ")] == [4, 6, 8, 12]
    for text in ("d20", "d2", "2d8", "big"):
        with pytest.raises(Refusal, match="A Talent die"):
            effort.read_talent(text)


def test_categories_by_prefix_alias_or_their_own_name():
    typed = ("skills", "mar", "Gifts", "Psionics")
    assert [effort.read_category(text) for text in typed] == ["Skills", "Martial", "Gifted", "Psionics"]
