"""Tidies names as people type them, compares them without case or accents, and matches them by prefix."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from bot import limits
from bot.errors import Refusal

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# These would make two names look alike, or turn the rest of a card backwards.
_INVISIBLE = re.compile(r"[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]")
_PLAIN_QUOTES = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"'})
_ACCENT = re.compile("[\u0300-\u036f]")
# Unicode does not take these apart, but a keyboard without them has a usual way to type each.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})
DASH = re.compile("[\u2010‑‒–—−]")


class UnknownName(Refusal):
    """Says that nothing matches, as opposed to several things matching."""


def tidy(text: str) -> str:
    """Returns the text as one line with single spaces. Refuses a control character."""
    if not (text.isascii() and text.isprintable()):
        if _CONTROL.search(text):
            raise Refusal("That text holds a control character. Type it again without it.")
        text = _INVISIBLE.sub("", text)
        _check_accents(text)
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def _check_accents(text: str) -> None:
    """Refuses a letter with hundreds of accents, which would take quadratic time to normalize."""
    if len(text) <= limits.NOTE:
        return
    accents = set(filter(_is_accent, set(text)))
    if not accents:
        return
    for are_accents, run in groupby(text, accents.__contains__):
        if are_accents and len(list(run)) > limits.NOTE:
            raise Refusal("That text piles too many accents on one letter. Type it again without them.")


def _is_accent(letter: str) -> bool:
    return bool(unicodedata.combining(unicodedata.normalize("NFKD", letter)[0]))


def fold(name: str) -> str:
    """Returns the form in which two spellings of one name are equal.

    It has no capitals, and only plain quotes and dashes, since phones change those unasked.
    """
    if len(name) <= limits.NAME:
        return _fold_remembered(name)
    return _fold(name)


def _fold(name: str) -> str:
    if name.isascii():
        return tidy(name).lower()
    name = unicodedata.normalize("NFKC", tidy(name)).casefold()
    # Folding case can leave letters to compose, and a folded name must fold to itself.
    name = tidy(unicodedata.normalize("NFKC", name).casefold())
    return DASH.sub("-", name.translate(_PLAIN_QUOTES))


_fold_remembered = lru_cache(maxsize=limits.SHEETS_PER_SERVER)(_fold)


def unaccented(name: str) -> str:
    """Returns the folded name without its accents. It is for searching only: Zoe and Zoë are two names."""
    folded = fold(name)
    if folded.isascii():
        return folded
    letters = _ACCENT.sub("", unicodedata.normalize("NFD", folded))
    return unicodedata.normalize("NFC", letters).translate(_PLAIN_LETTERS)


def by_fold(names: Iterable[str]) -> dict[str, str]:
    """Returns each name under its folded form, for looking up many names at once."""
    return {fold(name): name for name in names}


def without_number(name: str) -> str:
    """Returns the `Bandit` of `Bandit 3`, or the name itself if it does not end in a number."""
    return re.sub(" [0-9]+$", "", name)


def quoted(text: str) -> str:
    """Puts typed text in quotation marks for a message, cut short if need be."""
    if len(text) > 80:
        text = text[:79] + "…"
    return f"“{text}”"


def listed(names: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """Joins names as in `A, B and C`. Those past `most` are only counted."""
    items = list(names)
    if len(items) > most:
        items[most:] = [f"{len(items) - most:,} more"]
    if not items:
        return ""
    others = ", ".join(items[:-1])
    last = items[-1]
    if others and last:
        return f"{others} {joiner} {last}"
    return others or last


def valid_name(text: str) -> str:
    """Returns the name tidied. Refuses one that is empty or too long."""
    name = tidy(text)
    # Joiners and accents show nothing by themselves.
    if all(unicodedata.category(letter) in ("Cf", "Mn", "Zs") for letter in name):
        raise Refusal("A name can't be empty. Type at least one letter.")
    if len(name) > limits.NAME:
        raise Refusal(f"A name has at most {limits.NAME} letters, and {quoted(name)} has {len(name)}.")
    return name


def valid_note(text: str | None, what: str = "note") -> str:
    """Returns the note tidied, and empty if there is none. Refuses one that is too long."""
    note = tidy(text or "")
    if len(note) > limits.NOTE:
        raise Refusal(f"A {what} has at most {limits.NOTE} letters, and this has {len(note)}.", typed=note)
    return note


def same_name(typed: str, names: Iterable[str]) -> str | None:
    """Returns the name that equals what was typed once both are folded, or None."""
    wanted = fold(typed)
    for name in names:
        if fold(name) == wanted:
            return name
    return None


def value_of(name: str, numbers: Mapping[str, int]) -> int | None:
    """Returns the stat of that name, however the sheet spells it, or None."""
    spelling = same_name(name, numbers)
    if spelling is None:
        return None
    return numbers[spelling]


def named(typed: str, names: Iterable[str]) -> list[str]:
    """Returns the name that equals what was typed, or else those that differ from it only in accents."""
    choices = list(names)
    exact = same_name(typed, choices)
    if exact:
        return [exact]
    wanted = unaccented(typed)
    return [name for name in choices if unaccented(name) == wanted]


def starting_with(typed: str, names: Iterable[str]) -> list[str]:
    """Returns the names that start with what was typed. Accents are ignored if nothing matches with them."""
    choices = list(names)
    for form in (fold, unaccented):
        wanted = form(typed)
        found = [name for name in choices if wanted and _starts_with(form(name), wanted)]
        if found:
            return found
    return []


def _starts_with(name: str, start: str) -> bool:
    """Works like `str.startswith`, except that Bandit 10 does not start with `Bandit 1`."""
    if not name.startswith(start):
        return False
    next_letter = name[len(start) : len(start) + 1]
    return not (start[-1].isdigit() and next_letter.isdigit())


def expand(typed: str, standard: Sequence[str]) -> str:
    """Turns `Str` into `Strength`: three or more letters that begin just one standard name.

    Anything else is returned as typed.
    """
    # Accents count here, because this makes a name: a sheet may hold both Pér and Perception.
    start = fold(typed)
    found = [name for name in standard if fold(name).startswith(start)]
    if len(start) >= 3 and len(found) == 1:
        return found[0]
    return typed


def did_you_mean(typed: str, names: Sequence[str]) -> str:
    """Returns a sentence that offers the closest names, with a leading space, or "" if none is close."""
    if len(typed) > limits.NOTE:  # too long to be a mistyped name, and slow to compare
        return ""
    from rapidfuzz import fuzz, process  # late, to save memory

    close = process.extract(typed, names, scorer=fuzz.WRatio, processor=fold, limit=3, score_cutoff=65)
    if not close:
        return ""
    return f" Did you mean {listed((name for name, _, _ in close), 'or')}?"


def alternatives(typed: str, names: Sequence[str]) -> str:
    """Works like `did_you_mean`, except that it offers all the names if none is close."""
    hint = did_you_mean(typed, names)
    if names and not hint:
        return f" Choose from {listed(names, 'or')}."
    return hint


def pick(typed: str, names: Iterable[str], what: str, way_out: str = "") -> str:
    """Returns the name that was typed, or else the only one that starts so, and otherwise refuses.

    `what` reads after "There is no".
    """
    choices = list(names)
    whole = named(typed, choices)
    found = whole or starting_with(typed, choices)
    if len(found) == 1:
        return found[0]
    if whole:
        raise Refusal(f"{quoted(typed)} could be {listed(found, 'or')}. Type it with its accents.")
    if found:
        raise Refusal(f"{quoted(typed)} could be {listed(found, 'or')}. Type more of the name.")
    hint = alternatives(typed, choices)
    raise UnknownName(f"There is no {what} called {quoted(typed)}.{hint} {way_out}".strip())


def suggest(typed: str, names: Iterable[str]) -> list[str]:
    """Returns choices for autocomplete: names that start with the text, then names that hold it."""
    wanted = unaccented(typed)
    positions = [(unaccented(name).find(wanted), name) for name in names]
    starting = [name for position, name in positions if position == 0]
    holding = [name for position, name in positions if position > 0]
    return starting + holding
