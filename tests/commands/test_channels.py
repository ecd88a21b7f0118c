"""What is done in one channel or thread stays with those who can view it."""

import discord
import pytest

from tests.harness import simulator
from tests.harness.dice import LUCK

pytestmark = pytest.mark.on_postgresql_too

ROLL = "/roll dice:d6 note:Larkspur"
DAMAGE = "/reserve damage attribute:Will amount:{} character:Vex"


@pytest.fixture
async def backstage(table):
    """In the default campaign. Its GM can't view it."""
    await table.ana.does("/sheet create name:Vex system:degree")
    return await table.private_channel(table.ana, table.bo)


@pytest.fixture
async def ashfall(table):
    """A campaign with a second channel, which only the GM and Ana can view."""
    await table.gm.does("/campaign create name:Ashfall")
    await table.ana.does("/sheet create name:Vex system:degree")
    channel = await table.private_channel(table.gm, table.ana)
    await table.gm.does("/campaign bind name:Ashfall", channel=channel)
    return channel


async def sees(person, **where):
    """Says whether /log has the roll, once /luck is found to agree."""
    in_the_log = "Larkspur" in await person("/log", **where)
    assert ("1 roll" in await person("/luck", **where)) == in_the_log
    return in_the_log


async def test_a_private_channels_roll_is_for_those_who_can_view_it(table, backstage):
    await table.ana.does(ROLL, channel=backstage, dice=[4])
    assert [await sees(person) for person in (table.ana, table.bo, table.cy, table.gm)] == [
        True,
        True,
        False,
        False,
    ]
    export = await table.gm("/campaign export")
    assert b"Larkspur" not in (await export.files())["log.csv"]
    assert "leaves out private threads" in export


async def test_a_public_thread_follows_its_channel(table, backstage):
    await table.ana.does(ROLL, channel=await simulator.open_thread(table.env, backstage), dice=[4])
    assert [await sees(person) for person in (table.bo, table.cy)] == [True, False]


async def test_a_private_threads_roll_shows_only_there_and_to_its_maker(table):
    aside = await simulator.open_thread(table.env, table.channel, only_for=[table.ana, table.bo])
    another = await simulator.open_thread(table.env, table.channel, only_for=[table.ana, table.bo])
    await table.ana.does(ROLL, channel=aside, dice=[4])
    admin = table.seat("admin", administrator=True)
    assert [await sees(table.bo, channel=each) for each in (aside, another, table.channel)] == [
        True,
        False,
        False,
    ]
    assert [await sees(person) for person in (table.ana, admin)] == [True, False]


async def test_the_gm_of_a_campaign_with_its_own_channels_sees_all_of_it(table, ashfall):
    await table.ana.does(
        ROLL,
        channel=await simulator.open_thread(table.env, ashfall, only_for=[table.ana, table.bo]),
        dice=[4],
    )
    assert [await sees(person) for person in (table.gm, table.bo)] == [True, False]


async def test_a_characters_log_and_older_pages_leave_it_out_too(table, backstage):
    await table.ana.does("/degree test attribute:Will note:Larkspur", channel=backstage, dice=LUCK[-2])
    for _ in range(12):
        await table.ana.does("/degree test attribute:Will", dice=LUCK[2])
    for line in ("/log", "/log character:Vex"):
        for person, shown in ((table.bo, True), (table.cy, False)):
            page = await person(line)
            await person.taps(page, "Older")
            assert ("Larkspur" in page, "2 lost" in page) == (shown, shown)


async def test_an_undo_elsewhere_adds_no_readers(table, ashfall):
    await table.ana.does("/degree test attribute:Will note:Larkspur", channel=ashfall, dice=LUCK[-2])
    undone = await table.gm.does("/undo")
    assert ("Failure" in undone.private, undone.public) == (True, "")
    assert not (await table.gm.taps(undone, "Restore")).public
    log = await table.bo("/log")
    assert not any(word in log for word in ("Undid", "Will"))


async def test_an_undo_is_public_if_everyone_could_see_the_original(table):
    await table.ana.does("/sheet create name:Vex system:degree")
    await table.ana.does(DAMAGE.format(2), channel=table.guild.create_text_channel("dice"))
    assert "Undone" in (await table.gm.does("/undo")).public


async def test_a_channel_that_shuts_one_person_out_is_not_open(table):
    await table.ana.does("/sheet create name:Vex system:degree")
    shut_out = {table.bo.member: discord.PermissionOverwrite(view_channel=False)}
    await table.ana.does(
        DAMAGE.format(2), channel=table.guild.create_text_channel("plot", overwrites=shut_out)
    )
    assert not (await table.gm.does("/undo")).public


async def test_the_default_campaigns_gm_cannot_reach_it_by_undo_or_a_reminder(table, backstage):
    hurt = await table.ana.does(DAMAGE.format(2), channel=backstage)
    await table.ana.does("/roll dice:d6 Larkspur visibility:blind", channel=backstage, dice=[4])
    await table.gm.is_refused(f"/undo entry:{hurt.number}", "channel that you can't view")
    assert "Larkspur" not in await table.gm.does("/turn next")
    assert "Larkspur" not in await table.gm.does("/play")


