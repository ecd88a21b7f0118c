"""Finds the name in a heading, among the markup, list marks, brackets and quotation marks around it."""

import re
import unicodedata
from functools import lru_cache

from bot.text.numbers import plain

QUOTED = r'(?:"(?:[^"]|"")+"|“[^“”]+”)'
DICE = re.compile(r"(?<![\w'])(?:[0-9]*d(?:[0-9]+|%)|[0-9]+(?:df\b|[wк][0-9]+))(?![^\W\d]{3})", re.IGNORECASE)
LONE_NUMBER = re.compile(r"(?<![^ ])[+-]?[0-9][0-9.]*(?![^ ])")

_EMOJI_CODE = r"<a?:\w+:[0-9]+>|:[a-z][a-z0-9_]*:(?= )"
_NUMBERING = (  # a letter past L, with a point, is likelier short for a word: M. Attack
    r"\(?(?:[0-9]{1,3}|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})\)|[0-9]{1,3}\.(?![0-9])|[0-9]\ufe0f?\u20e3"
    r"|(?:[a-lA-L]|[ivx]{2,4}|[IVX]{2,4})\. |(?:[0-9]{1,3}(?: -|:)|#[0-9]{1,3}[.:]?) (?![0-9+-])"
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
_ENDS_IN_BRACKETS = re.compile(r"([^()]+?) ?\(([^()]+)\)")
_HOLDS_QUOTED_NAME = re.compile(rf"(?:^|[ :(]){QUOTED}(?:$|[ ()])")
_CLOSING_MARKS = " .:=*_~|>»'’-•·→⇒。】」』"


def unquoted(text: str) -> str | None:
    """Returns the name inside the quotation marks, or None if the text is not a quoted name."""
    if not re.fullmatch(QUOTED, text):
        return None
    inside = text[1:-1]
    if text[0] == '"':
        return inside.replace('""', '"')
    return inside


def in_quotes(name: str) -> str:
    """Puts the name in quotation marks, and doubles any that it holds."""
    return '"' + name.replace('"', '""') + '"'


def without_markup(text: str) -> str:
    """Removes Markdown, HTML tags and custom emoji, and keeps the text of links."""
    text = _LINK.sub(r"\1", text)
    text = _MARKUP.sub("", text)
    text = _ITALICS.sub(r"\2", text)
    return " ".join(text.split())


def without_marks(text: str) -> str:
    """Removes the list marks, numbering and emoji that the text starts with."""
    marks = _MARKS.match(text)
    if not marks:
        return text
    return text[marks.end() :]


def without_ending(text: str, marks: str) -> str:
    """Removes any of `marks`, and any emoji or other decoration, from the end of the text."""
    while text and (text[-1] in marks or _is_decoration(text[-1])):
        text = text[:-1]
    return text


def _is_decoration(letter: str) -> bool:
    """Tells whether the letter is an emoji, a part of one, or a symbol such as ★."""
    is_symbol = unicodedata.category(letter) in ("So", "Sk", "Me") and not letter.isascii()
    return is_symbol or letter in "\ufe0e\ufe0f\u200d"


@lru_cache(maxsize=4_096)
def clean_heading(text: str) -> str:
    """Removes what a chat, a notes app or a web page puts around a name. A quoted name is left as it is."""
    text = plain(text).rstrip(":= ")
    if _HOLDS_QUOTED_NAME.search(text):
        return without_marks(text)
    name = without_ending(without_marks(without_markup(text)), _CLOSING_MARKS)
    wrapped = _WRAPPED.fullmatch(name)
    if wrapped:
        return clean_heading(wrapped[1] or wrapped[2])
    return in_round_brackets(name)


def in_round_brackets(text: str) -> str:
    """Turns `Sword [Martial]` into `Sword (Martial)`."""
    return _SQUARE.sub(r" (\1)", text)


def split_brackets(name: str) -> tuple[str, str]:
    """Returns the two parts of `Climbing (skill)`. The second is empty if the name ends in no brackets."""
    if name.endswith(")"):
        match = _ENDS_IN_BRACKETS.fullmatch(name)
        if match:
            return match[1], match[2]
    return name, ""


def words_of(heading: str) -> str:
    """Returns the heading in lower case and without punctuation. Unlike `fold`, it refuses nothing."""
    lower_case = unicodedata.normalize("NFKC", heading[:100]).casefold()
    return re.sub(r"[\W_]+", " ", lower_case).strip()


def has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))
