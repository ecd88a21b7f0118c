"""What every cog shares: the database, the dice, and the answers under way."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import discord
from cachetools import LRUCache

from bot.cogs.live.card_updater import CardUpdater
from bot.cogs.runtime import live_edits
from bot.cogs.runtime.channels import ServerChannels
from bot.cogs.runtime.deadline import ClockSkew
from bot.cogs.runtime.file_work import FileWork
from bot.cogs.runtime.offered import OfferedLabels
from bot.cogs.runtime.open_fields import OpenFields
from bot.cogs.runtime.rate_limits import PostLimits
from bot.play.core.table import Caller
from bot.records.gms import GmRole
from bot.records.log import Person
from bot.rules.dice import Dice
from bot.store.database import Database

Interaction = discord.Interaction[Any]

_INTERACTIONS_REMEMBERED = 2_000
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Services:
    """Holds what one bot keeps between interactions."""

    def __init__(
        self, client: discord.Client, database: Database, dice: Dice, post_limits: PostLimits
    ) -> None:
        self.database = database
        self.dice = dice
        self.post_limits = post_limits
        self.clock_skew = ClockSkew()
        self.offered_labels = OfferedLabels()
        self.open_fields = OpenFields(database)
        self.emojis: dict[str, str] = {}  # the application's, by name, each as a message writes it
        self.live_cards = CardUpdater(database, dice, partial(live_edits.edit_message, client, self.emojis))
        self.in_hand: set[asyncio.Future[None]] = set()  # one for each answer under way
        self.file_work = FileWork()
        self.is_closing = False
        self._seen_ids: LRUCache[int, None] = LRUCache(_INTERACTIONS_REMEMBERED)

    def is_first_delivery(self, interaction: Interaction) -> bool:
        """Remembers an interaction, and says whether it is new. Discord sometimes sends one twice.

        This only saves a second reply. What keeps an interaction from applying twice, even across a restart,
        is the unique `EntryRow.interaction_id`.
        """
        if interaction.id in self._seen_ids:
            return False
        self._seen_ids[interaction.id] = None
        return True

    @contextmanager
    def holding_up_a_stop(self) -> Iterator[None]:
        """Has `finish` wait for the block, which is an answer or a reminder under way."""
        finished: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.in_hand.add(finished)
        try:
            yield
        finally:
            self.in_hand.discard(finished)
            finished.set_result(None)

    async def finish(self) -> None:
        """Waits for the answers under way. Later ones can't write, and a busy bot always has more."""
        self.is_closing = True
        if self.in_hand:
            await asyncio.wait(self.in_hand)
        await self.live_cards.finish()


def services_of(interaction: Interaction) -> Services:
    """Returns the services of the bot that received the interaction."""
    services: Services = interaction.client.services
    return services


def caller_of(interaction: Interaction) -> Caller:
    """Returns who sent the interaction, from where, and with which permissions."""
    parent_id = None
    in_private_thread = False
    if isinstance(interaction.channel, discord.Thread):
        parent_id = interaction.channel.parent_id
        in_private_thread = interaction.channel.is_private()
    permissions = interaction.permissions
    return Caller(
        interaction_id=interaction.id,
        user_id=interaction.user.id,
        name=person_of(interaction.user).name,
        server_id=_joined_server_id(interaction),
        channel_id=interaction.channel_id or 0,  # Discord leaves it out only of a ping
        parent_id=parent_id,
        manages_server=permissions.manage_guild or permissions.administrator,
        manages_channel=permissions.manage_channels or permissions.administrator,
        now=now(),
        in_private_thread=in_private_thread,
        channels=ServerChannels(interaction),
        role_ids=_role_ids_of(interaction.user),
    )


def person_of(user: discord.User | discord.Member) -> Person:
    """Returns the user's id and display name, without characters that can't be shown or stored."""
    return Person(user.id, _UNPRINTABLE.sub("", user.display_name))


def role_of(role: discord.Role) -> GmRole:
    """Returns the role's id and name, without characters that can't be shown or stored."""
    return GmRole(id=role.id, name=_UNPRINTABLE.sub("", role.name))


def now() -> int:
    """Returns the time in whole seconds since 1970."""
    return int(discord.utils.utcnow().timestamp())


def _role_ids_of(user: discord.User | discord.Member) -> frozenset[int]:
    """Returns the roles that Discord says the sender has, which each interaction tells afresh."""
    if isinstance(user, discord.Member):
        return frozenset(role.id for role in user.roles)
    return frozenset()


def _joined_server_id(interaction: Interaction) -> int | None:
    """Returns the id of the interaction's server, or None unless the bot is a member of it."""
    if interaction.guild_id is None:
        return None
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        return None
    # A server can add the commands without the bot. Store nothing there: the hourly tidying would take it
    # for a server that the bot has left, and erase it.
    if interaction.client.get_guild(interaction.guild_id) is None:
        return None
    return interaction.guild_id
