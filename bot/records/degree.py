"""A Degree test, and a GM's request for one."""

from typing import Literal

from bot.records.rolls import Named, Plan
from bot.rules import degree
from bot.rules.document import Document
from bot.rules.reserves import Reserve


class DegreePlan(Plan):
    attribute: Named
    skill: Named | None = None
    modifier: int = 0
    reason: str = ""
    waived: bool = False

    @property
    def total(self) -> int:
        return self.attribute.value + (self.skill.value if self.skill else 0) + self.modifier


class DegreeRoll(Document):
    type: Literal["degree"] = "degree"
    plan: DegreePlan
    result: degree.Result
    chance: float
    reserve: tuple[Reserve, Reserve] | None = None  # before and after

    @property
    def success(self) -> bool:
        return self.result.success

    def dice(self) -> list[tuple[int, int]]:
        return [(6, face) for face in self.result.added + self.result.subtracted]


class DegreeAsk(Document):
    system: Literal["degree"] = "degree"
    attribute: str
    skill: str | None = None
    modifier: int = 0
    reason: str = ""
