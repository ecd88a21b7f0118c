"""The choices a campaign makes where the rule texts leave room."""

from typing import Literal

from pydantic import Field

from bot.rules.document import Document

__all__ = ["HouseRules"]

Cancellation = Literal["override", "mutual"]
Explosions = Literal["always", "combat", "granted"]
Overwhelming = Literal["examples", "formula"]
SureWin = Literal["two_or_more", "exactly_two"]
Mode = Literal["advanced", "basic"]
Unskilled = Literal["minus_ten", "ignored"]


class HouseRules(Document):
    cancellation: Cancellation = "override"
    explosions: Explosions = "always"
    need_cap: bool = False
    overwhelming: Overwhelming = "examples"
    sure_win: SureWin = "two_or_more"
    chain_on_zero: bool = True
    critical_at: int = Field(default=3, ge=1, le=20)
    botch_at: int = Field(default=-2, ge=-20, le=-1)
    bleed_stacks: bool = True
    mode: Mode = "advanced"
    lock_sheets: bool = False
    unskilled: Unskilled = "minus_ten"
    pings: bool = False
