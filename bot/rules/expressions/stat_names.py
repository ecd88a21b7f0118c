"""Finds a sheet's names in an expression, though they may hold spaces and operators."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.text.names import UnknownName, did_you_mean, listed, named, quoted, starting_with, unaccented

SHORTEST_PREFIX = 3
_WORDS = re.compile(r"[^\W\d](?:[^-+*×/÷()<>=;#!,\[]|(?<! )-(?=[^\W\d]))*")
_NEXT_WORD = re.compile(r" (?!x\b|adv|dis)[^\W\d]", re.IGNORECASE)


class UnknownStat(UnknownName):
    """Refuses a name that is not on the sheet, or that begins each of the stats in `could_be`.

    The message may list the sheet's names. Where those are secret, word a refusal from `name`.
    """

    def __init__(self, name: str, names: Sequence[str] = (), could_be: Sequence[str] = ()) -> None:
        if could_be:
            message = f"{quoted(name)} could be {listed(could_be, 'or')}. Type more of the name."
        else:
            hint = did_you_mean(name, names) or " Add it to the sheet, or give a number."
            message = f"The sum names {quoted(name)}, which is not on the sheet.{hint}"
        super().__init__(message)
        self.name = name
        self.could_be = tuple(could_be)


class FoundStat(NamedTuple):
    name: str  # as the sheet spells it
    end: int  # the place in the text just after it


class StatNames:
    """Indexes one sheet's names, so that they can be found in text whatever their case and accents."""

    def __init__(self, names: Sequence[str], *, whole_only: bool = False) -> None:
        self._names = names
        self._whole_only = whole_only  # no name may be shortened
        self._by_spelling: dict[str, list[str]] = {}
        for name in names:
            self._by_spelling.setdefault(unaccented(name), []).append(name)
        self._sorted_spellings = sorted(self._by_spelling)

    def find_whole(self, text: str, start: int) -> FoundStat | None:
        """Finds the longest name that is written out in full at `start`."""
        beginnings = list(self._beginnings(text, start))
        for beginning, end in reversed(beginnings):
            names = named(text[start:end], self._by_spelling.get(beginning, ()))
            if len(names) == 1:
                return FoundStat(names[0], end)
        return None

    def find_shortened(self, text: str, start: int) -> FoundStat | None:
        """Finds the only name that begins with the words at `start`, and refuses if several or none do.

        Returns None if no word starts there.
        """
        words = _WORDS.match(text, start)
        if not words:
            return None
        unknown = words[0].strip()
        beginnings = list(self._beginnings(text, start))
        if self._whole_only or not beginnings:
            raise UnknownStat(unknown, self._names)

        longest, end = beginnings[-1]
        names = starting_with(longest, self._names)
        if len(longest) < SHORTEST_PREFIX or not names:
            raise UnknownStat(unknown, self._names)
        if len(names) > 1:
            raise UnknownStat(text[start:end], could_be=names)
        # `Max HP` is not short for `Max MP` with the note "HP".
        if unaccented(names[0]).startswith(longest + " ") and _NEXT_WORD.match(text, end):
            raise UnknownStat(unknown, self._names)
        return FoundStat(names[0], end)

    def _beginnings(self, text: str, start: int) -> Iterator[tuple[str, int]]:
        """Yields each run of whole words from `start` that begins some name, unaccented, with its end."""
        for end in range(start + 1, len(text) + 1):
            if not _may_end_a_name(text, end):
                continue
            beginning = unaccented(text[start:end])
            if not self._begins_a_name(beginning):
                return
            yield beginning, end

    def _begins_a_name(self, beginning: str) -> bool:
        spellings = self._sorted_spellings
        at = bisect_left(spellings, beginning)
        return at < len(spellings) and spellings[at].startswith(beginning)


def _may_end_a_name(text: str, end: int) -> bool:
    """Says whether a name could stop at `end`, which it can't after a space or inside a word."""
    if text[end - 1] == " ":
        return False
    if end == len(text):
        return True
    return not (_is_part_of_a_word(text[end - 1]) and _is_part_of_a_word(text[end]))


def _is_part_of_a_word(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "LNM"  # a letter, a number or a mark such as an accent
