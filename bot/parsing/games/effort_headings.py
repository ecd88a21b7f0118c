"""Reads Effort headings: an ability has its category in brackets, and some names need no keyword."""

import re
from collections.abc import Sequence
from functools import cached_property

from bot.errors import Refusal
from bot.parsing.clauses.finding import split_action
from bot.parsing.grammar import cut_at_with
from bot.parsing.meaning import NEED_KEYWORDS, Meanings
from bot.parsing.splitting import (
    split_entry,
    split_last_word,
    split_marked,
    split_quoted,
    without_keyword_colon,
)
from bot.parsing.standard_names import StandardNames
from bot.rules import effort
from bot.rules.sheets.effort import EffortSheet
from bot.rules.sheets.entries import MAIN, SheetEntry, Stat, text_with
from bot.text.headings import DICE, clean_heading, unquoted, words_of
from bot.text.names import fold
from bot.text.numbers import number

# With no keyword, Effort takes only these for plain stats. A fight looks for them by name.
PLAIN_STATS = ("Initiative", "Defense", "Strike Value", "Morale", "Armor")
_HIGHEST_BARE_MODIFIER = 2  # a quality with no sign that is any higher may well be a score
_ABILITY = re.compile(r"([^():=]*?) ?\( ?([^()+]*?) ?\)")
_SCORE = re.compile("(.+) (score)", re.IGNORECASE)


class EffortMeanings(Meanings):
    """Reads Effort headings. With no keyword, an entry is an ability unless its name is a standard one."""

    STANDARD = StandardNames(
        dict.fromkeys(effort.QUALITIES, "quality")
        | dict.fromkeys(EffortSheet.POOLS, "pool")
        | dict.fromkeys(PLAIN_STATS, "stat"),
        customary={"armour": "Armor", "defence": "Defense"},
    )
    CATEGORIES = effort.CATEGORIES
    STANDARD_HEADINGS = (*EffortSheet.POOLS, *PLAIN_STATS)
    TELLING_KEYWORDS = ("talent", "quality")

    @staticmethod
    def split(entry: str) -> Stat:
        action = split_action(entry)
        if action:
            return action
        entry = without_keyword_colon(entry)
        return _split_after_brackets(entry) or split_entry(entry, _split_training, dice_start_value=False)

    @classmethod
    def is_standard_heading(cls, heading: str) -> bool:
        if heading.endswith(")"):
            in_brackets = heading.rpartition("(")[2]
            return words_of(in_brackets) in map(words_of, cls.CATEGORIES)
        return super().is_standard_heading(heading)

    def entry(self, heading: str, value: str) -> SheetEntry:
        match = _ABILITY.fullmatch(heading) or _ABILITY.fullmatch(clean_heading(heading))
        if not match or self.is_action(heading, value):
            return super().entry(heading, value)
        typed_name, in_brackets = match.groups()
        if not (self.is_category(in_brackets) or value.startswith(("2d", "untrained"))):
            turned = self.with_keyword_first(match[0])
            if turned != match[0]:
                return super().entry(turned, value)  # Agility (quality) +2
        category = self._unquoted_category(in_brackets)
        if self._is_other_kind(typed_name, category, value):
            return super().entry(heading, value)
        if unquoted(in_brackets):
            self.exact.add(fold(category))
        elif fold(category) not in self._categories:
            category = clean_heading(category)
        name, _ = self.read_name(typed_name, None)
        return SheetEntry(MAIN, name, value, category)

    def read_name(self, text: str, kind: str | None) -> tuple[str, bool]:
        if kind == "talent" and fold(text) in self._categories:
            return text, False
        return super().read_name(text, kind)

    def adjusted(self, entry: SheetEntry) -> SheetEntry:
        """Moves the `score` of `quality Agility score 6` from the name to the value."""
        if entry.kind != "quality" or self.has("quality", entry.name):
            return entry
        match = _SCORE.fullmatch(entry.name)
        if not match:
            return entry
        return SheetEntry("quality", match[1], f"score {entry.value}")

    def new_kind(self, name: str) -> str:
        standard = self.STANDARD.certain(name)
        if standard:
            return self.STANDARD.kinds[standard]
        if self.is_category(name):
            return "talent"
        return MAIN

    def is_damage(self, value: str) -> bool:
        return False  # Sword 2d8 is an ability

    def may_be_negative(self, entry: SheetEntry) -> bool:
        return entry.kind in ("quality", "tool", "stat")

    def may_be_score(self, entry: SheetEntry) -> bool:
        return entry.kind == "quality" and bool(re.fullmatch("[0-9]{1,2}", entry.value))

    def is_likely_score(self, entry: SheetEntry) -> bool:
        return self.may_be_score(entry) and int(entry.value) > _HIGHEST_BARE_MODIFIER

    def raised(self, entry: SheetEntry, by: int) -> SheetEntry:
        """Raises a Talent die or an ability's training by that many sizes."""
        if entry.kind not in (MAIN, "talent"):
            return super().raised(entry, by)
        dice, usual = cut_at_with(entry.value)
        count, _, sides = dice.partition("d")
        return entry._replace(value=text_with(f"{count}d{int(sides) + 2 * by}", usual))

    def die_sizes(self, entry: SheetEntry) -> Sequence[int]:
        if entry.kind == "talent":
            return effort.TALENT_DICE
        if entry.kind == MAIN:
            return tuple(effort.TRAINING)
        return super().die_sizes(entry)

    def names_without_keyword(self) -> list[str]:
        known = [entry.name for entry in self.known_entries if entry.kind not in ("talent", *NEED_KEYWORDS)]
        return [*known, *self.STANDARD.kinds]

    def names_of_kind(self, kind: str) -> list[str]:
        if kind == "talent":  # its name is asked about as a category
            return []
        return super().names_of_kind(kind)

    def category_of(self, entry: SheetEntry) -> str:
        category = _typed_category(entry)
        if not category:
            return ""
        return effort.read_category(category)

    @cached_property
    def _categories(self) -> dict[str, None]:
        """Returns the folded names of the standard categories and of the sheet's own, in order."""
        names = [*effort.CATEGORIES, *map(_typed_category, self.known_entries)]
        return dict.fromkeys(fold(name) for name in names if name)

    def is_category(self, text: str) -> bool:
        return fold(effort.read_category(text)) in self._categories

    def _unquoted_category(self, text: str) -> str:
        """Takes the quotation marks off a category, unless the sheet has it only with them."""
        category = unquoted(text) or text
        if fold(category) not in self._categories and fold(text) in self._categories:
            return text
        return category

    def _is_other_kind(self, typed_name: str, category: str, value: str) -> bool:
        """Tells whether a heading with brackets is no ability, since it starts with a keyword.

        `Tool Use (Skills) 2d8` is an ability, but `tool Picks (fine) +1` must not become one.
        """
        kind, rest = self.split_keyword(typed_name)
        if not (kind and rest) or self.has(MAIN, typed_name):
            return False
        if fold(typed_name).startswith(("quality ", "tool ")) and number(value) is not None:
            raise Refusal(
                "A quality's or tool's name can't hold brackets. For an ability, give dice, such as 2d8."
            )
        if self.is_category(category):
            return False
        return number(value) is not None or not _is_training(value)


