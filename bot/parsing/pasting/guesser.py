"""Makes the first guess at what kind of entry a pasted name is, from its value and the title above it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.parsing.grammar import OUT_OF
from bot.parsing.meaning import Meanings
from bot.parsing.pasting.phrases import DAMAGE, NUMBER, Phrase
from bot.rules.sheets import SheetEntry
from bot.rules.sheets.entries import MAIN
from bot.text.headings import clean_heading, unquoted, words_of
from bot.text.names import fold, quoted

# What a title makes of the lines under it, besides the kinds of entry.
GEAR = "gear"  # notes, but for what has dice
_TITLES = {
    **dict.fromkeys(("attribute", "abilities", "ability", "ability scores", "characteristics"), MAIN),
    **dict.fromkeys(("statistics", "traits", "core stats", "base stats", "derived", "derived stats"), MAIN),
    **dict.fromkeys(("other", "skills", "powers", "power levels", "pls", "scores", "combat"), MAIN),
    **dict.fromkeys(("physical", "mental", "social"), MAIN),
    **dict.fromkeys(("gear", "inventory", "equipment", "items", "kit", "pack", "belongings"), GEAR),
    **dict.fromkeys(("background", "backstory", "bio", "history", "description", "personality"), "note"),
}
_FORMULA = re.compile(r"^[^0-9]*$|^[^:=0-9]* [-+*×/] ")
_USUAL_POOLS = ("ammo", "ammunition")


class Guess(NamedTuple):
    """Holds the entry that a phrase likely means."""

    entry: SheetEntry
    why: str = ""  # empty if the grammar leaves no doubt
    implied: tuple[SheetEntry, ...] = ()  # other entries that the phrase speaks of


class Guesser:
    """Guesses for one sheet. Each game's subclass adds its own kinds of entry, and its words for a value."""

    def __init__(self, meanings: Meanings) -> None:
        self.meanings = meanings

    def is_to_roll(self, entry: SheetEntry) -> bool:
        """Tells whether the value is the dice by which the game rolls such an entry. By default none is."""
        return False

    def is_level(self, word: str) -> bool:
        return word.lower() in self.meanings.known.LEVELS

    def is_title(self, text: str) -> bool:
        """Tells whether the text is a title that the game knows."""
        return self._known_section(text) is not None or self.is_level(text)

    def is_kind(self, title: str) -> bool:
        return fold(title) in self.meanings.known.KEYWORDS

    def section_of(self, title: str) -> str:
        """Returns the kind that a title gives the lines under it. One word of `Combat Skills` is enough."""
        for words in (title, *words_of(title).split()):
            section = self._known_section(words)
            if section:
                return section
        return MAIN

    def starts_a_list(self, label: str, rest: str) -> bool:
        """Tells whether the label before a colon is a title for the rest of its line."""
        if self.meanings.known.is_own_kind(fold(label)):
            return False  # `skill: Gunnery 1` is one entry
        if self._known_section(label) in (GEAR, "note") and self.meanings.has("note", label):
            return False  # it changes that note
        if self._known_section(label) == MAIN and _FORMULA.search(rest):
            return False  # `Combat: Strength + 2` is one entry, with a formula
        if self.is_title(label):
            return True
        is_formula_name = self.meanings.MAIN_TAKES_FORMULAS and self.is_familiar(label)
        return self._starts_with_standard_entry(rest) and not is_formula_name

    def is_settled(self, heading: str) -> bool:
        """Tells whether the heading says what it is: by a keyword, or as a standard name or the sheet's."""
        kind, name = self.meanings.split_keyword(self.meanings.with_keyword_first(clean_heading(heading)))
        # With a capital, a shared keyword is as often a part of the name: Weapon Skill, Pool Size.
        if kind is not None and name and (heading[:1].islower() or self.meanings.known.is_own_kind(kind)):
            return True
        return bool(unquoted(name)) or self.is_familiar(name)

    def is_familiar(self, name: str) -> bool:
        return fold(name) in self.meanings.kinds or self.is_standard(name)

    def is_standard(self, name: str) -> bool:
        return bool(self.meanings.STANDARD.likely(name) or self.meanings.known.maximum_of(name))

    def guess(self, phrase: Phrase, title: str) -> Guess:
        """Returns the entry that the phrase likely means, and takes from it the details that were used."""
        said = list(phrase.details)
        entry = self.meanings.entry(phrase.name, self.take_value(phrase))
        guess = Guess(entry)
        if not self.is_settled(phrase.name) and not entry.category:
            guess = self.guess_kind(phrase.name, entry, said, title)
        return self.completed(guess, phrase)

    def take_value(self, phrase: Phrase) -> str:
        """Takes the detail that is the entry's value. Dice come first, but not for a standard name."""
        if not self.is_standard(phrase.name):
            return phrase.take(DAMAGE.fullmatch) or phrase.take(NUMBER.fullmatch) or phrase.take(bool)
        value = phrase.take(NUMBER.fullmatch) or phrase.take(bool)
        standard = self.meanings.STANDARD.likely(phrase.name)
        first, slash, second = value.partition("/")
        if slash and standard and NUMBER.fullmatch(value) and not self._is_pool(standard):
            phrase.details.insert(0, second.strip())
            return first.strip()
        return value

    def guess_kind(self, name: str, entry: SheetEntry, said: list[str], title: str) -> Guess:
        """Chooses the kind of a new name, which the grammar would read as `entry`. `said` are its details."""
        section = self.section_of(title)
        if entry.kind == "weapon" and section != "weapon" and name.count(" ") > 1:
            return Guess(entry, "by its dice")  # such a name may be the start of a sentence
        if entry.kind == "weapon":
            return Guess(entry)
        if OUT_OF.fullmatch(entry.value) or fold(name) in _USUAL_POOLS:
            return self.as_kind("pool", name, entry, "looks like points that run down")
        if section not in (MAIN, GEAR, "note"):
            return self.as_kind(section, name, entry, f"under {quoted(title)}")
        return Guess(entry)

    def as_kind(self, kind: str, name: str, entry: SheetEntry, why: str) -> Guess:
        return Guess(self.meanings.entry(f"{kind} {name}", entry.value), why)

    def completed(self, guess: Guess, phrase: Phrase) -> Guess:
        """Adds to the entry what its other details say. By default only a `with` says anything."""
        usual = phrase.take(lambda detail: detail.lower().startswith("with "))
        if not usual:
            return guess
        return guess._replace(entry=guess.entry._replace(value=f"{guess.entry.value} {usual}"))

    def readings(self, name: str, value: str) -> Iterator[SheetEntry]:
        """Yields an entry of each kind that a name and a value could make, notes aside."""
        for kind in self.meanings.known.KINDS:
            if kind != "note":
                yield SheetEntry(kind, name, value)

    def _known_section(self, title: str) -> str | None:
        words = words_of(title)
        if words == "stat":  # `Stat | Value` heads the game's main entries
            return MAIN
        return self.meanings.known.KEYWORDS.get(words, _TITLES.get(words))

    def _is_pool(self, name: str) -> bool:
        return self.meanings.known.is_pool(name) or self.meanings.has("pool", name)

    def _starts_with_standard_entry(self, text: str) -> bool:
        match = re.match(r"([^0-9:=+*×/(-]+?):? ?[+-]?[0-9]", text)
        return bool(match and self.is_standard(match[1]))
