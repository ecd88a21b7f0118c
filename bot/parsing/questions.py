"""Asks about a new name that is close to a standard one, or to one on the sheet, and applies the answer."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.errors import Refusal
from bot.parsing.grammar import TypedEntry
from bot.parsing.keywords import own_keywords
from bot.parsing.meaning import Meanings
from bot.rules.sheets import SheetEntry
from bot.rules.sheets.entries import MAIN
from bot.text.names import fold, quoted
from bot.text.spelling import held_in, near_miss, slip_for

Spellings = Mapping[str, str]  # for each name asked about, the one chosen, which may be itself


class Doubt(NamedTuple):
    """Holds a name, and the one that it may stand for."""

    place: int  # of its first entry
    name: str
    likely: str


class NearMiss(Refusal):
    """Says that a name is doubtful. Ask about it, and read the text again with the answer."""

    def __init__(self, name: str, likely: str) -> None:
        super().__init__(
            f'{quoted(name)} is close to {likely}. Write {likely}, or "{name}" to keep it as typed.'
        )
        self.name = name
        self.likely = likely


def respelt(
    typed_entries: Sequence[TypedEntry], meanings: Meanings, spellings: Spellings
) -> list[TypedEntry]:
    """Returns the entries with the names chosen, and each of the game's own labels as its standard name.

    Raises NearMiss for the first doubt with no answer yet.
    """
    chosen = {fold(typed): name for typed, name in spellings.items()}
    finder = _DoubtFinder(typed_entries, meanings)
    corrections = finder.certain_names()
    for _, name, likely in finder.doubts():
        typed = fold(name)
        if typed not in chosen:
            raise NearMiss(name, likely)
        if fold(chosen[typed]) != typed:
            corrections[typed] = chosen[typed]
    if not corrections:
        return list(typed_entries)
    return [TypedEntry(stat, _corrected(entry, meanings, corrections)) for stat, entry in typed_entries]


def doubts_in(typed_entries: Sequence[TypedEntry], meanings: Meanings) -> list[Doubt]:
    """Returns each doubtful name once, in the order of the entries."""
    return list(_DoubtFinder(typed_entries, meanings).doubts())


def _corrected(entry: SheetEntry, meanings: Meanings, corrections: Spellings) -> SheetEntry:
    """Corrects the entry's name and category, and the names in its formula or after its `with`."""
    if entry.kind == "note":
        return entry
    value = _corrected_value(entry.value, meanings, corrections)
    entry = entry._replace(value=value, category=corrections.get(fold(entry.category), entry.category))
    name = corrections.get(fold(entry.name))
    if not name:
        return entry
    if entry.kind == MAIN and not entry.category:  # the right name may be of another kind
        return meanings.standard_entry(name, value)
    return entry._replace(name=name)


def _corrected_value(value: str, meanings: Meanings, corrections: Spellings) -> str:
    def right_name(typed: re.Match[str]) -> str:
        heading = corrections.get(fold(typed[0]))
        if heading is None:
            return typed[0]
        if fold(heading) in meanings.kinds:
            return heading
        _, name = meanings.split_keyword(heading)
        return name

    either = "|".join(map(re.escape, corrections))
    return re.sub(rf"(?i)(?<!\w)(?:{either})(?!\w)", right_name, value)


