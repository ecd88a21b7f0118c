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

# The lowest and the highest setting.
CRITICAL_AT = (1, 20)
BOTCH_AT = (-20, -1)
RECOVERY = (0, 1_000)
REMIND = (0, 720)


class HouseRules(Document):
    """Holds one campaign's choices. `/help topic:` with a field's name says what each setting means."""

    # The first eight are Flux's.
    cancellation: Cancellation = "override"  # what two effects that clash do to each other
    explosions: Explosions = "always"  # when a 6 or a 1 adds a die
    need_cap: bool = False  # tiers never push the successes needed past 4
    overwhelming: Overwhelming = "examples"  # how many dice a lead of three tiers or more adds
    sure_win: SureWin = "two_or_more"  # the lead in tiers that wins without a roll
    chain_on_zero: bool = True  # a win on a net of 0 keeps a chain of actions going
    critical_at: int = Field(default=3, ge=CRITICAL_AT[0], le=CRITICAL_AT[1])  # the net for a critical
    botch_at: int = Field(default=-2, ge=BOTCH_AT[0], le=BOTCH_AT[1])  # the net for a botch
    bleed_stacks: bool = True  # Degree: each −10 on an attribute adds to its bleed
    mode: Mode = "advanced"  # Effort: basic has no qualities, tools, tags, boosts or Luck
    lock_sheets: bool = False  # only GMs edit the party's sheets
    unskilled: Unskilled = "minus_ten"  # Degree: what is added in place of a skill that was asked for
    pings: bool = False  # cards mention whoever must act
    recovery: int = Field(default=0, ge=RECOVERY[0], le=RECOVERY[1])  # Degree: points back in an hour of rest
    remind: int = Field(default=0, ge=REMIND[0], le=REMIND[1])  # hours until a reminder; 0 sends none
