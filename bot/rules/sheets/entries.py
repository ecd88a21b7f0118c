"""Defines the entries that every game's sheet may hold, and how a sheet is written as text."""

import re
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from bot.rules.document import Document
from bot.rules.sheets import formulas
from bot.rules.sheets.actions import Action
from bot.rules.sheets.clauses import CLAUSE_WORD, TELLING_WORD, ClauseWriter, holds_clause_word
from bot.rules.sheets.formulas import Numbers, Value
from bot.rules.sheets.quoting import is_ordinary, reads_as_prose
from bot.text.headings import DICE, in_quotes, split_brackets
from bot.text.names import fold, same_name
from bot.text.spelling import near_miss

MAIN = ""  # the kind that takes no keyword: a Flux stat, a Degree attribute or an Effort ability
# Each way to write a keyword that every game has, with the kind that it stands for.
SHARED_KEYWORDS = {
    "pool": "pool", "pools": "pool", "weapon": "weapon", "weapons": "weapon",
    "note": "note", "notes": "note", "stat": "stat", "stats": MAIN, "attributes": MAIN,
}  # fmt: skip
# `action` is not among the keywords, since it is one only when a clause follows.
SHARED_KINDS = {"pool": "pool", "weapon": "weapon", "action": "action", "note": "note"}
ACTION_KINDS = ("weapon", "action")  # those whose value is clauses
_WITHOUT_LEVELS = ("pool", "stat", "action", "note")  # so in `pool Ring Master 3`, Master is in the name
_MAXIMUM = re.compile(r"max(?:imum)?\.? (\w+)|(\w+) \(?max(?:imum)?\)?", re.IGNORECASE)
_STARTS_WITH_NUMBER = re.compile("[+-]?[0-9]+(?: each turn.*| with .*| recovers .*)?")


class Stat(NamedTuple):
    """Holds one entry as text: typed as `heading value`, or a spreadsheet's column heading and cell."""

    heading: str
    value: str


class SheetEntry(NamedTuple):
    """Holds a `Stat` whose heading has been understood."""

    kind: str  # its keyword, or MAIN
    name: str
    value: str
    category: str = ""  # printed in brackets after the name, as an Effort ability's is


class Pool(Document):
    """Holds the maximum of points that run down, such as HP."""

    size: Value
    refills: bool = False  # each turn
    recovers: Value | None = None  # in an hour of rest

    @property
    def ending(self) -> str:
        """Returns what is written after its maximum, with a leading space, or "" if nothing is."""
        ending = ""
        if self.refills:
            ending += " each turn"
        if self.recovers is not None:
            ending += f" recovers {self.recovers}"
        return ending

    @property
    def text(self) -> str:
        """Returns its value as a sheet prints it."""
        return f"{self.size}{self.ending}"


class _WorkedOut(NamedTuple):
    """Holds what an unhurt sheet's values come to."""

    numbers: Numbers
    pool_sizes: Mapping[str, int]


