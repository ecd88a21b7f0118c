"""Character sheets, and the one grammar in which they are typed, printed and imported."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from bot import limits
from bot.errors import Refusal
from bot.rules.sheets import grammar
from bot.rules.sheets.degree import DegreeSheet
from bot.rules.sheets.effort import EffortSheet
from bot.rules.sheets.flux import FluxSheet
from bot.rules.sheets.grammar import BadStat, Stat
from bot.text.names import fold, pick, quoted, same_name, valid_name

__all__ = ["BadStat", "DegreeSheet", "EffortSheet", "FluxSheet", "Stat"]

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


def with_stats(sheet: Sheet, stats: Sequence[Stat]) -> Sheet:
    """Adds or changes those entries. One bad entry refuses the lot."""
    if len(stats) <= limits.SHEET_ENTRIES:
        sheet = sheet.with_stats(stats)
        if len(sheet.stats()) <= limits.SHEET_ENTRIES:
            return sheet
    raise Refusal(f"A sheet holds at most {limits.SHEET_ENTRIES} entries. Leave some out.")


def with_text(sheet: Sheet, text: str) -> Sheet:
    try:
        entries = grammar.entries(text)[: limits.SHEET_ENTRIES + 1]  # one too many is enough to refuse
        return with_stats(sheet, [sheet.split(entry) for entry in entries])
    except Refusal as refusal:
        raise Refusal(str(refusal), typed=text) from None


def as_text(sheet: Sheet) -> str:
    return "\n".join(sheet.lines())


def without(sheet: Sheet, typed: str) -> Sheet:
    stats = sheet.stats()
    heading = _heading(typed, [stat.heading for stat in stats])
    # Asked outright: without its quality, `with quality A and B` could read as two other entries.
    user = sheet.user_of(heading) if isinstance(sheet, EffortSheet) else None
    if not user:
        try:
            return with_stats(BLANK[sheet.system], [stat for stat in stats if stat.heading != heading])
        except BadStat as bad:
            user = bad.stat.heading
    raise Refusal(f"{user} uses {quoted(heading)}. Change or remove it first.")


def _heading(typed: str, headings: list[str]) -> str:
    """`Picks` is enough for `tool Picks`, and `Sword` for `Sword (Martial)`."""
    if exact := same_name(typed, headings):
        return exact
    wanted = fold(typed)
    keyworded = {f"{keyword} {wanted}" for keyword in grammar.KEYWORDS}
    found = [h for h in headings if fold(h) in keyworded or fold(h.partition(" (")[0]) == wanted]
    return found[0] if len(found) == 1 else pick(typed, found or headings, "entry")
