"""Answers to questions about a campaign, each holding only what the asker may see."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from bot.records.changes import CampaignState
from bot.records.log import CharacterRef, HiddenRequest, LogEntry, Request
from bot.records.rolls import Lack, Plan
from bot.rules.condition import Condition
from bot.rules.luck import FaceLuck, SuccessLuck
from bot.rules.sheets import Sheet, System

P = TypeVar("P", bound=Plan)
Absence = Literal["away", "left", "deleted"]


class CharacterView(NamedTuple):
    who: CharacterRef
    sheet: Sheet
    condition: Condition
    revision: int
    in_party: bool
    campaign: str
    owner_name: str | None = None
    plays_in: tuple[str, ...] = ()  # the campaigns whose party it is in, where a card needs them


class Listed(NamedTuple):
    who: CharacterRef
    system: System
    in_party: bool


class Roster(NamedTuple):
    campaign: str
    characters: list[Listed]
    owner_names: dict[int | None, str]


class Party(NamedTuple):
    campaign: str
    state: CampaignState
    members: list[CharacterView]


class LeftOut(NamedTuple):
    """What a campaign has, and its export does not."""

    waiting_rolls: int = 0  # whose consequences are still to be dealt
    unseen_entries: bool = False  # of channels that its GM can't view


class CampaignView(NamedTuple):
    id: int
    name: str
    is_default: bool
    state: CampaignState
    gm_names: list[str]
    channel_ids: list[int]
    here: bool
    may_export: bool = True  # this and the next two are for whoever is about to delete it
    may_restore: bool = True
    others: tuple[str, ...] = ()  # the server's other campaigns
    left_out: LeftOut = LeftOut()


class TurnPassed(NamedTuple):
    logged: LogEntry
    combat: bool
    waiting: list[LogEntry]  # for Reveal or Apply
    round: int | None = None  # that has begun, in a fight
    unsettled: tuple[LogEntry, ...] = ()  # Defends and Sacrifices that are still open
    ping: int | None = None  # the player whose turn begins the round


class Seat(NamedTuple):
    who: CharacterRef
    rolled: LogEntry | None
    absence: Absence | None
    lack: Lack | None = None


class Tally(NamedTuple):
    asked: LogEntry
    request: Request | HiddenRequest
    seats: list[Seat]
    closed: bool
    pings: bool = False


class Answered(NamedTuple):
    tally: Tally
    rolls: list[LogEntry]
    skipped: list[str]  # why, for each character who could not roll


class Undone(NamedTuple):
    logged: LogEntry
    original: LogEntry
    missed_ticks: int = 0  # since a heal or a stabilize
    private: bool = False  # the original is from a channel that some here may not see


class LogPage(NamedTuple):
    campaign_id: int
    campaign: str
    who: CharacterRef | None
    entries: list[LogEntry]
    top: int  # pages count down from this entry, so that new ones don't shift them
    page: int
    more: bool


@dataclass(frozen=True)
class Forecast(Generic[P]):
    plan: P
    roller: str
    who: CharacterRef | None
    target: CharacterRef | None
    campaign: str | None
    note: str
    private: bool
    odds: Any = None  # the game's own record of them, from `rules.odds`


class Luck(NamedTuple):
    campaign: str
    who: CharacterRef | None
    rolls: int
    faces: list[FaceLuck]
    successes: SuccessLuck


class Suggestion(NamedTuple):
    label: str
    value: str
