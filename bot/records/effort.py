"""An Effort roll, and a GM's request for one."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.records.rolls import GameRoll, Named, Plan, RollView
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

    def view(self, *, gm: bool = True) -> "EffortPlanView":
        return EffortPlanView(
            ability=self.ability,
            category=self.category,
            tn=self.attempt.tn if gm or not self.hidden_difficulty else None,
            sides=self.attempt.sides if gm or not self.npc else None,
        )


@dataclass(frozen=True)
class EffortPlanView:
    ability: str | None
    category: str | None
    tn: int | None
    sides: tuple[int, int, int] | None  # Talent first


class Placed(NamedTuple):
    """A quality or tool, and the die that it went on, if it was of any help."""

    kind: Literal["quality", "tool"]
    named: Named
    on: int | None


@dataclass(frozen=True, kw_only=True)
class EffortView(RollView):
    plan: EffortPlanView
    result: effort.Result
    reached: tuple[bool, ...]  # whether each die made the target
    modifiers: tuple[Placed, ...]
    tags_left: int | None
    choice: Choice | None


class EffortRoll(GameRoll):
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

    @property
    def has_gm_numbers(self) -> bool:
        return self.plan.has_gm_numbers

    def view(self, *, gm: bool = True) -> EffortView:
        plan, result, own = self.plan, self.result, gm or not self.plan.npc
        totals = effort.totals(plan.attempt, result.faces, result.quality_on, result.tool_on)
        quality = [Placed("quality", plan.quality, result.quality_on)] if plan.quality else []
        tool = [Placed("tool", plan.tool, result.tool_on)] if plan.tool else []
        return EffortView(
            type=self.type,
            outcome=effort.OUTCOMES[result.effort],
            success=self.success,
            chance=self.chance if gm or not plan.has_gm_numbers else None,
            forced=plan.forced,
            has_gm_numbers=plan.has_gm_numbers,
            undecided=self.undecided,
            plan=plan.view(gm=gm),
            result=result if own else result.but(quality_on=None, tool_on=None),
            reached=tuple(total >= plan.attempt.tn for total in totals),
            modifiers=(*quality, *tool) if own else (),
            tags_left=self.tags_left if own else None,
            choice=self.choice,
        )


class EffortTask(Document):
    """What a request asks for, without its difficulty."""

    system: Literal["effort"] = "effort"
    ability: str
    category: str | None = None


class EffortAsk(EffortTask):
    tn: int

    def task(self) -> EffortTask:
        return EffortTask(ability=self.ability, category=self.category)
