"""A Degree sheet: attributes at their maximum, and skills."""

from functools import lru_cache
from typing import ClassVar, Literal

from pydantic import Field

from bot.rules.degree import ATTRIBUTES
from bot.rules.sheets.entries import MAIN, SHARED_KEYWORDS, Entries, Pool, SheetEntry, Weapon, first_of_each
from bot.rules.sheets.formulas import Value
from bot.rules.sheets.headings import glossed
from bot.rules.sheets.usual import Modifiers
from bot.text.names import expand, fold


class DegreeSheet(Entries):
    SECTIONS: ClassVar = (
        "attributes", "skills", "skill_attributes", "plain_stats", "pools", "weapons", "notes",
    )  # fmt: skip
    KEYWORDS: ClassVar = SHARED_KEYWORDS | {"skill": "skill", "skills": "skill", "stat": "stat"}

    system: Literal["degree"] = "degree"
    version: Literal[1] = 1
    attributes: dict[str, int] = Field(default_factory=dict)
    skills: dict[str, int] = Field(default_factory=dict)
    skill_attributes: dict[str, str] = Field(
        default_factory=dict
    )  # the one that a skill is usually used with
    plain_stats: dict[str, Value] = Field(default_factory=dict)  # with no reserve
    pools: dict[str, Pool] = Field(default_factory=dict)
    weapons: dict[str, Weapon] = Field(default_factory=dict)
    notes: dict[str, str] = Field(default_factory=dict)

    def entries(self) -> list[SheetEntry]:
        usual = {skill: f" with {attribute}" for skill, attribute in self.skill_attributes.items()}
        return [
            *(SheetEntry(MAIN, name, str(score)) for name, score in self.attributes.items()),
            *(
                SheetEntry("skill", name, f"{score}{usual.get(name, '')}")
                for name, score in self.skills.items()
            ),
            *(SheetEntry("stat", name, str(value)) for name, value in self.plain_stats.items()),
            *self._shared_entries(),
        ]

    def values(self) -> dict[str, Value]:
        sizes = {name: pool.size for name, pool in self.pools.items()}
        return first_of_each(
            self.attributes, dict.fromkeys(ATTRIBUTES, 0), self.plain_stats, sizes, self.skills
        )

    def standard_names(self) -> tuple[str, ...]:
        return ATTRIBUTES

    def needs_quotes(self, entry: SheetEntry) -> bool:
        names_attribute = entry.kind == "skill" and _in_full(glossed(entry.name)[1]) in ATTRIBUTES
        return names_attribute or super().needs_quotes(entry)

    def all_attributes(self) -> list[str]:
        """Those on the sheet, then the standard ones that are still 0."""
        return list(dict.fromkeys([*self.attributes, *ATTRIBUTES]))

    def maximum(self, attribute: str) -> int:
        return self.attributes.get(attribute, 0)

    def _weapon_values(self) -> dict[str, str]:
        usual = _attributes_and_skills(self) if self.weapons else Modifiers((), ())
        return {name: w.damage + usual.text(w.using, w.skill) for name, w in self.weapons.items()}

    def _is_signed(self, entry: SheetEntry) -> bool:
        return entry.kind in (MAIN, "skill") and not entry.value.startswith("0")


def _attributes_and_skills(sheet: DegreeSheet) -> Modifiers:
    short = {fold(name)[:length]: name for name in ATTRIBUTES for length in range(3, len(name))}
    return Modifiers(sheet.all_attributes(), sheet.skills, ("attribute", "skill"), short)


@lru_cache(maxsize=4_096)  # an import has the same headings in every row
def _in_full(name: str) -> str:
    return expand(name, ATTRIBUTES)
