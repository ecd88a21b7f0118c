"""Random actions through the real commands, beside the model in `skirmish.py`."""

import pytest

from tests.actions.skirmish import CLAUSES, SKIRMISH_STEPS, Skirmish

IN_EVERY_GAME = {
    *CLAUSES,
    "too few points",
    "mixed targets",
    "a hidden target",
    "healed while down",
    "a later Defend",
    "a Defend out of order",
    "for the rest",
    "apply",
    "reveal",
}
IN_ONE_GAME = {
    "flux": {"a wound", "an Injury check for only some"},
    "degree": {"settled before the last Defend"},
    "effort": {"fail", "cost", "luck", "a blow taken back", "settled before the last Defend"},
}
SKIRMISHES = [("flux", 2), ("degree", 19), ("effort", 67)]  # each of which reaches all of that


@pytest.mark.parametrize(("system", "seed"), SKIRMISHES)
async def test_any_skirmish_matches_the_model(table, system, seed):
    skirmish = Skirmish(table, system, seed)
    await skirmish.start()
    for _ in range(SKIRMISH_STEPS):
        await skirmish.step()
        await skirmish.check()
    assert (IN_EVERY_GAME | IN_ONE_GAME[system]) - set(+skirmish.model.seen) == set()
