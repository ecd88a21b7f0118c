"""A rolled expression, as lines of a card."""

from itertools import groupby

from bot import limits
from bot.rules.expressions import Rolled, RolledDice, RolledPart, StatValue, TermLabel
from bot.text.numbers import signed, unsigned
from bot.ui.pictures.dice_pictures import MOST_SIDES, Look, Part, die
from bot.ui.text import escape


def written(rolled: Rolled) -> str:
    """`4d6kh3 + Strength`, not yet escaped."""
    return "".join(
        _signs(part) if isinstance(part, str) else part.name if isinstance(part, StatValue) else part.text
        for part in rolled.parts
    )


def line(rolled: Rolled) -> str:
    """`4d6kh3 (4, ~~2~~, 4, 5) + Strength (3) = 16`"""
    return f"{_working(rolled, named=True)} = {unsigned(rolled.total)}{_stopped(rolled)}"


def working(rolled: Rolled) -> str:
    """`(4, ~~2~~, 4, 5) + 3 = 16`, to go under what is `written`, which has the labels."""
    return f"{_working(rolled.without_labels(), named=False)} = {unsigned(rolled.total)}{_stopped(rolled)}"


def pictures(rolled: Rolled) -> list[Part]:
    """The `working` with its dice as pictures. Empty if none of them has one."""
    rolled = rolled.without_labels()
    parts: list[Part] = []
    for part in rolled.parts:
        if isinstance(part, RolledDice) and part.faces and not part.fudge and part.sides <= MOST_SIDES:
            dice = [piece for place in range(len(part.faces)) for piece in (" ", *_picture(part, place))][1:]
            parts += ["(", *dice, ")"] if len(part.faces) > 1 and len(rolled.parts) > 1 else dice
        else:
            parts.append(_part(part, named=False))
    if all(isinstance(part, str) for part in parts):
        return []
    return [*parts, f" = {unsigned(rolled.total)}{_stopped(rolled)}"]


def dice_only(rolled: Rolled) -> str:
    """`4 ~~2~~ 4 5 → 16`, for a card too full for the working."""
    faces = [
        (place in term.dropped, _face(term, place))
        for term in rolled.terms
        for place in range(len(term.faces))
    ]
    runs = [
        (dropped, " ".join(face for _, face in run)) for dropped, run in groupby(faces, lambda die: die[0])
    ]
    return " ".join(
        [*(f"~~{run}~~" if dropped else run for dropped, run in runs), "→", unsigned(rolled.total)]
    )


def _working(rolled: Rolled, *, named: bool) -> str:
    return "".join(_part(part, named) for part in rolled.parts)


def _part(part: RolledPart, named: bool) -> str:
    if isinstance(part, TermLabel):
        return escape(part.text)
    if isinstance(part, str):
        return _signs(part)
    if isinstance(part, StatValue):
        if part.value is None:
            return escape(part.name)
        return f"{escape(part.name)} ({unsigned(part.value)})" if named else unsigned(part.value)
    if not part.faces:
        return escape(part.text)
    faces = f"({', '.join(_die(part, place) for place in range(len(part.faces)))})"
    return f"{escape(part.text)} {faces}" if named else faces


def _die(term: RolledDice, place: int) -> str:
    shown = _face(term, place)
    if (changed := dict(term.changed).get(place)) is not None:
        shown += f"→{changed}"
    if place in term.dropped:
        return f"~~{shown}~~"
    return f"**{shown}**" if place in (term.counted or ()) else shown


def _picture(term: RolledDice, place: int) -> list[Part]:
    look: Look = "plain" if term.counted is None else "hit" if place in term.counted else "miss"
    added = place >= len(term.faces) - term.added
    picture = die(term.sides, term.faces[place], "dropped" if place in term.dropped else look, added=added)
    changed = dict(term.changed).get(place)
    return [picture] if changed is None else [picture, f"→{changed}"]


def _face(term: RolledDice, place: int) -> str:
    return signed(term.faces[place] - 2) if term.fudge else str(term.faces[place])


def _signs(text: str) -> str:
    return text.replace("-", "−")


def _stopped(rolled: Rolled) -> str:
    stopped = any(term.stopped for term in rolled.terms)
    return f" (stopped at {limits.ADDED_DICE} added dice)" if stopped else ""
