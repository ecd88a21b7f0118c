"""Character sheets, and the one grammar in which they are typed, printed and imported."""

from typing import Annotated, Literal

from pydantic import Field

from bot.errors import Refusal
from bot.rules.sheets.degree import DegreeSheet
from bot.rules.sheets.effort import EffortSheet
from bot.rules.sheets.entries import Pool, SheetEntry, Stat, Weapon
from bot.rules.sheets.flux import FluxSheet
from bot.text.names import fold, valid_name

__all__ = [
    "DegreeSheet",
    "EffortSheet",
    "FluxSheet",
    "Pool",
    "SheetEntry",
    "Stat",
    "Weapon",
]

System = Literal["flux", "degree", "effort"]
Sheet = Annotated[FluxSheet | DegreeSheet | EffortSheet, Field(discriminator="system")]

BLANK: dict[System, Sheet] = {"flux": FluxSheet(), "degree": DegreeSheet(), "effort": EffortSheet()}
EXAMPLES: dict[System, str] = {
    "flux": "Strength 6, Combat 7, Attack = Combat + Strength, Defense 11, CAS 2",
    "degree": "Strength +3, Agility -2, skill Climbing +1",
    "effort": "talent Skills d10, Lockpicking (Skills) 2d8, quality Agility +2, tool Picks +1",
}
# Typed after a name that an NPC and a player's sheet share.
NPC_MARK, PLAYER_MARK = " (NPC)", " (player)"


def character_name(text: str) -> str:
    name = valid_name(text)
    if fold(name).endswith((NPC_MARK.lower(), PLAYER_MARK)):
        raise Refusal("A name can't end in (NPC) or (player): those tell namesakes apart. Leave it off.")
    return name


def as_text(sheet: Sheet) -> str:
    return "\n".join(sheet.lines())
