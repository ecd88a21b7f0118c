"""Scans text that is not in the grammar for names, each followed by its values and whatever else."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from bot.parsing.asides import is_unit
from bot.text.headings import DICE, clean_heading, has_letter

_WHOLE = r"[0-9]+(?:,[0-9]{3})*"
NUMBER = re.compile(rf"[+-]?{_WHOLE}(?:(?: ?/ ?| of | out of ){_WHOLE})?")
DAMAGE = re.compile(rf"(?:{DICE.pattern})!?(?: ?[+-] ?(?:{DICE.pattern}|[0-9]+))*", re.IGNORECASE)
_LETTER = r"""[^\s0-9()\[\]{}:=|+*×÷/,;!?."~>-]"""
_TOKEN = re.compile(
    rf"(?P<brackets>\([^()]*\)|\[[^\[\]]*\])"
    rf"|(?P<dice>{DAMAGE.pattern})"
    rf"""|(?P<unreadable>[0-9]+(?:[.,](?![0-9]{{3}}\b)[0-9]|\.[0-9]|/[0-9]+/|-[0-9]|['"’]|st\b|nd\b|rd\b|th\b)|~~)"""
    rf"|(?P<number>{NUMBER.pattern})(?![0-9]*d[0-9])"
    rf"|(?P<word>{_LETTER}+(?:[-./]{_LETTER}+)*)"
    r"|(?P<operator>[+*×÷])"
    r"|(?P<mark>\S)",
    re.IGNORECASE,
)
_SLASHED = re.compile(r"(\w+(?:/\w+)+):? ([0-9]+(?:/[0-9]+)+)")  # HP/MP 24/58
_COUNTED = re.compile(r"([^0-9:=]+?) [x×] ?([0-9]+)")  # Potions x3
# Words that lead to a name, and words that tie it to its value. Neither is a part of it.
_BEFORE_NAME = ("a", "an", "and", "&", "the", "his", "her", "my", "their", "in", "at")
AFTER_NAME = ("is", "does", "deals", "damage", "dmg", "and", "PL")
_NO_DETAIL = ("", *map(str.lower, AFTER_NAME))


class _Token(NamedTuple):
    kind: str  # the name of its group in `_TOKEN`, or "level"
    text: str

    @property
    def is_value(self) -> bool:
        return self.kind in ("number", "dice", "level")


@dataclass
class Phrase:
    """Holds a name, and all that is said of it: values, words and what was in brackets, in order."""

    name: str
    details: list[str] = field(default_factory=list)
    has_stray_words: bool = False  # outside brackets, as a sentence has
    is_dashed: bool = False  # a dash that may be a minus leads to its value
    is_value_first: bool = False

    @property
    def text(self) -> str:
        return " ".join([self.name, *self.details])

    def take(self, is_wanted: Callable[[str], object]) -> str:
        """Removes the first detail that is wanted and returns it, or "" if there is none."""
        for index, detail in enumerate(self.details):
            if is_wanted(detail):
                return self.details.pop(index)
        return ""


def phrases_in(text: str, is_level: Callable[[str], bool]) -> list[Phrase]:
    """Returns each name and value in the text. There are none if it has no value, or may be a formula.

    `is_level` tells the game's words for a value, such as Novice.
    """
    counted = _COUNTED.fullmatch(text)
    if counted:
        return [Phrase(counted[1], [f"{counted[2]}/{counted[2]}"])]
    slashed = _SLASHED.fullmatch(text)
    if slashed and slashed[1].count("/") == slashed[2].count("/"):
        pairs = zip(slashed[1].split("/"), slashed[2].split("/"), strict=True)
        return [Phrase(name, [value]) for name, value in pairs]
    return _phrases_of(_tokens_of(text, is_level))


def _phrases_of(tokens: list[_Token]) -> list[Phrase]:
    if len(tokens) > 1 and tokens[0].text.lower() in _BEFORE_NAME and tokens[1].kind == "level":
        del tokens[0]
    kinds = {token.kind for token in tokens}
    if "unreadable" in kinds or ("operator" in kinds and "dice" not in kinds):
        return []
    if not any(token.is_value for token in tokens):
        return []
    if tokens[0].is_value:
        return _with_values_first(tokens)
    phrases = [_phrase_of(run) for run in _cut_before_names(tokens)]
    if all(has_letter(phrase.name) for phrase in phrases):
        return phrases
    return []


def _tokens_of(text: str, is_level: Callable[[str], bool]) -> list[_Token]:
    """Returns the words, values and marks in the text. Brackets that hold only values give those."""
    tokens = []
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or ""
        if kind == "brackets":
            for part in match[0][1:-1].split(", "):
                inner = [token for token in _tokens_of(part, is_level) if token.text not in AFTER_NAME]
                if all(token.is_value for token in inner):
                    tokens += [_Token("mark", "("), *inner]
                else:
                    tokens.append(_Token(kind, part.strip()))
        elif kind == "word" and is_level(match[0]):
            tokens.append(_Token("level", match[0]))
        elif kind == "word" and not has_letter(match[0]) and match[0] != "&":
            tokens.append(_Token("mark", match[0]))
        else:
            tokens.append(_Token(kind, match[0]))
    return tokens


def _with_values_first(tokens: list[_Token]) -> list[Phrase]:
    """Reads `+3 Strength -1 Agility` or `Expert in Law`."""
    starts = [index for index, token in enumerate(tokens) if token.is_value and tokens[index - 1].text != "("]
    phrases = []
    for start, end in pairwise([*starts, len(tokens)]):
        value, *rest = tokens[start:end]
        if not rest or rest[0].kind != "word" or rest[0].text in AFTER_NAME:
            return []
        phrases.append(replace(_phrase_of([*rest, value]), is_value_first=True))
    return phrases


def _cut_before_names(tokens: list[_Token]) -> list[list[_Token]]:
    """Cuts `Str +1 End +2` in two: a word after a value starts a name, if another value follows."""
    kinds = [token.kind for token in tokens]
    if "operator" in kinds and kinds.count("dice") == 1:
        return [tokens]  # as in `1d8 cold + 3`, the rest may be more of the same damage
    last_value = max(index for index, token in enumerate(tokens) if token.is_value)
    runs: list[list[_Token]] = [[]]
    has_value = False
    for index, token in enumerate(tokens):
        is_its_unit = (
            tokens[index - 1].kind == "number" and is_unit(token.text) and not _leads_to_value(tokens, index)
        )
        if has_value and token.kind == "word" and index < last_value and not is_its_unit:
            runs.append([])
            has_value = False
        runs[-1].append(token)
        has_value = has_value or token.is_value
    return runs


def _leads_to_value(tokens: list[_Token], index: int) -> bool:
    """Tells whether a value is next after that word, as it is after the SP of `MP 14 SP 31`."""
    for token in tokens[index + 1 : index + 3]:
        if token.kind != "mark":
            return token.is_value
    return False


def _phrase_of(tokens: list[_Token]) -> Phrase:
    """Reads the tokens of one name and what follows it."""
    words = []
    for token in tokens:
        if token.kind != "word":
            break
        words.append(token.text)
    rest = tokens[len(words) :]
    phrase = Phrase(clean_heading(" ".join(_without_fillers(words))))
    phrase.is_dashed = [token.kind for token in rest[:2]] == ["mark", "number"] and rest[0].text == "-"
    previous = "mark"
    for token in rest:
        if token.kind == "word" and previous == "word" and token.text != "with":
            phrase.details[-1] += f" {token.text}"
        elif token.kind not in ("mark", "operator"):
            phrase.details.append(token.text)
        if token.kind == "word" and not is_unit(token.text):
            phrase.has_stray_words = True
        previous = token.kind
    phrase.details = [detail for detail in phrase.details if detail.lower() not in _NO_DETAIL]
    return phrase


def _without_fillers(words: list[str]) -> list[str]:
    start = 0
    end = len(words)
    while end - start > 1 and words[start].lower() in _BEFORE_NAME:
        start += 1
    while end - start > 1 and words[end - 1] in AFTER_NAME:
        end -= 1
    return words[start:end]
