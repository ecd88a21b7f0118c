"""The bot spares Discord's limit on requests, and a card does not wait for a limit on posts."""

import json

import pytest
from aiohttp import web

from tests.harness import tapped_round
from tests.harness.limits import TOKEN_SECONDS
from tests.harness.reply import text_of
from tests.harness.waiting import until

AN_HOUR = "3600"  # a bot that waited for a limit would never finish the test


async def test_a_round_by_tapping_costs_two_posts_a_turn_and_no_counted_edit(table):
    players = await tapped_round.start(table)
    counted = await tapped_round.play(table, players)
    assert [request.method for request in counted] == ["POST"] * 2 * tapped_round.FIGHTERS


async def test_a_tap_on_an_old_tracker_lets_it_be_edited_by_a_token_again(table):
    await table.ana.does("/sheet create name:Cleo system:flux")
    await table.gm.does("/sheet create name:Ogre system:flux npc:true")
    started = await table.gm.does("/fight start who:Ogre", dice=(20, 1))
    tracker = started.holding("Next")

    async def counted_edits_of_next():
        requests = table.env.backend.http_requests
        before = len(requests)
        await table.gm.does("/fight next")
        return sum(
            request.path == f"/channels/{table.channel.id}/messages/{tracker.id}"
            for request in requests[before:]
        )

    assert await counted_edits_of_next() == 0
    await table.env.advance_time(TOKEN_SECONDS)
    assert await counted_edits_of_next() == 1
    tapped = await table.ana.member.click(tracker, label="Act")
    assert [message.ephemeral for message in tapped.followups] == [True]
    assert await counted_edits_of_next() == 0
    assert "Round 2 · Ogre's turn" in text_of(tracker)


def too_many(**headers):
    body = json.dumps({"message": "You are being rate limited.", "retry_after": 0.01, "global": False})
    headers = {"Via": "1.1 google", "Retry-After": AN_HOUR} | headers
    return web.Response(status=429, body=body.encode(), content_type="application/json", headers=headers)


class LimitedChannel:
    """Answers each post in turn with what a function of `carry_out` returns, and counts them."""

    def __init__(self, *replies):
        self.replies = list(replies)
        self.posts = 0

    async def __call__(self, method, path, carry_out):
        if method != "POST" or not path.endswith("/messages"):
            return carry_out()
        self.posts += 1
        if self.replies:
            return self.replies.pop(0)(carry_out)
        return carry_out()


@pytest.fixture
async def roll_for_an_npc(discord, host, migrated_url):
    """Gives a function that makes a roll whose public card follows a private one. It returns the public."""
    await host.start(migrated_url)
    await discord.run("sheet create", name_="Ogre", system="degree", npc=True)

    async def roll():
        result = await discord.send(discord.prepare("degree test", attribute="Will", character="Ogre"))
        await until(lambda: result.followups)
        return [message for message in result.followups if not message.ephemeral]

    return roll


def follow_ups(discord):
    return sum(method == "POST" and path.startswith("/webhooks/") for method, path in discord.requests)


@pytest.mark.parametrize("headers", [{}, {"X-RateLimit-Global": "true"}], ids=["the channel", "the bot"])
async def test_after_a_429_each_card_goes_as_a_follow_up(discord, roll_for_an_npc, headers):
    discord.network = channel = LimitedChannel(lambda _: too_many(**headers))
    for _ in range(2):
        [card] = await roll_for_an_npc()
        assert "Ogre" in text_of(card)
    assert (channel.posts, follow_ups(discord)) == (1, 2)


@pytest.mark.parametrize(("remaining", "posts"), [("2", 2), ("1", 1)])
async def test_a_channel_that_is_nearly_at_its_limit_is_spared(discord, roll_for_an_npc, remaining, posts):
    def with_limits(carry_out):
        response = carry_out()
        response.headers["X-RateLimit-Limit"] = "5"
        response.headers["X-RateLimit-Remaining"] = remaining
        response.headers["X-RateLimit-Reset-After"] = AN_HOUR
        return response

    discord.network = channel = LimitedChannel(with_limits)
    for _ in range(2):
        assert len(await roll_for_an_npc()) == 1
    assert (channel.posts, follow_ups(discord)) == (posts, 2 - posts)


async def test_a_post_that_may_have_landed_waits_out_a_429_and_shows_once(discord, roll_for_an_npc):
    def reply_lost(carry_out):
        carry_out()
        return web.Response(status=503)

    discord.network = channel = LimitedChannel(reply_lost, lambda _: too_many())
    assert len(await roll_for_an_npc()) == 1
    await until(lambda: channel.posts == 3)
    assert follow_ups(discord) == 0
