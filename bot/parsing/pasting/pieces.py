"""Describes a piece of pasted text: an entry, a note of prose, or something that is left out."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.errors import Refusal
from bot.parsing.grammar import entry_name
from bot.rules.sheets import SheetEntry
from bot.text.headings import clean_heading

AS_A_NOTE = "kept as text"
_UNNAMED = "Notes"  # the name of prose that has none
_LABELLED = re.compile(r"([^:=]+?) ?[:=]+ ?(.+)")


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
    guesses: list[str] = field(default_factory=list)  # a few words on each
    questions: list[Question] = field(default_factory=list)
    problem: str = ""  # a true error
    is_settled: bool = False  # the text itself says what it is, so a wrong value is a true error
    is_dashed: bool = False  # a dash that may be a minus leads to its value
    is_hyphenated: bool = False  # the minus of its value touches its name, and may only join the two
    is_loose: bool = False  # as a note, it gets a number rather than take the place of another of its name
    dice: str = ""  # to be rolled for its value when it is saved

    def keep_as_note(self, why: str) -> None:
        """Makes a note of a piece that can't be read, for that reason."""
        self.entry = note_of(self.text)
        self.guesses = [f"{AS_A_NOTE}: {why}"]
        self.is_loose = True
        self.questions = []


def note_of(text: str, title: str = "") -> SheetEntry:
    """Makes a note of prose. Its name is the label before a colon, or else the title that it is under."""
    labelled = _LABELLED.fullmatch(text)
    if labelled and _may_name_a_note(labelled[1]):
        return SheetEntry("note", clean_heading(labelled[1]), labelled[2])
    if _may_name_a_note(title):
        return SheetEntry("note", title, text)
    return SheetEntry("note", _UNNAMED, text)


def _may_name_a_note(text: str) -> bool:
    try:
        entry_name(clean_heading(text))
    except Refusal:
        return False
    return not re.search(r"[0-9()\[\]]", text)
