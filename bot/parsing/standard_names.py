"""Recognises the names that a game relies on, however a sheet spells them."""

import re
from collections.abc import Mapping
from types import MappingProxyType

from bot.text.headings import words_of
from bot.text.names import by_fold, expand, fold


class StandardNames:
    """Holds one game's standard names, each with its kind of entry.

    `labels` are the game's own other names. `customary` ones are players', and less certain.
    """

    def __init__(
        self,
        kinds: Mapping[str, str],
        *,
        labels: Mapping[str, str] = MappingProxyType({}),
        customary: Mapping[str, str] = MappingProxyType({}),
    ) -> None:
        self.kinds = kinds
        self._certain = by_fold(kinds) | {fold(label): name for label, name in labels.items()}
        self._customary = customary

    def certain(self, typed: str) -> str | None:
        """Returns the standard name that was typed, as itself or by the game's own label for it."""
        return self._certain.get(fold(typed))

    def likely(self, typed: str) -> str | None:
        """Returns the standard name that was typed, or shortened, or given a customary name."""
        return (
            self.certain(typed)
            or self._customary.get(words_of(typed))
            or self.certain(expand(typed, list(self.kinds)))
            or self._without_vowels(words_of(typed))
        )

    def _without_vowels(self, typed: str) -> str | None:
        """Returns the only name that `Spd` or `Ctrl` could be short for."""
        if not re.fullmatch("[a-z][b-df-hj-np-tv-xz]{2,3}", typed):
            return None
        found = [name for name in self.kinds if re.match(r"\w*".join(typed), fold(name))]
        if len(found) == 1:
            return found[0]
        return None

    def of_kind(self, kind: str) -> list[str]:
        return [name for name, its_kind in self.kinds.items() if its_kind == kind]
