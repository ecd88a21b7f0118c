"""Describes what came of saving typed stats."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.records.log import CharacterRef, LogEntry
from bot.records.panel import Item
from bot.rules.sheets import Stat, System


class NewName(NamedTuple):
    """Holds an entry that was saved as a new attribute, and what else it could be."""

    name: str
    choices: Sequence[Item]


class SavedStats(NamedTuple):
    """Holds the entry that saved typed stats, and what to tell the typist about them."""

    logged: LogEntry | None  # None if dice were rolled, and came to what the sheet had
    remarks: list[str]
    offer: Stat | None  # an entry that the game's rules suggest adding
    roll: LogEntry | None = None  # of the values that were given as dice
    new_names: Sequence[NewName] = ()


class InPlay(NamedTuple):
    """Says whom a player's commands use when they name nobody, once `new` is made. None means they ask."""

    campaign_id: int
    new: CharacterRef
    system: System
    for_rolls: CharacterRef | None  # of that game
    otherwise: CharacterRef | None
