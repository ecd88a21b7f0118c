"""Describes sheets and campaigns on their way in or out of the bot."""

from typing import Annotated, Final, Literal

from pydantic import Field

from bot import limits
from bot.records.changes import MAX_TURN
from bot.records.options import GivenOptions, Visibility
from bot.rules.condition import WHOLE, Condition, Counters
from bot.rules.document import Document
from bot.rules.house import HouseRules
from bot.rules.order import Fight
from bot.rules.sheets import Sheet, System

FORMAT_VERSION: Final = 3
Uid = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]  # as in `SheetRow.uid`
DiscordId = str  # as text, because other programs round numbers that large


class CharacterData(Document):
    """Holds a character as a file has it."""

    name: str
    npc: bool = False
    hidden: bool = False
    sheet: Sheet


class Member(CharacterData):
    """Holds a character with its owner and its place in a campaign."""

    owner: DiscordId | None = None
    condition: Condition = WHOLE
    id: Uid | None = None
    proof: str | None = None  # that it was in this party, signed by the server that exported it
    chosen: int | None = Field(default=None, ge=1, le=1_000_000)  # 1 if its owner's latest /sheet use


class FormerMember(Document):
    """Holds a player's character that has left the party. Its condition is kept for when it returns."""

    name: str
    owner: DiscordId
    id: Uid | None = None
    condition: Condition = WHOLE


class SavedData(Document):
    """Holds a saved roll as a file has it."""

    name: str
    saved_by: DiscordId
    shared: bool = False
    command: str
    options: GivenOptions
    character: Uid | None = None
    target: Uid | None = None
    other_targets: tuple[Uid, ...] = Field(default=(), max_length=limits.TARGETS - 1)  # of an action
    note: str = ""
    visibility: Visibility = "public"
    note_by: DiscordId | None = None  # as in `Authors`
    options_by: DiscordId | None = None

    @property
    def targets(self) -> list[str]:
        """Returns the uids of all its targets, in order."""
        return [uid for uid in (self.target, *self.other_targets) if uid]

    @property
    def sheet_uids(self) -> list[str]:
        """Returns the uids of its character and its targets, where it has them."""
        return [uid for uid in (self.character, *self.targets) if uid]

    @property
    def people(self) -> list[DiscordId]:
        """Returns whoever saved it, and anyone else who wrote its words."""
        authors = [author for author in (self.note_by, self.options_by) if author]
        return [self.saved_by, *authors]


class RoleData(Document):
    """Holds a role whose members are GMs."""

    id: DiscordId
    name: str = Field(max_length=100)  # as Discord allows


class FilePart(Document):
    """Says which file this is, of an export that is too large for one upload."""

    number: int = Field(ge=1, le=10_000)
    of: int = Field(ge=1, le=10_000)


class SheetsFile(Document):
    """Holds a JSON export of sheets."""

    format: Literal["threefold-sheets"] = "threefold-sheets"
    version: Literal[1, 2, 3] = FORMAT_VERSION
    characters: tuple[CharacterData, ...] = Field(fail_fast=True)  # only the first fault is reported


class CampaignFile(Document):
    """Holds a JSON export of a campaign, or one part of it."""

    format: Literal["threefold-campaign"] = "threefold-campaign"
    version: Literal[1, 2, 3] = FORMAT_VERSION
    name: str | None  # None for a server's default campaign
    part: FilePart | None = None
    game: System | None = None
    turn: int = Field(default=0, ge=0, le=MAX_TURN)
    combat: bool = False
    fight: Fight | None = None
    rules: HouseRules = HouseRules()
    counters: Counters = Field(default_factory=dict)
    characters: tuple[Member, ...] = Field(fail_fast=True)
    gms: tuple[DiscordId, ...] = Field(default=(), max_length=1_000, fail_fast=True)
    gm_roles: tuple[RoleData, ...] = Field(default=(), max_length=limits.GM_ROLES, fail_fast=True)
    left: tuple[FormerMember, ...] = Field(default=(), max_length=limits.SHEETS_PER_SERVER, fail_fast=True)
    saved: tuple[SavedData, ...] = Field(default=(), fail_fast=True)
