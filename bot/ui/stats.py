"""Words what typed stats lead to: a question about a name, remarks on how they were read, and an offer."""

from collections.abc import Sequence
from dataclasses import replace

from bot.records.new_sheets import NewSheet
from bot.records.typed import Edit, Question, SavedStats
from bot.rules.sheets import System
from bot.text.names import quoted
from bot.ui import actions, sheets
from bot.ui.card import Card, File
from bot.ui.controls import Control
from bot.ui.sizes import DESCRIPTION
from bot.ui.text import code_block, escape, length

_MOST_REMARKS = 8

PackedAnswers = int  # as `pack_answers` makes them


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


def pack_answers(answers: Sequence[bool]) -> PackedAnswers:
    """Writes the answers as the bits after a leading 1, so that a whole sheet's fit in a button's id."""
    packed = 1
    for answer in answers:
        packed = packed * 2 + int(answer)
    return packed


def unpack_answers(packed: PackedAnswers) -> list[bool]:
    return [bit == "1" for bit in f"{packed:b}"[1:]]


def question_card(question: Question, text: str, answers: Sequence[bool]) -> Card:
    """Asks about a doubtful name.

    Nothing is stored meanwhile: the card holds the text, and its footer the character's name.
    """
    about = question.about
    buttons = [
        _answer_control(about, [*answers, True]).button(f"Use {question.likely}", "primary"),
        _answer_control(about, [*answers, False]).button("Keep as typed"),
    ]
    lines = []
    files = []
    block = code_block(text)
    if length(block) > DESCRIPTION:
        files.append(File("typed.txt", text.encode(errors="replace")))
    else:
        lines.append(block)
        if isinstance(about, Edit) and about.whole:
            buttons.append(sheets.EditAgain(about.sheet_id, about.revision).button("Edit again"))
    return Card(
        "What you typed",
        lines,
        footer=question.character,
        content=escape(
            f"Is {quoted(question.name)} meant to be {question.likely}? Nothing is saved until you choose."
        ),
        buttons=buttons,
        files=files,
        private=True,
        replaces=bool(answers),
    )


def answered_card(question: Card) -> Card:
    """Marks a question's card as answered. It keeps the text, for a typist who tapped the wrong answer."""
    return replace(question, content="Saved.", buttons=(), private=True, replaces=True)


def saved_cards(saved: SavedStats) -> list[Card]:
    """Returns the cards that announce the change, then a private one if there are remarks or an offer."""
    lines = [escape(remark) for remark in saved.remarks[:_MOST_REMARKS]]
    if len(saved.remarks) > _MOST_REMARKS:
        lines.append(f"And {len(saved.remarks) - _MOST_REMARKS} more like these.")
    private_card = Card(lines=lines, private=True)
    if saved.offer:
        ids = [who.id for who, _ in saved.logged.changes if who]
        private_card = sheets.with_offer(private_card, saved.offer, min(ids), max(ids))
    cards = list(actions.done(saved.logged))
    if private_card.lines:
        cards.append(private_card)
    return cards


def _answer_control(about: NewSheet | Edit, answers: Sequence[bool]) -> Control:
    packed = pack_answers(answers)
    if isinstance(about, Edit):
        return AnswerForEdit(about.sheet_id, about.revision, about.whole, packed)
    assert about.system
    return AnswerForNew(
        about.system, bool(about.npc), bool(about.hidden), about.count or 0, about.first or 1, packed
    )
