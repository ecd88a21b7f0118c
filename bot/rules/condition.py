"""What play has done to a character in one campaign."""

from collections.abc import Collection, Iterable
from typing import Annotated, Literal, Self

from pydantic import Field

from bot import limits
from bot.rules.document import Document
from bot.rules.flux import Chain, Effect
from bot.rules.order import Initiative, LastTurn
from bot.rules.pools import MAX_AMOUNT, AnyReserve, PoolReserve
from bot.rules.reserves import Reserve
from bot.rules.sheets import DegreeSheet, Sheet
from bot.text.names import fold, same_name

MAX_ROUNDS = 1_000
MAX_STATUS_MODIFIER = 20


ShortName = Annotated[str, Field(min_length=1, max_length=limits.NAME, pattern=r"^[^\x00-\x1f]+$")]


class Status(Document):
    rounds: int | None = Field(default=None, ge=1, le=MAX_ROUNDS)  # None lasts until removed
    modifier: int = Field(default=0, ge=-MAX_STATUS_MODIFIER, le=MAX_STATUS_MODIFIER)
    by_gm: bool = False


class Loss(Document):
    lost: int = Field(default=0, ge=0)
    bleed: int = Field(default=0, ge=0)
    maximum: int | None = Field(default=None, ge=0)  # of a pool: the maximum that `lost` is counted from

    def lost_at(self, maximum: int) -> int:
        """Returns how far a pool is below a maximum that may have changed since it was hurt.

        A lower maximum keeps what is left, and a higher one adds only what passes the old one.
        """
        hurt_at = maximum if self.maximum is None else self.maximum
        left = max(0, hurt_at - self.lost)
        gained = max(0, maximum - hurt_at)
        return max(0, maximum - left - gained)


class Condition(Document):
    """A new field is stored, exported and undone as it is. `ui/conditions.py` must give it words."""

    version: Literal[1] = 1
    losses: dict[str, Loss] = Field(default_factory=dict)  # by the folded name of an attribute or pool
    tags: int = Field(default=0, ge=0)
    effects: dict[Effect, int | None] = Field(default_factory=dict)  # rounds left; None lasts until removed
    chain: Chain = Chain()
    away: bool = False
    counters: dict[ShortName, Annotated[int, Field(ge=1, le=MAX_AMOUNT)]] = Field(
        default_factory=dict, max_length=limits.COUNTERS
    )
    statuses: dict[ShortName, Status] = Field(default_factory=dict, max_length=limits.STATUSES)
    initiative: Initiative | None = None  # set while it is in the fight
    next_initiative: Initiative | None = None  # rolled again, for the next round
    last_turn: LastTurn | None = None

    def reserve(self, sheet: DegreeSheet, attribute: str) -> Reserve:
        loss = self.losses.get(fold(attribute), Loss())
        return Reserve(
            attribute=attribute, maximum=sheet.maximum(attribute), lost=loss.lost, bleed=loss.bleed
        )

    def reserves(self, sheet: Sheet, only: Collection[str] | None = None) -> list[AnyReserve]:
        """Its pools, then in Degree its attributes'. `only` holds folded names."""
        found: list[AnyReserve] = [
            self._pool(name, size)
            for name, size in sheet.pool_sizes().items()
            if only is None or fold(name) in only
        ]
        if isinstance(sheet, DegreeSheet):
            found += [
                self.reserve(sheet, a) for a in sheet.all_attributes() if only is None or fold(a) in only
            ]
        return found

    def _pool(self, name: str, maximum: int) -> PoolReserve:
        loss = self.losses.get(fold(name), Loss())
        return PoolReserve(pool=name, maximum=maximum, lost=loss.lost_at(maximum), bleed=loss.bleed)

    def reserve_called(self, sheet: Sheet, name: str) -> AnyReserve | None:
        return next(iter(self.reserves(sheet, {fold(name)})), None)

    def hurt_reserves(self, sheet: Sheet) -> list[AnyReserve]:
        """A loss to a reserve since taken off the sheet is kept, but not listed."""
        if not self.losses:
            return []
        return [reserve for reserve in self.reserves(sheet, self.losses) if reserve.hurt]

    def reserves_changed(self, after: "Condition", sheet: Sheet) -> tuple[tuple[AnyReserve, AnyReserve], ...]:
        """The before and after of each reserve that differs."""
        names = {
            name for name in self.losses | after.losses if self.losses.get(name) != after.losses.get(name)
        }
        return (
            tuple(zip(self.reserves(sheet, names), after.reserves(sheet, names), strict=True))
            if names
            else ()
        )

    def numbers(self, sheet: Sheet) -> dict[str, int]:
        """Every name that an expression may use, with Degree's attributes at their current scores."""
        return sheet.numbers({r.name: r.score for r in self.hurt_reserves(sheet) if isinstance(r, Reserve)})

    def with_reserves(self, reserves: Iterable[AnyReserve]) -> Self:
        losses = self.losses | {fold(reserve.name): self._loss_of(reserve) for reserve in reserves}
        return self.replace(losses={name: loss for name, loss in losses.items() if loss.lost or loss.bleed})

    def _loss_of(self, reserve: AnyReserve) -> Loss:
        if not isinstance(reserve, PoolReserve):
            return Loss(lost=reserve.lost, bleed=reserve.bleed)
        old = self.losses.get(fold(reserve.name), Loss())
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
        return self.counters.get(same_name(name, self.counters) or "", 0)

    def with_counter(self, name: str, amount: int) -> Self:
        """Adds to it, under the spelling that it already has. One at 0 is not kept."""
        total = min(MAX_AMOUNT, self.counter(name) + amount)
        counters = self.counters | {same_name(name, self.counters) or name: total}
        return self.replace(counters={name: count for name, count in counters.items() if count > 0})

    def has(self, status: str) -> bool:
        return same_name(status, self.statuses) is not None

    def status_modifiers(self) -> dict[str, int]:
        return {name: status.modifier for name, status in self.statuses.items() if status.modifier}

    @property
    def changes_with_turns(self) -> bool:
        """False if no sheet could make a turn change it."""
        rounds = (*self.effects.values(), *(status.rounds for status in self.statuses.values()))
        return bool(self.losses or any(rounds) or self.chain != Chain())

    def after_turns(self, sheet: Sheet, turns: int) -> Self:
        """Pools marked `each turn` refill, bleeds tick, and timed effects and statuses run down."""
        effects = {
            effect: None if rounds is None else rounds - turns
            for effect, rounds in self.effects.items()
            if rounds is None or rounds > turns
        }
        statuses = {
            name: status if status.rounds is None else status.replace(rounds=status.rounds - turns)
            for name, status in self.statuses.items()
            if status.rounds is None or status.rounds > turns
        }
        with_losses = self.reserves(sheet, self.losses) if self.losses else []
        ticked = [
            reserve.replace(lost=0).after_turns(1)
            if sheet.refills(reserve.name)
            else reserve.after_turns(turns)
            for reserve in with_losses
            if reserve.hurt
        ]
        # A pool that refills also forgets any higher maximum at which it was hurt.
        refilling = {fold(pool.name) for pool in with_losses if sheet.refills(pool.name)}
        kept = {name: loss for name, loss in self.losses.items() if name not in refilling}
        return self.replace(losses=kept).with_reserves(ticked).replace(effects=effects, statuses=statuses)


WHOLE = Condition()
