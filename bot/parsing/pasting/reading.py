"""Reads pasted or typed text onto a sheet, and notes each guess. What it can't read, it keeps as a note."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType

from bot.errors import Refusal
from bot.parsing import editing
from bot.parsing.games import READERS
from bot.parsing.grammar import BadStat, TypedEntry, cut_at_with, has_pool_ending
from bot.parsing.pasting import doubts
from bot.parsing.pasting.actions import has_clauses
from bot.parsing.pasting.gathering import pieces_of
from bot.parsing.pasting.guesser import Guesser
from bot.parsing.pasting.phrases import DAMAGE
from bot.parsing.pasting.pieces import Piece, Question
from bot.parsing.pasting.snippets import snippets_in
from bot.parsing.pasting.trial import Trial
from bot.rules.sheets import Sheet, SheetEntry, Stat
from bot.text.names import fold

Changes = Mapping[str, SheetEntry | None]  # by its text, what a piece is instead. None leaves it out

# Each reading of the whole sheet finds one fault between entries, so this bounds the time.
_MOST_READINGS = 12
_HOLDS_MORE_ENTRIES = re.compile(r"[,;] [^,;]+(?: [+-]?[0-9]+$|: )")


@dataclass(frozen=True)
class Paste:
    """Holds a sheet with some text read onto it, and how each piece of the text was read."""

    sheet: Sheet  # lacks the pieces that have a problem
    pieces: list[Piece]
    first_pieces: list[Piece]  # as they were before any change
    remarks: list[str]  # on what the grammar read otherwise than the typist may expect
    problem: str  # of an entry that the sheet had already, or ""
    answers: doubts.Answers
    guesser: Guesser
    trial: Trial

    @property
    def has_guesses(self) -> bool:
        return any(piece.guesses for piece in self.pieces)

    @property
    def is_empty(self) -> bool:
        return not any(piece.entry for piece in self.pieces)

    @property
    def open_questions(self) -> list[Question]:
        """Returns the first question on each topic that has no answer yet."""
        by_topic: dict[str, Question] = {}
        for piece in self.pieces:
            for question in piece.questions:
                if question.topic not in self.answers:
                    by_topic.setdefault(question.topic, question)
        return list(by_topic.values())

    @property
    def only_question(self) -> Question | None:
        """Returns the question whose answer would leave nothing to guess, if there is one."""
        questions = self.open_questions
        are_all_asked = all(len(piece.guesses) <= len(piece.questions) for piece in self.pieces)
        if len(questions) == 1 and are_all_asked:
            return questions[0]
        return None

    @property
    def problems(self) -> list[str]:
        """Returns a sentence on each true error."""
        found = [str(BadStat(Stat(piece.text, ""), piece.problem)) for piece in self.pieces if piece.problem]
        if self.problem:
            found.append(self.problem)
        return found


def read_paste(
    sheet: Sheet,
    text: str,
    *,
    character: str = "",
    whole: bool = False,
    answers: doubts.Answers = doubts.NO_ANSWERS,
    changes: Changes = MappingProxyType({}),
) -> Paste:
    """Adds or changes the entries in the text. With `whole`, they replace every entry."""
    reader = READERS[sheet.system]
    snippets = snippets_in(text, reader.GUESSER(reader.MEANINGS(sheet, ())))
    if not snippets and text.strip(",;`\r\n\t "):
        raise Refusal(f"I found no stats in that. Write them as in {sheet.EXAMPLE}.")
    meanings = reader.MEANINGS(sheet, [snippet.exact for snippet in snippets if snippet.exact])
    guesser = reader.GUESSER(meanings)
    pieces = pieces_of(snippets, guesser, character)
    editing.check_entry_count(len(pieces))
    doubts.settle(pieces, guesser, answers, may_raise=not whole)
    first_pieces = [replace(piece) for piece in pieces]
    for place, piece in enumerate(pieces):
        if piece.text in changes:
            pieces[place] = Piece(piece.text, changes[piece.text], is_settled=True, is_loose=True)

    old_sheet = sheet
    if whole:
        sheet = sheet.emptied()
    trial = Trial(sheet, (entry.name for entry in _entries_of(pieces)))
    for piece in pieces:
        _fit(piece, sheet, trial)
    reading, problem = _read_together(sheet, pieces)
    editing.check_formula_growth(old_sheet, reading.sheet)
    remarks = [*_remarks_on_notes(pieces, guesser), *reading.remarks]
    return Paste(reading.sheet, pieces, first_pieces, remarks, problem, answers, guesser, trial)


def _entries_of(pieces: list[Piece]) -> list[SheetEntry]:
    return [piece.entry for piece in pieces if piece.entry and piece.entry.kind not in ("action", "note")]


def _fit(piece: Piece, sheet: Sheet, trial: Trial) -> None:
    """Checks the piece by itself. A number that its guessed kind can't hold becomes a plain stat."""
    if piece.entry is None or piece.problem:
        return
    fault = trial.of(piece.entry).fault
    if not fault:
        return
    plain_stat = SheetEntry(sheet.KEYWORDS["stat"], piece.entry.name, piece.entry.value)
    if piece.entry.kind == "note" or (piece.is_settled and _is_plain_value(piece.entry)):
        piece.problem = fault
    elif piece.is_settled or trial.of(plain_stat).fault:
        piece.keep_as_note(fault)
    else:
        piece.guesses.insert(0, "only a number")
        piece.entry = plain_stat


