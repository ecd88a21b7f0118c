"""Holds what every game's entries share: their common phrases, their limits, and how one is refused."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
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
# Next to an operator, or with a capital after another word, it is a part of a stat's name.
_RECOVERS = re.compile(r"(?:(?:^|(?<![-+*×/÷(=]) )recovers|(?<=[0-9]) (?i:recovers)):? (?![+*×/÷)]|- )")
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


def cut_at_recovers(value: str) -> tuple[str, str | None]:
    """Returns the two sides of `40 recovers 5`. The second is None if there is no `recovers`."""
    parts = _RECOVERS.split(value, maxsplit=1)
    if len(parts) == 1:
        return value, None
    return parts[0], parts[1]


def has_pool_ending(value: str) -> bool:
    """Tells whether the value ends in `each turn` or has a `recovers`, as only a pool's can."""
    _, rate = cut_at_recovers(value)
    return rate is not None or bool(EACH_TURN.fullmatch(value))


def entry_name(text: str, *, also_barred: str = "") -> str:
    """Returns the name tidied. Refuses one that would not read back as itself even in quotation marks."""
    name = valid_name(text)
    for letter in name:
        if letter in ",;:=+`" or letter in also_barred:
            raise Refusal(f"A stat's name can't hold {quoted(letter)}.")
    if not has_letter(name) or name.startswith("-") or name.endswith("-"):
        raise Refusal("A stat's name needs a letter, and no dash at either end.")
    return name
