"""How hurt a character is, in whichever game it plays."""

from collections.abc import Mapping
from typing import Literal, Protocol

from bot.rules.condition import Condition
from bot.rules.fights import degree, effort, flux
from bot.rules.flux import Effect
from bot.rules.pools import AnyReserve
from bot.rules.sheets import Sheet, System
from bot.text.names import value_of

Health = Literal["unhurt", "hurt", "badly hurt", "down"]


class FightRules(Protocol):
    """Lists what each game's module in this package must have."""

    @property
    def VITAL(self) -> str:  # noqa: N802
        """Names the pool or reserve that attacks hurt."""

    @property
    def STATUSES(self) -> tuple[str, ...]:  # noqa: N802
        """Names the statuses that have rules of their own."""

    @property
    def EFFECTS(self) -> tuple[Effect, ...]:  # noqa: N802
        """Names the effects on the dice that an action can give as it gives a status."""

    @property
    def HINDRANCES(self) -> tuple[str, ...]:  # noqa: N802
        """Names the statuses and effects that are bad to have, even with no modifier."""

    @property
    def WOUNDS(self) -> tuple[str, ...]:  # noqa: N802
        """Names the statuses that last until a GM or an action treats them."""

    @property
    def USUAL_ROUNDS(self) -> Mapping[str, int]:  # noqa: N802
        """Gives the rounds that a status lasts in a fight if none are named. This round is the first."""

    @property
    def ENDED_BY_AN_ACTION(self) -> Mapping[str, str]:  # noqa: N802
        """Gives the statuses that a fighter can end by spending an action, each with that action's name."""

    def is_down(self, sheet: Sheet, condition: Condition, *, npc: bool) -> bool: ...

    def reserve_to_heal(self, sheet: Sheet, condition: Condition) -> AnyReserve | None:
        """Returns what an action heals if it names no pool or reserve."""

    def damaged(
        self, sheet: Sheet, condition: Condition, reserve: AnyReserve, amount: int, bleed: int
    ) -> Condition: ...


FIGHT_RULES: dict[System, FightRules] = {"flux": flux, "degree": degree, "effort": effort}


def vital(sheet: Sheet, condition: Condition) -> AnyReserve | None:
    """Returns the pool or reserve that attacks hurt, or None if the sheet lacks it."""
    return condition.reserve_called(sheet, FIGHT_RULES[sheet.system].VITAL)


def is_down(sheet: Sheet, condition: Condition, *, npc: bool) -> bool:
    """Says whether the character is out of the fight, by its own game's rules."""
    return FIGHT_RULES[sheet.system].is_down(sheet, condition, npc=npc)


def damaged(
    sheet: Sheet, condition: Condition, reserve: AnyReserve, amount: int, bleed: int = 0
) -> Condition:
    """Returns the condition after that reserve takes damage, by the rules of the sheet's game."""
    return FIGHT_RULES[sheet.system].damaged(sheet, condition, reserve, amount, bleed)


def health(sheet: Sheet, condition: Condition, *, npc: bool) -> Health:
    """Returns how hurt a character is in a word or two, which is all that players learn of an NPC."""
    if is_down(sheet, condition, npc=npc):
        return "down"
    reserve = vital(sheet, condition)
    if reserve is None or not reserve.hurt:
        return "unhurt"
    if 2 * reserve.lost >= reserve.floor:
        return "badly hurt"
    return "hurt"


def through_armor(weapon_roll: int, numbers: Mapping[str, int]) -> tuple[int, int]:
    """Returns the target's Armor, and the damage that gets past it. Degree and Effort use it."""
    armor = value_of("Armor", numbers) or 0
    return armor, max(0, weapon_roll - armor)
