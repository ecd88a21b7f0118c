"""Degree in a fight. `numbers` are a character's stats as they stand now."""

from collections.abc import Mapping

from bot.rules import degree
from bot.rules.condition import Condition
from bot.rules.dice import Dice
from bot.rules.order import Initiative
from bot.rules.pools import AnyReserve
from bot.rules.reserves import Reserve
from bot.rules.sheets import Sheet
from bot.text.names import value_of

VITAL = "Endurance"
STATUSES = ()
EFFECTS = ()
HINDRANCES = ()
WOUNDS = ()
USUAL_ROUNDS: dict[str, int] = {}
ENDED_BY_AN_ACTION: dict[str, str] = {}
ATTACKS_WITH = "Strength"
DEFENDS_WITH = "Agility"
POINTS_A_BLEED = 10


def initiative(numbers: Mapping[str, int], dice: Dice) -> Initiative:
    """Rolls Reflexes + 2d6 − 2d6. It is no test: nothing caps it, and it costs no reserve."""
    reflexes = value_of("Reflexes", numbers) or 0
    result = degree.roll(reflexes, dice)
    return Initiative(value=result.uncapped, stat=reflexes, faces=result.added + result.subtracted)


def is_down(sheet: Sheet, condition: Condition, *, npc: bool) -> bool:
    """Says whether a critical loss of Endurance, Intelligence or Will has left the character unconscious."""
    hurt = condition.hurt_reserves(sheet)
    return any(reserve.critical and reserve.name in degree.UNCONSCIOUS_WITHOUT for reserve in hurt)


def reserve_to_heal(sheet: Sheet, condition: Condition) -> AnyReserve | None:
    """Returns the attribute's reserve that has lost most, or of two such the one that bleeds more."""
    hurt = [reserve for reserve in condition.hurt_reserves(sheet) if isinstance(reserve, Reserve)]
    return max(hurt, key=lambda reserve: (reserve.lost, reserve.bleed), default=None)


def damaged(sheet: Sheet, condition: Condition, reserve: AnyReserve, amount: int, bleed: int) -> Condition:
    """Returns the condition after that reserve takes the damage and the bleed."""
    return condition.with_reserves([reserve.damaged(amount, bleed)])


def bleed_from(dealt: int) -> int:
    """Returns the bleed that one hit opens: 1 for every full ten points that it dealt."""
    return dealt // POINTS_A_BLEED
