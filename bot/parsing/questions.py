"""The question about a new name that is close to a standard one, or to one on the sheet."""

import re
from collections.abc import Iterator, Mapping, Sequence

from bot.errors import Refusal
from bot.parsing.meaning import Meanings
from bot.rules import effort
from bot.rules.sheets.entries import MAIN, SheetEntry, Stat
from bot.rules.sheets.headings import held_in, near_miss
from bot.text.names import fold, quoted, slip_for

Answers = Mapping[str, str]  # for each name asked about, the one chosen, which may be itself


class NearMiss(Refusal):
    """Ask, and read the text again with the answer."""

    def __init__(self, name: str, likely: str) -> None:
        super().__init__(
            f'{quoted(name)} is close to {likely}. Write {likely}, or "{name}" to keep it as typed.'
        )
        self.name = name
        self.likely = likely


def answered(
    entries: Sequence[tuple[Stat, SheetEntry]], meanings: Meanings, answers: Answers
) -> list[tuple[Stat, SheetEntry]]:
    """The entries with the names chosen. Raises NearMiss for the first question that has no answer yet."""
    chosen = {fold(typed): name for typed, name in answers.items()}
    slips = {}
    for name, likely in _doubts([entry for _, entry in entries], meanings):
        if fold(name) not in chosen:
            raise NearMiss(name, likely)
        if fold(chosen[fold(name)]) != fold(name):
            slips[fold(name)] = chosen[fold(name)]
    return [(stat, _corrected(entry, meanings, slips) if slips else entry) for stat, entry in entries]


def in_turn(
    entries: Sequence[tuple[Stat, SheetEntry]], meanings: Meanings, answers: Sequence[bool]
) -> Answers:
    """The same text for the same sheet always gives the same questions, so a yes or no for each is enough."""
    doubts = _doubts([entry for _, entry in entries], meanings)
    return {name: likely if yes else name for yes, (name, likely) in zip(answers, doubts, strict=False)}


def _corrected(entry: SheetEntry, meanings: Meanings, slips: dict[str, str]) -> SheetEntry:
    """Formulas and `with` follow the answer too."""
    if entry.kind == "note":
        return entry
    either = "|".join(map(re.escape, slips))
    names = {
        typed: name if fold(name) in meanings.kinds else meanings.keyword(name)[1]
        for typed, name in slips.items()
    }
    value = re.sub(
        rf"(?i)(?<!\w)(?:{either})(?!\w)", lambda typed: names.get(fold(typed[0]), typed[0]), entry.value
    )
    entry = entry._replace(value=value, category=slips.get(fold(entry.category), entry.category))
    if not (name := slips.get(fold(entry.name))):
        return entry
    entry = entry._replace(name=name)
    return entry if entry.kind != MAIN or entry.category else meanings.entry(name, value)


def _doubts(entries: Sequence[SheetEntry], meanings: Meanings) -> Iterator[tuple[str, str]]:
    """Each doubtful name once, with the one that it may stand for."""
    old, standard = meanings.known.entries(), meanings.known.standard_names()
    categories = [*standard, *filter(None, map(_category, old))]
    has_categories = "talent" in meanings.known.KEYWORDS
    attributes = () if has_categories else standard
    # With no keyword, Effort takes only these. A fight looks for them by name.
    plain_stats = meanings.FAMILIAR if has_categories else ()
    usual = {*map(fold, (*attributes, *meanings.FAMILIAR, *meanings.known.POOLS)), *meanings.kinds}
    asked = set(meanings.exact)
    given, given_categories = {fold(e.name) for e in entries}, {fold(_category(e)) for e in entries}
    for entry in entries:
        checks = [(_category(entry), categories, given_categories)]
        is_new = entry.kind == MAIN and not entry.category and fold(entry.name) not in usual
        if is_new:
            names = [*attributes, *(e.name for e in old if e.kind not in ("talent", "weapon", "note"))]
            names += [*plain_stats, *meanings.known.POOLS] if has_categories else []
            checks.append((entry.name, names, given))
        elif entry.kind not in ("talent", "note") and fold(entry.name) not in usual:
            names = [e.name for e in old if e.kind == entry.kind]
            checks.append((entry.name, [*names, *(plain_stats if entry.kind == "stat" else ())], given))
        for name, names, together in checks:
            # Two names that are given together are meant to be two.
            others = (other for other in names if fold(other) == fold(name) or fold(other) not in together)
            if name and fold(name) not in asked and (likely := near_miss(name, others)):
                asked.add(fold(name))
                yield name, likely
        if is_new and standard and fold(entry.name) not in asked:
            absent = (attribute for attribute in attributes if fold(attribute) not in given)
            if likely := _with_keyword(entry.name, meanings) or held_in(entry.name, absent):
                asked.add(fold(entry.name))
                yield entry.name, likely


def _with_keyword(name: str, meanings: Meanings) -> str | None:
    """`Climbing skill` and `skil Climbing` may both be `skill Climbing`."""
    keywords, (first, *others) = meanings.known.KEYWORDS, name.split(" ")
    if not others or fold(first) in keywords:
        return None
    if (kind := keywords.get(fold(others[-1]))) and kind not in ("weapon", "note"):
        return " ".join([kind, first, *others[:-1]])
    # A short keyword is one letter from too many words.
    slip = slip_for(
        first, (word for word in keywords.values() if len(word) > 4 and word[0] == fold(first)[:1])
    )
    return slip and " ".join([slip, *others])


def _category(entry: SheetEntry) -> str:
    name = entry.name if entry.kind == "talent" else entry.category
    return name and effort.read_category(name)
