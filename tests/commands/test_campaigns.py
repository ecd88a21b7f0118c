"""Campaigns, their channels and their GMs."""

import discord
import pytest

pytestmark = pytest.mark.on_postgresql_too


async def played_in(person, channel):
    return (await person("/campaign show", channel=channel)).title


async def test_create_bind_and_unbind(table):
    gm, ana = table.gm, table.ana
    second = table.guild.create_text_channel("second")
    assert "Default campaign" in await ana("/campaign list")
    await ana.is_refused("/campaign create name:Ashfall", "Manage Channels")
    await gm.is_refused("/campaign unbind", "not bound")
    assert "Ashfall" in (await gm("/campaign create name:Ashfall gm:@ana")).public
    for name, word in [("ASHFALL", "already"), ("default campaign", "already"), ("n" * 65, "64")]:
        await gm.is_refused(f"/campaign create name:{name}", word, channel=second)

    await gm.is_refused("/campaign bind name:Ashfal1", "Ashfall", channel=second)
    await gm.does("/campaign bind name:ash", channel=second)
    await gm.is_refused("/campaign bind name:ash", "already", channel=second)
    await ana.does("/turn next", channel=second)
    shown = (await ana("/campaign show")).private
    assert all(words in shown for words in ("Turn 1", "GMs: ana", table.channel.mention, second.mention))

    await ana.does("/campaign unbind")
    assert await played_in(ana, table.channel) == "Default campaign"
    assert await played_in(ana, second) == "Ashfall"
    assert "Ashfall" in await ana("/campaign list")
    assert "Ashfall" not in await (await table.another_server()).ana("/campaign list")


async def test_threads_and_forum_posts_follow_their_parent_unless_bound(table):
    gm, forum = table.gm, table.guild.create_forum_channel("posts")
    await table.env.settle()
    await gm.does("/campaign create name:Ashfall")
    await table.bot.get_channel(table.channel.id).create_thread(
        name="aside", type=discord.ChannelType.public_thread
    )
    await table.bot.get_channel(forum.id).create_thread(name="post", content="Hello")
    [thread], [post] = table.channel.threads, forum.threads

    assert await played_in(gm, post) == "Default campaign"
    await gm.does("/campaign bind name:Ashfall", channel=forum)
    assert await played_in(gm, post) == "Ashfall"
    assert "Ashfall" in await table.ana("/roll dice:d6", channel=thread, dice=[3])
    await gm.is_refused("/campaign unbind", "follows", channel=thread)

    await gm.does("/campaign create name:Flashback", channel=thread)
    assert (await played_in(gm, thread), await played_in(gm, table.channel)) == ("Flashback", "Ashfall")
    await gm.does("/campaign unbind", channel=thread)
    assert await played_in(gm, thread) == "Ashfall"


async def test_gms_are_appointed_and_removed(table):
    ana, bo = table.ana, table.bo
    await table.gm.does("/campaign create name:Ashfall gm:@ana")
    await ana.is_refused("/campaign gm member:@ana remove:true", "without a GM")
    await ana.is_refused("/campaign gm member:@bo remove:true", "not an appointed")
    robot = table.guild.add_member(table.env.create_user("robot", bot=True))
    await ana.is_refused("/campaign gm", "bot", member=robot)
    await ana.does("/campaign gm member:@bo")
    await ana.is_refused("/campaign gm member:@bo", "already")
    await bo.does("/campaign gm member:@ana remove:true")
    await ana.is_refused("/turn next", "GM")
    await bo.does("/turn next")


async def test_delete_erases_the_campaign_and_keeps_players_sheets(table):
    gm, ana = table.gm, table.ana
    await gm.is_refused("/campaign delete", "nothing")
    await gm.does("/campaign create name:Ashfall")
    await gm.does("/sheet create name:Wyrm system:flux hidden:true")
    await ana.does("/sheet create name:Vex system:degree stats:Strength 3")
    await ana.does("/reserve damage attribute:Strength amount:2")
    await gm.does("/sheet import", file=("a.csv", b"Name,System\nOru,flux"))
    turn = await gm("/turn next")
    await gm.taps(await gm("/campaign delete"), "Cancel")
    assert await played_in(gm, table.channel) == "Ashfall"

    question, second = await gm("/campaign delete name:ash"), await gm("/campaign delete")
    await gm.taps(question, "Delete")
    stored = await table.stored()
    assert {name for name, rows in stored.items() if rows} == {
        "servers",
        "settings",
        "campaigns",
        "sheets",
        "people",
    }
    assert "Ashfall" not in str(stored)
    assert "Wyrm" not in str(stored)
    await gm.cannot_tap(second, "Delete", "deleted")
    await gm.cannot_tap(turn, "Next turn", "deleted")
    await gm.does("/campaign create name:Ashfall")
    assert "Strength +3 (max +3) · reserve 10/10" in await ana("/reserve show character:Vex")


async def test_a_campaigns_game_is_chosen_changed_and_undone(table):
    gm, ana = table.gm, table.ana
    assert "Game: none" in await ana("/campaign show")
    await gm.does("/campaign create name:Ashfall game:degree")
    assert "Game: Degree" in await ana("/campaign show")
    await ana.is_refused("/campaign rules game:flux", "Only a GM")
    await gm.is_refused("/campaign rules game:degree", "already")
    assert "Game: Degree → Flux" in await gm.does("/campaign rules game:flux pings:true")
    await gm.does("/campaign rules game:none")
    assert "Game: none" in await ana("/campaign show")
    await gm.does("/undo")
    assert "Game: Flux" in await ana("/campaign show")


async def test_an_unbinding_is_named_and_logged_in_the_campaign_that_the_channel_leaves(table):
    await table.gm.does("/campaign create name:Ashfall")
    assert "unbound from Ashfall" in await table.gm.does("/campaign unbind")
    assert "unbound" not in await table.gm("/log")
    await table.gm.does("/campaign bind name:Ashfall")
    assert "unbound from Ashfall" in await table.gm.does("/log")
