"""Takes back public cards that have strayed: those that differ from the database, or that it never stored.

A card's row is written after Discord's reply, so a crash between the two leaves a card that nothing follows.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.cogs.live.card_updater import CardUpdater
from bot.cogs.live.kinds import draw_card
from bot.cogs.live.recognising import recognise
from bot.play.core.table import Table
from bot.play.live import live_cards
from bot.records.live import CardPlace, Live
from bot.rules.dice import Dice
from bot.store.database import Database
from bot.ui.card import Card
from bot.ui.controls import custom_id


class SeenCard(NamedTuple):
    """What one of the bot's public messages was seen to hold."""

    channel_id: int
    message_id: int
    card: Card


class _Checked(NamedTuple):
    place: CardPlace
    is_stored: bool
    is_true: bool


class StrayCards:
    """Compares cards as Discord has them with the database."""

    def __init__(self, database: Database, dice: Dice, updater: CardUpdater) -> None:
        self._database = database
        self._dice = dice
        self._updater = updater

    async def find_if_untrue(self, server_id: int, seen: SeenCard) -> Live | None:
        """Returns the card's kind and subject, if it is a live card that differs from the database."""
        for checked in await self._check(server_id, [seen]):
            if not checked.is_true:
                return checked.place.live
        return None

    async def take_back(self, server_id: int, seen_cards: Sequence[SeenCard]) -> None:
        """Follows and redraws each live card among them that has no row, or differs from the database."""
        for checked in await self._check(server_id, seen_cards):
            if checked.is_stored and checked.is_true:
                continue
            followed = self._updater.followed_subject(server_id, checked.place.live.subject)
            self._updater.follow(followed, checked.place, token=None, viewer=None)
            self._updater.redraw(followed)

    async def _check(self, server_id: int, seen_cards: Sequence[SeenCard]) -> list[_Checked]:
        """Returns how each card stands, and leaves out those that are not live."""
        open_table = partial(live_cards.public_table, server_id=server_id, dice=self._dice)
        found = await self._database.read(
            lambda session: [_check_card(open_table(session), server_id, seen) for seen in seen_cards],
            server_id,
        )
        return [checked for checked in found if checked]


def _check_card(table: Table, server_id: int, seen: SeenCard) -> _Checked | None:
    place = live_cards.stored_place(table.session, server_id, seen.message_id)
    is_stored = place is not None
    if place is None:
        live = recognise(table, seen.message_id, seen.card)
        if live is None:
            return None
        place = CardPlace(live, seen.channel_id, seen.message_id)
    drawn = draw_card(table, place).card
    if drawn is None or not (is_stored or _may_adopt(place.live, seen.card, drawn)):
        return None
    return _Checked(place, is_stored, is_true=_agree(place.live, seen.card, drawn))


def _may_adopt(live: Live, shown: Card, drawn: Card) -> bool:
    """Says whether a card that has no row was sent as that live card."""
    if not live.subject.is_entry:
        return True
    if drawn.live is None:  # such as a roll to which nothing can happen
        return False
    # An entry of another kind can have several cards with its number and its Undo. Only being undone
    # changes the title of the live one.
    return live.kind in ("roll", "stub", "request") or shown.title in drawn.title


def _agree(live: Live, shown: Card, drawn: Card) -> bool:
    """Compares the parts that a change alters. The lines of a roll differ anyway once dice are pictures."""
    if shown.title.strip() != drawn.title.strip() or _button_ids(shown) != _button_ids(drawn):
        return False
    if live.follows_the_party:
        return "\n".join(shown.lines).strip() == "\n".join(drawn.lines).strip()
    return True


def _button_ids(card: Card) -> list[str]:
    return [custom_id(button.action, button.ids) for button in card.buttons]
