"""An exchange between two characters: an attack, or a Degree contest. It is one entry and one card."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field

from bot.records.degree import DegreeRoll
from bot.records.effort import EffortRoll
from bot.records.flux import FluxRoll, FluxView
from bot.records.repeats import Given, Repeat, options_without_words
from bot.records.rolls import GameRoll, Offer, Outcome, RollView
from bot.rules.document import Document
from bot.rules.expressions import Rolled
from bot.rules.fights.flux import Wound
from bot.rules.fights.health import Health
from bot.rules.pools import AnyReserve
from bot.rules.sheets import System

SideRoll = Annotated[FluxRoll | DegreeRoll | EffortRoll, Field(discriminator="type")]


class Arms(Document):
    """The weapon of an attack, with the numbers that its damage names."""

    name: str
    damage: str
    numbers: dict[str, int] = Field(default_factory=dict)


class Blow(Document):
    """What a hit did to its target."""

    multiplier: int = 1
    reduction: int = 0  # DR or Armor
    dealt: int
    reserve: tuple[AnyReserve, AnyReserve]  # before and after
    void: int = 0
    health: Health


@dataclass(frozen=True, kw_only=True)
class ExchangeView(RollView):
    """`plan` is the attacker's, if it rolled."""

    weapon: str | None
    attack: RollView | None = (
        None  # this is None if only the target rolls, and both while it waits for Defend
    )
    defense: RollView | None = None
    damage: Rolled | None = None
    blow: Blow | None = None
    dealt: int | None = None  # this and the next are what players see of a blow
    reserve: tuple[AnyReserve, AnyReserve] | None = None
    void: int = 0
    health: Health | None = None
    injury: RollView | None = None
    wound: Wound | None = None
    ping: bool = False
    defended: bool = False


class Challenge(GameRoll):
    """An exchange that waits for Defend. No die has fallen."""

    type: Literal["challenge"] = "challenge"
    system: System
    weapon: str | None  # None for a contest
    options: Given
    in_fight: bool
    has_picks: bool = False
    ping: bool = False
    has_gm_numbers: bool = False  # in its options

    @property
    def unsettled(self) -> bool:
        return True

    def view(self, *, gm: bool = True) -> ExchangeView:
        return ExchangeView(
            type=self.system,
            plan=None,
            outcome="Waiting",
            success=False,
            chance=None,
            forced=False,
            has_gm_numbers=self.has_gm_numbers,
            ping=self.ping,
            offers=("defend", "defend_with") if self.has_picks else ("defend",),
            weapon=self.weapon,
        )

    def repeat(self) -> Repeat | None:
        return _repeat(self.system, self.options)

    def without_words(self) -> Self:
        return self.replace(options=options_without_words(self.options))

    def without_target(self) -> Self:
        return self.replace(options={})


class Exchange(GameRoll):
    type: Literal["exchange"] = "exchange"
    system: System
    attack: SideRoll | None = None
    defense: SideRoll | None = None
    arms: Arms | None = None  # None for a contest
    attacker_npc: bool = False
    target_npc: bool = False
    outcome: Outcome
    chance: float  # that it goes the way of whoever rolled first
    damage: Rolled | None = None
    blow: Blow | None = None
    injury_due: bool = False
    injury: FluxRoll | None = None
    wound: Wound | None = None
    options: Given = Field(default_factory=dict)
    defended: bool = False  # it waited for Defend

    @property
    def rolls(self) -> list[FluxRoll | DegreeRoll | EffortRoll]:
        return [roll for roll in (self.attack, self.defense, self.injury) if roll]

    @property
    def has_gm_numbers(self) -> bool:
        return self.attacker_npc or self.target_npc

    @property
    def unsettled(self) -> bool:
        return self.rolls[0].unsettled

    @property
    def costs_its_roller(self) -> bool:
        return self.attack is not None and self.attack.costs_its_roller

    @property
    def has_consequences(self) -> bool:
        return self.outcome == "Hit" or any(roll.costs_its_roller for roll in self.rolls)

    def view_of(self, roll: FluxRoll | DegreeRoll | EffortRoll, *, gm: bool) -> RollView:
        """Returns the view of one of its rolls, which may show less than that roll would by itself."""
        view = roll.view(gm=gm)
        if gm or not (isinstance(view, FluxView) and view.has_gm_numbers):
            return view
        # A wound says how far the net fell short of the need, and a player's damage how far it passed it.
        if roll is self.injury or (self.attacker_npc and self.outcome == "Hit"):
            return view.without_dice()
        return view

    def view(self, *, gm: bool = True) -> ExchangeView:
        first, blow = self.view_of(self.rolls[0], gm=gm), self.blow
        attackers, targets = gm or not self.attacker_npc, gm or not self.target_npc
        injury: tuple[Offer, ...] = ("injury",) if self.injury_due and not self.injury else ()
        return ExchangeView(
            type=self.system,
            plan=first.plan,
            outcome=self.outcome,
            success=self.outcome in ("Hit", "Win"),
            chance=self.chance if gm or not any(roll.has_gm_numbers for roll in self.rolls[:2]) else None,
            forced=first.forced,
            has_gm_numbers=self.has_gm_numbers,
            dice_shown=first.dice_shown,
            undecided=first.undecided,
            offers=first.offers + injury,
            weapon=self.arms.name if self.arms else None,
            attack=first if self.attack else None,
            defense=self.view_of(self.defense, gm=gm) if self.defense else None,
            damage=self.damage if attackers else None,
            blow=blow if attackers and targets else None,
            dealt=blow.dealt if blow and targets else None,
            reserve=blow.reserve if blow and targets else None,
            void=blow.void if blow and targets else 0,
            health=blow.health if blow else None,
            injury=self.view_of(self.injury, gm=gm) if self.injury else None,
            wound=self.wound,
            defended=self.defended,
        )

    def repeat(self) -> Repeat | None:
        return _repeat(self.system, self.options)

    def without_words(self) -> Self:
        attack = self.attack and self.attack.without_words()
        return self.replace(attack=attack, options=options_without_words(self.options))

    def without_target(self) -> Self:
        if self.attack is None:  # all that was rolled was the target's
            return self.replace(blow=None, options={}, defense=self.rolls[0].without_names())
        defense = self.defense and self.defense.without_names()
        injury = self.injury and self.injury.replace(plan=self.injury.plan.replace(statuses={}))
        return self.replace(
            attack=self.attack.without_target(), defense=defense, injury=injury, blow=None, options={}
        )


def _repeat(system: System, options: Given) -> Repeat | None:
    return (
        Repeat.of(f"{system} {'attack' if 'weapon' in options else 'contest'}", options) if options else None
    )
