"""Which module fills the panel for each game."""

# ruff: noqa: ANN401
from typing import Any, Protocol

from bot.play.core.character import Character
from bot.play.core.new_request import RequestOptions
from bot.play.core.screen import Screen
from bot.play.core.table import Table
from bot.play.games.degree import panel as degree
from bot.play.games.effort import panel as effort
from bot.play.games.flux import panel as flux
from bot.play.panel.characters import PanelCharacters
from bot.rules.sheets import System


class Tapping(Protocol):
    def offer_rolls(self, table: Table, screen: Screen, character: Character, cast: PanelCharacters) -> None:
        """The menus and moves of the main screen, or of one that a move opens."""

    def offer_requests(
        self, table: Table, screen: Screen, asked: list[Character], call: RequestOptions
    ) -> None:
        """What a GM can ask of them."""

    def is_still_asked(self, table: Table, asked: Any, character: Character) -> bool:
        """False if an open request has lost its point, so that nobody is reminded of it."""


TAPPING: dict[System, Tapping] = {"flux": flux, "degree": degree, "effort": effort}
