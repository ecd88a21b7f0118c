"""A Flux roll, and a GM's request for one."""

from dataclasses import dataclass, replace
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

    @property
    def dice_tell_gm_numbers(self) -> bool:
        """The number of its dice, or their difference from the net, follows from a number for GMs only."""
        check = self.check
        tiers_show = check.terms.sure_win or check.terms.bonus_dice > 0
        has_modifiers = check.bonus != 0 or check.dice != int(self.stunned_target)
        return (self.has_gm_numbers and tiers_show) or (self.npc and has_modifiers)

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

    def without_dice(self) -> Self:
        """Returns the verdict alone, with no dice and no net."""
        result = self.result.replace(runs=(), net=0, stopped=False)
        return replace(self, dice_shown=False, result=result, sure_win=False)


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

    @property
    def ends_chain(self) -> bool:
        return flux.after_action(flux.Chain(), self.plan.check, self.result, self.plan.rules).ended

    @property
    def costs_its_roller(self) -> bool:
        return self.chain is not None and self.ends_chain

    def view(self, *, gm: bool = True) -> FluxView:
        plan = self.plan
        view = FluxView(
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
            ends_chain=self.ends_chain,
        )
        if plan.dice_tell_gm_numbers and not gm:
            return view.without_dice()
        return view

    def repeat(self) -> Repeat | None:
        if self.options is None:
            return None
        power, against = (side.typed if side else None for side in (self.plan.power, self.plan.against))
        command = "flux contest" if power else "flux check"
        return Repeat.of(command, self.options, power=power, against=against, free=self.plan.free)

    def without_target(self) -> Self:
        against = self.plan.against
        return (
            self.replace(plan=self.plan.replace(against=against.replace(name=None)), options=None)
            if against
            else self
        )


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
