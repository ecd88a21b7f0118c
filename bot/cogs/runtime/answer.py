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
from bot.cogs.runtime.delivery import may_edit
from bot.cogs.runtime.discord_errors import ALREADY_ANSWERED, UNREACHABLE, has_code, is_bad_request
from bot.cogs.runtime.live_delivery import LiveDelivery
from bot.cogs.runtime.services import Interaction, caller_of, services_of
from bot.errors import AlreadyDone, CommitUnknown, Expired, Refusal, StorageDown, Unsettled
from bot.play.core import transaction
from bot.play.core.table import Table
from bot.records.fights import TurnCall
from bot.records.live import Live, LiveKind
from bot.records.log import Posted
from bot.ui import fights, refusals, rolls, sheets
from bot.ui.card import Card, Form

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")


class Answer:
    """Runs the use cases of one interaction, and sends its cards.

    It is used as `async with Answer(interaction) as answer`. An error inside becomes a private reply.
    """

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.services = services_of(interaction)
        self.caller = caller_of(interaction)
        self.typed: str | None = None  # handed back if anything goes wrong
        self._delivery = LiveDelivery(interaction, self.caller)
        self._has_saved = False
        self._lost_card: LiveKind | None = None
        self._turn_call: TurnCall | None = None

    async def __aenter__(self) -> Self:
        self._delivery.start_defer_timer()
        self._finished: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.services.in_hand.add(self._finished)
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        try:
            await self._delivery.stop_defer_timer()
            card = self._last_card(error)
            if self._turn_call:
                await self.send(fights.turn_card(self._turn_call))
            if card:
                await self.send(card)
        except UNREACHABLE as failure:
            log.warning("Could not answer interaction %d: %s", self.interaction.id, failure)
        finally:
            self.services.in_hand.discard(self._finished)
            self._finished.set_result(None)
        return isinstance(error, Exception)

    @property
    def pressed(self) -> discord.Message:
        """Returns the message whose button or select was tapped."""
        assert self.interaction.message
        return self.interaction.message

    @property
    def chosen(self) -> str:
        """Returns the value that was picked in a select."""
        data: Any = self.interaction.data
        return str(data["values"][0])

    async def write(
        self, use_case: Callable[Concatenate[Table, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a use case, commits, and returns its result. Nothing is saved once Discord has given up."""
        services = self.services
        if services.is_closing:
            raise Refusal("I am restarting, so nothing was saved. Try again in a moment.")

        def run_if_awaited(table: Table) -> T:
            self._require_awaited()
            result = use_case(table, *args, **kwargs)
            self._require_awaited()  # Discord may have given up meanwhile, and the commit is still to come
            return result

        committed = await transaction.write(
            services.database,
            self.caller,
            services.dice,
            run_if_awaited,
            ready=self._delivery.defer_if_late,
            after_commit=partial(services.live_cards.note_commit, tell_gm=self._tell_of_lost_card),
        )
        self._has_saved = self.caller.server_id is not None
        self._lost_card = committed.lost_card
        self._turn_call = committed.turn_call
        self._delivery.note_own_commit()
        return committed.result

    async def read(
        self, question: Callable[Concatenate[Table, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a use case that changes nothing, and returns its result."""

        def ask(table: Table) -> T:
            return question(table, *args, **kwargs)

        return await transaction.read(self.services.database, self.caller, self.services.dice, ask)

    async def send(self, *cards: Card) -> Posted:
        """Sends the cards in order, and returns where the last went.

        A card that fails does not hold back those after it. The first failure is raised at the end.
        """
        message_id = 0
        failures: list[Exception] = []
        for card in cards:
            try:
                if failures and not self._delivery.has_begun:
                    # With no first response there are no follow-ups, and only the channel is left.
                    await self._delivery.post(card)
                else:
                    sent = await self._delivery.send(card, is_only_copy=self._has_saved)
                    message_id = sent.message_id
            except UNREACHABLE as error:
                if has_code(error, ALREADY_ANSWERED):
                    raise
                failures.append(error)
        if failures:
            raise failures[0]
        return Posted(channel_id=self.caller.channel_id, message_id=message_id)

    async def defer(self, *, private: bool = True) -> None:
        """Tells Discord to wait. Call it before work that is always slow."""
        await self._delivery.defer(private=private)

    async def show(self, form: Form) -> None:
        """Opens a form. Only a first response can, so after a deferral it sends a button that opens it."""
        await self._delivery.stop_defer_timer()
        if self._delivery.has_begun:
            await self.send(sheets.late_form(form))
        else:
            await self.interaction.response.send_modal(messages.modal(form))

    def require_bot_may_edit(self) -> None:
        """Refuses where the bot could not keep a card current for longer than its token's 15 minutes."""
        if self.caller.server_id is None or may_edit(self.interaction):
            return
        lacking = "Embed Links" if self.interaction.app_permissions.view_channel else "View Channel"
        raise Refusal(
            f"I could not keep that card current, because I lack the {lacking} permission here. "
            "Give it to me in this channel's settings, or post the card in another channel."
        )

    async def follow_pressed(self, live: Live) -> None:
        """Has the tapped card brought up to date, even if it is private or was not being followed."""
        await self._delivery.follow_pressed(live)

    async def _tell_of_lost_card(self, kind: LiveKind) -> bool:
        """Tells the caller that a card can't be edited any more, and says whether that got through."""
        try:
            await self.send(_lost_notice(kind))
        except UNREACHABLE:
            return False
        return True

    def _require_awaited(self) -> None:
        if self._delivery.deadline.has_passed:
            raise Expired

    def _last_card(self, error: BaseException | None) -> Card | None:
        """Returns the private card that ends the answer: what went wrong, or else news of a lost card."""
        if isinstance(error, Exception):
            self._log(error)
            explanation = self._explain(error)
            if explanation:
                return self._error_card(error, explanation)
        if self._lost_card:
            return _lost_notice(self._lost_card)
        return None

    def _error_card(self, error: Exception, explanation: str) -> Card:
        typed = None
        if isinstance(error, Refusal) and error.typed:
            typed = error.typed
        elif not self._has_saved:
            typed = self.typed
        buttons = []
        if isinstance(error, Unsettled):
            buttons = rolls.settle_buttons(error.entry_id)
        return refusals.refused(explanation, typed, buttons)

    def _explain(self, error: Exception) -> str | None:
        """Returns what to tell the user about an error, or None if they can't or needn't be told."""
        if isinstance(error, Refusal):
            return str(error)
        if isinstance(error, Expired) or has_code(error, ALREADY_ANSWERED):
            return None
        if isinstance(error, AlreadyDone):
            # Discord sent the interaction twice. If this copy has deferred, the first copy can't answer.
            if self._delivery.has_begun:
                return refusals.NOT_SHOWN
            return None
        if self._has_saved:
            return refusals.NOT_SHOWN
        if isinstance(error, CommitUnknown):
            return refusals.MAYBE_SAVED
        if isinstance(error, StorageDown):
            return refusals.NOT_SAVED
        return refusals.APOLOGY

    def _log(self, error: Exception) -> None:
        """Logs an outage as a warning and a bug as an error. A refusal or a repeat is neither."""
        if isinstance(error, Refusal | AlreadyDone) or has_code(error, ALREADY_ANSWERED):
            return
        if isinstance(error, Expired):
            log.warning("Discord gave up on interaction %d, so it was not applied", self.interaction.id)
        elif isinstance(error, StorageDown):
            log.warning("The database is unavailable: %s", error)
        elif isinstance(error, UNREACHABLE) and not is_bad_request(error):
            log.warning("Discord failed during interaction %d", self.interaction.id, exc_info=error)
        else:
            log.error("Unexpected error in interaction %d", self.interaction.id, exc_info=error)


def _lost_notice(kind: LiveKind) -> Card:
    return refusals.refused(LIVE_KINDS[kind].lost_notice)
