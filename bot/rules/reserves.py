"""Degree's reserves: ten points behind each point of an attribute."""

from math import ceil
from typing import Self

from pydantic import Field

from bot.rules import degree
from bot.rules.document import Document
from bot.rules.house import HouseRules

__all__ = ["Reserve"]

SIZE = 10
MAX_AMOUNT = 1_000


class Reserve(Document):
    """Tracks the damage to one attribute. Every ten points lost take one from its score.

    `maximum` is the score when unhurt, and `bleed` is the points that it loses each turn.
    """

    attribute: str
    maximum: int
    lost: int = 0
    bleed: int = 0
    in_fight: bool = Field(default=False, repr=False)  # so that its cards say "round" for a tick

    @property
    def name(self) -> str:
        """Returns the attribute's name."""
        return self.attribute

    @property
    def floor(self) -> int:
        """Returns the loss at which the score is −10 and its reserve is empty."""
        return SIZE * (self.maximum + degree.SCALE + 1)

    @property
    def critical(self) -> bool:
        """Says whether it has nothing left to lose."""
        return self.lost >= self.floor

    @property
    def score(self) -> int:
        """Returns the attribute's current score, which is never below −10."""
        return max(-degree.SCALE, self.maximum - self.lost // SIZE)

    @property
    def points(self) -> int:
        """Returns the points left behind the current score: from 10 down to 1, or 0 at a critical loss."""
        if self.critical:
            return 0
        return SIZE - self.lost % SIZE

    @property
    def hurt(self) -> bool:
        """Says whether it has lost points or is bleeding."""
        return bool(self.lost or self.bleed)

    @property
    def turns_to_next_point(self) -> int | None:
        """Returns the turns until the bleed costs a point of score, or None if it never will."""
        if not self.bleed or self.critical:
            return None
        return ceil(self.points / self.bleed)

    def damaged(self, amount: int, bleed: int = 0) -> Self:
        """Returns it with `amount` more lost and `bleed` more bleed. Both stop at a critical loss."""
        if self.lost + amount >= self.floor:
            # A lowered maximum can leave the loss past the floor, and damage must not heal it.
            return self.replace(lost=max(self.lost, self.floor), bleed=0)
        return self.replace(lost=self.lost + amount, bleed=min(MAX_AMOUNT, self.bleed + bleed))

    def after_test(self, result: int, rules: HouseRules) -> Self:
        """Returns it after a test whose degree was `result`.

        A failure costs its degree in points. A −10 also opens a bleed, or by house rule deepens one.
        """
        if degree.succeeds(result):
            return self
        if degree.bleeds(result) and (rules.bleed_stacks or not self.bleed):
            return self.damaged(degree.damage(result), bleed=1)
        return self.damaged(degree.damage(result))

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
