"""An Effort roll, and a GM's request for one."""

from typing import Literal

from bot.records.rolls import Named, Plan
from bot.rules import effort
from bot.rules.document import Document

Choice = Literal["fail", "cost"]


class EffortPlan(Plan):
    attempt: effort.Attempt
    ability: str | None = None
    category: str | None = None
    quality: Named | None = None
    tool: Named | None = None
    own_talent: int  # the Talent die without a Supernal tag

    @property
    def supernal(self) -> bool:
        return self.attempt.talent == effort.SUPERNAL_TALENT


class EffortRoll(Document):
    type: Literal["effort"] = "effort"
    plan: EffortPlan
    result: effort.Result
    chance: float
    tags_left: int | None = None  # set when a tag was spent
    choice: Choice | None = None

    @property
    def success(self) -> bool:
        return self.result.effort > effort.SACRIFICE

    @property
    def undecided(self) -> bool:
        return self.result.effort == effort.SACRIFICE and self.choice is None

    def dice(self) -> list[tuple[int, int]]:
        return list(zip(self.plan.attempt.sides, self.result.faces, strict=True))


class EffortAsk(Document):
    system: Literal["effort"] = "effort"
    ability: str
    tn: int
    category: str | None = None
