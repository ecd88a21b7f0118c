import json

import pytest

from bot import limits


async def npcs(table):
    lines = (await table.gm("/sheet list")).text.splitlines()
    return [line.split(" · ")[0] for line in lines if line.endswith("NPC") and "Bandit" not in line]


@pytest.mark.on_postgresql_too
async def test_one_command_makes_fresh_visible_copies_and_leaves_the_original(flux):
    gm = flux.gm
    await gm.does("/reserve damage character:Wolf attribute:HP amount:5")
    await gm.does("/fight start who:3 Wolf, Bandit 1")
    tracker = (await flux.ana("/fight show")).text
    assert all(f"Wolf {number} · unhurt" in tracker for number in (1, 2, 3))
    assert "Wolf ·" not in tracker
    assert "hidden NPC" in await gm("/sheet show character:Wolf")
    assert "HP 13/18" in await gm("/sheet show character:Wolf")
    await gm.does("/fight add who:2x wolf")
    assert await npcs(flux) == ["Wolf", *(f"Wolf {number}" for number in range(1, 6))]


@pytest.mark.parametrize("game", ["flux", "degree", "effort"])
@pytest.mark.parametrize("command", ["start", "add"])
async def test_undo_takes_the_copies_away_and_restore_brings_them_back(table, game, command):
    gm = table.gm
    table.dice.free = True
    await table.ana.does(f"/sheet create name:Ada system:{game} like:starter")
    await gm.does(f"/sheet create name:Wolf system:{game} hidden:true like:starter")
    await gm.does(f"/sheet create name:Bandit system:{game} npc:true like:starter")
    if game == "effort":
        await gm.does("/sheet set character:Wolf stats:Initiative 4")
        await gm.does("/sheet set character:Bandit stats:Initiative 4")
    if command == "add":
        await gm.does("/fight start who:Bandit")
    card = await gm.does(f"/fight {command} who:2 Wolf")
    undone = await gm.taps(card, "Undo")
    assert await npcs(table) == ["Wolf"]
    await gm.taps(undone, "Restore")
    assert "Wolf 2" in await table.ana("/fight show")
    assert "Clear the copies" in (await gm.does("/fight end")).buttons


async def test_who_means_the_numbered_ones_while_the_original_is_hidden(flux):
    gm = flux.gm
    assert "Wolf takes damage" in await gm.does("/reserve damage who:Wolf attribute:HP amount:1")
    await gm.does("/fight start who:2 Wolf")
    assert "Damage to Wolf 1 and Wolf 2" in await gm.does("/reserve damage who:Wolf attribute:HP amount:1")
    assert "Wolf takes damage" in await gm.does("/reserve damage who:Wolf (NPC) attribute:HP amount:1")
    await gm.does("/sheet reveal character:Wolf")
    assert "Wolf takes damage" in await gm.does("/reserve damage who:Wolf attribute:HP amount:1")


async def test_a_character_really_called_that_wins(flux):
    await flux.gm.does("/sheet create name:3 Wolf system:flux npc:true")
    await flux.gm.does("/fight start who:3 wolf")
    assert await npcs(flux) == ["Wolf", "3 Wolf"]


async def test_other_originals(flux):
    gm = flux.gm
    elsewhere = flux.guild.create_text_channel("frost")
    await gm.does("/campaign create name:Frostmarch", channel=elsewhere)
    await gm.does("/sheet create name:Yeti system:flux hidden:true", channel=elsewhere)
    tracker = await gm.does("/fight start who:1 Bandit, 1 Bandit 2, 1 Yeti (Frostmarch), 1 Wo")
    assert all(name in tracker for name in ("Bandit 5", "Bandit 6", "Yeti 1", "Wolf 1"))


@pytest.mark.parametrize(
    ("who", "cause"),
    [
        ("51 Wolf", "from 1 to 50"),
        ("0 Wolf", "from 1 to 50"),
        ("50 Wolf, 48 Bandit", "at most 100 characters"),
        ("50 Wolf, 50 Wolf, 50 Wolf", "more than 100 characters"),
        ("3 Wolves", "Wolf"),
        ("2 Cleo", "Only an NPC"),
    ],
)
async def test_a_refusal_makes_nothing(flux, who, cause):
    await flux.gm.is_refused(f"/fight start who:{who}", cause)


async def test_the_other_limits(flux, monkeypatch):
    long_name = "W" * limits.NAME
    await flux.gm.does(f"/sheet create name:{long_name} system:flux hidden:true")
    await flux.gm.is_refused(f"/fight start who:1 {long_name}", "too long")
    monkeypatch.setattr(limits, "SHEETS_PER_SERVER", 10)
    await flux.gm.is_refused("/fight start who:2 Wolf", "at most 10 sheets")


async def test_the_end_offers_to_clear_just_the_copies_that_this_fight_made(flux):
    gm = flux.gm
    await gm.does("/fight start who:1 Wolf")
    await gm.does("/fight end")
    await gm.does("/fight start who:Wolf 1, Bandit, 2 Wolf")
    await gm.does("/fight remove who:Wolf 3")
    ended = await gm.does("/fight end")
    cleared = await gm.taps(ended, "Clear the copies")
    assert await npcs(flux) == ["Wolf", "Wolf 1"]
    await gm.cannot_tap(ended, "Clear the copies", "copies are gone")
    await gm.taps(cleared, "Undo")
    await gm.does("/fight start who:Wolf 2")
    await gm.taps(ended, "Clear the copies")
    assert await npcs(flux) == ["Wolf", "Wolf 1", "Wolf 2"], "One that fights again stays"
    assert "Clear the copies" not in (await gm.does("/fight end")).buttons


async def test_an_export_remembers_which_are_copies(flux):
    await flux.gm.does("/fight start who:2 Wolf, Bandit 1")
    file = (await (await flux.gm.does("/campaign export")).files())["campaign.json"]
    assert sum(one["condition"]["made_for_the_fight"] for one in json.loads(file)["characters"]) == 2
    other = await flux.another_server()
    await other.gm.does("/campaign import", file=("campaign.json", file))
    await other.gm.taps(await other.gm.does("/fight end"), "Clear the copies")
    assert await npcs(other) == ["Wolf"]


async def test_a_number_completes_to_an_npc_for_a_gm_alone(flux):
    assert list(await flux.gm.is_offered("/fight start", "who", "Bandit 1, 3 w")) == ["Bandit 1, 3 Wolf"]
    assert list(await flux.gm.is_offered("/fight start", "who", "3"))[:2] == ["3 Bandit", "3 Wolf"]
    assert await flux.ana.is_offered("/fight start", "who", "3 w") == {}


async def test_copies_of_hidden_numbered_npcs_are_numbered_on(flux):
    await flux.gm.does("/sheet create name:Guard like:Wolf count:3")
    await flux.gm.does("/fight start who:2 Guard, Guard × 1")
    tracker = (await flux.ana("/fight show")).text
    assert [f"Guard {number} ·" in tracker for number in (3, 4, 5, 6)] == [False, True, True, True]


async def test_a_fight_that_no_player_joins_says_why(flux):
    await flux.gm.does("/sheet create name:Yeti system:degree hidden:true")
    assert "nobody who is here plays Degree" in (await flux.gm.does("/fight start who:2 Yeti")).private
