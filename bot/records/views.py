"""Holds the answers to questions about a campaign, each with only what the asker may see."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from bot.records.changes import CampaignState
from bot.records.entry_number import EntryNumber
from bot.records.gms import GmRole
from bot.records.log import CharacterRef, HiddenRequest, LogEntry, Request
from bot.records.rolls import Lack, Plan
from bot.rules.condition import Condition
from bot.rules.luck import FaceLuck, SuccessLuck
from bot.rules.sheets import Sheet, System

P = TypeVar("P", bound=Plan)
Absence = Literal["away", "left", "deleted"]


class CharacterView(NamedTuple):
    """Holds all that a card needs to show a character with its numbers."""

    who: CharacterRef
    sheet: Sheet
    condition: Condition
    revision: int
    in_party: bool
    campaign: str
    owner_name: str | None = None
    plays_in: tuple[str, ...] = ()  # the campaigns whose party it is in, where a card needs them
    may_edit: bool = False  # whether the caller may, where a card needs to know


class Listed(NamedTuple):
    """Holds one line of a list of characters."""

    who: CharacterRef
    system: System
    in_party: bool


class Roster(NamedTuple):
    """Holds the characters that /sheet list shows."""

    campaign: str
    characters: list[Listed]
    owner_names: dict[int | None, str]  # by Discord id


class Deletion(NamedTuple):
    """Holds the characters that the caller is asked about deleting."""

    draft_id: int
    campaign: str
    characters: list[CharacterRef]


class Party(NamedTuple):
    """Holds the characters whose pools and reserves a card lists."""

    campaign: str
    state: CampaignState
    members: list[CharacterView]


class LeftOut(NamedTuple):
    """Says what a campaign has that its export does not."""

    waiting_rolls: int = 0  # whose consequences are still to be dealt
    unseen_entries: bool = False  # of channels that its GM can't view


class CampaignView(NamedTuple):
    """Holds what a card says of a campaign."""

    id: int
    name: str
    is_default: bool
    state: CampaignState
    gm_names: list[str]
    gm_roles: tuple[GmRole, ...]
    channel_ids: list[int]
    here: bool  # it is this channel's campaign
    # The rest are filled in only for whoever is about to delete it.
    may_export: bool = True
    may_restore: bool = True
    others: tuple[str, ...] = ()  # the server's other campaigns
    left_out: LeftOut = LeftOut()


class TurnPassed(NamedTuple):
    """Holds the entry of a new turn, and what its card reminds the table of."""

    logged: LogEntry
    combat: bool
    waiting: list[LogEntry]  # for Reveal or Apply
    round: int | None = None  # that has begun, in a fight
    unsettled: tuple[LogEntry, ...] = ()  # Defends, Sacrifices and Injury checks that are still open


class Seat(NamedTuple):
    """Holds one character's line of a request: its roll, or why it can't make one."""

    who: CharacterRef
    rolled: LogEntry | None
    absence: Absence | None
    lack: Lack | None = None


class Tally(NamedTuple):
    """Holds a request with its results so far."""

    asked: LogEntry
    request: Request | HiddenRequest
    seats: list[Seat]
    closed: bool
    pings: bool = False


class Answered(NamedTuple):
    """Holds the rolls that one tap made for a request, and the request as they leave it."""

    tally: Tally
    rolls: list[LogEntry]
    skipped: list[str]  # why, for each character who could not roll


class Undone(NamedTuple):
    """Holds the entry of an undo, and the entry that it took back."""

    logged: LogEntry
    original: LogEntry
    missed_ticks: dict[int, int]  # by sheet id, the turns for which a bleed that is back was stopped
    private: bool = False  # the original is from a channel that some here may not see


class LogPage(NamedTuple):
    """Holds one page of /log."""

    campaign_id: int
    campaign: str
    who: CharacterRef | None
    entries: list[LogEntry]
    top: EntryNumber  # pages count down from this entry, so that new ones don't shift them
    page: int
    more: bool  # there is a page after this one


@dataclass(frozen=True)
class Forecast(Generic[P]):
    """Holds the odds of a roll that was planned and not made."""

    plan: P
    roller: str
    who: CharacterRef | None
    target: CharacterRef | None
    campaign: str | None
    note: str
    private: bool
    odds: Any = None  # the game's own record of them, from `rules.odds`


class Luck(NamedTuple):
    """Holds how the dice of a campaign, or of one character, have fallen against their odds."""

    campaign: str
    who: CharacterRef | None
    rolls: int
    faces: list[FaceLuck]
    successes: SuccessLuck


class Suggestion(NamedTuple):
    """Holds one choice of an autocomplete: the label that is shown, and the value that is sent."""

    label: str
    value: str
