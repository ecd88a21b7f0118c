"""What the three kinds of sheet share of the stats grammar."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from bot.errors import Refusal
from bot.rules.sheets.entries import KEYWORDS, Stat
from bot.text.names import by_fold, fold, quoted, valid_name
from bot.text.numbers import plain

T = TypeVar("T")

WITH = re.compile(" with ", re.IGNORECASE)
EACH_TURN = re.compile(
    r"(.*?) (?:(?:each|every|per) (?:turn|round)|\((?:each|every|per) turn\))", re.IGNORECASE
)
OUT_OF = re.compile(r"(-?[0-9][0-9,]*)(?: ?/ ?| of | out of )([0-9][0-9,]*)")
_BETWEEN_ENTRIES = re.compile(r"[;\r\n]|(?<![0-9]),|,(?![0-9]{3}(?![0-9]))")
_ENDS_IN_NUMBER = re.compile(r"(.*?[^ +-])(?: |(?=[+-]))([+-]?[0-9][0-9.,]*)")
_KEYWORD_AND_COLON = re.compile(rf"^({'|'.join(KEYWORDS)}) ?: ?", re.IGNORECASE)
_MAX_ENTRY = 1_000


class BadStat(Refusal):
    def __init__(self, stat: Stat, why: str) -> None:
        super().__init__(f"{quoted(' '.join(stat).strip())}: {why}")
        self.stat = stat
        self.why = why


def check_length(stat: Stat) -> None:
    if len(stat.heading) + len(stat.value) > _MAX_ENTRY:
        raise Refusal(f"An entry has at most {_MAX_ENTRY:,} letters.")


@contextmanager
def reading(stat: Stat) -> Iterator[Stat]:
    """Gives the stat in plain letters, and pins any refusal on it."""
    try:
        check_length(stat)
        yield Stat(plain(stat.heading).rstrip(":= "), plain(stat.value).lstrip(":= "))
    except Refusal as refusal:
        raise BadStat(stat, str(refusal)) from None


def entries(text: str) -> list[str]:
    lines = "\n".join(map(plain, text.replace("```", "\n").splitlines()))
    return [entry for piece in _BETWEEN_ENTRIES.split(lines) if (entry := piece.strip())]


def bare_keyword(entry: str) -> str:
    """`skill: Gunnery 1` is `skill Gunnery 1`."""
    return _KEYWORD_AND_COLON.sub(r"\1 ", entry)


def split_marked(entry: str) -> Stat | None:
    """Splits where a colon, an equals sign or a final number shows the value to start."""
    if match := re.fullmatch(r"([^:=]*)[:=](.*)", entry) or _ENDS_IN_NUMBER.fullmatch(entry):
        return Stat(match[1].strip(), match[2].strip())
    return None


def split_last_word(entry: str) -> Stat:
    match = re.fullmatch(r"(.+?) ((?:[+-] )?[^ ]+)", entry)
    return Stat(match[1], match[2]) if match else Stat(entry, "")


def entry_name(text: str, also_barred: str = "") -> str:
    """A name that reads back as itself wherever the grammar prints it, in quotation marks if need be."""
    name = valid_name(text)
    if barred := next((letter for letter in name if letter in ",;:=+`" + also_barred), None):
        raise Refusal(f"A stat's name can't hold {quoted(barred)}.")
    if not any(map(str.isalpha, name)) or name.startswith("-") or name.endswith("-"):
        raise Refusal("A stat's name needs a letter, and no dash at either end.")
    return name


class Once:
    """Refuses a stat that comes twice in one go, since one of its values would be lost."""

    def __init__(self) -> None:
        self._seen: set[tuple[int, str]] = set()
        self._spellings: dict[int, dict[str, str]] = {}

    def spelling(self, section: dict[str, T], name: str) -> str:
        """As the sheet already has it, else as given."""
        if id(section) not in self._spellings:
            self._spellings[id(section)] = by_fold(section)
        return self._spellings[id(section)].get(fold(name), name)

    def put(self, section: dict[str, T], name: str, value: T) -> str:
        """Sets the value under the spelling that the sheet already has, and returns that."""
        key = (id(section), fold(name))
        if key in self._seen:
            raise Refusal(f"{name} is given twice. Keep one.")
        self._seen.add(key)
        name = self.spelling(section, name)
        section[name] = value
        return name
