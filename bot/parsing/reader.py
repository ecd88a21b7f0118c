"""Puts entries on a copy of a sheet, and checks the whole. Each game's reader adds its own kinds."""

import re
from collections.abc import Callable, Sequence
from graphlib import CycleError
from typing import Any, Generic, TypeVar

from bot.errors import Refusal
from bot.parsing.action_reader import ActionReader
from bot.parsing.grammar import BadStat, TypedEntry, blaming, check_length, cut_at_with, entry_name
from bot.parsing.meaning import Meanings
from bot.parsing.pasting.guesser import Guesser
from bot.parsing.values import (
    checked_maximum,
    read_formula,
    read_number_or_formula,
    read_pool,
    read_rate_formula,
)
from bot.rules import expressions
from bot.rules.expressions import Expression
from bot.rules.flux import MAX_POWER
from bot.rules.sheets import Action, Pool, SheetEntry, Stat, formulas
from bot.rules.sheets.entries import ACTION_KINDS, BaseSheet, text_with
from bot.rules.sheets.formulas import Value
from bot.text.names import by_fold, fold, tidy
from bot.text.numbers import plain, within

SheetT = TypeVar("SheetT", bound=BaseSheet)
T = TypeVar("T")
NumberSection = dict[str, Any]  # a field of a sheet that holds numbers, formulas or pools

_EXAMPLES = {
    "pool": "{} 12",
    "weapon": "{} 1d8",
    "action": "{} heals 1d8",
    "note": "{}: Human",
    "stat": "{} 3",
}


