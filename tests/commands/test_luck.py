"""/luck."""

import re

from tests.harness.dice import LUCK


async def dice_counted(person, options=""):
    found = re.search(r"d6: (\d+) di", (await person(f"/luck {options}")).private)
    return int(found[1]) if found else 0


async def test_luck_sets_faces_and_successes_against_the_expected(table):
    ana, bo = table.ana, table.bo
    assert "No dice" in (await ana("/luck")).private
    await ana.does("/sheet create name:Vex system:degree")
    for _ in range(2):
        await ana.does("/degree test attribute:Will", dice=LUCK[0])
    await bo.does("/roll dice:60d6", dice=[1, 2, 3, 4, 5, 6] * 10)

    fair = await bo("/luck")
    assert fair.title == "Nothing unusual"
    assert all(
        words in fair for words in ("3 rolls", "2 successes", "1.1 expected", "Faces 1 to 6: 18, ", ", 10\n")
    )
    [chart] = fair.messages[0].attachments
    assert chart.description
    assert await dice_counted(bo, "character:Vex") == 8
    await bo.does("/roll dice:100d6", dice=[6] * 100)
    assert (await bo("/luck")).title == "Unusual luck"
    await bo.is_refused("/luck character:Nobody", "Nobody")


async def test_concealed_rolls_count_only_for_those_who_may_see_them(table):
    gm, ana, bo = table.gm, table.ana, table.bo
    await ana.does("/roll dice:d6 visibility:secret", dice=[1])
    blind = await ana("/roll dice:2d6 visibility:blind", dice=[1] * 2)
    await gm.does("/roll dice:4d6 visibility:secret", dice=[1] * 4)
    assert [await dice_counted(person) for person in (gm, ana, bo)] == [7, 1, 0]
    await gm.taps(blind, "Reveal")
    assert [await dice_counted(person) for person in (ana, bo)] == [3, 2]


async def test_one_rare_figure_among_several_is_explained(table):
    await table.ana.does("/roll dice:60d6", dice=[1, 2, 3, 4, 5, 6] * 10)
    await table.ana.does("/roll dice:40d4", dice=[1] * 18 + [2] * 8 + [3] * 7 + [4] * 7)
    reply = await table.ana("/luck")
    assert reply.title == "Nothing unusual"
    assert "Among 2 comparisons" in reply


async def test_it_says_which_rolls_its_successes_are_of(table):
    await table.ana.does("/sheet create name:Cleo system:flux")
    await table.ana.does("/flux check", dice=(2, 3, 3))
    for _ in range(3):
        asked = await table.gm.does("/flux ask hidden:true")
        await table.ana.taps(asked, "Roll", dice=(5, 3, 3))
    told = await table.ana("/luck")
    assert all(words in told for words in ("4 rolls", "0 successes in 1 roll,", "faces count for 3 rolls"))
    told = await table.gm("/luck")
    assert ("3 successes in 4 rolls" in told, "faces count" in told) == (True, False)


async def test_how_rare_a_run_is_follows_its_chance(table):
    await table.ana.does("/roll dice:40d2", dice=[1] * 28 + [2] * 12)  # chi-squared is 6.4, so p is 0.0114
    assert "one table in 88." in await table.ana("/luck")
    await table.ana.does("/roll dice:60d2", dice=[1] * 60)
    assert "fewer than one table in a million" in await table.ana("/luck")
