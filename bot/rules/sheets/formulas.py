"""Works out a sheet's numbers, some of which are formulas over the others."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from graphlib import TopologicalSorter
from hashlib import sha256
from threading import Lock

from cachetools import LRUCache

from bot.errors import Refusal
from bot.rules import expressions
from bot.rules.expressions import Expression
from bot.rules.flux import MAX_POWER
from bot.rules.sheets import allowance
from bot.text.names import by_fold, fold

Value = int | str  # a number, or a formula as text


_LONG = 1_000  # letters of formulas on a sheet, which take about 6 ms to read
# What is known of the latest sheets with long formulas, by a digest of their values.
_known_by_digest: LRUCache[bytes, dict[str, int]] = LRUCache(1_200)
_lock = Lock()


class Numbers(Mapping[str, int]):
    """Gives the number that each of a sheet's values comes to. A formula is worked out when first asked for.

    `current` takes the place of the plain numbers. A formula that it leaves with no answer, as by a division
    by zero, counts as 0. Long formulas are worked out once for all equal sheets, and spend any `allowance`.
    """

    def __init__(self, values: Mapping[str, Value], current: Mapping[str, int]) -> None:
        self._values = values
        self._known = {name: value for name, value in values.items() if isinstance(value, int)}
        if current:
            spellings = by_fold(self._known)
            for name, number in current.items():
                if fold(name) in spellings:
                    self._known[spellings[fold(name)]] = number
        self._is_long = letters_in(values.values()) > _LONG
        if self._is_long:
            digest = sha256(repr((values, self._known)).encode()).digest()
            with _lock:
                self._known = _known_by_digest.setdefault(digest, self._known)

    def __getitem__(self, name: str) -> int:
        if name not in self._known:
            self._work_out([name])
        return self._known[name]

    def __contains__(self, name: object) -> bool:
        return name in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def _work_out(self, wanted: Iterable[str]) -> None:
        names = tuple(self._values)
        formulas: dict[str, Expression] = {}
        to_read = list(wanted)
        for name in to_read:  # which grows by the names that each formula uses
            if name in formulas or name in self._known:
                continue
            text = str(self._values[name])
            if self._is_long:
                allowance.spend(len(text), partial(self._work_out, names))
            formulas[name] = parsed(text, names)
            to_read += formulas[name].names
        for name, formula in _each_after_those_it_names(formulas).items():
            self._known[name] = _answer(formula, self._known)


def letters_in(values: Iterable[Value | None]) -> int:
    """Returns the length of those that are formulas, together."""
    return sum(len(value) for value in values if isinstance(value, str))


def parsed(text: str, names: tuple[str, ...], *, dice: bool = False) -> Expression:
    """Parses a formula, or with `dice` a weapon's damage, that may use those names."""
    return expressions.parse(text, names, dice=dice)


def in_order(values: Mapping[str, Value]) -> dict[str, Expression]:
    """Returns the formulas, each after those that it names. Raises CycleError if there is no such order."""
    names = tuple(values)
    formulas = {name: parsed(text, names) for name, text in values.items() if isinstance(text, str)}
    return _each_after_those_it_names(formulas)


def number_of(value: Value, numbers: Mapping[str, int]) -> int:
    """Returns what a number or a formula comes to, with a sheet's numbers."""
    if isinstance(value, int):
        return value
    return _answer(parsed(value, tuple(numbers)), numbers)


def _each_after_those_it_names(formulas: Mapping[str, Expression]) -> dict[str, Expression]:
    uses = {}
    for name, formula in formulas.items():
        uses[name] = [used for used in formula.names if used in formulas]
    return {name: formulas[name] for name in TopologicalSorter(uses).static_order()}


def _answer(formula: Expression, numbers: Mapping[str, int]) -> int:
    try:
        return max(-MAX_POWER, min(MAX_POWER, expressions.value(formula, numbers)))
    except Refusal:
        return 0
