"""/help."""

import re
from itertools import cycle

import pytest

from bot.rules.house import HouseRules
from bot.ui.help import TOPICS
from bot.ui.help_pages import PAGES
from tests.fights import cast
from tests.harness.reply import raw_text_of

LONGEST = 1_000  # letters: about one screen of a phone


async def examples(person):
    pages = [await person.does(f"/help topic:{topic}") for topic in TOPICS]
    assert not any(page.public for page in pages)
    return list(dict.fromkeys(line for page in pages for line in re.findall("`(/[^`]+)`", page.text)))


async def test_every_example_works_as_printed_for_one_newcomer_after_another(table):
    table.dice.free = True
    lines = await examples(table.ana)
    assert len(lines) >= 12
    for line in lines:
        await table.ana.does(line)
        await table.bo.does(line)


async def state(table):
    """Every row but the log's, and each campaign without its count of entries."""
    rows = await table.stored()
    rows["campaigns"] = [re.sub(r"\}', \d+", "}'", row) for row in rows["campaigns"]]
    kept = ("campaigns", "channels", "gms", "sheets", "standings", "saved_rolls")
    # A second sheet marks the first as the chosen one, so that it stays in play.
    rows["standings"] = [re.sub(r"^(\(\d+, \d+, \w+), [-\w]+", r"\1", row) for row in rows["standings"]]
    return {row for name in kept for row in rows[name]}


@pytest.mark.parametrize(
    ("system", "who"), [("flux", "ana"), ("degree", "ana"), ("effort", "ana"), ("flux", "gm")]
)
async def test_no_example_harms_a_game_under_way(table, monkeypatch, system, who):
    person = table.people[who]
    await cast.start(table, system)
    if system == "effort":
        await table.ana.does("/effort tag count:1")
    await person.does("/saved add name:Fireball dice:8d6")
    faces = cycle((1, 2, 3, 4))  # these fail a Degree test, which would cost a character
    monkeypatch.setattr(table.dice, "randint", lambda low, high: next(faces))
    before = await state(table)
    for line in await examples(person):
        if not re.match("/(luck|[a-z]+ odds)", line) or who == "gm":  # each chart takes a while
            await person.does(line)
        assert before <= await state(table), line


async def test_that_check_notices_harm(table):
    await cast.start(table, "flux")
    for line in ("/flux check", "/sheet set stats:Attack 1 character:Cleo", "/turn next"):
        before, table.dice.free = await state(table), True
        await (table.ana if "check" in line else table.gm).does(line)
        assert not before <= await state(table), line


async def test_pages_are_short_and_name_only_real_commands(table):
    for topic, page in PAGES.items():
        assert len(page.text) <= LONGEST, topic
        shown = raw_text_of((await table.ana(f"/help topic:{topic}")).messages[0])
        assert set(re.findall(r"\*\*/([a-z ]+)\*\*", shown)) <= table.commands().keys()


async def test_every_page_can_be_reached_by_tapping(table):
    for reply in (await table.ana("/help"), await table.ana.in_dm("/help")):
        assert "Playing by tapping" in reply.buttons
    reply = await table.ana("/help")
    for page in PAGES.values():
        await table.ana.picks(reply, page.title)
        assert reply.title == page.title
        assert {PAGES[topic].title for topic in page.see_also if topic in PAGES} <= set(reply.buttons)
    await table.ana.picks(reply, "House rules")
    assert "`mode`" in reply
    await table.ana.picks(reply, "Fights")
    await table.restart()
    await table.ana.taps(reply, "Initiative")
    assert reply.title == "Initiative"


async def test_topics_go_by_the_words_that_people_type(table):
    titles = {"combat": "Fights", "Fight": "Fights", "attack": "Attacks", "heal": "Damage and healing"}
    titles |= {"status": "Statuses and effects", "effect": "Statuses and effects", "HP": "Pools and counters"}
    titles |= {"eff": "Effort", "sta": "Your first minute", "init": "Initiative", "macro": "Saved rolls"}
    titles |= {name: page.title for page in PAGES.values() for name in page.other_names}
    assert {typed: (await table.ana.does(f"/help topic:{typed}")).title for typed in titles} == titles
    assert "fights" in await table.ana.is_offered("/help", "topic", "fig")
    await table.ana.is_refused("/help topic:flox", "flux")


