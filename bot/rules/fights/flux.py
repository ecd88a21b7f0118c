"""Flux in a fight. `numbers` are a character's stats."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from bot.rules.condition import Condition
from bot.rules.dice import Dice
from bot.rules.flux import Check, Result
from bot.rules.order import Initiative
from bot.rules.pools import AnyReserve
from bot.rules.sheets import Sheet
from bot.text.names import fold, value_of

Wound = Literal["Minor", "Moderate", "Severe"]

VITAL = "HP"
STATUSES = ("Stunned", "Slowed", "Prone", "Off-Balance", "Immobilized", "Poisoned", "Frightened")
INJURING_NET = 3
_HAMPERING = {fold(status) for status in STATUSES[2:]}


class Damage(NamedTuple):
    multiplier: int
    reduction: int
    dealt: int


def initiative(numbers: Mapping[str, int], dice: Dice) -> Initiative:
    face, stat = dice.randint(1, 20), value_of("Initiative", numbers) or 0
    return Initiative(value=face + stat, stat=stat, faces=(face,))


def is_down(sheet: Sheet, condition: Condition, *, npc: bool) -> bool:
    hit_points = condition.reserve_called(sheet, VITAL)
    return hit_points is not None and hit_points.critical


def damaged(sheet: Sheet, condition: Condition, reserve: AnyReserve, amount: int, bleed: int) -> Condition:
    return condition.with_reserves([reserve.damaged(amount, bleed)])


def actions_allowed(cas: int, condition: Condition) -> int:
    return 0 if condition.has("Stunned") else 1 if condition.has("Slowed") else cas


def status_successes(condition: Condition, *, attack: bool) -> dict[str, int]:
    """What each status adds to the net."""
    added = {
        name: status.modifier - (attack and fold(name) in _HAMPERING)
        for name, status in condition.statuses.items()
    }
    return {name: successes for name, successes in added.items() if successes}


def dice_against(condition: Condition) -> int:
    """What an attacker adds to the pool."""
    return int(condition.has("Stunned"))


def damage(weapon_roll: int, check: Check, result: Result, numbers: Mapping[str, int]) -> Damage:
    multiplier = 1 + max(0, result.net - check.terms.need)
    reduction = value_of("DR", numbers)
    if reduction is None:
        reduction = max(0, value_of("Endurance", numbers) or 0) // 5
    return Damage(multiplier, reduction, max(0, weapon_roll * multiplier - reduction))


def injury_is_due(dealt: int, maximum_hp: int, result: Result) -> bool:
    return (dealt > 0 and 4 * dealt >= maximum_hp) or result.net >= INJURING_NET


def injury_power(numbers: Mapping[str, int]) -> int:
    return 2 * (value_of("Endurance", numbers) or 0) + (value_of("Reaction", numbers) or 0)


def wound(check: Check, result: Result) -> Wound | None:
    """From an Injury check."""
    if result.success:
        return None
    short = check.terms.need - result.net
    return "Minor" if short == 1 else "Moderate" if short == 2 else "Severe"
