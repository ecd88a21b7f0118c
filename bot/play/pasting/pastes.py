"""Takes typed or pasted stats, and saves them at once or, if anything was guessed, after a preview."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import Refusal
from bot.parsing.pasting.doubts import NO_ANSWERS, Answers
from bot.play import new_sheets
from bot.play.core import drafts
from bot.play.core.table import Table
from bot.play.pasting import offers, previews, saving
from bot.play.sheets import find_editable
from bot.records.new_sheets import NewSheet
from bot.records.pastes import PasteDraft, PastePreview, SheetEdit
from bot.records.typed import SavedStats

Outcome = SavedStats | PastePreview


def create(table: Table, new_sheet: NewSheet, answers: Answers = NO_ANSWERS) -> Outcome:
    """Makes a character, or several numbered NPCs. `answers` are to questions that were asked already."""
    planned = new_sheets.plan(table, new_sheet)
    return _begin(
        table, PasteDraft(name=planned.name, target=planned, text=new_sheet.stats, answers=dict(answers))
    )


def set_stats(table: Table, typed: str | None, text: str) -> Outcome:
    """Adds or changes some stats, and leaves the rest."""
    character = find_editable(table, typed)
    target = SheetEdit(sheet_id=character.row.id, revision=character.row.revision, whole=False)
    return _begin(table, PasteDraft(name=character.name, target=target, text=text))


def edit(table: Table, target: SheetEdit, text: str, answers: Answers = NO_ANSWERS) -> Outcome:
    """Takes the text of a form, unless the sheet has changed meanwhile. `answers` are as for `create`."""
    character = saving.find_unchanged(table, target)
    return _begin(table, PasteDraft(name=character.name, target=target, text=text, answers=dict(answers)))


def show(table: Table, draft_id: int, place: int | None = None) -> PastePreview:
    """Returns a preview, with the piece at that place picked."""
    with _opened(table, draft_id) as draft:
        return previews.preview(table, draft_id, draft, saving.read(table, draft), place)


def change(table: Table, draft_id: int, place: int, choice: str) -> PastePreview:
    """Makes the piece at that place what was picked for it."""
    with _opened(table, draft_id) as draft:
        changed = previews.with_choice(draft, saving.read(table, draft), place, choice)
        drafts.revise(table, draft_id, changed)
        return previews.preview(table, draft_id, changed, saving.read(table, changed))


def answer(table: Table, draft_id: int, is_first_guess: bool) -> Outcome:
    """Answers a preview's only question, and saves it unless that shows a problem."""
    with _opened(table, draft_id) as draft:
        question = saving.read(table, draft).only_question
        if not question:
            raise Refusal("That question has been answered. The preview shows what will be saved.")
        answered = draft.replace(answers=draft.answers | {question.topic: is_first_guess})
        paste = saving.read(table, answered)
        if paste.problems or paste.has_guesses or paste.is_empty:
            drafts.revise(table, draft_id, answered)
            return previews.preview(table, draft_id, answered, paste)
        drafts.take(table, draft_id, PasteDraft)
        return saving.save(table, answered, paste)


def retype(table: Table, draft_id: int, text: str) -> Outcome:
    """Starts again with other text. The choices made for the pieces that it still has stay."""
    draft = drafts.take(table, draft_id, PasteDraft)
    return _begin(table, draft.replace(text=text))


def save(table: Table, draft_id: int) -> SavedStats:
    """Saves what the preview shows."""
    with _opened(table, draft_id) as draft:
        drafts.take(table, draft_id, PasteDraft)
        return saving.save(table, draft, saving.read(table, draft))


def cancel(table: Table, draft_id: int) -> str:
    """Deletes the caller's preview, and returns its text."""
    return drafts.take(table, draft_id, PasteDraft).text


def text_of(table: Table, draft_id: int) -> tuple[str, str]:
    """Returns the character's name and the text, for a form."""
    draft = drafts.find(table, draft_id, PasteDraft)
    return draft.name, draft.text


@contextmanager
def _opened(table: Table, draft_id: int) -> Iterator[PasteDraft]:
    """Yields the caller's draft, and has any refusal in the block hand its text back."""
    draft = drafts.find(table, draft_id, PasteDraft)
    try:
        yield draft
    except Refusal as refusal:
        refusal.typed = draft.text
        raise


def _begin(table: Table, draft: PasteDraft) -> Outcome:
    paste = saving.read(table, draft)
    if paste.has_guesses:
        return previews.preview(table, drafts.keep(table, draft), draft, paste)
    saved = saving.save(table, draft, paste)
    return saved._replace(new_names=offers.new_names(paste))
