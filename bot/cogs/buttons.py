"""Hands every button, select and form to its handler, going by its id alone.

discord.py's own dynamic items would drop a click on a button that has just been removed, and any form
submitted after a restart.
"""

from discord.ext import commands

from bot.cogs.runtime import access, messages
from bot.cogs.runtime.answer import Answer
from bot.cogs.runtime.handlers import Handler, handlers_of, handles
from bot.cogs.runtime.services import Interaction, services_of
from bot.errors import Refusal
from bot.ui import controls, receipts
from bot.ui.controls import Cancel, Control


class Buttons(commands.Cog):
    """Listens for every tap and form, and itself answers Cancel."""

    def __init__(self) -> None:
        self._handlers: dict[type[Control], Handler] = {}

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        custom_id = messages.control_id(interaction)
        if custom_id is None or not services_of(interaction).is_first_delivery(interaction):
            return
        if not self._handlers:  # by the first tap, every cog has been added
            self._handlers = handlers_of(interaction.client.cogs.values())
        async with Answer(interaction) as answer:
            tap = controls.read(custom_id)
            if tap is None:
                raise Refusal(
                    "I don't know that button. It may be from a newer release, so use the command instead."
                )
            await self._handle(answer, tap)

    async def _handle(self, answer: Answer, tap: Control) -> None:
        """Calls the tap's handler, and has the tapped card redrawn if it may have been left behind."""
        if access.needs_token(answer.interaction):  # only a tap can bring an old card here up to date
            await answer.refresh_pressed()
        try:
            await self._handlers[type(tap)](answer, tap)
        except Refusal:  # which often means that the card is out of date
            await answer.refresh_pressed()
            raise

    @handles(Cancel)
    async def cancel(self, answer: Answer, tap: Cancel) -> None:
        await answer.send(receipts.instead("Cancelled. Nothing was changed."))
