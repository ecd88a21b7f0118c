"""A game's part in an action: what it is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from bot.play.core.character import Character
from bot.play.core.rolls import Picked
from bot.play.core.table import Table
from bot.records.actions import ActionRoll
from bot.records.exchanges import Exchange
from bot.records.games import SystemRoll
from bot.records.options import ActionOptions, RollOptions
from bot.rules.pools import AnyReserve
from bot.rules.sheets import Action
from bot.store.models import EntryRow

Options = TypeVar("Options", bound=RollOptions, covariant=True)


class Sides(NamedTuple):
    """The characters of an action. A target that has been erased is None."""

    actor: Character
    targets: Sequence[Character | None]


@dataclass(frozen=True, kw_only=True)
class Aim(Generic[Options]):
    """An action, as it is about to meet one of its targets."""

    roll: ActionRoll  # so far: after an earlier Defend it has the actor's dice
    options: Options
    action: Action  # a contest's has no clauses
    actor: Character
    target: Character
    picked: Picked  # by a target that rolls to defend

    def is_number_hidden(self, *, is_typed: bool) -> bool:
        """Says whether the number that the actor rolls against is kept from players.

        An NPC's is, whether it is a target's stat or is written in that NPC's action. A number that was typed
        is hidden only if a GM gave it for an NPC.
        """
        if is_typed:
            return self.target.npc and self.roll.by_gm
        if isinstance(self.action.against, int):
            return self.actor.npc
        return self.target.npc


@dataclass(frozen=True, kw_only=True)
class PlannedExchange:
    """An exchange that is ready for its dice."""

    options: RollOptions  # as they are to be stored
    # It is given the actor's roll against an earlier target, if there is one.
    roll_dice: Callable[[Any], Exchange]
    target_rolls: bool = False
    targets_number_typed: bool = False  # it was given in the options, and not read from a sheet
    has_picks: bool = False  # the target may choose what to roll with


class Fallen(NamedTuple):
    """An action, with the exchanges whose dice have fallen and have had no consequences yet."""

    roll: ActionRoll
    sides: Sides
    positions: Sequence[int]
    entry: EntryRow | None  # None unless it is in the log already, as at Defend, Reveal or Apply

    @property
    def is_first(self) -> bool:
        """Says whether no other exchange has had its consequences."""
        return set(self.roll.met_positions) <= set(self.positions)

    def defenses(self) -> list[tuple[int, SystemRoll, Character]]:
        """Returns the position, the roll and the character of each of those targets that rolled."""
        found = []
        for position in self.positions:
            defense = self.roll.exchanges[position].defense
            target = self.sides.targets[position]
            if defense and target:
                found.append((position, defense, target))
        return found


class Hit(NamedTuple):
    """Damage that has been rolled, on its way to one target."""

    exchange: Exchange
    rolled: int
    target: Character
    reserve: AnyReserve


class Adjustments(NamedTuple):
    """The options of `/act` that change its roll."""

    modifier: int
    tn: int | None
    boost: int
    note: str | None


NO_ADJUSTMENTS = Adjustments(modifier=0, tn=None, boost=0, note=None)


@dataclass(frozen=True, kw_only=True)
class ActionRules:
    """One game's roll and damage. All else about an action is the same in every game."""

    options_for: Callable[[Adjustments], ActionOptions]
    """Returns the game's own options for `/act`, or refuses one that means nothing in it."""

    plan: Callable[[Table, Aim[Any]], PlannedExchange]
    """Settles all but the dice of an action that is rolled, for one target. It changes nothing."""

    charge: Callable[[Table, Fallen], ActionRoll]
    """Takes what the dice cost those who rolled them, such as a Degree reserve or a Flux chain."""

    deal: Callable[[Table, Hit], Exchange]
    """Puts damage through the target's armour, and returns the exchange with its blow."""

    take_action: Callable[[Table, Any, Character], None] | None = None
    """Uses up one of the actor's actions, given the options. Only a game that counts actions has it."""
