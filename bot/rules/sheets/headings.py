"""Names on a sheet: what is not part of one, when it needs quotation marks, and near misses."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.text.names import by_fold, fold
from bot.text.numbers import plain

QUOTED = r'(?:"(?:[^"]|"")+"|“[^“”]+”)'
DICE = re.compile(r"(?<![\w'])(?:[0-9]*d(?:[0-9]+|%)|[0-9]+(?:df\b|[wк][0-9]+))(?![^\W\d]{3})", re.IGNORECASE)
LONE_NUMBER = re.compile(r"(?<![^ ])[+-]?[0-9][0-9.]*(?![^ ])")

_EMOJI_CODE = r"<a?:\w+:[0-9]+>|:[a-z][a-z0-9_]*:(?= )"
_NUMBERING = (
    r"\(?(?:[0-9]{1,3}|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})\)|[0-9]{1,3}\.(?![0-9])|[0-9]\ufe0f?\u20e3"
    r"|(?:[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})\. |(?:[0-9]{1,3}(?: -|:)|#[0-9]{1,3}[.:]?) (?![0-9+-])"
)
# A sign before a digit is a value's, and a bracket or quotation mark may be a name's.
_SYMBOL = r"""[^\w"“(\[@$#+-]|_|#(?!\w)|[+-](?![0-9])"""
_MARKS = re.compile(rf"(?:{_EMOJI_CODE}|\[[ xX]?\]|{_NUMBERING}|{_SYMBOL})*")
_MARKUP = re.compile(
    r"(?<![0-9*_])(?:\*\*+|__+)|(?:\*\*+|__+)(?![0-9*_])|`|</?(?:b|i|u|p|em|strong|li|ul|ol|span|div)>|<a?:\w+:[0-9]+>|\\(?=[*_.+-])|&nbsp;"
)
_ITALICS = re.compile(r"(?<![\w)*])([*_])([^\s*_][^*_]{0,100}?)(?<! )\1(?!\w)")
_LINK = re.compile(r"\[([^\[\]]{1,100})\]\(<?https?://[^\s()]{1,500}\)")
_WRAPPED = re.compile(r"\[([^\[\]]+)\]|\(([^()]+)\)")
_SQUARE = re.compile(r"(?<=[^\W_]) ?\[([^\W\d_][^\[\]()0-9]*)\]")
_GLOSSED = re.compile(r"([^()]+?) ?\(([^()]+)\)")
_NUMBERS = re.compile(r"[0-9]+|(?<= )(?:[ivx]+|[a-z])$")  # as in Attack 2, Circle II and Plan B
_WORD = re.compile(r"&|[(@$#]?[^\W_](?:[^\W_]|[-'’&/.](?=[^\W_]))*[)%]?")
# Each of these starts or ends some value.
_VALUE_WORDS = {"with", "each", "every", "per", "score", "x", "minus"}


def unquoted(text: str) -> str | None:
    """The name inside the quotation marks, if the text is such a name."""
    if not re.fullmatch(QUOTED, text):
        return None
    return text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]


def in_quotes(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def without_markup(text: str) -> str:
    return " ".join(_ITALICS.sub(r"\2", _MARKUP.sub("", _LINK.sub(r"\1", text))).split())


def without_marks(text: str) -> str:
    """Without the list marks, numbering and emoji that it starts with."""
    marks = _MARKS.match(text)
    return text[marks.end() :] if marks else text


def is_decoration(letter: str) -> bool:
    """An emoji, a part of one, or a symbol such as ★."""
    is_symbol = unicodedata.category(letter) in ("So", "Sk", "Me") and not letter.isascii()
    return is_symbol or letter in "\ufe0e\ufe0f\u200d"


@lru_cache(maxsize=4_096)
def clean_heading(text: str) -> str:
    """Without what a chat, a notes app or a web page puts around a name. A quoted name is left as it is."""
    text = plain(text).rstrip(":= ")
    if re.search(rf"(?:^|[ :(]){QUOTED}(?:$|[ ()])", text):
        return without_marks(text)
    name = without_marks(without_markup(text))
    while name and (is_decoration(name[-1]) or name[-1] in " .:=*_~|>»'’-•·→⇒。】」』"):
        name = name[:-1]
    if wrapped := _WRAPPED.fullmatch(name):
        return clean_heading(wrapped[1] or wrapped[2])
    return in_round_brackets(name)


def in_round_brackets(text: str) -> str:
    """`Sword [Martial]` is `Sword (Martial)`."""
    return _SQUARE.sub(r" (\1)", text)


def glossed(name: str) -> tuple[str, str]:
    """The two parts of `Climbing (skill)`. The second is empty if the name ends in no brackets."""
    match = _GLOSSED.fullmatch(name) if name.endswith(")") else None
    return (match[1], match[2]) if match else (name, "")


@lru_cache(maxsize=4_096)
def is_ordinary(name: str) -> bool:
    """Whether it reads back as itself with no quotation marks. It may end in a number, as in Attack 1."""
    letters = "".join("a" if unicodedata.category(letter) in ("Mn", "Mc") else letter for letter in name)
    words = re.sub(" [0-9]{1,3}$", "", letters).split(" ")
    return (
        all(_WORD.fullmatch(word) and (word == "&" or any(map(str.isalpha, word))) for word in words)
        and not any(word.lower() in _VALUE_WORDS or word.lower() == "(x)" for word in words)
        and not any(letter.isdigit() and not letter.isascii() for letter in name)
        and not re.search(r"[0-9][-/.)]|[-(][0-9]", name)
        and not DICE.search(name)
        and clean_heading(name) == name
    )


def near_miss(name: str, candidates: Iterable[str]) -> str | None:
    """The name that this is likely a slip for. None if it is one of them, or differs only in a number."""
    typed, others = fold(name), by_fold(candidates)
    if typed in others:
        return None
    from rapidfuzz.distance import OSA  # late, to save memory

    close = [other for folded, other in others.items() if _close(typed, folded)]
    return min(close, key=lambda other: OSA.distance(typed, fold(other)), default=None)


def held_in(name: str, candidates: Iterable[str]) -> str | None:
    """The only one that is a word of the name, as in `Will Power`, unless the rest is just a number."""
    words = re.findall(r"[^\W\d_]+", _NUMBERS.sub("", fold(name)))
    found = [other for other in candidates if fold(other) in words]
    return found[0] if len(found) == 1 and len(words) > 1 else None


def _close(typed: str, other: str) -> bool:
    from rapidfuzz.distance import OSA, Prefix  # late, to save memory

    (one, numbers), (two, other_numbers) = _letters_and_numbers(typed), _letters_and_numbers(other)
    if numbers != other_numbers:
        return False
    shorter = min(len(one), len(two))
    # Strength (STR), or the same letters with other accents or spaces.
    if one == two or ("(" in typed and other in (part.strip() for part in re.split("[()]", typed))):
        return True
    if OSA.distance(one, two) <= (2 if shorter >= 7 else 1 if shorter >= 4 else 0):
        return True
    # Willpower for Will, Def for Defense and Intellect for Intelligence, but not Attack Bonus for Attack.
    enough = 3 if two.startswith(one) else 4 if one.startswith(two) else 6
    return " " not in typed + other and Prefix.similarity(one, two) >= enough


@lru_cache(maxsize=4_096)
def _letters_and_numbers(name: str) -> tuple[str, list[str]]:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name))), _NUMBERS.findall(name)
