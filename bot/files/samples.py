"""Tries out sample cells of a column, to learn what the column holds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.errors import Refusal
from bot.files.formula_guard import unguarded
from bot.files.vocabulary import is_none, without_comment, without_exponent
from bot.parsing.editing import with_stats
from bot.rules.sheets import BLANK, Stat, System
from bot.text.headings import words_of

STARTS_WITH_DICE = re.compile(r"[0-9]*d[0-9]+\b", re.IGNORECASE)
PART_OF_WHOLE = re.compile(r"[0-9]+ ?/ ?[0-9]+")
_SAMPLE_SIZE = 40  # cells enough to tell what a column holds
_NUMBER = re.compile(r"[-+−–(]? ?[0-9][0-9.,' ]*[-)]?")
_OPERATOR = re.compile(r"[+*×÷/()=]| [-−x] ")


class SampleCell(NamedTuple):
    """Holds a cell's text, and the game of its row."""

    system: System
    text: str


def sample_columns(rows: Iterable[tuple[System, Mapping[int, str]]]) -> dict[int, list[SampleCell]]:
    """Returns the first filled cells of each column that has any."""
    samples: dict[int, list[SampleCell]] = defaultdict(list)
    for system, cells in rows:
        for column, text in cells.items():
            if len(samples[column]) < _SAMPLE_SIZE and not is_none(text):
                samples[column].append(SampleCell(system, without_comment(without_exponent(unguarded(text)))))
    return {column: cells for column, cells in samples.items() if cells}


def is_value(text: str) -> bool:
    """Tells whether the text looks like a number, dice, or a pool such as 7/12."""
    return bool(_NUMBER.fullmatch(text) or STARTS_WITH_DICE.match(text) or PART_OF_WHOLE.fullmatch(text))


def is_readable(heading: str, cell: SampleCell) -> bool:
    """Tells whether a blank sheet of the cell's game takes the cell under that heading."""
    try:
        with_stats(BLANK[cell.system], [Stat(heading, cell.text)])
    except Refusal:
        return False
    return True


def is_formula(text: str, headings: set[str]) -> bool:
    """Tells whether the text is one of the table's headings, or arithmetic on one."""
    terms = [words_of(term) for term in _OPERATOR.split(text.lstrip("-− "))]
    if any(term and term in headings for term in terms):
        return True
    if "+" in text and any(map(str.isdigit, terms)):
        return True
    words = [word for word in words_of(text).split() if not word.isdigit()]
    return bool(words) and headings.issuperset(words)
