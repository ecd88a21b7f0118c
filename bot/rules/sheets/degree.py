"""Defines a Degree sheet: attributes at their maximum, and skills."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import ClassVar, Literal, Self

from pydantic import Field

from bot.rules.degree import ATTRIBUTES, SKILL_LEVELS
from bot.rules.sheets.actions import Action
from bot.rules.sheets.clauses import ClauseWriter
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
from bot.rules.sheets.with_names import WithNames
from bot.text.headings import split_brackets
from bot.text.names import expand, fold


class DegreeSheet(BaseSheet):
    SECTIONS: ClassVar = (
        "attributes", "skills", "skill_attributes", "plain_stats", "pools", "weapons", "actions", "notes",
    )  # fmt: skip
    KEYWORDS: ClassVar = SHARED_KEYWORDS | {"skill": "skill", "skills": "skill"}
    KINDS: ClassVar = {MAIN: "attribute", "skill": "skill", "stat": "plain stat"} | SHARED_KINDS
    LEVELS: ClassVar = tuple(map(str.lower, SKILL_LEVELS))
    EXAMPLE: ClassVar = "Strength +3, Agility -2, skill Climbing +1"

    system: Literal["degree"] = "degree"
    version: Literal[1] = 1
    attributes: dict[str, int] = Field(default_factory=dict)
    skills: dict[str, int] = Field(default_factory=dict)
    skill_attributes: dict[str, str] = Field(default_factory=dict)  # each skill's usual attribute
    plain_stats: dict[str, Value] = Field(default_factory=dict)  # with no reserve
    pools: dict[str, Pool] = Field(default_factory=dict)
    weapons: dict[str, Action] = Field(default_factory=dict)
    actions: dict[str, Action] = Field(default_factory=dict)
    notes: dict[str, str] = Field(default_factory=dict)

    @classmethod
    def starter(cls) -> Self:
        """Returns the twelve attributes, each at 0."""
        return cls(attributes=dict.fromkeys(ATTRIBUTES, 0))

    def entries(self) -> list[SheetEntry]:
        skills = {
            name: text_with(score, self.skill_attributes.get(name)) for name, score in self.skills.items()
        }
        return [
            *entries_of(MAIN, self.attributes),
            *entries_of("skill", skills),
            *entries_of("stat", self.plain_stats),
            *self._shared_entries(),
        ]

    def entries_with_defaults(self) -> list[SheetEntry]:
        unset = [name for name in ATTRIBUTES if name not in self.attributes]
        return self.entries() + entries_of(MAIN, dict.fromkeys(unset, 0))

    def values(self) -> dict[str, Value]:
        zeros = dict.fromkeys(ATTRIBUTES, 0)
        sizes = {name: pool.size for name, pool in self.pools.items()}
        return first_of_each(self.attributes, zeros, self.plain_stats, sizes, self.skills)

    def needs_quotes(self, entry: SheetEntry) -> bool:
        _, in_brackets = split_brackets(entry.name)
        if entry.kind == "skill" and is_standard_attribute(in_brackets):
            return True
        if entry.kind == MAIN and fold(entry.name) in ("armor", "armour"):  # unquoted, it is a plain stat
            return True
        return super().needs_quotes(entry)

    def all_attributes(self) -> list[str]:
        """Returns the attributes on the sheet, then the standard ones that are still 0."""
        return list(dict.fromkeys([*self.attributes, *ATTRIBUTES]))

    def maximum(self, attribute: str) -> int:
        """Returns the attribute's score when unhurt, which is 0 if the sheet does not give it."""
        return self.attributes.get(attribute, 0)

    def with_names(self) -> WithNames:
        """Returns the attributes and skills that a weapon's `with` may name."""
        return WithNames({"attribute": self.all_attributes(), "skill": self.skills}, short=_abbreviations())

    def payable(self) -> list[str]:
        return [*super().payable(), *self.all_attributes()]

    def _with_writer(self, writer: ClauseWriter) -> Callable[[Action], str]:
        names = self.with_names()
        return lambda action: names.text(action.using, action.skill, writer.with_name)

    def is_signed(self, entry: SheetEntry) -> bool:
        return entry.kind in (MAIN, "skill") and not entry.value.startswith("0")


@lru_cache(maxsize=4_096)  # an import has the same headings in every row
def attribute_in_full(name: str) -> str:
    """Turns `Str` into `Strength`. A name that is short for no standard attribute is returned as it is."""
    return expand(name, ATTRIBUTES)


def is_standard_attribute(name: str) -> bool:
    """Tells whether the name is a standard attribute, or short for one."""
    return attribute_in_full(name) in ATTRIBUTES


@cache
def _abbreviations() -> dict[str, str]:
    """Returns each standard attribute under its first three letters, its first four, and so on."""
    short = {}
    for name in ATTRIBUTES:
        for length in range(3, len(name)):
            short[fold(name)[:length]] = name
    return short
