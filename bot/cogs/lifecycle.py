"""Joining and leaving servers, and the tidying that runs every hour."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import discord
from discord.ext import commands, tasks

from bot.cogs.runtime import messages
from bot.cogs.runtime.services import Services, now
from bot.errors import StorageDown
from bot.play import servers
from bot.ui.help import WELCOME

log = logging.getLogger(__name__)


class Lifecycle(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, desk: Services) -> None:
        self._bot = bot
        self._services = desk
        self._write = desk.database.write

    async def cog_load(self) -> None:
        self.tidy.start()

    async def cog_unload(self) -> None:
        self.tidy.cancel()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        channel = _where_to_welcome(guild)
        join = partial(servers.join, server_id=guild.id, can_welcome=channel is not None)
        with _or_at_the_next_tidying():
            if await self._write(guild.id, join) and channel:
                try:
                    await channel.send(**messages.new_message(WELCOME))
                except discord.HTTPException as error:
                    log.info("Could not welcome server %d: %s", guild.id, error)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """discord.py reports an outage as on_guild_unavailable instead."""
        with _or_at_the_next_tidying():
            await self._write(guild.id, partial(servers.depart, server_id=guild.id, now=now()))

    @commands.Cog.listener()
    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        """Cards in a thread can't be edited while it is archived."""
        if not update.data["thread_metadata"]["archived"]:
            with _or_at_the_next_tidying():
                await self._services.live_cards.catch_up(self._is_ours, update.guild_id)

    @tasks.loop(hours=1)
    async def tidy(self) -> None:
        await self._bot.wait_until_ready()
        with _or_at_the_next_tidying():
            await self._services.live_cards.catch_up(self._is_ours)
            await self._write(0, partial(servers.expire_drafts, now=now()))
            for server_id, left_at in (await self._services.database.read(servers.departures)).items():
                if self._is_ours(server_id):
                    await self._reconcile(server_id, left_at)
        with _or_at_the_next_tidying():
            await self._services.database.tidy_files()

    async def _reconcile(self, server_id: int, left_at: int | None) -> None:
        """Catches up on what happened while the bot was down. A server in an outage is still listed."""
        if self._bot.get_guild(server_id):
            if left_at:
                await self._write(server_id, partial(servers.arrive, server_id=server_id))
        elif not left_at:
            log.warning(
                "I am not in server %d, so its data will be erased in %d days. If I was not removed from it, "
                "check that DISCORD_TOKEN and DATABASE_URL belong together.",
                server_id,
                servers.KEPT_AFTER_LEAVING // servers.DAY,
            )
            await self._write(server_id, partial(servers.depart, server_id=server_id, now=now()))
        elif left_at <= now() - servers.KEPT_AFTER_LEAVING:
            await self._write(server_id, partial(servers.purge, server_id=server_id, now=now()))

    def _is_ours(self, server_id: int) -> bool:
        ids, count = self._bot.shard_ids, self._bot.shard_count or 1
        return ids is None or (server_id >> 22) % count in ids


def _where_to_welcome(guild: discord.Guild) -> discord.TextChannel | None:
    for channel in filter(None, [guild.system_channel, *guild.text_channels]):
        allowed = channel.permissions_for(guild.me)
        if allowed.view_channel and allowed.send_messages and allowed.embed_links:
            return channel
    return None


@contextmanager
def _or_at_the_next_tidying() -> Iterator[None]:
    try:
        yield
    except StorageDown as error:
        log.warning("Tidying waits for the database: %s", error)
    except Exception:  # an error that escaped would end the hourly loop for good
        log.exception("Unexpected error while tidying")