class SheetReader(Generic[SheetT]):
    """Reads one batch of entries. It changes the sections of its own copy of the sheet in place.

    So it must not ask that copy for its `numbers` or `pool_sizes`, which a sheet works out only once.
    """

    MEANINGS: type[Meanings]
    GUESSER: type[Guesser]
    EXAMPLE: str  # of an entry of the game's own kinds, with {} for the heading
    STATUSES: tuple[str, ...] = ()  # that the game has a spelling for

    def __init__(self, sheet: SheetT) -> None:
        self.sheet = sheet.replace(**{section: dict(getattr(sheet, section)) for section in sheet.SECTIONS})
        self.remarks: list[str] = []  # on what was read otherwise than the typist may expect
        self.names: tuple[str, ...] = ()  # that a formula of this batch may use, known before any is read
        self._stat = Stat("", "")  # the one being read
        self._later: list[tuple[Stat, Callable[[], None]]] = []
        self._typed_numbers: dict[str, Stat] = {}  # of this batch, by folded name
        self._actions = ActionReader(self.sheet, self, self.remarks)
        self._given: set[tuple[int, str]] = set()  # each section's id(), with a folded name put in it
        self._spellings: dict[int, dict[str, str]] = {}  # each section's names, by its id()
        self._known_numbers: dict[str, tuple[str, NumberSection]] = {}  # by folded name
        for section in self.number_sections():
            for name in section:
                self._known_numbers[fold(name)] = (name, section)

    def read(self, typed_entries: Sequence[TypedEntry]) -> SheetT:
        """Returns the sheet with those entries on it. One bad entry refuses the lot."""
        self.names = (*self.sheet.values(), *(typed.entry.name for typed in typed_entries))
        for stat, entry in typed_entries:
            self._stat = stat
            with blaming(stat):
                self._put(entry)
        for stat, step in self._later:
            with blaming(stat):
                step()
        self._actions.read_clauses()
        self.check_links()
        self._read_formulas(tuple(self.sheet.values()))
        self._actions.read_dice()
        self._check_formulas()
        return self.sheet

    def read_alone(self, entry: SheetEntry, names: tuple[str, ...]) -> SheetEntry:
        """Checks one entry on a blank sheet, and returns it as stored. Its `with` is taken on trust.

        `names` are those that its formula may use.
        """
        self.names = names
        self._put(entry)
        if entry.kind in ACTION_KINDS:
            return self._actions.read_alone(_tidied(entry), names)
        try:
            self._read_formulas(names)
        except BadStat as bad:
            raise Refusal(bad.why) from None
        [stored] = self.sheet.entries()
        if self._later:
            _, usual = cut_at_with(entry.value)
            return stored._replace(value=text_with(stored.value, usual))
        return stored

    # What a game's reader supplies.

    def put_own(self, entry: SheetEntry) -> None:
        """Puts on the sheet an entry that is not a pool, a weapon, an action or a note."""
        raise NotImplementedError

    def number_sections(self) -> list[NumberSection]:
        """Returns the sections that share one set of names: a name is in one of them at most."""
        raise NotImplementedError

    def read_action_with(self, text: str, *, is_attack: bool) -> tuple[str | None, str | None]:
        """Returns a weapon's or an action's `using` and `skill`, from the text after its `with`."""
        raise NotImplementedError

    def checked_action(self, action: Action) -> Action:
        """Returns a weapon or an action as the game completes it, and refuses one that it can't play."""
        raise NotImplementedError

    @classmethod
    def standard_spelling(cls, name: str) -> str:
        """Returns the game's spelling of a stat or a pool, or else the name as it is."""
        return cls.MEANINGS.STANDARD.certain(name) or name

    def check_links(self) -> None:
        """Refuses an old entry whose `with` the new ones have left without a meaning."""

    def check_number(self, name: str, value: int, *, is_formula: bool) -> None:
        """Refuses a number that is out of range."""
        within(value, -MAX_POWER, MAX_POWER, name)

    # What a game's reader may call.

    def do_later(self, step: Callable[[], None]) -> None:
        """Runs the step once every entry is on the sheet, since one may name others typed after it."""
        self._later.append((self._stat, step))

    def spelling_in(self, section: dict[str, T], name: str) -> str:
        """Returns the name as the section already has it, or else as given."""
        if id(section) not in self._spellings:
            self._spellings[id(section)] = by_fold(section)
        return self._spellings[id(section)].get(fold(name), name)

    def put_once(self, section: dict[str, T], name: str, value: T) -> str:
        """Sets the value under the spelling that the sheet already has, and returns that spelling.

        Refuses a name that comes twice in one batch, since one of its values would be lost.
        """
        key = (id(section), fold(name))
        if key in self._given:
            raise Refusal(f"{name} is given twice. Keep one.")
        self._given.add(key)
        name = self.spelling_in(section, name)
        section[name] = value
        return name

    def claim(self, name: str, section: NumberSection) -> str:
        """Returns the spelling for a number that is going into that section.

        It takes the name out of any other section, as when a stat becomes a pool.
        """
        if fold(name) in self._typed_numbers:
            raise Refusal(f"{name} is given twice. Keep one.")
        self._typed_numbers[fold(name)] = self._stat
        if fold(name) not in self._known_numbers:
            return name
        spelling, old_section = self._known_numbers[fold(name)]
        if old_section is not section:
            del old_section[spelling]
        return spelling

    def put_plain_stat(self, section: dict[str, Value], entry: SheetEntry) -> None:
        """Puts a number or a formula in that section."""
        name = self.claim(entry.name, section)
        section[name] = read_number_or_formula(name, entry.value)

    def put_pool(self, entry: SheetEntry) -> None:
        self.store_pool(entry.name, read_pool(entry.name, entry.value, self.remarks, self.names))

    def store_pool(self, name: str, pool: Pool) -> None:
        spelling = self.claim(name, self.sheet.pools)
        self.sheet.pools[spelling] = pool

    def _put(self, entry: SheetEntry) -> None:
        entry = _tidied(entry)
        if not entry.value:
            heading = f"{entry.kind} {entry.name}".lstrip()
            example = _EXAMPLES.get(entry.kind, self.EXAMPLE).format(heading)
            raise Refusal(f"It needs a value, such as {example}.")
        if entry.kind == "note":
            check_length(Stat(self.sheet.heading(entry), entry.value))
            self.put_once(self.sheet.notes, entry.name, entry.value)
        elif entry.kind in ACTION_KINDS:
            self._actions.put(entry, self._stat)
        elif entry.kind == "pool":
            self.put_pool(entry)
        else:
            self.put_own(entry)

    def _read_formulas(self, names: tuple[str, ...]) -> None:
        """Parses every formula, old ones too, so that each spells its names as the sheet does."""
        for section in self.number_sections():
            for name, held in section.items():
                if isinstance(held, str):
                    section[name] = self._read_formula(name, held, names)
                elif isinstance(held, Pool):
                    section[name] = self._with_formulas_read(name, held, names)

    def _with_formulas_read(self, name: str, pool: Pool, names: tuple[str, ...]) -> Pool:
        if isinstance(pool.size, str):
            size = self._read_formula(name, pool.size, names)
            if isinstance(size, int):
                with blaming(self._stat_of_number(name, pool.size)):
                    size = checked_maximum(size)
            pool = pool.replace(size=size)
        if pool.recovers is None:
            return pool
        with blaming(self._stat_of_number(name, pool.text)):
            if isinstance(pool.recovers, str):
                pool = pool.replace(recovers=read_rate_formula(name, pool.recovers, names))
            check_length(Stat(f"pool {name}", pool.text))  # as it is printed, it must still read back
        return pool

    def _read_formula(self, name: str, text: str, names: tuple[str, ...]) -> Value:
        with blaming(self._stat_of_number(name, text)):
            return read_formula(name, text, names)

    def _check_formulas(self) -> None:
        """Works the sheet out, and refuses a new number, a formula or a weapon that is out of range."""
        values = self.sheet.values()
        ordered = self._formulas_in_order(values)
        numbers = {name: value for name, value in values.items() if isinstance(value, int)}
        for name, number in numbers.items():
            if fold(name) in self._typed_numbers:
                with blaming(self._stat_of_number(name, number)):
                    self.check_number(name, number, is_formula=False)
        for name, formula in ordered.items():
            with blaming(self._stat_of_number(name, values[name])):
                numbers[name] = expressions.value(formula, numbers)
                self.check_number(name, numbers[name], is_formula=True)
        self._actions.check_dice(numbers)

    def _formulas_in_order(self, values: dict[str, Value]) -> dict[str, Expression]:
        """Returns each formula after those that it names. A loop is blamed on one that was just typed."""
        try:
            return formulas.in_order(values)
        except CycleError as cycle:
            loop = cycle.args[1][::-1]
            just_typed = [name for name in loop if fold(name) in self._typed_numbers]
            culprit = (just_typed or loop)[0]
            why = f"A formula can't include itself ({' → '.join(loop)})."
            raise BadStat(self._stat_of_number(culprit, values[culprit]), why) from None

    def _stat_of_number(self, name: str, value: Value) -> Stat:
        """Returns what to quote in a refusal: the number as just typed, or else as the sheet has it."""
        return self._typed_numbers.get(fold(name), Stat(name, str(value)))


def _tidied(entry: SheetEntry) -> SheetEntry:
    """Returns the entry with a valid name and a plain value. A note loses only what ends a code block."""
    if entry.kind == "note":
        value = tidy(re.sub("``+", "", entry.value))
    else:
        value = plain(entry.value)
    return entry._replace(name=entry_name(plain(entry.name)), value=value)
