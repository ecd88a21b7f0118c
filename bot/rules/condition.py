"""What play has done to a character in one campaign."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field

from bot import limits
from bot.rules.document import Document
from bot.rules.flux import Chain, Effect
from bot.rules.order import LAST_ROUND, Initiative, LastTurn
from bot.rules.pools import MAX_AMOUNT, AnyReserve, PoolReserve
from bot.rules.reserves import Reserve
from bot.rules.sheets import DegreeSheet, Sheet
from bot.text.names import fold, same_name

MAX_ROUNDS = 1_000
MAX_STATUS_MODIFIER = 20


ShortName = Annotated[str, Field(min_length=1, max_length=limits.NAME, pattern=r"^[^\x00-\x1f]+$")]
# The first of the campaign's turns whose end counts against something that was set in a fight.
FirstTurn = Annotated[int, Field(ge=0, le=LAST_ROUND + 1)]
Counters = Annotated[
    dict[ShortName, Annotated[int, Field(ge=1, le=MAX_AMOUNT)]], Field(max_length=limits.COUNTERS)
]


class Status(Document):
    """Holds how long a status such as Prone lasts, and what it adds to rolls."""

    rounds: int | None = Field(default=None, ge=1, le=MAX_ROUNDS)  # None lasts until removed
    modifier: int = Field(default=0, ge=-MAX_STATUS_MODIFIER, le=MAX_STATUS_MODIFIER)
    by_gm: bool = False
    from_turn: FirstTurn = 0


class Loss(Document):
    """Holds the damage to one reserve or pool, apart from the sheet that gives its size."""

    lost: int = Field(default=0, ge=0)
    bleed: int = Field(default=0, ge=0)
    maximum: int | None = Field(default=None, ge=0)  # of a pool: the maximum that `lost` is counted from

    def lost_at(self, maximum: int) -> int:
        """Returns how far a pool is below a maximum that may have changed since it was hurt.

        A lower maximum keeps what is left, and a higher one adds only what passes the old one.
        """
        hurt_at = self.maximum
        if hurt_at is None:
            hurt_at = maximum
        left = max(0, hurt_at - self.lost)
        gained = max(0, maximum - hurt_at)
        return max(0, maximum - left - gained)


_NO_LOSS = Loss()


class Condition(Document):
    """Holds a character's losses, statuses, counters and place in the fight.

    A new field is stored, exported and undone as it is. `ui/conditions.py` must give it words.
    """

    version: Literal[1] = 1
    losses: dict[str, Loss] = Field(default_factory=dict)  # by the folded name of an attribute or pool
    tags: int = Field(default=0, ge=0)
    effects: dict[Effect, int | None] = Field(default_factory=dict)  # rounds left; None lasts until removed
    effects_from_turn: dict[Effect, FirstTurn] = Field(default_factory=dict)
    chain: Chain = Chain()
    away: bool = False
    counters: Counters = Field(default_factory=dict)
    statuses: dict[ShortName, Status] = Field(default_factory=dict, max_length=limits.STATUSES)
    initiative: Initiative | None = None  # set while it is in the fight
    next_initiative: Initiative | None = None  # rolled again, for the next round
    last_turn: LastTurn | None = None
    # Set if it has joined or left since the fight began. It has no turn before that round.
    first_round: int | None = Field(default=None, ge=1, le=LAST_ROUND + 1)
    made_for_the_fight: bool = False  # a copy, which the fight's end offers to clear

    @property
    def has_been_in_the_fight(self) -> bool:
        """Says whether it is in the fight that is going on, or was before it was taken out."""
        return not (self.initiative is None and self.last_turn is None and self.first_round is None)

    def without_the_fight(self) -> Self:
        """Returns the condition without its place in the fight's order."""
        return self.replace(
            initiative=None, next_initiative=None, last_turn=None, first_round=None, made_for_the_fight=False
        )

    def reserve(self, sheet: DegreeSheet, attribute: str) -> Reserve:
        """Returns the reserve of a Degree attribute as it stands."""
        loss = self.losses.get(fold(attribute), _NO_LOSS)
        return Reserve(
            attribute=attribute,
            maximum=sheet.maximum(attribute),
            lost=loss.lost,
            bleed=loss.bleed,
            in_fight=self.initiative is not None,
        )

    def reserves(self, sheet: Sheet, only: Collection[str] | None = None) -> list[AnyReserve]:
        """Returns the sheet's pools as they stand, then in Degree its attributes' reserves.

        `only` holds the folded names of those that are wanted.
        """
        reserves: list[AnyReserve] = []
        for name, maximum in sheet.pool_sizes().items():
            if only is None or fold(name) in only:
                reserves.append(self._pool(name, maximum))
        if isinstance(sheet, DegreeSheet):
            for attribute in sheet.all_attributes():
                if only is None or fold(attribute) in only:
                    reserves.append(self.reserve(sheet, attribute))
        return reserves

    def _pool(self, name: str, maximum: int) -> PoolReserve:
        loss = self.losses.get(fold(name), _NO_LOSS)
        return PoolReserve(
            pool=name,
            maximum=maximum,
            lost=loss.lost_at(maximum),
            bleed=loss.bleed,
            in_fight=self.initiative is not None,
        )

    def reserve_called(self, sheet: Sheet, name: str) -> AnyReserve | None:
        """Returns the pool or reserve of that name, or None if the sheet has none."""
        reserves = self.reserves(sheet, {fold(name)})
        if not reserves:
            return None
        return reserves[0]

    def hurt_reserves(self, sheet: Sheet) -> list[AnyReserve]:
        """Returns the pools and reserves that are hurt.

        A loss to one that was since taken off the sheet is kept, but not listed.
        """
        if not self.losses:
            return []
        return [reserve for reserve in self.reserves(sheet, self.losses) if reserve.hurt]

    def reserves_changed(self, after: "Condition", sheet: Sheet) -> tuple[tuple[AnyReserve, AnyReserve], ...]:
        """Returns the before and after of each reserve that differs in `after`."""
        with_a_loss = self.losses.keys() | after.losses.keys()
        changed = {name for name in with_a_loss if self.losses.get(name) != after.losses.get(name)}
        if not changed:
            return ()
        return tuple(zip(self.reserves(sheet, changed), after.reserves(sheet, changed), strict=True))

    def numbers(self, sheet: Sheet) -> Mapping[str, int]:
        """Returns every stat that an expression may use, with Degree's attributes at their current scores."""
        hurt = self.hurt_reserves(sheet)
        scores = {reserve.name: reserve.score for reserve in hurt if isinstance(reserve, Reserve)}
        return sheet.numbers(scores)

    def with_reserves(self, reserves: Iterable[AnyReserve]) -> Self:
        """Returns the condition with those reserves in place of its own. A whole one keeps no loss."""
        losses = self.losses | {fold(reserve.name): self._loss_of(reserve) for reserve in reserves}
        return self.replace(losses={name: loss for name, loss in losses.items() if loss.lost or loss.bleed})

    def without_loss(self, name: str) -> Self:
        """Returns the condition with that pool or reserve whole, whatever its maximum has been."""
        return self.replace(
            losses={other: loss for other, loss in self.losses.items() if other != fold(name)}
        )

    @property
    def is_bleeding(self) -> bool:
        return any(loss.bleed for loss in self.losses.values())

    def _loss_of(self, reserve: AnyReserve) -> Loss:
        """Returns the loss to store for a reserve that may have been hurt or healed."""
        if not isinstance(reserve, PoolReserve):
            return Loss(lost=reserve.lost, bleed=reserve.bleed)
        old = self.losses.get(fold(reserve.name), _NO_LOSS)
        if (reserve.lost, reserve.bleed) == (old.lost_at(reserve.maximum), old.bleed):
            return old
        if not reserve.hurt:
            return Loss()
        # The higher maximum is kept, or a scratch taken under a lowered one would heal the rest.
        maximum = max(reserve.maximum, old.maximum or 0)
        return Loss(lost=maximum - reserve.points, bleed=reserve.bleed, maximum=maximum)

    def with_maximums(self, sheet: Sheet) -> Self:
        """Gives the sheet's maximum to each pool's loss that has none, as a loss from a file may not."""
        sizes = {fold(name): size for name, size in sheet.pool_sizes().items()}
        losses = dict(self.losses)
        for name, loss in self.losses.items():
            if loss.maximum is None and name in sizes:
                losses[name] = loss.replace(maximum=sizes[name])
        return self.replace(losses=losses)

    def counter(self, name: str) -> int:
        """Returns a counter's value, however its name is spelt, or 0 if there is no such counter."""
        spelling = same_name(name, self.counters)
        if spelling is None:
            return 0
        return self.counters[spelling]

    def with_counter(self, name: str, amount: int) -> Self:
        return self.replace(counters=with_added(self.counters, name, amount))

    def has_status(self, status: str) -> bool:
        """Says whether it has that status, however the name is spelt."""
        return same_name(status, self.statuses) is not None

    def has_room_for_status(self, name: str) -> bool:
        """Says whether `with_status` would stay within the limit, as it does when it replaces one."""
        return name in self.statuses or len(self.statuses) < limits.STATUSES

    def with_status(self, name: str, status: Status) -> Self:
        """Returns the condition with that status, in place of any of exactly that name."""
        return self.replace(statuses=self.statuses | {name: status})

    def without_status(self, name: str) -> Self:
        return self.replace(statuses={other: kept for other, kept in self.statuses.items() if other != name})

    def status_modifiers(self) -> dict[str, int]:
        """Returns what each status adds to a roll, leaving out those that add nothing."""
        return {name: status.modifier for name, status in self.statuses.items() if status.modifier}

    @property
    def changes_with_turns(self) -> bool:
        """Says whether a turn could change it, which can be told without loading the sheet."""
        has_timed_effect = any(self.effects.values())
        has_timed_status = any(status.rounds for status in self.statuses.values())
        return bool(self.losses) or has_timed_effect or has_timed_status or self.chain != Chain()

    def with_effect(self, effect: Effect, rounds: int | None, from_turn: int) -> Self:
        """Returns the condition with that effect set. With no `rounds`, it lasts until removed."""
        first_turns = self.without_effect(effect).effects_from_turn
        if rounds and from_turn:
            first_turns = first_turns | {effect: from_turn}
        return self.replace(effects=self.effects | {effect: rounds}, effects_from_turn=first_turns)

    def would_shorten(self, effect: Effect, rounds: int | None) -> bool:
        """Says whether it has that effect for longer than those rounds. None lasts until removed."""
        if effect not in self.effects or rounds is None:
            return False
        rounds_left = self.effects[effect]
        return rounds_left is None or rounds < rounds_left

    def without_effect(self, effect: Effect) -> Self:
        effects = {other: rounds for other, rounds in self.effects.items() if other != effect}
        first_turns = {other: turn for other, turn in self.effects_from_turn.items() if other != effect}
        return self.replace(effects=effects, effects_from_turn=first_turns)

    def without_what_is_timed(self) -> Self:
        """Returns the condition with only the statuses and effects that last until they are removed."""
        statuses = {name: status for name, status in self.statuses.items() if status.rounds is None}
        effects = {effect: rounds for effect, rounds in self.effects.items() if rounds is None}
        return self.replace(statuses=statuses, effects=effects, effects_from_turn={})

    def with_durations_counted_from(self, turn: int) -> Self:
        """Returns the condition with each status and effect running down from that turn at the latest."""
        statuses = {}
        for name, status in self.statuses.items():
            statuses[name] = status.replace(from_turn=min(status.from_turn, turn))
        first_turns = {effect: min(first, turn) for effect, first in self.effects_from_turn.items()}
        return self.replace(statuses=statuses, effects_from_turn=first_turns)

    def after_turns(self, sheet: Sheet, turns: int, *, now: int = 0) -> Self:
        """Returns the condition that many turns after the campaign's turn `now`.

        Pools marked `each turn` refill, bleeds tick, and timed effects and statuses run down.
        """
        passing = range(now, now + turns)
        ticked = self._with_reserves_after(sheet, turns)
        return ticked._with_effects_after(passing).replace(statuses=self._statuses_after(passing))

    def _with_reserves_after(self, sheet: Sheet, turns: int) -> Self:
        if not self.losses:
            return self
        losses = dict(self.losses)
        ticked: list[AnyReserve] = []
        for reserve in self.reserves(sheet, self.losses):
            if sheet.refills(reserve.name):
                # A pool that refills also forgets any higher maximum at which it was hurt.
                losses.pop(fold(reserve.name), None)
                if reserve.hurt:
                    ticked.append(reserve.replace(lost=0).after_turns(1))
            elif reserve.hurt:
                ticked.append(reserve.after_turns(turns))
        return self.replace(losses=losses).with_reserves(ticked)

    def _with_effects_after(self, passing: range) -> Self:
        condition = self
        for effect, rounds in self.effects.items():
            if rounds is None:
                continue
            from_turn = self.effects_from_turn.get(effect, 0)
            left = _rounds_left(rounds, from_turn, passing)
            if left > 0:
                condition = condition.with_effect(effect, left, from_turn)
            else:
                condition = condition.without_effect(effect)
        return condition

    def _statuses_after(self, passing: range) -> dict[str, Status]:
        statuses = {}
        for name, status in self.statuses.items():
            if status.rounds is None:
                statuses[name] = status
                continue
            left = _rounds_left(status.rounds, status.from_turn, passing)
            if left > 0:
                statuses[name] = status.replace(rounds=left)
        return statuses


def with_added(counters: Counters, name: str, amount: int) -> Counters:
    """Adds the amount to a counter, under the spelling that it already has. One at 0 is not kept."""
    spelling = same_name(name, counters) or name
    total = min(MAX_AMOUNT, counters.get(spelling, 0) + amount)
    return {name: count for name, count in (counters | {spelling: total}).items() if count > 0}


def _rounds_left(rounds: int, from_turn: int, passing: range) -> int:
    """Returns what is left of a duration once those turns have ended. Any before `from_turn` don't count."""
    counted = range(max(passing.start, from_turn), passing.stop)
    return rounds - len(counted)


WHOLE = Condition()  # of a character that play has not touched