def _is_plain_value(entry: SheetEntry) -> bool:
    """Tells whether the value can be read, so that if it does not fit it is a true error, and not prose."""
    if has_clauses(entry) or has_pool_ending(entry.value):
        return True
    amount, _ = cut_at_with(entry.value.removeprefix("score "))
    takes_dice = entry.category or entry.kind in ("talent", "weapon")
    return bool(re.fullmatch("[-+]?[0-9][0-9.,]*", amount) or (takes_dice and DAMAGE.fullmatch(amount)))


def _read_together(sheet: Sheet, pieces: list[Piece]) -> tuple[editing.Reading, str]:
    """Puts the pieces on the sheet, and fails each that does not agree with the rest.

    Also returns the problem of an entry that the sheet had already, if they cause one.
    """
    _leave_out_repeats(pieces)
    unread = editing.Reading(sheet, [])
    for _ in range(_MOST_READINGS):
        _number_notes(sheet, pieces)
        good = _clear_of_problems(pieces)
        typed_entries = [TypedEntry(Stat(piece.text, ""), entry) for piece, entry in good]
        try:
            return editing.read_entries(sheet, typed_entries), ""
        except BadStat as bad:
            blamed = [
                piece for (piece, _), typed in zip(good, typed_entries, strict=True) if typed.stat is bad.stat
            ]
            if not blamed:
                return unread, str(bad)
            if blamed[0].is_settled:
                blamed[0].problem = bad.why
            else:
                blamed[0].keep_as_note(bad.why)
        except Refusal as refusal:
            return unread, str(refusal)
    return unread, "There may be more problems than these. Mend them, and I will list the rest."


def _clear_of_problems(pieces: list[Piece]) -> list[tuple[Piece, SheetEntry]]:
    """Returns the pieces that have no problem, and name no piece that has one, each with its entry."""
    faulty = [fold(piece.entry.name) for piece in pieces if piece.entry and piece.problem]
    clear = []
    for piece in pieces:
        if piece.entry and not piece.problem and not any(name in fold(piece.entry.value) for name in faulty):
            clear.append((piece, piece.entry))
    return clear


def _leave_out_repeats(pieces: list[Piece]) -> None:
    """Leaves out an entry that says again just what an earlier one said."""
    seen = set()
    for piece in pieces:
        if piece.entry is None or piece.is_loose:
            continue
        said = piece.entry._replace(name=fold(piece.entry.name))
        if said in seen:
            piece.entry = None
            piece.guesses = ["said already"]
        seen.add(said)


def _number_notes(sheet: Sheet, pieces: list[Piece]) -> None:
    """Renames a second guessed note called Gear to Gear 2, so that it takes the place of no other."""
    notes = [(piece, piece.entry) for piece in pieces if piece.entry and piece.entry.kind == "note"]
    taken = {*map(fold, sheet.notes), *(fold(entry.name) for piece, entry in notes if not piece.is_loose)}
    for piece, entry in notes:
        if not piece.is_loose:
            continue
        stem = re.sub(" [0-9]+$", "", entry.name)
        name = stem
        number = 1
        while fold(name) in taken:
            number += 1
            name = f"{stem[:60]} {number}"
        taken.add(fold(name))
        piece.entry = entry._replace(name=name)


def _remarks_on_notes(pieces: list[Piece], guesser: Guesser) -> Iterator[str]:
    for piece in pieces:
        entry = piece.entry
        if not entry or entry.kind != "note" or piece.is_loose or guesser.meanings.has("note", entry.name):
            continue
        if _HOLDS_MORE_ENTRIES.search(entry.value):
            yield f"A note runs to the end of its line, so {entry.name} holds all that follows it."
