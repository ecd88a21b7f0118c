"""The bot: its cogs, its start and its stop."""

import asyncio
import hashlib
import json
import logging
import random
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.act import Acts
from bot.cogs.buttons import Buttons
from bot.cogs.campaigns import Campaigns
from bot.cogs.choices import Choices
from bot.cogs.conditions import Conditions
from bot.cogs.degree import Degree
from bot.cogs.effort import Effort
from bot.cogs.entries import Entries
from bot.cogs.fights import Fights
from bot.cogs.flux import Flux
from bot.cogs.founding import Founding
from bot.cogs.general import General
from bot.cogs.imports import Imports
from bot.cogs.lifecycle import Lifecycle
from bot.cogs.making import Making
from bot.cogs.panel import Panels
from bot.cogs.pictures import Pictures
from bot.cogs.recaps import Recaps
from bot.cogs.reminders import Reminders
from bot.cogs.requests import Requests
from bot.cogs.reserves import Reserves
from bot.cogs.rests import Rests
from bot.cogs.reveal import Reveals
from bot.cogs.runtime import labels
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.rate_limits import PostLimits
from bot.cogs.runtime.services import Interaction, Services, services_of
from bot.cogs.runtime.text_lengths import declare_text_lengths
from bot.cogs.saved import SavedRolls
from bot.cogs.sheets import Sheets
from bot.cogs.stats import Stats
from bot.cogs.turns import Turns
from bot.errors import CannotStart, Refusal
from bot.rules.dice import Dice
from bot.store.connect import database_at
from bot.store.models import Setting
from bot.ui.help import HostDetails

__all__ = ["create_bot"]

log = logging.getLogger(__name__)

# Replies need no permission. These are for posting and editing cards through the channel.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True
)
_COGS = (
    Flux,
    Degree,
    Effort,
    Sheets,
    Stats,
    Founding,
    Campaigns,
    Imports,
    Reserves,
    Turns,
    Rests,
    Recaps,
    Conditions,
    Fights,
    SavedRolls,
    Choices,
    Making,
    Entries,
    Panels,
    Acts,
    General,
    Requests,
    Reveals,
    Buttons,
)
_REGISTERED = "registered_commands"


def create_bot(
    database_url: str,
    *,
    rng: Dice | None = None,
    shard_count: int | None = 1,
    shard_ids: Sequence[int] | None = None,
    pictures: bool = True,
) -> "Threefold":
    """Returns a bot that is ready to log in.

    A `shard_count` of None takes the number that Discord recommends. Without `pictures` the bot uploads no
    emojis, and shows dice as text.
    """
    if rng is None:
        rng = random.SystemRandom()
    return Threefold(database_url, rng, shard_count=shard_count, shard_ids=shard_ids, pictures=pictures)


async def declared_commands() -> list[dict[str, Any]]:
    """Returns the commands as they are sent to Discord."""
    async with create_bot("sqlite:///never-opened.db") as bot:
        await bot.add_commands()
        return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]


class CommandTree(app_commands.CommandTree["Threefold"]):
    """Hands each slash command and autocomplete to its cog."""

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Drops an interaction that has come before, and turns labels among its options into values."""
        if not services_of(interaction).is_first_delivery(interaction):
            return False
        if interaction.type is discord.InteractionType.application_command:
            await labels.restore_values(interaction)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Answers an error that comes before a command's own `Answer` begins."""
        if interaction.type is discord.InteractionType.application_command:
            async with Answer(interaction):
                if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                    raise Refusal("That command has just changed. Restart Discord, and try it again.")
                raise error


class Threefold(commands.AutoShardedBot):
    """The bot. `create_bot` makes one."""

    def __init__(
        self,
        database_url: str,
        dice: Dice,
        *,
        shard_count: int | None,
        shard_ids: Sequence[int] | None,
        pictures: bool,
    ) -> None:
        post_limits = PostLimits()
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=CommandTree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            # A command is for servers alone, unless it is marked `works_anywhere`.
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            shard_count=shard_count,
            http_trace=post_limits.trace,
        )
        if shard_ids:
            self.shard_ids = list(shard_ids)
        self.services = Services(self, database_at(database_url), dice, post_limits)
        self.host = HostDetails()
        self._has_pictures = pictures
        self._stopping: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        """Prepares the database and the commands. discord.py calls it after logging in."""
        await self.services.database.migrate()
        await self.add_commands()
        await self.add_cog(Lifecycle(self, self.services))
        await self.add_cog(Reminders(self, self.services))
        await self._register_commands()
        if self._has_pictures:
            await self.add_cog(Pictures(self, self.services))
        assert self.application_id  # logging in has set it
        invite = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
        log.info("Invite Threefold to a server: %s", invite)

    async def add_commands(self) -> None:
        """Adds the cogs that answer users, which needs neither Discord nor the database."""
        for cog in _COGS:
            await self.add_cog(cog())
        declare_text_lengths(self.tree)

    async def close(self) -> None:
        """Finishes the answers under way, then disconnects from Discord and closes the database."""
        if self._stopping is None:
            self._stopping = asyncio.create_task(self._stop())
        await asyncio.shield(self._stopping)

    async def _stop(self) -> None:
        log.info("Stopping, once the answers in hand are sent")
        try:
            await self.services.finish()
            if not isinstance(self.loop, asyncio.AbstractEventLoop):
                await self.__aenter__()  # discord.py can't close a sharded bot that it never set up
            await super().close()
        finally:
            await self.services.database.close()

    async def _register_commands(self) -> None:
        """Registers the commands only if they have changed since last time, here or at Discord."""
        database = self.services.database
        async with database.one_process_at_a_time():
            stored = await database.read(lambda session: session.get(Setting, _REGISTERED))
            if stored and stored.value == self._digest(await self.tree.fetch_commands()):
                return
            registered = await self._send_commands()
            setting = Setting(name=_REGISTERED, value=self._digest(registered))
            await database.write(0, lambda session: session.merge(setting))
            log.info("Registered the commands")

    async def _send_commands(self) -> list[app_commands.AppCommand]:
        try:
            return await self.tree.sync()
        except discord.HTTPException as error:
            if error.status != 400:
                raise
            raise CannotStart(
                f"Discord refused the commands: {error}\n"
                "threefold doctor --online checks the application's settings."
            ) from None

    def _digest(self, at_discord: list[app_commands.AppCommand]) -> str:
        """Returns a hash of the commands as they are declared here, and of their ids at Discord."""
        declared = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        ids = sorted(command.id for command in at_discord)
        text = json.dumps([declared, ids], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()
