"""Names as people type them: tidied, compared without case or accents, and matched by prefix."""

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
_CURLY_QUOTE = re.compile("[‘’“”]")
_ACCENT = re.compile("[\u0300-\u036f]")
# Unicode does not take these apart, but a keyboard without them has a usual way to type each.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})
DASH = re.compile("[\u2010‑‒–—−]")


class UnknownName(Refusal):
    """Nothing matches, as opposed to several things matching."""


def tidy(text: str) -> str:
    """One line with single spaces."""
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
    accents = {
        letter for letter in set(text) if unicodedata.combining(unicodedata.normalize("NFKD", letter)[0])
    }
    if accents and any(
        pile and len(list(run)) > limits.NOTE for pile, run in groupby(text, accents.__contains__)
    ):
        raise Refusal("That text piles too many accents on one letter. Type it again without them.")


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal. Phones change quotes and dashes unasked."""
    return _fold_remembered(name) if len(name) <= limits.NAME else _fold(name)


def _fold(name: str) -> str:
    if name.isascii():
        return tidy(name).lower()
    name = unicodedata.normalize("NFKC", tidy(name)).casefold()
    # Folding case can leave letters to compose, and a folded name must fold to itself.
    name = tidy(unicodedata.normalize("NFKC", name).casefold())
    return DASH.sub("-", _CURLY_QUOTE.sub(lambda quote: "'" if quote[0] in "‘’" else '"', name))


_fold_remembered = lru_cache(maxsize=limits.SHEETS_PER_SERVER)(_fold)


def unaccented(name: str) -> str:
    """The folded name without its accents. For searching only: Zoe and Zoë are different names."""
    folded = fold(name)
    if folded.isascii():
        return folded
    letters = _ACCENT.sub("", unicodedata.normalize("NFD", folded))
    return unicodedata.normalize("NFC", letters).translate(_PLAIN_LETTERS)


def by_fold(names: Iterable[str]) -> dict[str, str]:
    """For looking up many names at once."""
    return {fold(name): name for name in names}


def quoted(text: str) -> str:
    """Typed text for a message, cut short if need be."""
    return f"“{text if len(text) <= 80 else text[:79] + '…'}”"


def listed(names: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    items = list(names)
    if len(items) > most:
        items[most:] = [f"{len(items) - most:,} more"]
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def valid_name(text: str) -> str:
    name = tidy(text)
    # Joiners and accents show nothing by themselves.
    if all(unicodedata.category(letter) in ("Cf", "Mn", "Zs") for letter in name):
        raise Refusal("A name can't be empty. Type at least one letter.")
    if len(name) > limits.NAME:
        raise Refusal(f"A name has at most {limits.NAME} letters, and {quoted(name)} has {len(name)}.")
    return name


def valid_note(text: str | None, what: str = "note") -> str:
    note = tidy(text or "")
    if len(note) > limits.NOTE:
        raise Refusal(f"A {what} has at most {limits.NOTE} letters, and this has {len(note)}.", typed=note)
    return note


def same_name(typed: str, names: Iterable[str]) -> str | None:
    wanted = fold(typed)
    return next((name for name in names if fold(name) == wanted), None)


def value_of(name: str, numbers: Mapping[str, int]) -> int | None:
    """The stat of that name, however the sheet spells it."""
    return numbers.get(same_name(name, numbers) or "")


def named(typed: str, names: Iterable[str]) -> list[str]:
    """The name that equals what was typed, or else those that differ from it only in accents."""
    choices = list(names)
    if exact := same_name(typed, choices):
        return [exact]
    wanted = unaccented(typed)
    return [name for name in choices if unaccented(name) == wanted]


def starting_with(typed: str, names: Iterable[str]) -> list[str]:
    """Accents are ignored only if nothing matches with them. `Bandit 1` does not match Bandit 10."""
    choices = list(names)
    for form in (fold, unaccented):
        wanted = form(typed)
        if found := [name for name in choices if wanted and _starts(form(name), wanted)]:
            return found
    return []


def _starts(name: str, start: str) -> bool:
    return name.startswith(start) and not (start[-1].isdigit() and name[len(start) :][:1].isdigit())


def expand(typed: str, standard: Sequence[str]) -> str:
    """`Str` becomes `Strength`: three or more letters that begin just one standard name. Else as typed."""
    # Accents count here, because this makes a name: a sheet may hold both Pér and Perception.
    found = [name for name in standard if fold(name).startswith(fold(typed))]
    return found[0] if len(fold(typed)) >= 3 and len(found) == 1 else typed


def did_you_mean(typed: str, names: Sequence[str]) -> str:
    """A sentence with its leading space, or nothing if no name is close."""
    if len(typed) > limits.NOTE:  # too long to be a mistyped name, and slow to compare
        return ""
    from rapidfuzz import fuzz, process  # late, to save memory

    close = process.extract(typed, names, scorer=fuzz.WRatio, processor=fold, limit=3, score_cutoff=65)
    return f" Did you mean {listed((name for name, _, _ in close), 'or')}?" if close else ""


def slip_for(typed: str, names: Iterable[str]) -> str | None:
    """The name that is one wrong, missing, extra or swapped letter away."""
    from rapidfuzz.distance import OSA  # late, to save memory

    return next((name for name in names if OSA.distance(fold(typed), fold(name)) == 1), None)


def pick(typed: str, names: Iterable[str], what: str, way_out: str = "") -> str:
    """The exact name, else the only one with that prefix. `what` reads after "There is no"."""
    choices = list(names)
    whole = named(typed, choices)
    found = whole or starting_with(typed, choices)
    if len(found) == 1:
        return found[0]
    if found:
        how = "Type it with its accents." if whole else "Type more of the name."
        raise Refusal(f"{quoted(typed)} could be {listed(found, 'or')}. {how}")
    hint = did_you_mean(typed, choices) or (f" Choose from {listed(choices, 'or')}." if choices else "")
    raise UnknownName(f"There is no {what} called {quoted(typed)}.{hint} {way_out}".strip())


def suggest(typed: str, names: Iterable[str]) -> list[str]:
    """For autocomplete: names that start with the text, then names that hold it."""
    wanted = unaccented(typed)
    places = [(unaccented(name).find(wanted), name) for name in names]
    return [name for at, name in places if at == 0] + [name for at, name in places if at > 0]
