"""The order of turns in a fight, which is the same in every game.

The turn is stored, and is no position in a list: each fighter has its own `LastTurn`, and the one whose turn
has not ended holds it. So healing, adding or reordering the others can't move it.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Self

from pydantic import Field

from bot.rules.document import Document
from bot.rules.sheets import System
from bot.text.names import fold

LAST_ROUND = 1_000_000_000
MAX_INITIATIVE = 10**12

Phase = Literal["initiative", "turn", "between turns", "end of the round"]
WhyPassedOver = Literal["unable", "hidden"]


class Fight(Document):
    """Holds a fight's game and round. Who is in it is kept in each character's condition."""

    system: System
    round: int = Field(default=1, ge=1, le=LAST_ROUND)
    started_in: int = 0  # the number of the entry that started it
    last_next: int | None = None  # the number of the entry that last passed the turn on
    awaits_initiative: bool = False  # the first turn begins when all have rolled, or at a GM's Next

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
    """Records the latest round in which the turn came to a fighter, and what became of it."""

    round: int
    ended: bool
    passed_over: WhyPassedOver | None = None


class Fighter(NamedTuple):
    """Holds what the order of turns needs to know of one character."""

    id: int
    name: str
    npc: bool
    initiative: Initiative
    last_turn: LastTurn | None
    first_round: int  # in which it may have a turn
    able: bool  # neither down nor away
    hidden: bool

    @property
    def can_hold_the_turn(self) -> bool:
        """Says whether it may be given the turn. A hidden NPC may not, since that would give it away."""
        return self.able and not self.hidden

    def turn_in(self, round_number: int) -> LastTurn | None:
        """Returns its turn of that round, or None if the turn has not come to it."""
        if self.last_turn and self.last_turn.round == round_number:
            return self.last_turn
        return None

    def holds_the_turn(self, fight: Fight) -> bool:
        return self.last_turn == begun(fight)

    def is_waiting(self, fight: Fight) -> bool:
        """Says whether it has a turn in this round that has yet to end."""
        turn = self.turn_in(fight.round)
        if turn:
            return not turn.ended
        return self.first_round <= fight.round

    def has_had_its_turn(self, fight: Fight) -> bool:
        """Says whether it has had this round's turn. A hidden NPC's was the GM's to take."""
        turn = self.turn_in(fight.round)
        return turn is not None and turn.ended and turn.passed_over != "unable"

    @property
    def has_recovered(self) -> bool:
        """Says whether it missed its latest turn by being down or away, and is able now."""
        return self.able and self.last_turn is not None and self.last_turn.passed_over == "unable"


def begun(fight: Fight) -> LastTurn:
    """Returns the last turn of whoever holds the turn."""
    return LastTurn(round=fight.round, ended=False)


def ended(fight: Fight) -> LastTurn:
    """Returns the last turn of whoever has had this round's."""
    return LastTurn(round=fight.round, ended=True)


def passed_over(fight: Fight, why: WhyPassedOver) -> LastTurn:
    """Returns the last turn of whoever misses this round's."""
    return ended(fight).replace(passed_over=why)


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
    """Returns the fighter who holds the turn, or None if it is nobody's."""
    for fighter in reversed(order):
        if fighter.holds_the_turn(fight):
            return fighter
    return None


def phase_of(fight: Fight, order: Sequence[Fighter]) -> Phase:
    """Returns whether someone holds the turn, or else what a GM's Next would begin."""
    if fight.awaits_initiative:
        return "initiative"
    if whose_turn(fight, order):
        return "turn"
    if give_the_turn(fight, order):
        return "between turns"
    return "end of the round"


def give_the_turn(fight: Fight, order: Sequence[Fighter]) -> dict[int, LastTurn]:
    """Begins the turn of the first who is waiting and can take it, and passes over those before it.

    Returns the new last turn of each of them by id, or nothing if nobody is left in this round.
    """
    turns = {}
    for fighter in order:
        if not fighter.is_waiting(fight):
            continue
        if fighter.can_hold_the_turn:
            turns[fighter.id] = begun(fight)
            return turns
        if fighter.able:
            turns[fighter.id] = passed_over(fight, "hidden")
        else:
            turns[fighter.id] = passed_over(fight, "unable")
    return {}


def first_round_of(newcomer_id: int, fight: Fight, order: Sequence[Fighter]) -> int:
    """Returns the round of a newcomer's first turn: the next if this round has got past its place."""
    reached = whose_turn(fight, order) or _last_to_be_reached(fight, order)
    places = [fighter.id for fighter in order]
    if reached and places.index(newcomer_id) < places.index(reached.id):
        return fight.round + 1
    return fight.round


def _last_to_be_reached(fight: Fight, order: Sequence[Fighter]) -> Fighter | None:
    """Returns the lowest in the order that the turn has come to in this round."""
    for fighter in reversed(order):
        if fighter.turn_in(fight.round):
            return fighter
    return None


def round_in_which_it_was_hidden(fight: Fight, fighter: Fighter) -> int | None:
    """Returns the round whose turn a hidden fighter may still take, which is this one or the last."""
    last_round = fight.round - 1
    turn = fighter.turn_in(fight.round) or fighter.turn_in(last_round)
    if turn and turn.passed_over == "hidden":
        return turn.round
    # Passing the last in the order ends the round and leaves no record, so it acts as the next one begins.
    if turn is None and fighter.first_round <= last_round:
        return fight.round
    return None


def _name_key(name: str) -> list[str | int]:
    """Splits a name into its text and its numbers, so that Bandit 2 sorts before Bandit 10."""
    key: list[str | int] = []
    for place, part in enumerate(re.split("([0-9]+)", fold(name))):
        if place % 2 == 1:  # the split leaves the numbers in the odd places
            key.append(int(part))
        else:
            key.append(part)
    return key
