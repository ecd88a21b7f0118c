"""The entries that every game's sheet may hold, and how a sheet prints."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from bot.rules.document import Document
from bot.rules.sheets import formulas
from bot.rules.sheets.formulas import Value
from bot.rules.sheets.headings import DICE, glossed, in_quotes, is_ordinary
from bot.text.names import fold, same_name

MAIN = ""  # the kind that takes no keyword: a Flux stat, a Degree attribute or an Effort ability
# Each way to write a keyword that every game has, with the kind that it stands for.
SHARED_KEYWORDS = {
    "pool": "pool", "pools": "pool", "weapon": "weapon", "weapons": "weapon",
    "note": "note", "notes": "note", "stats": MAIN, "attributes": MAIN,
}  # fmt: skip
KEYWORDS = ("skill", "talent", "quality", "tool")  # those of the first release
_MAXIMUM = re.compile(r"max(?:imum)?\.? (\w+)|(\w+) \(?max(?:imum)?\)?", re.IGNORECASE)


class Stat(NamedTuple):
    """One entry of a sheet: typed as `heading value`, or a spreadsheet's column heading and cell."""

    heading: str
    value: str


class Pool(Document):
    size: Value
    refills: bool = False  # each turn


class Weapon(Document):
    damage: str
    using: str | None = None  # a Flux Power Level, a Degree attribute or an Effort ability
    skill: str | None = None  # in Degree


class SheetEntry(NamedTuple):
    """A `Stat` whose heading has been understood."""

    kind: str  # its keyword, or MAIN
    name: str
    value: str
    category: str = ""  # an Effort ability's


class Entries(Document):
    """What the three sheets share. Each declares the fields itself, so that its JSON starts with `system`."""

    SECTIONS: ClassVar[tuple[str, ...]]  # the fields that hold entries
    KEYWORDS: ClassVar[dict[str, str]]
    POOLS: ClassVar[tuple[str, ...]] = ()  # those that need no keyword

    if TYPE_CHECKING:
        pools: dict[str, Pool] = {}
        weapons: dict[str, Weapon] = {}
        notes: dict[str, str] = {}

    def entries(self) -> list[SheetEntry]:
        raise NotImplementedError

    def values(self) -> dict[str, Value]:
        """Every name that an expression may use, with its number or formula."""
        raise NotImplementedError

    def standard_names(self) -> tuple[str, ...]:
        return ()

    def numbers(self, current: Mapping[str, int] = MappingProxyType({})) -> dict[str, int]:
        """`values` worked out, with `current` in place of the sheet's own numbers. Never raises."""
        return formulas.worked_out(self.values(), current)

    def pool_sizes(self) -> dict[str, int]:
        if not (sources := self._pool_sources()):
            return {}
        numbers = self.numbers()
        return {name: max(0, numbers[source]) for name, source in sources.items()}

    def refills(self, name: str) -> bool:
        found = same_name(name, self.pools)
        return found is not None and self.pools[found].refills

    def tiers(self) -> dict[str, int]:
        """Of the numbers that have one."""
        return {}

    def offer(self) -> Stat | None:
        """An entry that it lacks, and that the game has a formula for."""
        return None

    def user_of(self, heading: str) -> str | None:
        """The heading of an entry that names this one in a way that only its game knows of."""
        return None

    def emptied(self) -> Self:
        """With no entries, and every other field as it is."""
        return self.replace(**{section: {} for section in self.SECTIONS})

    def stats(self) -> list[Stat]:
        return [Stat(self.heading(entry), entry.value) for entry in self.entries()]

    def lines(self) -> list[str]:
        return [self._line(entry) for entry in self.entries()]

    def heading(self, entry: SheetEntry) -> str:
        name = in_quotes(entry.name) if self.needs_quotes(entry) else entry.name
        return f"{entry.kind} {name}".lstrip()

    def needs_quotes(self, entry: SheetEntry) -> bool:
        if not is_ordinary(entry.name):
            return True
        first, *others = fold(entry.name).split(" ")
        starts_with_keyword = (
            entry.kind == MAIN and first in self.KEYWORDS and (bool(others) or first in KEYWORDS)
        )
        ends_with_keyword = entry.kind == MAIN and fold(glossed(entry.name)[1]) in self.KEYWORDS
        return starts_with_keyword or ends_with_keyword or bool(self.maximum_of(entry.name))

    def is_pool(self, name: str) -> bool:
        """Whether the name alone makes it one."""
        return fold(name) in map(str.lower, self.POOLS)

    def maximum_of(self, name: str) -> str | None:
        """The `HP` of `Max HP`."""
        match = _MAXIMUM.fullmatch(name) if " " in name else None
        return same_name(match[1] or match[2], self.POOLS) if match else None

    def _pool_sources(self) -> dict[str, str]:
        """For each pool, the name in `values` that holds its maximum."""
        return {name: name for name in self.pools}

    def _shared_entries(self) -> list[SheetEntry]:
        return [
            *(
                SheetEntry("pool", name, f"{p.size}{' each turn' * p.refills}")
                for name, p in self.pools.items()
            ),
            *(SheetEntry("weapon", name, value) for name, value in self._weapon_values().items()),
            *(SheetEntry("note", name, text) for name, text in self.notes.items()),
        ]

    def _weapon_values(self) -> dict[str, str]:
        return {name: w.damage + (f" with {w.using}" if w.using else "") for name, w in self.weapons.items()}

    def _is_signed(self, entry: SheetEntry) -> bool:
        """Whether it is a modifier, printed as +3."""
        return False

    def _line(self, entry: SheetEntry) -> str:
        heading, value = self.heading(entry), entry.value
        if self._is_signed(entry) and value[0] != "-":
            value = f"+{value}"
        is_number = re.fullmatch("[+-]?[0-9]+(?: each turn| with .*)?", value)
        if entry.kind != "note" and not (is_number or self._starts_with_dice(entry)):
            return f"{heading} = {value}"
        return f"{heading}{':' if entry.kind == 'note' or re.search(' [0-9]+$', heading) else ''} {value}"

    def _starts_with_dice(self, entry: SheetEntry) -> bool:
        return (entry.kind in ("weapon", "talent") and bool(DICE.match(entry.value))) or bool(entry.category)


def first_of_each(*sections: Mapping[str, Value]) -> dict[str, Value]:
    """The sections as one. Where two hold a name, in any letter case, the earlier one has it."""
    found: dict[str, tuple[str, Value]] = {}
    for section in sections:
        for name, value in section.items():
            found.setdefault(fold(name), (name, value))
    return dict(found.values())
