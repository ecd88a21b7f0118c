"""Defines an Effort sheet: Talent dice, trained abilities, qualities and tools."""

from collections.abc import Mapping
from typing import ClassVar, Literal, Self

from pydantic import Field

from bot.rules import effort
from bot.rules.document import Document
from bot.rules.sheets.actions import Action
from bot.rules.sheets.entries import (
    MAIN,
    SHARED_KEYWORDS,
    SHARED_KINDS,
    BaseSheet,
    Pool,
    SheetEntry,
    entries_of,
    first_of_each,
    text_with,
)
from bot.rules.sheets.formulas import Value
from bot.rules.sheets.quoting import is_ordinary
from bot.rules.sheets.with_names import WithNames
from bot.text.headings import in_quotes


class Ability(Document):
    """Holds an ability's category and training, and the quality and tool that it is usually rolled with."""

    category: str
    training: int  # sides of its two dice
    quality: str | None = None
    tool: str | None = None


class EffortSheet(BaseSheet):
    SECTIONS: ClassVar = (
        "talents", "abilities", "qualities", "tools", "plain_stats", "pools", "weapons", "actions", "notes",
    )  # fmt: skip
    KEYWORDS: ClassVar = SHARED_KEYWORDS | {
        "talent": "talent", "talents": "talent", "quality": "quality", "qualities": "quality",
        "tool": "tool", "tools": "tool",
    }  # fmt: skip
    POOLS: ClassVar = ("Body", "Mind", "Spirit", "Luck", "Momentum")
    LEVELS: ClassVar = (*map(str.lower, effort.TRAINING.values()), *effort.WORKMANSHIP)
    KINDS: ClassVar = {
        MAIN: "ability", "talent": "talent", "quality": "quality", "tool": "tool", "stat": "plain stat",
    } | SHARED_KINDS  # fmt: skip
    EXAMPLE: ClassVar = "talent Skills d10, Lockpicking (Skills) 2d8, quality Agility +2, tool Picks +1"

    system: Literal["effort"] = "effort"
    version: Literal[1] = 1
    talents: dict[str, int] = Field(default_factory=dict)
    abilities: dict[str, Ability] = Field(default_factory=dict)
    qualities: dict[str, int] = Field(default_factory=dict)
    tools: dict[str, int] = Field(default_factory=dict)
    plain_stats: dict[str, Value] = Field(default_factory=dict)
    pools: dict[str, Pool] = Field(default_factory=dict)
    weapons: dict[str, Action] = Field(default_factory=dict)
    actions: dict[str, Action] = Field(default_factory=dict)
    notes: dict[str, str] = Field(default_factory=dict)

    @classmethod
    def starter(cls) -> Self:
        """Returns the sheet of a character whose qualities all have the starting score."""
        return cls.from_scores(dict.fromkeys(effort.QUALITIES, effort.STARTING_SCORE))

    @classmethod
    def from_scores(cls, scores: Mapping[str, int]) -> Self:
        """Returns the starter for those scores of the nine qualities, by name.

        The sheet keeps each quality's modifier, and the pools that the scores sum to.
        """
        pools = {}
        for name, qualities in effort.POOL_QUALITIES.items():
            pools[name] = Pool(size=sum(scores[quality] for quality in qualities))
        pools["Momentum"] = Pool(size=effort.MOMENTUM, refills=True)
        return cls(
            talents=dict.fromkeys(effort.CATEGORIES, effort.DEFAULT_TALENT),
            qualities={quality: effort.modifier_of(scores[quality]) for quality in effort.QUALITIES},
            pools=pools,
        )

    def entries(self) -> list[SheetEntry]:
        talent_dice = {category: f"d{sides}" for category, sides in self.talents.items()}
        return [
            *entries_of("talent", talent_dice),
            *self._ability_entries(),
            *entries_of("quality", self.qualities),
            *entries_of("tool", self.tools),
            *entries_of("stat", self.plain_stats),
            *self._shared_entries(),
        ]

    def entries_with_defaults(self) -> list[SheetEntry]:
        unset = [category for category in self.categories() if category not in self.talents]
        return self.entries() + entries_of("talent", dict.fromkeys(unset, f"d{effort.DEFAULT_TALENT}"))

    def values(self) -> dict[str, Value]:
        sizes = {name: pool.size for name, pool in self.pools.items()}
        return first_of_each(self.plain_stats, sizes, self.qualities, self.tools)

    def clause_names(self) -> tuple[str, ...]:
        return (*self.values(), *self.abilities)

    def heading(self, entry: SheetEntry) -> str:
        """Formats the entry's keyword and name, and an ability's category in brackets."""
        heading = super().heading(entry)
        if not entry.category:
            return heading
        if is_ordinary(entry.category):
            return f"{heading} ({entry.category})"
        return f"{heading} ({in_quotes(entry.category)})"

    def needs_quotes(self, entry: SheetEntry) -> bool:
        return super().needs_quotes(entry) or "(" in entry.name

    def dependent_of(self, heading: str) -> str | None:
        """Returns the heading of an ability whose usual quality or tool has that heading."""
        for name, ability in self.abilities.items():
            for kind, used in (("quality", ability.quality), ("tool", ability.tool)):
                if used and self.heading(SheetEntry(kind, used, "")) == heading:
                    return self.heading(SheetEntry(MAIN, name, "", ability.category))
        return None

    def categories(self) -> list[str]:
        """Returns the standard categories, then the sheet's own."""
        used = (ability.category for ability in self.abilities.values())
        return list(dict.fromkeys([*effort.CATEGORIES, *self.talents, *used]))

    def talent(self, category: str) -> int:
        """Returns the sides of the category's Talent die."""
        return self.talents.get(category, effort.DEFAULT_TALENT)

    def with_names(self) -> WithNames:
        """Returns the qualities and tools that an ability's `with` may name."""
        return WithNames({"quality": self.qualities, "tool": self.tools})

    def _ability_entries(self) -> list[SheetEntry]:
        names = self.with_names()
        entries = []
        for name, ability in self.abilities.items():
            value = text_with(f"2d{ability.training}", names.text(ability.quality, ability.tool))
            entries.append(SheetEntry(MAIN, name, value, ability.category))
        return entries

    def is_signed(self, entry: SheetEntry) -> bool:
        return entry.kind in ("quality", "tool")

    def _starts_with_dice(self, entry: SheetEntry) -> bool:
        return entry.kind == "talent" or bool(entry.category) or super()._starts_with_dice(entry)
