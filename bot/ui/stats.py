"""Words what follows saved stats: remarks on how they were read, and offers to change the sheet."""

import re
from dataclasses import replace

from bot.parsing.pasting.doubts import NO_ANSWERS, Answers, spelling_topic
from bot.records.typed import SavedStats
from bot.rules.sheets import System
from bot.text.keys import short_digest
from bot.text.names import listed
from bot.ui import receipts, rolls, sheets
from bot.ui.card import Card, Option
from bot.ui.controls import Control
from bot.ui.text import escape, unformatted

SAVED = "Saved. /play opens the panel, where one tap rolls."
_MOST_REMARKS = 8

PackedAnswers = int  # the answers so far, as the bits after a leading 1


class Remake(Control, word="remake"):
    """Makes a new attribute what is chosen in its select."""

    sheet_id: int
    name_key: str


# These two are on posted cards that ask about a name and hold the text. New questions are previews.


class AnswerForEdit(Control, word="name_for_edit"):
    """Answers a question about stats that were typed for an existing sheet."""

    sheet_id: int
    revision: int
    whole: bool
    answers: PackedAnswers


class AnswerForNew(Control, word="name_for_new"):
    """Answers a question about the stats of a new sheet, and carries the options of /sheet create."""

    system: System
    npc: bool
    hidden: bool
    count: int  # 0 if none was given
    first: int
    answers: PackedAnswers


def answer_on(question: str, answers: PackedAnswers) -> Answers:
    """Returns the answer that such a button gives to its card's question. Earlier ones are asked again."""
    asked = re.match("Is “(.+?)” meant to be", unformatted(question))
    if not asked:
        return NO_ANSWERS
    return {spelling_topic(asked[1]): answers % 2 == 1}


def saved_cards(saved: SavedStats) -> list[Card]:
    """Returns the cards that announce the change, then a private one if there are remarks or offers."""
    cards = []
    lines = [escape(remark) for remark in saved.remarks[:_MOST_REMARKS]]
    if len(saved.remarks) > _MOST_REMARKS:
        lines.append(f"And {len(saved.remarks) - _MOST_REMARKS} more like these.")
    private_card = Card(lines=lines, private=True)
    if saved.logged:
        cards += receipts.done(saved.logged)
        sheet_ids = [who.id for who, _ in saved.logged.changes if who]
        if saved.offer:
            private_card = sheets.with_offer(private_card, saved.offer, min(sheet_ids), max(sheet_ids))
        if saved.new_names:
            private_card = _with_new_names(private_card, saved)
    if private_card.lines:
        cards.append(private_card)
    return cards


def roll_cards(saved: SavedStats) -> list[Card]:
    """Returns the cards of the dice that gave some values, if any did."""
    if saved.roll is None:
        return []
    return list(rolls.new_roll_cards(saved.roll))


def _with_new_names(card: Card, saved: SavedStats) -> Card:
    """Says which attributes are new, with a select for each of the first few if the text made one sheet."""
    assert saved.logged
    names = listed(new.name for new in saved.new_names)
    line = f"{names} is a new attribute. If it is a skill, or a standard attribute by another name,"
    if len(saved.new_names) > 1:
        line = f"{names} are new attributes. If one is a skill, or a standard attribute by another name,"
    rows = []
    for new in saved.new_names:
        if new.choices and saved.logged.who:
            options = [Option(item.label, item.value, item.description) for item in new.choices]
            rows.append(
                Remake(saved.logged.who.id, short_digest(new.name)).select(f"Make {new.name}…", options)
            )
    way = "pick that below."
    if len(rows) < len(saved.new_names):
        way = "tap Change… on /sheet show."
    return replace(card, lines=[*card.lines, escape(f"{line} {way}")], rows=rows)
