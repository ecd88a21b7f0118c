"""Tells which names a sheet can show without quotation marks."""

import re
import unicodedata
from functools import lru_cache

from bot.text.headings import DICE, clean_heading, has_letter

_WORD = re.compile(r"&|[(@$#]?[^\W_](?:[^\W_]|[-'’&/.](?=[^\W_]))*[)%]?")
# Each of these starts or ends some value.
_VALUE_WORDS = {"with", "each", "every", "per", "score", "x", "minus", "(x)"}

# Names seldom hold these, and sentences often do.
_SENTENCE_WORDS = {"the", "on", "in", "for", "so", "after", "is", "has", "my", "he", "she", "i", "they", "it"}
_MOST_WORDS = 4


@lru_cache(maxsize=4_096)
def is_ordinary(name: str) -> bool:
    """Tells whether the name reads back as itself unquoted. It may end in a number, as Attack 1 does."""
    letters = "".join(map(_accent_as_letter, name))
    words = re.sub(" [0-9]{1,3}$", "", letters).split(" ")
    if not all(map(_is_ordinary_word, words)) or "recovers" in words[1:]:
        return False
    if any(letter.isdigit() and not letter.isascii() for letter in name):
        return False
    if re.search(r"[0-9][-/.)]|[-(][0-9]", name) or DICE.search(name):
        return False
    return clean_heading(name) == name


def reads_as_prose(name: str) -> bool:
    """Tells whether the name is more like the start of a sentence, as `Lives on deck` is."""
    words = name.split(" ")
    if name.istitle() or len(words) < 2:
        return False
    if len(words) > _MOST_WORDS:
        return True
    return words[-1].islower() and any(word.lower() in _SENTENCE_WORDS for word in words)


def _accent_as_letter(letter: str) -> str:
    """Puts a letter in place of a combining mark, which a regular expression takes for no part of a word."""
    if unicodedata.category(letter) in ("Mn", "Mc"):
        return "a"
    return letter


def _is_ordinary_word(word: str) -> bool:
    if word.lower() in _VALUE_WORDS or not _WORD.fullmatch(word):
        return False
    return word == "&" or has_letter(word)
