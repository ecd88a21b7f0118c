"""Holds the character sheets of every game, and formats them. `bot.parsing` reads them back."""

from typing import Annotated, Literal

from pydantic import Field

from bot.errors import Refusal
from bot.rules.sheets.actions import Action
from bot.rules.sheets.degree import DegreeSheet
from bot.rules.sheets.effort import EffortSheet
from bot.rules.sheets.entries import Pool, SheetEntry, Stat
from bot.rules.sheets.flux import FluxSheet
from bot.text.names import fold, valid_name

__all__ = ["Action", "DegreeSheet", "EffortSheet", "FluxSheet", "Pool", "SheetEntry", "Stat"]

# A new game is named in these three lines.
System = Literal["flux", "degree", "effort"]
Sheet = Annotated[FluxSheet | DegreeSheet | EffortSheet, Field(discriminator="system")]
BLANK: dict[System, Sheet] = {"flux": FluxSheet(), "degree": DegreeSheet(), "effort": EffortSheet()}

EXAMPLES: dict[System, str] = {system: sheet.EXAMPLE for system, sheet in BLANK.items()}

# Typed after a name that an NPC and a player's sheet share.
NPC_MARK = " (NPC)"
PLAYER_MARK = " (player)"


def character_name(text: str) -> str:
    """Returns the text tidied, and refuses it if it can't be a character's name."""
    name = valid_name(text)
    if fold(name).endswith((NPC_MARK.lower(), PLAYER_MARK)):
        raise Refusal("A name can't end in (NPC) or (player): those tell namesakes apart. Leave it off.")
    return name


def as_text(sheet: Sheet) -> str:
    """Formats the sheet with an entry on each line, in a form that reads back as the same sheet."""
    return "\n".join(sheet.lines())
