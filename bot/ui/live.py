"""Ties a card to its entry in the log, so that it shows when that is undone."""

from dataclasses import replace

from bot.records.live import Live, LiveKind, Subject
from bot.records.log import LogEntry
from bot.ui.card import NEUTRAL, Card
from bot.ui.text import dotted

CAMPAIGN_DELETED = Card("Campaign deleted", ["This card's campaign has been deleted."])


def following(logged: LogEntry, kind: LiveKind, card: Card) -> Card:
    """`kind` is the row of `LIVE_KINDS` that draws this card again."""
    if logged.campaign is None:
        return card
    card = replace(card, live=Live(kind, Subject(logged.campaign_id, logged.number)))
    if logged.who and logged.who.hidden and not card.private:  # hidden since the card was posted
        card = Card("The GM's", ["Its character is hidden now."], footer=f"#{logged.number}", live=card.live)
    if not logged.undone_by:
        return card
    word = "Reversed" if logged.kind == "undo" else "Undone"
    lines = [f"**{word}** in #{logged.undone_by}", *card.lines]
    return replace(
        card, title=dotted(word, f"~~{card.title}~~"), lines=lines, colour=NEUTRAL, buttons=(), rows=()
    )
