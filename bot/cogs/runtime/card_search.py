"""Looks through the channels that were last played in, for cards that a crash has left unfollowed."""

import logging
from datetime import timedelta
from functools import partial

import discord
from discord.ext import commands
from discord.utils import snowflake_time, time_snowflake

from bot.cogs.live import strays
from bot.cogs.runtime import channel_posts, messages
from bot.cogs.runtime.discord_errors import UNREACHABLE
from bot.cogs.runtime.services import Services
from bot.play.live import stray_cards
from bot.play.live.stray_cards import LastPlay
from bot.records.live import CardPlace

log = logging.getLogger(__name__)

_LAST_MOMENTS = timedelta(minutes=2)  # before the newest entry. An older card has had its row written
_MESSAGES_READ = 100  # in each channel


class CardSearch:
    """Searches once, after a start. A card that it misses is found when someone taps it."""

    def __init__(self, bot: commands.AutoShardedBot, services: Services) -> None:
        self._bot = bot
        self._database = services.database
        self._updater = services.live_cards
        self._last_plays: list[LastPlay] = []

    async def note_where_play_stopped(self) -> None:
        """Reads which channels to search."""
        bot = self._bot
        read = partial(stray_cards.last_plays, shard_count=bot.shard_count, shard_ids=bot.shard_ids)
        self._last_plays = await self._database.read(read)

    async def search(self) -> None:
        """Follows and redraws each card that was sent in the last moments of play, and never stored."""
        plays = self._last_plays
        self._last_plays = []
        if not plays:
            return
        since = time_snowflake(snowflake_time(plays[0].interaction_id) - _LAST_MOMENTS)
        for play in plays:
            if play.interaction_id < since:
                break
            for channel_id in self._channel_and_threads(play, since):
                for message in await self._own_messages(channel_id, since):
                    await self._follow_if_stray(play.server_id, message)

    def _channel_and_threads(self, play: LastPlay, since: int) -> list[int]:
        """Returns the ids of the channel, and of those of its threads that have had a message since."""
        server = self._bot.get_guild(play.server_id)
        if server is None:
            return []
        channel_ids = [play.channel_id]
        for thread in server.threads:
            if thread.parent_id == play.channel_id and (thread.last_message_id or 0) > since:
                channel_ids.append(thread.id)
        return channel_ids

    async def _own_messages(self, channel_id: int, since: int) -> list[discord.Message]:
        """Returns the bot's messages since then, or none if it can't read the channel."""
        try:
            return await channel_posts.own_messages(self._bot, channel_id, after=since, among=_MESSAGES_READ)
        except UNREACHABLE as error:
            log.info("Could not look for cards in channel %d: %r", channel_id, error)
            return []

    async def _follow_if_stray(self, server_id: int, message: discord.Message) -> None:
        live = await strays.find(self._database, server_id, message.id, messages.card_of(message))
        if live is None:
            return
        followed = self._updater.followed_subject(server_id, live.subject)
        if message.id not in followed.messages:
            place = CardPlace(live, message.channel.id, message.id)
            self._updater.follow(followed, place, token=None, viewer=None)
            self._updater.redraw(followed)
