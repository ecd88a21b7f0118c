"""Which module fights each game."""

# ruff: noqa: ANN401
from collections.abc import Sequence
from typing import Any, Protocol

from bot.play.core.character import Character
from bot.play.core.exchanges import Planned, Sides
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.play.games.degree import attacks as degree
from bot.play.games.effort import attacks as effort
from bot.play.games.flux import attacks as flux
from bot.records.exchanges import Challenge, Exchange
from bot.records.log import Ask, LogEntry
from bot.rules.order import Fight, Initiative
from bot.rules.sheets import System
from bot.store.models import EntryRow


class Fighting(Protocol):
    def initiative(self, table: Table, character: Character, everyone: Sequence[Character]) -> Initiative:
        """Rolls it, or leaves its value out for the player to roll."""

    def initiative_request(self, everyone: Sequence[Character], fight: Fight, for_round: int) -> Ask | None:
        """What those players are asked."""

    def attack(self, table: Table, options: Any, manner: RollOptions) -> LogEntry:
        """Takes the module's own `AttackOptions`."""

    def plan_again(self, table: Table, challenge: Challenge, both: Sides, manner: RollOptions) -> Planned:
        """What waited for Defend, from the sheets as they are now."""

    def conclude_later(self, table: Table, exchange: Exchange, both: Sides, entry: EntryRow) -> Exchange:
        """Applies its consequences, after Defend, Reveal or Apply."""


FIGHTING: dict[System, Fighting] = {"flux": flux, "degree": degree, "effort": effort}
