"""What every cog shares: the database, the dice, and the answers under way."""

import asyncio
import re
from collections import OrderedDict
from typing import Any

import discord

from bot.cogs.live.card_updater import CardUpdater
from bot.cogs.runtime.channels import ServerChannels
from bot.cogs.runtime.deadline import Skew
from bot.cogs.runtime.defer_timer import DeferTimer
from bot.cogs.runtime.offered import Offered
from bot.play.core.table import Caller
from bot.records.log import Person
from bot.rules.dice import Dice
from bot.store.database import Database
from bot.store.queues import Queues

Interaction = discord.Interaction[Any]

_REMEMBERED = 2_000
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Services:
    def __init__(self, client: discord.Client, database: Database, dice: Dice) -> None:
        self.database = database
        self.dice = dice
        self.defer_timer = DeferTimer()
        self.skew = Skew()
        self.offered = Offered()
        self.emojis: dict[str, str] = {}  # the application's, by name, each as a message writes it
        self.live_cards = CardUpdater(client, database, dice, self.emojis)
        self.in_hand: set[asyncio.Future[None]] = set()
        self.file_work = Queues(1)  # one at a time: a workbook can take hundreds of MB to read
        self.closing = False
        self._seen: OrderedDict[int, None] = OrderedDict()

    def is_new(self, interaction: Interaction) -> bool:
        """False if Discord has sent it before. This only saves a second reply.

        What keeps it from applying twice, even across a restart, is the unique `EntryRow.interaction_id`.
        """
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return True

    async def finish(self) -> None:
        """Waits for the answers under way. Later ones can't write, and a busy bot always has more."""
        self.closing = True
        if self.in_hand:
            await asyncio.wait(self.in_hand)
        await self.live_cards.finish()


def services_of(interaction: Interaction) -> Services:
    services: Services = interaction.client.services
    return services


def caller_of(interaction: Interaction) -> Caller:
    visiting = interaction.is_user_integration() and not interaction.is_guild_integration()
    # A server can add the commands without the bot. Store nothing there: the hourly tidying would take it
    # for a server that the bot has left, and erase it.
    visiting |= interaction.client.get_guild(interaction.guild_id or 0) is None
    channel, permissions = interaction.channel, interaction.permissions
    return Caller(
        interaction_id=interaction.id,
        user_id=interaction.user.id,
        name=person_of(interaction.user).name,
        server_id=None if visiting else interaction.guild_id,
        channel_id=interaction.channel_id or 0,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        manages_server=permissions.manage_guild or permissions.administrator,
        manages_channel=permissions.manage_channels or permissions.administrator,
        now=now(),
        in_private_thread=isinstance(channel, discord.Thread) and channel.is_private(),
        channels=ServerChannels(interaction),
    )


def person_of(user: discord.User | discord.Member) -> Person:
    return Person(user.id, _UNPRINTABLE.sub("", user.display_name))


def now() -> int:
    return int(discord.utils.utcnow().timestamp())
