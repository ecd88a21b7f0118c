"""Lists what can be changed on a file's preview, what was guessed about each, and what else each could be."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from bot.files.headings import respelt_heading
from bot.parsing.games import READERS
from bot.play.transfers.import_plan import ImportPlan, RosterPlan
from bot.records import uploads
from bot.records.drafts import ImportDraft
from bot.records.guesses import Changing, Part
from bot.records.panel import Item
from bot.records.previews import PreviewedColumn
from bot.records.rosters import Column, ColumnUse, FileRoster
from bot.rules.sheets import BLANK, System
from bot.rules.sheets.entries import MAIN
from bot.text.decoding import ENCODINGS
from bot.text.headings import words_of
from bot.text.names import listed, quoted

_LONGEST_VALUE = 100  # of a select's option
_TEXTS_SHOWN = 5  # that depend on the encoding
_WORD_BEYOND_ASCII = re.compile(r"[^ ]{0,20}[^\x00-\x7f][^ ]{0,20}")
_USES: dict[ColumnUse, str] = {
    "name": "the characters' names",
    "system": "game",
    "npc": "who is an NPC",
    "hidden": "who is a hidden NPC",
    "format": "version of the file",
    "row numbers": "left out",
    "no heading": "left out",
    "left out": "left out",
    "empty": "empty",
}


class ImportParts:
    """Describes the columns, the game and the encoding of a draft that holds its rosters."""

    def __init__(self, draft: ImportDraft, plan: ImportPlan) -> None:
        self._draft = draft
        self._tables = [
            _TableParts(index, roster, plan.rosters[index]) for index, roster in enumerate(draft.rosters)
        ]
        self.columns: list[list[PreviewedColumn]] = []  # of each table
        for index, table in enumerate(self._tables):
            if index in draft.left_out:
                self.columns.append([])
            else:
                self.columns.append(table.columns(has_siblings=len(self._tables) > 1))
        self.of_file = [part for part in (self._encoding_part(), self._game_part()) if part]

    def changing(self, key: str) -> Changing | None:
        """Returns all that the part with that key could be, or None if there is no such part."""
        if key == uploads.ENCODING and self._encoding_part():
            return Changing(key, list(self._encoding_choices()), self._encoding())
        assumed = self._assumed_game()
        if key == uploads.GAME and assumed:
            return Changing(key, [Item(game, game.title()) for game in BLANK], assumed)
        for table, columns in zip(self._tables, self.columns, strict=True):
            for each in columns:
                if each.part.key == key:
                    return Changing(key, list(table.choices_for(each.column)), each.column.choice)
        return None

    def _assumed_game(self) -> System | None:
        return next((roster.assumed_game for roster in self._draft.rosters if roster.assumed_game), None)

    def _game_part(self) -> Part | None:
        upload = self._draft.upload
        game = self._assumed_game()
        if not upload or not game:
            return None
        guess = ""
        if not (upload.system or self._draft.choices.game):
            guess = "the file names none, and this is the campaign's"
        return Part(uploads.GAME, f"Game: {game.title()}", guess)

    def _encoding(self) -> str:
        assert self._draft.upload
        return self._draft.choices.encoding or self._draft.upload.encoding

    def _encoding_part(self) -> Part | None:
        upload = self._draft.upload
        if not upload or not upload.is_encoding_guessed:
            return None
        label = f"Encoding: {ENCODINGS.get(self._encoding(), self._encoding())}"
        if self._draft.choices.encoding:
            return Part(uploads.ENCODING, label)
        affected = listed(map(quoted, self._affected_texts())) or "its accented letters"
        return Part(uploads.ENCODING, label, guess=f"the file is not Unicode, so check {affected}")

    def _encoding_choices(self) -> Iterator[Item]:
        """Yields each encoding, with how the names would read in it."""
        sample = ", ".join(self._affected_texts()).encode(self._encoding(), "replace")
        for encoding, label in ENCODINGS.items():
            read = sample.decode(encoding, "replace")
            yield Item(encoding, label, "".join(filter(str.isprintable, read)))

    def _affected_texts(self) -> list[str]:
        """Returns the first few names that the encoding matters to, and then other words."""
        affected = (text for text in self._texts() if not text.isascii())
        return list(dict.fromkeys(islice(affected, 10 * _TEXTS_SHOWN)))[:_TEXTS_SHOWN]

    def _texts(self) -> Iterator[str]:
        yield from (row.character.name for row in self._draft.rows())
        for roster in self._draft.rosters:
            yield from roster.without_game
            yield from (column.title for column in roster.columns.values())
        for row in self._draft.rows():
            for note in row.character.sheet.notes.values():
                if not note.isascii():
                    yield from _WORD_BEYOND_ASCII.findall(note)


class _TableParts:
    """Describes one table's columns, going by how its rows read on the sheets that they are for."""

    def __init__(self, index: int, roster: FileRoster, plan: RosterPlan) -> None:
        self._index = index
        self._roster = roster
        self._new_columns = plan.new_columns
        self._doubts = plan.doubts()
        self._system = next((row.character.sheet.system for row in roster.rows), roster.assumed_game)
        self._has_one_game = len({row.character.sheet.system for row in roster.rows}) == 1
        self._filled_columns: set[int] = set()
        self._bad: dict[int, list[str]] = defaultdict(list)  # by column, the places of the rows
        self._noted: dict[int, list[str]] = defaultdict(list)  # by column, the characters' names
        for planned in plan.planned():
            row = planned.read
            self._filled_columns.update(row.cells or ())
            for column in (*row.faults, *row.bad_columns):
                self._bad[column].append(row.place)
            for column in row.noted_columns:
                self._noted[column].append(row.character.name)

    def columns(self, *, has_siblings: bool) -> list[PreviewedColumn]:
        """Returns each column. Until a game is chosen, only the names can be told."""
        columns = []
        for index, column in self._roster.columns.items():
            if not self._system and column.use == "empty":
                continue
            becomes = self._becomes(index, column)
            label = f"{column.title}: {becomes}"
            if has_siblings:
                label = f"{label} ({self._roster.title})"
            problem = ""
            if index in self._bad:
                problem = f"It has an error in {listed(self._bad[index], most=3)}."
            part = Part(uploads.column_key(self._index, index), label, self._guess(index, column), problem)
            columns.append(PreviewedColumn(column, becomes, part))
        return columns

    def choices_for(self, column: Column) -> Iterator[Item]:
        """Yields all that the column could be."""
        doubt = self._doubt_about(column)
        respelt = ""
        if doubt:
            respelt = respelt_heading(column.heading, *doubt)
            if len(uploads.HEADED + respelt) <= _LONGEST_VALUE:
                yield Item(uploads.HEADED + respelt, respelt, "The name that it is close to")
        if self._system:
            yield from _kind_choices(self._system)
        else:
            yield Item(f"{uploads.OF_KIND}note", "Note")
        yield Item(uploads.NAMES, "The characters' names")
        yield Item(uploads.LEFT_OUT, "Leave it out")
        if column.choice:
            yield Item(uploads.AS_FIRST_READ, "As it was first read")
        if self._system:
            for name in READERS[self._system].MEANINGS.STANDARD.kinds:
                if name != respelt:
                    yield Item(uploads.HEADED + name, name, "A standard name")

    def _is_settled_by_sheets(self, index: int, column: Column) -> bool:
        """Tells whether every sheet has the column's name already, so that its guessed kind is not used."""
        return bool(column.guess) and index in self._filled_columns and index not in self._new_columns

    def _becomes(self, index: int, column: Column) -> str:
        if column.use in _USES:
            return _USES[column.use]
        if self._is_settled_by_sheets(index, column):
            return "as on the sheets"
        if column.has_new_name or column.choice.startswith(uploads.HEADED):
            return f"read as {column.heading}"
        if column.kind is None or not self._has_one_game:
            return "entry"
        assert self._system
        kind = BLANK[self._system].KINDS.get(column.kind, "entry")
        if column.category:
            return f"{kind} ({column.category})"
        return kind

    def _guess(self, index: int, column: Column) -> str:
        guesses = []
        doubt = self._doubt_about(column)
        if doubt:
            guesses.append(f"as typed, but may mean {doubt[1]}")
        elif column.guess and not self._is_settled_by_sheets(index, column):
            guesses.append(column.guess)
        if index in self._noted:
            guesses.append(f"a note for {listed(self._noted[index], most=5)}, where it can't be read")
        return "; ".join(guesses)

    def _doubt_about(self, column: Column) -> tuple[str, str] | None:
        """Returns the doubtful name in the column's heading, and the one that it may be a slip for."""
        if column.choice or column.use not in ("entry", "stat", "pool"):
            return None
        name, _, category = column.heading.partition("(")
        parts = [column.heading, name, category]
        if column.kind:
            parts.append(name.partition(" ")[2])  # without its keyword
        words = set(map(words_of, parts))
        for typed, likely in self._doubts.items():
            if words_of(typed) in words:
                return typed, likely
        return None


def _kind_choices(system: System) -> Iterator[Item]:
    """Yields the game's kinds of entry. One that needs a category comes once for each."""
    categories = READERS[system].MEANINGS.CATEGORIES
    for kind, word in BLANK[system].KINDS.items():
        if kind == MAIN and categories:
            for category in categories:
                yield Item(uploads.IN_CATEGORY + category, f"{word.capitalize()} ({category})")
        else:
            yield Item(uploads.OF_KIND + kind, word.capitalize())
