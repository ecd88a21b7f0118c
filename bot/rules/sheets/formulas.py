"""Works out a sheet's numbers, some of which are formulas over the others."""

from collections.abc import Container, Iterable, Iterator, Mapping
from graphlib import TopologicalSorter

from bot.errors import Refusal
from bot.rules import expressions
from bot.rules.expressions import Expression
from bot.rules.flux import MAX_POWER
from bot.text.names import by_fold, fold

Value = int | str  # a number, or a formula as text


class Numbers(Mapping[str, int]):
    """Gives the number that each of a sheet's values comes to. A formula is worked out when first asked for.

    `current` takes the place of the plain numbers. A formula that it leaves with no answer, as by a division
    by zero, counts as 0.
    """

    def __init__(self, values: Mapping[str, Value], current: Mapping[str, int]) -> None:
        self._values = values
        self._known = {name: value for name, value in values.items() if isinstance(value, int)}
        if current:
            spellings = by_fold(self._known)
            for name, number in current.items():
                if fold(name) in spellings:
                    self._known[spellings[fold(name)]] = number

    def __getitem__(self, name: str) -> int:
        if name not in self._known:
            for needed, formula in in_order(self._values, [name], known=self._known).items():
                self._known[needed] = _answer(formula, self._known)
        return self._known[name]

    def __contains__(self, name: object) -> bool:
        return name in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


def parsed(text: str, names: tuple[str, ...], *, dice: bool = False) -> Expression:
    """Parses a formula, or with `dice` a weapon's damage, that may use those names."""
    return expressions.parse(text, names, dice=dice)


def in_order(
    values: Mapping[str, Value], wanted: Iterable[str], known: Container[str] = ()
) -> dict[str, Expression]:
    """Returns the formulas that the wanted names depend on, each after those that it names.

    It passes over any whose number is `known`. Raises CycleError if there is no such order.
    """
    names = tuple(values)
    formulas: dict[str, Expression] = {}
    to_read = list(wanted)
    for name in to_read:  # which grows by the names that each formula uses
        text = values[name]
        if isinstance(text, str) and name not in formulas and name not in known:
            formulas[name] = parsed(text, names)
            to_read += formulas[name].names
    uses = {}
    for name, formula in formulas.items():
        uses[name] = [used for used in formula.names if used in formulas]
    return {name: formulas[name] for name in TopologicalSorter(uses).static_order()}


def number_of(value: Value, numbers: Mapping[str, int]) -> int:
    """Returns what a number or a formula comes to, with a sheet's numbers."""
    if isinstance(value, int):
        return value
    return _answer(parsed(value, tuple(numbers)), numbers)


def _answer(formula: Expression, numbers: Mapping[str, int]) -> int:
    try:
        return max(-MAX_POWER, min(MAX_POWER, expressions.value(formula, numbers)))
    except Refusal:
        return 0
