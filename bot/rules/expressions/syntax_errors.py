"""Refusals that point at the place in an expression, and show a form that works."""

import re

from bot.errors import Refusal
from bot.text.names import quoted

HOW_TO_ROLL = "Write dice, stats and whole numbers joined by + - * or /, such as 2d6+3 or 4d6kh3."
HOW_TO_SUM = "Write stats and whole numbers joined by + - * or /, such as (Combat + Strength) * 2."

# What people bring from other dice bots, by how the unreadable part starts.
_ADVICE = {
    r"(k|kh|kl|b)(?![^\W\d])": "To keep dice, write kh or kl straight after them, such as 4d6kh3+2.",
    r"(p|[dp][hl])(?![^\W\d])": "To drop dice, write dl or dh straight after them, such as 4d6dl1+2.",
    r"(r|ro|rr|ir)(?![^\W\d])": "To reroll, write 2d6ro1 for once, or 2d6rr<3 for until it is clear.",
    r"!|(e|ie)(?![^\W\d])": "To add dice, write {dice}! for the highest face, or {dice}e>4 for others.",
    r"(mi|ma|min|max)(?![^\W\d])": "For a floor or ceiling on each die, write 4d6mi2 or 4d6ma5.",
    r"[<>=≤≥]|(t|f|cs|cf)(?![^\W\d])": "To count dice, end them with a target, such as 6d10>=8.",
    r"(adv|dis|disadv)(antage)?\b": "Write adv or dis once, after the roll, such as d20+4 adv.",
    r"[0-9]* ?[dwкд] ?[0-9%f]": "Join dice with + as in d20+d4, or drop some as in 4d6dl1.",
    r"[0-9]": "Join a number with + or -, such as d20+4.",
    r"[#;]": "Only /roll takes several rolls, such as 6#4d6dl1 or d20+4; 2d6.",
    r"d\b": "Give the die's sides, such as 2d6.",
    r"\[": "A label goes after its term, in square brackets with no ; inside, such as 1d8 [cold] + 3.",
    r"\(?[^\W\d]": "Join a stat with + or -. Other words go in square brackets, such as 1d8 [cold] + 3.",
}
_LAST_DICE = re.compile(r"[0-9]*d[0-9]+$", re.IGNORECASE)


def unreadable(text: str, at: int, *, dice: bool) -> Refusal:
    """Returns the refusal for text that can't be read from `at` on. `dice` is False for a formula."""
    before = text[:at].strip()
    rest = text[at:]
    how = HOW_TO_ROLL if dice else HOW_TO_SUM
    if not before and not rest:
        return Refusal(f"I can't read an empty sum. {how}")
    if not before:
        return Refusal(f"I can't read {quoted(rest)}. {how}")
    if not rest:
        return Refusal(
            f"I can't read {_quote_end(before)}: it needs {_missing_end(before)} at its end. {how}"
        )
    if dice:
        how = _advice_on_roll(before, rest)
    return Refusal(f"I can't read {quoted(rest)} after {_quote_end(before)}. {how}")


def _quote_end(text: str) -> str:
    """Quotes the text, or only its end if it is long."""
    if len(text) > 40:
        return quoted("…" + text[-39:])
    return quoted(text)


def _missing_end(text: str) -> str:
    """Names what must come next in text that stops too soon."""
    if text.count("(") > text.count(")") and text[-1] not in "+-*×/÷(":
        return "a closing bracket"
    return "a stat or a number"


def _advice_on_roll(before: str, rest: str) -> str:
    """Returns how to write what the unreadable `rest` of a roll seems to mean."""
    for start, advice in _ADVICE.items():
        if re.match(start, rest, re.IGNORECASE):
            return advice.format(dice=_last_dice(before))
    return HOW_TO_ROLL


def _last_dice(text: str) -> str:
    """Returns the plain dice that the text ends with, or else some for an example."""
    match = _LAST_DICE.search(text[-20:])
    if match:
        return match[0]
    return "3d6"
