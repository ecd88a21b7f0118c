"""One screen of the panel. It is built in the same way to be drawn and to take a tap."""

from base64 import urlsafe_b64encode
from collections.abc import Callable, Mapping
from hashlib import blake2s
from typing import Any, NamedTuple

from bot.play.core.rolls import NewRoll
from bot.records.panel import NONE, Item, Menu, Move, Result
from bot.text.names import fold

# What a tap on a move does. For a roll it only describes that roll, and the panel then makes it.
OnTap = Callable[[], Result | NewRoll[Any]]


class OfferedMove(NamedTuple):
    """A button of the screen, with what a tap on it does."""

    move: Move
    on_tap: OnTap | None  # None if it opens another screen
    reads: str  # the letters of the menus that it depends on


class Screen:
    """Gathers a screen's menus, which are selects, and its moves, which are buttons.

    Each menu has a letter, by which posted controls and the panel's memory know it.
    """

    def __init__(self, name: str, wanted: Mapping[str, str]) -> None:
        self.name = name
        self.prompt = ""  # the question that any screen but the main one asks
        self.menus: dict[str, Menu] = {}
        self.offers: dict[str, OfferedMove] = {}
        self._wanted = wanted

    def menu(self, letter: str, name: str, items: list[Item], default: str = NONE) -> str:
        """Adds a select, and returns its value: the one wanted, if that is still among the items."""
        chosen = self._wanted.get(letter, default)
        if not any(item.value == chosen for item in items):
            chosen = default
        if items:
            self.menus[letter] = Menu(letter, name, items, chosen)
        return chosen

    def offer(self, kind: str, label: str, on_tap: OnTap | None, reads: str = "") -> None:
        """Adds a button, which depends on the menus whose letters are in `reads`.

        Its `kind` tells apart two moves of one label. `ui/panel/pages.py` also places and draws a move by
        its kind, if that is "attack", "stat", "standard" (a stat that the sheet does not list) or "saved".
        """
        key = key_of(kind, label)
        self.offers[key] = OfferedMove(Move(key, label, kind, opens=on_tap is None), on_tap, reads)

    @property
    def chosen(self) -> dict[str, str]:
        """Each menu's value, by its letter."""
        return {letter: menu.chosen for letter, menu in self.menus.items()}


def key_of(kind: str, name: str) -> str:
    """Returns a move's key, which fits in a control's id and stays the same as the sheet changes."""
    digest = blake2s(f"{kind} {fold(name)}".encode(), digest_size=6).digest()
    return urlsafe_b64encode(digest).decode()
