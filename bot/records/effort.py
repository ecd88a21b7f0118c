"""Effort's options, its stored roll, and a GM's request for one."""

from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, Self

from bot.records.options import ActionOptions, RollOptions
from bot.records.rolls import GameAsk, GameTask, Named, Offer, Plan, RollView, SingleRoll, shown_if
from bot.rules import effort
from bot.rules.document import Document
from bot.rules.pools import AnyReserve

Choice = Literal["fail", "cost"]  # what a player makes of a Sacrifice


class InitiativeFor(Document):
    """Which fight and round a roll for initiative counts in."""

    fight: int  # as in `Fight.started_in`
    round: int


class EffortOptions(RollOptions):
    """The options of `/effort roll` and `/effort save`."""

    command: Literal["effort roll", "effort save"] = "effort roll"
    ability: str | None = None
    tn: int
    boost: int = 0
    pool: str | None = None  # which pays for the boost
    category: str | None = None  # with it, an ability that is not on the sheet is tried untrained
    talent: str | None = None
    training: str | None = None
    quality: str | None = None  # this and the tool are a name on the sheet, or a number
    tool: str | None = None
    supernal: bool | None = None  # left out, a tag is spent if one is held
    force: bool = False
    initiative: InitiativeFor | None = None

    NEVER_REPEATED: ClassVar = ("force", "initiative")

    @property
    def is_save(self) -> bool:
        return self.command == "effort save"

    def to_repeat(self) -> Self:
        """Returns the options for once more, which spend a tag only if these asked for one."""
        if self.is_save:  # which takes no tag, and has no option for one
            return super().to_repeat()
        return super().to_repeat().replace(supernal=bool(self.supernal))

    def without_spending(self) -> Self:
        if self.is_save:
            return self.replace(boost=0, pool=None)
        return self.replace(boost=0, pool=None, supernal=False)


class EffortActionOptions(ActionOptions):
    """The options of `/effort attack`, and of any other action in Effort."""

    command: Literal["effort attack", "effort action"] = "effort attack"
    tn: int | None = None
    modifier: int = 0  # on each die
    ability: str | None = None  # in place of the weapon's
    quality: str | None = None
    tool: str | None = None
    boost: int = 0
    pool: str | None = None
    supernal: bool | None = None
    force: bool = False

    NEVER_REPEATED: ClassVar = ("force",)

    def to_repeat(self) -> Self:
        """Returns the options for once more, which spend a tag only if these asked for one."""
        return super().to_repeat().replace(supernal=bool(self.supernal))

    def without_spending(self) -> Self:
        return self.replace(boost=0, pool=None, supernal=False)


@dataclass(frozen=True)
class EffortPlanView:
    """What a card may say of an `EffortPlan`."""

    ability: str | None
    category: str | None
    tn: int | None
    sides: tuple[int, int, int] | None  # Talent first
    save: bool
    boost: int
    statuses: dict[str, int]
    initiative: bool


class EffortPlan(Plan):
    """The three dice that are rolled, their target, and where each came from."""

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
        """The target number as it was set. The attempt's is lower by what statuses add to each die."""
        return self.attempt.tn + sum(self.statuses.values())

    def against(self, tn: int) -> Self:
        """Returns the plan of the same dice and statuses against that target number."""
        return self.replace(attempt=self.attempt.replace(tn=tn - sum(self.statuses.values())))

    @property
    def supernal(self) -> bool:
        """Says whether it spends a Supernal tag."""
        return self.attempt.talent == effort.SUPERNAL_TALENT

    def view(self, *, gm: bool = True) -> EffortPlanView:
        sees_sheet = gm or not self.npc
        return EffortPlanView(
            ability=self.ability,
            category=self.category,
            tn=shown_if(gm or not self.hidden_difficulty, self.tn),
            sides=shown_if(sees_sheet, self.attempt.sides),
            save=self.save,
            boost=self.boost if sees_sheet else 0,
            statuses=self.statuses_shown(gm=gm),
            initiative=self.initiative is not None,
        )


class Placed(NamedTuple):
    """A quality or tool, and the die that it went on, if it was of any help."""

    kind: Literal["quality", "tool"]
    named: Named
    on: int | None


@dataclass(frozen=True, kw_only=True)
class EffortView(RollView):
    """What a card may say of an `EffortRoll`."""

    plan: EffortPlanView
    result: effort.Result
    reached: tuple[bool, ...]  # whether each die made the target
    modifiers: tuple[Placed, ...]
    placement_shown: bool  # if not, each of `modifiers` is on no die
    tags_left: int | None
    paid: tuple[AnyReserve, ...]
    choice: Choice | None


