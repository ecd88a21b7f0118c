"""One interaction, from its arrival to its last card: answered in time, once, and whatever goes wrong."""

import asyncio
import logging
from collections.abc import Callable
from types import TracebackType
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import aiohttp
import discord

from bot.cogs.runtime import messages
from bot.cogs.runtime.deadline import Deadline
from bot.cogs.runtime.services import Interaction, caller_of, services_of
from bot.errors import AlreadyDone, CommitUnknown, Expired, Refusal, StorageDown
from bot.play.core import transaction
from bot.play.core.table import Table
from bot.records.log import Posted
from bot.ui import refusals, sheets
from bot.ui.card import Card, Form

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

_UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ANSWERED = 40060


class Answer:
    """Used as `async with Answer(interaction) as answer`. An error inside becomes a private reply."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.services = services_of(interaction)
        self.caller = caller_of(interaction)
        self.typed: str | None = None  # handed back if anything goes wrong
        self._deferral: asyncio.Task[None] | None = None
        self._placeholder: bool | None = None  # while a "thinking" message is up, whether it is private
        self._saved = False
        self._lost_board = False

    async def __aenter__(self) -> Self:
        self._deadline = Deadline(self.interaction, self.services.skew)
        self.services.defer_timer.set(self._start_deferring)
        self._finished: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.services.in_hand.add(self._finished)
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        try:
            await self._stop_the_clock()
            if isinstance(error, Exception) and (why := self._explain(error)):
                typed = error.typed if isinstance(error, Refusal) else None
                await self.send(refusals.refused(why, typed or (None if self._saved else self.typed)))
            elif self._lost_board:
                await self.tell_board_is_lost()
        except _UNREACHABLE as failure:
            log.warning("Could not answer interaction %d: %s", self.interaction.id, failure)
        finally:
            self.services.in_hand.discard(self._finished)
            self._finished.set_result(None)
        return isinstance(error, Exception)

    @property
    def pressed(self) -> discord.Message:
        """The message whose button or select was tapped."""
        assert self.interaction.message
        return self.interaction.message

    @property
    def chosen(self) -> str:
        """The value picked in a select."""
        data: Any = self.interaction.data
        return str(data["values"][0])

    async def write(
        self, use_case: Callable[Concatenate[Table, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        services = self.services
        if services.closing:
            raise Refusal("I am restarting, so nothing was saved. Try again in a moment.")

        def if_still_awaited(table: Table) -> T:
            self._require_awaited()
            result = use_case(table, *args, **kwargs)
            self._require_awaited()  # Discord may have given up meanwhile, and the commit is still to come
            return result

        done = await transaction.write(
            services.database, self.caller, services.dice, if_still_awaited, self._defer_if_late
        )
        self._saved, self._lost_board = self.caller.server_id is not None, done.lost_board
        for campaign_id in done.stale_boards:
            tell_gm = self.tell_board_is_lost if campaign_id == done.gm_of else None
            services.boards.refresh(self.caller.server_id or 0, campaign_id, tell_gm)
        return done.result

    async def read(
        self, question: Callable[Concatenate[Table, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await transaction.read(
            self.services.database, self.caller, self.services.dice, lambda t: question(t, *args, **kwargs)
        )

    async def send(self, *cards: Card) -> Posted:
        """Returns where the last card went."""
        await self._stop_the_clock()
        message_id = 0
        for card in cards:
            message_id = await self._send(card) or 0
        return Posted(channel_id=self.caller.channel_id, message_id=message_id)

    async def defer(self, *, private: bool = True) -> None:
        """Tells Discord to wait. Call it before work that is always slow."""
        if not self._deferral:
            self._start_deferring(private)
        await self._stop_the_clock()

    async def show(self, form: Form) -> None:
        await self._stop_the_clock()
        if self.interaction.response.is_done():
            await self.send(sheets.late_form(form))
        else:
            await self.interaction.response.send_modal(messages.modal(form))

    async def amend(self, posted: Posted, card: Card) -> None:
        """Edits an older card, if it is still there and the bot still may."""
        channel = self.interaction.client.get_partial_messageable(posted.channel_id)
        try:
            await channel.get_partial_message(posted.message_id).edit(**messages.edited_message(card))
        except _UNREACHABLE as failure:
            log.info("Could not edit message %d: %s", posted.message_id, failure)

    async def tell_board_is_lost(self) -> None:
        await self.send(refusals.refused(refusals.BOARD_LOST))

    async def _defer_if_late(self) -> None:
        if self._deferral or self._deadline.near:
            await self.defer()

    def _require_awaited(self) -> None:
        if self._deadline.passed:
            raise Expired

    def _start_deferring(self, private: bool = True) -> None:
        self._deferral = asyncio.create_task(self._defer(private))

    async def _defer(self, private: bool) -> None:
        # Deferring fixes who sees the reply, so it is private unless the reply is known to be public.
        # A click is deferred without a "thinking" message.
        thinking = self.interaction.type is not discord.InteractionType.component
        try:
            await self.interaction.response.defer(ephemeral=private, thinking=thinking)
        except _UNREACHABLE as failure:  # the answer itself may still get through
            log.warning("Could not defer interaction %d: %s", self.interaction.id, failure)
            self._deadline.not_deferred(failure)
        else:
            self._deadline.deferred()
            self._placeholder = private if thinking else None

    async def _stop_the_clock(self) -> None:
        self.services.defer_timer.cancel(self._start_deferring)
        if self._deferral:
            await self._deferral

    async def _send(self, card: Card) -> int | None:
        interaction = self.interaction
        if not interaction.response.is_done():
            if card.replaces:
                await interaction.response.edit_message(**messages.edited_message(card))
                return None
            sent = await interaction.response.send_message(
                **messages.new_message(card), ephemeral=card.private
            )
            return sent.message_id
        placeholder, self._placeholder = self._placeholder, None
        if card.replaces or placeholder == card.private:
            return (await interaction.edit_original_response(**messages.edited_message(card))).id
        if placeholder is not None:
            await interaction.edit_original_response(content="The answer follows.")
        return (
            await interaction.followup.send(**messages.new_message(card), ephemeral=card.private, wait=True)
        ).id

    def _explain(self, error: Exception) -> str | None:
        if isinstance(error, Refusal):
            return str(error)
        if isinstance(error, Expired):
            log.warning("Discord gave up on interaction %d, so it was not applied", self.interaction.id)
            return None
        if isinstance(error, AlreadyDone):
            # Discord sent the interaction twice. If this copy has deferred, the first copy can't answer.
            return refusals.NOT_SHOWN if self.interaction.response.is_done() else None
        if getattr(error, "code", None) == _ALREADY_ANSWERED:
            return None
        if isinstance(error, StorageDown):
            log.warning("The database is unavailable: %s", error)
            if not self._saved:
                return refusals.MAYBE_SAVED if isinstance(error, CommitUnknown) else refusals.NOT_SAVED
        elif isinstance(error, _UNREACHABLE) and getattr(error, "status", None) != 400:
            log.warning("Discord failed during interaction %d", self.interaction.id, exc_info=error)
        else:
            log.error("Unexpected error in interaction %d", self.interaction.id, exc_info=error)
        return refusals.NOT_SHOWN if self._saved else refusals.APOLOGY
