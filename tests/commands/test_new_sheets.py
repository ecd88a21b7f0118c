"""/sheet create with `like`, with `count` alone, and with no `system`."""

import pytest

pytestmark = pytest.mark.on_postgresql_too


async def sheet_of(person, name):
    return await person.does(f"/sheet show character:{name}")


async def offered(person, typed="", line="/sheet create name:New"):
    return list(await person.is_offered(line, "like", typed))


@pytest.fixture
async def frost(table):
    """The GM runs Ashfall here, and Frost, which has a hidden Wolf, in the channel that this returns."""
    channel = table.guild.create_text_channel("frost")
    await table.gm.does("/campaign create name:Frost game:flux", channel=channel)
    await table.gm.does("/sheet create name:Wolf stats:Bite 17 hidden:true", channel=channel)
    await table.gm.does("/campaign create name:Ashfall game:degree")
    return channel


async def test_the_game_is_the_options_or_else_the_campaigns(table):
    ana = table.ana
    await ana.is_refused("/sheet create name:Vex stats:Strength +3", "system", "Strength +3")
    await ana.is_refused("/sheet create name:Vex like:starter", "system")
    await table.gm.does("/campaign rules game:degree")
    assert "Degree" in await ana.does("/sheet create name:Vex stats:Strength +3")
    assert "Flux" in await ana.does("/sheet create name:Cleo system:flux")


async def test_stats_change_the_starter_and_its_formulas_follow(table):
    await table.ana.does("/sheet create name:Cleo system:flux like:Starter stats:Endurance 14, Resistance 9")
    assert "102" in await table.ana("/reserve show character:Cleo")
    assert "Focus 5" in await sheet_of(table.ana, "Cleo")


async def test_a_copy_of_another_players_sheet_is_the_callers_and_unhurt(table, frost):
    ana, bo = table.ana, table.bo
    await ana.does("/sheet create name:Cleo system:flux stats:Attack 9, HP 30")
    await ana.does("/reserve damage attribute:HP amount:7")
    await bo.is_refused("/sheet create name:Dax like:Cleo system:degree", "plays Flux")
    made = await bo.does("/sheet create name:Dax like:Cle stats:Attack 4")
    assert all(words in made.public for words in ("Attack 4", "HP 30"))
    assert "30/30" in await bo("/reserve show character:Dax")
    assert "Attack 9" in await sheet_of(ana, "Cleo")
    await bo.does("/sheet set stats:Attack 5")


@pytest.mark.parametrize(
    ("options", "is_npc", "is_hidden"),
    [("", True, True), ("hidden:false", True, False), ("npc:false", False, False)],
)
async def test_a_copy_of_a_hidden_npc_is_one_unless_the_options_say_otherwise(
    table, frost, options, is_npc, is_hidden
):
    made = await table.gm.does(f"/sheet create name:Dog like:Wolf (Frost) {options}".strip())
    assert made.messages[0].ephemeral, "Anyone can read the options behind a public first reply"
    assert ("Dog" not in await table.ana("/sheet list")) == is_hidden
    assert ("Bite 17" not in await table.ana("/sheet show character:Dog")) == is_npc
    assert "Bite 17" in await sheet_of(table.gm, "Dog")


async def test_only_its_gm_finds_an_npc_of_another_campaign(table, frost):
    gm, ana = table.gm, table.ana
    await gm.does("/campaign gm member:@ana")
    assert await offered(gm) == ["starter", "Wolf (Frost)"]
    assert await offered(gm, "wolf (f") == ["Wolf (Frost)"]
    assert await offered(gm, line="/sheet create name:New system:degree") == ["starter"]
    assert await offered(ana) == ["starter"]
    for name in ("Wolf", "Wolf (Frost)"):
        await ana.is_refused(f"/sheet create name:Dog like:{name}", "no character")
    abroad = await table.another_server()
    await abroad.gm.is_refused("/sheet create name:Dog like:Wolf (Frost)", "no character")


async def test_a_bare_name_is_looked_for_here_first_and_asked_about_if_several_have_it(table, frost):
    gm = table.gm
    assert "Bite 17" in await gm.does("/sheet create name:A like:wolf")
    third = table.guild.create_text_channel("third")
    await gm.does("/campaign create name:Mire game:flux", channel=third)
    await gm.does("/sheet create name:Wolf stats:Bite 3 npc:true", channel=third)
    await gm.is_refused("/sheet create name:B like:Wolf", "Wolf (Frost) or Wolf (Mire)")
    await gm.does("/sheet create name:Wolf stats:Strength +4 npc:true")
    assert "Strength +4" in await gm.does("/sheet create name:B like:Wolf")
    assert "Bite 3" in await gm.does("/sheet create name:C like:Wolf (Mire)")


async def test_a_sheet_called_starter_is_reached_by_its_mark(table):
    ana = table.ana
    await ana.does("/sheet create name:Starter system:flux stats:Guile 3")
    assert await offered(ana, "st") == ["starter", "Starter (player)"]
    assert "Guile 3" in await ana.does("/sheet create name:A like:Starter (player)")
    assert "Guile" not in await ana.does("/sheet create name:B like:Starter system:flux")


async def test_count_alone_makes_more_of_the_npc_of_that_name(table, frost):
    gm = table.gm
    await gm.does("/sheet create name:Bandit count:2 system:flux stats:Attack 6")
    await gm.does("/sheet set character:Bandit 2 stats:Attack 7")
    await gm.does("/sheet create name:bandit count:1")
    assert "Attack 7" in await sheet_of(gm, "Bandit 3")

    await gm.does("/sheet create name:Bandit hidden:true system:flux stats:Attack 8")
    await gm.does("/sheet create name:Bandit count:2")
    assert "Attack 8" in await sheet_of(gm, "Bandit 5")
    assert "Bandit 5" not in await table.ana("/sheet list")
    await gm.does("/undo")
    await gm.is_refused("/sheet show character:Bandit 5", "no character")

    assert "Attack" not in await gm.does("/sheet create name:Bandit count:1 stats:Will +1")
    assert "Attack" not in await gm.does("/sheet create name:Bandit count:1 like:starter")
    assert "Bite" not in await gm.does("/sheet create name:Wolf count:2")


async def test_one_more_of_an_npc_with_no_number_is_numbered(table):
    await table.gm.does("/sheet create name:Ogre count:1 system:degree stats:Strength +5")
    made = await table.gm.does("/sheet create name:Ogre count:1")
    assert made.title == "Ogre 1 created"
    assert "Strength +5" in made
