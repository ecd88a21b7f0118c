"""Works out a sheet's numbers, some of which are formulas over the others."""

from collections.abc import Mapping
from functools import lru_cache
from graphlib import TopologicalSorter

from bot.errors import Refusal
from bot.rules import expressions
from bot.rules.expressions import Expression
from bot.rules.flux import MAX_POWER
from bot.text.names import by_fold, fold

Value = int | str  # a number, or a formula as text


@lru_cache(maxsize=4_096)  # so that a roll doesn't parse the sheet's formulas again
def parsed(text: str, names: tuple[str, ...], *, dice: bool = False) -> Expression:
    """Parses a formula, or with `dice` a weapon's damage, that may use those names."""
    return expressions.parse(text, names, dice=dice)


def in_order(values: Mapping[str, Value]) -> dict[str, Expression]:
    """Returns the formulas, each after those that it names. Raises CycleError if there is no such order."""
    names = tuple(values)
    formulas = {name: parsed(text, names) for name, text in values.items() if isinstance(text, str)}
    uses = {}
    for name, formula in formulas.items():
        uses[name] = [used for used in formula.names if used in formulas]
    return {name: formulas[name] for name in TopologicalSorter(uses).static_order()}


def worked_out(values: Mapping[str, Value], current: Mapping[str, int]) -> dict[str, int]:
    """Returns the number that each value comes to, with `current` in place of the plain numbers.

    A formula that `current` leaves with no answer, as by a division by zero, counts as 0.
    """
    numbers = {name: value for name, value in values.items() if isinstance(value, int)}
    if current:
        spellings = by_fold(numbers)
        for name, number in current.items():
            if fold(name) in spellings:
                numbers[spellings[fold(name)]] = number
    for name, formula in in_order(values).items():
        numbers[name] = _answer(formula, numbers)
    return {name: numbers[name] for name in values}


def number_of(value: Value, numbers: Mapping[str, int]) -> int:
    """Returns what a number or a formula comes to, on a sheet whose values are worked out already."""
    if isinstance(value, int):
        return value
    return _answer(parsed(value, tuple(numbers)), numbers)


def _answer(formula: Expression, numbers: Mapping[str, int]) -> int:
    try:
        return max(-MAX_POWER, min(MAX_POWER, expressions.value(formula, numbers)))
    except Refusal:
        return 0
