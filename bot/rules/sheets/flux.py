"""Defines a Flux sheet: numbers, and Power Levels that are formulas over them."""

from collections.abc import Mapping
from typing import ClassVar, Literal, Self

from pydantic import Field

from bot.rules.flux import tier
from bot.rules.sheets.actions import Action
from bot.rules.sheets.entries import (
    MAIN,
    SHARED_KEYWORDS,
    SHARED_KINDS,
    BaseSheet,
    Pool,
    SheetEntry,
    Stat,
    entries_of,
)
from bot.rules.sheets.formulas import Value
from bot.text.names import by_fold, same_name, value_of

STATS = (
    "Vitality", "Endurance", "Strength", "Agility", "Perception", "Reaction",
    "Resistance", "Willpower", "Intelligence", "Wisdom", "Control", "Focus",
)  # fmt: skip
STARTING_LEVEL = 5  # of each stat, until it is set
FORMULAS = {
    "Attack": "Strength × 3 + Perception",
    "Defense": "Endurance × 2 + Agility",
    "Mental Attack": "Intelligence × 3 + Willpower",
    "Mental Defense": "Willpower × 2 + Resistance",
    "HP": "Endurance × 6 + Resistance × 2",
    "MP": "Intelligence × 5 + Control",
    "SP": "Willpower × 4 + Endurance",
}
# What each pool gets back in an hour of rest.
RECOVERY = {"HP": "Vitality × 3 + Reaction", "MP": "Wisdom × 2 + Vitality", "SP": "Focus × 2 + Vitality"}
USUAL_ATTACK = "Attack"  # the Power Level of a weapon or an attack that names none
WEAPONS = {
    "Dagger": "1d4", "Sling": "1d4", "Shortsword": "1d6", "Bow": "1d6", "Javelin": "1d6",
    "Longsword": "1d8", "Mace": "1d8", "Spear": "1d8", "Longbow": "1d8",
    "Warhammer": "1d10", "Battleaxe": "1d12", "Greatsword": "2d6",
}  # fmt: skip
MAX_CAS = 100
_HP = Stat("HP", "(Endurance × 6) + (Resistance × 2)")
_CAS_NAMES = ("cas", "combat action speed")
_INITIATIVE_PER_ACTION = 5


class FluxSheet(BaseSheet):
    SECTIONS: ClassVar = ("powers", "pools", "weapons", "actions", "notes")
    KEYWORDS: ClassVar = SHARED_KEYWORDS | {"stat": MAIN}
    POOLS: ClassVar = ("HP", "MP", "SP")
    KINDS: ClassVar = {MAIN: "stat"} | SHARED_KINDS
    EXAMPLE: ClassVar = "Strength 6, Combat 7, Attack = Combat + Strength, Defense 11, CAS 2"

    system: Literal["flux"] = "flux"
    version: Literal[1] = 1
    powers: dict[str, Value] = Field(default_factory=dict)  # HP, MP and SP too, unless they refill or recover
    pools: dict[str, Pool] = Field(default_factory=dict)
    weapons: dict[str, Action] = Field(default_factory=dict)
    actions: dict[str, Action] = Field(default_factory=dict)
    notes: dict[str, str] = Field(default_factory=dict)

    @classmethod
    def starter(cls) -> Self:
        """Returns the twelve stats at their starting level, and the formulas over them."""
        levels = {name: formula for name, formula in FORMULAS.items() if name not in RECOVERY}
        pools = {name: Pool(size=FORMULAS[name], recovers=rate) for name, rate in RECOVERY.items()}
        return cls(powers={**dict.fromkeys(STATS, STARTING_LEVEL), **levels}, pools=pools)

    def entries(self) -> list[SheetEntry]:
        return [*entries_of(MAIN, self.powers), *self._shared_entries()]

    def values(self) -> dict[str, Value]:
        values = self.powers | {name: pool.size for name, pool in self.pools.items()}
        for name, source in self._pool_sources().items():
            values.setdefault(name, source)
        return values

    def levels(self) -> Mapping[str, int]:
        """Returns every stat's Power Level, with the formulas worked out."""
        return self.numbers()

    def cas(self) -> int:
        """Returns the Combat Action Speed, in actions a round. It follows from Initiative unless given."""
        levels = self.levels()
        actions = (value_of("Initiative", levels) or 0) // _INITIATIVE_PER_ACTION
        for name in _CAS_NAMES:
            given = value_of(name, levels)
            if given is not None:
                actions = given
                break
        return max(1, min(MAX_CAS, actions))

    def powers_to_roll(self) -> list[str]:
        """Returns the name of each stat that is not a pool."""
        return [name for name in self.levels() if name not in self.pool_sizes()]

    def tiers(self) -> dict[str, int]:
        levels = self.levels()
        return {name: tier(levels[name]) for name in self.powers_to_roll()}

    def offer(self) -> Stat | None:
        names = by_fold(self.values())
        if "hp" not in names and "endurance" in names and "resistance" in names:
            return _HP
        return None

    def _pool_sources(self) -> dict[str, str]:
        """Adds the pools that are stored as stats. A stat called `Max HP` gives the maximum of HP."""
        sources = {name: name for name in self.powers if self.is_pool(name)} | super()._pool_sources()
        for name in self.powers:
            pool = self.maximum_of(name)
            if pool and not same_name(pool, self.pools):
                spelling = same_name(pool, sources) or pool
                sources[spelling] = name
        return sources
