"""Tells from a posted card's footer and buttons which live card it is, for one that has no row."""

import re

from bot.errors import Refusal
from bot.play.core.table import Table
from bot.play.live import entry_cards, stray_cards
from bot.records.live import Live, Subject
from bot.ui import controls, fights
from bot.ui.card import Card

_OF_AN_ENTRY = re.compile(r"(.+) · #([0-9]{1,9})", re.DOTALL)
_OF_A_CAMPAIGN = re.compile(r"(.+) · keeps itself current", re.DOTALL)


def recognise(table: Table, message_id: int, card: Card) -> Live | None:
    """Returns the kind and subject of a public card, or None if it does not look like a live one."""
    buttons = [controls.read(button.action) for button in card.buttons]
    of_an_entry = _OF_AN_ENTRY.fullmatch(card.footer)
    footer = of_an_entry or _OF_A_CAMPAIGN.fullmatch(card.footer)
    if footer is None:
        return None
    campaign_id = _campaign_named_last(table, footer[1])
    if campaign_id is None:
        return None
    if of_an_entry:
        return _entry_card(table, message_id, Subject(campaign_id, int(of_an_entry[2])), buttons)
    if not buttons:
        return Live("board", Subject(campaign_id))
    if any(isinstance(button, fights.Next) and button.campaign_id == campaign_id for button in buttons):
        return Live("tracker", Subject(campaign_id))
    return None


def _campaign_named_last(table: Table, small_print: str) -> int | None:
    """Returns the id of the campaign whose name ends the text. A name may itself hold a dot."""
    assert table.caller.server_id is not None
    campaigns = stray_cards.campaigns(table.session, table.caller.server_id)
    for campaign in sorted(campaigns, key=lambda campaign: len(campaign.name), reverse=True):
        if f" · {small_print}".endswith(f" · {campaign.name}"):
            return campaign.id
    return None


def _entry_card(
    table: Table, message_id: int, subject: Subject, buttons: list[controls.Control | None]
) -> Live | None:
    entry = stray_cards.numbered_entry(table.session, subject.campaign_id, subject.number)
    # Discord's ids count up with time. A card that is older than the entry is of a campaign that was
    # deleted, or of a log that a restore has cut short.
    if entry is None or entry.interaction_id is None or entry.interaction_id > message_id:
        return None
    if entry.kind == "ask":
        return Live("request", subject)
    if entry.kind == "roll":
        if controls.Reveal(entry.id) in buttons:
            return Live("stub", subject)
        return Live("roll", subject)
    if controls.Undo(entry.id) not in buttons:
        return None
    try:
        return entry_cards.with_undo(table, entry.id, private=False)
    except Refusal:
        return None
