"""Whole numbers, read as people type them and written as the cards show them."""

import re
import unicodedata

from bot.errors import Refusal
from bot.text.names import DASH, quoted, tidy

_WHOLE = re.compile(r"([+-]?) ?([1-9][0-9]{0,2}(?:[, ][0-9]{3}){1,5}|[0-9]{1,18})(?:\.0+|,00?)?")
_NUMERIC = re.compile(r"[+-]? ?[.,]?[0-9][0-9., ]*")
_THOUSANDS_POINT = re.compile(r"[+-]? ?[1-9][0-9]{0,2}(\.[0-9]{3})+")


def plain(text: str) -> str:
    """Tidy text with ASCII digits and signs, whatever the keyboard made of them."""
    text = tidy(text)
    return text if text.isascii() else DASH.sub("-", tidy(unicodedata.normalize("NFKC", text)))


def number(text: str) -> int | None:
    """The number in `3`, `+3`, `−2`, `3.0` or `1,500`; None if the text is a name instead."""
    text = plain(text)
    if not _NUMERIC.fullmatch(text):
        return None
    if _THOUSANDS_POINT.fullmatch(text):
        raise Refusal(f"The point in {quoted(text)} could mark thousands or a fraction. Leave it out.")
    if not (match := _WHOLE.fullmatch(text)):
        raise Refusal(f"{quoted(text)} is not a whole number of a size I can use.")
    return int(match[1] + re.sub("[, ]", "", match[2]))


def within(value: int, low: int, high: int, what: str) -> int:
    if not low <= value <= high:
        show = signed if low < 0 else unsigned
        raise Refusal(f"{what} must be from {show(low)} to {show(high)}, not {show(value)}.")
    return value


def number_within(text: str, low: int, high: int, what: str) -> int:
    if (value := number(text)) is None:
        raise Refusal(f"{what} needs a whole number, not {quoted(text)}.")
    return within(value, low, high, what)


def unsigned(value: int) -> str:
    return f"{value:,}".replace("-", "−")


def signed(value: int) -> str:
    return f"+{value:,}" if value > 0 else unsigned(value)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def percent(chance: float) -> str:
    """To one decimal, and 0% or 100% only when that is exact."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance >= 0.9995 else f"{chance:.1%}"
