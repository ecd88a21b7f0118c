"""What a rest gives back, which is the same in every game, and why it leaves something hurt."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.condition import Condition
from bot.rules.pools import AnyReserve
from bot.rules.reserves import Reserve
from bot.rules.sheets import Sheet
from bot.text.names import fold, listed

_HEALED_BY_A_FULL_REST = ("hp", "mp", "sp", "body", "mind", "spirit")

_AWAY = "Away, so not rested: {}."
_BLEEDING = "Still bleeding, so nothing came back: {}. A bleed lasts until it is healed or stabilized."
_NO_RECOVERY = (
    "The house rule recovery is 0, so these need a full rest: {}. /campaign rules gives them an hourly rate."
)
_NO_RATE = "No hourly rate, so these need a full rest: {}. /sheet set gives one, as in HP recovers 5."
_NOT_REFILLED = "A rest does not refill {}."
_MOST_NAMED = 8  # in one sentence


class LeftHurt(NamedTuple):
    """Holds a pool or reserve for which a rest did nothing, and whose it is."""

    character: str
    reserve: AnyReserve
    is_away: bool


def _needs_no_rate(reserve: AnyReserve) -> bool:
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
            if _needs_no_rate(reserve) or reserve.name in rates:
                condition = condition.without_loss(reserve.name)
        elif isinstance(reserve, Reserve):
            condition = condition.with_reserves([reserve.healed(hours * recovery)])
        elif reserve.name in rates:
            condition = condition.with_reserves([reserve.healed(hours * rates[reserve.name])])
    return condition


def why_left_hurt(left_hurt: Iterable[LeftHurt]) -> list[str]:
    """Returns a plain sentence for each cause, which names what it kept from recovering."""
    names: dict[str, list[str]] = {
        cause: [] for cause in (_BLEEDING, _NO_RECOVERY, _NO_RATE, _NOT_REFILLED, _AWAY)
    }
    for one in left_hurt:
        if one.is_away:
            names[_AWAY].append(one.character)
        else:
            names[_cause(one.reserve)].append(f"{one.character}'s {one.reserve.name}")
    sentences = []
    for cause, found in names.items():
        if found:
            sentences.append(cause.format(listed(dict.fromkeys(found), most=_MOST_NAMED)))
    return sentences


def _cause(reserve: AnyReserve) -> str:
    if reserve.bleed:
        return _BLEEDING
    if isinstance(reserve, Reserve):
        return _NO_RECOVERY
    if _needs_no_rate(reserve):
        return _NO_RATE
    return _NOT_REFILLED
