"""Reads typed entries onto an Effort sheet."""

import re
from collections.abc import Sequence
from functools import cached_property, partial

from bot.errors import Refusal
from bot.parsing.games.effort_guesses import EffortGuesser
from bot.parsing.games.effort_headings import EffortMeanings
from bot.parsing.grammar import TypedEntry, cut_at_with, entry_name
from bot.parsing.reader import NumberSection, SheetReader
from bot.parsing.with_clause import read_one_name, read_two_names
from bot.rules import effort
from bot.rules.effort import WORKMANSHIP
from bot.rules.sheets.actions import Action
from bot.rules.sheets.effort import Ability, EffortSheet
from bot.rules.sheets.entries import SheetEntry
from bot.rules.sheets.with_names import WithNames
from bot.text.names import by_fold, did_you_mean, fold, listed
from bot.text.numbers import number, number_within, plain, signed, within


class EffortReader(SheetReader[EffortSheet]):
    """Puts talents, abilities, qualities, tools and plain stats on a sheet."""

    MEANINGS = EffortMeanings
    GUESSER = EffortGuesser
    EXAMPLE = "Lockpicking (Skills) 2d8, talent Skills d10, quality Agility +2 or tool Picks +1"

    def __init__(self, sheet: EffortSheet) -> None:
        super().__init__(sheet)
        self._categories = by_fold(sheet.categories())

    def read(self, typed_entries: Sequence[TypedEntry]) -> EffortSheet:
        # Talents first, so that a new category is spelt as its talent has it.
        talents = [typed for typed in typed_entries if typed.entry.kind == "talent"]
        others = [typed for typed in typed_entries if typed.entry.kind != "talent"]
        return super().read(talents + others)

    def number_sections(self) -> list[NumberSection]:
        return [self.sheet.plain_stats, self.sheet.pools]

    def put_own(self, entry: SheetEntry) -> None:
        sheet = self.sheet
        if entry.kind == "stat":
            self.put_plain_stat(sheet.plain_stats, entry)
        elif entry.kind == "talent":
            self.put_once(sheet.talents, self._read_category(entry.name), effort.read_talent(entry.value))
        elif entry.kind == "quality":
            self.put_once(sheet.qualities, _quality_name(entry.name), self._read_quality(entry))
        elif entry.kind == "tool":
            self.put_once(sheet.tools, _name_without_brackets(entry.name), _read_tool(entry))
        else:
            self._put_ability(entry)

    def read_action_with(self, text: str, *, is_attack: bool) -> tuple[str | None, None]:
        return read_one_name(text, list(self.sheet.abilities), "an ability"), None

    def checked_action(self, action: Action) -> Action:
        if isinstance(action.against, int):
            within(action.against, 1, effort.MAX_TARGET, "The target number after “against”")
        return action

    @cached_property
    def _with_names(self) -> WithNames:
        return self.sheet.with_names()

    def _put_ability(self, entry: SheetEntry) -> None:
        """Sets an ability's training. It keeps its category and its `with`, unless they are typed too."""
        abilities = self.sheet.abilities
        name = _name_without_brackets(entry.name)
        old = abilities.get(self.spelling_in(abilities, name))
        if not (entry.category or old):
            hint = (
                did_you_mean(name, list(abilities)) or " Other entries start with pool, stat, weapon or note."
            )
            raise Refusal(f"Say what it is, as in {self.EXAMPLE}.{hint}")
        training, usual = cut_at_with(entry.value)
        ability = old or Ability(category="", training=0)
        ability = ability.replace(training=effort.read_training(training))
        if entry.category:
            ability = ability.replace(category=self._read_category(entry.category))
        name = self.put_once(abilities, name, ability)
        if usual is not None:
            self.do_later(partial(self._put_ability_with, name, usual))

    def _put_ability_with(self, name: str, text: str) -> None:
        quality, tool = read_two_names(text, self._with_names, "quality Agility +2, tool Picks +1")
        self.sheet.abilities[name] = self.sheet.abilities[name].replace(quality=quality, tool=tool)

    def _read_category(self, text: str) -> str:
        """Returns the category in full, spelt as it first was on this sheet."""
        name = effort.read_category(_name_without_brackets(plain(text)))
        return self._categories.setdefault(fold(name), name)

    def _read_quality(self, entry: SheetEntry) -> int:
        """Returns a quality's modifier, which may be typed as its score, as in `score 6`."""
        typed_score = re.fullmatch("score:? ?(.*)", entry.value, re.IGNORECASE)
        if typed_score:
            score = number_within(typed_score[1], 0, effort.MAX_SCORE, "A score")
            self.remarks.append(f"A score of {score} makes {entry.name} {signed(effort.modifier_of(score))}.")
            return effort.modifier_of(score)
        return number_within(entry.value, -effort.MAX_MODIFIER, effort.MAX_MODIFIER, entry.name)


def _name_without_brackets(text: str) -> str:
    """Returns the name, and refuses one with brackets, which would read back as a category."""
    return entry_name(text, also_barred="()")


def _quality_name(text: str) -> str:
    """Returns the name, and refuses one that would give `quality X and tool Y` a second reading."""
    if " and tool " in f"{fold(text)} ":
        raise Refusal("A quality's name can't hold “and tool”. Is a comma missing between two entries?")
    return _name_without_brackets(text)


def _read_tool(entry: SheetEntry) -> int:
    """Returns a tool's modifier, which may be typed as its workmanship."""
    if fold(entry.value) in WORKMANSHIP:
        return WORKMANSHIP[fold(entry.value)]
    if number(entry.value) is None:
        grades = listed(map(str.title, WORKMANSHIP), "or")
        raise Refusal(f"A tool needs a whole number, such as +1, or its workmanship: {grades}.")
    return number_within(entry.value, -effort.MAX_MODIFIER, effort.MAX_MODIFIER, entry.name)
