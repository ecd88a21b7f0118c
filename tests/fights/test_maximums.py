"""A pool's maximum changes after it was hurt."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.condition import WHOLE
from bot.rules.sheets import BLANK
from tests.parsing.typing_in import with_text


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
@given(st.integers(1, 40), st.lists(st.integers(1, 60), max_size=4), st.integers(1, 60))
def test_any_run_of_maximums_follows_the_rule_and_damage_then_is_exact(damage, maximums, blow):
    sheet = with_text(BLANK["flux"], "HP 40")
    condition = WHOLE.with_reserves([WHOLE.reserve_called(sheet, "HP").damaged(damage)])
    points = 40 - damage
    for maximum in maximums:
        sheet = with_text(BLANK["flux"], f"HP {maximum}")
        condition = condition.after_turns(sheet, 1)
        points = min(maximum, 40 - damage) if maximum <= 40 else maximum - damage
        assert condition.reserve_called(sheet, "HP").points == points
    condition = condition.with_reserves([condition.reserve_called(sheet, "HP").damaged(blow)])
    assert condition.reserve_called(sheet, "HP").points == max(0, points - blow)
