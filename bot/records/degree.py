"""A Degree test, and a GM's request for one."""

from dataclasses import dataclass
from typing import Literal

from bot.records.rolls import GameRoll, Named, Plan, RollView, Score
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

    def view(self, *, gm: bool = True) -> "DegreePlanView":
        scores, all_shown = gm or not self.npc, gm or not self.has_gm_numbers
        return DegreePlanView(
            attribute=self.attribute.score(scores),
            skill=self.skill.score(scores) if self.skill else None,
            modifier=self.modifier if all_shown else None,
            reason=self.reason if all_shown else "",
            hidden_difficulty=self.hidden_difficulty,
            waived=self.waived,
        )


@dataclass(frozen=True)
class DegreePlanView:
    attribute: Score
    skill: Score | None
    modifier: int | None
    reason: str
    hidden_difficulty: bool
    waived: bool


@dataclass(frozen=True, kw_only=True)
class DegreeView(RollView):
    plan: DegreePlanView
    result: degree.Result
    terms: tuple[int, ...] | None  # all that was added up, the dice last
    reserve: tuple[Reserve, Reserve] | None


class DegreeRoll(GameRoll):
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

    @property
    def has_gm_numbers(self) -> bool:
        return self.plan.has_gm_numbers

    def view(self, *, gm: bool = True) -> DegreeView:
        plan, result = self.plan, self.result
        all_shown = gm or not plan.has_gm_numbers
        scores = [score.value for score in (plan.attribute, plan.skill) if score]
        return DegreeView(
            type=self.type,
            outcome="Success" if self.success else "Failure",
            success=self.success,
            chance=self.chance if all_shown else None,
            forced=plan.forced,
            has_gm_numbers=plan.has_gm_numbers,
            plan=plan.view(gm=gm),
            result=result if all_shown else result.but(uncapped=result.degree),
            terms=(*scores, *filter(None, [plan.modifier]), result.luck) if all_shown else None,
            reserve=self.reserve if gm or not plan.npc else None,
        )


class DegreeTask(Document):
    """What a request asks for, without its difficulty."""

    system: Literal["degree"] = "degree"
    attribute: str
    skill: str | None = None


class DegreeAsk(DegreeTask):
    modifier: int = 0
    reason: str = ""

    def task(self) -> DegreeTask:
        return DegreeTask(attribute=self.attribute, skill=self.skill)
