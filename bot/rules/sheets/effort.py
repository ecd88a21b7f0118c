"""An Effort sheet: Talent dice, trained abilities, qualities and tools."""

from typing import ClassVar, Literal

from pydantic import Field

from bot.rules import effort
from bot.rules.document import Document
from bot.rules.sheets.entries import MAIN, SHARED_KEYWORDS, Entries, Pool, SheetEntry, Weapon, first_of_each
from bot.rules.sheets.formulas import Value
from bot.rules.sheets.headings import in_quotes, is_ordinary
from bot.rules.sheets.usual import Modifiers


class Ability(Document):
    category: str
    training: int  # sides of its two dice
    quality: str | None = None
    tool: str | None = None


class EffortSheet(Entries):
    SECTIONS: ClassVar = (
        "talents", "abilities", "qualities", "tools", "plain_stats", "pools", "weapons", "notes",
    )  # fmt: skip
    KEYWORDS: ClassVar = SHARED_KEYWORDS | {
        "talent": "talent", "talents": "talent", "quality": "quality", "qualities": "quality",
        "tool": "tool", "tools": "tool", "stat": "stat",
    }  # fmt: skip
    POOLS: ClassVar = ("Body", "Mind", "Spirit", "Luck", "Momentum")

    system: Literal["effort"] = "effort"
    version: Literal[1] = 1
    talents: dict[str, int] = Field(default_factory=dict)
    abilities: dict[str, Ability] = Field(default_factory=dict)
    qualities: dict[str, int] = Field(default_factory=dict)
    tools: dict[str, int] = Field(default_factory=dict)
    plain_stats: dict[str, Value] = Field(default_factory=dict)
    pools: dict[str, Pool] = Field(default_factory=dict)
    weapons: dict[str, Weapon] = Field(default_factory=dict)
    notes: dict[str, str] = Field(default_factory=dict)

    def entries(self) -> list[SheetEntry]:
        modifiers = Modifiers(self.qualities, self.tools)
        return [
            *(SheetEntry("talent", category, f"d{sides}") for category, sides in self.talents.items()),
            *(
                SheetEntry(MAIN, name, f"2d{a.training}{modifiers.text(a.quality, a.tool)}", a.category)
                for name, a in self.abilities.items()
            ),
            *(SheetEntry("quality", name, str(value)) for name, value in self.qualities.items()),
            *(SheetEntry("tool", name, str(value)) for name, value in self.tools.items()),
            *(SheetEntry("stat", name, str(value)) for name, value in self.plain_stats.items()),
            *self._shared_entries(),
        ]

    def values(self) -> dict[str, Value]:
        sizes = {name: pool.size for name, pool in self.pools.items()}
        return first_of_each(self.plain_stats, sizes, self.qualities, self.tools)

    def standard_names(self) -> tuple[str, ...]:
        return effort.CATEGORIES

    def heading(self, entry: SheetEntry) -> str:
        category = entry.category if is_ordinary(entry.category) else in_quotes(entry.category)
        return super().heading(entry) + (f" ({category})" if entry.category else "")

    def needs_quotes(self, entry: SheetEntry) -> bool:
        return super().needs_quotes(entry) or "(" in entry.name

    def user_of(self, heading: str) -> str | None:
        """The heading of an ability whose usual quality or tool this is."""
        for name, ability in self.abilities.items():
            usual = (
                SheetEntry("quality", ability.quality or "", ""),
                SheetEntry("tool", ability.tool or "", ""),
            )
            if heading in (self.heading(used) for used in usual if used.name):
                return self.heading(SheetEntry(MAIN, name, "", ability.category))
        return None

    def categories(self) -> list[str]:
        used = (ability.category for ability in self.abilities.values())
        return list(dict.fromkeys([*effort.CATEGORIES, *self.talents, *used]))

    def talent(self, category: str) -> int:
        return self.talents.get(category, effort.DEFAULT_TALENT)

    def _is_signed(self, entry: SheetEntry) -> bool:
        return entry.kind in ("quality", "tool")
