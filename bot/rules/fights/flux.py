"""Flux in a fight. `numbers` are a character's stats."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from bot.rules import flux
from bot.rules.condition import Condition
from bot.rules.dice import Dice
from bot.rules.flux import Check, Result
from bot.rules.order import Initiative
from bot.rules.pools import AnyReserve
from bot.rules.sheets import Sheet
from bot.text.names import fold, value_of

Wound = Literal["Minor", "Moderate", "Severe"]

VITAL = "HP"
WOUND_STATUSES: dict[Wound, str] = {
    "Minor": "Minor Wound",
    "Moderate": "Moderate Wound",
    "Severe": "Severe Wound",
}
# The successes that each of these costs its bearer on an attack.
ATTACK_PENALTIES = {
    "Prone": 1, "Off-Balance": 1, "Immobilized": 1, "Poisoned": 1, "Frightened": 1,
    "Minor Wound": 0, "Moderate Wound": 1, "Severe Wound": 2,
}  # fmt: skip
STATUSES = ("Stunned", "Slowed", *ATTACK_PENALTIES)
WOUNDS = tuple(WOUND_STATUSES.values())
EFFECTS = flux.EFFECTS
HINDRANCES = (*STATUSES, "Discordant", "Disrupted", "Tempered", "Balanced")
USUAL_ROUNDS = {"Off-Balance": 1, "Slowed": 1, "Stunned": 2}
ENDED_BY_AN_ACTION = {"Prone": "Stand"}
INJURING_NET = 3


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


def reserve_to_heal(sheet: Sheet, condition: Condition) -> AnyReserve | None:
    """Returns HP, which is what healing goes to."""
    return condition.reserve_called(sheet, VITAL)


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
        if attack:
            successes -= value_of(name, ATTACK_PENALTIES) or 0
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


def injury_is_due(dealt: int, reserve: AnyReserve, result: Result) -> bool:
    """Says whether a hit to that pool needs an Injury check: it took a quarter of the HP, or netted 3."""
    is_heavy = fold(reserve.name) == fold(VITAL) and dealt > 0 and 4 * dealt >= reserve.maximum
    return is_heavy or result.net >= INJURING_NET


def injury_power(numbers: Mapping[str, int], *, hit_against: str | None) -> tuple[str, int]:
    """Returns the formula and the Power Level with which a character resists an injury from such a hit."""
    doubled, added = "Endurance", "Reaction"
    if hit_against and fold(hit_against) == "mental defense":
        doubled, added = "Willpower", "Control"
    level = 2 * (value_of(doubled, numbers) or 0) + (value_of(added, numbers) or 0)
    return f"{doubled} × 2 + {added}", level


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
