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

LAST_ROUND = 1_000_000_000
MAX_INITIATIVE = 10**12


class Fight(Document):
    """Holds a fight's game and round. Who is in it is kept in each character's condition."""

    system: System
    round: int = Field(default=1, ge=1, le=LAST_ROUND)
    started_in: int = 0  # the number of the entry that started it
    last_next: int | None = None  # the number of the entry that last passed the turn on

    @property
    def step(self) -> int:
        """Returns a number that changes with each Next and Back, so that a stale tap is noticed."""
        return self.last_next or self.started_in

    def without_log(self) -> Self:
        """Returns the fight for an export, where its entry numbers would mean nothing."""
        return self.replace(started_in=0, last_next=None)


class Initiative(Document):
    """Holds what decides a fighter's place in the order."""

    value: int | None = Field(default=None, ge=-MAX_INITIATIVE, le=MAX_INITIATIVE)  # None until rolled
    stat: int = Field(default=0, ge=-MAX_INITIATIVE, le=MAX_INITIATIVE)  # breaks ties
    faces: tuple[int, ...] = Field(default=(), max_length=4)
    rank: bool = False  # the value only says before or after the opponents
    for_round: int | None = None  # set when its player rolled it, and may yet better it


class LastTurn(Document):
    """Records the round of a fighter's latest turn, and whether that turn is over."""

    round: int
    ended: bool


class Fighter(NamedTuple):
    """Holds what the order of turns needs to know of one character."""

    id: int
    name: str
    npc: bool
    initiative: Initiative
    last_turn: LastTurn | None
    able: bool  # neither down nor away

    def has_begun(self, fight: Fight) -> bool:
        """Says whether it is in the middle of its turn of this round."""
        return self.last_turn == LastTurn(round=fight.round, ended=False)

    def is_waiting(self, fight: Fight) -> bool:
        """Says whether its turn of this round has yet to end."""
        return self.last_turn != LastTurn(round=fight.round, ended=True)


def in_order(fighters: Iterable[Fighter]) -> list[Fighter]:
    """Sorts the fighters by initiative, highest first, with those who are still to roll last.

    Ties go to the higher stat, then to players, then by name.
    """
    return sorted(fighters, key=_order_key)


def _order_key(fighter: Fighter) -> tuple[bool, int, int, bool, list[str | int]]:
    initiative = fighter.initiative
    tie_breaks = (-initiative.stat, fighter.npc, _name_key(fighter.name))
    if initiative.value is None:
        return (True, 0, *tie_breaks)
    return (False, -initiative.value, *tie_breaks)


def whose_turn(fight: Fight, order: Sequence[Fighter]) -> Fighter | None:
    """Returns whoever has begun a turn, or else the first who can. Returns None when the round is over."""
    ready = [fighter for fighter in order if fighter.able and fighter.is_waiting(fight)]
    if not ready:
        return None
    for fighter in reversed(ready):
        if fighter.has_begun(fight):
            return fighter
    return ready[0]


def pass_turn(fight: Fight, order: Sequence[Fighter], ending: Fighter | None) -> dict[int, LastTurn]:
    """Ends the turn of `ending`, skips those who can't act, and begins the next fighter's.

    Returns the new last turn of each of them by id, or nothing if nobody is left in this round.
    """
    turns = {}
    if ending:
        turns[ending.id] = LastTurn(round=fight.round, ended=True)
    for fighter in order:
        if fighter.is_waiting(fight) and fighter is not ending:
            turns[fighter.id] = LastTurn(round=fight.round, ended=not fighter.able)
            if fighter.able:
                return turns
    return {}


def _name_key(name: str) -> list[str | int]:
    """Splits a name into its text and its numbers, so that Bandit 2 sorts before Bandit 10."""
    key: list[str | int] = []
    for place, part in enumerate(re.split("([0-9]+)", fold(name))):
        if place % 2 == 1:  # the split leaves the numbers in the odd places
            key.append(int(part))
        else:
            key.append(part)
    return key
