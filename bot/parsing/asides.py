"""Takes brackets and units off a number, in typed text and in files alike."""

import re

_NUMBER = r"[-+−]?[0-9]{1,9}(?:,[0-9]{3})*(?: ?/ ?[0-9]{1,9})?"
_BRACKETS = r"\([^()]+\)|\[[^\[\]]+\]"
_UNITS = (
    "ft|feet|foot|m|meters?|metres?|km|yd|yards?|mi|miles?|cm|squares?|hexes|lbs?|pounds?|kg|"
    "gp|sp|cp|cr|credits?|gold|pts?|points?|xp|hp|years?|yrs?|rounds?|rds|shots?|%"
)
_WITH_ASIDE = re.compile(rf"({_NUMBER}) ?((?:(?:{_UNITS})\.?)? ?(?:{_BRACKETS})?)", re.IGNORECASE)
_REFILLS = re.compile(r"\((?:each|every|per) (?:turn|round)\)", re.IGNORECASE)


def cut_aside(value: str) -> tuple[str, str]:
    """Returns the number in `7 (+2)`, `14 (mail, shield)` or `30 ft`, and what was after it.

    Any other value comes back whole, with nothing after it.
    """
    match = _WITH_ASIDE.fullmatch(value)
    if not match or _REFILLS.fullmatch(match[2]):
        return value, ""
    return match[1], match[2].strip()


def is_unit(word: str) -> bool:
    """Tells whether the word is one that says what a number counts, as `ft` does."""
    return bool(re.fullmatch(_UNITS, word, re.IGNORECASE))
