"""One use of an action or a weapon, or a Degree contest. However many targets it has, it is one entry."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Literal, Self, get_args

from pydantic import Field

from bot.records.exchanges import Exchange, ExchangeView
from bot.records.games import AnyOptions, SystemRoll
from bot.records.rolls import GameRoll, Offer, Outcome, RollView, shown_if
from bot.rules.document import Document
from bot.rules.expressions import Rolled
from bot.rules.sheets import Action, System
from bot.rules.sheets.actions import GivenStatus

ActionKind = Literal["attack", "contest", "other"]


class Payment(Document):
    """One cost of an action, as it was paid."""

    name: str
    amount: int
    left: int | None  # None for a Degree reserve, which has no one number for that


@dataclass(frozen=True, kw_only=True)
class ActionView(RollView):
    """What a card may say of an `ActionRoll`. Its `plan` is of whoever rolled first, if anyone has."""

    kind: ActionKind
    name: str | None
    exchanges: tuple[ExchangeView, ...]
    paid: tuple[Payment, ...]
    amount: Rolled | None
    heals: bool  # the amount is healing, and not damage
    would_give: tuple[GivenStatus, ...]  # what a Defend agrees to, if it is no attack
    waited: bool
    ping: bool


class ActionRoll(GameRoll):
    """An action as it was used: its cost, its one roll of damage or healing, and an exchange for each target.

    The exchanges are in the order of its entry's targets.
    """

    type: Literal["action"] = "action"
    options: AnyOptions | None = None
    system: System
    kind: ActionKind
    name: str | None = None  # None for a contest
    # These four are set when the first dice fall. A later Defend goes by them, whatever the sheet says.
    action: Action | None = None
    numbers: dict[str, int] = Field(default_factory=dict)  # that its damage or healing names
    actor_npc: bool = False
    paid: tuple[Payment, ...] = ()
    amount: Rolled | None = None
    exchanges: tuple[Exchange, ...]
    by_gm: bool = False
    # These are for one that waits for Defend, or did.
    waited: bool = False
    in_fight: bool = False
    ping: bool = False
    options_have_gm_numbers: bool = False
    would_give: tuple[GivenStatus, ...] = ()

    @property
    def met_positions(self) -> list[int]:
        """The positions of the targets that wait no longer."""
        return [position for position, exchange in enumerate(self.exchanges) if not exchange.is_waiting]

    @property
    def has_fallen(self) -> bool:
        """Says whether it has met any target, and so has been paid for."""
        return bool(self.met_positions)

    @property
    def is_waiting(self) -> bool:
        """Says whether any target has yet to be met."""
        return any(exchange.is_waiting for exchange in self.exchanges)

    @property
    def attacks(self) -> list[SystemRoll]:
        """The actor's roll, as it met each target so far."""
        return [exchange.attack for exchange in self.exchanges if exchange.attack]

    @property
    def actors_roll(self) -> SystemRoll | None:
        """The actor's roll against the first target that it met, or None if the actor has not rolled."""
        return next(iter(self.attacks), None)

    @property
    def has_gm_numbers(self) -> bool:
        if not self.has_fallen:
            return self.options_have_gm_numbers
        return self.actor_npc or any(exchange.target_npc for exchange in self.exchanges)

    @property
    def unsettled(self) -> bool:
        return any(exchange.unsettled for exchange in self.exchanges)

    @property
    def costs_its_roller(self) -> bool:
        """Says whether the actor's dice cost it something against every target, as ends a Flux chain."""
        attacks = self.attacks
        return bool(attacks) and all(attack.costs_its_roller for attack in attacks)

    @property
    def has_consequences(self) -> bool:
        for exchange in self.exchanges:
            if exchange.works or (exchange.defense and exchange.defense.costs_its_roller):
                return True
        return self.costs_its_roller

    def throws(self) -> list[tuple[Exchange, SystemRoll]]:
        """Returns each roll whose dice fell, with its exchange. Dice that several share are listed once."""
        throws: list[tuple[Exchange, SystemRoll]] = []
        has_attack = False
        for exchange in self.exchanges:
            if exchange.attack and (exchange.attack.FALLS_FOR_EACH_TARGET or not has_attack):
                throws.append((exchange, exchange.attack))
                has_attack = True
            throws += [(exchange, roll) for roll in (exchange.defense, exchange.injury) if roll]
        return throws

    def outcome_of(self, *, works: bool) -> Outcome:
        """Returns the word for an exchange of this action that takes effect, or that does not."""
        if self.kind == "attack":
            return "Hit" if works else "Miss"
        return "Success" if works else "Failure"

    def with_exchange(self, position: int, exchange: Exchange) -> Self:
        """Returns a copy with that exchange in place of the one at that position."""
        exchanges = list(self.exchanges)
        exchanges[position] = exchange
        return self.replace(exchanges=tuple(exchanges))

    def with_attacks(self, change: Callable[[Any], SystemRoll]) -> Self:
        """Returns a copy with the actor's roll changed in every exchange that has it."""
        exchanges = list(self.exchanges)
        for position, exchange in enumerate(exchanges):
            if exchange.attack:
                exchanges[position] = exchange.replace(attack=change(exchange.attack))
        return self.replace(exchanges=tuple(exchanges))

    def view(self, *, gm: bool = True) -> ActionView:
        exchanges = tuple(exchange.view(gm=gm, actor_npc=self.actor_npc) for exchange in self.exchanges)
        rolls = [roll for exchange in exchanges for roll in exchange.rolls[:1]]
        sees_actor = gm or not self.actor_npc
        outcome = self._outcome()
        choices = {roll.choice for roll in rolls if roll.choice}
        shared_choice = choices.pop() if len(choices) == 1 else None  # defenders may choose differently
        return ActionView(
            type=self.system,
            plan=rolls[0].plan if rolls else None,
            outcome=outcome,
            success=outcome in ("Hit", "Win", "Success"),
            chance=shown_if(len(exchanges) == 1, exchanges[0].chance),
            forced=any(roll.forced for roll in rolls),
            has_gm_numbers=self.has_gm_numbers,
            dice_shown=all(roll.dice_shown for roll in rolls),
            undecided=any(roll.undecided for roll in rolls),
            offers=_offers_of(exchanges),
            choice=shared_choice,
            kind=self.kind,
            name=self.name,
            exchanges=exchanges,
            paid=self.paid if sees_actor else (),
            amount=shown_if(sees_actor, self.amount),
            heals=self.action is not None and self.action.healing is not None,
            would_give=self.would_give,
            waited=self.waited,
            ping=self.ping,
        )

    def without_words(self) -> Self:
        return super().without_words().with_attacks(lambda attack: attack.without_words())

    def without_targets(self, positions: Collection[int]) -> Self:
        roll = self
        if not (self.is_waiting and len(self.exchanges) > 1):  # the other targets' Defends need them
            roll = self.replace(options=None)
        for position in positions:
            roll = roll.with_exchange(position, self.exchanges[position].without_target())
        return roll

    def _outcome(self) -> Outcome:
        """Returns its best outcome against any target so far. It is Waiting only until the first."""
        met = [self.exchanges[position] for position in self.met_positions]
        if not met:
            return "Waiting"
        if self.kind == "contest":
            return met[0].outcome
        return self.outcome_of(works=any(exchange.works for exchange in met))


def _offers_of(exchanges: Collection[ExchangeView]) -> tuple[Offer, ...]:
    """Returns each offer of any of the exchanges once, in the order of their buttons."""
    offered = {offer for exchange in exchanges for offer in exchange.offers}
    defenders = sum(exchange.needs_defend for exchange in exchanges)
    if "defend" in offered and defenders > 1:
        offered.add("defend_rest")
    return tuple(offer for offer in get_args(Offer) if offer in offered)
