"""Guesses at pasted Degree entries: skills by their level, and what a skill or a weapon is tested with."""

import re

from bot.parsing.grammar import WITH
from bot.parsing.pasting.guesser import Guess, Guesser
from bot.parsing.pasting.phrases import Phrase
from bot.rules.degree import ATTRIBUTES, SKILL_LEVELS
from bot.rules.sheets import SheetEntry
from bot.rules.sheets.degree import is_standard_attribute
from bot.rules.sheets.entries import MAIN
from bot.text.headings import split_brackets
from bot.text.names import quoted

_SCORES = {level.lower(): score for level, score in SKILL_LEVELS.items()}


class DegreeGuesser(Guesser):
    def is_to_roll(self, entry: SheetEntry) -> bool:
        is_attribute = entry.kind == MAIN and entry.name in ATTRIBUTES
        return is_attribute and entry.value.lower().replace(" ", "") == "2d6-2d6"

    def take_value(self, phrase: Phrase) -> str:
        """Also reads a skill's level, which says nothing more beside its own number."""
        has_number = any(re.search("[0-9]", detail) for detail in phrase.details)
        if not (has_number or self.is_standard(phrase.name)):
            level = phrase.take(self.is_level)
            if level:
                return str(_SCORES[level.lower()])
        value = super().take_value(phrase)
        phrase.take(lambda detail: str(_SCORES.get(detail.lower())) == value.lstrip("+"))
        return value

    def guess_kind(self, name: str, entry: SheetEntry, said: list[str], title: str) -> Guess:
        plain_name, in_brackets = split_brackets(name)
        for detail in (*said, in_brackets):
            is_telling = self.is_level(detail) or is_standard_attribute(detail)
            if entry.kind == MAIN and is_telling and not self.is_standard(plain_name):
                return self.as_kind("skill", name, entry, f"from {quoted(detail)}")
        return super().guess_kind(name, entry, said, title)

    def completed(self, guess: Guess, phrase: Phrase) -> Guess:
        """Reads the brackets of `Pistol 2d6 (Dexterity, Firearms)` as its `with`."""
        guess = super().completed(guess, phrase)
        entry = guess.entry
        if entry.kind not in ("skill", "weapon") or WITH.search(entry.value):
            return guess
        attribute = phrase.take(is_standard_attribute)
        skill = ""
        if entry.kind == "weapon":
            skill = phrase.take(
                lambda detail: self._may_be_skill(detail, is_beside_attribute=bool(attribute))
            )
        usual = " and ".join(filter(None, (attribute, skill)))
        if usual:
            guess = guess._replace(entry=entry._replace(value=f"{entry.value} with {usual}"))
        if skill:
            guess = guess._replace(implied=(SheetEntry("skill", skill, "0"),))
        return guess

    def _may_be_skill(self, detail: str, *, is_beside_attribute: bool) -> bool:
        if self.meanings.has("skill", detail):
            return True
        return is_beside_attribute and detail.istitle() and not re.search("[0-9]", detail)
