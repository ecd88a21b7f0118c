"""Answers to questions about a campaign, each holding only what the asker may see."""

from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from bot.records.changes import Scene, Snapshot
from bot.records.log import Logged, Posted, Request, Who
from bot.records.rolls import Plan
from bot.rules.condition import Condition
from bot.rules.luck import FaceLuck, SuccessLuck
from bot.rules.sheets import Sheet, System

P = TypeVar("P", bound=Plan)


class Portrait(NamedTuple):
    who: Who
    sheet: Sheet
    condition: Condition
    revision: int
    in_party: bool
    campaign: str
    owner_name: str | None = None


class Listed(NamedTuple):
    who: Who
    system: System
    in_party: bool


class Roster(NamedTuple):
    campaign: str
    characters: list[Listed]
    owner_names: dict[int | None, str]


class Party(NamedTuple):
    campaign: str
    scene: Scene
    members: list[Portrait]


class Board(NamedTuple):
    party: Party
    card: Posted
    due: int


class CampaignView(NamedTuple):
    id: int
    name: str
    is_default: bool
    scene: Scene
    gm_names: list[str]
    channel_ids: list[int]
    here: bool


class Imported(NamedTuple):
    logged: Logged
    absent: list[str]  # sheets that were already on the server, and wait for their owners to bring them in


class TurnPassed(NamedTuple):
    logged: Logged
    combat: bool
    waiting: list[Logged]  # blind rolls


class Seat(NamedTuple):
    who: Who
    rolled: Logged | None
    absence: Literal["away", "left", "deleted"] | None


class Tally(NamedTuple):
    asked: Logged
    request: Request
    seats: list[Seat]
    closed: bool


class Answered(NamedTuple):
    tally: Tally
    rolls: list[Logged]
    skipped: list[str]  # why, for each character who could not roll


class Undone(NamedTuple):
    logged: Logged
    original: Logged
    tally: Tally | None  # of the request that the roll answered


class LogPage(NamedTuple):
    campaign_id: int
    campaign: str
    who: Who | None
    entries: list[Logged]
    top: int  # pages count down from this entry, so that new ones don't shift them
    page: int
    more: bool


@dataclass(frozen=True)
class Forecast(Generic[P]):
    plan: P
    roller: str
    who: Who | None
    target: Who | None
    campaign: str | None
    note: str
    private: bool


class Luck(NamedTuple):
    campaign: str
    who: Who | None
    rolls: int
    faces: list[FaceLuck]
    successes: SuccessLuck


class Preview(NamedTuple):
    """What an import would do: each character's sheet now, if it has one, and the character after."""

    draft_id: int
    campaign: str
    rows: list[tuple[Sheet | None, Snapshot]]


class Suggestion(NamedTuple):
    label: str
    value: str
