"""How an Effort entry is typed: an ability has its category in brackets, and some names need no keyword."""

import re
from functools import cached_property

from bot.errors import Refusal
from bot.parsing.grammar import WITH, bare_keyword, split_last_word, split_marked
from bot.parsing.meaning import Meanings
from bot.parsing.splitting import split_entry, split_quoted
from bot.rules import effort
from bot.rules.sheets.entries import MAIN, SheetEntry, Stat
from bot.rules.sheets.headings import DICE, clean_heading, near_miss, unquoted
from bot.text.names import by_fold, fold, same_name
from bot.text.numbers import number

PLAIN_STATS = ("Initiative", "Defense", "Strike Value", "Morale", "Armor")
WORKMANSHIP = {
    "crude": -1,
    "common": 0,
    "fine": 1,
    "superior": 2,
    "exquisite": 3,
    "legendary": 4,
    "singular": 5,
}
_ABILITY = re.compile(r"([^():=]*?) ?\( ?([^()+]*?) ?\)")
_SCORE = re.compile("(.+) (score)", re.IGNORECASE)


def split_effort(entry: str) -> Stat:
    entry = bare_keyword(entry)
    match = _ABILITY.match(entry)
    if match and (unquoted(match[1]) or not (split_quoted(entry) or DICE.search(match[1]))):
        value = re.sub(r"^[^\w+(-]+", "", entry[match.end() :])
        if fold(entry).startswith("tool ") and not value:  # tool Picks (Fine)
            return Stat(match[1], match[2])
        return Stat(entry[: len(entry) - len(value)].rstrip(":= "), value)
    return split_entry(entry, _split_training, dice=False)


def _split_training(entry: str) -> Stat:
    if stat := split_marked(entry):
        return stat
    first, *usual = WITH.split(entry, maxsplit=1)
    if not usual or fold(entry).startswith(("talent ", "quality ", "tool ")):
        return split_last_word(entry)
    heading, training = split_last_word(first)
    return Stat(heading, f"{training} with {usual[0]}")


class EffortMeanings(Meanings):
    FAMILIAR = PLAIN_STATS

    @staticmethod
    def split(entry: str) -> Stat:
        return split_effort(entry)

    @cached_property
    def categories(self) -> dict[str, str]:
        used = (e.name if e.kind == "talent" else e.category for e in self.known.entries())
        return by_fold([*effort.CATEGORIES, *filter(None, used)])

    def entry(self, heading: str, value: str) -> SheetEntry:
        if not (match := _ABILITY.fullmatch(heading) or _ABILITY.fullmatch(clean_heading(heading))):
            return super().entry(heading, value)
        is_ability = self._is_category(match[2]) or value.startswith(("2d", "untrained"))
        if not is_ability and (turned := self.keyword_first(match[0])) != match[0]:
            return super().entry(turned, value)  # Agility (quality) +2
        kind, rest = self.keyword(match[1])
        category = unquoted(match[2]) or match[2]
        if fold(category) not in self.categories and fold(match[2]) in self.categories:
            category = match[2]
        if kind and rest and not self.has(MAIN, match[1]):
            # `Tool Use (Skills) 2d8` is an ability, but `tool Picks (fine) +1` must not become one.
            if fold(match[1]).startswith(("quality ", "tool ")) and number(value) is not None:
                raise Refusal(
                    "A quality's or tool's name can't hold brackets. For an ability, give dice, such as 2d8."
                )
            if not (self._is_category(category) or (number(value) is None and _is_training(value))):
                return super().entry(heading, value)
        if unquoted(match[2]):
            self.exact.add(fold(category))
        elif fold(category) not in self.categories:
            category = clean_heading(category)
        return SheetEntry(MAIN, self.name(match[1], None)[0], value, category)

    def as_released(self, heading: str, value: str) -> SheetEntry:
        match = _ABILITY.fullmatch(heading)
        return SheetEntry(MAIN, match[1], value, match[2]) if match else super().as_released(heading, value)

    def name(self, text: str, kind: str | None) -> tuple[str, bool]:
        return (
            (text, False) if kind == "talent" and fold(text) in self.categories else super().name(text, kind)
        )

    def adjusted(self, entry: SheetEntry) -> SheetEntry:
        if (
            entry.kind == "quality"
            and not self.has("quality", entry.name)
            and (match := _SCORE.fullmatch(entry.name))
        ):
            return SheetEntry("quality", match[1], f"score {entry.value}")
        return entry

    def new_kind(self, name: str) -> str:
        if self.known.is_pool(name):
            return "pool"
        return "stat" if same_name(name, PLAIN_STATS) else "talent" if self._is_category(name) else MAIN

    def is_damage(self, value: str) -> bool:
        return False  # Sword 2d8 is an ability

    def is_text(self, name: str, value: str) -> bool:
        is_value = _is_training(value) or fold(value) in WORKMANSHIP or DICE.search(value)
        return not (is_value or "(" in name) and super().is_text(name, value)

    def can_be_negative(self, heading: str) -> bool:
        return self.entry(heading, "1").kind in ("quality", "tool", "stat")

    def section(self, title: str) -> str | None:
        is_category = fold(title) in (*self.categories, "gifts") and fold(title) not in self.known.KEYWORDS
        return f"({title})" if is_category else super().section(title)

    def in_section(self, stat: Stat, section: str) -> Stat:
        if match := _ABILITY.fullmatch(stat.heading):
            return Stat(f"tool {match[1]}", match[2]) if section == "tool" and not stat.value else stat
        if not section.startswith("("):
            return super().in_section(stat, section)
        return Stat(f"{stat.heading} {section}", stat.value) if self.entry(*stat).kind == MAIN else stat

    def with_bracket(self, stat: Stat, inside: str) -> Stat | None:
        if "(" not in stat.heading and (self._is_category(inside) or near_miss(inside, self.categories)):
            return Stat(f"{stat.heading} ({inside})", stat.value)
        return None

    def _is_category(self, text: str) -> bool:
        return fold(effort.read_category(text)) in self.categories


def _is_training(value: str) -> bool:
    try:
        effort.read_training(WITH.split(value)[0])
    except Refusal:
        return False
    return True
