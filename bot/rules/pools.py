"""A pool's points, such as HP or Ammo. They take damage, heal and bleed as a Degree reserve does."""

from typing import Self

from bot.rules import reserves
from bot.rules.document import Document

MAX_AMOUNT = 1_000_000_000


class PoolReserve(Document):
    pool: str
    maximum: int
    lost: int = 0
    bleed: int = 0

    @property
    def name(self) -> str:
        return self.pool

    @property
    def floor(self) -> int:
        """The loss at which it is empty."""
        return self.maximum

    @property
    def points(self) -> int:
        return max(0, self.maximum - self.lost)

    @property
    def critical(self) -> bool:
        return not self.points

    @property
    def hurt(self) -> bool:
        return bool(self.lost or self.bleed)

    def damaged(self, amount: int, bleed: int = 0) -> Self:
        if amount >= self.points:
            return self.replace(lost=self.maximum, bleed=0)
        return self.replace(lost=self.lost + amount, bleed=min(reserves.MAX_AMOUNT, self.bleed + bleed))

    def after_turns(self, turns: int) -> Self:
        return self.damaged(self.bleed * turns)

    def healed(self, amount: int | None) -> Self:
        return self.replace(lost=0 if amount is None else max(0, self.lost - amount), bleed=0)

    def stabilized(self) -> Self:
        return self.replace(bleed=0)


AnyReserve = reserves.Reserve | PoolReserve
