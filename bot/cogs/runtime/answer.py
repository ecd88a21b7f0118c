"""One interaction, from its arrival to its last card: answered in time, once, and whatever goes wrong."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from types import TracebackType
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import discord

from bot.cogs.live.kinds import LIVE_KINDS
from bot.cogs.runtime import messages
from bot.cogs.runtime.delivery import ALREADY_ANSWERED, may_edit
from bot.cogs.runtime.live_delivery import LiveDelivery
from bot.cogs.runtime.services import Interaction, caller_of, services_of
from bot.errors import AlreadyDone, CommitUnknown, Expired, Refusal, StorageDown, Unsettled
from bot.play.core import transaction
from bot.play.core.table import Table
from bot.records.live import Live, LiveKind
from bot.records.log import Posted
from bot.ui import refusals, rolls, sheets
from bot.ui.card import Card, Form

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")


class Answer:
    """Used as `async with Answer(interaction) as answer`. An error inside becomes a private reply."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.services = services_of(interaction)
        self.caller = caller_of(interaction)
        self.typed: str | None = None  # handed back if anything goes wrong
        self._delivery = LiveDelivery(interaction, self.caller)
        self._saved = False
        self._lost_card: LiveKind | None = None

    async def __aenter__(self) -> Self:
        self._delivery.start_the_clock()
        self._finished: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.services.in_hand.add(self._finished)
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        try:
            await self._delivery.stop_the_clock()
            if isinstance(error, Exception) and (why := self._explain(error)):
                typed = error.typed if isinstance(error, Refusal) else None
                if not typed:
                    typed = None if self._saved else self.typed
                buttons = rolls.settling(error.entry_id) if isinstance(error, Unsettled) else []
                await self.send(refusals.refused(why, typed, buttons))
            elif self._lost_card:
                await self.tell_lost(self._lost_card)
        except messages.UNREACHABLE as failure:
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
            services.database,
            self.caller,
            services.dice,
            if_still_awaited,
            self._delivery.defer_if_late,
            after_commit=partial(services.live_cards.changed, tell_gm=self.tell_lost),
        )
        self._saved, self._lost_card = self.caller.server_id is not None, done.lost_card
        self._delivery.note_a_commit()
        return done.result

    async def read(
        self, question: Callable[Concatenate[Table, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await transaction.read(
            self.services.database, self.caller, self.services.dice, lambda t: question(t, *args, **kwargs)
        )

    async def send(self, *cards: Card) -> Posted:
        """Returns where the last card went. A card that fails does not hold back those after it."""
        delivery, message_id, failure = self._delivery, 0, None
        for card in cards:
            try:
                # With no first response there are no follow-ups, and only the channel is left.
                stranded = failure and not delivery.begun
                sent = await (delivery.post(card) if stranded else delivery.send(card, ours=self._saved))
                message_id = sent.message_id if sent else 0
            except messages.UNREACHABLE as error:
                if getattr(error, "code", None) == ALREADY_ANSWERED:
                    raise
                failure = failure or error
        if failure:
            raise failure
        return Posted(channel_id=self.caller.channel_id, message_id=message_id)

    async def defer(self, *, private: bool = True) -> None:
        """Tells Discord to wait. Call it before work that is always slow."""
        await self._delivery.defer(private=private)

    async def show(self, form: Form) -> None:
        await self._delivery.stop_the_clock()
        if self._delivery.begun:
            await self.send(sheets.late_form(form))
        else:
            await self.interaction.response.send_modal(messages.modal(form))

    def require_may_edit(self) -> None:
        """Call it before posting a card that must stay current for longer than 15 minutes."""
        allowed = self.interaction.app_permissions
        if self.caller.server_id and not may_edit(self.interaction):
            raise Refusal(
                "I could not keep that card current, because I lack the "
                f"{'Embed Links' if allowed.view_channel else 'View Channel'} permission here. "
                "Give it to me in this channel's settings, or post the card in another channel."
            )

    async def follow_pressed(self, live: Live) -> None:
        """Has the tapped card brought up to date, even if it is private or was not being followed."""
        await self._delivery.follow_pressed(live)

    async def tell_lost(self, kind: LiveKind) -> None:
        await self.send(refusals.refused(LIVE_KINDS[kind].lost or ""))

    def _require_awaited(self) -> None:
        if self._delivery.deadline.passed:
            raise Expired

    def _explain(self, error: Exception) -> str | None:
        if isinstance(error, Refusal):
            return str(error)
        if isinstance(error, Expired):
            log.warning("Discord gave up on interaction %d, so it was not applied", self.interaction.id)
            return None
        if isinstance(error, AlreadyDone):
            # Discord sent the interaction twice. If this copy has deferred, the first copy can't answer.
            return refusals.NOT_SHOWN if self._delivery.begun else None
        if getattr(error, "code", None) == ALREADY_ANSWERED:
            return None
        if isinstance(error, StorageDown):
            log.warning("The database is unavailable: %s", error)
            if not self._saved:
                return refusals.MAYBE_SAVED if isinstance(error, CommitUnknown) else refusals.NOT_SAVED
        elif isinstance(error, messages.UNREACHABLE) and getattr(error, "status", None) != 400:
            log.warning("Discord failed during interaction %d", self.interaction.id, exc_info=error)
        else:
            log.error("Unexpected error in interaction %d", self.interaction.id, exc_info=error)
        return refusals.NOT_SHOWN if self._saved else refusals.APOLOGY
