"""An Effort sheet: Talent dice, trained abilities, qualities and tools."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, Literal, Self

from pydantic import Field

from bot.errors import Refusal
from bot.rules import effort
from bot.rules.document import Document
from bot.rules.sheets.effort_headings import WORKMANSHIP, EffortMeanings, split_effort
from bot.rules.sheets.entries import MAIN, SHARED_KEYWORDS, Entries, Pool, SheetEntry, Weapon, first_of_each
from bot.rules.sheets.formulas import Value
from bot.rules.sheets.grammar import WITH, Stat, entry_name
from bot.rules.sheets.headings import in_quotes, is_ordinary
from bot.rules.sheets.reader import NumberSection, Reader
from bot.rules.sheets.usual import Modifiers, check_quality_name
from bot.text.names import by_fold, did_you_mean, fold, listed
from bot.text.numbers import number, number_within, plain, signed

_HIGHEST_SCORES = (0, 1, 3, 6, 10, 15, 21, 28)  # of a quality, for each modifier from −2 to +5
_EXAMPLES = "Lockpicking (Skills) 2d8, talent Skills d10, quality Agility +2 or tool Picks +1"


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

    @staticmethod
    def split(entry: str) -> Stat:
        return split_effort(entry)

    def with_stats(self, stats: Sequence[Stat]) -> Self:
        return self.replace(**dict(EffortReader(self).read_stats(stats)))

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


class EffortReader(Reader[EffortSheet]):
    MEANINGS = EffortMeanings
    EXAMPLE = _EXAMPLES

    def __init__(self, sheet: EffortSheet) -> None:
        super().__init__(sheet)
        self._categories = by_fold(sheet.categories())

    def read(self, entries: Sequence[tuple[Stat, SheetEntry]]) -> EffortSheet:
        # Talents first, so that a new category is spelt as its talent has it.
        return super().read(sorted(entries, key=lambda each: each[1].kind != "talent"))

    def number_sections(self) -> list[NumberSection]:
        return [self.sheet.plain_stats, self.sheet.pools]

    def put(self, entry: SheetEntry) -> None:
        sheet, value = self.sheet, entry.value
        if entry.kind == "stat":
            name = self.claim(entry.name, sheet.plain_stats)
            sheet.plain_stats[name] = self.number_or_formula(name, value)
        elif entry.kind == "talent":
            self.once.put(sheet.talents, self._category(entry.name), effort.read_talent(value))
        elif entry.kind == "quality":
            check_quality_name(entry.name)
            self.once.put(sheet.qualities, _name(entry.name), self._quality(entry.name, value))
        elif entry.kind == "tool":
            self.once.put(sheet.tools, _name(entry.name), _tool(entry.name, value))
        else:
            self._put_ability(entry)

    def weapon_with(self, text: str) -> tuple[str | None, None]:
        return self.on_sheet(text, list(self.sheet.abilities), "an ability"), None

    @cached_property
    def _modifiers(self) -> Modifiers:
        return Modifiers(self.sheet.qualities, self.sheet.tools)

    def _put_ability(self, entry: SheetEntry) -> None:
        abilities, name = self.sheet.abilities, _name(entry.name)
        old = abilities.get(self.once.spelling(abilities, name))
        if not (entry.category or old):
            hint = (
                did_you_mean(name, list(abilities)) or " Other entries start with pool, stat, weapon or note."
            )
            raise Refusal(f"Say what it is, as in {_EXAMPLES}.{hint}")
        training, *usual = WITH.split(entry.value, maxsplit=1)
        ability = (old or Ability(category="", training=0)).replace(training=effort.read_training(training))
        if entry.category:
            ability = ability.replace(category=self._category(entry.category))
        name = self.once.put(abilities, name, ability)

        def put_usual() -> None:
            quality, tool = self._modifiers.read(usual[0])
            abilities[name] = ability.replace(quality=quality, tool=tool)

        if usual:
            self.later(put_usual)

    def _category(self, text: str) -> str:
        name = effort.read_category(_name(plain(text)))
        return self._categories.setdefault(fold(name), name)

    def _quality(self, name: str, text: str) -> int:
        if match := re.fullmatch("score:? ?(.*)", text, re.IGNORECASE):
            score = number_within(match[1], 0, _HIGHEST_SCORES[-1], "A score")
            self.remarks.append(f"A score of {score} makes {name} {signed(_modifier_of(score))}.")
            return _modifier_of(score)
        value = number(text)
        if (
            value is not None
            and text[0] != "+"
            and _modifier_of(_HIGHEST_SCORES[-1]) < value <= _HIGHEST_SCORES[-1]
        ):
            hint = f"If that is its score, write quality {name} score {value}."
            if value > effort.MAX_MODIFIER:
                raise Refusal(f"{name} must be from −{effort.MAX_MODIFIER} to +{effort.MAX_MODIFIER}. {hint}")
            self.remarks.append(f"{name} adds {signed(value)} to a die. {hint}")
        return number_within(text, -effort.MAX_MODIFIER, effort.MAX_MODIFIER, name)


def _name(text: str) -> str:
    return entry_name(text, also_barred="()")


def _modifier_of(score: int) -> int:
    return bisect_left(_HIGHEST_SCORES, score) - 2


def _tool(name: str, text: str) -> int:
    if fold(text) in WORKMANSHIP:
        return WORKMANSHIP[fold(text)]
    if number(text) is None:
        grades = listed(map(str.title, WORKMANSHIP), "or")
        raise Refusal(f"A tool needs a whole number, such as +1, or its workmanship: {grades}.")
    return number_within(text, -effort.MAX_MODIFIER, effort.MAX_MODIFIER, name)
