"""Remembers the labels that autocomplete has lately offered. Their numbers may change before one is sent."""

from collections.abc import Iterable

from cachetools import LRUCache
from discord.app_commands import Choice

_LABELS_REMEMBERED = 5_000


class OfferedLabels:
    """The value behind each label, for each user who was offered it."""

    def __init__(self) -> None:
        self._values: LRUCache[tuple[int, str], str] = LRUCache(_LABELS_REMEMBERED)

    def remember(self, user_id: int, choices: Iterable[Choice[str]]) -> None:
        for choice in choices:
            if choice.name != choice.value:
                self._values[user_id, choice.name] = choice.value

    def value_of(self, user_id: int, label: str) -> str | None:
        """Returns the value that the label stood for, or None if that user was not lately offered it."""
        return self._values.get((user_id, label))
