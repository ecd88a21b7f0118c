"""Effort in a fight."""

from bot.rules.condition import Condition
from bot.rules.order import Initiative
from bot.rules.pools import AnyReserve
from bot.rules.sheets import Sheet
from bot.text.names import fold

VITAL = "Body"
STATUSES = ()
EFFECTS = ()
HINDRANCES = ()
WOUNDS = ()
USUAL_ROUNDS: dict[str, int] = {}
ENDED_BY_AN_ACTION: dict[str, str] = {}
LUCK = "Luck"
VOID = "Void"
DEFENDS_WITH = "Dodge"
# Initiative has three ranks, and no sum.
BEFORE = 2
OPPONENTS = 1
AFTER = 0
_OVERFLOW_INTO_VOID = ("body", "mind", "spirit", "luck")


def initiative(*, succeeded: bool) -> Initiative:
    """Ranks a player before the opponents on a success, or else after them.

    A Sacrifice taken at a cost has succeeded.
    """
    if succeeded:
        return Initiative(value=BEFORE, rank=True)
    return Initiative(value=AFTER, rank=True)


def is_down(sheet: Sheet, condition: Condition, *, npc: bool) -> bool:
    """Says whether it is an NPC with no Body left. A player's character is never down."""
    body = condition.reserve_called(sheet, VITAL)
    return npc and body is not None and body.critical


def reserve_to_heal(sheet: Sheet, condition: Condition) -> AnyReserve | None:
    """Returns Body, which is what healing goes to."""
    return condition.reserve_called(sheet, VITAL)


def damaged(sheet: Sheet, condition: Condition, reserve: AnyReserve, amount: int, bleed: int) -> Condition:
    """Returns the condition after a blow, which takes a pool to 0 and no further.

    Once Body, Mind, Spirit or Luck is empty, the next blows to it add to Void.
    """
    if reserve.critical and fold(reserve.name) in _OVERFLOW_INTO_VOID:
        return condition.with_counter(VOID, amount)
    return condition.with_reserves([reserve.damaged(amount, bleed)])
