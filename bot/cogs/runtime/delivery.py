"""Gets an answer's cards to Discord: in time, to the right eyes, and never twice."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

import discord

from bot.cogs.runtime import deadline, messages
from bot.cogs.runtime.discord_errors import ALREADY_ANSWERED, UNREACHABLE, is_temporary
from bot.cogs.runtime.services import Interaction, services_of
from bot.play.core.table import Caller
from bot.ui.card import Card

log = logging.getLogger(__name__)
T = TypeVar("T")

PAUSES = (0.1, 0.4)  # seconds before each retry


class SentMessage(NamedTuple):
    """The message that a card went into."""

    message_id: int
    edit: Callable[..., Awaitable[object]] | None  # by the interaction's token, if it came from that
    is_private: bool


class Delivery:
    """Sends the cards of one interaction, and defers it if the first is slow to come."""

    def __init__(self, interaction: Interaction, caller: Caller) -> None:
        services = services_of(interaction)
        self.deadline = deadline.Deadline(interaction, services.clock_skew)
        self._interaction = interaction
        self._caller = caller
        self._emojis = services.emojis
        self._defer_timer: asyncio.TimerHandle | None = None
        self._deferral: asyncio.Task[None] | None = None
        self._has_placeholder = False  # a "thinking" message is up
        self._began_in_private = False  # the first response, placeholder or not, was private
        self._response_was_unconfirmed = False  # Discord took the first response, and its reply was lost
        self._posts = 0

    @property
    def has_begun(self) -> bool:
        """Says whether Discord has a first response, which may be a deferral."""
        return self._response_was_unconfirmed or self._interaction.response.is_done()

    def start_defer_timer(self) -> None:
        """Has the interaction deferred in private, unless something is sent soon."""
        self._defer_timer = asyncio.get_running_loop().call_later(deadline.PATIENCE, self._start_deferring)

    async def stop_defer_timer(self) -> None:
        """Calls off the timer, and waits for any deferral that is on its way."""
        if self._defer_timer:
            self._defer_timer.cancel()
        if self._deferral:
            await self._deferral

    async def defer(self, *, private: bool = True) -> None:
        """Tells Discord to wait, unless it has been told or answered already."""
        if not (self._deferral or self.has_begun):
            self._start_deferring(private=private)
        await self.stop_defer_timer()

    async def defer_if_late(self) -> None:
        """Defers an interaction that is getting old, so that `deadline` knows if Discord still waits."""
        if self._deferral or self.deadline.is_near:
            await self.defer()

    async def send(self, card: Card, *, is_only_copy: bool) -> SentMessage:
        """Sends a card as the first response, or else in whichever way is left.

        `is_only_copy` says that no other copy of the interaction is answering with the same cards.
        """
        await self.stop_defer_timer()
        if not self.has_begun and messages.has_files(card):  # an upload counts toward the three seconds
            await self.defer(private=card.private)
        if not self.has_begun:
            try:
                return await self._respond(card, is_only_copy=is_only_copy and not self._deferral)
            except discord.HTTPException as error:
                if not (self._deferral and error.code == ALREADY_ANSWERED):
                    raise
                self._response_was_unconfirmed = True  # the deferral only seemed to fail
        fits_placeholder = self._has_placeholder and card.private == self._began_in_private
        if card.replaces or fits_placeholder:
            return await self._edit_response(card)
        return await self._send_another(card)

    async def post(self, card: Card) -> SentMessage | None:
        """Posts a public card as the bot itself, or returns None if it may not."""
        if card.private or card.replaces or not self._may_post(card):
            return None
        self._posts += 1
        nonce = f"{self._interaction.id}-{self._posts}"  # Discord posts only once for each
        channel = self._interaction.client.get_partial_messageable(self._caller.channel_id)
        try:
            posted = await _with_retries(
                lambda: channel.send(**messages.new_message(card, self._emojis), nonce=nonce)
            )
        except discord.HTTPException as error:
            if is_temporary(error):
                raise  # it may have been posted
            log.info("Could not post in channel %d: %s", channel.id, error)
            return None
        return SentMessage(posted.id, None, is_private=False)

    def _may_post(self, card: Card) -> bool:
        if self._caller.server_id is None or not may_edit(self._interaction):
            return False
        allowed = self._interaction.app_permissions
        if not allowed.attach_files and messages.has_files(card):
            return False
        if isinstance(self._interaction.channel, discord.Thread):
            return allowed.send_messages_in_threads
        return allowed.send_messages

    async def _respond(self, card: Card, *, is_only_copy: bool) -> SentMessage:
        """Sends the first response. Discord takes only one, so a retry can't post twice."""
        tries = 0

        async def try_to_respond() -> int:
            nonlocal tries
            tries += 1
            try:
                return await self._request_response(card)
            except discord.HTTPException as error:
                # discord.py retries too, so even a first try can find that the response has arrived.
                response_is_ours = is_only_copy or tries > 1
                if not (error.code == ALREADY_ANSWERED and response_is_ours):
                    raise
            self._response_was_unconfirmed = True
            return (await self._interaction.original_response()).id

        message_id = await _with_retries(try_to_respond)
        is_private = self._pressed_is_private if card.replaces else card.private
        self._has_placeholder = False
        self._began_in_private = is_private
        return SentMessage(message_id, self._interaction.edit_original_response, is_private=is_private)

    async def _request_response(self, card: Card) -> int:
        """Makes one request for the first response, and returns the id of its message."""
        response = self._interaction.response
        if card.replaces:
            assert self._interaction.message
            await response.edit_message(**messages.edited_message(card, self._emojis))
            return self._interaction.message.id
        sent = await response.send_message(**messages.new_message(card, self._emojis), ephemeral=card.private)
        if sent.message_id is None:  # Discord's API marks it as optional
            return (await self._interaction.original_response()).id
        return sent.message_id

    async def _edit_response(self, card: Card) -> SentMessage:
        """Puts the card into the placeholder, or into the message that was tapped."""
        edit = self._interaction.edit_original_response
        self._has_placeholder = False
        edited = await _with_retries(lambda: edit(**messages.edited_message(card, self._emojis)))
        return SentMessage(edited.id, edit, is_private=edited.flags.ephemeral)

    async def _send_another(self, card: Card) -> SentMessage:
        """Sends a card in a message of its own, after the first response."""
        interaction = self._interaction
        if self._has_placeholder:  # or the follow-up would fill it, and be as public as it is
            await _with_retries(lambda: interaction.edit_original_response(content="The answer follows."))
            self._has_placeholder = False
        if self._began_in_private:  # others would see a follow-up as a reply to a missing message
            posted = await self.post(card)
            if posted:
                return posted
        # Discord can't tell a repeat of this request from a new one, so it is not retried.
        follow_up = await interaction.followup.send(
            **messages.new_message(card, self._emojis), ephemeral=card.private, wait=True
        )
        return SentMessage(follow_up.id, follow_up.edit, is_private=card.private)

    @property
    def _pressed_is_private(self) -> bool:
        pressed = self._interaction.message
        return pressed is not None and pressed.flags.ephemeral

    def _start_deferring(self, *, private: bool = True) -> None:
        # Deferring fixes who sees the reply, so it is private unless the reply is known to be public.
        self._deferral = asyncio.create_task(self._request_deferral(private=private))

    async def _request_deferral(self, *, private: bool) -> None:
        interaction = self._interaction
        is_tap = interaction.type is discord.InteractionType.component
        self._has_placeholder = not is_tap
        self._began_in_private = self._pressed_is_private if is_tap else private
        try:
            await interaction.response.defer(ephemeral=private, thinking=not is_tap)
        except UNREACHABLE as failure:  # the answer itself may still get through
            log.warning("Could not defer interaction %d: %s", interaction.id, failure)
            self.deadline.note_failed_deferral(failure)
        else:
            self.deadline.note_deferral()


def may_edit(interaction: Interaction) -> bool:
    """Says whether the bot can edit its cards here by its own right. Replies need no permission."""
    return interaction.app_permissions.view_channel and interaction.app_permissions.embed_links


async def _with_retries(request: Callable[[], Awaitable[T]]) -> T:
    """Makes a request, and again after a temporary failure. It must do no harm if it arrives twice."""
    for pause in PAUSES:
        try:
            return await request()
        except UNREACHABLE as error:
            if not is_temporary(error):
                raise
            await asyncio.sleep(pause)
    return await request()
