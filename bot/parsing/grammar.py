"""Holds what every game's entries share: their common phrases, their limits, and how one is refused."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.rules.sheets import SheetEntry, Stat
from bot.text.headings import has_letter
from bot.text.names import quoted, valid_name
from bot.text.numbers import plain

WITH = re.compile(" with ", re.IGNORECASE)
EACH_TURN = re.compile(
    r"(.*?) (?:(?:each|every|per) (?:turn|round)|\((?:each|every|per) turn\))", re.IGNORECASE
)
# Anywhere else, the word is a part of a stat's name in a formula.
_RECOVERS = re.compile(
    r"""
    (?: ^recovers
      | (?<![-+*×/÷(=]) \ recovers     # not after an operator
      | (?<=[0-9]) \ (?i:recovers)     # and with a capital only after a number
    )
    :? \ (?![+*×/÷)] | -\ )            # nor before an operator
    """,
    re.VERBOSE,
)
_AMOUNT_AND_ENDING = re.compile(r"(.*?)((?: each turn.*| recovers .*| with .*| costs .*)?)")
_ENDS_IN_ADDED_NUMBER = re.compile("(.*[^-+*×/÷]) ([-+]) ?([0-9]{1,12})")
OUT_OF = re.compile(r"(-?[0-9][0-9,]*)(?: ?/ ?| of | out of )([0-9][0-9,]*)")
MAX_ENTRY = 1_000  # letters
MAX_NOTE = MAX_ENTRY - 100  # of a note's text, so that it fits in an entry with any heading
_MOST_QUOTATION_MARKS = 4 * limits.NAME + 4  # around an ability and its category, and doubled within them


class TypedEntry(NamedTuple):
    """Pairs what was typed, for a refusal to quote, with the entry that it means."""

    stat: Stat
    entry: SheetEntry


class BadStat(Refusal):
    """Refuses one entry, and says which."""

    def __init__(self, stat: Stat, why: str) -> None:
        super().__init__(f"{quoted(' '.join(stat).strip())}: {why}")
        self.stat = stat
        self.why = why


def check_length(stat: Stat) -> None:
    """Refuses an entry that is too long. The quotation marks that a name may need don't count."""
    marks = min(stat.heading.count('"'), _MOST_QUOTATION_MARKS)
    if len(stat.heading) - marks + len(stat.value) > MAX_ENTRY:
        raise Refusal(f"An entry has at most {MAX_ENTRY:,} letters.")


@contextmanager
def blaming(stat: Stat) -> Iterator[Stat]:
    """Yields the stat in plain letters, and turns any refusal in the block into a BadStat about it."""
    try:
        check_length(stat)
        yield Stat(plain(stat.heading).rstrip(":= "), plain(stat.value).lstrip(":= "))
    except Refusal as refusal:
        raise BadStat(stat, str(refusal)) from None


def cut_at_with(value: str) -> tuple[str, str | None]:
    """Returns the two sides of `1d8 with Attack`. The second is None if there is no `with`."""
    parts = WITH.split(value, maxsplit=1)
    if len(parts) == 1:
        return value, None
    return parts[0], parts[1]


def cut_at_recovers(value: str, names: Iterable[str] = ()) -> tuple[str, str | None]:
    """Returns the two sides of `40 recovers 5`. The second is None if there is no `recovers`.

    `names` are the stats that the value may name, any of which may itself hold that word.
    """
    in_a_name: set[int] = set()
    for name in names:
        if "recovers" in name.lower():
            for found in re.finditer(re.escape(name), value, re.IGNORECASE):
                in_a_name.update(range(found.start(), found.end()))
    for clause in _RECOVERS.finditer(value):
        if clause.start() not in in_a_name:
            return value[: clause.start()], value[clause.end() :]
    return value, None


def has_pool_ending(value: str, names: Iterable[str] = ()) -> bool:
    """Tells whether the value ends in `each turn` or has a `recovers`, as only a pool's can."""
    _, rate = cut_at_recovers(value, names)
    return rate is not None or bool(EACH_TURN.fullmatch(value))


def cut_after_amount(value: str) -> tuple[str, str]:
    """Cuts a value as a sheet prints it into its number, formula or dice, and whatever follows that."""
    parts = _AMOUNT_AND_ENDING.fullmatch(value)
    if not parts:
        return value, ""
    return parts[1], parts[2]


def cut_added_number(formula: str) -> tuple[str, int]:
    """Cuts `Strength × 3 + 2` into `Strength × 3` and 2. That is 0 if the formula ends otherwise."""
    parts = _ENDS_IN_ADDED_NUMBER.fullmatch(formula)
    if not parts:
        return formula, 0
    return parts[1], int(parts[2] + parts[3])


@lru_cache(maxsize=1_024)  # a file's sheets then share their names, which halves the memory that they take
def entry_name(text: str, *, also_barred: str = "") -> str:
    """Returns the name tidied. Refuses one that would not read back as itself even in quotation marks."""
    name = valid_name(text)
    for letter in name:
        if letter in ",;:=+`" or letter in also_barred:
            raise Refusal(f"A stat's name can't hold {quoted(letter)}.")
    if not has_letter(name) or name.startswith("-") or name.endswith("-"):
        raise Refusal("A stat's name needs a letter, and no dash at either end.")
    return name
