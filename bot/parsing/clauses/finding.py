"""Finds where the clauses start in a typed entry, before it is known what the sheet holds."""

import re

from bot.rules.sheets import Stat
from bot.rules.sheets.clauses import CLAUSE_WORD, CLAUSE_WORDS
from bot.text.headings import DICE, QUOTED

_ANY_CLAUSE = "|".join(CLAUSE_WORDS)
# In `Costs + 2` the word is a stat's name.
_STARTS_CLAUSE = re.compile(
    rf"(?<![^ ])(?:{_ANY_CLAUSE})(?![^ ])(?! [-+*×/÷] (?![0-9]*d[0-9]))", re.IGNORECASE
)
# A slip for a clause's word. Straight before a clause it is the end of a name, as in Quick heal.
_SLIP = re.compile(
    rf"(?<= )(?:(?:cost|deal|heal|refill|remove|give|target|vs) (?!(?:{_ANY_CLAUSE})\b)"
    r"|stabili[sz]e\b|stabilises)"
)
_QUOTED_OR_ENDING = re.compile(rf"(?<![^ ]){QUOTED}|(?P<ending> (?:{_ANY_CLAUSE}|to)(?![^ ]))", re.IGNORECASE)
ACTION_KEYWORD = re.compile("action(?: ?: ?| )(?=.)", re.IGNORECASE)
_NAMED_EXACTLY = re.compile(rf"({QUOTED})(?:[ :=]+|$)(.*)")
_MARKED = re.compile(r"([^:=]+?) ?[:=] ?(.*)")
_HOLDS_VALUE = re.compile(rf"{DICE.pattern}|\(| [+-]?[0-9]+$", re.IGNORECASE)


def starts_with_clause(value: str) -> bool:
    return bool(_STARTS_CLAUSE.match(value))


def is_meant_as_clauses(value: str) -> bool:
    """Tells whether the value starts with a clause, or with a slip or dice that clauses follow."""
    if starts_with_clause(value):
        return True
    if _SLIP.match(f" {value}", 1):
        return bool(CLAUSE_WORD.search(value) or DICE.search(value))
    return bool(DICE.match(value)) and has_more_than_with(value)


def has_more_than_with(value: str) -> bool:
    """Tells whether the value has a clause that only an action or a weapon can have."""
    return any(word.lower() != "with" for word in CLAUSE_WORD.findall(value))


def cut_at_clause(value: str) -> tuple[str, str]:
    """Returns a weapon's damage, and the rest from its first clause or `to` on, with the space before it."""
    for match in _QUOTED_OR_ENDING.finditer(value):
        if match["ending"]:
            return value[: match.start()], value[match.start() :]
    return value, ""


def split_action(entry: str) -> Stat | None:
    """Splits an entry such as `action Mend heals 1d8`. Returns None unless a name and a clause follow."""
    keyword = ACTION_KEYWORD.match(entry)
    if not keyword:
        return None
    stat = _split_after_name(entry[keyword.end() :])
    if not stat:
        return None
    return Stat(f"{entry[: len('action')]} {stat.heading}", stat.value)


def split_before_deals(entry: str) -> Stat | None:
    """Splits a weapon whose damage is in a `deals` clause. Returns None for any other entry."""
    first = _STARTS_CLAUSE.search(entry)
    if not first or not re.match(r"weapon [^:=\"“]+ $", entry[: first.start()], re.IGNORECASE):
        return None
    heading = entry[: first.start()].strip()
    value = entry[first.start() :]
    if _HOLDS_VALUE.search(heading) or not re.search("(?:^| )deals [^:=]", value) or ":" in value:
        return None
    return Stat(heading, value)


def _split_after_name(text: str) -> Stat | None:
    exact = _NAMED_EXACTLY.fullmatch(text)
    if exact:
        return Stat(exact[1], exact[2])
    marked = _MARKED.fullmatch(text)
    if marked and starts_with_clause(marked[2]):
        return Stat(marked[1], marked[2])
    first = _STARTS_CLAUSE.search(text, 1)
    if not first:
        return _split_at_slip(text)
    name = text[: first.start()].rstrip(" -")
    # `Action Surge (Skills) 2d8 with Agility` is an ability, and `Action Points = Base Costs` a formula.
    if _HOLDS_VALUE.search(name) and not has_more_than_with(text[first.start() :]):
        return None
    if re.search("[:=]", name) and not DICE.search(name):
        return None
    start = first.start()
    for misplaced in (_SLIP.search(text, 0, first.end()), DICE.search(name)):
        if misplaced and misplaced.start():
            start = min(start, misplaced.start())
    return Stat(text[:start].rstrip(" -:="), text[start:])


def _split_at_slip(text: str) -> Stat | None:
    """Splits text such as `Heal cost 4 MP heal 1d8`, whose every clause has a slip, so that it is refused."""
    slip = _SLIP.search(text)
    if not slip or not DICE.search(text, slip.end()) or _HOLDS_VALUE.search(text[: slip.start()].strip()):
        return None
    return Stat(text[: slip.start()].rstrip(" -:="), text[slip.start() :])
