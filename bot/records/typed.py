"""Describes stats that were typed: which sheet they are for, and what came of them."""

from typing import NamedTuple

from bot.parsing.questions import NearMiss
from bot.records.log import CharacterRef, LogEntry
from bot.records.new_sheets import NewSheet
from bot.rules.sheets import Stat, System


class Edit(NamedTuple):
    """Says which sheet a text is to change, and which revision of it the typist saw."""

    sheet_id: int
    revision: int
    whole: bool  # the text replaces every entry, as the form's does


class Question(NearMiss):
    """Asks about a near miss, with what is needed to carry on once it is answered. Nothing was stored."""

    def __init__(self, miss: NearMiss, character: str, about: NewSheet | Edit) -> None:
        super().__init__(miss.name, miss.likely)
        self.character = character
        self.about = about


class SavedStats(NamedTuple):
    """Holds the entry that saved typed stats, and what to tell the typist about them."""

    logged: LogEntry
    remarks: list[str]
    offer: Stat | None  # an entry that the game's rules suggest adding


class InPlay(NamedTuple):
    """Says whom a player's commands use when they name nobody, once `new` is made. None means they ask."""

    campaign_id: int
    new: CharacterRef
    system: System
    for_rolls: CharacterRef | None  # of that game
    otherwise: CharacterRef | None
