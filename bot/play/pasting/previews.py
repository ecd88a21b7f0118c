"""Works out the preview of a text: each piece as it will be, and what else it could be."""

from typing import NamedTuple

from bot.errors import Refusal
from bot.parsing.pasting.alternatives import alternatives
from bot.parsing.pasting.pieces import Piece, note_of
from bot.parsing.pasting.reading import Paste
from bot.play.core.table import Table
from bot.records.guesses import Changing, Part
from bot.records.panel import Item
from bot.records.pastes import PasteDraft, PastePreview
from bot.rules.sheets import Sheet, SheetEntry
from bot.text.keys import short_digest
from bot.text.names import fold, quoted


class _Choice(NamedTuple):
    """Holds an option for a piece, and the draft as it would leave it."""

    item: Item
    draft: PasteDraft


def preview(
    table: Table, draft_id: int, draft: PasteDraft, paste: Paste, place: int | None = None
) -> PastePreview:
    """Returns the preview, with the piece at that place picked."""
    changing = None
    if place is not None:
        changing = Changing(str(place), [choice.item for choice in _choices(draft, paste, place)])
    return PastePreview(
        draft_id=draft_id,
        campaign=table.campaign.name,
        character=draft.name,
        text=draft.text,
        parts=[_part(paste, index, piece) for index, piece in enumerate(paste.pieces)],
        removed=_removed(paste),
        remarks=paste.remarks,
        problem=paste.problem,
        question=paste.only_question,
        changing=changing,
        is_empty=paste.is_empty,
    )


def with_choice(draft: PasteDraft, paste: Paste, place: int, picked: str) -> PasteDraft:
    """Returns the draft with one of a piece's options taken."""
    for choice in _choices(draft, paste, place):
        if choice.item.value == picked:
            return choice.draft
    raise Refusal("The preview has changed since that was offered. Pick the entry again.")


def item_of(sheet: Sheet, stored: SheetEntry) -> Item:
    """Returns the option that makes a piece that entry."""
    line = sheet.line(stored)
    return Item(short_digest(line), line, sheet.KINDS[stored.kind].capitalize())


def _part(paste: Paste, place: int, piece: Piece) -> Part:
    guess = "; ".join(piece.guesses)
    if piece.problem:
        return Part(str(place), piece.text, problem=piece.problem)
    if piece.entry is None:
        return Part(str(place), f"Left out: {quoted(piece.text)}", guess)
    if not (guess or piece.is_settled):
        guess = f"a new {paste.sheet.KINDS[piece.entry.kind]}"
    if piece.dice:
        return Part(str(place), f"{piece.entry.name} {piece.dice}", guess)
    return Part(str(place), paste.sheet.line(paste.trial.of(piece.entry).entry or piece.entry), guess)


def _removed(paste: Paste) -> list[str]:
    """Returns the entries that the sheet has, and would not have."""
    if paste.problems:
        return []
    before = paste.guesser.meanings.known
    kept = {(entry.kind, fold(entry.name)) for entry in paste.sheet.entries()}
    return [before.line(entry) for entry in before.entries() if (entry.kind, fold(entry.name)) not in kept]


def _choices(draft: PasteDraft, paste: Paste, place: int) -> list[_Choice]:
    """Returns a piece's options: leaving it out, the answers to its questions, and what else it could be."""
    text = paste.pieces[place].text
    unchanged = {other: entry for other, entry in draft.changes.items() if other != text}
    choices = [_Choice(Item("out", "Leave it out"), draft.replace(changes=unchanged | {text: None}))]
    for question in paste.first_pieces[place].questions:
        for label, is_first in zip(question.answers, (True, False), strict=True):
            item = Item(short_digest(f"{question.topic} {is_first}"), label, question.text)
            answers = draft.answers | {question.topic: is_first}
            choices.append(_Choice(item, draft.replace(answers=answers, changes=unchanged)))
    for entry in _entries_for(paste, place):
        stored = paste.trial.of(entry).entry
        if stored:
            choices.append(
                _Choice(item_of(paste.sheet, stored), draft.replace(changes=unchanged | {text: entry}))
            )
    by_value: dict[str, _Choice] = {}
    for choice in choices:
        by_value.setdefault(choice.item.value, choice)
    return list(by_value.values())


def _entries_for(paste: Paste, place: int) -> list[SheetEntry]:
    """Returns the first guess, the piece as a note, and its other kinds and names."""
    piece = paste.first_pieces[place]
    entries = [note_of(piece.text)]
    name, value = paste.guesser.meanings.split(piece.text)
    if piece.entry and not piece.dice:
        entries.insert(0, piece.entry)
    if piece.entry and piece.entry.kind != "note":
        name = piece.entry.name
        value = piece.entry.value
    others = [other.entry for index, other in enumerate(paste.pieces) if index != place]
    taken = {fold(entry.name) for entry in others if entry and entry.kind != "note"}
    return entries + alternatives(name, value, paste.guesser, paste.trial, taken=taken)
