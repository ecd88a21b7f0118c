"""Sends an answer's cards, and hands those that are live to the `CardUpdater`."""

import logging

from bot.cogs.live import strays
from bot.cogs.live.followed import EditToken, FollowedMessage, FollowedSubject
from bot.cogs.live.kinds import LIVE_KINDS
from bot.cogs.runtime import access, messages
from bot.cogs.runtime.delivery import Delivery, SentMessage
from bot.cogs.runtime.discord_errors import UNREACHABLE, is_bad_request
from bot.cogs.runtime.first_response import pressed_is_private
from bot.cogs.runtime.services import Interaction, services_of
from bot.play.core.table import Caller
from bot.records.live import CardPlace, Live
from bot.ui.card import Card

log = logging.getLogger(__name__)


class LiveDelivery(Delivery):
    """A `Delivery` whose live cards go on being kept current after they are sent."""

    def __init__(self, interaction: Interaction, caller: Caller) -> None:
        super().__init__(interaction, caller)
        self._updater = services_of(interaction).live_cards
        self._drawn_at = self._updater.commits  # this answer's cards are no older than that

    def note_own_commit(self) -> None:
        """Records that the cards to come show every commit so far."""
        self._drawn_at = self._updater.commits

    async def send(self, card: Card, *, is_saved: bool) -> SentMessage:
        pressed = self._interaction.message
        if card.replaces and pressed:
            self._updater.unfollow_private(pressed.id)
            if card.live:
                return await self._replace_pressed(card, card.live, is_saved=is_saved)
        sent = await super().send(card, is_saved=is_saved)
        self._follow_if_live(card, sent)
        return sent

    async def post(self, card: Card, channel_id: int | None = None) -> SentMessage | None:
        sent = await super().post(card, channel_id)
        if sent:
            self._follow_if_live(card, sent)
        return sent

    async def follow_pressed(self, live: Live) -> None:
        """Follows the tapped message, and has it redrawn. One that is followed already keeps its own kind."""
        if pressed_is_private(self._interaction) or access.needs_token(self._interaction):
            await self.first.defer()  # which makes the tapped card the one that the token edits
        followed = self._followed_subject(live)
        known = followed.messages.get(self._pressed.message_id)
        if known:
            live = known.place.live
        self._follow(live, self._pressed)
        self._updater.redraw(followed)

    async def take_token_for_pressed(self) -> None:
        """Defers a tap on a followed card that has no token, so that this one's can edit it from now on."""
        assert self._interaction.message
        message = self._updater.followed_message(self._interaction.message.id)
        if message and (message.token is None or message.token.has_expired):
            await self.first.defer()
            message.token = self._token_for(message.place.live, self._pressed)

    async def refresh_pressed(self) -> None:
        """Has the tapped message redrawn, if it is a public card that has strayed from the database."""
        pressed = self._interaction.message
        server_id = self._caller.server_id
        if pressed is None or pressed.flags.ephemeral or server_id is None:
            return
        database = services_of(self._interaction).database
        live = await strays.find(database, server_id, pressed.id, messages.card_of(pressed))
        if live:
            await self.follow_pressed(live)

    async def _replace_pressed(self, card: Card, live: Live, *, is_saved: bool) -> SentMessage:
        """Shows the card in the tapped message, or leaves that to a redraw.

        Requests arrive in any order, so only the newest state is sent, and never beside another edit.
        """
        followed = self._followed_subject(live)
        try:
            if followed.editing.locked() or self._has_changed(followed):
                await self.first.defer()
                self._follow(live, self._pressed)
            else:
                async with followed.editing:
                    await self._edit_pressed(card, self._follow(live, self._pressed), is_saved=is_saved)
        finally:
            self._updater.redraw(followed)
        return self._pressed

    async def _edit_pressed(self, card: Card, message: FollowedMessage, *, is_saved: bool) -> None:
        try:
            with message.being_edited(card):
                sent = await super().send(card, is_saved=is_saved)
        except UNREACHABLE as failure:
            message.expect_late_edit(card)
            needs_token = message.viewer or access.needs_token(self._interaction)
            if needs_token or is_bad_request(failure):
                raise
            log.warning("A redraw will answer interaction %d: %r", self._interaction.id, failure)
        else:
            if sent.may_land_again:
                message.expect_late_edit(card)
        finally:
            message.token = self._token_for(message.place.live, self._pressed) or message.token

    def _follow_if_live(self, card: Card, sent: SentMessage) -> None:
        """Follows a card that was just sent, and has it redrawn if it may have gone stale on its way."""
        if card.live is None:
            return
        followed = self._followed_subject(card.live)
        if sent.message_id in followed.messages:  # it was tapped before Discord's reply came
            return
        message = self._follow(card.live, sent)
        message.remember_card(card)
        if sent.may_land_again:
            message.expect_late_edit(card)
        # A change to the party finds its cards by their rows, so this one would have been passed over.
        if card.live.follows_the_party or self._has_changed(followed):
            self._updater.redraw(followed)

    def _token_for(self, live: Live, sent: SentMessage) -> EditToken | None:
        """Returns the token that edits the message, if the bot may need it, or would use it often.

        Its edits don't count toward the limit that Discord sets on all of a bot's requests.
        """
        is_needed = sent.is_private or access.needs_token(self._interaction)
        if sent.edit and (is_needed or LIVE_KINDS[live.kind].changes_often):
            return EditToken(sent.edit)
        return None

    def _follow(self, live: Live, sent: SentMessage) -> FollowedMessage:
        token = self._token_for(live, sent)
        viewer = None
        if sent.is_private:
            viewer = self._caller
        place = CardPlace(live, sent.channel_id, sent.message_id)
        return self._updater.follow(self._followed_subject(live), place, token=token, viewer=viewer)

    def _has_changed(self, followed: FollowedSubject) -> bool:
        """Says whether the subject has changed since this answer's cards were drawn."""
        return followed.changed_at > self._drawn_at

    def _followed_subject(self, live: Live) -> FollowedSubject:
        assert self._caller.server_id is not None  # only a campaign has live cards
        return self._updater.followed_subject(self._caller.server_id, live.subject)

    @property
    def _pressed(self) -> SentMessage:
        """Returns the tapped message. The token edits it only once it is the first response."""
        interaction = self._interaction
        assert interaction.message
        edit = None
        if self.first.is_made and self.first.is_pressed:
            edit = interaction.edit_original_response
        is_private = pressed_is_private(interaction)
        return SentMessage(self._caller.channel_id, interaction.message.id, edit, is_private)
