"""The `who` of /status, /sheet reveal, /sheet hide and /sheet delete; shared counters; being away."""

import json

import pytest

from tests.harness.dice import LUCK


async def test_a_status_for_several_is_one_entry(flux):
    gm = flux.gm
    await gm.does("/status name:Prone character:Matt")
    given = await gm.does("/status name:prone who:party, Bandit 1")
    assert given.title == "Statuses of Cleo and Nia"
    assert "Bandit 1: Prone" in given.private
    await gm.is_refused("/status name:Prone who:party", "Cleo, Matt and Nia are already Prone")
    await gm.taps(given, "Undo")
    assert "Statuses of Matt" in await gm.does("/status name:pro who:party remove:true")
    await gm.is_refused("/status name:Prone who:party remove:true", "no status on Cleo, Matt or Nia")
    await gm.is_refused("/status name:Prone who:party character:Cleo", "not both")


async def test_hiding_and_revealing_a_group(flux):
    gm, ana = flux.gm, flux.ana
    await gm.does("/sheet hide character:Bandit 4")
    hidden = await gm.does("/sheet hide who:Bandit")
    assert (hidden.public, hidden.title) == ("", "Hidden: Bandit 1, Bandit 2 and Bandit 3")
    await gm.is_refused("/sheet hide", "character", "who")
    await gm.is_refused("/sheet hide who:party", "only an NPC")

    await gm.does("/sheet reveal who:Bandit 1, Wolf")
    assert "Now in view: Bandit 1 and Wolf" in await ana("/log")
    assert (await gm.does("/undo")).public == ""
    seen = (await ana("/log")).text + (await ana("/sheet list")).text
    seen += "".join(str(message.embeds[0].title) for message in flux.channel.history(viewer=ana.member))
    assert "Wolf" not in seen


async def test_revealed_fighters_get_the_turn_that_passed_over_them(flux):
    gm = flux.gm
    await gm.does("/sheet hide who:Bandit")
    await gm.does("/fight start who:Bandit 1, Bandit 2", dice=(1, 1, 1, 20, 19))
    await gm.does("/sheet reveal who:Bandit 1, Bandit 2")
    assert "Bandit 1's turn" in await gm.does("/fight next")


@pytest.mark.on_postgresql_too
async def test_deleting_a_group_asks_first_and_is_one_undo(flux):
    gm = flux.gm
    asked = await gm.does("/sheet delete who:Bandit, Wolf")
    assert "Bandit 1, Bandit 2, Bandit 3, Bandit 4, Wolf" in asked.private
    await flux.restart()
    await gm.does("/sheet create name:Bandit count:1")
    deleted = await gm.taps(asked, "Delete")
    assert "5 NPCs deleted" in deleted.private
    assert "Bandit 5" in await gm("/sheet list"), "It was not among those asked about"
    await gm.cannot_tap(asked, "Delete", "was answered")
    await gm.does("/undo")
    assert "Wolf" in await gm("/sheet list")


async def test_a_sheet_that_changed_since_the_question_stops_the_deletion(flux):
    asked = await flux.gm.does("/sheet delete who:Bandit")
    await flux.gm.does("/sheet raise stat:HP character:Bandit 3")
    await flux.gm.cannot_tap(asked, "Delete", "Bandit 3's sheet has changed")


async def test_a_shared_counter_is_on_the_board_and_is_undone_and_exported(degree):
    gm = degree.gm
    board = await gm.does("/reserve board")
    await gm.does("/counter name:Ritual amount:3 shared:true")
    added = await gm.does("/counter name:ritual amount:2 shared:true")
    assert (added.title, "Ritual 5 (+2)" in added.public) == ("The campaign's counters", True)
    await gm.does("/counter name:Doom amount:1 shared:true")
    assert "Shared: Ritual 5 · Doom 1" in board
    await gm.taps(added, "Undo")
    assert "Ritual 3" in board
    assert "Ritual 3" in await degree.ana("/reserve show")
    assert (await gm.is_offered("/counter", "name", "ri"))["Ritual"] == "Ritual 3 (shared)"

    await gm.is_refused("/counter name:Ritual amount:-4 shared:true", "Ashfall has 3")
    await gm.is_refused("/counter name:Ritual amount:1 shared:true who:party", "not both")
    await degree.ana.is_refused("/counter name:Ritual amount:1", "shared counter")

    file = (await (await gm.does("/campaign export")).files())["campaign.json"]
    other = await degree.another_server()
    await other.gm.does("/campaign import", file=("campaign.json", file))
    assert "Ritual 3" in await other.ana("/campaign show")
    doubled = json.dumps(json.loads(file) | {"counters": {"Doom": 1, "doom": 2}}).encode()
    await other.gm.is_refused("/campaign import", "twice", file=("campaign.json", doubled))


async def test_an_owner_goes_away_and_comes_back(degree):
    assert "Vex is away" in await degree.ana.does("/sheet away")
    assert "Vex" not in await degree.gm.does("/degree ask attribute:Will")
    assert "Vex is back" in await degree.ana.does("/sheet away back:true")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/fight start who:Bandit", "in the fight"),
        ("/reserve damage character:Vex attribute:Will amount:1 bleed:1", "bleeding"),
        ("/degree ask attribute:Will", "owes a roll"),
        ("/degree attack character:Bandit 1 target:Vex", "owes a roll"),
    ],
)
async def test_only_a_gm_marks_away_one_who_would_dodge_something(degree, line, cause):
    await degree.gm.does(line)
    await degree.ana.is_refused("/sheet away", cause, "only a GM")
    await degree.gm.does("/sheet away character:Vex")
    await degree.ana.does("/sheet away back:true")


async def test_a_secret_failure_must_be_paid_first_and_a_blind_one_holds_nobody_up(degree):
    ana = degree.ana
    await ana.does("/degree test attribute:Will visibility:blind", dice=LUCK[-5])
    failed = await ana.does("/degree test attribute:Will visibility:secret", dice=LUCK[-5])
    await ana.is_refused("/sheet away", "must first pay")
    await ana.taps(failed, "Apply")
    await ana.does("/sheet away")
