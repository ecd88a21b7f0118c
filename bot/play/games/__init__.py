"""Which module plays each game. Shared use cases look a game up here, and never branch on it."""

# ruff: noqa: ANN401
from typing import Any, Protocol

from bot.play.core.character import Character
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.play.games.degree import rolls as degree
from bot.play.games.effort import rolls as effort
from bot.play.games.flux import rolls as flux
from bot.records.log import LogEntry
from bot.rules.sheets import System
from bot.store.models import EntryRow


class Game(Protocol):
    """Each function takes that game's own record."""

    def answer(self, table: Table, asked: Any, manner: RollOptions, character: Character) -> LogEntry:
        """Rolls what a request asks for."""

    def settle_held(self, table: Table, roll: Any, character: Character, entry: EntryRow) -> Any:
        """Applies the consequences that waited for Reveal or Apply, and returns the roll with them."""


GAMES: dict[System, Game] = {"flux": flux, "degree": degree, "effort": effort}
