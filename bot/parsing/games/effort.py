"""Reads typed entries onto a sheet of Effort."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from bot.errors import Refusal
from bot.parsing.games.effort_headings import WORKMANSHIP, EffortMeanings
from bot.parsing.grammar import WITH, entry_name
from bot.parsing.reader import NumberSection, Reader
from bot.rules import effort
from bot.rules.sheets.effort import Ability, EffortSheet
from bot.rules.sheets.entries import (
    SheetEntry,
    Stat,
)
from bot.rules.sheets.usual import Modifiers, check_quality_name
from bot.text.names import by_fold, did_you_mean, fold, listed
from bot.text.numbers import number, number_within, plain, signed

_HIGHEST_SCORES = (0, 1, 3, 6, 10, 15, 21, 28)  # of a quality, for each modifier from −2 to +5
_EXAMPLES = "Lockpicking (Skills) 2d8, talent Skills d10, quality Agility +2 or tool Picks +1"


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
