"""Guesses at pasted Effort entries: abilities by training, tools by workmanship, and qualities."""

import re
from collections.abc import Iterator

from bot.parsing.games.effort_headings import EffortMeanings
from bot.parsing.pasting.guesser import Guess, Guesser
from bot.parsing.pasting.phrases import DAMAGE, NUMBER, Phrase
from bot.rules import effort
from bot.rules.effort import WORKMANSHIP
from bot.rules.sheets import SheetEntry
from bot.rules.sheets.entries import MAIN
from bot.text.names import fold, quoted

_TRAINING_DICE = {title.lower(): f"2d{sides}" for sides, title in effort.TRAINING.items()}
_ONE_DIE = re.compile("1?d[0-9]+", re.IGNORECASE)
_WITH_TALENT = re.compile(r"1?d[0-9]+ ?\+ ?(2d[0-9]+)", re.IGNORECASE)  # d10 + 2d8


class EffortGuesser(Guesser):
    meanings: EffortMeanings

    def is_title(self, text: str) -> bool:
        return super().is_title(text) or self.meanings.is_category(text)

    def is_standard(self, name: str) -> bool:
        return super().is_standard(name) or fold(name) in map(fold, effort.CATEGORIES)

    def take_value(self, phrase: Phrase) -> str:
        """Prefers an ability's training to other dice. A word says nothing more beside its own value."""
        if self.is_standard(phrase.name):
            return super().take_value(phrase)
        title = phrase.take(lambda detail: detail.lower() in _TRAINING_DICE)
        if title:
            phrase.take(lambda detail: detail.lower() == _TRAINING_DICE[title.lower()])
            return title
        value = phrase.take(DAMAGE.fullmatch) or phrase.take(NUMBER.fullmatch) or phrase.take(self.is_level)
        phrase.take(lambda detail: str(WORKMANSHIP.get(detail.lower())) == value.lstrip("+"))
        return value or phrase.take(bool)

    def guess_kind(self, name: str, entry: SheetEntry, said: list[str], title: str) -> Guess:
        section = self.section_of(title)
        if name.lower().endswith(" talent"):
            return self.as_kind("talent", name[: -len(" talent")], entry, "")
        with_talent = _WITH_TALENT.fullmatch(entry.value)
        if with_talent:
            entry = entry._replace(value=with_talent[1])
        is_by_dice = entry.value.lower() in _TRAINING_DICE.values() and section == MAIN
        if is_by_dice or entry.value.lower() in _TRAINING_DICE or any(map(self.meanings.is_category, said)):
            return self._ability(entry, said, title)
        if DAMAGE.match(entry.value) and section != "talent":
            return self.as_kind("weapon", name, entry, "by its dice")
        for detail in said:
            if detail.lower() in WORKMANSHIP:
                return self.as_kind("tool", name, entry, f"from {quoted(detail)}")
        if self.meanings.is_category(title) and section == MAIN:
            return self._ability(entry, said, title)
        return super().guess_kind(name, entry, said, title)

    def completed(self, guess: Guess, phrase: Phrase) -> Guess:
        """Reads an ability's category and Talent die, and the modifier that follows a quality's score."""
        entry = guess.entry
        if entry.category:
            phrase.take(lambda detail: fold(effort.read_category(detail)) == fold(entry.category))
            die = phrase.take(_ONE_DIE.fullmatch)
            if die:
                guess = guess._replace(implied=(SheetEntry("talent", entry.category, die),))
        elif entry.kind == "quality" or self.meanings.STANDARD.likely(entry.name) in effort.QUALITIES:
            guess = guess._replace(entry=entry._replace(value=_with_score_told(entry.value, phrase)))
        return super().completed(guess, phrase)

    def readings(self, name: str, value: str) -> Iterator[SheetEntry]:
        """Yields an ability of each category, and a quality both by its score and by its modifier."""
        value = value.removeprefix("score ")
        for entry in super().readings(name, value):
            if entry.kind == MAIN:
                yield from (entry._replace(category=category) for category in effort.CATEGORIES)
            else:
                yield entry
            if entry.kind == "quality" and value.isdigit():
                yield entry._replace(value=f"score {value}")

    def _ability(self, entry: SheetEntry, said: list[str], title: str) -> Guess:
        """Makes the entry an ability, of the category that is named beside it or above it."""
        for detail in said:
            if self.meanings.is_category(detail):
                return Guess(entry._replace(category=effort.read_category(detail)))
        if self.meanings.is_category(title):
            return Guess(entry._replace(category=effort.read_category(title)), f"under {quoted(title)}")
        return Guess(entry._replace(category=effort.CATEGORIES[0]), "no category was given")


def _with_score_told(value: str, phrase: Phrase) -> str:
    """Turns the 7 of `7 (+2)` or `7/2` into `score 7`, since the modifier beside it shows that it is one."""
    if not re.fullmatch("[0-9]{1,2}", value):
        return value
    modifier = str(effort.modifier_of(int(value)))
    if phrase.take(lambda detail: detail.lstrip("+") == modifier):
        return f"score {value}"
    return value
