"""Flux's options, its stored roll, and a GM's request for one."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from bot.records.options import ActionOptions, GivenOptions, RollOptions
from bot.records.rolls import GameAsk, GameTask, Named, Plan, RollView, Score, SingleRoll, shown_if
from bot.rules import flux


class FluxOptions(RollOptions):
    """The options of `/flux check`, and of `/flux contest`, which adds a Power Level for each side."""

    command: Literal["flux check", "flux contest"]
    power: str | None = None  # a number, a name on the sheet, or a sum of them
    against: str | None = None  # the same, from the target's sheet
    free: bool = False  # it is not one of the character's actions
    need: int = 1
    dice: int = 0
    bonus: int = 0
    effects: str | None = None
    explode: flux.Explode | None = None
    roll: bool = False  # even a sure win
    force: bool = False

    TAKES_TARGET: ClassVar = True
    NEVER_REPEATED: ClassVar = ("force",)


class FluxActionOptions(ActionOptions):
    """The options of `/flux attack`, and of any other action in Flux."""

    command: Literal["flux attack", "flux action"] = "flux attack"
    against: str | None = None
    need: int = 1
    dice: int = 0
    bonus: int = 0
    effects: str | None = None
    explode: flux.Explode | None = None
    free: bool = False
    force: bool = False

    NEVER_REPEATED: ClassVar = ("force",)

    def as_typed(self) -> tuple[str, GivenOptions]:
        command, given = super().as_typed()
        if command == "act" and "bonus" in given:
            given["modifier"] = given.pop("bonus")
        return command, given


@dataclass(frozen=True)
class FluxPlanView:
    """What a card may say of a `FluxPlan`."""

    power: Score | None
    against: Score | None
    faces: flux.Faces
    check: flux.Check | None
    free: bool
    stunned_target: bool
    statuses: dict[str, int]


class FluxPlan(Plan):
    """The pool that is rolled, what it needs, and the Power Levels behind that."""

    check: flux.Check
    power: Named | None = None  # both sides are None in a plain check
    against: Named | None = None
    action: bool = False  # it is one of the character's chain
    free: bool = False
    stunned_target: bool = False

    @property
    def dice_tell_gm_numbers(self) -> bool:
        """Says whether the count of its dice, or their difference from the net, gives away a GM's number."""
        check = self.check
        tiers_show = check.terms.sure_win or check.terms.bonus_dice > 0
        has_modifiers = check.bonus != 0 or check.dice != int(self.stunned_target)
        return (self.has_gm_numbers and tiers_show) or (self.npc and has_modifiers)

    def view(self, *, gm: bool = True) -> FluxPlanView:
        power = against = None
        if self.power:
            power = self.power.score(shown=gm or not self.npc)
        if self.against:
            against = self.against.score(shown=gm or not self.hidden_difficulty)
        return FluxPlanView(
            power=power,
            against=against,
            faces=self.check.faces,
            free=self.free,
            stunned_target=self.stunned_target,
            statuses=self.statuses_shown(gm=gm),
            check=shown_if(gm or not self.has_gm_numbers, self.check),
        )


@dataclass(frozen=True, kw_only=True)
class FluxView(RollView):
    """What a card may say of a `FluxRoll`."""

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


class FluxRoll(SingleRoll):
    """A stored Flux check or contest, or the roll of an attack or an Injury check."""

    FALLS_FOR_EACH_TARGET: ClassVar = True  # since the tiers change the pool

    type: Literal["flux"] = "flux"
    options: FluxOptions | None = None
    plan: FluxPlan
    result: flux.Result
    chance: float
    chain: flux.Chain | None = None  # after this action, in combat
    cas: int = 1  # the actions that its character may take in a round

    @property
    def success(self) -> bool:
        return self.result.success

    @property
    def ends_chain(self) -> bool:
        """Says whether its result would end a chain of actions."""
        return flux.after_action(flux.Chain(), self.plan.check, self.result, self.plan.rules).ended

    @property
    def costs_its_roller(self) -> bool:
        return self.chain is not None and self.ends_chain

    def dice(self) -> list[tuple[int, int]]:
        dice = []
        for run in self.result.runs:
            dice += [(6, face) for face in run]
        return dice

    def view(self, *, gm: bool = True) -> FluxView:
        plan = self.plan
        view = FluxView(
            type=self.type,
            outcome="Success" if self.success else "Failure",
            success=self.success,
            chance=shown_if(gm or not plan.has_gm_numbers, self.chance),
            forced=plan.forced,
            has_gm_numbers=plan.has_gm_numbers,
            plan=plan.view(gm=gm),
            result=self.result,
            sure_win=plan.check.terms.sure_win,
            chain=self.chain,
            cas=shown_if(gm or not plan.npc, self.cas),
            ends_chain=self.ends_chain,
        )
        if plan.dice_tell_gm_numbers and not gm:
            return view.without_dice()
        return view

    def without_targets(self, positions: Collection[int]) -> Self:
        if self.plan.against is None:
            return self
        plan = self.plan.replace(against=self.plan.against.replace(name=None))
        return self.replace(plan=plan, options=None)


class FluxTask(GameTask):
    """What a request asks for in Flux, without what it needs or is up against."""

    system: Literal["flux"] = "flux"
    power: str | None = None
    action: bool = False


class FluxAsk(FluxTask, GameAsk):
    """All that a request asks for in Flux."""

    need: int = 1
    against: int | None = None
    force: bool = False

    def task(self) -> FluxTask:
        return FluxTask(power=self.power, action=self.action)
