"""Lists each game's reader of typed entries."""

from typing import Any

from bot.parsing.games.degree import DegreeReader
from bot.parsing.games.effort import EffortReader
from bot.parsing.games.flux import FluxReader
from bot.parsing.reader import SheetReader
from bot.rules.sheets import System

READERS: dict[System, type[SheetReader[Any]]] = {
    "flux": FluxReader,
    "degree": DegreeReader,
    "effort": EffortReader,
}