async def test_a_request_is_owed_only_by_those_who_can_view_it(table, ashfall):
    await table.bo.does("/sheet create name:Oru system:degree")
    await table.gm.does(
        "/degree ask attribute:Will modifier:-4 reason:Hemlock note:Larkspur", channel=ashfall
    )
    assert "The GM asks" not in await table.bo("/play")
    panel = await table.ana("/play")
    assert "Larkspur" in panel
    answer = (await table.ana.taps(panel, "Roll", dice=LUCK[5])).public
    assert "modifier −4 (withheld)" in answer
    assert "Larkspur" not in answer + (await table.bo("/log")).text


async def test_an_answer_in_the_requests_own_channel_keeps_its_words(table, ashfall):
    await table.gm.does(
        "/degree ask attribute:Will modifier:-4 reason:Hemlock note:Larkspur", channel=ashfall
    )
    answer = await table.ana.taps(await table.ana("/play", channel=ashfall), "Roll", dice=LUCK[5])
    assert all(word in answer.public for word in ("Larkspur", "Hemlock"))


@pytest.mark.parametrize(
    ("line", "dice", "kept"),
    [
        ("/roll dice:d6+2 Larkspur note:Hemlock", [4], "d6"),
        ("/degree test attribute:2 modifier:-4 reason:Larkspur note:Hemlock", LUCK[0], "modifier:-4"),
    ],
)
@pytest.mark.parametrize("how", ["secret", "blind", "backstage", "public"])
async def test_a_shared_roll_keeps_only_words_that_the_table_has_seen(table, ashfall, how, line, dice, kept):
    where = {"channel": ashfall} if how == "backstage" else {}
    await table.gm.does(
        line + (f" visibility:{how}" if how in ("secret", "blind") else ""), dice=dice, **where
    )
    shared = await table.gm.does("/saved add name:Omen shared:true", **where)
    assert ("are left out" in shared) == (how != "public")
    listed = await table.bo("/saved list")
    seen = listed.text + (await table.bo.does("/saved roll name:Omen visibility:public", dice=dice)).text
    assert kept in listed
    assert [word in seen for word in ("Larkspur", "Hemlock")] == [how == "public"] * 2


async def test_a_table_that_plays_in_one_private_channel_shares_its_notes(table):
    den = await table.private_channel(table.gm, table.ana)
    await table.gm.does("/campaign create name:Ashfall", channel=den)
    await table.gm.does(ROLL, channel=den, dice=[4])
    await table.gm.does("/saved add name:Omen shared:true", channel=den)
    assert "Larkspur" in await table.ana("/saved list", channel=den)


@pytest.mark.parametrize("unseen", ["a saved roll", "an import", "another GM's NPC", "a private channel"])
async def test_bare_undo_passes_over_what_its_gm_could_not_see(table, unseen):
    gm, ana, cy = table.gm, table.ana, table.cy
    await gm.does("/campaign create name:Ashfall")
    await gm.does("/campaign gm member:@cy")
    await ana.does("/sheet create name:Vex system:degree")
    wrong = await gm.does(DAMAGE.format(9))
    if unseen == "a saved roll":
        await ana.does("/saved add name:Fireball dice:8d6")
    elif unseen == "an import":
        await ana.taps(
            await ana("/sheet import", file=("a.csv", b"Name,System,Will\nNova,degree,1")), "Import"
        )
    elif unseen == "another GM's NPC":
        await cy.does("/sheet create name:Rat system:degree npc:true")
    else:
        await ana.does(
            "/counter name:XP amount:1",
            channel=await simulator.open_thread(table.env, table.channel, only_for=[table.ana, table.bo]),
        )
    assert (await gm.does("/undo")).title == f"Undone · #{wrong.number}"
    assert "Nobody is hurt" in await gm("/reserve show")


async def test_bare_undo_takes_what_its_gm_did_in_private_or_restored(table):
    await table.ana.does("/sheet create name:Vex system:degree")
    theirs = await table.ana.does("/saved add name:Fireball dice:8d6")
    own = await table.gm.does("/saved add name:Fall dice:2d6")
    assert (await table.gm.does("/undo")).title == f"Undone · #{own.number}"
    await table.gm.taps(await table.gm.does(f"/undo entry:{theirs.number}"), "Restore")
    assert (await table.gm.does("/undo")).title == f"Undone · #{theirs.number}"


@pytest.mark.parametrize(
    ("person", "note", "posted"), [("ana", " note:Larkspur", False), ("gm", "", False), ("ana", "", True)]
)
async def test_reveal_elsewhere_posts_only_the_tappers_own_dice(table, ashfall, person, note, posted):
    rolled = await table.ana.does(
        f"/degree test attribute:Will visibility:secret{note}", channel=ashfall, dice=LUCK[-2]
    )
    tapper = table.people[person]
    elsewhere = await tapper.taps(await tapper("/play character:Vex"), "Reveal")
    assert bool(elsewhere.public) == posted
    if not posted:
        assert "Reveal it where it was rolled" in elsewhere
        assert "Failure" in (await tapper.taps(rolled, "Reveal")).public
