"""Puts entries on a copy of a sheet, and checks the whole. Each game's reader adds its own kinds."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from graphlib import CycleError
from typing import Generic, TypeVar

from bot.errors import Refusal
from bot.parsing.grammar import EACH_TURN, OUT_OF, WITH, BadStat, Once, check_length, entry_name, reading
from bot.parsing.meaning import Meanings
from bot.rules import expressions
from bot.rules.flux import MAX_POWER
from bot.rules.sheets import formulas
from bot.rules.sheets.entries import Entries, Pool, SheetEntry, Stat, Weapon
from bot.rules.sheets.formulas import Value
from bot.text.names import by_fold, did_you_mean, fold, listed, quoted, tidy
from bot.text.numbers import number, plain, unsigned, within

S = TypeVar("S", bound=Entries)
NumberSection = dict[str, Value] | dict[str, int] | dict[str, Pool]


class Reader(Generic[S]):
    MEANINGS: type[Meanings] = Meanings
    EXAMPLE: str  # of a value, with {} for the name

    def __init__(self, sheet: S) -> None:
        self.sheet = sheet.replace(**{section: dict(getattr(sheet, section)) for section in sheet.SECTIONS})
        self.remarks: list[str] = []  # on what was read otherwise than the typist may expect
        self.once = Once()
        self._stat = Stat("", "")
        self._later: list[tuple[Stat, Callable[[], None]]] = []
        self._sources: dict[str, Stat] = {}  # of the numbers and weapons given now, by folded name
        self._numbers = {fold(name): (name, held) for held in self.number_sections() for name in held}

    def read(self, entries: Sequence[tuple[Stat, SheetEntry]]) -> S:
        for self._stat, entry in entries:
            with reading(self._stat):
                self._put(entry)
        # Last, because an entry may name others that were typed after it.
        for stat, step in self._later:
            with reading(stat):
                step()
        self.check_links()
        self._read_formulas()
        self._check_numbers()
        return self.sheet

    def put(self, entry: SheetEntry) -> None:
        """Takes the kinds that are this game's own."""
        raise NotImplementedError

    def number_sections(self) -> list[NumberSection]:
        """A name is in one of these at most."""
        return [self.sheet.pools]

    def weapon_with(self, text: str) -> tuple[str | None, str | None]:
        """A weapon's `using` and `skill`."""
        raise NotImplementedError

    def check_links(self) -> None:
        """Refuses an old entry whose `with` the new ones have left without a meaning."""

    def check_number(self, name: str, value: int, *, formula: bool) -> None:
        within(value, -MAX_POWER, MAX_POWER, name)

    def later(self, step: Callable[[], None]) -> None:
        self._later.append((self._stat, step))

    def claim(self, name: str, section: NumberSection) -> str:
        """The spelling for a number in that section. It leaves any other, as when a stat becomes a pool."""
        if fold(name) in self._sources:
            raise Refusal(f"{name} is given twice. Keep one.")
        self._sources[fold(name)] = self._stat
        name, held = self._numbers.get(fold(name), (name, None))
        if held is not None and held is not section:
            del held[name]
        return name

    def number_or_formula(self, name: str, text: str) -> Value:
        if match := OUT_OF.fullmatch(text):
            raise Refusal(
                f"That could be {match[1]} divided by {match[2]}, or a pool of {match[2]}. "
                f"Write the result, or pool {name} {match[2]}."
            )
        return text if (value := number(text)) is None else value

    def read_pool(self, name: str, text: str) -> Pool:
        refills = False
        if match := EACH_TURN.fullmatch(text):
            text, refills = match[1], True
        if match := OUT_OF.fullmatch(text):
            text = match[2]
            if number(match[1]) != number(text):
                self.remarks.append(
                    f"{name} has a maximum of {text}. The {match[1]} was not kept: what is left "
                    "belongs to a campaign, and /reserve damage lowers it."
                )
        size = number(text)
        if size is not None and size < 0:
            raise Refusal(f"A pool's maximum can't be under 0, and this is {unsigned(size)}.")
        return Pool(size=text if size is None else size, refills=refills)

    def put_pool(self, entry: SheetEntry) -> None:
        pool = self.read_pool(entry.name, entry.value)
        self.sheet.pools[self.claim(entry.name, self.sheet.pools)] = pool

    def on_sheet(self, text: str, names: Sequence[str], what: str) -> str | None:
        """The name after a `with`, or None for `with nothing`."""
        name = by_fold(names).get(fold(text))
        if name is None and fold(text) != "nothing":
            hint = did_you_mean(text, names) or " Add it too."
            raise Refusal(f"After “with” comes {what} from this sheet, and {quoted(text)} is not one.{hint}")
        return name

    def _put(self, entry: SheetEntry) -> None:
        value = tidy(re.sub("``+", "", entry.value)) if entry.kind == "note" else plain(entry.value)
        entry = entry._replace(name=entry_name(plain(entry.name)), value=value)
        if not value:
            examples = {"pool": "{} 12", "weapon": "{} 1d8", "note": "{}: Human", "stat": "{} 3"}
            example = examples.get(entry.kind, self.EXAMPLE).format(f"{entry.kind} {entry.name}".lstrip())
            raise Refusal(f"It needs a value, such as {example}.")
        if entry.kind == "note":
            check_length(Stat(self.sheet.heading(entry), value))
            self.once.put(self.sheet.notes, entry.name, value)
        elif entry.kind == "weapon":
            self._put_weapon(entry)
        elif entry.kind == "pool":
            self.put_pool(entry)
        else:
            self.put(entry)

    def _put_weapon(self, entry: SheetEntry) -> None:
        weapons = self.sheet.weapons
        damage, *usual = WITH.split(entry.value, maxsplit=1)
        old = weapons.get(self.once.spelling(weapons, entry.name), Weapon(damage=""))
        name = self.once.put(weapons, entry.name, old.replace(damage=damage))
        self._sources[fold(f"weapon: {name}")] = self._stat

        def put_with() -> None:
            using, skill = self.weapon_with(usual[0])
            weapons[name] = weapons[name].replace(using=using, skill=skill)

        if usual:
            self.later(put_with)

    def _read_formulas(self) -> None:
        """Old ones too, so that each holds its names as the sheet now spells them."""
        names = tuple(self.sheet.values())
        for section in self.number_sections():
            for name, held in section.items():
                text = held.size if isinstance(held, Pool) else held
                if isinstance(text, str):
                    with reading(self._source(name, text)):
                        value = _formula(name, text, names)
                        section[name] = held.replace(size=value) if isinstance(held, Pool) else value  # type: ignore[assignment]
        for name, weapon in self.sheet.weapons.items():
            with reading(self._source(f"weapon: {name}", weapon.damage)):
                damage = self._without_words(name, weapon.damage, names)
                parsed = formulas.parsed(damage, names, dice=True)
                if parsed.labels:
                    labels = listed(quoted(f"[{label}]") for label in parsed.labels)
                    self.remarks.append(f"Left out of {name}'s damage, which keeps no labels: {labels}.")
                if parsed.names or parsed.labels:
                    damage = parsed.without_labels().text
                check_length(Stat(f"weapon {name}", f"{damage} with {weapon.using} and {weapon.skill}"))
                self.sheet.weapons[name] = weapon.replace(damage=damage)

    def _without_words(self, weapon: str, damage: str, names: tuple[str, ...]) -> str:
        """`2d6 ballistic` is 2d6. Words that might change the roll stay, to be refused."""
        try:
            formulas.parsed(damage, names, dice=True)
        except Refusal:
            with suppress(Refusal):
                line = expressions.parse_lines(damage, names)[0]
                is_plain = re.fullmatch("[^0-9#;]+", line.note) and damage == f"{line.typed} {line.note}"
                # Half a bracket was cut at a comma, and the rest of the damage went with the other half.
                is_plain = is_plain and _has_whole_brackets(line.note)
                if is_plain and not (expressions.cautions(line) or expressions.not_added(line, names)):
                    self.remarks.append(f"{quoted(line.note)} after {weapon}'s damage was left out.")
                    return line.typed
        return damage

    def _check_numbers(self) -> None:
        values = self.sheet.values()
        try:
            ordered = formulas.in_order(values)
        except CycleError as cycle:
            loop = cycle.args[1][::-1]
            culprit = next((name for name in loop if fold(name) in self._sources), loop[0])
            why = f"A formula can't include itself ({' → '.join(loop)})."
            raise BadStat(self._source(culprit, values[culprit]), why) from None
        numbers = {name: value for name, value in values.items() if isinstance(value, int)}
        for name in [*(name for name in numbers if fold(name) in self._sources), *ordered]:
            with reading(self._source(name, values[name])):
                if name in ordered:
                    numbers[name] = expressions.value(ordered[name], numbers)
                self.check_number(name, numbers[name], formula=name in ordered)
        for name, weapon in self.sheet.weapons.items():
            with reading(self._source(f"weapon: {name}", weapon.damage)):
                expressions.check(formulas.parsed(weapon.damage, tuple(values), dice=True), numbers)

    def _source(self, name: str, value: Value) -> Stat:
        return self._sources.get(fold(name), Stat(name.replace(":", ""), str(value)))


def _has_whole_brackets(text: str) -> bool:
    return text.count("(") == text.count(")") and text.count("[") == text.count("]")


def _formula(name: str, text: str, names: tuple[str, ...]) -> Value:
    try:
        formula = formulas.parsed(text, names)
    except expressions.UnknownStat as unknown:
        hint = f" For text, write note {name}: {text}." if unknown.name == text and len(text) <= 80 else ""
        raise Refusal(f"{unknown}{hint}") from None
    except Refusal:
        if EACH_TURN.fullmatch(text):
            raise Refusal(f"Only a pool refills. Write pool {name} {text}.") from None
        raise
    # It is printed with spaces, and must still read back.
    check_length(Stat(name, formula.text))
    # As text, a lone number would read back as a number, and 6 / 2 as a pool.
    is_number = re.fullmatch("(- )?[0-9]+( / [0-9]+)?", formula.text)
    return expressions.value(formula, {}) if is_number else formula.text
