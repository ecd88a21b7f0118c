"""Gathers the keywords of every game, for typed text and files alike. Each sheet declares its own."""

from bot.rules.sheets import BLANK, Sheet
from bot.rules.sheets.entries import MAIN


def own_keywords(sheet: Sheet) -> dict[str, str]:
    """Returns each way to write a keyword that the sheet's game adds to the shared ones, with its kind."""
    return {word: kind for word, kind in sheet.KEYWORDS.items() if sheet.is_own_kind(kind)}


def _gather() -> tuple[list[str], list[str]]:
    """Returns the keywords of all the games in the singular, and then those that are some game's own."""
    every: set[str] = set()
    own: set[str] = set()
    for sheet in BLANK.values():
        every.update(sheet.KEYWORDS.values())
        own.update(own_keywords(sheet).values())
    return sorted(every - {MAIN}), sorted(own)


ALL_KINDS, OWN_KINDS = _gather()
