"""Cuts text into entries, and finds where the value starts in each, in the forms that all games share."""

import re
from collections.abc import Callable

from bot.parsing.clauses.finding import split_before_deals
from bot.parsing.grammar import EACH_TURN, OUT_OF, cut_at_recovers, cut_at_with
from bot.parsing.keywords import ALL_KINDS, OWN_KINDS
from bot.rules.sheets import Stat
from bot.rules.sheets.clauses import CLAUSE_WORD
from bot.text.headings import DICE, QUOTED
from bot.text.numbers import plain

# The comma of 1,500 divides nothing.
_BETWEEN_ENTRIES = re.compile(r"[;\r\n]|(?<![0-9]),|,(?![0-9]{3}(?![0-9]))")
_ENDS_IN_NUMBER = re.compile(r"(.*?[^ +-])(?: |(?=[+-]))([+-]?[0-9][0-9.,]*)")
_KEYWORD_AND_COLON = re.compile(rf"^({'|'.join(OWN_KINDS)}) ?: ?", re.IGNORECASE)
_KEYWORD = f"(?:{'|'.join(ALL_KINDS)})s?"
_QUOTED_HEADING = re.compile(rf"((?:{_KEYWORD} )?{QUOTED})(?:(?=[ :=(+-])|$)(.*)", re.IGNORECASE)
_ENDS_IN_POOL = re.compile(rf"(.*?\S) ({OUT_OF.pattern})")
_ENDS_IN_OPERATOR = re.compile(r"[*×/÷(]$|\S \S+ x$")
_TAKES_FORMULA = re.compile("(?:pool|stat|weapon)s? ", re.IGNORECASE)
_WEAPON_WITH_NUMBER = re.compile("weapon .*[ +-][0-9]+", re.IGNORECASE)
_ONLY_A_NAME = re.compile(r"[^0-9+*×/÷]+")
_OPERATORS = set("+-*×x/÷")


def cut_into_entries(text: str) -> list[str]:
    """Cuts the text at commas, semicolons and the ends of lines."""
    lines = "\n".join(map(plain, text.replace("```", "\n").splitlines()))
    pieces = map(str.strip, _BETWEEN_ENTRIES.split(lines))
    return [piece for piece in pieces if piece]


def without_keyword_colon(entry: str) -> str:
    """Turns `skill: Gunnery 1` into `skill Gunnery 1`."""
    return _KEYWORD_AND_COLON.sub(r"\1 ", entry)


def split_entry(entry: str, otherwise: Callable[[str], Stat], *, dice_start_value: bool = True) -> Stat:
    """Splits an entry into heading and value, and leaves the game's own forms to `otherwise`.

    Without `dice_start_value`, dice mark the start of a value only after the keyword `weapon`.
    """
    stat = split_quoted(entry) or split_before_deals(entry)
    if stat:
        return stat
    if _has_mark_before_value(entry):
        return otherwise(entry)
    start, ending = _cut_ending(entry)
    if ending.startswith(" recovers") and _ONLY_A_NAME.fullmatch(start):  # as in `pool Ammo recovers 2`
        return Stat(start, ending.lstrip())
    if ending:
        heading, value = split_entry(start, otherwise, dice_start_value=dice_start_value)
        return Stat(heading, (value + ending).lstrip())
    if dice_start_value or entry.lower().startswith("weapon"):
        stat = _split_at_dice(entry)
        if stat:
            return stat
    pool = _ENDS_IN_POOL.fullmatch(entry)
    if pool:
        return Stat(pool[1], pool[2])
    if _TAKES_FORMULA.match(entry):
        return split_formula(entry)
    return otherwise(entry)


def split_quoted(entry: str) -> Stat | None:
    """Splits after a name in quotation marks. Returns None if the entry starts with none."""
    match = _QUOTED_HEADING.fullmatch(entry)
    if not match:
        return None
    return Stat(match[1], match[2].strip())


def split_marked(entry: str) -> Stat | None:
    """Splits where a colon, an equals sign or a final number shows the value to start, if one does."""
    match = re.fullmatch(r"([^:=]*)[:=](.*)", entry) or _ENDS_IN_NUMBER.fullmatch(entry)
    if not match:
        return None
    return Stat(match[1].strip(), match[2].strip())


def split_last_word(entry: str) -> Stat:
    """Takes the last word for the value. An entry of one word has an empty value."""
    match = re.fullmatch(r"(.+?) ((?:[+-] )?[^ ]+)", entry)
    if not match:
        return Stat(entry, "")
    return Stat(match[1], match[2])


def split_formula(entry: str) -> Stat:
    """Splits an entry whose value may be a formula.

    With nothing to mark the value, the name is one word, as in `Feint Combat + 2`.
    """
    marked = split_marked(entry)
    if marked and "+" not in marked.heading:
        is_cut_in_formula = not re.search("[:=]", entry) and _ENDS_IN_OPERATOR.search(marked.heading)
        if not is_cut_in_formula:
            return marked
    name_start = 0
    keyword = _TAKES_FORMULA.match(entry)
    if keyword and entry[keyword.end()].isalpha():
        name_start = keyword.end()
    name, _, value = entry[name_start:].partition(" ")
    return Stat(entry[:name_start] + name, value)


def _has_mark_before_value(entry: str) -> bool:
    """Tells whether it has a colon or an equals sign, other than in dice such as `6d10>=8`."""
    mark = re.search("[:=]", entry)
    if not mark:
        return False
    word_before = entry[: mark.start()].rpartition(" ")[2]
    return mark[0] == ":" or not DICE.search(word_before)


def _cut_ending(entry: str) -> tuple[str, str]:
    """Cuts off the clauses, `each turn` or `recovers` after the value. The ending is empty if it has none."""
    start, rate = cut_at_recovers(entry)
    if start and rate is not None:
        return start, entry[len(start) :]
    for clause in CLAUSE_WORD.finditer(entry):
        start = entry[: clause.start()].rstrip()
        if DICE.search(start) or _WEAPON_WITH_NUMBER.fullmatch(start):
            return start, entry[len(start) :]
    start, usual = cut_at_with(entry)
    if usual is not None and re.search("[ +-][0-9]+$", start):
        return start, f" with {usual}"
    refilling = EACH_TURN.fullmatch(entry)
    if refilling and not EACH_TURN.fullmatch(refilling[1]):
        return refilling[1], entry[refilling.end(1) :]
    return entry, ""


def _split_at_dice(entry: str) -> Stat | None:
    """Splits before the first dice, or before the sum that they are a part of."""
    words = entry.split(" ")
    for start in range(1, len(words)):
        if DICE.search(words[start]):
            break
    else:
        return None
    if start > 1 and words[start - 1].isdigit() and words[start][0] in "dD":  # Pistol 2 d6
        start -= 1
    while start > 2 and words[start - 1] in _OPERATORS:  # Fist Strength + 1d4
        start -= 2
    return Stat(" ".join(words[:start]), " ".join(words[start:]))
