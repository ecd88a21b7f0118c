"""Finds public cards that have strayed from the database, so that they can be followed again.

A card's row is written after Discord's reply, so a crash between the two leaves a card that nothing follows.
One that waits for a tap is recognised by its buttons.
"""

from sqlalchemy.orm import Session

from bot.play.live import live_cards, stray_cards
from bot.records.live import Live
from bot.ui import controls, fights, requests, rolls
from bot.ui.card import Card


def find(session: Session, server_id: int, message_id: int, card: Card) -> Live | None:
    """Returns the kind and subject of a public card that has no row, or whose row is marked out of date."""
    place = live_cards.stored_place(session, server_id, message_id)
    if place is None:
        return _recognise(session, server_id, card)
    if place.is_stale:
        return place.live
    return None


def _recognise(session: Session, server_id: int, card: Card) -> Live | None:
    for button in card.buttons:
        match controls.read(button.action):
            case rolls.Defend(entry_id=entry_id) | rolls.Fail(entry_id=entry_id):
                return stray_cards.of_entry(session, server_id, "roll", entry_id)
            case controls.Reveal(entry_id=entry_id):
                return stray_cards.of_entry(session, server_id, "stub", entry_id)
            case requests.RollOwn(entry_id=entry_id):
                return stray_cards.of_entry(session, server_id, "request", entry_id)
            case fights.Next(campaign_id=campaign_id):
                return stray_cards.of_campaign(session, server_id, "tracker", campaign_id)
    return None
