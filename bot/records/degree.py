"""A Degree test, and a GM's request for one."""

from dataclasses import dataclass
from typing import Literal, Self

from bot.records.repeats import WITHHELD, Repeat
from bot.records.rolls import GameRoll, GameTask, Lack, Named, Plan, RollView, Score
from bot.rules import degree
from bot.rules.house import HouseRules
from bot.rules.reserves import Reserve
from bot.rules.sheets import DegreeSheet, Sheet
from bot.text.names import same_name
from bot.text.numbers import number


class DegreePlan(Plan):
    attribute: Named
    skill: Named | None = None
    modifier: int = 0
    reason: str = ""
    waived: bool = False
    lacks: str | None = None  # a skill that was asked for
    opposed: bool = False  # one side of a contest

    @property
    def total(self) -> int:
        return sum(self.terms)

    @property
    def terms(self) -> list[int]:
        scores = [score.value for score in (self.attribute, self.skill) if score]
        return [*scores, *filter(None, [self.modifier]), *self.statuses.values()]

    def view(self, *, gm: bool = True) -> "DegreePlanView":
        scores, all_shown = gm or not self.npc, gm or not self.has_gm_numbers
        return DegreePlanView(
            attribute=self.attribute.score(scores),
            skill=self.skill.score(scores) if self.skill else None,
            modifier=self.modifier if all_shown else None,
            reason=self.reason if all_shown else "",
            hidden_difficulty=self.hidden_difficulty,
            waived=self.waived,
            lacks=self.lacks if scores else None,
            statuses=self.statuses if scores else {},
        )


@dataclass(frozen=True)
class DegreePlanView:
    attribute: Score
    skill: Score | None
    modifier: int | None
    reason: str
    hidden_difficulty: bool
    waived: bool
    lacks: str | None
    statuses: dict[str, int]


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

    @property
    def costs_its_roller(self) -> bool:
        return not (self.success or self.plan.waived or self.plan.attribute.name is None)

    def view(self, *, gm: bool = True) -> DegreeView:
        plan, result = self.plan, self.result
        all_shown = gm or not plan.has_gm_numbers
        if not all_shown:  # the degree less the dice is the hidden number
            result = result.replace(added=(0, 0), subtracted=(0, 0), uncapped=result.degree)
        return DegreeView(
            type=self.type,
            outcome="Success" if self.success else "Failure",
            success=self.success,
            chance=self.chance if all_shown else None,
            forced=plan.forced,
            has_gm_numbers=plan.has_gm_numbers,
            plan=plan.view(gm=gm),
            result=result,
            dice_shown=all_shown,
            terms=(*plan.terms, result.luck) if all_shown else None,
            reserve=self.reserve if gm or not plan.npc else None,
        )

    def repeat(self) -> Repeat:
        plan, skill = self.plan, self.plan.skill.typed if self.plan.skill else None
        return Repeat.of(
            "degree test",
            {},
            attribute=plan.attribute.typed,
            skill=skill,
            modifier=plan.modifier,
            reason=plan.reason,
        )

    def without_words(self) -> Self:
        return self.replace(plan=self.plan.replace(reason=WITHHELD)) if self.plan.reason else self

    def without_names(self) -> Self:
        plan, skill = self.plan, self.plan.skill and self.plan.skill.replace(name=None)
        plan = plan.replace(attribute=plan.attribute.replace(name=None), skill=skill, statuses={})
        return self.replace(plan=plan, reserve=None)


class DegreeTask(GameTask):
    system: Literal["degree"] = "degree"
    attribute: str
    skill: str | None = None
    damage: bool = True

    def lack(self, sheet: Sheet, rules: HouseRules) -> Lack | None:
        assert isinstance(sheet, DegreeSheet)
        if not self.skill or number(self.skill) is not None or same_name(self.skill, sheet.skills):
            return None
        return Lack(self.skill, degree.UNSKILLED if rules.unskilled == "minus_ten" else 0)


class DegreeAsk(DegreeTask):
    modifier: int = 0
    reason: str = ""

    def without_words(self) -> Self:
        return self.replace(reason=WITHHELD) if self.reason else self

    def task(self) -> DegreeTask:
        return DegreeTask(attribute=self.attribute, skill=self.skill, damage=self.damage)
