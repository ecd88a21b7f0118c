"""Sheets and campaigns on their way in or out of the bot."""

from typing import Annotated, Final, Literal

from pydantic import Field

from bot import limits
from bot.records.options import GivenOptions, Visibility
from bot.rules.condition import WHOLE, Condition
from bot.rules.document import Document
from bot.rules.house import HouseRules
from bot.rules.order import Fight
from bot.rules.sheets import Sheet

FORMAT_VERSION: Final = 3
Uid = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]


class CharacterData(Document):
    """A character as a file holds it."""

    name: str
    npc: bool = False
    hidden: bool = False
    sheet: Sheet


class Member(CharacterData):
    """A character with its place in a campaign."""

    owner: str | None = None  # a Discord id, as text because other programs round numbers that large
    condition: Condition = WHOLE
    id: Uid | None = None
    proof: str | None = None  # that it was in this party, signed by the server that exported it
    chosen: int | None = Field(default=None, ge=1, le=1_000_000)  # 1 if its owner's latest /sheet use


class FormerMember(Document):
    """A player's character that has left the party. Its condition is kept for when it returns."""

    name: str
    owner: str
    id: Uid | None = None
    condition: Condition = WHOLE


class SavedData(Document):
    """A saved roll as a file holds it."""

    name: str
    saved_by: str  # a Discord id
    shared: bool = False
    command: str
    options: GivenOptions
    character: Uid | None = None
    target: Uid | None = None
    note: str = ""
    visibility: Visibility = "public"
    note_by: str | None = None  # this and the next are Discord ids, as in `Authors`
    options_by: str | None = None

    @property
    def sheet_uids(self) -> list[str]:
        """The uids of its character and its target, where it has them."""
        return [uid for uid in (self.character, self.target) if uid]

    @property
    def people(self) -> list[str]:
        return [self.saved_by, *filter(None, (self.note_by, self.options_by))]


class Part(Document):
    """Which file this is, of an export that is too large for one upload."""

    number: int = Field(ge=1, le=10_000)
    of: int = Field(ge=1, le=10_000)


class SheetsFile(Document):
    format: Literal["threefold-sheets"] = "threefold-sheets"
    version: Literal[1, 2, 3] = FORMAT_VERSION
    characters: tuple[CharacterData, ...] = Field(fail_fast=True)  # only the first fault is reported


class CampaignFile(Document):
    format: Literal["threefold-campaign"] = "threefold-campaign"
    version: Literal[1, 2, 3] = FORMAT_VERSION
    name: str | None  # None for a server's default campaign
    part: Part | None = None
    turn: int = Field(default=0, ge=0, le=1_000_000_000)
    combat: bool = False
    fight: Fight | None = None
    rules: HouseRules = HouseRules()
    characters: tuple[Member, ...] = Field(fail_fast=True)
    gms: tuple[str, ...] = Field(default=(), max_length=1_000, fail_fast=True)  # Discord ids
    left: tuple[FormerMember, ...] = Field(default=(), max_length=limits.SHEETS_PER_SERVER, fail_fast=True)
    saved: tuple[SavedData, ...] = Field(default=(), fail_fast=True)
