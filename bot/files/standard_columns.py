"""Gives a column the standard name that its heading is, or likely stands for, as pasted text gets it."""

from collections.abc import Iterable, Mapping

from bot import limits
from bot.errors import Refusal
from bot.files.headings import entry_under, renamed, respelt_heading
from bot.files.samples import SampleCell
from bot.parsing.games import READERS
from bot.parsing.grammar import TypedEntry
from bot.parsing.meaning import Meanings
from bot.parsing.questions import doubts_in
from bot.records.rosters import Column
from bot.records.uploads import OF_KIND
from bot.rules.sheets import BLANK, Stat, System
from bot.rules.sheets.entries import ACTION_KINDS
from bot.text.headings import clean_heading
from bot.text.names import fold

Samples = Mapping[int, list[SampleCell]]

_CLOSEST_NAME = "the name that it is closest to"


class StandardColumns:
    """Hands out one game's standard names to the columns of a table, each name once."""

    def __init__(self, system: System, labels: Iterable[str]) -> None:
        self._system = system
        self._meanings = _meanings_of(system)
        self._given = {fold(_cleaned(label)) for label in labels}

    def standard_name(self, heading: str) -> str | None:
        """Returns the standard name that the heading is, or likely stands for."""
        return self._meanings.STANDARD.likely(_cleaned(heading))

    def as_standard(self, column: Column) -> Column | None:
        """Returns the column under its standard name, or None if it has none or another column has that."""
        name = self.standard_name(column.heading)
        if not name:
            return None
        entry = entry_under(column.heading, SampleCell(self._system, "1"))
        is_read_so = entry is not None and fold(entry.name) == fold(name)
        if not is_read_so and fold(name) in self._given:
            return None
        self._given.add(fold(name))
        if not (is_read_so or self._meanings.STANDARD.certain(_cleaned(column.heading))):
            column = column.replace(guess=_CLOSEST_NAME)
        return renamed(column, name, self._system)


def mend_spellings(columns: dict[int, Column], system: System) -> None:
    """Renames each column whose heading is likely a slip, and marks it as a guess."""
    indexes = []
    typed_entries = []
    for index, column in columns.items():
        entry = entry_under(_heading_to_check(column), SampleCell(system, "1"))
        if entry and column.use in ("entry", "stat") and column.kind not in ACTION_KINDS:
            indexes.append(index)
            typed_entries.append(TypedEntry(Stat(column.heading, "1"), entry))
    for place, typed, likely in doubts_in(typed_entries, _meanings_of(system)):
        column = columns[indexes[place]]
        if not column.choice:
            heading = respelt_heading(_heading_to_check(column), typed, likely)
            column = column.replace(use="entry", guess=_CLOSEST_NAME, has_sure_kind=False)
            columns[indexes[place]] = renamed(column, heading, system)


def mark_scores(columns: dict[int, Column], samples: Samples, system: System) -> None:
    """Reads the columns of modifiers as scores, if none of their numbers has a sign and some are high."""
    meanings = _meanings_of(system)
    entries = {}
    for index, column in columns.items():
        usual = entry_under(column.heading, SampleCell(system, "1"))
        if column.use == "entry" and usual and meanings.may_be_score(usual):
            entries[index] = [usual._replace(value=cell.text) for cell in samples.get(index, [])]
    every = [entry for found in entries.values() for entry in found]
    if not any(map(meanings.is_likely_score, every)) or any(entry.value[0] in "+-−" for entry in every):
        return
    for index in entries:
        column = columns[index]
        if not column.choice.startswith(OF_KIND):
            column = column.with_guess("its numbers are taken for scores")
            columns[index] = column.replace(heading=f"{column.heading} score", holds_scores=True)


def _heading_to_check(column: Column) -> str:
    """Returns the heading without a keyword that was only guessed from the numbers."""
    if column.use == "stat":
        return column.label
    return column.heading


def _cleaned(heading: str) -> str:
    """Returns the heading without its marks, or "" if it can't be a name."""
    try:
        return clean_heading(heading[: 2 * limits.NAME])
    except Refusal:
        return ""


def _meanings_of(system: System) -> Meanings:
    return READERS[system].MEANINGS(BLANK[system], ())
