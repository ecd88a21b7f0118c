"""Sheets and campaigns on their way in or out of the bot."""

from typing import Literal

from pydantic import Field

from bot.rules.condition import WHOLE, Condition
from bot.rules.document import Document
from bot.rules.house import HouseRules
from bot.rules.sheets import Sheet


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


class SheetsFile(Document):
    format: Literal["threefold-sheets"] = "threefold-sheets"
    version: Literal[1] = 1
    characters: tuple[CharacterData, ...] = Field(fail_fast=True)  # only the first fault is reported


class CampaignFile(Document):
    format: Literal["threefold-campaign"] = "threefold-campaign"
    version: Literal[1] = 1
    name: str | None  # None for a server's default campaign
    turn: int = Field(default=0, ge=0, le=1_000_000_000)
    combat: bool = False
    rules: HouseRules = HouseRules()
    characters: tuple[Member, ...] = Field(fail_fast=True)


class Incoming(Document):
    """A character read from an upload."""

    character: CharacterData
    whole: bool  # JSON holds the whole sheet; a spreadsheet row only adds to or changes a known one
    place: str  # where in the file, such as "Row 4"
