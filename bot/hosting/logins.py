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
    """Discord's count of today's logins, and the number of shards that it recommends."""

    left: int
    total: int
    reset_in: float  # seconds
    recommended_shards: int

    def pause_before(self, shards: int) -> float:
        """Returns the seconds to wait before connecting that many shards.

        Once half the logins are gone, the rest are spread over the time until the count resets.
        """
        if self.left - shards >= self.total / 2:
            return 0
        return self.reset_in * shards / max(shards, self.left - SPARE)


async def fetch(client: discord.Client) -> Logins:
    """Asks Discord how many logins are left."""
    recommended_shards, _, limit = await client.http.get_bot_gateway()
    total = limit.get("total", 1000)
    return Logins(
        left=limit.get("remaining", total),
        total=total,
        reset_in=limit.get("reset_after", 0) / 1000,
        recommended_shards=recommended_shards,
    )


async def wait_if_scarce(bot: discord.AutoShardedClient) -> None:
    """Holds up the bot's start for as long as the logins that are left require."""
    logins = await fetch(bot)
    pause = logins.pause_before(_count_shards(bot, logins))
    if pause:
        log.warning(
            "Only %d logins are left today, so this start waits %.0f s. Is the bot restarting in a loop?",
            logins.left,
            pause,
        )
        await asyncio.sleep(pause)


def _count_shards(bot: discord.AutoShardedClient, logins: Logins) -> int:
    """Returns how many shards this process will connect."""
    if bot.shard_ids:
        return len(bot.shard_ids)
    return bot.shard_count or logins.recommended_shards
