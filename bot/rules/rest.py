"""What a rest gives back, which is the same in every game."""

from bot.rules.condition import Condition
from bot.rules.pools import AnyReserve
from bot.rules.reserves import Reserve
from bot.rules.sheets import Sheet
from bot.text.names import fold

_HEALED_BY_A_FULL_REST = ("hp", "mp", "sp", "body", "mind", "spirit")


def needs_no_rate(reserve: AnyReserve) -> bool:
    """Says whether a full rest brings it back even without `recovers`, as it does HP and not Ammo."""
    return isinstance(reserve, Reserve) or fold(reserve.name) in _HEALED_BY_A_FULL_REST


def rested(sheet: Sheet, condition: Condition, *, hours: int | None, recovery: int) -> Condition:
    """Returns the condition after that many hours of rest, or for None after a full rest.

    `recovery` is what each of Degree's reserves gets back in an hour.
    """
    if condition.losses:
        condition = _with_points_back(sheet, condition, hours, recovery)
    return condition.without_what_is_timed()


def _with_points_back(sheet: Sheet, condition: Condition, hours: int | None, recovery: int) -> Condition:
    rates = sheet.recovery_rates()
    for reserve in condition.reserves(sheet, condition.losses):
        if reserve.bleed:  # any healing would stop the bleed, and a rest does not
            continue
        if sheet.refills(reserve.name):  # an hour holds many turns
            condition = condition.without_loss(reserve.name)
        elif hours is None:
            if needs_no_rate(reserve) or reserve.name in rates:
                condition = condition.without_loss(reserve.name)
        elif isinstance(reserve, Reserve):
            condition = condition.with_reserves([reserve.healed(hours * recovery)])
        elif reserve.name in rates:
            condition = condition.with_reserves([reserve.healed(hours * rates[reserve.name])])
    return condition
