"""Keeps a bot that is restarted over and over from using up its logins, which makes Discord reset its token.

It goes by Discord's own count, so it holds across crashes, reboots and processes.
"""

import asyncio
import logging
from typing import NamedTuple

import discord

log = logging.getLogger(__name__)

SPARE = 50  # never used by a start, since running shards need some to reconnect


class Logins(NamedTuple):
    left: int
    total: int
    reset_in: float  # seconds
    recommended_shards: int

    def pause_before(self, shards: int) -> float:
        """Once half are gone, the rest are spread over the time until the count resets."""
        if self.left - shards >= self.total / 2:
            return 0
        return self.reset_in * shards / max(shards, self.left - SPARE)


async def count(client: discord.Client) -> Logins:
    shards, _, limit = await client.http.get_bot_gateway()
    total = limit.get("total", 1000)
    return Logins(limit.get("remaining", total), total, limit.get("reset_after", 0) / 1000, shards)


async def wait_if_scarce(bot: discord.AutoShardedClient) -> None:
    logins = await count(bot)
    shards = len(bot.shard_ids or range(bot.shard_count or logins.recommended_shards))
    if pause := logins.pause_before(shards):
        log.warning(
            "Only %d logins are left today, so this start waits %.0f s. Is the bot restarting in a loop?",
            logins.left,
            pause,
        )
        await asyncio.sleep(pause)
