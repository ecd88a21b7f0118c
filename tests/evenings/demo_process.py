"""The demo, with dice that fall as standard input says."""

import asyncio
import logging
import random
import sys

import discord
from simcord.backend import serializers

from bot.hosting import demo


class TypedDice:
    """After the line `free` they fall by themselves, the same way each time."""

    free = None

    def randint(self, low, high):
        if not self.free and (line := sys.stdin.readline().strip()) != "free":
            return int(line)
        self.free = self.free or random.Random(1)
        return self.free.randint(low, high)


async def empty_server(env):
    """One with a GM and four players, which the bot has just joined."""
    env.backend.bot_user.name = "Threefold"
    guild = env.create_guild("Game night")
    await env.settle()
    channel = guild.create_text_channel("table")
    role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True, manage_channels=True))
    people = [guild.add_member(env.create_user("GM"), roles=[role])]
    people += [guild.add_member(env.create_user(name)) for name in ("Ana", "Bo", "Cy", "Di")]
    # simcord's servers begin with no channel to be welcomed in, so the bot joins once more.
    joined = serializers.guild_create_payload(env.backend, env.backend.get_guild(guild.id))
    env.backend.emit("GUILD_CREATE", {**joined, "unavailable": None})
    await env.settle()
    return channel, people


async def main():
    logging.basicConfig(level=logging.ERROR)
    server = {"demo": None, "empty": empty_server}[sys.argv[1]]
    async with demo.table(rng=TypedDice(), server=server) as page:
        print(page.url, flush=True)
        await page.wait_closed()


if __name__ == "__main__":
    asyncio.run(main())
