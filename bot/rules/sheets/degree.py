"""A Degree sheet: attributes at their maximum, and skills."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import ClassVar, Literal, Self

from pydantic import Field

from bot.errors import Refusal
from bot.rules.degree import ATTRIBUTES, SCALE
from bot.rules.sheets.entries import MAIN, SHARED_KEYWORDS, Entries, Pool, SheetEntry, Weapon, first_of_each
from bot.rules.sheets.formulas import Value
from bot.rules.sheets.grammar import OUT_OF, WITH, Stat, bare_keyword, split_last_word, split_marked
from bot.rules.sheets.headings import glossed
from bot.rules.sheets.meaning import Meanings
from bot.rules.sheets.reader import NumberSection, Reader
from bot.rules.sheets.splitting import split_entry
from bot.rules.sheets.usual import Modifiers
from bot.text.names import expand, fold, quoted, same_name
from bot.text.numbers import number, number_within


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

    @staticmethod
    def split(entry: str) -> Stat:
        return split_entry(bare_keyword(entry), lambda text: split_marked(text) or split_last_word(text))

    def with_stats(self, stats: Sequence[Stat]) -> Self:
        return self.replace(**dict(DegreeReader(self).read_stats(stats)))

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


class DegreeMeanings(Meanings):
    FAMILIAR = ATTRIBUTES

    def adjusted(self, entry: SheetEntry) -> SheetEntry:
        name, attribute = glossed(entry.name)
        is_new_skill = entry.kind == "skill" and not self.has("skill", entry.name)
        if is_new_skill and _in_full(attribute) in ATTRIBUTES and not WITH.search(entry.value):
            return SheetEntry("skill", name, f"{entry.value} with {attribute}")  # skill Climbing (Agility) 2
        return entry._replace(name=_in_full(entry.name)) if entry.kind == MAIN else entry

    def kinds_of(self, name: str) -> list[str]:
        kinds = super().kinds_of(name)
        return [MAIN] if kinds == ["skill"] and _in_full(name) in ATTRIBUTES else kinds

    def in_section(self, stat: Stat, section: str) -> Stat:
        return stat if _in_full(stat.heading) in ATTRIBUTES else super().in_section(stat, section)

    def with_bracket(self, stat: Stat, inside: str) -> Stat | None:
        if _in_full(inside) in ATTRIBUTES and self.entry(*stat).kind in ("skill", "weapon"):
            return Stat(stat.heading, f"{stat.value} with {inside}")
        return None


class DegreeReader(Reader[DegreeSheet]):
    MEANINGS = DegreeMeanings
    EXAMPLE = "{} +3"

    def number_sections(self) -> list[NumberSection]:
        return [self.sheet.attributes, self.sheet.plain_stats, self.sheet.pools]

    def put(self, entry: SheetEntry) -> None:
        if entry.kind == "skill":
            self._put_skill(entry)
        elif entry.kind == "stat":
            name = self.claim(entry.name, self.sheet.plain_stats)
            self.sheet.plain_stats[name] = self.number_or_formula(name, entry.value)
        else:
            name = _in_full(entry.name)
            if name not in ATTRIBUTES:
                _check_is_attribute(name, entry.value)
            score = number_within(entry.value, -SCALE, SCALE, name)
            self.sheet.attributes[self.claim(name, self.sheet.attributes)] = score

    def claim(self, name: str, section: NumberSection) -> str:
        if section is not self.sheet.attributes and (standard := same_name(name, ATTRIBUTES)):
            raise Refusal(
                f"{standard} is an attribute, with its own reserve. Write {standard} +3, or rename this."
            )
        return super().claim(name, section)

    def weapon_with(self, text: str) -> tuple[str | None, str | None]:
        return self._usual.read(text)

    def check_links(self) -> None:
        """An attribute that has become a stat or a pool can no longer be tested."""
        attributes = {None, *self.sheet.all_attributes()}
        weapons = {name: weapon.using for name, weapon in self.sheet.weapons.items()}
        for user, attribute in (*self.sheet.skill_attributes.items(), *weapons.items()):
            if attribute not in attributes:
                raise Refusal(f"{user} uses the attribute {attribute}. Change or remove it first.")

    @cached_property
    def _usual(self) -> Modifiers:
        return _attributes_and_skills(self.sheet)

    def _put_skill(self, entry: SheetEntry) -> None:
        score, *usual = WITH.split(entry.value, maxsplit=1)
        name = self.once.put(self.sheet.skills, entry.name, number_within(score, -SCALE, SCALE, entry.name))

        def put_attribute() -> None:
            self.sheet.skill_attributes.pop(name, None)
            if attribute := self.on_sheet(_in_full(usual[0]), self.sheet.all_attributes(), "an attribute"):
                self.sheet.skill_attributes[name] = attribute

        if usual:
            self.later(put_attribute)


def _attributes_and_skills(sheet: DegreeSheet) -> Modifiers:
    short = {fold(name)[:length]: name for name in ATTRIBUTES for length in range(3, len(name))}
    return Modifiers(sheet.all_attributes(), sheet.skills, ("attribute", "skill"), short)


def _check_is_attribute(name: str, value: str) -> None:
    """Points to the other kinds of entry, if the value can't be an attribute's."""
    score = number(value)
    if OUT_OF.fullmatch(value) or (score is not None and abs(score) > SCALE):
        raise Refusal(
            f"An attribute must be from −{SCALE} to +{SCALE}. For a plain number write stat {name} {value}, "
            f"and for points that run down, pool {name} {value}. For a tally such as XP, use /counter."
        )
    if score is None:
        raise Refusal(
            f"An attribute needs a whole number, not {quoted(value)}. Text goes in a note, as in "
            "note Species: Human, and a formula in a stat, as in stat Load = Strength × 2."
        )


@lru_cache(maxsize=4_096)  # an import has the same headings in every row
def _in_full(name: str) -> str:
    return expand(name, ATTRIBUTES)
