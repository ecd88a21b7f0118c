"""Finds public cards that have strayed from the database, so that they can be followed again.

A card's row is written after Discord's reply, so a crash between the two leaves a card that nothing follows.
One that waits for a tap is recognised by its buttons.
"""

from functools import partial

from bot.play.live import stray_cards
from bot.play.live.stray_cards import Clue
from bot.records.live import Live
from bot.store.database import Database
from bot.ui import controls, fights, requests, rolls
from bot.ui.card import Card


async def find(database: Database, server_id: int, message_id: int, card: Card) -> Live | None:
    """Returns the kind and subject of a public card that has no row, or whose row is marked out of date."""
    identify = partial(stray_cards.identify, server_id=server_id, message_id=message_id, clue=_clue_on(card))
    return await database.read(identify, server_id)


def _clue_on(card: Card) -> Clue | None:
    for button in card.buttons:
        match controls.read(button.action):
            case rolls.Defend(entry_id=entry_id) | rolls.Fail(entry_id=entry_id):
                return Clue("roll", entry_id)
            case controls.Reveal(entry_id=entry_id):
                return Clue("stub", entry_id)
            case requests.RollOwn(entry_id=entry_id):
                return Clue("request", entry_id)
            case fights.Next(campaign_id=campaign_id):
                return Clue("tracker", campaign_id)
    return None
