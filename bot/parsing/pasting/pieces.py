"""Turns the snippets of pasted text into pieces: each an entry, a note of prose, or something left out."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.errors import Refusal
from bot.parsing.grammar import MAX_ENTRY, TypedEntry, entry_name
from bot.parsing.pasting.guesser import GEAR, Guesser
from bot.parsing.pasting.phrases import AFTER_NAME, DAMAGE, Phrase, phrases_in
from bot.parsing.pasting.snippets import Snippet
from bot.parsing.pasting.trial import Trial
from bot.rules.sheets import SheetEntry, Stat
from bot.rules.sheets.entries import MAIN
from bot.rules.sheets.quoting import reads_as_prose
from bot.text.headings import (
    DICE,
    LONE_NUMBER,
    clean_heading,
    in_round_brackets,
    split_brackets,
    without_ending,
    words_of,
)
from bot.text.names import fold, listed, quoted

LOOSE_NOTES = "Notes"  # the name of prose that has none
AS_A_NOTE = "kept as text"
_LONGEST_NOTE = MAX_ENTRY - 100  # with room for its name
_NAME_LABELS = ("name", "character", "character name")
_LABELLED = re.compile(r"([^:=]+?) ?[:=]+ ?(.+)")
_DASHED = re.compile(r"([^:=0-9]*?[^\s0-9:=+-]) ?- [0-9]")
_NUMBERED_NAME = re.compile(r"[^ ]+(?: [^0-9 ][^ ]*)* [0-9]+ ?[:=].*")  # Attack 1: 5
_SELDOM_A_VALUE = re.compile(r"- .*|\([^ ]+\)|[0-9]+(?:/[0-9]+){2,}")  # though each reads as a formula
_TIES_TO_DICE = tuple(f" {word}" for word in AFTER_NAME)
_SLASHED = re.compile(r"(\w+(?:/\w+)+):? ([0-9]+(?:/[0-9]+)+)")  # HP/MP 24/58
_COUNTED = re.compile(r"([^0-9:=]+?) [x×] ?([0-9]+)")  # Potions x3


class Question(NamedTuple):
    """Holds a doubt that has just two answers. The first is the first guess."""

    topic: str  # the pieces that share one are answered together
    text: str
    answers: tuple[str, str]


@dataclass(eq=False)
class Piece:
    """Holds a part of the text, and what it is taken for."""

    text: str
    entry: SheetEntry | None  # None if it is left out
    guesses: list[str] = field(default_factory=list)
    is_settled: bool = False  # the text itself says what it is, so a bad value is a true error
    is_dashed: bool = False
    is_loose: bool = False  # as a note, it must not take the place of another of its name
    dice: str = ""  # to be rolled for its value when it is saved
    questions: list[Question] = field(default_factory=list)
    problem: str = ""

    def keep_as_note(self, why: str) -> None:
        self.entry = note_of(self.text)
        self.guesses = [f"{AS_A_NOTE}: {why}"]
        self.is_loose = True
        self.questions = []


def note_of(text: str, title: str = "") -> SheetEntry:
    """Makes a note of prose. Its name is the label before a colon, or else the title that it is under."""
    labelled = _LABELLED.fullmatch(text)
    if labelled and _is_name(labelled[1]):
        return SheetEntry("note", clean_heading(labelled[1]), labelled[2])
    if _is_name(title):
        return SheetEntry("note", title, text)
    return SheetEntry("note", LOOSE_NOTES, text)


def pieces_of(snippets: Sequence[Snippet], guesser: Guesser, character: str) -> list[Piece]:
    """Returns the first guess at every part of the text. `character` is the name of the sheet."""
    reader = _PieceReader(snippets, guesser, character)
    for snippet in snippets:
        reader.read(snippet)
    return reader.finish()


class _PieceReader:
    def __init__(self, snippets: Sequence[Snippet], guesser: Guesser, character: str) -> None:
        self._guesser = guesser
        self._meanings = guesser.meanings
        self._character = words_of(character)
        self._pieces: list[Piece] = []
        self._implied: list[Piece] = []
        self._guessed: list[tuple[Piece, TypedEntry]] = []  # each with the heading that it had
        self._prose: Piece | None = None  # the note that more prose would go on
        self._prose_title: str | None = None  # the title of its lines, or None if it has a label of its own
        self._trial = Trial(self._meanings.known, map(self._name_in, snippets))

    def read(self, snippet: Snippet) -> None:
        if snippet.is_title:
            self._add(Piece(snippet.text, None, ["taken for a title"]))
            return
        if self._guesser.is_level(snippet.title) and not re.search("[0-9]", snippet.text):
            snippet = snippet._replace(text=f"{snippet.text}: {snippet.title}", title="")
        pieces = self._entries_in(snippet)
        for piece in pieces:
            self._add(piece)
        if not pieces:
            self._read_prose(snippet)

    def finish(self) -> list[Piece]:
        """Returns the pieces, with the entries that they speak of and that nothing gives."""
        self._join_maximums()
        pieces = [part for piece in self._pieces for part in _cut_to_length(piece)]
        given = {(piece.entry.kind, fold(piece.entry.name)) for piece in pieces if piece.entry}
        for piece in self._implied:
            assert piece.entry
            key = (piece.entry.kind, fold(piece.entry.name))
            if key not in given and not self._meanings.has(*key):
                given.add(key)
                pieces.append(piece)
        return pieces

    def _join_maximums(self) -> None:
        """Makes one piece of `HP 72` and `Max HP 102`."""
        by_stat = {id(typed.stat): piece for piece, typed in self._guessed}
        for typed in self._meanings.with_maximums_joined([typed for _, typed in self._guessed]):
            by_stat.pop(id(typed.stat)).entry = typed.entry
        for piece in by_stat.values():
            self._pieces.remove(piece)

    def _add(self, piece: Piece) -> None:
        self._pieces.append(piece)
        self._prose = None

    def _name_in(self, snippet: Snippet) -> str:
        heading, _ = snippet.exact or self._meanings.split(snippet.text)
        _, name = self._meanings.split_keyword(clean_heading(heading))
        return name

    def _entries_in(self, snippet: Snippet) -> list[Piece]:
        """Returns the entries in the snippet, or none if it is prose."""
        if snippet.exact:
            return [self._as_written(snippet.text, snippet.exact)]
        if "~~" in snippet.text or self._is_known_note(snippet.text):
            return []
        text = without_ending(snippet.text, " .}")
        stat = self._meanings.split(_with_round_labels(text))
        if self._is_in_grammar(text, stat):
            phrases = [Phrase(stat.heading, [stat.value.lstrip(":= ")])]
        else:
            phrases = self._scan(text)
        if not phrases and self._is_meant_as_entry(text, stat) and not self._is_in_prose(snippet):
            return [self._as_written(text, stat)]
        if not all(self._may_be_entry(phrase, snippet) for phrase in phrases):
            return []
        if len(phrases) == 1:
            return [self._guess(phrases[0], snippet)]
        pieces = [self._guess(phrase, snippet._replace(text=phrase.text)) for phrase in phrases]
        for piece, phrase in zip(pieces, phrases, strict=True):
            if not (piece.guesses or self._guesser.is_standard(phrase.name)):
                piece.guesses.append("one of several on its line")
        return pieces

    def _is_known_note(self, text: str) -> bool:
        """Tells whether the text starts with the name of a note that the sheet has, and of nothing else."""
        label, colon, _ = text.partition(":")
        return bool(colon) and self._meanings.kinds.get(fold(label)) == ["note"]

    def _scan(self, text: str) -> list[Phrase]:
        counted = _COUNTED.fullmatch(text)
        if counted:
            return [Phrase(counted[1], [f"{counted[2]}/{counted[2]}"])]
        slashed = _SLASHED.fullmatch(text)
        if slashed and slashed[1].count("/") == slashed[2].count("/"):
            pairs = zip(slashed[1].split("/"), slashed[2].split("/"), strict=True)
            return [Phrase(name.strip(), [value]) for name, value in pairs]
        return phrases_in(text, self._guesser.is_level)

    def _is_in_grammar(self, text: str, stat: Stat) -> bool:
        """Tells whether the split makes a good entry, and is not likelier a way to write something else."""
        name = clean_heading(stat.heading)
        if LONE_NUMBER.search(name) and not _NUMBERED_NAME.fullmatch(text):
            return False
        if re.search("[0-9]/", name) or ("=" not in text and _SELDOM_A_VALUE.fullmatch(stat.value)):
            return False
        if DICE.search(stat.value) and name.endswith(_TIES_TO_DICE) and not self._guesser.is_settled(name):
            return False
        dashed = _DASHED.match(text)
        if dashed and self._guesser.is_settled(dashed[1]):
            return False
        try:
            [typed] = self._meanings.entries([stat])
        except Refusal:
            return False
        tried = self._trial.of(typed.entry)
        has_words_after_dice = typed.entry.kind == "weapon" and tried.remarks and "[" not in text
        return tried.entry is not None and typed.entry.kind != "note" and not has_words_after_dice

    def _is_meant_as_entry(self, text: str, stat: Stat) -> bool:
        """Tells whether text that can't be read is plainly an entry, so that its fault is worth telling."""
        kind, _ = self._meanings.split_keyword(stat.heading)
        if kind == "note":
            return False
        has_keyword = kind is not None and text[0].islower()
        is_formula = "=" in text and (self._guesser.is_settled(stat.heading) or re.search("[-+*×/]", text))
        is_name_and_word = " " not in stat.value and self._guesser.is_settled(stat.heading)
        return bool(has_keyword or is_formula or is_name_and_word)

    def _is_in_prose(self, snippet: Snippet) -> bool:
        """Tells whether prose has begun on the snippet's line."""
        return bool(self._prose and snippet.joiner)

    def _may_be_entry(self, phrase: Phrase, snippet: Snippet) -> bool:
        """Tells an entry from prose that happens to hold a number."""
        if self._guesser.is_settled(phrase.name):
            return True
        if (self._is_in_prose(snippet) and self._prose_title is None) or _is_sentence(phrase.name):
            return False
        has_dice = any(map(DAMAGE.match, phrase.details))
        has_level = any(map(self._guesser.is_level, phrase.details))
        section = self._guesser.section_of(snippet.title)
        if section == "note":
            return False
        if has_dice or has_level:
            return True
        if phrase.is_value_first:
            is_listed = section not in (MAIN, GEAR)
            return is_listed or any(detail.startswith(("+", "-")) for detail in phrase.details)
        if phrase.has_stray_words and not any(map(self._guesser.is_standard, phrase.details)):
            return False
        return section != GEAR and not self._is_in_prose(snippet)

    def _as_written(self, text: str, stat: Stat) -> Piece:
        piece = Piece(text, None, is_settled=self._guesser.is_settled(stat.heading) or '"' in stat.heading)
        try:
            piece.entry = self._meanings.entries([stat])[0].entry
        except Refusal as refusal:
            piece.entry = note_of(text)
            piece.problem = getattr(refusal, "why", str(refusal))
        return piece

    def _guess(self, phrase: Phrase, snippet: Snippet) -> Piece:
        text = snippet.text
        try:
            guess = self._guesser.guess(phrase, snippet.title)
        except Refusal as refusal:
            return Piece(text, note_of(text), [f"{AS_A_NOTE}: {refusal}"], is_loose=True)
        is_titled_weapon = guess.entry.kind == self._guesser.section_of(snippet.title) == "weapon"
        has_its_category = bool(guess.entry.category) and not guess.why
        is_settled = self._guesser.is_settled(phrase.name) or is_titled_weapon or has_its_category
        piece = Piece(text, guess.entry, is_settled=is_settled, is_dashed=phrase.is_dashed)
        self._guessed.append((piece, TypedEntry(Stat(phrase.name, ""), guess.entry)))
        if guess.why:
            piece.guesses.append(guess.why)
        if phrase.details:
            piece.guesses.append(f"{listed(map(quoted, phrase.details))} left out")
        for entry in guess.implied:
            self._implied.append(Piece(entry.name, entry, [f"named beside {guess.entry.name}"]))
        return piece

    def _read_prose(self, snippet: Snippet) -> None:
        """Adds the snippet to the note before it, or starts one, or leaves out the character's name."""
        title = snippet.title
        if self._is_character(title):
            title = ""
        note = note_of(snippet.text, title)
        is_labelled = note.value != snippet.text
        if self._is_in_prose(snippet):
            self._go_on(snippet.joiner + snippet.text)
        elif self._is_character(snippet.text) or (is_labelled and fold(note.name) in _NAME_LABELS):
            self._add(Piece(snippet.text, None, ["the character's name"]))
        elif self._prose and not is_labelled and self._prose_title == title:
            self._go_on(f"; {snippet.text}")
        else:
            self._start_note(snippet.text, note)
            self._prose_title = None if is_labelled else title

    def _is_character(self, text: str) -> bool:
        return bool(self._character) and words_of(text) == self._character

    def _start_note(self, text: str, note: SheetEntry) -> None:
        piece = Piece(text, note, [AS_A_NOTE], is_loose=True)
        if self._is_known_note(text):
            piece = Piece(text, note, is_settled=True)
        if self._pieces and self._pieces[-1].entry is None and self._pieces[-1].text == note.name:
            self._pieces.pop()  # the title is not left out after all
        self._add(piece)
        self._prose = piece

    def _go_on(self, more: str) -> None:
        assert self._prose
        assert self._prose.entry
        self._prose.text += more
        self._prose.entry = self._prose.entry._replace(value=self._prose.entry.value + more)


def _is_sentence(heading: str) -> bool:
    name, _ = split_brackets(heading)
    return reads_as_prose(name)


def _is_name(text: str) -> bool:
    try:
        entry_name(clean_heading(text))
    except Refusal:
        return False
    return not re.search(r"[0-9()\[\]]", text)


def _with_round_labels(text: str) -> str:
    """Turns `Sword [Martial] 2d6` into `Sword (Martial) 2d6`. The labels in `1d8 [cold] + 3` stay square."""
    dice = DICE.search(text)
    if not dice:
        return in_round_brackets(text)
    return in_round_brackets(text[: dice.start()]) + text[dice.start() :]


def _cut_to_length(piece: Piece) -> Iterator[Piece]:
    """Yields the piece, or several if it is more prose than one note holds."""
    entry = piece.entry
    if not entry or piece.guesses != [AS_A_NOTE] or len(entry.value) <= _LONGEST_NOTE:
        yield piece
        return
    for text in textwrap.wrap(entry.value, _LONGEST_NOTE):
        yield Piece(text, entry._replace(value=text), [AS_A_NOTE], is_loose=True)
