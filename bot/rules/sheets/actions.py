"""Defines an action: what it costs, what is rolled, and what it does to whom. A weapon is one too."""

from typing import Self

from pydantic import Field, model_validator

from bot import limits
from bot.rules.document import Document
from bot.rules.pools import MAX_AMOUNT


class Cost(Document):
    """Holds the points that an action takes from one of its actor's pools, reserves or counters."""

    amount: int = Field(ge=1, le=MAX_AMOUNT)
    name: str


class GivenStatus(Document):
    """Holds a status that an action gives. In Flux its name may be an effect's."""

    name: str
    modifier: int = 0
    rounds: int | None = None  # None lasts as its game says, or else until removed


class Action(Document):
    """Holds the clauses of an action or a weapon. Each field's default is its clause left out."""

    damage: str | None = None  # dice, which may name the actor's stats. A weapon always has them
    using: str | None = None  # a Flux Power Level, a Degree attribute or an Effort ability
    skill: str | None = None  # in Degree
    against: int | str | None = None  # a number, or the name of a stat of the target's
    costs: tuple[Cost, ...] = ()
    damage_to: str | None = None  # the target's pool or reserve
    healing: str | None = None  # dice, as damage is
    healing_to: str | None = None
    stabilizes: bool = False
    refills: tuple[str, ...] = ()  # the target's pools
    removes: tuple[str, ...] = ()  # statuses
    gives: tuple[GivenStatus, ...] = ()
    targets: int = Field(default=1, ge=1, le=limits.TARGETS)  # the most at once

    @model_validator(mode="after")
    def _check_pools_have_dice(self) -> Self:
        """Refuses what no clause could say. All else is checked when a sheet from a file is read as text."""
        if self.damage_to is not None and self.damage is None:
            raise ValueError("damage_to needs damage")
        if self.healing_to is not None and self.healing is None:
            raise ValueError("healing_to needs healing")
        return self

    @property
    def dice(self) -> str | None:
        """Returns its damage or its healing. It never has both."""
        return self.damage or self.healing

    @property
    def needs_of_target(self) -> list[str]:
        """Returns the names of the target's stats and pools that it uses."""
        names = (self.against, self.damage_to, self.healing_to, *self.refills)
        return [name for name in names if isinstance(name, str)]

    @property
    def is_attack(self) -> bool:
        """Says whether it deals damage, or is rolled against a stat of its target's."""
        return self.damage is not None or isinstance(self.against, str)

    @property
    def is_rolled(self) -> bool:
        """Says whether it takes a roll to work."""
        return self.is_attack or self.using is not None or self.skill is not None
