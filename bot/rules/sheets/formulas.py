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
        try:
            numbers[name] = max(-MAX_POWER, min(MAX_POWER, expressions.value(formula, numbers)))
        except Refusal:
            numbers[name] = 0
    return {name: numbers[name] for name in values}
