"""Sends an answer's cards, and hands those that are live to the `CardUpdater`."""

from bot.cogs.live.followed import Followed, Message, Token
from bot.cogs.runtime.delivery import Delivery, Sent, may_edit
from bot.cogs.runtime.services import Interaction, services_of
from bot.play.core.table import Caller
from bot.records.live import CardPlace, Live
from bot.ui.card import Card


class LiveDelivery(Delivery):
    def __init__(self, interaction: Interaction, caller: Caller) -> None:
        super().__init__(interaction, caller)
        self._updater = services_of(interaction).live_cards
        self._drawn_at = self._updater.commits  # this answer's cards are no older than that

    def note_a_commit(self) -> None:
        self._drawn_at = self._updater.commits

    async def send(self, card: Card, *, ours: bool) -> Sent:
        if card.replaces and (pressed := self._interaction.message):
            self._updater.unfollow_private(pressed.id)
            if card.live:
                return await self._replace_pressed(card, card.live, ours=ours)
        return self._posted(card, await super().send(card, ours=ours))

    async def post(self, card: Card) -> Sent | None:
        sent = await super().post(card)
        return sent and self._posted(card, sent)

    async def follow_pressed(self, live: Live) -> None:
        if self._pressed_is_private or not may_edit(self._interaction):
            await self.defer()  # which makes the tapped card the one that this interaction's token edits
        known = self._followed(live).messages.get(self._pressed.message_id)
        self._follow(known.place.live if known else live, self._pressed)
        self._updater.redraw(self._followed(live))

    async def _replace_pressed(self, card: Card, live: Live, *, ours: bool) -> Sent:
        """Requests arrive in any order, so only the newest state is sent, and never beside another edit."""
        followed = self._followed(live)
        try:
            if followed.editing.locked() or followed.changed_at > self._drawn_at:
                await self.defer()
                self._follow(live, self._pressed)
            else:
                async with followed.editing:
                    with self._follow(live, self._pressed).being_edited(card):
                        await super().send(card, ours=ours)
        finally:
            self._updater.redraw(followed)
        return self._pressed

    def _posted(self, card: Card, sent: Sent) -> Sent:
        if card.live and sent.message_id not in (followed := self._followed(card.live)).messages:
            self._follow(card.live, sent).was_sent(card)
            if card.live.follows_the_party or followed.changed_at > self._drawn_at:
                self._updater.redraw(followed)
        return sent

    @property
    def _pressed(self) -> Sent:
        assert self._interaction.message
        return Sent(
            self._interaction.message.id, self._interaction.edit_original_response, self._pressed_is_private
        )

    def _followed(self, live: Live) -> Followed:
        return self._updater.of(self._caller.server_id or 0, live.subject)

    def _follow(self, live: Live, sent: Sent) -> Message:
        needs_token = sent.private or not may_edit(self._interaction)
        token = (
            Token(sent.edit, self._caller if sent.private else None) if sent.edit and needs_token else None
        )
        place = CardPlace(live, self._caller.channel_id, sent.message_id)
        return self._updater.follow(self._followed(live), place, token)
