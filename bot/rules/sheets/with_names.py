"""Matches and formats the two names after a `with`, as in `2d8 with Agility and Picks`."""

import re
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType

from bot.text.names import by_fold, fold

NamePair = tuple[str | None, str | None]  # a name of the first kind and one of the second


class WithNames:
    """Holds the names that may follow `with` on one sheet. They are of two kinds, such as quality and tool.

    Formatting needs the matching too, since it adds keywords only where the names would not read back.
    """

    def __init__(
        self, names_by_kind: Mapping[str, Iterable[str]], *, short: Mapping[str, str] = MappingProxyType({})
    ) -> None:
        """Takes the names of two kinds, the first kind first. `short` has abbreviations for the first."""
        first, second = names_by_kind
        self.first_kind = first
        self.second_kind = second
        self._names = {kind: by_fold(names) for kind, names in names_by_kind.items()}
        self._short = {typed: name for typed, name in short.items() if typed not in self._names[second]}
        self._with_keywords = re.compile(f"{first} (.+?)(?: and {second} (.+))?|{second} (.+)")

    def all_names(self) -> list[str]:
        return [*self._names[self.first_kind].values(), *self._names[self.second_kind].values()]

    def text(self, first: str | None, second: str | None, written: Callable[[str], str] = str) -> str:
        """Formats what follows `with`, using keywords only where the names alone would not read back.

        `written` may put a name in quotation marks.
        """
        names = {}
        if first:
            names[self.first_kind] = first
        if second:
            names[self.second_kind] = second
        text = " and ".join(names.values())
        if text and self.readings(fold(text)) != {(first, second)}:
            return " and ".join(f"{kind} {written(name)}" for kind, name in names.items())
        return " and ".join(map(written, names.values()))

    def readings(self, folded: str) -> set[NamePair]:
        """Returns every way to read the folded text, since a name may itself hold an "and"."""
        by_keywords = self._read_by_keywords(folded)
        if by_keywords:
            return {by_keywords}
        found: set[NamePair] = {(self._first_named(folded), None), (None, self._second_named(folded))}
        for joint in re.finditer(" (?=and )", folded):
            left = folded[: joint.start()]
            right = folded[joint.start() + len(" and ") :]
            found.add(self._read_in_either_order(left, right))
        return found - {(None, None)}

    def _read_by_keywords(self, folded: str) -> NamePair | None:
        """Reads `quality Agility and tool Picks`, if the sheet has each name that is given so."""
        match = self._with_keywords.fullmatch(folded)
        if not match:
            return None
        typed_first = match[1]
        typed_second = match[2] or match[3]
        first = self._names[self.first_kind].get(typed_first)
        second = self._names[self.second_kind].get(typed_second)
        if (typed_first and not first) or (typed_second and not second):
            return None
        return first, second

    def _read_in_either_order(self, left: str, right: str) -> NamePair:
        for typed_first, typed_second in ((left, right), (right, left)):
            first = self._first_named(typed_first)
            second = self._second_named(typed_second)
            if first and second:
                return first, second
        return None, None

    def _first_named(self, folded: str) -> str | None:
        return self._named(self.first_kind, folded) or self._short.get(folded)

    def _second_named(self, folded: str) -> str | None:
        return self._named(self.second_kind, folded)

    def _named(self, kind: str, folded: str) -> str | None:
        names = self._names[kind]
        return names.get(folded.removeprefix(f"{kind} ")) or names.get(folded)
