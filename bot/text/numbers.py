"""Reads whole numbers as people type them, and writes them as the cards show them."""

import re
import unicodedata

from bot.errors import Refusal
from bot.text.names import DASH, quoted, tidy

_WHOLE = re.compile(r"([+-]?) ?([1-9][0-9]{0,2}(?:[, ][0-9]{3}){1,5}|[0-9]{1,18})(?:\.0+|,00?)?")
_NUMERIC = re.compile(r"[+-]? ?[.,]?[0-9][0-9., ]*")
_THOUSANDS_POINT = re.compile(r"[+-]? ?[1-9][0-9]{0,2}(\.[0-9]{3})+")


def plain(text: str) -> str:
    """Returns the text tidied, with ASCII digits and signs whatever the keyboard made of them."""
    text = tidy(text)
    if text.isascii():
        return text
    return DASH.sub("-", tidy(unicodedata.normalize("NFKC", text)))


def number(text: str) -> int | None:
    """Returns the number in `3`, `+3`, `−2`, `3.0` or `1,500`, or None if the text is a name instead."""
    text = plain(text)
    if not _NUMERIC.fullmatch(text):
        return None
    if _THOUSANDS_POINT.fullmatch(text):
        raise Refusal(f"The point in {quoted(text)} could mark thousands or a fraction. Leave it out.")
    match = _WHOLE.fullmatch(text)
    if not match:
        raise Refusal(f"{quoted(text)} is not a whole number of a size I can use.")
    sign, digits = match.groups()
    return int(sign + re.sub("[, ]", "", digits))


def within(value: int, low: int, high: int, what: str) -> int:
    """Returns the value, and refuses one outside that range. `what` starts the refusal."""
    if not low <= value <= high:
        show = signed if low < 0 else unsigned
        raise Refusal(f"{what} must be from {show(low)} to {show(high)}, not {show(value)}.")
    return value


def number_within(text: str, low: int, high: int, what: str) -> int:
    """Reads a number in that range, and refuses any other text. `what` starts the refusal."""
    value = number(text)
    if value is None:
        raise Refusal(f"{what} needs a whole number, not {quoted(text)}.")
    return within(value, low, high, what)


def unsigned(value: int) -> str:
    """Writes a number with no plus sign, as in `1,500` and `−2`."""
    return f"{value:,}".replace("-", "−")


def signed(value: int) -> str:
    """Writes a modifier, as in `+3`, `0` and `−2`."""
    if value > 0:
        return f"+{value:,}"
    return unsigned(value)


def counted(count: int, one: str, many: str = "") -> str:
    """Writes a count with its noun, as in `1 sheet` and `2 sheets`. `many` is for an irregular plural."""
    if count == 1:
        return f"1 {one}"
    plural = many or f"{one}s"
    return f"{count:,} {plural}"


def percent(chance: float) -> str:
    """Writes a chance to one decimal, and as 0% or 100% only when that is exact."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.0005:
        return "<0.1%"
    if chance >= 0.9995:
        return ">99.9%"
    return f"{chance:.1%}"
