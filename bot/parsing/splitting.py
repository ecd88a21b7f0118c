"""Where the value starts in one typed entry, for the forms that the three games share."""

import re
from collections.abc import Callable

from bot.parsing.grammar import EACH_TURN, OUT_OF, WITH, split_marked
from bot.rules.sheets.entries import Stat
from bot.rules.sheets.headings import DICE, QUOTED

_KEYWORD = "(?:skill|talent|quality|tool|pool|weapon|note|stat)s?"
_QUOTED_HEADING = re.compile(rf"((?:{_KEYWORD} )?{QUOTED})(?:(?=[ :=(+-])|$)(.*)", re.IGNORECASE)
_ENDS_IN_POOL = re.compile(rf"(.*?\S) ({OUT_OF.pattern})")
_ENDS_IN_OPERATOR = re.compile(r"[*×/÷(]$|\S \S+ x$")
_TAKES_FORMULA = re.compile("(?:pool|stat|weapon)s? ", re.IGNORECASE)
_OPERATORS = set("+-*×x/÷")


def split_quoted(entry: str) -> Stat | None:
    match = _QUOTED_HEADING.fullmatch(entry)
    return Stat(match[1], match[2].strip()) if match else None


def split_entry(entry: str, otherwise: Callable[[str], Stat], *, dice: bool = True) -> Stat:
    """`otherwise` takes the game's own forms. With `dice`, they start a value even with no keyword."""
    if stat := split_quoted(entry):
        return stat
    mark = re.search("[:=]", entry)
    if mark and not (mark[0] == "=" and DICE.search(entry[: mark.start()].rpartition(" ")[2])):  # 6d10>=8
        return otherwise(entry)
    first, *usual = WITH.split(entry, maxsplit=1)
    if usual and (DICE.search(first) or re.search("[ +-][0-9]+$", first)):
        heading, value = split_entry(first, otherwise, dice=dice)
        return Stat(heading, f"{value} with {usual[0]}")
    if (match := EACH_TURN.fullmatch(entry)) and not EACH_TURN.fullmatch(match[1]):
        heading, value = split_entry(match[1], otherwise, dice=dice)
        return Stat(heading, value + entry[match.end(1) :])
    if (dice or entry.lower().startswith("weapon")) and (stat := _split_at_dice(entry)):
        return stat
    if match := _ENDS_IN_POOL.fullmatch(entry):
        return Stat(match[1], match[2])
    return split_formula(entry) if _TAKES_FORMULA.match(entry) else otherwise(entry)


def split_formula(entry: str) -> Stat:
    """With nothing to mark the value, the name is one word: `Feint Combat + 2`."""
    marked = split_marked(entry)
    is_cut_short = marked and not re.search("[:=]", entry) and _ENDS_IN_OPERATOR.search(marked.heading)
    if marked and "+" not in marked.heading and not is_cut_short:
        return marked
    keyword = _TAKES_FORMULA.match(entry)
    start = keyword.end() if keyword and entry[keyword.end()].isalpha() else 0
    name, _, value = entry[start:].partition(" ")
    return Stat(entry[:start] + name, value)


def _split_at_dice(entry: str) -> Stat | None:
    words = entry.split(" ")
    at = next((at for at, word in enumerate(words) if at and DICE.search(word)), None)
    if at is None:
        return None
    if at > 1 and words[at - 1].isdigit() and words[at][0] in "dD":  # Pistol 2 d6
        at -= 1
    while at > 2 and words[at - 1] in _OPERATORS:  # Fist Strength + 1d4
        at -= 2
    return Stat(" ".join(words[:at]), " ".join(words[at:]))
