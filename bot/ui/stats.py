"""What typed stats lead to: a question about a name, remarks on how they were read, and an offer."""

from collections.abc import Sequence
from dataclasses import replace

from bot.records.typed import Edit, NewSheet, Question, Saved
from bot.rules.sheets import System
from bot.text.names import quoted
from bot.ui import actions, sheets
from bot.ui.card import Card, File
from bot.ui.controls import Control
from bot.ui.sizes import DESCRIPTION
from bot.ui.text import code_block, escape, length

_MOST_REMARKS = 8


class AnswerForEdit(Control, word="name_for_edit"):
    sheet_id: int
    revision: int
    whole: bool
    answers: int


class AnswerForNew(Control, word="name_for_new"):
    system: System
    npc: bool
    hidden: bool
    count: int  # 0 if none was given
    first: int
    answers: int


def packed(answers: Sequence[bool]) -> int:
    """As the bits after a leading 1, so that a whole sheet's answers fit in a button's id."""
    return int("1" + "".join("01"[answer] for answer in answers), 2)


def unpacked(answers: int) -> list[bool]:
    return [bit == "1" for bit in f"{answers:b}"[1:]]


def question_card(question: Question, text: str, answers: Sequence[bool]) -> Card:
    """Nothing is stored meanwhile: the card holds the text, and its footer the character's name."""
    about, block = question.about, code_block(text)
    use, keep = (_answer(about, packed([*answers, chosen])) for chosen in (True, False))
    fits = length(block) <= DESCRIPTION
    buttons = [use.button(f"Use {question.likely}", "primary"), keep.button("Keep as typed")]
    if isinstance(about, Edit) and about.whole and fits:
        buttons.append(sheets.EditAgain(about.sheet_id, about.revision).button("Edit again"))
    return Card(
        "What you typed",
        [block] if fits else [],
        footer=question.character,
        content=escape(
            f"Is {quoted(question.name)} meant to be {question.likely}? Nothing is saved until you choose."
        ),
        buttons=buttons,
        files=[] if fits else [File("typed.txt", text.encode(errors="replace"))],
        private=True,
        replaces=bool(answers),
    )


def answered_card(question: Card) -> Card:
    """It keeps the text, for a typist who tapped the wrong answer."""
    return replace(question, content="Saved.", buttons=(), private=True, replaces=True)


def saved_cards(saved: Saved) -> list[Card]:
    lines = [escape(remark) for remark in saved.remarks[:_MOST_REMARKS]]
    if more := saved.remarks[_MOST_REMARKS:]:
        lines.append(f"And {len(more)} more like these.")
    card = Card(lines=lines, private=True)
    if saved.offer:
        ids = [who.id for who, _ in saved.logged.changes if who]
        card = sheets.with_offer(card, saved.offer, min(ids), max(ids))
    return [*actions.done(saved.logged), *([card] if card.lines else [])]


def _answer(about: NewSheet | Edit, answers: int) -> Control:
    if isinstance(about, Edit):
        return AnswerForEdit(*about, answers)
    return AnswerForNew(
        about.system, bool(about.npc), about.hidden, about.count or 0, about.first or 1, answers
    )
