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
    """Wakes for the next appointment, or else each hour. Nothing new can become overdue sooner than that."""

    def __init__(self, bot: commands.AutoShardedBot, services: Services) -> None:
        self._bot = bot
        self._services = services

    async def cog_load(self) -> None:
        self.remind.start()

    async def cog_unload(self) -> None:
        self.remind.cancel()

    @tasks.loop(seconds=HOUR)
    async def remind(self) -> None:
        """Keeps the appointments that are due, and sets when to wake next."""
        await self._bot.wait_until_ready()
        began = now()
        wait = HOUR
        with logging_errors("reminding"):
            for appointment in await self._appointments(until=began):
                with logging_errors("reminding"):
                    await self._keep(appointment)
            coming = await self._appointments(until=began + HOUR)
            if coming:
                wait = max(_SHORTEST_WAIT, coming[0].at - began)
        self.remind.change_interval(seconds=wait)

    async def _appointments(self, *, until: int) -> list[reminders.Appointment]:
        found = await self._services.database.read(partial(reminders.appointments, until=until))
        return [appointment for appointment in found if self._can_reach(appointment.server_id)]

    def _can_reach(self, server_id: int) -> bool:
        """Says whether the server is one of this process's, and Discord has no outage there."""
        server = self._bot.get_guild(server_id)
        return server is not None and not server.unavailable

    async def _keep(self, appointment: reminders.Appointment) -> None:
        """Takes a campaign's reminders and posts them. A stop waits for that, since they are taken once."""
        services = self._services
        if services.is_closing:
            return
        with services.holding_up_a_stop():
            take_due = partial(reminders.take_due, appointment=appointment, dice=services.dice, now=now())
            for reminder in await services.database.write(appointment.server_id, take_due):
                await self._post(reminder)

    async def _post(self, reminder: Reminder) -> None:
        nonce = secrets.token_hex(8)  # so that a retry can't post it twice
        card = reminder_card(reminder)
        try:
            await channel_posts.post_card(self._bot, reminder.channel_id, card, {}, nonce=nonce)
        except UNREACHABLE as failure:
            log.warning("A reminder may not have reached channel %d: %r", reminder.channel_id, failure)
