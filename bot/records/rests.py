"""Describes a rest, and says why it left something hurt."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.records.open_detail import OpenDetail
from bot.rules import rest
from bot.rules.pools import AnyReserve
from bot.rules.reserves import Reserve
from bot.text.names import listed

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


class Rest(OpenDetail):
    """Holds how long a rest was."""

    type: Literal["rest"] = "rest"
    hours: int | None  # None for a full rest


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
    if rest.needs_no_rate(reserve):
        return _NO_RATE
    return _NOT_REFILLED
