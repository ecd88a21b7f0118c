"""Finding a sheet's names in an expression, though they may hold spaces and operators."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from bot.text.names import UnknownName, did_you_mean, listed, named, quoted, starting_with, unaccented

SHORTEST_PREFIX = 3
_WORDS = re.compile(r"[^\W\d](?:[^-+*×/÷()<>=;#!,\[]|(?<! )-(?=[^\W\d]))*")
_NEXT_WORD = re.compile(r" (?!x\b|adv|dis)[^\W\d]", re.IGNORECASE)


class UnknownStat(UnknownName):
    """The message may list the sheet's names. Where those are secret, word a refusal from `name`."""

    def __init__(self, name: str, names: Sequence[str] = (), could_be: Sequence[str] = ()) -> None:
        if could_be:
            message = f"{quoted(name)} could be {listed(could_be, 'or')}. Type more of the name."
        else:
            hint = did_you_mean(name, names) or " Add it to the sheet, or give a number."
            message = f"The sum names {quoted(name)}, which is not on the sheet.{hint}"
        super().__init__(message)
        self.name = name
        self.could_be = tuple(could_be)


class StatNames:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._spellings: dict[str, list[str]] = {}
        for name in names:
            self._spellings.setdefault(unaccented(name), []).append(name)
        self._sorted = sorted(self._spellings)

    def whole(self, text: str, start: int) -> tuple[str, int] | None:
        """The longest name that is written out at `start`, and where it ends."""
        for begun, end in reversed(list(self._beginnings(text, start))):
            if len(found := named(text[start:end], self._spellings.get(begun, ()))) == 1:
                return found[0], end
        return None

    def shortened(self, text: str, start: int) -> tuple[str, int] | None:
        """The only name that the words at `start` begin. None if no word starts there."""
        if not (words := _WORDS.match(text, start)):
            return None
        begun, end = max(self._beginnings(text, start), key=lambda each: each[1], default=("", start))
        found = starting_with(begun, self._names) if len(begun) >= SHORTEST_PREFIX else []
        if len(found) > 1:
            raise UnknownStat(text[start:end], could_be=found)
        # `Max HP` is not short for `Max MP` with the note "HP".
        if not found or (unaccented(found[0]).startswith(begun + " ") and _NEXT_WORD.match(text, end)):
            raise UnknownStat(words[0].strip(), self._names)
        return found[0], end

    def _beginnings(self, text: str, start: int) -> Iterator[tuple[str, int]]:
        """Each run of whole words from `start` that some name begins with, unaccented, and where it ends."""
        for end in range(start + 1, len(text) + 1):
            if text[end - 1] == " " or (end < len(text) and _in_word(text[end - 1]) and _in_word(text[end])):
                continue
            begun = unaccented(text[start:end])
            at = bisect_left(self._sorted, begun)
            if at == len(self._sorted) or not self._sorted[at].startswith(begun):
                return
            yield begun, end


def _in_word(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "LNM"
