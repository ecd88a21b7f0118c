"""Sends an answer's cards, and hands those that are live to the `CardUpdater`."""

from bot.cogs.live.followed import EditToken, FollowedMessage, FollowedSubject
from bot.cogs.runtime.delivery import Delivery, SentMessage, may_edit
from bot.cogs.runtime.services import Interaction, services_of
from bot.play.core.table import Caller
from bot.records.live import CardPlace, Live
from bot.ui.card import Card


class LiveDelivery(Delivery):
    """A `Delivery` whose live cards go on being kept current after they are sent."""

    def __init__(self, interaction: Interaction, caller: Caller) -> None:
        super().__init__(interaction, caller)
        self._updater = services_of(interaction).live_cards
        self._drawn_at = self._updater.commits  # this answer's cards are no older than that

    def note_own_commit(self) -> None:
        """Records that the cards to come show every commit so far."""
        self._drawn_at = self._updater.commits

    async def send(self, card: Card, *, is_only_copy: bool) -> SentMessage:
        pressed = self._interaction.message
        if card.replaces and pressed:
            self._updater.unfollow_private(pressed.id)
            if card.live:
                return await self._replace_pressed(card, card.live, is_only_copy=is_only_copy)
        sent = await super().send(card, is_only_copy=is_only_copy)
        self._follow_if_live(card, sent)
        return sent

    async def post(self, card: Card) -> SentMessage | None:
        sent = await super().post(card)
        if sent:
            self._follow_if_live(card, sent)
        return sent

    async def follow_pressed(self, live: Live) -> None:
        """Follows the tapped message, and has it redrawn. One that is followed already keeps its own kind."""
        if self._pressed_is_private or not may_edit(self._interaction):
            await self.defer()  # which makes the tapped card the one that this interaction's token edits
        followed = self._followed_subject(live)
        known = followed.messages.get(self._pressed.message_id)
        if known:
            live = known.place.live
        self._follow(live, self._pressed)
        self._updater.redraw(followed)

    async def _replace_pressed(self, card: Card, live: Live, *, is_only_copy: bool) -> SentMessage:
        """Shows the card in the tapped message, or leaves that to a redraw.

        Requests arrive in any order, so only the newest state is sent, and never beside another edit.
        """
        followed = self._followed_subject(live)
        try:
            if followed.editing.locked() or self._has_changed(followed):
                await self.defer()
                self._follow(live, self._pressed)
            else:
                async with followed.editing:
                    message = self._follow(live, self._pressed)
                    with message.being_edited(card):
                        await super().send(card, is_only_copy=is_only_copy)
        finally:
            self._updater.redraw(followed)
        return self._pressed

    def _follow_if_live(self, card: Card, sent: SentMessage) -> None:
        """Follows a card that was just sent, and has it redrawn if it may have gone stale on its way."""
        if card.live is None:
            return
        followed = self._followed_subject(card.live)
        if sent.message_id in followed.messages:
            return
        self._follow(card.live, sent).remember_card(card)
        # A change to the party finds its cards by their rows, so this one would have been passed over.
        if card.live.follows_the_party or self._has_changed(followed):
            self._updater.redraw(followed)

    def _follow(self, live: Live, sent: SentMessage) -> FollowedMessage:
        token = None
        if sent.edit and (sent.is_private or not may_edit(self._interaction)):
            token = EditToken(sent.edit)
        viewer = self._caller if sent.is_private else None
        place = CardPlace(live, self._caller.channel_id, sent.message_id)
        return self._updater.follow(self._followed_subject(live), place, token=token, viewer=viewer)

    def _has_changed(self, followed: FollowedSubject) -> bool:
        """Says whether the subject has changed since this answer's cards were drawn."""
        return followed.changed_at > self._drawn_at

    def _followed_subject(self, live: Live) -> FollowedSubject:
        assert self._caller.server_id is not None  # only a campaign has live cards
        return self._updater.followed_subject(self._caller.server_id, live.subject)

    @property
    def _pressed(self) -> SentMessage:
        interaction = self._interaction
        assert interaction.message
        return SentMessage(
            interaction.message.id, interaction.edit_original_response, is_private=self._pressed_is_private
        )