def _typed_category(entry: SheetEntry) -> str:
    """Returns an ability's category, or the one that a talent is for."""
    if entry.kind == "talent":
        return entry.name
    return entry.category


def _split_after_brackets(entry: str) -> Stat | None:
    """Splits an entry such as `Sword (Martial) 2d8`. Returns None if its heading ends in no brackets."""
    match = _ABILITY.match(entry)
    if not match:
        return None
    name, in_brackets = match.groups()
    if not unquoted(name) and (split_quoted(entry) or DICE.search(name)):
        return None  # the brackets are inside a quoted name, or in the value
    value = re.sub(r"^[^\w+(-]+", "", entry[match.end() :])
    if fold(entry).startswith("tool ") and not value:  # tool Picks (Fine)
        return Stat(name, in_brackets)
    return Stat(entry.removesuffix(value).rstrip(":= "), value)


def _split_training(entry: str) -> Stat:
    """Splits an entry whose value is one word, which in an ability a `with` may follow."""
    stat = split_marked(entry)
    if stat:
        return stat
    start, usual = cut_at_with(entry)
    if usual is None or fold(entry).startswith(("talent ", "quality ", "tool ")):
        return split_last_word(entry)
    heading, training = split_last_word(start)
    return Stat(heading, f"{training} with {usual}")


def _is_training(value: str) -> bool:
    training, _ = cut_at_with(value)
    try:
        effort.read_training(training)
    except Refusal:
        return False
    return True
