"""Finds the doubts in pasted entries that have just two answers, and reads each entry as it is answered."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from bot.parsing import questions
from bot.parsing.grammar import TypedEntry
from bot.parsing.meaning import Meanings
from bot.parsing.pasting.guesser import Guesser
from bot.parsing.pasting.pieces import Piece, Question
from bot.rules.sheets import SheetEntry, Stat
from bot.rules.sheets.entries import ACTION_KINDS, MAIN
from bot.text.names import fold, quoted

Answers = Mapping[str, bool]  # by topic, whether the first guess is right
NO_ANSWERS: Answers = MappingProxyType({})

_SIGNED = re.compile("([+-]?) ?([0-9]{1,9})(?: each turn)?(?: recovers .*)?")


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
    are_all_hyphenated = len(entries) > 1 and not any(_is_apart(piece, entry) for piece, entry in entries)
    for piece, entry in entries:
        old = None
        if may_raise:
            old = _old_entry(entry, meanings)
        if guesser.is_to_roll(entry):
            _ask_roll(piece, entry, answers)
        elif has_scores and meanings.may_be_score(entry):
            _ask_score(piece, entry, answers)
        elif old:
            _ask_raise(piece, entry._replace(kind=old.kind), old, meanings, answers)
        elif piece.is_hyphenated and not has_plus:
            _ask_dash(piece, entry, answers, is_likely_minus=not are_all_hyphenated)
        elif piece.is_dashed and meanings.may_be_negative(entry) and re.fullmatch("[1-9][0-9]*", entry.value):
            _ask_dash(piece, entry, answers, is_likely_minus=has_plus and not has_minus)


def _is_apart(piece: Piece, entry: SheetEntry) -> bool:
    """Tells whether the entry is a number that no hyphen joins to its name."""
    return entry.kind not in ACTION_KINDS and not piece.is_hyphenated


def _old_entry(entry: SheetEntry, meanings: Meanings) -> SheetEntry | None:
    """Returns the sheet's entry that the number may be a change to. `Axe +1` may mean the weapon."""
    if entry.kind == MAIN and entry.value.startswith(("+", "-")) and not meanings.kinds_of(entry.name):
        return meanings.unsigned_namesake(entry._replace(kind="weapon"))
    return meanings.unsigned_namesake(entry)


def spelling_topic(name: str) -> str:
    """Returns the topic of the question about a doubtful name."""
    return f"name {fold(name)}"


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
            spelling_topic(name),
            f"Is {quoted(name)} meant to be {likely}?",
            (f"Use {likely}", "Keep as typed"),
        )
        spellings[name] = name
        if _ask(pieces[index], question, answers, f"for {quoted(name)}"):
            spellings[name] = likely
            if typed_entries[index].entry.kind == MAIN:  # the name that it stands for says what it is
                pieces[index].is_settled = True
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
    value = entry.value.removeprefix("-")
    is_minus = is_likely_minus
    if not _ask(piece, question, answers, guess):
        is_minus = not is_likely_minus
    if is_minus:
        value = f"-{value}"
    piece.entry = entry._replace(value=value)


def _ask_raise(
    piece: Piece, entry: SheetEntry, old: SheetEntry, meanings: Meanings, answers: Answers
) -> None:
    """Asks whether a number with a sign or after a dash changes the old value, or takes its place."""
    number = _SIGNED.fullmatch(entry.value)
    if not number or not (number[1] or piece.is_dashed):
        return
    sign, digits = number.groups()
    text = f"The sheet has {meanings.known.line(old)}. What does {quoted(piece.text)} do?"
    change = f"Lower it by {digits}"
    if sign == "+":
        change = f"Raise it by {digits}"
    if sign:
        question = Question("signs", text, (change, f"Set it to {int(sign + digits)}"))
        is_change = _ask(piece, question, answers, f"{sign}{digits} taken for a change")
    else:
        question = Question("dashed changes", text, (f"Set it to {digits}", change))
        is_change = not _ask(piece, question, answers, "its dash is not taken for a minus")
    piece.entry = entry
    if is_change:
        piece.entry = meanings.raised(old, int((sign or "-") + digits))
