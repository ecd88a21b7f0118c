"""The log, a page at a time, as each person may see it."""

import re

import pytest

from tests.harness.dice import LUCK

pytestmark = pytest.mark.on_postgresql_too


def numbers(page):
    return [int(number) for number in re.findall(r"^#(\d+) ", page.text, re.MULTILINE)]


async def test_pages_hold_still_while_play_goes_on(table):
    assert numbers(await table.ana.does("/log")) == []
    for _ in range(21):
        await table.bo.does("/roll dice:d6", dice=[2])
    page = await table.ana("/log")
    assert page.public == ""
    assert (numbers(page), page.buttons) == (list(range(21, 11, -1)), ["Older"])

    await table.bo.does("/roll dice:d6", dice=[2])
    await table.restart()
    await table.ana.taps(page, "Older")
    assert numbers(page) == list(range(11, 1, -1))
    await table.ana.taps(page, "Older")
    assert (numbers(page), page.buttons) == ([1], ["Newer"])
    await table.ana.taps(page, "Newer")
    assert numbers(page)[0] == 11


async def test_a_characters_log_has_its_ticks_and_nobody_elses(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")
    await table.bo.does("/sheet create name:Oru system:degree")
    await table.ana.does("/degree test attribute:Strength modifier:-3", dice=LUCK[-10])
    await table.bo.does("/reserve damage attribute:Will amount:3 bleed:1")
    await table.gm.does("/turn next")
    page = await table.cy("/log character:Vex")
    assert numbers(page) == [5, 3, 1]
    assert "Strength +2 (max +3) · reserve 10/10 · bleeding 1" in page
    assert "Strength +2 (max +3) · reserve 9/10 · bleeding 1" in page
    assert "Will" not in page


async def test_view_and_reveal_are_offered_to_those_who_may(table):
    await table.ana.does("/roll dice:d20 visibility:secret", dice=[11])
    await table.ana.does("/roll dice:d20 visibility:blind", dice=[12])
    await table.gm.does("/roll dice:d20 visibility:secret", dice=[13])
    for person, listed, seen in [
        (table.bo, [2, 1], []),
        (table.ana, [2, 1], [1]),
        (table.gm, [3, 2, 1], [3, 2, 1]),
    ]:
        page = await person("/log")
        assert numbers(page) == listed
        assert re.findall(r"Total 1(\d)", page.text) == list(map(str, seen))
        offered = [f"{verb} #{number}" for number in seen for verb in ("View", "Apply", "Reveal")]
        assert page.buttons == [label for label in offered if label not in ("Apply #1", "Apply #3")]
    assert "Total 12" in (await table.gm.taps(page, "Reveal #2")).public
    assert "Total 12" in await table.bo("/log")


async def test_the_fullest_page_fits(table):
    await table.ana.does(f"/sheet create name:{'*' * 64} system:degree stats:Strength +3")
    for _ in range(20):
        await table.ana.does(f"/degree test attribute:str note:{'*' * 200} visibility:blind", dice=LUCK[-4])
    page = await table.gm("/log")
    await table.gm.taps(page, "Older")
    assert len(numbers(page)) == 10
    assert len(page.buttons) == 25


async def test_it_gives_amounts_and_every_tick(table):
    gm, names = table.gm, [f"Bandit {n}" for n in range(1, 9)]
    await gm.does("/sheet create name:Bandit system:degree count:8")
    for name in names:
        await gm.does(f"/reserve damage attribute:Will amount:23 bleed:2 character:{name}")
    await gm.does("/turn next")
    page = await gm("/log")
    assert page.text.count("23 lost") == 8
    assert all(f"{name}: Will −2 (max 0) · reserve 5/10 · bleeding 2 · 2 lost" in page for name in names)
    assert "Bandit 2 created" in await gm("/log character:Bandit 2")

    for _ in range(10):
        await gm.does("/turn next")
    crowded = await gm("/log")
    assert (len(numbers(crowded)), await crowded.files()) == (10, {})
    assert crowded.text.count("more: `/log character` has each") == 10


async def test_it_and_a_tally_say_which_way_a_sacrifice_went(table):
    for person, name in ((table.ana, "Ivy"), (table.bo, "Kit")):
        await person.does(f"/sheet create name:{name} system:effort stats:Lockpicking (Skills) 2d8")
    asked = await table.gm.does("/effort ask ability:Lockpicking tn:8")
    await table.ana.taps(await table.ana.taps(asked, "Roll", dice=(1, 8, 1)), "Fail")
    await table.bo.taps(asked, "Roll", dice=(1, 8, 1))
    assert "1 Sacrifice (chose to fail) · 1 Sacrifice (undecided)" in asked
    assert "Ivy: Sacrifice · 1 Effort · chose to fail" in asked
    assert "Decided the Sacrifice of #4: chose to fail" in await table.cy("/log")
