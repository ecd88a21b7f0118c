"""The question about a new name that is close to a standard one, or to one on the sheet."""

import re
from collections.abc import Mapping, Sequence

from bot.errors import Refusal
from bot.rules import effort
from bot.rules.sheets.entries import MAIN, Entry
from bot.rules.sheets.grammar import Stat
from bot.rules.sheets.headings import near_miss
from bot.rules.sheets.meaning import Meanings
from bot.text.names import fold, quoted

Answers = Mapping[str, str]  # for each name asked about, the one chosen. Kept as typed, it is its own answer


class NearMiss(Refusal):
    """Ask, and read the text again with the answer."""

    def __init__(self, name: str, likely: str) -> None:
        super().__init__(
            f'{quoted(name)} is close to {likely}. Write {likely}, or "{name}" to keep it as typed.'
        )
        self.name = name
        self.likely = likely


def answered(
    entries: Sequence[tuple[Stat, Entry]], meanings: Meanings, answers: Answers
) -> list[tuple[Stat, Entry]]:
    """The entries with the names chosen. Raises NearMiss for the first doubt that has no answer yet."""
    chosen = {fold(typed): name for typed, name in answers.items()}
    slips = {typed: name for typed, name in chosen.items() if typed != fold(name)}
    corrected = [(stat, _corrected(entry, meanings, slips) if slips else entry) for stat, entry in entries]
    _ask([entry for _, entry in corrected], meanings, {*chosen, *meanings.exact})
    return corrected


def _corrected(entry: Entry, meanings: Meanings, slips: dict[str, str]) -> Entry:
    """Formulas and `with` follow the answer too."""
    if entry.kind == "note":
        return entry
    either = "|".join(map(re.escape, slips))
    value = re.sub(
        rf"(?i)(?<!\w)(?:{either})(?!\w)", lambda typed: slips.get(fold(typed[0]), typed[0]), entry.value
    )
    entry = entry._replace(value=value, category=slips.get(fold(entry.category), entry.category))
    if not (name := slips.get(fold(entry.name))):
        return entry
    entry = entry._replace(name=name)
    return entry if entry.kind != MAIN or entry.category else meanings.entry(name, value)


def _ask(entries: Sequence[Entry], meanings: Meanings, settled: set[str]) -> None:
    known = meanings.known
    old, standard = known.entries(), known.standard_names()
    has_categories = "talent" in known.KEYWORDS
    given = {fold(entry.name) for entry in entries}
    given_categories = {fold(_category(entry)) for entry in entries}
    categories = [*standard, *filter(None, map(_category, old))]
    attributes = () if has_categories else standard
    usual = {*map(fold, (*attributes, *meanings.FAMILIAR, *known.POOLS)), *meanings.kinds, *settled}
    for entry in entries:
        if (category := _category(entry)) and fold(category) not in settled:
            _ask_about(category, categories, given_categories)
        if entry.kind in ("talent", "note") or fold(entry.name) in usual:
            continue
        if entry.kind == MAIN and not entry.category:
            names = [*attributes, *(e.name for e in old if e.kind not in ("talent", "weapon", "note"))]
        else:
            names = [e.name for e in old if e.kind == entry.kind]
        _ask_about(entry.name, names, given)


def _ask_about(name: str, names: Sequence[str], given: set[str]) -> None:
    """Two names that are given together are meant to be two."""
    others = (other for other in names if fold(other) == fold(name) or fold(other) not in given)
    if likely := near_miss(name, others):
        raise NearMiss(name, likely)


def _category(entry: Entry) -> str:
    name = entry.name if entry.kind == "talent" else entry.category
    return name and effort.read_category(name)
