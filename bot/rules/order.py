"""The order of turns in a fight, which is the same in every game.

Nothing here is a position in a list. Each fighter remembers its own last turn, so that adding, removing or
reordering the others can't make it lose a turn or take a second.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from pydantic import Field

from bot.rules.document import Document
from bot.rules.sheets import System
from bot.text.names import fold

MAX_INITIATIVE = 10**12


class Fight(Document):
    system: System
    round: int = Field(default=1, ge=1, le=1_000_000_000)
    started_in: int = 0  # this and the next are entry numbers
    last_next: int | None = None

    @property
    def step(self) -> int:
        """Changes with each Next and Back, so that a tap on an older tracker is noticed."""
        return self.last_next or self.started_in

    def without_log(self) -> Self:
        """For an export, whose entry numbers would mean nothing where it is imported."""
        return self.replace(started_in=0, last_next=None)


class Initiative(Document):
    value: int | None = Field(default=None, ge=-MAX_INITIATIVE, le=MAX_INITIATIVE)  # None until rolled
    stat: int = Field(default=0, ge=-MAX_INITIATIVE, le=MAX_INITIATIVE)  # breaks ties
    faces: tuple[int, ...] = Field(default=(), max_length=4)
    rank: bool = False  # the value only says before or after the opponents
    for_round: int | None = None  # set when its player rolled it, and may yet better it


class LastTurn(Document):
    round: int
    ended: bool


class Fighter(NamedTuple):
    id: int
    name: str
    npc: bool
    initiative: Initiative
    last_turn: LastTurn | None
    able: bool  # neither down nor away

    def began(self, fight: Fight) -> bool:
        return self.last_turn == LastTurn(round=fight.round, ended=False)

    def waits(self, fight: Fight) -> bool:
        """Its turn of this round has not ended."""
        return self.last_turn != LastTurn(round=fight.round, ended=True)


def in_order(fighters: Iterable[Fighter]) -> list[Fighter]:
    """Highest first. Ties go to the higher stat, then to players, then by name."""

    def rank(fighter: Fighter) -> tuple[bool, int, int, bool, list[str | int]]:
        value, stat = fighter.initiative.value, fighter.initiative.stat
        return value is None, -(value or 0), -stat, fighter.npc, _by_name(fighter.name)

    return sorted(fighters, key=rank)


def whose_turn(fight: Fight, order: Sequence[Fighter]) -> Fighter | None:
    """Whoever has begun, else the first who can. None once the round has run out."""
    ready = [fighter for fighter in order if fighter.able and fighter.waits(fight)]
    return next((fighter for fighter in reversed(ready) if fighter.began(fight)), ready[0] if ready else None)


def pass_on(fight: Fight, order: Sequence[Fighter], ending: Fighter | None) -> dict[int, LastTurn]:
    """Each fighter's new last turn as the next one begins. Empty if nobody is left in this round."""
    turns = {ending.id: LastTurn(round=fight.round, ended=True)} if ending else {}
    for fighter in order:
        if fighter.waits(fight) and fighter is not ending:
            turns[fighter.id] = LastTurn(round=fight.round, ended=not fighter.able)
            if fighter.able:
                return turns
    return {}


def _by_name(name: str) -> list[str | int]:
    """Bandit 2 comes before Bandit 10."""
    return [int(part) if at % 2 else part for at, part in enumerate(re.split("([0-9]+)", fold(name)))]
