"""An Effort roll, and a GM's request for one."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from bot.records.repeats import Given, Repeat
from bot.records.rolls import GameRoll, GameTask, Named, Plan, RollView
from bot.rules import effort
from bot.rules.document import Document
from bot.rules.pools import AnyReserve

Choice = Literal["fail", "cost"]


class InitiativeFor(Document):
    """Which fight and round a roll for initiative counts in."""

    fight: int  # as in `Fight.started_in`
    round: int


class EffortPlan(Plan):
    attempt: effort.Attempt
    ability: str | None = None
    category: str | None = None
    quality: Named | None = None
    tool: Named | None = None
    own_talent: int  # the Talent die without a Supernal tag
    save: bool = False
    boost: int = 0
    pool: str | None = None  # which pays for the boost
    initiative: InitiativeFor | None = None

    @property
    def tn(self) -> int:
        """As it was set. The attempt's is lower by what statuses add to each die."""
        return self.attempt.tn + sum(self.statuses.values())

    @property
    def supernal(self) -> bool:
        return self.attempt.talent == effort.SUPERNAL_TALENT

    @property
    def keeping_tags(self) -> Given:
        """An option for its repeat, which spends no tag unless this did."""
        return {} if self.supernal else {"supernal": False}

    def view(self, *, gm: bool = True) -> "EffortPlanView":
        return EffortPlanView(
            ability=self.ability,
            category=self.category,
            tn=self.tn if gm or not self.hidden_difficulty else None,
            sides=self.attempt.sides if gm or not self.npc else None,
            save=self.save,
            boost=self.boost if gm or not self.npc else 0,
            statuses=self.statuses if gm or not self.npc else {},
            initiative=self.initiative is not None,
        )


@dataclass(frozen=True)
class EffortPlanView:
    ability: str | None
    category: str | None
    tn: int | None
    sides: tuple[int, int, int] | None  # Talent first
    save: bool
    boost: int
    statuses: dict[str, int]
    initiative: bool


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
    placement_shown: bool  # if not, each of `modifiers` is on no die
    tags_left: int | None
    paid: tuple[AnyReserve, ...]
    choice: Choice | None


class EffortRoll(GameRoll):
    type: Literal["effort"] = "effort"
    plan: EffortPlan
    result: effort.Result
    chance: float
    tags_left: int | None = None  # set when a tag was spent
    choice: Choice | None = None
    paid: tuple[AnyReserve, ...] = ()  # the pools that paid for a boost or Luck, as that left them
    luck_helps: bool = False  # the character had Luck to spend, and it would raise the outcome
    luck_owed: bool = False  # Luck was spent on a secret roll, and leaves the pool at Reveal or Apply
    options: Given | None = None  # those that the plan does not show

    @property
    def success(self) -> bool:
        return self.result.effort > effort.SACRIFICE

    @property
    def undecided(self) -> bool:
        return self.result.effort == effort.SACRIFICE and self.choice is None

    @property
    def succeeded_unaided(self) -> bool:
        return effort.score(self.plan.attempt, self.result.faces).effort > effort.SACRIFICE

    @property
    def unsettled(self) -> bool:
        return self.undecided

    @property
    def succeeded(self) -> bool:
        """At a cost, too."""
        return self.success or self.choice == "cost"

    @property
    def offers_luck(self) -> bool:
        return self.luck_helps and self.result.lucky is None and self.choice is None

    @property
    def costs_its_roller(self) -> bool:
        return self.luck_owed

    def dice(self) -> list[tuple[int, int]]:
        return list(zip(self.plan.attempt.sides, self.result.faces, strict=True))

    @property
    def has_gm_numbers(self) -> bool:
        return self.plan.has_gm_numbers

    def view(self, *, gm: bool = True) -> EffortView:
        plan, result, own = self.plan, self.result, gm or not self.plan.npc
        faces = effort.counted_faces(plan.attempt, result)
        totals = effort.totals(plan.attempt, faces, result.quality_on, result.tool_on)
        # Each goes only on a die that falls short, so a +1 that is placed would be the hidden target less 1.
        placement_shown = gm or not plan.has_gm_numbers
        if not placement_shown:
            result = result.replace(quality_on=None, tool_on=None)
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
            offers=("luck",) if self.offers_luck else (),
            paid=self.paid if own else (),
            plan=plan.view(gm=gm),
            result=result,
            placement_shown=placement_shown,
            reached=tuple(total >= plan.attempt.tn for total in totals),
            modifiers=(*quality, *tool) if own else (),
            tags_left=self.tags_left if own else None,
            choice=self.choice,
        )

    def repeat(self) -> Repeat | None:
        if self.options is None:
            return None
        plan = self.plan
        shown = {"ability": plan.ability, "tn": plan.tn, "boost": plan.boost, "pool": plan.pool}
        if plan.save:
            return Repeat.of("effort save", self.options, **shown)
        return Repeat.of("effort roll", self.options | plan.keeping_tags, **shown)

    def without_names(self) -> Self:
        unnamed = dict.fromkeys(("ability", "category", "quality", "tool", "pool"))
        return self.replace(plan=self.plan.replace(**unnamed, statuses={}), paid=())


class EffortTask(GameTask):
    system: Literal["effort"] = "effort"
    ability: str
    category: str | None = None
    save: bool = False
    any_ability: bool = False  # each character rolls one of its own, and `ability` is only the usual one

    @property
    def has_picks(self) -> bool:
        return True


class EffortAsk(EffortTask):
    tn: int
    force: bool = False
    initiative: InitiativeFor | None = None

    def task(self) -> EffortTask:
        return EffortTask(
            ability=self.ability, category=self.category, save=self.save, any_ability=self.any_ability
        )
