"""An exchange between two characters: an attack, or a Degree contest. It is one entry and one card."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from pydantic import Field

from bot.records.flux import FluxRoll, FluxView
from bot.records.games import AnyGameRoll, AnyOptions, SystemRoll
from bot.records.rolls import GameRoll, Offer, Outcome, RollView, shown_if
from bot.rules.document import Document
from bot.rules.expressions import Rolled
from bot.rules.fights.flux import Wound
from bot.rules.fights.health import Health
from bot.rules.pools import AnyReserve
from bot.rules.sheets import System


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
    void: int = 0  # Effort's damage past an empty Body
    health: Health


@dataclass(frozen=True, kw_only=True)
class ExchangeView(RollView):
    """What a card may say of an exchange. Its `plan` is of whoever rolled first."""

    weapon: str | None
    attack: RollView | None = None  # None if only the target rolls, or while it waits for Defend
    defense: RollView | None = None
    damage: Rolled | None = None
    blow: Blow | None = None  # whole, only for whoever may see both sides' numbers
    # The parts of the blow that need only the target's numbers.
    dealt: int | None = None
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
    options: AnyOptions | None
    system: System
    weapon: str | None  # None for a contest
    in_fight: bool
    has_picks: bool = False  # the target may choose what to roll with
    ping: bool = False
    has_gm_numbers: bool = False  # in its options

    @property
    def unsettled(self) -> bool:
        return True

    def view(self, *, gm: bool = True) -> ExchangeView:
        offers: tuple[Offer, ...] = ("defend",)
        if self.has_picks:
            offers += ("defend_with",)
        return ExchangeView(
            type=self.system,
            plan=None,
            outcome="Waiting",
            success=False,
            chance=None,
            forced=False,
            has_gm_numbers=self.has_gm_numbers,
            ping=self.ping,
            offers=offers,
            weapon=self.weapon,
        )

    def without_target(self) -> Self:
        return self.replace(options=None)


class Exchange(GameRoll):
    """An attack or a contest whose dice have fallen."""

    type: Literal["exchange"] = "exchange"
    options: AnyOptions | None = None
    system: System
    attack: AnyGameRoll | None = None  # None if only the target rolls
    defense: AnyGameRoll | None = None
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
    defended: bool = False  # it waited for Defend

    @property
    def rolls(self) -> list[SystemRoll]:
        """The rolls that were made, in order: the attack, the defense and the Injury check."""
        return [roll for roll in (self.attack, self.defense, self.injury) if roll]

    @property
    def has_gm_numbers(self) -> bool:
        return self.attacker_npc or self.target_npc

    @property
    def unsettled(self) -> bool:
        return self.rolls[0].unsettled or self.owes_injury_check

    @property
    def owes_injury_check(self) -> bool:
        """Says whether its target has an Injury check to roll, and was left on its feet to need one."""
        if not self.injury_due or self.injury:
            return False
        return self.blow is not None and self.blow.health != "down"

    @property
    def costs_its_roller(self) -> bool:
        return self.attack is not None and self.attack.costs_its_roller

    @property
    def has_consequences(self) -> bool:
        return self.outcome == "Hit" or any(roll.costs_its_roller for roll in self.rolls)

    def view_of(self, roll: SystemRoll, *, gm: bool) -> RollView:
        """Returns the view of one of its rolls, which may show less than that roll would by itself."""
        view = roll.view(gm=gm)
        if gm or not (isinstance(view, FluxView) and view.has_gm_numbers):
            return view
        # A wound says how far the net fell short of the need, and a player's damage how far it passed it.
        if roll is self.injury or (self.attacker_npc and self.outcome == "Hit"):
            return view.without_dice()
        return view

    def view(self, *, gm: bool = True) -> ExchangeView:
        first = self.view_of(self.rolls[0], gm=gm)
        sees_attacker = gm or not self.attacker_npc
        sees_chance = gm or not any(roll.has_gm_numbers for roll in self.rolls[:2])
        offers = first.offers
        if self.injury_due and not self.injury:
            offers += ("injury",)
        view = ExchangeView(
            type=self.system,
            plan=first.plan,
            outcome=self.outcome,
            success=self.outcome in ("Hit", "Win"),
            chance=shown_if(sees_chance, self.chance),
            forced=first.forced,
            has_gm_numbers=self.has_gm_numbers,
            dice_shown=first.dice_shown,
            undecided=first.undecided,
            offers=offers,
            weapon=self.arms.name if self.arms else None,
            attack=first if self.attack else None,
            defense=self._view_if_rolled(self.defense, gm=gm),
            damage=shown_if(sees_attacker, self.damage),
            injury=self._view_if_rolled(self.injury, gm=gm),
            wound=self.wound,
            defended=self.defended,
        )
        return self._with_blow(view, gm=gm)

    def without_words(self) -> Self:
        exchange = super().without_words()
        if self.attack is None:
            return exchange
        return exchange.replace(attack=self.attack.without_words())

    def without_target(self) -> Self:
        exchange = self.replace(blow=None, options=None)
        if self.attack:
            exchange = exchange.replace(attack=self.attack.without_target())
        if self.defense:
            exchange = exchange.replace(defense=self.defense.without_names())
        if self.injury:
            plan = self.injury.plan.replace(statuses={})
            exchange = exchange.replace(injury=self.injury.replace(plan=plan))
        return exchange

    def _view_if_rolled(self, roll: SystemRoll | None, *, gm: bool) -> RollView | None:
        if roll is None:
            return None
        return self.view_of(roll, gm=gm)

    def _with_blow(self, view: ExchangeView, *, gm: bool) -> ExchangeView:
        """Adds as much of the blow as the reader may see. Of an NPC, players learn only how hurt it looks."""
        blow = self.blow
        if blow is None:
            return view
        view = replace(view, health=blow.health)
        if self.target_npc and not gm:
            return view
        whole_blow = shown_if(gm or not self.attacker_npc, blow)
        return replace(view, blow=whole_blow, dealt=blow.dealt, reserve=blow.reserve, void=blow.void)
