"""Gets an answer's cards to Discord: to the right eyes, by whichever way works, and never twice."""

import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.cogs.live import followed
from bot.cogs.runtime import access, channel_posts, messages, retries
from bot.cogs.runtime.discord_errors import UNREACHABLE, is_bad_request, is_temporary
from bot.cogs.runtime.first_response import FirstResponse
from bot.cogs.runtime.rate_limits import PostLimited
from bot.cogs.runtime.services import Interaction, services_of
from bot.play.core.table import Caller
from bot.ui.card import Card

log = logging.getLogger(__name__)


class SentMessage(NamedTuple):
    """The message that a card went into."""

    channel_id: int
    message_id: int
    edit: Callable[..., Awaitable[object]] | None = None  # by the interaction's token, if it came from that
    is_private: bool = False
    may_land_again: bool = False  # it took an edit, an earlier try at which may still be on its way


class Delivery:
    """Sends the cards of one interaction: by its token, or else through the channel."""

    def __init__(self, interaction: Interaction, caller: Caller) -> None:
        self.first = FirstResponse(interaction)
        self._interaction = interaction
        self._caller = caller
        self._emojis = services_of(interaction).emojis
        self._cards_begun = 0
        self._sent_ids: set[int] = set()  # of the messages that its cards went into

    @property
    def has_begun(self) -> bool:
        """Says whether any card has been sent, or tried."""
        return self._cards_begun > 0

    async def send(self, card: Card, *, is_saved: bool) -> SentMessage:
        """Sends a card as the first response, or else in whichever way is left.

        If it tells of something that `is_saved`, a public card that the token fails to send is posted.
        """
        await self.first.stop_defer_timer()
        self._cards_begun += 1
        if self.first.failure:
            sent = await self._post_instead(card, self.first.failure, may_be_there=False)
        else:
            try:
                sent = await self._send_by_token(card, is_saved=is_saved)
            except UNREACHABLE as failure:
                if is_bad_request(failure) or not is_saved:
                    raise
                sent = await self._post_instead(card, failure, may_be_there=is_temporary(failure))
        self._sent_ids.add(sent.message_id)
        return sent

    async def post(self, card: Card, channel_id: int | None = None) -> SentMessage | None:
        """Posts a public card as the bot itself, here or in another channel. Returns None if it may not."""
        self._cards_begun += 1
        sent = await self._post(card, channel_id or self._caller.channel_id)
        if sent:
            self._sent_ids.add(sent.message_id)
        return sent

    async def _send_by_token(self, card: Card, *, is_saved: bool) -> SentMessage:
        first = self.first
        if not first.is_made and messages.has_files(card):  # an upload counts toward the three seconds
            await first.defer(private=card.private)
        if not first.is_made:
            message_id = await first.send(card, is_saved=is_saved)
            if message_id:
                edit = self._interaction.edit_original_response
                return SentMessage(self._caller.channel_id, message_id, edit, first.is_private)
        fits_placeholder = first.is_placeholder and card.private == first.is_private
        if card.replaces or fits_placeholder:
            return await self._edit_response(card)
        return await self._send_another(card)

    async def _edit_response(self, card: Card) -> SentMessage:
        """Puts the card into the placeholder, or into the message that was tapped."""
        edit = self._interaction.edit_original_response
        tries = 0

        async def try_to_edit() -> discord.Message:
            nonlocal tries
            tries += 1
            return await edit(**messages.edited_message(card, self._emojis))

        began = time.monotonic()
        edited = await retries.with_retries(try_to_edit)
        self.first.is_placeholder = False
        was_repeated = tries > 1 or time.monotonic() - began >= followed.SLOW_EDIT
        return SentMessage(self._caller.channel_id, edited.id, edit, edited.flags.ephemeral, was_repeated)

    async def _send_another(self, card: Card) -> SentMessage:
        """Sends a card in a message of its own, after the first response."""
        if self.first.is_private:  # others would see a follow-up as a reply to a missing message
            posted = await self._post_unless_limited(card)
            if posted:
                await self._try_to_close_placeholder()
                return posted
        await self._close_placeholder()  # or the follow-up would fill it, and be as public as it is
        # Discord can't tell a repeat of this request from a new one, so it is not retried.
        follow_up = await self._interaction.followup.send(
            **messages.new_message(card, self._emojis), ephemeral=card.private, wait=True
        )
        return SentMessage(self._caller.channel_id, follow_up.id, follow_up.edit, card.private)

    async def _post_unless_limited(self, card: Card) -> SentMessage | None:
        """Works like `_post_or_find`, but returns None at once rather than wait for a rate limit."""
        channel_id = self._caller.channel_id
        if not self._may_post(card, channel_id):
            return None
        try:
            async with services_of(self._interaction).post_limits.without_waiting(channel_id):
                return await self._post(card, channel_id)
        except PostLimited:
            return None
        except UNREACHABLE as failure:
            return await self._find(card, failure)

    async def _close_placeholder(self) -> None:
        if self.first.is_placeholder:
            edit = self._interaction.edit_original_response
            await retries.with_retries(lambda: edit(content="The answer follows."))
            self.first.is_placeholder = False

    async def _try_to_close_placeholder(self) -> None:
        """Closes a private placeholder or deletes a public one, after the card has gone another way."""
        if self.first.failure or not self.first.is_placeholder:
            return
        try:
            if self.first.is_private:
                await self._close_placeholder()
            else:  # an edit that lands late would show the card a second time
                await retries.with_retries(self._interaction.delete_original_response)
                self.first.is_placeholder = False
        except UNREACHABLE as failure:
            log.warning("Interaction %d is left thinking: %r", self._interaction.id, failure)

    async def _post_instead(self, card: Card, failure: Exception, *, may_be_there: bool) -> SentMessage:
        """Posts a card that the token failed to send, unless it is there. Raises `failure` if it can't."""
        if messages.has_files(card) and not self._interaction.app_permissions.attach_files:
            card = replace(card, files=(), overflow="/log has the rest.")
        if not self._may_post(card, self._caller.channel_id):
            raise failure
        if may_be_there:
            found = await self._find(card, failure)
            if found:
                if not self.first.is_private:
                    self.first.is_placeholder = False  # the card has filled it
                return found
        posted = await self._post_or_find(card)
        if posted is None:
            raise failure
        log.warning("Posted a card of interaction %d through its channel: %r", self._interaction.id, failure)
        await self._try_to_close_placeholder()
        return posted

    async def _post_or_find(self, card: Card) -> SentMessage | None:
        """Posts the card here, and returns None only if it is known not to be there."""
        try:
            return await self._post(card, self._caller.channel_id)
        except UNREACHABLE as failure:
            return await self._find(card, failure)

    async def _find(self, card: Card, failure: Exception) -> SentMessage | None:
        """Looks for a card whose request ended in `failure`, and raises that if the bot may not look."""
        if not self._interaction.app_permissions.read_message_history:
            raise failure
        await retries.let_it_land()
        message_id = await channel_posts.find_card(self._interaction, card, other_than=self._sent_ids)
        if message_id is None:
            return None
        return SentMessage(self._caller.channel_id, message_id, may_land_again=True)

    async def _post(self, card: Card, channel_id: int) -> SentMessage | None:
        if not self._may_post(card, channel_id):
            return None
        client = self._interaction.client
        posted = await channel_posts.post_card(client, channel_id, card, self._emojis, nonce=self._nonce)
        if posted is None:
            return None
        return SentMessage(channel_id, posted.id)

    def _may_post(self, card: Card, channel_id: int) -> bool:
        if card.private or card.replaces or self._caller.server_id is None:
            return False
        if channel_id != self._caller.channel_id:
            return True  # the interaction tells nothing of other channels, so Discord decides
        if messages.has_files(card) and not self._interaction.app_permissions.attach_files:
            return False
        return access.may_post(self._interaction)

    @property
    def _nonce(self) -> str:
        """Names the card in hand, so that Discord posts it once however often it is tried."""
        return f"{self._interaction.id}-{self._cards_begun}"
