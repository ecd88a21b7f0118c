"""One interaction, from its arrival to its last card: answered in time, once, and whatever goes wrong."""

import logging
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from types import TracebackType
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import discord

from bot.cogs.live.kinds import LIVE_KINDS
from bot.cogs.runtime import access, messages
from bot.cogs.runtime.discord_errors import ALREADY_ANSWERED, UNREACHABLE, has_code, is_bad_request
from bot.cogs.runtime.live_delivery import LiveDelivery
from bot.cogs.runtime.services import Interaction, caller_of, services_of
from bot.errors import AlreadyDone, CommitUnknown, Expired, Refusal, StorageDown, Unsettled
from bot.play.core import transaction
from bot.play.core.table import Table
from bot.play.games.degree.unskilled import MayGoUnskilled
from bot.play.live import live_cards
from bot.records.fights import TurnCall
from bot.records.live import Live, LiveKind
from bot.ui import fights, refusals, rolls, unskilled
from bot.ui.card import Button, Card, Form
from bot.ui.controls import Control
from bot.ui.text import in_code_block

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
        self._edit_again: Button | None = None  # goes with that text
        self._delivery = LiveDelivery(interaction, self.caller)
        self._first = self._delivery.first
        self._in_hand = ExitStack()
        self._has_saved = False
        self._unsent: Exception | None = None  # why a card was not sent, after something was saved
        self._lost_card: LiveKind | None = None
        self._turn_call: TurnCall | None = None

    async def __aenter__(self) -> Self:
        self._first.start_defer_timer()
        self._in_hand.enter_context(self.services.holding_up_a_stop())
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        try:
            await self._first.stop_defer_timer()
            if self._turn_call:
                await self.send(fights.turn_card(self._turn_call))
            card = self._last_card(error or self._unsent)
            if card:
                await self._tell(card)
        finally:
            self._in_hand.close()
        return isinstance(error, Exception)

    @property
    def pressed(self) -> discord.Message:
        """Returns the message whose button or select was tapped."""
        assert self.interaction.message
        return self.interaction.message

    @property
    def shown_text(self) -> str | None:
        """Returns the text in the tapped message's code block, such as what a refusal handed back."""
        return in_code_block("\n".join([self.pressed.content, *messages.card_of(self.pressed).lines]))

    @property
    def chosen(self) -> str:
        """Returns the value that was picked in a select."""
        data: Any = self.interaction.data
        return str(data["values"][0])

    @property
    def filled(self) -> dict[str, str]:
        """Returns what was typed or picked in each field of a form, by name. An empty one has ""."""
        return messages.form_values(self.interaction)

    def keep_form(self, text: str, opened_by: Control) -> None:
        """Has a form's text come back if anything goes wrong, with a button that opens the form again."""
        self.typed = text
        self._edit_again = opened_by.button("Edit again", "primary")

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
            ready=self._first.defer_if_late,
            after_commit=partial(services.live_cards.note_commit, tell_gm=self._tell),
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

    async def send(self, *cards: Card) -> None:
        """Sends the cards in order. A card that fails does not hold back those after it.

        The first failure is raised at the end. If something has been saved, it waits for the end of the
        whole answer instead, since more cards may tell of that.
        """
        failures: list[Exception] = []
        has_tracker = any(card.live and card.live.kind == "tracker" for card in cards)
        for card in cards:
            try:
                if failures and not self._first.is_made:
                    # With no first response there are no follow-ups, and only the channel is left.
                    await self._delivery.post(card)
                elif card.live and card.live.kind == "turn_call" and not has_tracker:
                    await self._call_the_turn(card, card.live.subject.campaign_id)
                else:
                    await self._delivery.send(card, is_saved=self._has_saved)
            except UNREACHABLE as error:
                if has_code(error, ALREADY_ANSWERED) and not self._has_saved:
                    raise  # another copy of the interaction is answering
                failures.append(error)
        if failures:
            if not self._has_saved:
                raise failures[0]
            self._unsent = self._unsent or failures[0]

    async def defer(self, *, private: bool = True) -> None:
        """Tells Discord to wait. Call it before work that is always slow."""
        await self._first.defer(private=private)

    async def show(self, form: Form) -> None:
        """Opens a form. Only a first response can, so after a deferral it sends a button that opens it."""
        await self._first.stop_defer_timer()
        if self._first.is_made:
            await self.send(Card(content="That took a moment.", buttons=[form.reopen], private=True))
        else:
            await self.interaction.response.send_modal(messages.modal(form))

    def require_bot_may_edit(self) -> None:
        """Refuses where the bot could not keep a card current for longer than its token's 15 minutes."""
        if self.caller.server_id is None or access.may_edit(self.interaction):
            return
        lacking = "Embed Links" if self.interaction.app_permissions.view_channel else "View Channel"
        raise Refusal(
            f"I could not keep that card current, because I lack the {lacking} permission here. "
            "Give it to me in this channel's settings, or post the card in another channel."
        )

    async def follow_pressed(self, live: Live) -> None:
        """Has the tapped card brought up to date, even if it is private or was not being followed."""
        await self._delivery.follow_pressed(live)

    async def take_token_for_pressed(self) -> None:
        """Lets this interaction's token edit the tapped card. The answer may then come as a follow-up."""
        await self._delivery.take_token_for_pressed()

    async def refresh_pressed(self) -> None:
        """Has the tapped card redrawn if it is public and may be out of date."""
        if not self.services.is_closing:
            await self._delivery.refresh_pressed()

    async def _call_the_turn(self, card: Card, campaign_id: int) -> None:
        """Sends a turn's card to where the tracker is, or here if the bot can't post there."""
        channel_id = None
        with suppress(StorageDown):
            channel_id = await self.read(live_cards.tracker_channel_id, campaign_id)
        if channel_id is None or channel_id == self.caller.channel_id:
            await self._delivery.send(card, is_saved=self._has_saved)
        elif not self._delivery.has_begun:  # the command needs an answer too, and one ping is enough
            await self._delivery.send(replace(card, pings=(), role_pings=()), is_saved=self._has_saved)
            await self._post_elsewhere(card, channel_id)
        elif not await self._post_elsewhere(card, channel_id):
            await self._delivery.send(card, is_saved=self._has_saved)

    async def _post_elsewhere(self, card: Card, channel_id: int) -> bool:
        """Posts a card in another channel, and says whether that got through."""
        try:
            return await self._delivery.post(card, channel_id) is not None
        except UNREACHABLE as failure:
            log.warning("Could not post in channel %d: %r", channel_id, failure)
            return False

    async def _tell(self, notice: Card) -> bool:
        """Sends the caller a private card, and says whether that got through."""
        try:
            await self._delivery.send(notice, is_saved=self._has_saved)
        except UNREACHABLE as failure:
            log.warning("Could not answer interaction %d: %r", self.interaction.id, failure)
            return False
        return True

    def _require_awaited(self) -> None:
        if self._first.deadline.has_passed:
            raise Expired

    def _last_card(self, error: BaseException | None) -> Card | None:
        """Returns the private card that ends the answer: what went wrong, or else news of a lost card."""
        if isinstance(error, Exception):
            self._log(error)
            explanation = self._explain(error)
            if explanation:
                return self._error_card(error, explanation)
        if self._lost_card:
            return refusals.refused(LIVE_KINDS[self._lost_card].lost_notice)
        return None

    def _error_card(self, error: Exception, explanation: str) -> Card:
        if isinstance(error, MayGoUnskilled):
            return unskilled.offer_card(explanation, error.offer)
        typed = None
        if isinstance(error, Refusal) and error.typed:
            typed = error.typed
        elif not self._has_saved:
            typed = self.typed
        buttons = []
        if isinstance(error, Unsettled):
            buttons = rolls.settle_buttons(error.entry_id)
        elif self._edit_again and not self._has_saved:
            buttons = [self._edit_again]
        return refusals.refused(explanation, typed, buttons)

    def _explain(self, error: Exception) -> str | None:
        """Returns what to tell the user about an error, or None if they can't or needn't be told."""
        if isinstance(error, Refusal):
            return str(error)
        if isinstance(error, Expired) or has_code(error, ALREADY_ANSWERED):
            return None
        if isinstance(error, AlreadyDone):
            # Discord sent the interaction twice. If this copy has deferred, the first copy can't answer.
            if self._first.is_made:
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
