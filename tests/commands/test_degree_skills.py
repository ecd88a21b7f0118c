"""A Degree skill that is typed where an attribute is asked for."""

import pytest

EVEN = (3, 3, 3, 3)


@pytest.fixture
async def vex(table):
    await table.ana.does(
        "/sheet create name:Vex system:degree stats:Strength +3, Agility +1, "
        "skill Climbing +4 with Strength, skill Stealth +2 with Agility, skill Lore +1"
    )
    await table.gm.does(
        "/sheet create name:Ogre system:degree npc:true stats:skill Dodge +2 with Speed, skill Guile +1"
    )


@pytest.mark.parametrize("typed", ["Climbing", "clim", "Climbing skill:climb"])
async def test_it_rolls_with_its_attribute_and_repeats_so(table, vex, typed):
    rolled = await table.ana.does(f"/degree test attribute:{typed}", dice=EVEN)
    assert all(words in rolled for words in ("Strength +3", "Climbing +4", "degree +7"))
    assert "degree +7" in await table.ana.taps(rolled, "Again", dice=EVEN)


async def test_the_start_of_an_attribute_still_means_it_unless_it_is_a_whole_skill(table, vex):
    ana = table.ana
    assert "degree +3" in await ana.does("/degree test attribute:St", dice=EVEN)
    await ana.does('/sheet set stats:skill "Aware" +5 with Agility')
    assert "degree +6" in await ana.does("/degree test attribute:Aware", dice=EVEN)
    assert "Awareness" in await ana.does("/degree test attribute:Aware skill:Lore", dice=EVEN)


async def test_a_refusal_says_how_to_roll_it(table, vex):
    await table.ana.is_refused("/degree test attribute:Lore", "attribute:Agility skill:Lore")
    for skill in ("Strength", "Lore", "2"):
        await table.ana.is_refused(f"/degree test attribute:Climbing skill:{skill}", "Give skill:Climbing")
    await table.gm.is_refused(
        "/degree contest attribute:Will character:Ogre target:Vex against:Lore", "against_skill:Lore"
    )


async def test_odds_and_both_sides_of_a_contest_take_one(table, vex):
    table.dice.free = True
    assert "Climbing +4" in await table.ana.does("/degree odds attribute:Climbing")
    contest = await table.gm.does("/degree contest character:Ogre attribute:Dodge target:Vex against:Steal")
    if "Defend" in contest.buttons:
        contest = await table.ana.taps(contest, "Defend")
    assert all(words in contest for words in ("Speed", "Dodge", "Agility +1", "Stealth +2"))


async def test_a_player_learns_nothing_of_an_npcs_skills_from_a_refusal(table, vex):
    line = "/degree contest attribute:Will target:Ogre against:"
    for typed in ("Guile", "Dod", "Juggling", "Dodge against_skill:Guile"):
        await table.ana.is_refused(line + typed, "matches nothing of Ogre's")


async def test_a_request_takes_one_if_the_sheets_agree(table, vex):
    asked = await table.gm.does("/degree ask attribute:Climbing")
    assert "degree +7" in await table.ana.taps(asked, "Roll", dice=EVEN)
    await table.bo.does("/sheet create name:Dax system:degree stats:skill climbing +1 with Agility")
    await table.gm.is_refused("/degree ask attribute:Climbing", "Strength or Agility")


async def test_it_is_offered_where_it_rolls(table, vex):
    assert await table.ana.is_offered("/degree test", "attribute", "cli") == {
        "Climbing": "Climbing +4 with Strength"
    }
    assert "Climbing" in await table.gm.is_offered("/degree ask", "attribute", "cli")
    assert not await table.ana.is_offered("/degree test", "attribute", "lor")
    assert not await table.ana.is_offered("/reserve damage", "attribute", "cli")
