"""Gets an answer's cards to Discord: in time, to the right eyes, and never twice."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

import discord

from bot.cogs.runtime import messages
from bot.cogs.runtime.deadline import Deadline
from bot.cogs.runtime.services import Interaction, services_of
from bot.play.core.table import Caller
from bot.ui.card import Card

log = logging.getLogger(__name__)
T = TypeVar("T")

PAUSES = (0.1, 0.4)  # seconds before each retry
ALREADY_ANSWERED = 40060


class Sent(NamedTuple):
    message_id: int
    edit: Callable[..., Awaitable[object]] | None  # by the interaction's token, if it came from that
    private: bool


class Delivery:
    def __init__(self, interaction: Interaction, caller: Caller) -> None:
        self._interaction = interaction
        self._caller = caller
        services = services_of(interaction)
        self._timer, self._emojis = services.defer_timer, services.emojis
        self.deadline = Deadline(interaction, services.skew)
        self._deferral: asyncio.Task[None] | None = None
        self._placeholder: bool | None = None  # while a "thinking" message is up, whether it is private
        self._began_in_private = False
        self._answered_unheard = False  # Discord took the first response, and its reply was lost
        self._posts = 0

    @property
    def begun(self) -> bool:
        return self._answered_unheard or self._interaction.response.is_done()

    def start_the_clock(self) -> None:
        self._timer.set(self._start_deferring)

    async def stop_the_clock(self) -> None:
        self._timer.cancel(self._start_deferring)
        if self._deferral:
            await self._deferral

    async def defer(self, *, private: bool = True) -> None:
        if not (self._deferral or self.begun):
            self._start_deferring(private)
        await self.stop_the_clock()

    async def defer_if_late(self) -> None:
        if self._deferral or self.deadline.near:
            await self.defer()

    async def send(self, card: Card, *, ours: bool) -> Sent:
        """`ours` says that no other copy of the interaction is answering with the same cards."""
        await self.stop_the_clock()
        if not self.begun and messages.has_files(card):  # an upload counts toward the three seconds
            await self.defer(private=card.private)
        if not self.begun:
            try:
                return await self._respond(card, ours=ours and not self._deferral)
            except discord.HTTPException as error:
                if not (self._deferral and error.code == ALREADY_ANSWERED):
                    raise
                self._answered_unheard = True  # by the deferral, which only seemed to fail
        interaction = self._interaction
        if card.replaces or self._placeholder == card.private:
            edit, self._placeholder = interaction.edit_original_response, None
            edited = await _retried(lambda: edit(**messages.edited_message(card, self._emojis)))
            return Sent(edited.id, edit, edited.flags.ephemeral)
        if self._placeholder is not None:  # or the follow-up would fill it, and be as public as it is
            await _retried(lambda: interaction.edit_original_response(content="The answer follows."))
            self._placeholder = None
        if self._began_in_private and (sent := await self.post(card)):
            return sent
        # Discord can't tell a repeat of this request from a new one, so it is not retried.
        followed = await interaction.followup.send(
            **messages.new_message(card, self._emojis), ephemeral=card.private, wait=True
        )
        return Sent(followed.id, followed.edit, card.private)

    async def post(self, card: Card) -> Sent | None:
        """Posts a public card as the bot itself, or returns None if it may not.

        Others would see a follow-up to a private answer as a reply to a missing message.
        """
        interaction = self._interaction
        allowed, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
        may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
        may_attach = allowed.attach_files or not messages.has_files(card)
        may_post = self._caller.server_id and may_send and may_attach and may_edit(interaction)
        if card.private or card.replaces or not may_post:
            return None
        self._posts += 1
        channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        nonce = f"{interaction.id}-{self._posts}"  # Discord posts only once for each
        try:
            posted = await _retried(
                lambda: channel.send(**messages.new_message(card, self._emojis), nonce=nonce)
            )
        except discord.HTTPException as error:
            if _passing(error):
                raise  # it may have been posted
            log.info("Could not post in channel %d: %s", channel.id, error)
            return None
        return Sent(posted.id, None, private=False)

    async def _respond(self, card: Card, *, ours: bool) -> Sent:
        """Discord takes only one first response, so a retry can't post twice."""
        interaction, tries = self._interaction, 0
        private = self._pressed_is_private if card.replaces else card.private

        async def respond() -> int:
            nonlocal tries
            tries += 1
            try:
                if card.replaces:
                    await interaction.response.edit_message(**messages.edited_message(card, self._emojis))
                    return interaction.message.id if interaction.message else 0
                sent = await interaction.response.send_message(
                    **messages.new_message(card, self._emojis), ephemeral=private
                )
                return sent.message_id or 0
            except discord.HTTPException as error:
                # discord.py retries too, so even a first try can find that the response has arrived.
                if error.code != ALREADY_ANSWERED or not (ours or tries > 1):
                    raise
            self._answered_unheard = True
            return (await interaction.original_response()).id

        message_id = await _retried(respond)
        self._placeholder, self._began_in_private = None, private
        return Sent(message_id, interaction.edit_original_response, private)

    @property
    def _pressed_is_private(self) -> bool:
        return bool(self._interaction.message and self._interaction.message.flags.ephemeral)

    def _start_deferring(self, private: bool = True) -> None:
        self._deferral = asyncio.create_task(self._defer(private))

    async def _defer(self, private: bool) -> None:
        # Deferring fixes who sees the reply, so it is private unless the reply is known to be public.
        # A click is deferred without a "thinking" message.
        interaction = self._interaction
        thinking = interaction.type is not discord.InteractionType.component
        self._placeholder = private if thinking else None
        self._began_in_private = private if thinking else self._pressed_is_private
        try:
            await interaction.response.defer(ephemeral=private, thinking=thinking)
        except messages.UNREACHABLE as failure:  # the answer itself may still get through
            log.warning("Could not defer interaction %d: %s", interaction.id, failure)
            self.deadline.not_deferred(failure)
        else:
            self.deadline.deferred()


def may_edit(interaction: Interaction) -> bool:
    """Whether the bot can edit its cards in this channel by its own right. Replies need no permission."""
    return interaction.app_permissions.view_channel and interaction.app_permissions.embed_links


async def _retried(request: Callable[[], Awaitable[T]]) -> T:
    """Only for a request that does no harm if it arrives twice."""
    for pause in PAUSES:
        try:
            return await request()
        except messages.UNREACHABLE as error:
            if not _passing(error):
                raise
            await asyncio.sleep(pause)
    return await request()


def _passing(error: Exception) -> bool:
    return not isinstance(error, discord.HTTPException) or error.status >= 500