class _DoubtFinder:
    """Finds the doubtful names among entries that are given together."""

    def __init__(self, typed_entries: Sequence[TypedEntry], meanings: Meanings) -> None:
        self._meanings = meanings
        self._entries = [typed.entry for typed in typed_entries]
        known_categories = [meanings.category_of(entry) for entry in meanings.known_entries]
        self._categories = [*meanings.CATEGORIES, *(category for category in known_categories if category)]
        self._given_names = {fold(entry.name) for entry in self._entries}
        self._given_categories = {fold(meanings.category_of(entry)) for entry in self._entries}
        self._short_forms: dict[str, str] = {}  # by standard name, the first name that stands for it
        for entry in self._entries:
            if entry.kind != MAIN or entry.category:
                continue
            likely = meanings.STANDARD.likely(entry.name)
            if likely and fold(likely) not in self._given_names:
                self._short_forms[likely] = entry.name
                self._given_names.add(fold(likely))
        self._settled = set(meanings.exact)  # the folded names that are quoted, or have been asked about

    def certain_names(self) -> dict[str, str]:
        """Returns the standard name of each new entry that surely has one, and that the grammar misses."""
        standard = self._meanings.STANDARD
        names = {}
        for entry in self._entries:
            typed = fold(entry.name)
            name = standard.certain(entry.name)
            if not name or entry.kind != MAIN or entry.category or not self._is_new(entry.name):
                continue
            is_label = fold(name) != typed
            if self._short_forms.get(name) == entry.name or (not is_label and standard.kinds[name]):
                names[typed] = name
        return names

    def doubts(self) -> Iterator[Doubt]:
        """Yields each doubtful name once."""
        for place, entry in enumerate(self._entries):
            category = self._meanings.category_of(entry)
            if category and fold(category) not in self._settled:
                likely = _near_miss_among(category, self._categories, self._given_categories)
                if likely:
                    self._settled.add(fold(category))
                    yield Doubt(place, category, likely)
            if entry.name and self._is_new(entry.name):
                likely = self._likely_name(entry)
                if likely:
                    self._settled.add(fold(entry.name))
                    self._given_names.add(fold(likely))
                    yield Doubt(place, entry.name, likely)

    def _candidates_for(self, name: str) -> Iterator[str]:
        """Yields what a name with no keyword may be a slip for. Deception is none for Perception."""
        for other in self._meanings.names_without_keyword():
            if fold(other) in self._meanings.kinds or fold(other)[0] == fold(name)[0]:
                yield other

    def _is_new(self, name: str) -> bool:
        return fold(name) not in self._settled and fold(name) not in self._meanings.kinds

    def _likely_name(self, entry: SheetEntry) -> str | None:
        """Returns the heading that the entry's name may be a slip for, or None."""
        meanings = self._meanings
        if entry.kind == "note" or meanings.STANDARD.certain(entry.name):
            return None
        if entry.kind != MAIN or entry.category:
            return _near_miss_among(entry.name, meanings.names_of_kind(entry.kind), self._given_names)
        likely = meanings.STANDARD.likely(entry.name)
        if likely and self._short_forms.get(likely) == entry.name:
            return likely
        likely = _near_miss_among(entry.name, self._candidates_for(entry.name), self._given_names)
        if likely or not own_keywords(meanings.known):
            return likely
        absent = [name for name in meanings.ATTRIBUTES if fold(name) not in self._given_names]
        return _with_keyword_mended(entry.name, meanings) or held_in(entry.name, absent)


def _near_miss_among(name: str, candidates: Iterable[str], given: set[str]) -> str | None:
    """Finds a near miss, but none among `given`: two names that are given together are meant to be two."""
    others = [other for other in candidates if fold(other) == fold(name) or fold(other) not in given]
    return near_miss(name, others)


def _with_keyword_mended(name: str, meanings: Meanings) -> str | None:
    """Turns `Climbing skill` or `skil Climbing` into `skill Climbing`. Returns None for any other name."""
    keywords = meanings.known.KEYWORDS
    words = name.split(" ")
    if len(words) == 1 or fold(words[0]) in keywords:
        return None
    kind = keywords.get(fold(words[-1]))
    if kind and kind not in ("weapon", "note"):
        return " ".join([kind, *words[:-1]])
    # A short keyword is one letter from too many words.
    candidates = [word for word in keywords.values() if len(word) > 4 and word[0] == fold(words[0])[:1]]
    kind = slip_for(words[0], candidates)
    if kind:
        return " ".join([kind, *words[1:]])
    return None