class EffortRoll(SingleRoll):
    """A stored Effort roll or save, or the roll of an attack or a defense."""

    type: Literal["effort"] = "effort"
    options: EffortOptions | None = None
    plan: EffortPlan
    result: effort.Result
    chance: float
    tags_left: int | None = None  # set when a tag was spent
    choice: Choice | None = None  # in an action, the actor makes one for all targets
    paid: tuple[AnyReserve, ...] = ()  # the pools that paid for a boost or Luck, as that left them
    luck_helps: bool = False  # the character had Luck to spend, and it would raise the outcome
    luck_owed: bool = False  # Luck was spent on a secret roll, and leaves the pool at Reveal or Apply

    @property
    def success(self) -> bool:
        """Says whether it succeeded outright, with no Sacrifice."""
        return self.result.effort > effort.SACRIFICE

    @property
    def is_sacrifice(self) -> bool:
        return self.result.effort == effort.SACRIFICE

    @property
    def succeeded(self) -> bool:
        """Says whether it succeeded, outright or at a cost."""
        return self.success or (self.is_sacrifice and self.choice == "cost")

    @property
    def succeeded_unaided(self) -> bool:
        return effort.score(self.plan.attempt, self.result.faces).effort > effort.SACRIFICE

    @property
    def undecided(self) -> bool:
        """Says whether it is a Sacrifice that waits for its player's choice."""
        return self.is_sacrifice and self.choice is None

    @property
    def unsettled(self) -> bool:
        return self.undecided

    @property
    def offers_luck(self) -> bool:
        """Says whether Luck can still be spent on it."""
        return self.luck_helps and self.result.lucky is None and self.choice is None

    @property
    def costs_its_roller(self) -> bool:
        return self.luck_owed

    def dice(self) -> list[tuple[int, int]]:
        return list(zip(self.plan.attempt.sides, self.result.faces, strict=True))

    def view(self, *, gm: bool = True) -> EffortView:
        plan = self.plan
        sees_sheet = gm or not plan.npc
        sees_all = gm or not plan.has_gm_numbers
        result = self.result
        if not sees_all:
            # Each goes only on a die that falls short, so a +1 that is placed is the hidden target less 1.
            result = result.replace(quality_on=None, tool_on=None)
        offers: tuple[Offer, ...] = ("luck",) if self.offers_luck else ()
        return EffortView(
            type=self.type,
            outcome=effort.OUTCOMES[result.effort],
            success=self.success,
            chance=shown_if(sees_all, self.chance),
            forced=plan.forced,
            has_gm_numbers=plan.has_gm_numbers,
            undecided=self.undecided,
            offers=offers,
            paid=self.paid if sees_sheet else (),
            plan=plan.view(gm=gm),
            result=result,
            placement_shown=sees_all,
            reached=self._reached(),
            modifiers=self._placed(result) if sees_sheet else (),
            tags_left=shown_if(sees_sheet, self.tags_left),
            choice=self.choice,
            was_raised=self.result.lucky is not None,
        )

    def without_names(self) -> Self:
        plan = self.plan.replace(ability=None, category=None, quality=None, tool=None, pool=None, statuses={})
        return self.replace(plan=plan, paid=())

    def _reached(self) -> tuple[bool, ...]:
        """Says of each die whether it made the target."""
        attempt = self.plan.attempt
        faces = effort.counted_faces(attempt, self.result)
        totals = effort.totals(attempt, faces, self.result.quality_on, self.result.tool_on)
        return tuple(total >= attempt.tn for total in totals)

    def _placed(self, result: effort.Result) -> tuple[Placed, ...]:
        """Returns its quality and tool, each on the die where that result has it."""
        placed = []
        if self.plan.quality:
            placed.append(Placed("quality", self.plan.quality, result.quality_on))
        if self.plan.tool:
            placed.append(Placed("tool", self.plan.tool, result.tool_on))
        return tuple(placed)


class EffortTask(GameTask):
    """What a request asks for in Effort, without its target number."""

    system: Literal["effort"] = "effort"
    ability: str
    category: str | None = None
    save: bool = False
    any_ability: bool = False  # each character rolls one of its own, and `ability` is only the usual one

    @property
    def has_picks(self) -> bool:
        return True


class EffortAsk(EffortTask, GameAsk):
    """All that a request asks for in Effort."""

    tn: int
    force: bool = False
    initiative: InitiativeFor | None = None

    def task(self) -> EffortTask:
        return EffortTask(
            ability=self.ability, category=self.category, save=self.save, any_ability=self.any_ability
        )
