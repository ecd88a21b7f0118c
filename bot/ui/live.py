"""Ties a card to its entry in the log, so that it shows when that is undone."""

from dataclasses import replace

from bot.records.live import Live, LiveKind, Subject
from bot.records.log import LogEntry
from bot.ui.card import NEUTRAL, Card
from bot.ui.text import dotted

CAMPAIGN_DELETED = Card("Campaign deleted", ["This card's campaign has been deleted."])


def following(logged: LogEntry, kind: LiveKind, card: Card) -> Card:
    """Returns the card as a live card of that entry, struck through if the entry is undone.

    `kind` is the row of `LIVE_KINDS` that draws it again. Outside a campaign the card is left as it is.
    """
    if logged.campaign is None:
        return card
    if logged.who and logged.who.hidden and not card.private:  # hidden since the card was posted
        card = _hidden(card, logged)
    if logged.undone_by:
        card = _struck_through(card, logged)
    return replace(card, live=Live(kind, Subject(logged.campaign_id, logged.number)))


def _hidden(card: Card, logged: LogEntry) -> Card:
    content = ""
    if card.content:
        content = "The GM's: its character is hidden now."
    return Card("The GM's", ["Its character is hidden now."], footer=f"#{logged.number}", content=content)


def _struck_through(card: Card, logged: LogEntry) -> Card:
    word = "Reversed" if logged.kind == "undo" else "Undone"
    title = dotted(word, f"~~{card.title}~~")
    lines = [f"**{word}** in #{logged.undone_by}", *card.lines]
    content = ""
    if card.content:
        content = dotted(word, f"~~{card.content}~~")
    return replace(card, title=title, lines=lines, content=content, colour=NEUTRAL, buttons=(), rows=())
