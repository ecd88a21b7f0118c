"""Finds the doubts in pasted entries that have just two answers, and reads each entry as it is answered."""

import re
from collections.abc import Mapping, Sequence

from bot.parsing import questions
from bot.parsing.grammar import TypedEntry
from bot.parsing.meaning import Meanings
from bot.parsing.pasting.guesser import Guesser
from bot.parsing.pasting.pieces import Piece, Question
from bot.rules.sheets import SheetEntry, Stat
from bot.text.names import fold, quoted

Answers = Mapping[str, bool]  # by topic, whether the first guess is right

SPELLING = "name "  # starts the topic of a doubtful name
_SIGNED = re.compile("([+-][0-9]{1,9})(?: each turn)?")


def settle(pieces: Sequence[Piece], guesser: Guesser, answers: Answers, *, may_raise: bool) -> None:
    """Changes each doubtful piece to its answer, or else to the first guess, and notes its question.

    With `may_raise`, a signed number may be meant as a change to the one that the sheet has.
    """
    meanings = guesser.meanings
    _settle_spellings([piece for piece in pieces if piece.entry], meanings, answers)
    entries = [(piece, piece.entry) for piece in pieces if piece.entry and piece.entry.kind != "note"]
    has_plus = any(entry.value.startswith("+") for _, entry in entries)
    has_minus = any(entry.value.startswith("-") for _, entry in entries)
    has_scores = any(meanings.is_likely_score(entry) for _, entry in entries)
    for piece, entry in entries:
        if guesser.is_to_roll(entry):
            _ask_roll(piece, entry, answers)
        elif has_scores and meanings.may_be_score(entry):
            _ask_score(piece, entry, answers)
        elif piece.is_dashed and meanings.may_be_negative(entry) and re.fullmatch("[1-9][0-9]*", entry.value):
            _ask_dash(piece, entry, answers, is_likely_minus=has_plus and not has_minus)
        elif may_raise:
            _ask_raise(piece, entry, meanings, answers)


def _ask(piece: Piece, question: Question, answers: Answers, guess: str) -> bool:
    """Puts the question on the piece, and says whether its first answer holds, as it does by default."""
    piece.questions.append(question)
    if question.topic not in answers:
        piece.guesses.append(guess)
    return answers.get(question.topic, True)


def _settle_spellings(pieces: list[Piece], meanings: Meanings, answers: Answers) -> None:
    typed_entries = [TypedEntry(Stat(piece.text, ""), piece.entry) for piece in pieces if piece.entry]
    spellings = {}
    for index, name, likely in questions.doubts_in(typed_entries, meanings):
        question = Question(
            SPELLING + fold(name),
            f"Is {quoted(name)} meant to be {likely}?",
            (f"Use {likely}", "Keep as typed"),
        )
        spellings[name] = name
        if _ask(pieces[index], question, answers, f"for {quoted(name)}"):
            spellings[name] = likely
            pieces[index].is_settled = pieces[index].is_settled or len(pieces[index].guesses) < 2
    for piece, typed in zip(pieces, questions.respelt(typed_entries, meanings, spellings), strict=True):
        piece.entry = typed.entry


def _ask_roll(piece: Piece, entry: SheetEntry, answers: Answers) -> None:
    question = Question(
        "rolls", f"Shall I roll {quoted(piece.text)} for the sheet?", ("Roll it", "Leave it out")
    )
    piece.entry = None
    if _ask(piece, question, answers, "rolled when it is saved"):
        piece.entry = entry._replace(value="0")
        piece.dice = entry.value


def _ask_score(piece: Piece, entry: SheetEntry, answers: Answers) -> None:
    question = Question(
        "scores",
        f"Is {quoted(piece.text)} a score, which gives a smaller modifier, or the modifier itself?",
        ("Score", "Modifier"),
    )
    value = f"+{entry.value}"
    if _ask(piece, question, answers, f"{entry.value} taken for its score"):
        value = f"score {entry.value}"
    piece.entry = entry._replace(value=value)


def _ask_dash(piece: Piece, entry: SheetEntry, answers: Answers, *, is_likely_minus: bool) -> None:
    labels = ("Not a minus", "A minus")
    guess = "its dash is not taken for a minus"
    if is_likely_minus:
        labels = ("A minus", "Not a minus")
        guess = "its dash is taken for a minus"
    question = Question("dashes", f"Is the dash in {quoted(piece.text)} a minus?", labels)
    if _ask(piece, question, answers, guess) == is_likely_minus:
        piece.entry = entry._replace(value=f"-{entry.value}")


def _ask_raise(piece: Piece, entry: SheetEntry, meanings: Meanings, answers: Answers) -> None:
    signed = _SIGNED.fullmatch(entry.value)
    old = signed and meanings.unsigned_namesake(entry)
    if not (signed and old):
        return
    amount = int(signed[1])
    verb = "Raise"
    if amount < 0:
        verb = "Lower"
    question = Question(
        "signs",
        f"The sheet has {meanings.known.line(old)}. What does {quoted(piece.text)} do?",
        (f"{verb} it by {abs(amount)}", f"Set it to {amount}"),
    )
    if _ask(piece, question, answers, f"{signed[1]} taken for a change"):
        piece.entry = meanings.raised(old, amount)
