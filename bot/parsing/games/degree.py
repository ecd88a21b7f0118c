"""Reads typed entries onto a sheet of Degree."""

from functools import cached_property

from bot.errors import Refusal
from bot.parsing.grammar import OUT_OF, WITH, bare_keyword, split_last_word, split_marked
from bot.parsing.meaning import Meanings
from bot.parsing.reader import NumberSection, Reader
from bot.parsing.splitting import split_entry
from bot.rules.degree import ATTRIBUTES, SCALE
from bot.rules.sheets.degree import DegreeSheet, _attributes_and_skills, _in_full
from bot.rules.sheets.entries import MAIN, SheetEntry, Stat
from bot.rules.sheets.headings import glossed
from bot.rules.sheets.usual import Modifiers
from bot.text.names import quoted, same_name
from bot.text.numbers import number, number_within


class DegreeMeanings(Meanings):
    FAMILIAR = ATTRIBUTES

    @staticmethod
    def split(entry: str) -> Stat:
        return split_entry(bare_keyword(entry), lambda text: split_marked(text) or split_last_word(text))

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
