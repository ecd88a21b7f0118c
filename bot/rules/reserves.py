"""Degree's reserves: ten points behind each point of an attribute."""

from typing import Self

from bot.rules import degree
from bot.rules.document import Document
from bot.rules.house import HouseRules

__all__ = ["Reserve"]

SIZE = 10
MAX_AMOUNT = 1_000


class Reserve(Document):
    attribute: str
    maximum: int
    lost: int = 0
    bleed: int = 0

    @property
    def name(self) -> str:
        return self.attribute

    @property
    def floor(self) -> int:
        """The loss at which the score is −10 and its reserve is empty."""
        return SIZE * (self.maximum + degree.SCALE + 1)

    @property
    def critical(self) -> bool:
        return self.lost >= self.floor

    @property
    def score(self) -> int:
        return max(-degree.SCALE, self.maximum - self.lost // SIZE)

    @property
    def points(self) -> int:
        return 0 if self.critical else SIZE - self.lost % SIZE

    @property
    def hurt(self) -> bool:
        return bool(self.lost or self.bleed)

    @property
    def turns_to_next_point(self) -> int | None:
        """Turns until the bleed costs a point of score."""
        return -(-self.points // self.bleed) if self.bleed and not self.critical else None

    def damaged(self, amount: int, bleed: int = 0) -> Self:
        if self.lost + amount >= self.floor:
            # A lowered maximum can leave the loss past the floor, and damage must not heal it.
            return self.replace(lost=max(self.lost, self.floor), bleed=0)
        return self.replace(lost=self.lost + amount, bleed=min(MAX_AMOUNT, self.bleed + bleed))

    def after_test(self, result: int, rules: HouseRules) -> Self:
        if degree.succeeds(result):
            return self
        opens = degree.bleeds(result) and (rules.bleed_stacks or not self.bleed)
        return self.damaged(degree.damage(result), bleed=int(opens))

    def after_turns(self, turns: int) -> Self:
        return self.damaged(self.bleed * turns)

    def healed(self, amount: int | None) -> Self:
        return self.replace(lost=0 if amount is None else max(0, self.lost - amount), bleed=0)

    def stabilized(self) -> Self:
        return self.replace(bleed=0)
