"""A Flux sheet: numbers, and Power Levels that are formulas over them."""

from typing import ClassVar, Literal

from pydantic import Field

from bot.rules.flux import tier
from bot.rules.sheets.entries import MAIN, SHARED_KEYWORDS, Entries, Pool, SheetEntry, Stat, Weapon
from bot.rules.sheets.formulas import Value
from bot.text.names import by_fold, fold, same_name

MAX_CAS = 100
_HP = Stat("HP", "(Endurance × 6) + (Resistance × 2)")
_CAS_NAMES = ("cas", "combat action speed")
_INITIATIVE_PER_ACTION = 5


class FluxSheet(Entries):
    SECTIONS: ClassVar = ("powers", "pools", "weapons", "notes")
    KEYWORDS: ClassVar = SHARED_KEYWORDS | {"stat": MAIN}
    POOLS: ClassVar = ("HP", "MP", "SP")

    system: Literal["flux"] = "flux"
    version: Literal[1] = 1
    powers: dict[str, Value] = Field(default_factory=dict)  # HP, MP and SP too, unless they refill
    pools: dict[str, Pool] = Field(default_factory=dict)
    weapons: dict[str, Weapon] = Field(default_factory=dict)
    notes: dict[str, str] = Field(default_factory=dict)

    def entries(self) -> list[SheetEntry]:
        powers = (SheetEntry(MAIN, name, str(power)) for name, power in self.powers.items())
        return [*powers, *self._shared_entries()]

    def values(self) -> dict[str, Value]:
        values = self.powers | {name: pool.size for name, pool in self.pools.items()}
        return values | {name: source for name, source in self._pool_sources().items() if name not in values}

    def levels(self) -> dict[str, int]:
        """Every stat's number as of now."""
        return self.numbers()

    def cas(self) -> int:
        """Combat Action Speed: actions a round."""
        levels = {fold(name): level for name, level in self.levels().items()}
        usual = levels.get("initiative", 0) // _INITIATIVE_PER_ACTION
        return max(1, min(MAX_CAS, next((levels[name] for name in _CAS_NAMES if name in levels), usual)))

    def tiers(self) -> dict[str, int]:
        pools = self._pool_sources()
        return {name: tier(level) for name, level in self.levels().items() if name not in pools}

    def offer(self) -> Stat | None:
        names = by_fold(self.values())
        return _HP if "hp" not in names and "endurance" in names and "resistance" in names else None

    def _pool_sources(self) -> dict[str, str]:
        """The first release stored `Max HP` as a stat like any other. It gives the maximum of HP."""
        sources = {name: name for name in self.powers if self.is_pool(name)} | super()._pool_sources()
        for name in self.powers:
            if (pool := self.maximum_of(name)) and not same_name(pool, self.pools):
                sources[same_name(pool, sources) or pool] = name
        return sources
