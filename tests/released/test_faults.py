"""What an earlier release stored wrongly, or too little of, is right after the upgrade."""

import pytest

from tests.harness.dice import LUCK
from tests.released.keep import HERE, reopen

pytestmark = pytest.mark.on_postgresql_too

WORDS = ("zqinline", "zqnote", "zqreason")


@pytest.fixture
async def server(copy_template, errors):
    async with reopen(copy_template(HERE / "faults/0002.db")) as opened:
        yield opened


async def whole_log(person):
    page = await person("/log")
    told = page.text
    while "Older" in page.buttons:
        await person.taps(page, "Older")
        told += page.text
    return told


async def test_an_entry_with_no_channel_shows_its_words_only_to_its_maker(server):
    for person, shown in ((server.bo, True), (server.ana, False)):
        log = await whole_log(person)
        assert "Total 4" in log
        assert [word in log for word in ("zqinline", "zqnote")] == [shown, shown]
    # Only the exported log has a test's reason, and the default campaign's GM is as a player here.
    log = (await (await server.gm("/campaign export")).files())["log.csv"].decode()
    assert (log.count("zqnote"), "modifier +5 (withheld)" in log) == (1, True)  # of the GM's own Again


async def test_a_stored_secret_roll_has_paid(server):
    assert "Waiting" not in await server.gm.does("/turn next")
    log = await server.ana("/log character:Vex")
    assert [label for label in log.buttons if "#" in label] == ["View #10", "Reveal #10"]
    await server.ana.does("/degree test attribute:Strength", dice=LUCK[0])
    await server.ana.taps(log, "Reveal #10")
    assert "Will 0 (max 0) · reserve 7/10" in await server.ana("/reserve show")


async def test_unskilled_is_ignored_only_where_a_gm_set_it(server):
    for channel, rule in (
        (server.channel, "minus_ten"),
        (server.side, "ignored"),
        (server.arena, "minus_ten"),
    ):
        assert f"`unskilled` {rule}" in await server.gm("/campaign rules", channel=channel)
    assert "degree −8" in await server.bo.taps(await server.bo("/play"), "Roll", dice=LUCK[2])
    assert "ignored → minus_ten" in await server.gm.does("/undo entry:2", channel=server.side)


async def test_a_pool_knows_the_maximum_at_which_it_was_hurt(server):
    shown = await server.ana("/reserve show")
    assert all(pool in shown for pool in ("Cleo\nHP 15/20", "Matt\nHP 15/40"))
    await server.gm.does("/undo entry:5")
    assert "HP 20/20" in await server.ana("/reserve show character:Cleo")
    await server.gm.does("/undo entry:6")
    assert "HP 30/40" in await server.ana("/reserve show")


async def test_the_healing_of_a_hidden_npc_leaves_the_players_log(server):
    assert "Healing for" not in await whole_log(server.ana)
    assert "Healing for Lich" in await whole_log(server.gm)


async def test_forget_finds_words_that_were_copied_before(server):
    stored = str(await server.stored())
    assert all(word in stored for word in WORDS)
    await server.bo.taps(await server.bo("/forget"), "Delete")
    assert "zq" not in str(await server.stored())
    assert "cold damage" in await server.ana("/saved list")
    await server.gm.does("/saved roll name:Copy", dice=[4])
    assert "Copy" in await server.gm.does("/undo entry:14")


async def test_an_earlier_forget_is_finished(server):
    assert "zqforgotten" not in str(await server.stored())
    assert "Push" in await server.gm.does("/undo", channel=server.side)
    assert (await server.gm.does("/undo", channel=server.side)).title == "Undone · #2"


async def test_a_saved_roll_adds_what_follows_its_label(server):
    assert (await server.ana.does("/saved roll name:Frost", dice=[4])).title == "Total 7"
    assert (await server.ana.does("/saved roll name:Far", dice=[4])).title == "Total 9"
