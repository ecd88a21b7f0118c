"""A sheet's numbers, some of which are formulas over the others."""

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
    return expressions.parse(text, names, dice=dice)


def in_order(values: Mapping[str, Value]) -> dict[str, Expression]:
    """Each formula after those that it names. Raises CycleError if there is no such order."""
    names = tuple(values)
    formulas = {name: parsed(text, names) for name, text in values.items() if isinstance(text, str)}
    uses = {name: [used for used in formula.names if used in formulas] for name, formula in formulas.items()}
    return {name: formulas[name] for name in TopologicalSorter(uses).static_order()}


def worked_out(values: Mapping[str, Value], current: Mapping[str, int]) -> dict[str, int]:
    """A formula that `current` leaves with no answer, as by a division by zero, counts as 0."""
    numbers = {name: value for name, value in values.items() if isinstance(value, int)}
    if current:
        spellings = by_fold(numbers)
        numbers |= {spellings[fold(name)]: now for name, now in current.items() if fold(name) in spellings}
    for name, formula in in_order(values).items():
        try:
            numbers[name] = max(-MAX_POWER, min(MAX_POWER, expressions.value(formula, numbers)))
        except Refusal:
            numbers[name] = 0
    return {name: numbers[name] for name in values}
