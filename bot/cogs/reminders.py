"""Posts each campaign's reminders when they are due."""

import logging
import secrets
from functools import partial

from discord.ext import commands, tasks

from bot.cogs.runtime import channel_posts
from bot.cogs.runtime.background import logging_errors
from bot.cogs.runtime.discord_errors import UNREACHABLE
from bot.cogs.runtime.services import Services, now
from bot.play import reminders
from bot.play.core.reminder_times import HOUR
from bot.records.reminders import Reminder
from bot.ui.reminders import reminder_card

log = logging.getLogger(__name__)

_SHORTEST_WAIT = 60  # seconds


class Reminders(commands.Cog):
    """Wakes when the next may be due, or else each hour. Nothing new can become overdue sooner than that."""

    def __init__(self, bot: commands.AutoShardedBot, services: Services) -> None:
        self._bot = bot
        self._services = services

    async def cog_load(self) -> None:
        self.remind.start()

    async def cog_unload(self) -> None:
        self.remind.cancel()

    @tasks.loop(seconds=HOUR)
    async def remind(self) -> None:
        """Posts those that are due, and sets when to wake next."""
        await self._bot.wait_until_ready()
        began = now()
        wait = HOUR
        with logging_errors("reminding"):
            for wake_up in await self._wake_ups(until=began):
                with logging_errors("reminding"):
                    await self._remind_campaign(wake_up)
            coming = await self._wake_ups(until=began + HOUR)
            if coming:
                wait = max(_SHORTEST_WAIT, coming[0].at - began)
        self.remind.change_interval(seconds=wait)

    async def _wake_ups(self, *, until: int) -> list[reminders.WakeUp]:
        found = await self._services.database.read(partial(reminders.wake_ups, until=until))
        return [wake_up for wake_up in found if self._can_reach(wake_up.server_id)]

    def _can_reach(self, server_id: int) -> bool:
        """Says whether the server is one of this process's, and Discord has no outage there."""
        server = self._bot.get_guild(server_id)
        return server is not None and not server.unavailable

    async def _remind_campaign(self, wake_up: reminders.WakeUp) -> None:
        """Takes a campaign's reminders and posts them. A stop waits for that, since they are taken once."""
        services = self._services
        if services.is_closing:
            return
        with services.holding_up_a_stop():
            take_due = partial(reminders.take_due, wake_up=wake_up, dice=services.dice, now=now())
            for reminder in await services.database.write(wake_up.server_id, take_due):
                await self._post(reminder)

    async def _post(self, reminder: Reminder) -> None:
        nonce = secrets.token_hex(8)  # so that a retry can't post it twice
        card = reminder_card(reminder)
        try:
            await channel_posts.post_card(self._bot, reminder.channel_id, card, {}, nonce=nonce)
        except UNREACHABLE as failure:
            log.warning("A reminder may not have reached channel %d: %r", reminder.channel_id, failure)
