"""An exchange: what passes between the actor of an action and one of its targets."""

from dataclasses import dataclass, replace
from typing import Self

from bot.records.changes import ConditionChange
from bot.records.flux import FluxRoll, FluxView
from bot.records.games import AnyGameRoll, SystemRoll
from bot.records.rolls import Offer, Outcome, RollView, shown_if
from bot.rules.document import Document
from bot.rules.fights.flux import Wound
from bot.rules.fights.health import Health
from bot.rules.pools import AnyReserve


class Blow(Document):
    """What a hit did to its target."""

    multiplier: int = 1
    reduction: int = 0  # DR or Armor
    dealt: int
    reserve: tuple[AnyReserve, AnyReserve]  # before and after
    void: int = 0  # Effort's damage past an empty Body
    health: Health


class Effects(Document):
    """What an action did to its target other than damage: healing, stabilizing, refilling and statuses."""

    change: ConditionChange  # its conditions hold only the parts that changed
    health: Health | None = None  # if it was healed
    left_to_gms: tuple[str, ...] = ()  # the statuses that it was not allowed to give or remove

    def without_numbers(self) -> Self:
        """Returns what players learn of an NPC: how hurt it looks, and which statuses came and went."""
        sides = []
        for condition in (self.change.before, self.change.after):
            statuses = {name: status.replace(modifier=0) for name, status in condition.statuses.items()}
            sides.append(condition.replace(losses={}, statuses=statuses))
        before, after = sides
        return self.replace(change=ConditionChange(before=before, after=after))


@dataclass(frozen=True, kw_only=True)
class ExchangeView:
    """What a card may say of an exchange."""

    outcome: Outcome
    works: bool
    needs_defend: bool
    chance: float | None
    offers: tuple[Offer, ...]
    attack: RollView | None
    defense: RollView | None
    effects: Effects | None
    injury: RollView | None
    wound: Wound | None
    blow: Blow | None = None  # whole, only for whoever may see both sides' numbers
    # The parts of the blow that need only the target's numbers.
    dealt: int | None = None
    reserve: tuple[AnyReserve, AnyReserve] | None = None
    void: int = 0
    health: Health | None = None

    @property
    def rolls(self) -> list[RollView]:
        """The actor's roll and the target's, of those that were made."""
        return [roll for roll in (self.attack, self.defense) if roll]

    @property
    def undecided(self) -> bool:
        """Says whether its roll is a Sacrifice that waits for a choice."""
        return any(roll.undecided for roll in self.rolls)


class Exchange(Document):
    """How an action met one target. Its outcome is Waiting until that target's dice have fallen."""

    outcome: Outcome = "Waiting"
    needs_defend: bool = False  # from its own target, and not only from another
    has_picks: bool = False  # the target may choose what to roll with
    target_npc: bool = False
    # The actor's roll, for any kind of action. Where those dice fall once, every exchange has them.
    attack: AnyGameRoll | None = None
    defense: AnyGameRoll | None = None
    chance: float | None = None  # that it goes the way of whoever rolled first
    blow: Blow | None = None
    effects: Effects | None = None
    injury_due: bool = False
    injury: FluxRoll | None = None
    wound: Wound | None = None

    @property
    def is_waiting(self) -> bool:
        return self.outcome == "Waiting"

    @property
    def works(self) -> bool:
        """Says whether the action takes effect on this target."""
        return self.outcome in ("Hit", "Success")

    @property
    def injury_unrolled(self) -> bool:
        """Says whether its hit called for an Injury check that has not been rolled."""
        return self.injury_due and not self.injury

    @property
    def owes_injury_check(self) -> bool:
        """Says whether its target has an Injury check to roll, and was left on its feet to need one."""
        if not self.injury_unrolled:
            return False
        return self.blow is not None and self.blow.health != "down"

    @property
    def unsettled(self) -> bool:
        """Says whether someone still owes it a Defend, a Sacrifice's choice or an Injury check."""
        if self.is_waiting or self.owes_injury_check:
            return True
        return any(roll.unsettled for roll in (self.attack, self.defense) if roll)

    def view_of(self, roll: SystemRoll, *, gm: bool) -> RollView:
        """Returns the view of one of its rolls, which may show less than that roll would by itself."""
        view = roll.view(gm=gm)
        if gm or not (isinstance(view, FluxView) and view.has_gm_numbers):
            return view
        # A wound says how far the net fell short of the need, and a player's damage how far it passed it.
        if roll is self.injury or (roll.plan.npc and self.outcome == "Hit"):
            return view.without_dice()
        return view

    def view(self, *, gm: bool, actor_npc: bool) -> ExchangeView:
        """Returns what a card may say of it, to a GM or to the players."""
        attack = self._view_if_rolled(self.attack, gm=gm)
        defense = self._view_if_rolled(self.defense, gm=gm)
        has_gm_numbers = any(roll.has_gm_numbers for roll in (self.attack, self.defense) if roll)
        sees_target = gm or not self.target_npc
        effects = self.effects
        if effects and not sees_target:
            effects = effects.without_numbers()
        view = ExchangeView(
            outcome=self.outcome,
            works=self.works,
            needs_defend=self.needs_defend,
            chance=shown_if(gm or not has_gm_numbers, self.chance),
            offers=self._offers(attack or defense),
            attack=attack,
            defense=defense,
            effects=effects,
            injury=self._view_if_rolled(self.injury, gm=gm),
            wound=self.wound,
        )
        blow = self.blow
        if blow is None:
            return view
        view = replace(view, health=blow.health)
        if not sees_target:
            return view
        whole_blow = shown_if(gm or not actor_npc, blow)
        return replace(view, blow=whole_blow, dealt=blow.dealt, reserve=blow.reserve, void=blow.void)

    def without_target(self) -> Self:
        """Takes out all that tells of the target's sheet and condition, when that is erased."""
        exchange = self.replace(blow=None, effects=None)
        if self.attack:
            exchange = exchange.replace(attack=self.attack.without_targets([0]))
        if self.defense:
            exchange = exchange.replace(defense=self.defense.without_names())
        if self.injury:
            plan = self.injury.plan.replace(statuses={})
            exchange = exchange.replace(injury=self.injury.replace(plan=plan))
        return exchange

    def _offers(self, first_roll: RollView | None) -> tuple[Offer, ...]:
        offers: list[Offer] = []
        if self.is_waiting and self.needs_defend:
            offers.append("defend")
            if self.has_picks:
                offers.append("defend_with")
        if first_roll:
            offers += first_roll.offers
        if self.injury_unrolled:
            offers.append("injury")
        return tuple(offers)

    def _view_if_rolled(self, roll: SystemRoll | None, *, gm: bool) -> RollView | None:
        if roll is None:
            return None
        return self.view_of(roll, gm=gm)
