"""Tells the stats that are rolled from those that the rules only read."""

import re

from bot.rules.sheets import Sheet
from bot.text.headings import split_brackets, words_of

_ONLY_READ = re.compile(
    r"""
    cas | combat\ action\ speed
    | initiative (\ bonus|\ modifier)?
    | (?!self\ ) (.+\ )? defen[cs]e (\ pl)?
    | dr | damage\ reduction | armou?r | strike\ value
    | (max\ |maximum\ )? (hp|mp|sp|hit\ points)
    """,
    re.VERBOSE,
)


def is_rolled(name: str, sheet: Sheet) -> bool:
    """Says whether the panel offers a stat as a roll. A command can still roll any of them."""
    if sheet.maximum_of(name):
        return False
    # Either part can be the known one, as in Health (HP).
    return not any(_ONLY_READ.fullmatch(words_of(part)) for part in split_brackets(name))
