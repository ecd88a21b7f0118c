"""The kinds of card that keep themselves current, and how each is drawn from the database."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.errors import Refusal
from bot.play.core.table import Table
from bot.play.fights import lineup, tracker
from bot.play.live import boards, entry_cards
from bot.records.live import CardPlace, LiveKind
from bot.ui import actions, fights, live, refusals, requests, reserves, rolls
from bot.ui.card import Card

View = TypeVar("View")


@dataclass(frozen=True)
class Kind(Generic[View]):
    read: Callable[[Table, int], View | None]  # takes the subject's number; None leaves the card as it is
    card: Callable[[View], Card]
    # For a kind that a campaign has one of:
    retired: Card | None = None  # what the old one becomes when a new one is posted
    lost: str | None = None  # what a GM is told, once, when it can't be edited any more


LIVE_KINDS: dict[LiveKind, Kind[Any]] = {
    "board": Kind(boards.party, reserves.board_card, reserves.RETIRED_BOARD, refusals.BOARD_LOST),
    "tracker": Kind(tracker.tracker, fights.tracker_card, fights.RETIRED_TRACKER, fights.TRACKER_LOST),
    "fight_end": Kind(lineup.ending, fights.end_card),
    "request": Kind(entry_cards.request, requests.request_card),
    "roll": Kind(entry_cards.roll, rolls.public),
    "viewed": Kind(entry_cards.viewed, rolls.viewed),
    "stub": Kind(entry_cards.entry, rolls.stub),
    "action": Kind(entry_cards.entry, lambda logged: actions.done(logged)[0]),
    "private_action": Kind(entry_cards.entry, actions.done_in_private),
    "turn": Kind(entry_cards.turn, lambda passed: actions.turn_passed(passed)[0]),
    "undo": Kind(entry_cards.undo, lambda undone: actions.undone(undone)[0]),
}


def draw(table: Table, place: CardPlace) -> tuple[Card | None, bool]:
    """What that message should show now to `table`'s caller, and whether it will never change again."""
    kind, subject = LIVE_KINDS[place.live.kind], place.live.subject
    try:
        table.switch_campaign(subject.campaign_id)
    except Refusal:
        return (None if subject.number else live.CAMPAIGN_DELETED), True
    if place.retired:
        return kind.retired, True
    view = kind.read(table, subject.number)
    return (None, True) if view is None else (kind.card(view), False)
