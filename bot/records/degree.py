"""Degree's options, its stored test, and a GM's request for one."""

from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from bot.records.options import WITHHELD, ActionOptions, RollOptions
from bot.records.rolls import (
    GameAsk,
    GameTask,
    Lack,
    Named,
    Plan,
    RollView,
    Score,
    SingleRoll,
    shown_if,
)
from bot.rules import degree
from bot.rules.house import HouseRules
from bot.rules.reserves import Reserve
from bot.rules.sheets import DegreeSheet, Sheet
from bot.text.names import same_name
from bot.text.numbers import number


class DegreeTestOptions(RollOptions):
    """The options of `/degree test`. An attribute or a skill is a name on the sheet, or a number."""

    command: Literal["degree test"] = "degree test"
    attribute: str
    skill: str | None = None
    modifier: int = 0
    reason: str | None = None
    damage: bool = True  # False waives what a failure costs
    unskilled: bool = False  # if the sheet lacks the skill, it is rolled all the same

    NEVER_REPEATED: ClassVar = ("damage",)

    def without_words(self) -> Self:
        return self.replace(reason=_withheld(self.reason))


class DegreeContestOptions(RollOptions):
    """The options of `/degree contest`."""

    command: Literal["degree contest"] = "degree contest"
    attribute: str
    against: str | None = None  # the target's attribute; left out, the same as the roller's
    skill: str | None = None
    against_skill: str | None = None
    modifier: int = 0
    reason: str | None = None
    damage: bool = True
    unskilled: bool = False

    TAKES_TARGET: ClassVar = True
    NEVER_REPEATED: ClassVar = ("damage",)

    def without_words(self) -> Self:
        return self.replace(reason=_withheld(self.reason))


class DegreeActionOptions(ActionOptions):
    """The options of `/degree attack`, and of any other action in Degree."""

    command: Literal["degree attack", "degree action"] = "degree attack"
    against: str | None = None
    skill: str | None = None  # in place of the weapon's
    against_skill: str | None = None
    modifier: int = 0
    reason: str | None = None
    damage: bool = True
    unskilled: bool = False

    NEVER_REPEATED: ClassVar = ("damage",)

    def without_words(self) -> Self:
        return self.replace(reason=_withheld(self.reason))


def _withheld(reason: str | None) -> str | None:
    return WITHHELD if reason else None


@dataclass(frozen=True)
class DegreePlanView:
    """What a card may say of a `DegreePlan`."""

    attribute: Score
    skill: Score | None
    modifier: int | None
    reason: str
    hidden_difficulty: bool
    waived: bool
    lacks: str | None
    statuses: dict[str, int]


class DegreePlan(Plan):
    """The numbers that a test adds to its dice."""

    attribute: Named
    skill: Named | None = None
    modifier: int = 0
    reason: str = ""
    waived: bool = False  # a failure costs nothing
    lacks: str | None = None  # a skill that was asked for

    @property
    def total(self) -> int:
        return sum(self.terms)

    @property
    def terms(self) -> list[int]:
        """The numbers that make up the total, in the order in which a card shows them."""
        terms = [self.attribute.value]
        if self.skill:
            terms.append(self.skill.value)
        if self.modifier:
            terms.append(self.modifier)
        return [*terms, *self.statuses.values()]

    def view(self, *, gm: bool = True) -> DegreePlanView:
        sees_sheet = gm or not self.npc
        sees_all = gm or not self.has_gm_numbers
        skill = None
        if self.skill:
            skill = self.skill.score(shown=sees_sheet)
        return DegreePlanView(
            attribute=self.attribute.score(shown=sees_sheet),
            skill=skill,
            modifier=shown_if(sees_all, self.modifier),
            reason=self.reason if sees_all else "",
            hidden_difficulty=self.hidden_difficulty,
            waived=self.waived,
            lacks=shown_if(sees_sheet, self.lacks),
            statuses=self.statuses_shown(gm=gm),
        )


@dataclass(frozen=True, kw_only=True)
class DegreeView(RollView):
    """What a card may say of a `DegreeRoll`."""

    plan: DegreePlanView
    result: degree.Result
    terms: tuple[int, ...] | None  # all that was added up, the dice last
    reserve: tuple[Reserve, Reserve] | None


class DegreeRoll(SingleRoll):
    """A stored Degree test, or one side of a contest."""

    type: Literal["degree"] = "degree"
    options: DegreeTestOptions | None = None
    plan: DegreePlan
    result: degree.Result
    chance: float
    reserve: tuple[Reserve, Reserve] | None = None  # before and after

    @property
    def success(self) -> bool:
        return self.result.success

    @property
    def costs_its_roller(self) -> bool:
        has_reserve = self.plan.attribute.name is not None
        return has_reserve and not self.success and not self.plan.waived

    def dice(self) -> list[tuple[int, int]]:
        return [(6, face) for face in self.result.added + self.result.subtracted]

    def view(self, *, gm: bool = True) -> DegreeView:
        plan = self.plan
        sees_all = gm or not plan.has_gm_numbers
        result = self.result
        if not sees_all:  # the degree less the dice is the hidden number
            result = result.replace(added=(0, 0), subtracted=(0, 0), uncapped=result.degree)
        return DegreeView(
            type=self.type,
            outcome="Success" if self.success else "Failure",
            success=self.success,
            chance=shown_if(sees_all, self.chance),
            forced=plan.forced,
            has_gm_numbers=plan.has_gm_numbers,
            plan=plan.view(gm=gm),
            result=result,
            dice_shown=sees_all,
            terms=shown_if(sees_all, (*plan.terms, result.luck)),
            reserve=shown_if(gm or not plan.npc, self.reserve),
        )

    def without_words(self) -> Self:
        if not self.plan.reason:
            return self
        return super().without_words().replace(plan=self.plan.replace(reason=WITHHELD))

    def without_names(self) -> Self:
        plan = self.plan.replace(attribute=self.plan.attribute.replace(name=None), statuses={})
        if plan.skill:
            plan = plan.replace(skill=plan.skill.replace(name=None))
        return self.replace(plan=plan, reserve=None)


class DegreeTask(GameTask):
    """What a request asks for in Degree, without its modifier."""

    system: Literal["degree"] = "degree"
    attribute: str
    skill: str | None = None
    damage: bool = True

    def lack(self, sheet: Sheet, rules: HouseRules) -> Lack | None:
        assert isinstance(sheet, DegreeSheet)
        if not self.skill or number(self.skill) is not None or same_name(self.skill, sheet.skills):
            return None
        return Lack(self.skill, unskilled_penalty(rules))


class DegreeAsk(DegreeTask, GameAsk):
    """All that a request asks for in Degree."""

    modifier: int = 0
    reason: str = ""

    def task(self) -> DegreeTask:
        return DegreeTask(attribute=self.attribute, skill=self.skill, damage=self.damage)

    def without_words(self) -> Self:
        return self.replace(reason=WITHHELD) if self.reason else self


def unskilled_penalty(rules: HouseRules) -> int:
    """Returns what is added in place of a skill that a sheet lacks."""
    if rules.unskilled == "minus_ten":
        return degree.UNSKILLED
    return 0
