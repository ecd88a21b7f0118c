"""An interaction's first response: a card or a deferral. Discord takes one, and only within three seconds."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.cogs.runtime import deadline, messages, retries
from bot.cogs.runtime.discord_errors import ALREADY_ANSWERED, UNREACHABLE, has_code, is_bad_request
from bot.cogs.runtime.services import Interaction, services_of
from bot.ui.card import Card

log = logging.getLogger(__name__)

# Seconds to wait for Discord's reply. Left alone, discord.py repeats a request that fails for 25.
PATIENCE = 5


class FirstResponse:
    """Sends the first response, defers if that is slow to come, and knows what Discord has."""

    def __init__(self, interaction: Interaction) -> None:
        services = services_of(interaction)
        self.deadline = deadline.Deadline(interaction, services.clock_skew)
        # These three describe the response once it `is_made`.
        self.is_placeholder = False  # a "thinking" message is up
        self.is_private = False
        self.is_pressed = False  # it is the message that was tapped
        self.failure: Exception | None = None  # why it was given up on. The token is then of no use
        self._interaction = interaction
        self._emojis = services.emojis
        self._defer_timer: asyncio.TimerHandle | None = None
        self._deferral: asyncio.Task[None] | None = None
        self._was_unconfirmed = False  # Discord took it, and its reply was lost

    @property
    def is_made(self) -> bool:
        """Says whether Discord has a first response, which may be a deferral."""
        return self._was_unconfirmed or self._interaction.response.is_done()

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
        if not (self._deferral or self.is_made or self.failure):
            self._start_deferring(private=private)
        await self.stop_defer_timer()

    async def defer_if_late(self) -> None:
        """Defers an interaction that is getting old, so that `deadline` knows if Discord still waits."""
        if self._deferral or self.deadline.is_near:
            await self.defer()

    async def send(self, card: Card, *, is_saved: bool) -> int | None:
        """Responds with the card, and returns its message's id. Returns None if a deferral took its place.

        `is_saved` says that the card tells of a commit, so no other copy of the interaction is sending it.
        """
        try:
            async with asyncio.timeout(PATIENCE):
                message_id = await self._respond(card, is_only_copy=is_saved and not self._deferral)
        except UNREACHABLE as failure:
            if self._deferral and has_code(failure, ALREADY_ANSWERED):
                self._was_unconfirmed = True  # Discord has the deferral, or an earlier try at the card
            elif is_bad_request(failure) or not is_saved:
                raise
            else:
                log.warning("Could not respond to interaction %d: %r", self._interaction.id, failure)
            return await self._recover(card)
        self.is_placeholder = False
        self.is_pressed = card.replaces
        self.is_private = card.private
        if card.replaces:
            self.is_private = pressed_is_private(self._interaction)
        return message_id

    async def _respond(self, card: Card, *, is_only_copy: bool) -> int:
        """Sends the card, with retries. Discord takes only one response, so a retry can't post twice."""
        tries = 0

        async def try_to_respond() -> int:
            nonlocal tries
            tries += 1
            try:
                return await self._request_response(card)
            except discord.HTTPException as error:
                # discord.py retries too, so even a first try can find that the response has arrived.
                response_is_ours = is_only_copy or (tries > 1 and not self._deferral)
                if not (error.code == ALREADY_ANSWERED and response_is_ours):
                    raise
            self._was_unconfirmed = True
            return (await self._interaction.original_response()).id

        return await retries.with_retries(try_to_respond)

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

    async def _recover(self, card: Card) -> int | None:
        """Finds out what Discord has, after a response that seemed to fail. It returns as `send` does.

        It raises a temporary error if Discord does not say, and any other if the card is not there.
        """
        if not self.is_made and self.deadline.is_open:
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    await self._request_deferral(private=True)
            if self.is_made:  # and so the card can no longer land
                return None
            await retries.let_it_land()
        try:
            async with asyncio.timeout(PATIENCE):
                response = await retries.with_retries(self._interaction.original_response)
        except UNREACHABLE as failure:
            self.failure = failure
            raise
        self._was_unconfirmed = True
        self._describe(response)
        if card.replaces or self.is_placeholder or self.is_pressed:
            return None
        return response.id

    def _describe(self, response: discord.Message) -> None:
        pressed = self._interaction.message
        self.is_placeholder = response.flags.loading
        self.is_private = response.flags.ephemeral
        self.is_pressed = pressed is not None and pressed.id == response.id

    def _start_deferring(self, *, private: bool = True) -> None:
        # Deferring fixes who sees the reply, so it is private unless the reply is known to be public.
        self._deferral = asyncio.create_task(self._request_deferral(private=private))

    async def _request_deferral(self, *, private: bool) -> None:
        interaction = self._interaction
        is_tap = interaction.type is discord.InteractionType.component
        self.is_placeholder = not is_tap
        self.is_pressed = is_tap
        self.is_private = private
        if is_tap:
            self.is_private = pressed_is_private(interaction)
        try:
            await interaction.response.defer(ephemeral=private, thinking=not is_tap)
        except UNREACHABLE as failure:  # the answer itself may still get through
            log.warning("Could not defer interaction %d: %s", interaction.id, failure)
            self.deadline.note_failed_deferral(failure)
        else:
            self.deadline.note_deferral()


def pressed_is_private(interaction: Interaction) -> bool:
    """Says whether the interaction is a tap on a private message."""
    return interaction.message is not None and interaction.message.flags.ephemeral
