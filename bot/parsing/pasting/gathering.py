"""Gathers the snippets of a text into pieces: each entry by itself, and a run of prose as one note."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from bot.parsing.grammar import MAX_NOTE
from bot.parsing.pasting.actions import goes_on
from bot.parsing.pasting.entries import EntryFinder
from bot.parsing.pasting.guesser import Guesser
from bot.parsing.pasting.pieces import AS_A_NOTE, Piece, note_of
from bot.parsing.pasting.snippets import Snippet
from bot.rules.sheets import SheetEntry
from bot.text.headings import words_of
from bot.text.names import fold

_NAME_LABELS = ("name", "character", "character name")


def pieces_of(snippets: Sequence[Snippet], guesser: Guesser, character: str) -> list[Piece]:
    """Returns the first guess at every part of the text. `character` is the name of the sheet."""
    gatherer = _Gatherer(snippets, guesser, character)
    for snippet in snippets:
        gatherer.take(snippet)
    return gatherer.finish()


class _Gatherer:
    def __init__(self, snippets: Sequence[Snippet], guesser: Guesser, character: str) -> None:
        self._guesser = guesser
        self._meanings = guesser.meanings
        self._finder = EntryFinder(snippets, guesser)
        self._character = words_of(character)
        self._pieces: list[Piece] = []
        self._prose: Piece | None = None  # the note that more prose would go on
        self._prose_title: str | None = None  # that its lines are under. None if it has a label of its own

    def take(self, snippet: Snippet) -> None:
        if snippet.is_title:
            self._add(Piece(snippet.text, None, ["taken for a title"]))
            return
        if self._guesser.is_level(snippet.title) and not re.search("[0-9]", snippet.text):  # Novice: law
            snippet = snippet._replace(text=f"{snippet.text}: {snippet.title}", title="")
        if self._continues_action(snippet):
            return
        follows_prose = bool(self._prose and snippet.joiner)
        pieces = []
        if not self._is_known_note(snippet.text):
            pieces = self._finder.pieces_in(snippet, follows_prose=follows_prose)
        for piece in pieces:
            self._add(piece)
        if not pieces and follows_prose:
            self._go_on(snippet.joiner + snippet.text)
        elif not pieces:
            self._take_prose(snippet)

    def finish(self) -> list[Piece]:
        """Returns the pieces, with the entries that they speak of and that nothing gives."""
        self._join_maximums()
        pieces = [part for piece in self._pieces for part in _cut_to_length(piece)]
        given = {(piece.entry.kind, fold(piece.entry.name)) for piece in pieces if piece.entry}
        for piece in self._finder.implied:
            assert piece.entry
            key = (piece.entry.kind, fold(piece.entry.name))
            if key not in given and not self._meanings.has(*key):
                given.add(key)
                pieces.append(piece)
        return pieces

    def _add(self, piece: Piece) -> None:
        self._pieces.append(piece)
        self._prose = None

    def _continues_action(self, snippet: Snippet) -> bool:
        """Joins the `deals 2d6` of `action Bolt costs 1 MP, deals 2d6` to its action, and tells if it did."""
        if not self._pieces or self._guesser.is_familiar(self._meanings.split(snippet.text).heading):
            return False
        return goes_on(self._pieces[-1], snippet.text)

    def _is_known_note(self, text: str) -> bool:
        """Tells whether the text starts with the name of a note that the sheet has, and of nothing else."""
        label, colon, _ = text.partition(":")
        return bool(colon) and self._meanings.kinds.get(fold(label)) == ["note"]

    def _is_character(self, text: str) -> bool:
        return bool(self._character) and words_of(text) == self._character

    def _take_prose(self, snippet: Snippet) -> None:
        """Leaves out the character's name, or adds a line to the note under the same title, or starts one."""
        title = snippet.title
        if self._is_character(title):
            title = ""
        note = note_of(snippet.text, title)
        is_labelled = note.value != snippet.text
        if self._is_character(snippet.text) or (is_labelled and fold(note.name) in _NAME_LABELS):
            self._add(Piece(snippet.text, None, ["the character's name"]))
        elif is_labelled:
            self._start_note(snippet.text, note, None)
        elif self._prose and self._prose_title == title:
            self._go_on(f"; {snippet.text}")
        else:
            self._start_note(snippet.text, note, title)

    def _start_note(self, text: str, note: SheetEntry, title: str | None) -> None:
        piece = Piece(text, note, [AS_A_NOTE], is_loose=True)
        if self._is_known_note(text):
            piece = Piece(text, note, is_settled=True)
        if self._pieces and self._pieces[-1].entry is None and self._pieces[-1].text == note.name:
            self._pieces.pop()  # the title names the note, and so is not left out
        self._add(piece)
        self._prose = piece
        self._prose_title = title

    def _go_on(self, more: str) -> None:
        assert self._prose
        assert self._prose.entry
        self._prose.text += more
        self._prose.entry = self._prose.entry._replace(value=self._prose.entry.value + more)

    def _join_maximums(self) -> None:
        """Makes one piece of `HP 72` and `Max HP 102`."""
        headings = self._finder.headings
        unjoined = {id(typed.stat): piece for piece, typed in headings}
        for typed in self._meanings.with_maximums_joined([typed for _, typed in headings]):
            unjoined.pop(id(typed.stat)).entry = typed.entry
        for piece in unjoined.values():
            self._pieces.remove(piece)


def _cut_to_length(piece: Piece) -> Iterator[Piece]:
    """Yields the piece, or several if it is more prose than one note holds."""
    entry = piece.entry
    if not entry or not piece.is_loose or len(entry.value) <= MAX_NOTE:
        yield piece
        return
    for text in textwrap.wrap(entry.value, MAX_NOTE):
        yield Piece(text, entry._replace(value=text), [AS_A_NOTE], is_loose=True)