async def test_help_knows_this_campaigns_rulings(table):
    ana = table.ana
    await table.gm.does("/campaign rules mode:basic")
    for topic in ("effort", "rulings"):
        assert "`mode` basic" in await ana(f"/help topic:{topic}")
        assert "`mode` advanced" in await ana.in_dm(f"/help topic:{topic}")
    assert set(await ana.is_offered("/help", "topic")) >= {"flux", "degree", "effort", "rulings"}
    for rule in HouseRules.model_fields:
        assert rule in await ana.is_offered("/help", "topic", rule[:3])


async def test_the_page_on_effects_names_all_seven(table):
    page = await table.ana("/help topic:effects")
    names = ("Resonant", "Discordant", "Harmonized", "Disrupted", "Dampened", "Tempered", "Balanced")
    assert [name for name in names if name not in page] == []


async def make_the_examples(person):
    """The sheets that /help once suggested, which servers still hold."""
    await person.does("/sheet create name:Example system:degree")
    for system in ("flux", "degree", "effort"):
        await person.does(f"/sheet create name:{system.title()} Example system:{system}")


@pytest.mark.on_postgresql_too
async def test_an_example_sheet_steps_aside_for_a_real_one(table):
    ana, gm, table.dice.free = table.ana, table.gm, True
    await make_the_examples(ana)
    await ana.does("/sheet create name:Vex system:degree stats:Will 1")
    assert "### Vex" in await ana.does("/play")
    assert "Vex" in await ana.does("/degree test attribute:Will")
    asked = await gm.does("/degree ask attribute:Will")
    assert "Example" not in asked
    assert "1 of 1 rolled" in await ana.taps(asked, "Roll")
    await gm.does("/sheet create name:Rat system:degree npc:true")
    assert "Example" not in await gm.does("/fight start who:Rat")


async def test_an_example_comes_back_by_undo_or_by_choice(table):
    ana, gm = table.ana, table.gm
    await ana.does("/sheet create name:Example system:degree")
    made = await ana.does("/sheet create name:Vex system:degree")
    assert "Example leaves the party" in made
    assert "Vex is in play" in made
    await gm.taps(await gm(f"/undo entry:{made.number}"), "Delete")
    assert "Example" in await gm.does("/degree ask attribute:Will")
    await ana.does("/sheet create name:Nova system:degree")
    await ana.does("/sheet use character:Example")
    assert "### Example" in await ana.does("/play")


async def test_an_example_steps_aside_for_a_sheet_that_is_given(table):
    await table.cy.does("/sheet create name:Example system:degree")
    await table.gm.does("/sheet create name:Kit system:degree")
    assert "Example leaves the party" in await table.gm.does("/sheet give player:@cy character:Kit")
    assert "Example" not in await table.gm.does("/degree ask attribute:Will")


@pytest.mark.on_postgresql_too
async def test_the_examples_step_aside_for_an_imported_character(table):
    ana, table.dice.free = table.ana, True
    await make_the_examples(ana)
    preview = await ana.does("/sheet import system:degree", file=("vex.csv", b"Name,Will\nVex,1\n"))
    if "Import" in preview.buttons:
        await ana.taps(preview, "Import")
    assert "Vex" in await ana.does("/degree test attribute:Will")
    assert "Example" not in await table.gm.does("/degree ask attribute:Will")


async def test_an_example_that_is_in_play_answers_a_request_after_the_real_character(table):
    ana, table.dice.free = table.ana, True
    await ana.does("/sheet create name:Example system:degree")
    await ana.does("/sheet create name:Vex system:degree")
    await ana.does("/sheet use character:Example")
    await table.gm.does("/degree ask attribute:Will")
    panel = await ana.does("/play")
    assert "Vex, then 1 more · The GM asks" in panel
    assert "Vex" in (await ana.taps(panel, "Roll")).public
