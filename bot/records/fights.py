"""Describes a fight as its cards show it."""

from typing import NamedTuple

from bot.records.entry_number import EntryNumber
from bot.records.gms import NO_GMS, GmMentions
from bot.records.log import CharacterRef, LogEntry
from bot.records.views import CharacterView, Tally, TurnPassed, Undone
from bot.rules.fights.health import Health
from bot.rules.order import Fight, Initiative, Phase
from bot.rules.pools import AnyReserve


class FighterView(NamedTuple):
    """Holds what the whole table may see of a fighter, which for an NPC includes no number."""

    who: CharacterRef
    initiative: Initiative | None
    health: Health
    reserves: list[AnyReserve]
    statuses: dict[str, int | None]  # with the rounds left
    away: bool
    had_its_turn: bool  # in this round
    is_waiting: bool  # for a turn in this round


class Tracker(NamedTuple):
    """Holds a fight's order, and whose turn it is."""

    campaign_id: int
    campaign: str
    fight: Fight | None  # None once it is over
    fighters: list[FighterView]  # in order, without hidden NPCs
    turn_of: int = 0  # a sheet id; 0, for Next's button, while it is nobody's turn
    phase: Phase = "turn"


class TurnCall(NamedTuple):
    """Holds what the table is told when the turn moves."""

    campaign_id: int
    campaign: str
    number: EntryNumber  # of the entry that moved it
    round: int
    who: CharacterRef | None  # whose turn it is
    phase: Phase | None  # None once the turn has moved again
    stopped: CharacterRef | None  # the holder who could not go on, if that is why it moved
    by_undo: bool
    pings: bool
    gms: GmMentions = NO_GMS  # to mention, on an NPC's turn


class FightShown(NamedTuple):
    """Holds the tracker, and whatever else a fight's command has to say."""

    tracker: Tracker
    logged: LogEntry | None = None
    npcs: tuple[CharacterView, ...] = ()  # for a GM
    request: Tally | None = None  # for initiative
    passed: TurnPassed | None = None  # when a round has ended
    unsettled: tuple[LogEntry, ...] = ()  # for a GM who moves on
    undone: Undone | None = None  # by Back
    call: TurnCall | None = None
    may_act: tuple[CharacterRef, ...] = ()  # for a GM: the hidden NPCs whose place has come


class FightEnded(NamedTuple):
    """Holds the entry that ended a fight, and what the GM is reminded of."""

    logged: LogEntry
    any_fallen: bool
    any_copies: bool  # that were made for it
    unsettled: tuple[LogEntry, ...]


class Pick(NamedTuple):
    """Holds one select of the "Roll with…" card."""

    name: str
    labels: list[str]
    chances: dict[int, float | None]  # for each option that can be rolled now; None if it is hidden
    chosen: int


class Picking(NamedTuple):
    """Holds the "Roll with…" card, on which a player chooses how to answer a request."""

    entry_id: int
    who: CharacterRef
    revision: int
    picks: list[Pick]
