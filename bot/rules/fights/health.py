"""How hurt a character is, in whichever game it plays."""

from collections.abc import Mapping
from typing import Literal, Protocol

from bot.rules.condition import Condition
from bot.rules.fights import degree, effort, flux
from bot.rules.pools import AnyReserve
from bot.rules.sheets import Sheet, System
from bot.text.names import value_of

Health = Literal["unhurt", "hurt", "badly hurt", "down"]


class FightRules(Protocol):
    @property
    def VITAL(self) -> str:  # noqa: N802
        """The pool or reserve that attacks hurt."""

    @property
    def STATUSES(self) -> tuple[str, ...]:  # noqa: N802
        """Those with rules of their own."""

    def is_down(self, sheet: Sheet, condition: Condition, *, npc: bool) -> bool: ...

    def damaged(
        self, sheet: Sheet, condition: Condition, reserve: AnyReserve, amount: int, bleed: int
    ) -> Condition: ...


FIGHT_RULES: dict[System, FightRules] = {"flux": flux, "degree": degree, "effort": effort}


def vital(sheet: Sheet, condition: Condition) -> AnyReserve | None:
    return condition.reserve_called(sheet, FIGHT_RULES[sheet.system].VITAL)


def is_down(sheet: Sheet, condition: Condition, *, npc: bool) -> bool:
    return FIGHT_RULES[sheet.system].is_down(sheet, condition, npc=npc)


def damaged(
    sheet: Sheet, condition: Condition, reserve: AnyReserve, amount: int, bleed: int = 0
) -> Condition:
    return FIGHT_RULES[sheet.system].damaged(sheet, condition, reserve, amount, bleed)


def health(sheet: Sheet, condition: Condition, *, npc: bool) -> Health:
    """All that players learn of an NPC's."""
    if is_down(sheet, condition, npc=npc):
        return "down"
    reserve = vital(sheet, condition)
    if reserve is None or not reserve.hurt:
        return "unhurt"
    return "badly hurt" if 2 * reserve.lost >= reserve.floor else "hurt"


def through_armor(weapon_roll: int, numbers: Mapping[str, int]) -> tuple[int, int]:
    """In Degree and Effort: the Armor, and the damage that gets past it."""
    armor = value_of("Armor", numbers) or 0
    return armor, max(0, weapon_roll - armor)
