"""Effort in a fight."""

from bot.rules.condition import Condition
from bot.rules.order import Initiative
from bot.rules.pools import AnyReserve
from bot.rules.sheets import Sheet
from bot.text.names import fold

VITAL = "Body"
STATUSES = ()
LUCK = "Luck"
VOID = "Void"
DEFENDS_WITH = "Dodge"
# Initiative has three ranks, and no sum.
BEFORE, OPPONENTS, AFTER = 2, 1, 0
_OVERFLOWING = ("body", "mind", "spirit", "luck")


def initiative(*, succeeded: bool) -> Initiative:
    """A player's. A Sacrifice taken at a cost has succeeded."""
    return Initiative(value=BEFORE if succeeded else AFTER, rank=True)


def is_down(sheet: Sheet, condition: Condition, *, npc: bool) -> bool:
    body = condition.reserve_called(sheet, VITAL)
    return npc and body is not None and body.critical


def damaged(sheet: Sheet, condition: Condition, reserve: AnyReserve, amount: int, bleed: int) -> Condition:
    """A blow takes a pool to 0 and no further. The next ones add to Void."""
    if reserve.critical and fold(reserve.name) in _OVERFLOWING:
        return condition.with_counter(VOID, amount)
    return condition.with_reserves([reserve.damaged(amount, bleed)])
