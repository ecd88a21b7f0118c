"""Reads an entry's value: a number, a formula, a pool's maximum or a weapon's damage.

A function that takes `remarks` adds to it a sentence on anything that it leaves out.
"""

import re
from collections.abc import Iterable

from bot.errors import Refusal
from bot.parsing.grammar import EACH_TURN, OUT_OF, check_length, cut_at_recovers
from bot.rules import expressions
from bot.rules.pools import MAX_AMOUNT
from bot.rules.sheets import Pool, Stat, formulas
from bot.rules.sheets.clauses import NOTHING
from bot.rules.sheets.formulas import Value
from bot.text.names import fold, listed, quoted
from bot.text.numbers import number, unsigned, within

_AN_HOUR = re.compile(r"(?: (?:an|per|each|every) | ?/ ?)(?:hour|hr)$", re.IGNORECASE)
_ANOTHER_PERIOD = re.compile(r" (?:a|per|each|every) (?:turn|round|minute|day|night|rest)$", re.IGNORECASE)


def read_number_or_formula(name: str, text: str) -> Value:
    """Returns the number, or else the text, to be read as a formula once the sheet has all its names."""
    match = OUT_OF.fullmatch(text)
    if match:
        raise Refusal(
            f"That could be {match[1]} divided by {match[2]}, or a pool of {match[2]}. "
            f"Write the result, or pool {name} {match[2]}."
        )
    value = number(text)
    if value is None:
        return text
    return value


def read_pool(name: str, text: str, remarks: list[str], names: Iterable[str] = ()) -> Pool:
    """Reads a value such as `12`, `7/12`, `3 each turn`, `40 recovers 5`, or a formula over those names."""
    text, rate = cut_at_recovers(text, names)
    if not text:
        raise Refusal(f"A new pool needs its maximum first, as in pool {name} 40 recovers {rate}.")
    refilling = EACH_TURN.fullmatch(text)
    if refilling:
        text = refilling[1]
    return Pool(size=_read_maximum(name, text, remarks), refills=bool(refilling), recovers=_read_rate(rate))


def _read_maximum(name: str, text: str, remarks: list[str]) -> Value:
    out_of = OUT_OF.fullmatch(text)
    if out_of:
        left, text = out_of.groups()
        if number(left) != number(text):
            remarks.append(
                f"{name} has a maximum of {text}. The {left} was not kept: what is left "
                "belongs to a campaign, and /reserve damage lowers it."
            )
    size = number(text)
    if size is None:
        return text
    return checked_maximum(size)


def checked_maximum(size: int) -> int:
    """Returns a pool's maximum, and refuses one that is negative."""
    if size < 0:
        raise Refusal(f"A pool's maximum can't be under 0, and this is {unsigned(size)}.")
    return size


def _read_rate(text: str | None) -> Value | None:
    """Reads what follows `recovers`: a number, a formula's text, or `nothing`, which takes the clause off."""
    if text is None or fold(text) == NOTHING:
        return None
    text = _AN_HOUR.sub("", text)
    if _ANOTHER_PERIOD.search(text):
        raise Refusal("After “recovers” comes what an hour of rest gives back, as in recovers 5.")
    rate = number(text)
    if rate is None:
        return text
    return _checked_rate(rate)


def _checked_rate(rate: int) -> int:
    return within(rate, 0, MAX_AMOUNT, "What a pool recovers")


def read_rate_formula(name: str, text: str, names: tuple[str, ...]) -> Value:
    """Works like `read_formula`, for what a pool recovers."""
    try:
        formulas.parsed(text, names)
    except Refusal as refusal:
        raise Refusal(f"After “recovers” comes a number, or a sum of stats. {refusal}") from None
    rate = read_formula(name, text, names)
    if isinstance(rate, int):
        return _checked_rate(rate)
    return rate


def read_formula(name: str, text: str, names: tuple[str, ...]) -> Value:
    """Returns the formula as the sheet stores it, with each of `names` spelt as it is there."""
    _, rate = cut_at_recovers(text, names)
    if rate is not None:
        raise Refusal(f"Only a pool recovers, as in pool Stamina 12 recovers {rate}.")
    try:
        formula = formulas.parsed(text, names)
    except expressions.UnknownStat as unknown:
        if unknown.name == text and len(text) <= 80:
            raise Refusal(f"{unknown} For text, write note {name}: {text}.") from None
        raise Refusal(str(unknown)) from None
    except Refusal:
        if EACH_TURN.fullmatch(text):
            raise Refusal(f"Only a pool refills. Write pool {name} {text}.") from None
        raise
    # It is printed with spaces, and must still read back.
    check_length(Stat(name, formula.text))
    # As text, a lone number would read back as a number, and 6 / 2 as a pool.
    if re.fullmatch("(- )?[0-9]+( / [0-9]+)?", formula.text):
        return expressions.value(formula, {})
    return formula.text


def read_damage(what: str, text: str, names: tuple[str, ...], remarks: list[str]) -> str:
    """Returns dice as the sheet stores them, without labels or trailing words. `what` is "Axe's damage"."""
    try:
        damage = formulas.parsed(text, names, dice=True)
    except Refusal:
        parts = _cut_trailing_words(text, names)
        if not parts:
            raise
        text, words = parts
        remarks.append(f"{quoted(words)} after {what} was left out.")
        damage = formulas.parsed(text, names, dice=True)
    if damage.labels:
        labels = listed(quoted(f"[{label}]") for label in damage.labels)
        remarks.append(f"Left out of {what}, which keeps no labels: {labels}.")
    if damage.names or damage.labels:
        return damage.without_labels().text
    return text


def _cut_trailing_words(text: str, names: tuple[str, ...]) -> tuple[str, str] | None:
    """Cuts `2d6 ballistic` into its dice and its words. Returns None if the words might change the roll."""
    try:
        line = expressions.parse_lines(text, names)[0]
        is_plain = re.fullmatch("[^0-9#;]+", line.note) and text == f"{line.typed} {line.note}"
        # Half a bracket was cut at a comma, and the rest of the damage went with the other half.
        if not is_plain or not _has_whole_brackets(line.note):
            return None
        if expressions.cautions(line) or expressions.not_added(line, names):
            return None
    except Refusal:
        return None
    return line.typed, line.note


def _has_whole_brackets(text: str) -> bool:
    return text.count("(") == text.count(")") and text.count("[") == text.count("]")
