"""Tells Discord how long each text option may be, so that a client stops an overlong value as it is typed.

The use cases still enforce the limits, on the text as it arrives: a mention or a server emoji has been
written out by then. So a client must stop only what they would be sure to refuse.
"""

from typing import Any

from discord import AppCommandOptionType, app_commands

from bot import limits
from bot.cogs.runtime.autocomplete import LONGEST_CHOICE
from bot.rules.expressions.parser import MAX_TEXT

_LONGEST_OPTION = 6_000  # that Discord allows
# A client may count an emoji as two, and a letter as two or three if its accents were typed apart.
_UNITS_PER_LETTER = 3

# The most letters that the use cases take, by the option's name. Any other option holds one name.
_MOST_LETTERS = {
    "note": limits.NOTE,
    "reason": limits.NOTE,
    "effects": limits.NOTE,  # which has room for every effect
    "stat": limits.NOTE,  # a name, after its kind
    "dice": MAX_TEXT,
    "roll": MAX_TEXT,
    "power": MAX_TEXT,
    "against": MAX_TEXT,
    "who": limits.CHARACTERS_AT_ONCE * limits.NAME,
    "stats": limits.SHEET_ENTRIES * limits.NAME,
}


def declare_text_lengths(tree: app_commands.CommandTree[Any]) -> None:
    """Gives a `max_length` to every text option that has not declared its own."""
    for command in tree.walk_commands():
        if not isinstance(command, app_commands.Command):
            continue
        # discord.py's public view of an option is read-only, so this writes to its private table.
        for option in command._params.values():
            if option.type is AppCommandOptionType.string and option.max_value is None:
                option.max_value = _max_length(option.display_name)


def _max_length(option_name: str) -> int:
    """Returns room for the option's longest text, and for a choice's label that is sent in its place."""
    units = _MOST_LETTERS.get(option_name, limits.NAME) * _UNITS_PER_LETTER
    return min(max(units, LONGEST_CHOICE), _LONGEST_OPTION)
