"""One screen of the panel. It is built in the same way to be drawn and to take a tap."""

from base64 import urlsafe_b64encode
from collections.abc import Callable, Mapping
from hashlib import blake2s
from typing import NamedTuple

from bot.records.panel import NONE, Item, Menu, Move, Result
from bot.text.names import fold


class Offer(NamedTuple):
    move: Move
    run: Callable[[], Result] | None  # None if it opens a screen
    reads: str  # the letters of the menus that it depends on


class Screen:
    def __init__(self, name: str, wanted: Mapping[str, str]) -> None:
        self.name = name
        self.prompt = ""
        self.menus: dict[str, Menu] = {}
        self.offers: dict[str, Offer] = {}
        self._wanted = wanted

    def menu(self, letter: str, name: str, items: list[Item], default: str = NONE) -> str:
        """Adds a select, and returns its value: the one wanted, if that is still among the items."""
        wanted = self._wanted.get(letter)
        chosen = wanted if wanted and any(item.value == wanted for item in items) else default
        if items:
            self.menus[letter] = Menu(letter, name, items, chosen)
        return chosen

    def offer(self, kind: str, label: str, run: Callable[[], Result] | None, reads: str = "") -> None:
        key = key_of(kind, label)
        self.offers[key] = Offer(Move(key, label, kind, opens=run is None), run, reads)

    @property
    def chosen(self) -> dict[str, str]:
        return {letter: menu.chosen for letter, menu in self.menus.items()}


def key_of(kind: str, name: str) -> str:
    """Short enough for a control's id, and the same however the rest of the sheet changes."""
    return urlsafe_b64encode(blake2s(f"{kind} {fold(name)}".encode(), digest_size=6).digest()).decode()
