"""A rest in words: a line for each character that it helped, and why it did nothing for the others."""

from collections.abc import Sequence

from bot.records.changes import ConditionChange
from bot.records.log import Changed
from bot.records.rests import Rest
from bot.rules.pools import AnyReserve
from bot.rules.rest import LeftHurt, why_left_hurt
from bot.ui import conditions, reserves
from bot.ui.text import dotted, escape, name


def title(rest: Rest) -> str:
    if rest.hours is None:
        return "A full rest"
    if rest.hours == 1:
        return "An hour's rest"
    return f"A rest of {rest.hours:,} hours"


def lines(changes: Sequence[Changed]) -> list[str]:
    """Returns the lines of a rest's card, from those of its changes that the reader may see."""
    helped = []
    left_hurt = []
    for who, change in changes:
        if not (who and isinstance(change, ConditionChange)):
            continue
        said = []
        for before, after in change.reserves:
            if before != after:
                said.append(_recovery_line(before, after))
            elif after.hurt:
                left_hurt.append(LeftHurt(who.name, after, change.after.away))
        ended = conditions.changes(change.before, change.after)
        if said or ended:
            helped.append("\n".join([dotted(name(who), *ended), *said]))
    reasons = [escape(sentence) for sentence in why_left_hurt(left_hurt)]
    if helped and reasons:
        return [*helped, "", *reasons]
    return helped or reasons or ["Nothing changed in the party."]


def _recovery_line(before: AnyReserve, after: AnyReserve) -> str:
    return dotted(reserves.line(after), f"{before.lost - after.lost:,} back")
