"""A pool's maximum changes after it was hurt."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.condition import WHOLE
from bot.rules.sheets import BLANK, read_text


async def shown(person, **where):
    return (await person("/reserve show character:Cleo", **where)).text.split("HP ")[1].split()[0]


@pytest.fixture(params=["HP {}", "Vigour {}, HP = Vigour"], ids=["a number", "a formula"])
async def set_maximum(table, request):
    """Cleo is at 15/40."""
    await table.ana.does(f"/sheet create name:Cleo system:flux stats:{request.param.format(40)}")
    await table.ana.does("/reserve damage attribute:HP amount:25")
    first = request.param.split(",")[0]
    return lambda maximum: table.ana.does(f"/sheet set stats:{first.format(maximum)}")


async def test_what_is_left_stays_and_only_what_passes_the_old_maximum_is_gained(table, set_maximum):
    for maximum, expected in ((20, "15/20"), (40, "15/40"), (48, "23/48"), (10, "10/10"), (40, "15/40")):
        await set_maximum(maximum)
        await table.gm.does("/turn next")
        assert await shown(table.ana) == expected


async def test_it_holds_in_each_campaign_by_its_own_wounds(table, set_maximum):
    side = table.guild.create_text_channel("side")
    await table.gm.does("/campaign create name:Ashfall", channel=side)
    await table.ana.does("/sheet use", channel=side)
    await table.ana.does("/reserve damage attribute:HP amount:32", channel=side)
    await set_maximum(20)
    assert (await shown(table.ana), await shown(table.ana, channel=side)) == ("15/20", "8/20")


async def test_a_scratch_under_a_lowered_maximum_heals_nothing(table, set_maximum):
    await set_maximum(20)
    await table.ana.does("/reserve damage attribute:HP amount:1")
    await set_maximum(40)
    assert await shown(table.ana) == "14/40"


async def test_undo_in_any_order(table, set_maximum):
    hurt = await table.ana.does("/reserve damage attribute:HP amount:5")
    await set_maximum(20)
    await table.gm.does(f"/undo entry:{hurt.number}")
    assert await shown(table.ana) == "15/20"


@pytest.mark.parametrize("names_the_maximum", [True, False])
async def test_an_import_keeps_it(table, set_maximum, names_the_maximum):
    file = json.loads((await (await table.gm("/campaign export")).files())["campaign.json"])
    if not names_the_maximum:
        del file["characters"][0]["condition"]["losses"]["hp"]["maximum"]
    await table.gm.taps(await table.gm("/campaign delete"), "Delete")
    await set_maximum(20)
    await table.gm.does("/campaign import", file=("campaign.json", json.dumps(file).encode()))
    assert await shown(table.ana) == "15/20"


async def test_a_pool_that_refills_is_whole_at_any_maximum(table):
    await table.ana.does("/sheet create name:Cleo system:flux stats:pool HP 40 each turn")
    await table.ana.does("/reserve damage attribute:HP amount:25")
    await table.ana.does("/sheet set stats:pool HP 10 each turn")
    await table.gm.does("/turn next")
    await table.ana.does("/sheet set stats:pool HP 40 each turn")
    assert await shown(table.ana) == "40/40"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["maximum", "damage", "heal"]), st.integers(1, 60)), max_size=8))
def test_damage_and_healing_are_exact_and_no_new_maximum_downs_anyone(steps):
    def sheet_with(maximum):
        return read_text(BLANK["flux"], f"HP {maximum}")[0]

    sheet, condition = sheet_with(40), WHOLE
    for what, amount in steps:
        before = condition.reserve_called(sheet, "HP")
        if what == "maximum":
            sheet = sheet_with(amount)
        else:
            condition = condition.with_reserves(
                [before.damaged(amount) if what == "damage" else before.healed(amount)]
            )
        points = condition.reserve_called(sheet, "HP").points
        if what == "damage":
            assert points == max(0, before.points - amount)
        elif what == "heal":
            assert points == min(before.maximum, before.points + amount)
        elif amount <= before.maximum:
            assert points <= min(before.points, amount)
            assert points or before.points <= before.maximum - amount
        else:
            assert before.points <= points <= before.points + amount - before.maximum
