"""A pool's points, such as HP or Ammo. They take damage, heal and bleed as a Degree reserve does."""

from typing import Self

from pydantic import Field

from bot.rules import reserves
from bot.rules.document import Document

MAX_AMOUNT = 1_000_000_000


class PoolReserve(Document):
    """Tracks the damage to one pool. `bleed` is the points that it loses each turn."""

    pool: str
    maximum: int
    lost: int = 0
    bleed: int = 0
    in_fight: bool = Field(default=False, repr=False)  # so that its cards say "round" for a tick

    @property
    def name(self) -> str:
        return self.pool

    @property
    def floor(self) -> int:
        """Returns the loss at which it is empty."""
        return self.maximum

    @property
    def points(self) -> int:
        """Returns the points that are left."""
        return max(0, self.maximum - self.lost)

    @property
    def critical(self) -> bool:
        """Says whether it is empty."""
        return not self.points

    @property
    def hurt(self) -> bool:
        """Says whether it has lost points or is bleeding."""
        return bool(self.lost or self.bleed)

    def damaged(self, amount: int, bleed: int = 0) -> Self:
        """Returns it with `amount` more lost and `bleed` more bleed. Both stop once it is empty."""
        if amount >= self.points:
            return self.replace(lost=self.maximum, bleed=0)
        return self.replace(lost=self.lost + amount, bleed=min(reserves.MAX_AMOUNT, self.bleed + bleed))

    def after_turns(self, turns: int) -> Self:
        """Returns it after bleeding for that many turns."""
        return self.damaged(self.bleed * turns)

    def healed(self, amount: int | None) -> Self:
        """Returns it with that many points back, or all of them for None. Any healing stops the bleed."""
        if amount is None:
            return self.replace(lost=0, bleed=0)
        return self.replace(lost=max(0, self.lost - amount), bleed=0)

    def stabilized(self) -> Self:
        """Returns it with the bleed stopped and nothing healed."""
        return self.replace(bleed=0)


AnyReserve = reserves.Reserve | PoolReserve