class BaseSheet(Document):
    """Does what all sheets share. Each declares the fields itself, so that its JSON starts with `system`."""

    # Not a cached property, which Pydantic would copy and pickle with the fields.
    __slots__ = ("_kept",)

    SECTIONS: ClassVar[tuple[str, ...]]  # the fields that hold entries
    KEYWORDS: ClassVar[dict[str, str]]  # each way to write a keyword, with the kind that it stands for
    KINDS: ClassVar[dict[str, str]]  # each kind of entry, with the word that users know it by
    POOLS: ClassVar[tuple[str, ...]] = ()  # names of stats that are pools without the keyword `pool`
    LEVELS: ClassVar[tuple[str, ...]] = ()  # words that stand for a value, such as expert, in lower case
    EXAMPLE: ClassVar[str]  # a few typed entries, for help and for refusals

    if TYPE_CHECKING:
        pools: dict[str, Pool] = {}
        weapons: dict[str, Action] = {}
        actions: dict[str, Action] = {}
        notes: dict[str, str] = {}

    @classmethod
    def starter(cls) -> Self:
        """Returns the sheet that a new character of the game begins with."""
        raise NotImplementedError

    def entries(self) -> list[SheetEntry]:
        """Returns every entry, in the order in which a sheet shows them."""
        raise NotImplementedError

    def entries_with_defaults(self) -> list[SheetEntry]:
        """Returns `entries`, and then any that every sheet of the game has and this one leaves unsaid."""
        return self.entries()

    def values(self) -> dict[str, Value]:
        """Returns every name that an expression may use, with its number or formula."""
        raise NotImplementedError

    def numbers(self, current: Mapping[str, int] = MappingProxyType({})) -> Mapping[str, int]:
        """Returns what `values` come to, with `current` in place of the sheet's own numbers."""
        if current:
            return Numbers(self.values(), current)
        return self._worked_out().numbers

    def pool_sizes(self) -> Mapping[str, int]:
        """Returns the maximum of each pool."""
        return self._worked_out().pool_sizes

    def formula_letters(self) -> int:
        """Returns the length of all its formulas together, with those for what pools recover."""
        rates = [pool.recovers for pool in self.pools.values()]
        return formulas.letters_in([*self.values().values(), *rates])

    def refills(self, name: str) -> bool:
        """Tells whether the sheet has a pool of that name that refills each turn."""
        found = same_name(name, self.pools)
        return found is not None and self.pools[found].refills

    def pool_called(self, name: str) -> Pool | None:
        """Returns the pool of that name, even if it is stored as a stat, or None if the sheet has none."""
        sources = self._pool_sources()
        found = same_name(name, sources)
        if found is None:
            return None
        if found in self.pools:
            return self.pools[found]
        if sources[found] == found:
            return Pool(size=self.values()[found])
        return Pool(size=sources[found])

    def recovery_rates(self) -> dict[str, int]:
        """Returns the points that each pool with `recovers` gets back in an hour of rest."""
        rates = {name: pool.recovers for name, pool in self.pools.items() if pool.recovers is not None}
        if not rates:
            return {}
        numbers = self.numbers()
        return {name: max(0, formulas.number_of(rate, numbers)) for name, rate in rates.items()}

    def all_actions(self) -> dict[str, Action]:
        """Returns the weapons, and then the other actions. No name is in both."""
        return self.weapons | self.actions

    def action_entries(self) -> list[SheetEntry]:
        """Returns the entries of the weapons, and then of the other actions."""
        return [
            *entries_of("weapon", self._clause_texts(self.weapons, is_weapon=True)),
            *entries_of("action", self._clause_texts(self.actions, is_weapon=False)),
        ]

    def payable(self) -> list[str]:
        """Returns the names on the sheet that a cost can be paid from. Any other cost is a counter's."""
        return list(self._pool_sources())

    def mistaken_cost(self, name: str) -> str | None:
        """Returns what on the sheet a counter of that name could be taken for: a pool, or a plain number."""
        payable = self.payable()
        if same_name(name, payable):
            return None
        for pool in payable:
            if fold(name).startswith(f"{fold(pool)} "):
                return same_name(name, self.values()) or pool
        return same_name(name, self.values()) or near_miss(name, payable)

    def clause_names(self) -> tuple[str, ...]:
        """Returns every name of the sheet's that a clause may hold."""
        return tuple(self.values())

    def clause_writer(self) -> ClauseWriter:
        return ClauseWriter(self.clause_names(), lambda name: self.mistaken_cost(name) is not None)

    def clause_text(self, action: Action, *, is_weapon: bool) -> str:
        """Formats a weapon's or an action's value as this sheet would print it."""
        return self._clause_texts({"": action}, is_weapon=is_weapon)[""]

    def tiers(self) -> dict[str, int]:
        """Returns the tier of each number that has one. By default none has."""
        return {}

    def offer(self) -> Stat | None:
        """Returns an entry that the sheet lacks and the game has a formula for. By default there is none."""
        return None

    def dependent_of(self, heading: str) -> str | None:
        """Returns the heading of an entry that names this one in a way that only its game knows of.

        By default there is no such way.
        """
        return None

    def emptied(self) -> Self:
        """Returns a copy with no entries, and every other field as it is."""
        return self.replace(**{section: {} for section in self.SECTIONS})

    def stats(self) -> list[Stat]:
        """Returns every entry as a heading and a value, as a spreadsheet holds it."""
        return [Stat(self.heading(entry), entry.value) for entry in self.entries()]

    def lines(self) -> list[str]:
        """Returns every entry as it would be typed."""
        return [self.line(entry) for entry in self.entries()]

    def line(self, entry: SheetEntry) -> str:
        """Formats the entry, with a mark before the value if its start would otherwise be unclear."""
        heading = self.heading(entry)
        value = self.value_text(entry)
        if entry.kind == "note":
            return f"{heading}: {value}"
        starts_plainly = _STARTS_WITH_NUMBER.fullmatch(value) or self._starts_with_dice(entry)
        if not (starts_plainly or entry.kind == "action"):
            return f"{heading} = {value}"
        if re.search(" [0-9]+$", heading):
            return f"{heading}: {value}"
        return f"{heading} {value}"

    def heading(self, entry: SheetEntry) -> str:
        """Formats the entry's keyword and name."""
        name = entry.name
        if self.needs_quotes(entry):
            name = in_quotes(name)
        return f"{entry.kind} {name}".lstrip()

    def value_text(self, entry: SheetEntry) -> str:
        """Formats the entry's value, with its plus sign if it is a modifier."""
        if self.is_signed(entry) and entry.value[0] != "-":
            return f"+{entry.value}"
        return entry.value

    def is_signed(self, entry: SheetEntry) -> bool:
        """Tells whether the entry is a modifier, which is written as +3. By default none is."""
        return False

    def needs_quotes(self, entry: SheetEntry) -> bool:
        """Tells whether the entry's name would be read as something else without quotation marks."""
        if not is_ordinary(entry.name):
            return True
        if entry.kind == MAIN and (self._holds_keyword(entry.name) or reads_as_prose(entry.name)):
            return True
        if not entry.category and self.ends_in_level(entry.kind, entry.name):
            return True
        return self._reads_as_clauses(entry) or self.maximum_of(entry.name) is not None

    def ends_in_level(self, kind: str | None, name: str) -> bool:
        """Tells whether the name's last word would be taken for a value, as in `skill Law Expert +2`."""
        if kind in _WITHOUT_LEVELS:
            return False
        start, _, last_word = name.rpartition(" ")
        return bool(start) and last_word.lower() in self.LEVELS

    def is_own_kind(self, kind: str) -> bool:
        """Tells whether the kind is one that this game adds to the shared ones, such as `skill`."""
        return kind in self.KEYWORDS.values() and kind not in SHARED_KEYWORDS.values()

    def is_pool(self, name: str) -> bool:
        """Tells whether the name alone makes an entry a pool."""
        return fold(name) in map(str.lower, self.POOLS)

    def maximum_of(self, name: str) -> str | None:
        """Returns the `HP` of `Max HP`, or None if the name is not the maximum of a standard pool."""
        if " " not in name:
            return None
        match = _MAXIMUM.fullmatch(name)
        if not match:
            return None
        return same_name(match[1] or match[2], self.POOLS)

    def _worked_out(self) -> _WorkedOut:
        """Works the sheet out once, since a fight asks for every fighter's pools many times a turn."""
        kept: _WorkedOut | None = getattr(self, "_kept", None)
        if kept is None:
            numbers = Numbers(self.values(), {})
            sizes = {name: max(0, numbers[source]) for name, source in self._pool_sources().items()}
            kept = _WorkedOut(numbers, sizes)
            object.__setattr__(self, "_kept", kept)  # the model is frozen
        return kept

    def _holds_keyword(self, name: str) -> bool:
        """Tells whether the name has a keyword where one would be read: first, or last in brackets."""
        first_word, _, rest = fold(name).partition(" ")
        if first_word in self.KEYWORDS and (rest or self.is_own_kind(first_word)):
            return True
        _, in_brackets = split_brackets(name)
        return fold(in_brackets) in self.KEYWORDS

    def _reads_as_clauses(self, entry: SheetEntry) -> bool:
        """Tells whether, without quotation marks, it would be unclear if or where clauses start."""
        if entry.kind in ACTION_KINDS and holds_clause_word(entry.name):
            return True
        if entry.kind == "action":
            # `action Aid stabilizes` could be a formula, on a sheet with a stat called Stabilizes.
            start = " ".join(fold(entry.value).partition(" -")[0].split(" ")[:2])
            return any(fold(name).startswith(start) for name in self.values())
        if entry.kind != MAIN:
            return False
        if fold(entry.name).startswith("action "):
            return bool(CLAUSE_WORD.search(f"{entry.name} {entry.value}"))
        return bool(TELLING_WORD.search(entry.name))

    def _pool_sources(self) -> dict[str, str]:
        """Returns, for each pool, the name in `values` that holds its maximum."""
        return {name: name for name in self.pools}

    def _shared_entries(self) -> list[SheetEntry]:
        """Returns the pools, weapons, actions and notes."""
        pools = {name: pool.text for name, pool in self.pools.items()}
        return [*entries_of("pool", pools), *self.action_entries(), *entries_of("note", self.notes)]

    def _clause_texts(self, actions: Mapping[str, Action], *, is_weapon: bool) -> dict[str, str]:
        if not actions:
            return {}
        writer = self.clause_writer()
        with_text = self._with_writer(writer)
        return {
            name: writer.text(action, with_text(action), is_weapon=is_weapon)
            for name, action in actions.items()
        }

    def _with_writer(self, writer: ClauseWriter) -> Callable[[Action], str]:
        """Returns a function that formats what follows an action's `with`."""
        return lambda action: writer.with_name(action.using or "")

    def _starts_with_dice(self, entry: SheetEntry) -> bool:
        return entry.kind == "weapon" and bool(DICE.match(entry.value))


def entries_of(kind: str, section: Mapping[str, Value]) -> list[SheetEntry]:
    """Returns an entry of that kind for each name and value."""
    return [SheetEntry(kind, name, str(value)) for name, value in section.items()]


def text_with(value: Value, usual: str | None) -> str:
    """Formats a value with what it is usually rolled with, if anything, as in `1d8 with Attack`."""
    if usual:
        return f"{value} with {usual}"
    return str(value)


def first_of_each(*sections: Mapping[str, Value]) -> dict[str, Value]:
    """Joins the sections into one. Where two hold a name, in any letter case, the earlier one has it."""
    found: dict[str, tuple[str, Value]] = {}
    for section in sections:
        for name, value in section.items():
            found.setdefault(fold(name), (name, value))
    return dict(found.values())
