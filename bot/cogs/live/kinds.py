"""The kinds of card that keep themselves current, and how each is drawn from the database."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from bot.errors import Refusal
from bot.play.core import turn_calls
from bot.play.core.table import Table
from bot.play.fights import ending, tracker
from bot.play.live import boards, entry_cards
from bot.records.live import CardPlace, LiveKind
from bot.ui import fights, live, receipts, refusals, requests, reserves, rolls
from bot.ui.card import Card

View = TypeVar("View")


@dataclass(frozen=True)
class CardKind(Generic[View]):
    """How one kind of live card is read and drawn."""

    read: Callable[[Table, int], View | None]  # takes the subject's number; None leaves the card as it is
    draw: Callable[[View], Card]
    changes_often: bool = False  # so it is worth the memory that its interaction's token takes
    # For a kind that a campaign has one of:
    retired_card: Card | None = None  # what the old one becomes when a new one is posted
    lost_notice: str = ""  # what a GM is told, once, when it can't be edited any more


LIVE_KINDS: dict[LiveKind, CardKind[Any]] = {
    "board": CardKind(
        boards.party,
        reserves.board_card,
        changes_often=True,
        retired_card=reserves.RETIRED_BOARD,
        lost_notice=refusals.BOARD_LOST,
    ),
    "tracker": CardKind(
        tracker.tracker,
        fights.tracker_card,
        changes_often=True,
        retired_card=fights.RETIRED_TRACKER,
        lost_notice=fights.TRACKER_LOST,
    ),
    "turn_call": CardKind(turn_calls.read, fights.turn_card, changes_often=True),
    "fight_end": CardKind(ending.read_ending, fights.end_card),
    "request": CardKind(entry_cards.read_request, requests.request_card, changes_often=True),
    "roll": CardKind(entry_cards.read_roll, rolls.public_card),
    "viewed": CardKind(entry_cards.read_private_roll, rolls.private_card),
    "stub": CardKind(entry_cards.read_entry, rolls.stub_card),
    "action": CardKind(entry_cards.read_entry, lambda logged: receipts.done(logged)[0]),
    "private_action": CardKind(entry_cards.read_entry, receipts.done_in_private),
    "turn": CardKind(entry_cards.read_turn, lambda passed: receipts.turn_passed(passed)[0]),
    "undo": CardKind(entry_cards.read_undo, lambda undone: receipts.undone(undone)[0]),
}


class DrawnCard(NamedTuple):
    """What a message should show."""

    place: CardPlace
    card: Card | None  # None leaves the message as it is
    is_final: bool  # it will never change again


def draw_card(table: Table, place: CardPlace) -> DrawnCard:
    """Draws the card at that place from the database, as the table's caller may see it."""
    kind = LIVE_KINDS[place.live.kind]
    subject = place.live.subject
    try:
        table.switch_campaign(subject.campaign_id)
    except Refusal:
        if subject.is_entry:
            return DrawnCard(place, None, is_final=True)
        return DrawnCard(place, live.CAMPAIGN_DELETED, is_final=True)
    if place.is_retired:
        return DrawnCard(place, kind.retired_card, is_final=True)
    view = kind.read(table, subject.number)
    if view is None:
        return DrawnCard(place, None, is_final=True)
    return DrawnCard(place, kind.draw(view), is_final=False)
