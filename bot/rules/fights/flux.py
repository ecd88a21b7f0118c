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
# Each of these costs its bearer one success on an attack.
_HAMPERING_STATUSES = ("Prone", "Off-Balance", "Immobilized", "Poisoned", "Frightened")
STATUSES = ("Stunned", "Slowed", *_HAMPERING_STATUSES)
USUAL_ROUNDS = {"Off-Balance": 1, "Slowed": 1, "Stunned": 2}
ENDED_BY_AN_ACTION = {"Prone": "Stand"}
INJURING_NET = 3
_HAMPERING_FOLDED = {fold(status) for status in _HAMPERING_STATUSES}


class Damage(NamedTuple):
    """Holds what a hit deals: the weapon's roll times `multiplier`, less `reduction`."""

    multiplier: int
    reduction: int
    dealt: int


def initiative(numbers: Mapping[str, int], dice: Dice) -> Initiative:
    """Rolls a d20 and adds the Initiative stat."""
    face = dice.randint(1, 20)
    stat = value_of("Initiative", numbers) or 0
    return Initiative(value=face + stat, stat=stat, faces=(face,))


def is_down(sheet: Sheet, condition: Condition, *, npc: bool) -> bool:
    """Says whether the character has HP, and has lost them all."""
    hit_points = condition.reserve_called(sheet, VITAL)
    return hit_points is not None and hit_points.critical


def damaged(sheet: Sheet, condition: Condition, reserve: AnyReserve, amount: int, bleed: int) -> Condition:
    """Returns the condition after that pool takes the damage and the bleed."""
    return condition.with_reserves([reserve.damaged(amount, bleed)])


def actions_allowed(cas: int, condition: Condition) -> int:
    """Returns the most actions in a round: the Combat Action Speed, unless Stunned or Slowed."""
    if condition.has_status("Stunned"):
        return 0
    if condition.has_status("Slowed"):
        return 1
    return cas


def status_successes(condition: Condition, *, attack: bool) -> dict[str, int]:
    """Returns what each status adds to the net, leaving out those that add nothing."""
    added = {}
    for name, status in condition.statuses.items():
        successes = status.modifier
        if attack and fold(name) in _HAMPERING_FOLDED:
            successes -= 1
        if successes:
            added[name] = successes
    return added


def dice_against(condition: Condition) -> int:
    """Returns the dice that an attacker adds to the pool against a target in that condition."""
    if condition.has_status("Stunned"):
        return 1
    return 0


def damage(weapon_roll: int, check: Check, result: Result, numbers: Mapping[str, int]) -> Damage:
    """Returns what a hit deals to a target whose stats are `numbers`.

    The weapon's roll counts once, and once more for each success beyond the need. The target's DR is
    taken off, or a fifth of its Endurance if it has no DR.
    """
    multiplier = 1 + max(0, result.net - check.terms.need)
    reduction = value_of("DR", numbers)
    if reduction is None:
        endurance = value_of("Endurance", numbers) or 0
        reduction = max(0, endurance) // 5
    return Damage(multiplier, reduction, max(0, weapon_roll * multiplier - reduction))


def injury_is_due(dealt: int, maximum_hp: int, result: Result) -> bool:
    """Says whether a hit needs an Injury check: it took a quarter of the HP, or netted 3 or more."""
    return (dealt > 0 and 4 * dealt >= maximum_hp) or result.net >= INJURING_NET


def injury_power(numbers: Mapping[str, int]) -> int:
    """Returns the Power Level with which a character resists an injury."""
    endurance = value_of("Endurance", numbers) or 0
    reaction = value_of("Reaction", numbers) or 0
    return 2 * endurance + reaction


def wound(check: Check, result: Result) -> Wound | None:
    """Returns the wound from an Injury check, by how far it fell short, or None if it succeeded."""
    if result.success:
        return None
    short = check.terms.need - result.net
    if short == 1:
        return "Minor"
    if short == 2:
        return "Moderate"
    return "Severe"
