"""Looks through the channels that were last played in, for cards that a crash has left unfollowed."""

import logging
from datetime import timedelta
from functools import partial

import discord
from discord.ext import commands
from discord.utils import snowflake_time, time_snowflake

from bot.cogs.live.strays import SeenCard
from bot.cogs.runtime import messages
from bot.cogs.runtime.discord_errors import UNREACHABLE, is_temporary
from bot.cogs.runtime.services import Services
from bot.play.live import stray_cards
from bot.play.live.stray_cards import LastPlay

log = logging.getLogger(__name__)

_QUIET_FOR = timedelta(hours=1)  # before the newest entry of all. Such a channel had no card on its way
_BEFORE_LAST_ENTRY = timedelta(minutes=1)  # how far back a channel is read
_MESSAGES_READ = 300  # in each


class CardSearch:
    """Searches each channel once after a start, and again later if Discord or the database fails."""

    def __init__(self, bot: commands.AutoShardedBot, services: Services) -> None:
        self._bot = bot
        self._database = services.database
        self._stray_cards = services.stray_cards
        self._unsearched: list[LastPlay] = []

    async def note_where_play_stopped(self) -> None:
        """Reads which channels to search."""
        read = partial(
            stray_cards.last_plays, shard_count=self._bot.shard_count, shard_ids=self._bot.shard_ids
        )
        plays = await self._database.read(read)
        if plays:
            oldest = snowflake_time(plays[0].interaction_id) - _QUIET_FOR
            self._unsearched = [play for play in plays if snowflake_time(play.interaction_id) >= oldest]

    async def search(self) -> None:
        """Searches the channels that are still to do."""
        for play in list(self._unsearched):
            try:
                await self._search_channel(play)
            except UNREACHABLE as error:
                log.warning("Channel %d is searched for cards later: %r", play.channel_id, error)
            else:
                self._unsearched.remove(play)

    async def _search_channel(self, play: LastPlay) -> None:
        after = time_snowflake(snowflake_time(play.interaction_id) - _BEFORE_LAST_ENTRY)
        for channel in self._channel_and_threads(play, after):
            seen_cards = await self._read_cards(channel, after)
            if seen_cards:
                await self._stray_cards.take_back(play.server_id, seen_cards)

    def _channel_and_threads(self, play: LastPlay, after: int) -> list[discord.abc.Messageable]:
        """Returns the channel, and those of its threads that have had a message since."""
        server = self._bot.get_guild(play.server_id)
        if server is None:
            return []
        found: list[discord.abc.Messageable] = []
        channel = server.get_channel_or_thread(play.channel_id)
        if isinstance(channel, discord.abc.Messageable):  # a forum has only threads
            found.append(channel)
        for thread in server.threads:
            if thread.parent_id == play.channel_id and (thread.last_message_id or 0) > after:
                found.append(thread)
        return found

    async def _read_cards(self, channel: discord.abc.Messageable, after: int) -> list[SeenCard]:
        """Returns the bot's own cards since then, or none if it may not read the channel."""
        seen_cards = []
        try:
            async for message in channel.history(after=discord.Object(after), limit=_MESSAGES_READ):
                if message.author == self._bot.user and message.embeds:
                    seen_cards.append(SeenCard(message.channel.id, message.id, messages.card_of(message)))
        except discord.HTTPException as error:
            if is_temporary(error):
                raise
        return seen_cards
