"""Tries out sample cells of a column, to learn what the column holds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.errors import Refusal
from bot.files.formula_guard import unguarded
from bot.files.vocabulary import is_none, without_exponent
from bot.parsing.asides import cut_aside
from bot.parsing.clauses.finding import has_more_than_with, split_action, starts_with_clause
from bot.parsing.editing import with_stats
from bot.parsing.grammar import EACH_TURN, MAX_ENTRY, OUT_OF, cut_at_recovers, cut_at_with
from bot.rules.sheets import BLANK, Stat, System, formulas
from bot.text.headings import words_of
from bot.text.numbers import plain

SAMPLE_SIZE = 40  # cells enough to tell what a column holds
_STARTS_WITH_DICE = re.compile(r"[0-9]*d[0-9]+\b", re.IGNORECASE)
_NUMBER = re.compile(r"[-+−–(]? ?[0-9][0-9.,' ]*[-)]?")
_OPERATOR = re.compile(r"[+*×÷/()=]| [-−x] ")
_ARITHMETIC = re.compile(r"[+*×÷]| [-−x] |[-−/] ?[0-9]")
_WORDS_AND_BONUS = re.compile(r"[^0-9+*×÷]+ [-+−][0-9]+")  # Strength +2, unlike Strength + 2
# A date, a range or a list of scores, which a formula would take for a sum or a division.
_RUN_OF_NUMBERS = re.compile(r"[0-9]+[-–][0-9]+|[0-9]+(?:(?:[-–.]|/ ?)[0-9]+){2,}(?:[ T][0-9:]+)?")


class SampleCell(NamedTuple):
    """Holds a cell's text, and the game of its row."""

    system: System
    text: str


def sample_columns(rows: Iterable[tuple[System, Mapping[int, str]]]) -> dict[int, list[SampleCell]]:
    """Returns the first filled cells of each column that has any."""
    samples: dict[int, list[SampleCell]] = defaultdict(list)
    for system, cells in rows:
        for column, text in cells.items():
            if len(samples[column]) < SAMPLE_SIZE and not is_none(text):
                value, _ = cut_aside(without_exponent(unguarded(text)))
                samples[column].append(SampleCell(system, value))
    return {column: cells for column, cells in samples.items() if cells}


def is_number(text: str) -> bool:
    """Tells whether the text looks like a number, whole or not, or a pool such as 7/12."""
    return bool(_NUMBER.fullmatch(text) or OUT_OF.fullmatch(text))


def is_dice(text: str) -> bool:
    return bool(_STARTS_WITH_DICE.match(text))


def is_value(text: str) -> bool:
    """Tells whether the text looks like a number, dice, or a pool such as 7/12 or `3 each turn`."""
    text, _ = cut_at_recovers(text)
    refilling = EACH_TURN.fullmatch(text[:100])
    if refilling:
        return is_number(refilling[1])
    return is_number(text) or is_dice(text)


def is_run_of_numbers(text: str) -> bool:
    """Tells whether the text is like `2024-01-02`, `3-5` or `12/14/9/11`."""
    return bool(_RUN_OF_NUMBERS.fullmatch(text))


def is_readable(heading: str, cell: SampleCell) -> bool:
    """Tells whether a blank sheet of the cell's game takes the cell under that heading.

    A `with` or a `recovers` is left off, since it names other columns.
    """
    value, _ = cut_at_with(cell.text)
    value, _ = cut_at_recovers(value)
    try:
        with_stats(BLANK[cell.system], [Stat(heading, value)])
    except Refusal:
        return False
    return True


def holds_clauses(heading: str, cell: SampleCell) -> bool:
    """Tells whether the cell is an action's, or that of a weapon with clauses. Those name other columns."""
    if heading.lower().startswith("weapon "):
        return has_more_than_with(cell.text) or cell.text.startswith('"') or " to " in cell.text
    return starts_with_clause(cell.text) and split_action(f"{heading}: {cell.text}") is not None


def is_formula(text: str, names: tuple[str, ...]) -> bool:
    """Tells whether the text is arithmetic on some of those names, and holds nothing else."""
    if len(text) > MAX_ENTRY or not _ARITHMETIC.search(text) or _WORDS_AND_BONUS.fullmatch(text):
        return False
    try:
        return bool(formulas.parsed(plain(text), names, dice=True).names)
    except Refusal:
        return False


def mentions_heading(text: str, headings: set[str]) -> bool:
    """Tells whether the text is made of the table's headings, or has one as a term."""
    terms = [words_of(term) for term in _OPERATOR.split(text.lstrip("-− "))]
    if any(term and term in headings for term in terms):
        return True
    if "+" in text and any(map(str.isdigit, terms)):
        return True
    words = [word for word in words_of(text).split() if not word.isdigit()]
    return bool(words) and headings.issuperset(words)
