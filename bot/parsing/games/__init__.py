"""Each game's reader."""

from typing import Any

from bot.parsing.games.degree import DegreeReader
from bot.parsing.games.effort import EffortReader
from bot.parsing.games.flux import FluxReader
from bot.parsing.reader import Reader
from bot.rules.sheets import System

READERS: dict[System, type[Reader[Any]]] = {
    "flux": FluxReader,
    "degree": DegreeReader,
    "effort": EffortReader,
}
