"""A Flux roll, and a GM's request for one."""

from dataclasses import dataclass
from typing import Literal, Self

from bot.records.repeats import Given, Repeat
from bot.records.rolls import GameRoll, GameTask, Named, Plan, RollView, Score
from bot.rules import flux


class FluxPlan(Plan):
    check: flux.Check
    power: Named | None = None  # both sides are None in a plain check
    against: Named | None = None
    action: bool = False  # it is one of the character's chain
    free: bool = False
    stunned_target: bool = False

    def view(self, *, gm: bool = True) -> "FluxPlanView":
        return FluxPlanView(
            power=self.power.score(gm or not self.npc) if self.power else None,
            against=self.against.score(gm or not self.hidden_difficulty) if self.against else None,
            faces=self.check.faces,
            free=self.free,
            stunned_target=self.stunned_target,
            statuses=self.statuses if gm or not self.npc else {},
            check=self.check if gm or not self.has_gm_numbers else None,
        )


@dataclass(frozen=True)
class FluxPlanView:
    power: Score | None
    against: Score | None
    faces: flux.Faces
    check: flux.Check | None
    free: bool
    stunned_target: bool
    statuses: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class FluxView(RollView):
    plan: FluxPlanView
    result: flux.Result
    sure_win: bool
    chain: flux.Chain | None
    cas: int | None
    ends_chain: bool  # by itself, whether or not the chain had ended before


class FluxRoll(GameRoll):
    type: Literal["flux"] = "flux"
    plan: FluxPlan
    result: flux.Result
    chance: float
    chain: flux.Chain | None = None  # after this action, in combat
    cas: int = 1
    options: Given | None = None  # those that the plan does not show

    @property
    def success(self) -> bool:
        return self.result.success

    def dice(self) -> list[tuple[int, int]]:
        return [(6, face) for run in self.result.runs for face in run]

    @property
    def has_gm_numbers(self) -> bool:
        return self.plan.has_gm_numbers

    def view(self, *, gm: bool = True) -> FluxView:
        plan = self.plan
        return FluxView(
            type=self.type,
            outcome="Success" if self.success else "Failure",
            success=self.success,
            chance=self.chance if gm or not plan.has_gm_numbers else None,
            forced=plan.forced,
            has_gm_numbers=plan.has_gm_numbers,
            plan=plan.view(gm=gm),
            result=self.result,
            sure_win=plan.check.terms.sure_win,
            chain=self.chain,
            cas=self.cas if gm or not plan.npc else None,
            ends_chain=flux.after_action(flux.Chain(), plan.check, self.result, plan.rules).ended,
        )

    def repeat(self) -> Repeat | None:
        if self.options is None:
            return None
        power, against = (side.typed if side else None for side in (self.plan.power, self.plan.against))
        command = "flux contest" if power else "flux check"
        return Repeat.of(command, self.options, power=power, against=against, free=self.plan.free)

    def without_target(self) -> Self:
        against = self.plan.against
        return self.but(plan=self.plan.but(against=against.but(name=None)), options=None) if against else self


class FluxTask(GameTask):
    system: Literal["flux"] = "flux"
    power: str | None = None
    action: bool = False


class FluxAsk(FluxTask):
    need: int = 1
    against: int | None = None
    force: bool = False

    def task(self) -> FluxTask:
        return FluxTask(power=self.power, action=self.action)
