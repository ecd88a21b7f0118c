"""Each game's starter, against the numbers in its rules."""

import pytest

from bot.rules import effort
from bot.rules.sheets import BLANK, EffortSheet, FluxSheet, as_text
from tests.parsing.typing_in import unasked


@pytest.mark.parametrize("system", BLANK)
def test_a_starter_is_what_its_own_text_reads_as(system):
    starter = BLANK[system].starter()
    assert unasked(BLANK[system], as_text(starter)) == starter


def test_the_flux_formulas_follow_the_stats():
    stats = {
        "Endurance": 14, "Strength": 8, "Agility": 7, "Perception": 6, "Resistance": 9,
        "Willpower": 4, "Intelligence": 3, "Control": 2,
    }  # fmt: skip
    sheet = FluxSheet.starter().replace(powers=FluxSheet.starter().powers | stats)
    levels = sheet.levels()
    assert sheet.pool_sizes() == {"HP": 102, "MP": 17, "SP": 30}
    assert sheet.recovery_rates() == {"HP": 20, "MP": 15, "SP": 15}
    assert (levels["Attack"], levels["Defense"]) == (30, 35)
    assert (levels["Mental Attack"], levels["Mental Defense"]) == (13, 17)


def test_effort_keeps_the_modifiers_and_sums_the_scores():
    sheet = EffortSheet.from_scores(dict(zip(effort.QUALITIES, (0, 1, 2, 4, 7, 11, 16, 22, 28), strict=True)))
    assert list(sheet.qualities.values()) == [-2, -1, 0, 1, 2, 3, 4, 5, 5]
    assert sheet.pool_sizes() == {"Body": 3, "Mind": 22, "Spirit": 66, "Momentum": 3}
    assert sheet.refills("Momentum")
