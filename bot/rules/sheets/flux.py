"""A Flux sheet: numbers, and Power Levels that are formulas over them."""

import re
from collections.abc import Sequence
from typing import ClassVar, Literal, Self

from pydantic import Field

from bot.errors import Refusal
from bot.rules.flux import tier
from bot.rules.sheets.entries import MAIN, SHARED_KEYWORDS, Entries, Pool, SheetEntry, Weapon
from bot.rules.sheets.formulas import Value
from bot.rules.sheets.grammar import EACH_TURN, OUT_OF, Stat
from bot.rules.sheets.meaning import Meanings
from bot.rules.sheets.reader import NumberSection, Reader
from bot.rules.sheets.splitting import split_entry, split_formula
from bot.text.names import by_fold, fold, same_name
from bot.text.numbers import within

MAX_CAS = 100
_HP = Stat("HP", "(Endurance × 6) + (Resistance × 2)")
_CAS_NAMES = ("cas", "combat action speed")
_INITIATIVE_PER_ACTION = 5
# A dash inside a word belongs to the name, as in Hand-to-Hand.
_MINUS = re.compile(r" -|-[ 0-9]")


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

    @staticmethod
    def split(entry: str) -> Stat:
        return split_entry(entry, split_formula)

    def with_stats(self, stats: Sequence[Stat]) -> Self:
        return self.replace(**dict(FluxReader(self).read_stats(stats)))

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


class FluxMeanings(Meanings):
    FAMILIAR = (
        "Strength", "Endurance", "Resistance", "Reaction", "Agility", "Charisma",
        "Combat", "Attack", "Defense", "Initiative", "CAS", "DR",
    )  # fmt: skip

    def adjusted(self, entry: SheetEntry) -> SheetEntry:
        if entry.kind == MAIN and self.known.is_pool(entry.name) and not self.has(MAIN, entry.name):
            maximums = (
                e.name for e in self.known.entries() if e.kind == MAIN and self.known.maximum_of(e.name)
            )
            name = next((n for n in maximums if fold(entry.name) in fold(n).replace("max", "")), entry.name)
            return entry._replace(name=name)  # or the sheet's own Max HP would overrule it
        return entry


class FluxReader(Reader[FluxSheet]):
    MEANINGS = FluxMeanings
    EXAMPLE = "{0} 6 or {0} = Combat + Strength"

    def number_sections(self) -> list[NumberSection]:
        return [self.sheet.powers, self.sheet.pools]

    def put(self, entry: SheetEntry) -> None:
        name, value = entry.name, entry.value
        if _MINUS.search(name):
            raise Refusal("That dash would read as a minus in a sum. Leave it out of the name.")
        if self.sheet.is_pool(name) and (OUT_OF.fullmatch(value) or EACH_TURN.fullmatch(value)):
            self.put_pool(entry)
            return
        if self.sheet.maximum_of(name) and OUT_OF.fullmatch(value):
            value = str(self.read_pool(name, value).size)
        self.sheet.powers[self.claim(name, self.sheet.powers)] = self.number_or_formula(name, value)

    def put_pool(self, entry: SheetEntry) -> None:
        if self.sheet.is_pool(entry.name) and not EACH_TURN.fullmatch(entry.value):
            size = self.read_pool(entry.name, entry.value).size
            self.sheet.powers[self.claim(entry.name, self.sheet.powers)] = size
        else:
            super().put_pool(entry)

    def weapon_with(self, text: str) -> tuple[str | None, None]:
        names = list(self.sheet.values())
        if fold(text) == "attack" and not same_name(text, names):
            return None, None  # which means Attack, once the sheet has it
        return self.on_sheet(text, names, "a stat"), None

    def check_number(self, name: str, value: int, *, formula: bool) -> None:
        if fold(name) == "cas" and not formula:
            within(value, 1, MAX_CAS, name)
        super().check_number(name, value, formula=formula)
