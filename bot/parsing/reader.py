"""Puts entries on a copy of a sheet, and checks the whole. Each game's reader adds its own kinds."""

import re
from collections.abc import Callable, Sequence
from graphlib import CycleError
from typing import Any, Generic, NamedTuple, TypeVar

from bot.errors import Refusal
from bot.parsing import actions
from bot.parsing.clauses.parser import parse_clauses
from bot.parsing.grammar import BadStat, TypedEntry, blaming, check_length, cut_at_with, entry_name
from bot.parsing.meaning import Meanings
from bot.parsing.pasting.guesser import Guesser
from bot.parsing.values import read_formula, read_number_or_formula, read_pool
from bot.rules import expressions
from bot.rules.expressions import Expression
from bot.rules.flux import MAX_POWER
from bot.rules.sheets import Action, Pool, SheetEntry, Stat, formulas
from bot.rules.sheets.entries import ACTION_KINDS, BaseSheet, text_with
from bot.rules.sheets.formulas import Value
from bot.text.names import by_fold, did_you_mean, fold, quoted, same_name, tidy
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
_WITH_ARTICLE = {"weapon": "a weapon", "action": "an action"}


class _TypedAction(NamedTuple):
    """Holds a weapon or an action of this batch, until the sheet has every name that it may use."""

    stat: Stat
    text: str
    old: Action | None


