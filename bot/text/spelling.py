"""Finds the name that a typed one is likely a slip for.

RapidFuzz is imported late, to save memory in a bot that never needs it.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.text.names import by_fold, fold

_NUMBERS = re.compile(r"[0-9]+|(?<= )(?:[ivx]+|[a-z])$")  # as in Attack 2, Circle II and Plan B


def near_miss(name: str, candidates: Iterable[str]) -> str | None:
    """Returns the closest candidate that the name may be a slip for.

    Returns None if the name is itself a candidate, or differs from one only in a number.
    """
    typed = fold(name)
    others = by_fold(candidates)
    if typed in others:
        return None
    close = [other for folded, other in others.items() if _is_close(typed, folded)]
    return min(close, key=lambda other: _edits_between(typed, fold(other)), default=None)


def slip_for(typed: str, names: Iterable[str]) -> str | None:
    """Returns the first name that is one wrong, missing, extra or swapped letter away."""
    for name in names:
        if _edits_between(fold(typed), fold(name)) == 1:
            return name
    return None


def held_in(name: str, candidates: Iterable[str]) -> str | None:
    """Returns the only candidate that is a word of the name, as Will is of `Will Power`.

    Returns None if the rest of the name is just a number.
    """
    words = re.findall(r"[^\W\d_]+", _NUMBERS.sub("", fold(name)))
    found = [other for other in candidates if fold(other) in words]
    if len(found) == 1 and len(words) > 1:
        return found[0]
    return None


def _is_close(typed: str, other: str) -> bool:
    """Tells whether two folded names may be one, spelt in two ways."""
    typed_letters, typed_numbers = _letters_and_numbers(typed)
    other_letters, other_numbers = _letters_and_numbers(other)
    if typed_numbers != other_numbers:
        return False
    if typed_letters == other_letters:  # with other accents or spaces
        return True
    if "(" in typed and other in map(str.strip, re.split("[()]", typed)):  # Strength (STR)
        return True
    shorter = min(len(typed_letters), len(other_letters))
    if _edits_between(typed_letters, other_letters) <= _edits_allowed(shorter):
        return True
    # Attack Bonus is not a slip for Attack.
    return " " not in typed + other and _start_alike(typed_letters, other_letters)


def _edits_allowed(letters: int) -> int:
    if letters >= 7:
        return 2
    if letters >= 4:
        return 1
    return 0


def _start_alike(typed: str, other: str) -> bool:
    from rapidfuzz.distance import Prefix

    shared = Prefix.similarity(typed, other)
    if other.startswith(typed):  # Def for Defense
        return shared >= 3
    if typed.startswith(other):  # Willpower for Will
        return shared >= 4
    return shared >= 6  # Intellect for Intelligence


def _edits_between(one: str, other: str) -> int:
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other)


@lru_cache(maxsize=4_096)
def _letters_and_numbers(name: str) -> tuple[str, list[str]]:
    """Returns the name without accents, spaces or marks, and the numbers that it holds."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name)))
    return letters, _NUMBERS.findall(name)
