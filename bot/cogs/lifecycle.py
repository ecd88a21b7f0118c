"""Joining and leaving servers, and the tidying that runs every hour."""

import logging
from functools import partial

import discord
from discord.ext import commands, tasks

from bot.cogs.runtime import messages
from bot.cogs.runtime.background import logging_errors
from bot.cogs.runtime.card_search import CardSearch
from bot.cogs.runtime.services import Services, now, role_of
from bot.play import gms, servers
from bot.ui.help import WELCOME

log = logging.getLogger(__name__)


class Lifecycle(commands.Cog):
    """Keeps the database in step with the servers that the bot is in."""

    def __init__(self, bot: commands.AutoShardedBot, services: Services) -> None:
        self._bot = bot
        self._database = services.database
        self._live_cards = services.live_cards
        self._card_search = CardSearch(bot, services)

    async def cog_load(self) -> None:
        with logging_errors("tidying"):
            await self._card_search.note_where_play_stopped()  # before any new entry is logged
        self.tidy.start()

    async def cog_unload(self) -> None:
        self.tidy.cancel()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Records the server, and welcomes it if that has not been done."""
        channel = _welcome_channel(guild)
        join = partial(servers.join, server_id=guild.id, can_welcome=channel is not None)
        with logging_errors("tidying"):
            should_welcome = await self._database.write(guild.id, join)
            if should_welcome and channel:
                await _welcome(channel)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Records that the bot has left. discord.py reports an outage as on_guild_unavailable instead."""
        with logging_errors("tidying"):
            await self._database.write(guild.id, partial(servers.depart, server_id=guild.id, now=now()))

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        """Forgets a role that made GMs. Nobody could pick it to remove it any more."""
        await self._follow_roles(role.guild)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.name != after.name:
            await self._follow_roles(after.guild)

    async def _follow_roles(self, guild: discord.Guild) -> None:
        roles = {role.id: role_of(role) for role in guild.roles}
        with logging_errors("tidying"):
            await self._database.write(guild.id, partial(gms.follow_roles, server_id=guild.id, roles=roles))

    @commands.Cog.listener()
    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        """Catches up on live cards when a thread is opened. An archived or locked one takes no edits."""
        if not update.data["thread_metadata"]["archived"]:
            with logging_errors("tidying"):
                await self._live_cards.catch_up(self._is_ours, server_id=update.guild_id)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """Catches up on live cards when the bot is let into a private thread."""
        with logging_errors("tidying"):
            await self._live_cards.catch_up(self._is_ours, server_id=thread.guild.id)

    @tasks.loop(hours=1)
    async def tidy(self) -> None:
        """Redraws the cards that are still marked, and erases what has been kept long enough."""
        await self._bot.wait_until_ready()
        with logging_errors("tidying"):
            await self._live_cards.catch_up(self._is_ours)
            await self._database.write(0, partial(servers.expire_drafts, now=now()))
            departures = await self._database.read(servers.departures)
            for server_id, left_at in departures.items():
                if self._is_ours(server_id):
                    await self._reconcile(server_id, left_at)
            await self._catch_up_on_roles()
        with logging_errors("tidying"):
            await self._card_search.search()
        with logging_errors("tidying"):
            await self._database.tidy_files()

    async def _reconcile(self, server_id: int, left_at: int | None) -> None:
        """Catches up on what happened while the bot was down. A server in an outage is still listed."""
        if self._bot.get_guild(server_id):
            if left_at:
                await self._database.write(server_id, partial(servers.arrive, server_id=server_id))
        elif not left_at:
            log.warning(
                "I am not in server %d, so its data will be erased in %d days. If I was not removed from it, "
                "check that DISCORD_TOKEN and DATABASE_URL belong together.",
                server_id,
                servers.KEPT_AFTER_LEAVING // servers.DAY,
            )
            await self._database.write(server_id, partial(servers.depart, server_id=server_id, now=now()))
        elif left_at <= now() - servers.KEPT_AFTER_LEAVING:
            await self._database.write(server_id, partial(servers.purge, server_id=server_id, now=now()))

    async def _catch_up_on_roles(self) -> None:
        """Follows the GM roles that were renamed or deleted while the bot was down."""
        for server_id, stored in (await self._database.read(gms.roles_by_server)).items():
            guild = self._bot.get_guild(server_id)
            if guild and not guild.unavailable and not stored <= {role_of(role) for role in guild.roles}:
                await self._follow_roles(guild)

    def _is_ours(self, server_id: int) -> bool:
        """Says whether the server is on one of this process's shards."""
        if self._bot.shard_ids is None:
            return True
        shard_id = (server_id >> 22) % (self._bot.shard_count or 1)  # Discord's own formula
        return shard_id in self._bot.shard_ids


def _welcome_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """Returns the first channel that the bot may post a card in, trying the system channel first."""
    for channel in [guild.system_channel, *guild.text_channels]:
        if channel is None:
            continue
        allowed = channel.permissions_for(guild.me)
        if allowed.view_channel and allowed.send_messages and allowed.embed_links:
            return channel
    return None


async def _welcome(channel: discord.TextChannel) -> None:
    try:
        await channel.send(**messages.new_message(WELCOME))
    except discord.HTTPException as error:
        log.info("Could not welcome server %d: %s", channel.guild.id, error)