class SheetReader(Generic[SheetT]):
    """Reads one batch of entries. It changes the sections of its own copy of the sheet in place."""

    MEANINGS: type[Meanings]
    GUESSER: type[Guesser]
    EXAMPLE: str  # of an entry of the game's own kinds, with {} for the heading
    STATUSES: tuple[str, ...] = ()  # that the game has a spelling for

    def __init__(self, sheet: SheetT) -> None:
        self.sheet = sheet.replace(**{section: dict(getattr(sheet, section)) for section in sheet.SECTIONS})
        self.remarks: list[str] = []  # on what was read otherwise than the typist may expect
        self._stat = Stat("", "")  # the one being read
        self._later: list[tuple[Stat, Callable[[], None]]] = []
        self._typed_numbers: dict[str, Stat] = {}  # of this batch, by folded name
        self._typed_actions: dict[str, _TypedAction] = {}  # likewise, with the weapons
        self._payable_before = sheet.payable()
        self._given: set[tuple[int, str]] = set()  # each section's id(), with a folded name put in it
        self._spellings: dict[int, dict[str, str]] = {}  # each section's names, by its id()
        self._known_numbers: dict[str, tuple[str, NumberSection]] = {}  # by folded name
        for section in self.number_sections():
            for name in section:
                self._known_numbers[fold(name)] = (name, section)

    def read(self, typed_entries: Sequence[TypedEntry]) -> SheetT:
        """Returns the sheet with those entries on it. One bad entry refuses the lot."""
        for stat, entry in typed_entries:
            self._stat = stat
            with blaming(stat):
                self._put(entry)
        for stat, step in self._later:
            with blaming(stat):
                step()
        self._read_actions()
        self.check_links()
        self._read_formulas(tuple(self.sheet.values()))
        self._read_dice()
        self._check_formulas()
        return self.sheet

    def read_alone(self, entry: SheetEntry, names: tuple[str, ...]) -> SheetEntry:
        """Checks one entry on a blank sheet, and returns it as stored. Its `with` is taken on trust.

        `names` are those that its formula may use.
        """
        self._put(entry)
        if entry.kind in ACTION_KINDS:
            return self._action_alone(_tidied(entry), names)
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
        pool = read_pool(entry.name, entry.value, self.remarks)
        name = self.claim(entry.name, self.sheet.pools)
        self.sheet.pools[name] = pool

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
            self._put_action(entry)
        elif entry.kind == "pool":
            self.put_pool(entry)
        else:
            self.put_own(entry)

    def _section_of(self, kind: str) -> dict[str, Action]:
        if kind == "weapon":
            return self.sheet.weapons
        return self.sheet.actions

    def _each_action(self) -> list[tuple[str, str, Action]]:
        """Returns the kind, the name and the clauses of each weapon and action."""
        found = []
        for kind in ACTION_KINDS:
            found += [(kind, name, action) for name, action in self._section_of(kind).items()]
        return found

    def _put_action(self, entry: SheetEntry) -> None:
        """Keeps a place for a weapon or an action. Its clauses are read once the sheet has all its names."""
        for kind in ACTION_KINDS:
            if kind != entry.kind and same_name(entry.name, self._section_of(kind)):
                raise Refusal(
                    f"{entry.name} is {_WITH_ARTICLE[kind]} already, and can't also be "
                    f"{_WITH_ARTICLE[entry.kind]}. Remove it first, or write {kind} {entry.name}."
                )
        section = self._section_of(entry.kind)
        old = section.get(self.spelling_in(section, entry.name))
        name = self.put_once(section, entry.name, Action())
        self._typed_actions[fold(name)] = _TypedAction(self._stat, entry.value, old)

    def _action_alone(self, entry: SheetEntry, names: tuple[str, ...]) -> SheetEntry:
        """Checks the clauses as far as that can be done without the sheet, and returns them in order."""
        is_weapon = entry.kind == "weapon"
        clauses = parse_clauses(entry.value, names, is_weapon=is_weapon)
        action = actions.with_dice_read(entry.name, clauses.applied_to(Action()), names, self.remarks)
        actions.check_does_something(action.replace(using=clauses.rolled_with))
        writer = self.sheet.clause_writer()
        rolled_with = writer.with_name(clauses.rolled_with or "")
        return entry._replace(value=writer.text(action, rolled_with, is_weapon=is_weapon))

    def _read_actions(self) -> None:
        """Reads the clauses that were typed, and spells the names in old ones as the sheet now does."""
        names = self.sheet.clause_names()
        spellings = by_fold(self.sheet.values())
        payable = self.sheet.payable()

        def spelt(name: str) -> str:
            standard = self.standard_spelling(name)
            return spellings.get(fold(name)) or spellings.get(fold(standard), standard)

        def respelt(action: Action) -> Action:
            return actions.with_spellings(action, payable, spelt, self.STATUSES)

        for kind, name, action in self._each_action():
            with blaming(self._stat_of_action(kind, name, action)):
                if fold(name) in self._typed_actions:
                    self._section_of(kind)[name] = self._read_action(kind, name, names, respelt)
                else:
                    self._check_still_payable(name, action, payable)
                    self._section_of(kind)[name] = respelt(action)

    def _read_action(
        self, kind: str, name: str, names: tuple[str, ...], respelt: Callable[[Action], Action]
    ) -> Action:
        """Returns what was typed. A weapon keeps the clauses that are not typed, and an action does not."""
        _, text, old = self._typed_actions[fold(name)]
        clauses = parse_clauses(text, names, is_weapon=kind == "weapon")
        kept = Action()
        if old and kind == "weapon":
            kept = old
        action = respelt(clauses.applied_to(kept))
        if clauses.rolled_with is not None:
            using, skill = self.read_action_with(clauses.rolled_with, is_attack=action.is_attack)
            action = action.replace(using=using, skill=skill)
        actions.check_does_something(action)
        action = self.checked_action(action)
        actions.check_has_roll(action)
        if "costs" in clauses.fields:
            self._check_counters(name, action, clauses.exact_costs)
        self._remark_on_unknown_names(name, action, old)
        if old and kind == "action":
            lost = self.sheet.clause_text(actions.clauses_lost(old, action), is_weapon=False)
            if lost:
                self.remarks.append(f"{name} is now just as it was typed, without {quoted(lost)}.")
        return action

    def _check_counters(self, name: str, action: Action, exact_costs: set[str]) -> None:
        """Refuses a cost that is likely a slip, and says of any other that no pool pays it."""
        for cost in action.costs:
            if same_name(cost.name, self.sheet.payable()) or fold(cost.name) in exact_costs:
                continue
            actions.check_counter(self.sheet, cost.name)
            self.remarks.append(
                f"The sheet has no pool called {cost.name}, so {name} is paid for from a counter of that "
                "name, which /counter sets."
            )

    def _remark_on_unknown_names(self, name: str, action: Action, old: Action | None) -> None:
        """Points out a stat or a pool of the target's that may be a slip, since nothing here can check it."""
        familiar = [*self.sheet.values(), *self.MEANINGS.STANDARD.kinds]
        for needed in action.needs_of_target:
            if not (same_name(needed, familiar) or (old and needed in old.needs_of_target)):
                self.remarks.append(
                    f"{name} needs a target that has {quoted(needed)}, which is not a standard name or on "
                    f"this sheet.{did_you_mean(needed, familiar)}"
                )

    def _check_still_payable(self, name: str, action: Action, payable: list[str]) -> None:
        for cost in action.costs:
            if same_name(cost.name, self._payable_before) and not same_name(cost.name, payable):
                raise Refusal(f"{name} is paid for from {cost.name}. Change or remove it first.")

    def _read_dice(self) -> None:
        """Parses all damage and healing, old too, so that each spells its names as the sheet does."""
        names = tuple(self.sheet.values())
        for kind, name, action in self._each_action():
            with blaming(self._stat_of_action(kind, name, action)):
                self._section_of(kind)[name] = actions.with_dice_read(name, action, names, self.remarks)
        # It is printed with spaces and quotation marks, and must still read back.
        for kind, name, value, _ in self.sheet.action_entries():
            with blaming(self._stat_of_action(kind, name, self._section_of(kind)[name])):
                check_length(Stat(f"{kind} {name}", value))

    def _read_formulas(self, names: tuple[str, ...]) -> None:
        """Parses every formula, old ones too, so that each spells its names as the sheet does."""
        for section in self.number_sections():
            for name, held in section.items():
                if isinstance(held, str):
                    section[name] = self._read_formula(name, held, names)
                elif isinstance(held, Pool) and isinstance(held.size, str):
                    section[name] = held.replace(size=self._read_formula(name, held.size, names))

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
        for kind, name, action in self._each_action():
            if action.dice:
                with blaming(self._stat_of_action(kind, name, action)):
                    expressions.check(formulas.parsed(action.dice, tuple(values), dice=True), numbers)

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

    def _stat_of_action(self, kind: str, name: str, action: Action) -> Stat:
        if fold(name) in self._typed_actions:
            return self._typed_actions[fold(name)].stat
        return Stat(f"{kind} {name}", action.dice or "")


def _tidied(entry: SheetEntry) -> SheetEntry:
    """Returns the entry with a valid name and a plain value. A note loses only what ends a code block."""
    if entry.kind == "note":
        value = tidy(re.sub("``+", "", entry.value))
    else:
        value = plain(entry.value)
    return entry._replace(name=entry_name(plain(entry.name)), value=value)
