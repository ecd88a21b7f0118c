"""Reads typed entries onto a sheet of Flux."""

import re

from bot.errors import Refusal
from bot.parsing.grammar import EACH_TURN, OUT_OF
from bot.parsing.meaning import Meanings
from bot.parsing.reader import NumberSection, Reader
from bot.parsing.splitting import split_entry, split_formula
from bot.rules.sheets.entries import MAIN, SheetEntry, Stat
from bot.rules.sheets.flux import MAX_CAS, FluxSheet
from bot.text.names import fold, same_name
from bot.text.numbers import within

# A dash inside a word belongs to the name, as in Hand-to-Hand.
_MINUS = re.compile(r" -|-[ 0-9]")


class FluxMeanings(Meanings):
    FAMILIAR = (
        "Strength", "Endurance", "Resistance", "Reaction", "Agility", "Charisma",
        "Combat", "Attack", "Defense", "Initiative", "CAS", "DR",
    )  # fmt: skip

    @staticmethod
    def split(entry: str) -> Stat:
        return split_entry(entry, split_formula)

    def adjusted(self, entry: SheetEntry) -> SheetEntry:
        if entry.kind == MAIN and self.known.is_pool(entry.name) and not self.has(MAIN, entry.name):
            maximums = (
                e.name for e in self.known.entries() if e.kind == MAIN and self.known.maximum_of(e.name)
            )
            name = next((n for n in maximums if fold(entry.name) in fold(n).replace("max", "")), entry.name)
            return entry._replace(name=name)  # or the sheet's own Max HP would overrule it
        return entry


class FluxReader(Reader[FluxSheet]):
    MEANINGS = FluxMeanings
    EXAMPLE = "{0} 6 or {0} = Combat + Strength"

    def number_sections(self) -> list[NumberSection]:
        return [self.sheet.powers, self.sheet.pools]

    def put(self, entry: SheetEntry) -> None:
        name, value = entry.name, entry.value
        if _MINUS.search(name):
            raise Refusal("That dash would read as a minus in a sum. Leave it out of the name.")
        if self.sheet.is_pool(name) and (OUT_OF.fullmatch(value) or EACH_TURN.fullmatch(value)):
            self.put_pool(entry)
            return
        if self.sheet.maximum_of(name) and OUT_OF.fullmatch(value):
            value = str(self.read_pool(name, value).size)
        self.sheet.powers[self.claim(name, self.sheet.powers)] = self.number_or_formula(name, value)

    def put_pool(self, entry: SheetEntry) -> None:
        if self.sheet.is_pool(entry.name) and not EACH_TURN.fullmatch(entry.value):
            size = self.read_pool(entry.name, entry.value).size
            self.sheet.powers[self.claim(entry.name, self.sheet.powers)] = size
        else:
            super().put_pool(entry)

    def weapon_with(self, text: str) -> tuple[str | None, None]:
        names = list(self.sheet.values())
        if fold(text) == "attack" and not same_name(text, names):
            return None, None  # which means Attack, once the sheet has it
        return self.on_sheet(text, names, "a stat"), None

    def check_number(self, name: str, value: int, *, formula: bool) -> None:
        if fold(name) == "cas" and not formula:
            within(value, 1, MAX_CAS, name)
        super().check_number(name, value, formula=formula)
