"""Describes the recap of a session. It holds only what was public.

A `step` is an entry's place among those that the recap tells of, counted from 1. Step 0 is the start.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.records.entry_number import EntryNumber
from bot.records.log import CharacterRef, LogEntry
from bot.records.rolls import RollView
from bot.rules.pools import AnyReserve, PoolReserve


class Moment(NamedTuple):
    """Holds a character's health from one step on."""

    step: int
    value: int
    is_bleeding: bool


class HealthStory(NamedTuple):
    """Holds a character's health through a session: a pool's points, or else the points lost.

    Those are the losses of the reserves that the session changed, and of no others.
    """

    pool: PoolReserve | None  # as the session left it; None for Degree's reserves
    moments: list[Moment]  # the first is at step 0


class CounterStory(NamedTuple):
    """Holds what a session did to one counter."""

    gained: int = 0
    spent: int = 0
    left: int = 0


class SheetStory(NamedTuple):
    """Holds what a session did to one entry of a sheet."""

    name: str
    is_pool: bool
    how: Literal["added", "removed", "changed"]
    amounts: tuple[str, str] | None = None  # before and after, if nothing else about it changed
    raised_by: int = 0  # if only the number at the end of its formula did


class Failure(NamedTuple):
    """Holds a roll that a character failed."""

    roll: RollView
    is_injury_check: bool = False


@dataclass
class CharacterStory:
    """Holds what a session did to one player's character."""

    who: CharacterRef
    is_new: bool = False
    is_away: bool = False
    health: HealthStory | None = None
    reserves: list[tuple[AnyReserve, AnyReserve]] = field(default_factory=list)  # first and last
    counters: dict[str, CounterStory] = field(default_factory=dict)
    sheet: list[SheetStory] = field(default_factory=list)
    successes: int = 0
    felled: list[str] = field(default_factory=list)  # the NPCs that its blows left down
    failures: list[Failure] = field(default_factory=list)
    bleeds: list[AnyReserve] = field(default_factory=list)  # that go on at the end


class FightStory(NamedTuple):
    """Holds a fight, or as much of it as fell within the session."""

    first_step: int
    last_step: int
    last_round: int
    began_earlier: bool
    has_ended: bool
    foes: list[str]
    foes_down: int


class NotableRoll(NamedTuple):
    """Holds a roll with the chance that it had of coming out as it did."""

    chance: float
    logged: LogEntry


class Recap(NamedTuple):
    """Holds all that the card of a recap shows."""

    campaign_id: int
    campaign: str
    first_number: EntryNumber  # of the session
    has_earlier: bool
    steps: int
    is_cut: bool  # the session had more entries, before those that are told
    began: int
    ended: int
    people: list[str]
    roll_count: int
    fights: list[FightStory]
    rest_steps: list[int]
    least_likely_success: NotableRoll | None
    least_likely_failure: NotableRoll | None
    characters: list[CharacterStory]
    shared_counters: dict[str, CounterStory]
