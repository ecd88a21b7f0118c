"""A rolled expression, as lines of a card."""

from itertools import groupby
from operator import itemgetter

from bot import limits
from bot.rules.expressions import Rolled, RolledDice, RolledPart, StatValue
from bot.rules.expressions.results import part_text
from bot.text.numbers import signed, unsigned
from bot.ui.pictures.dice_pictures import MOST_SIDES, Look, Part, die
from bot.ui.text import escape


def written(rolled: Rolled) -> str:
    """Returns what was rolled, not yet escaped: `4d6kh3 + Strength`."""
    text = ""
    for part in rolled.parts:
        if isinstance(part, str):
            text += _with_minus_signs(part)
        else:
            text += part_text(part)
    return text


def line(rolled: Rolled) -> str:
    """Returns the whole roll on one line: `4d6kh3 (4, ~~2~~, 4, 5) + Strength (3) = 16`."""
    parts = [_part_working(part, named=True) for part in rolled.parts]
    return "".join(parts) + _equals_total(rolled)


def working(rolled: Rolled) -> str:
    """Returns only the numbers, `(4, ~~2~~, 4, 5) + 3 = 16`, to go under `written`, which has the labels."""
    parts = [_part_working(part, named=False) for part in rolled.without_labels().parts]
    return "".join(parts) + _equals_total(rolled)


def pictures(rolled: Rolled) -> list[Part]:
    """Returns the `working` with its dice as pictures, or nothing if none of them has one."""
    rolled = rolled.without_labels()
    parts: list[Part] = []
    for part in rolled.parts:
        if not isinstance(part, RolledDice) or not _has_pictures(part):
            parts.append(_part_working(part, named=False))
        elif len(part.faces) > 1 and len(rolled.parts) > 1:
            parts += ["(", *_term_pictures(part), ")"]
        else:
            parts += _term_pictures(part)
    if all(isinstance(part, str) for part in parts):
        return []
    return [*parts, _equals_total(rolled)]


def dice_only(rolled: Rolled) -> str:
    """Returns the faces and the total, `4 ~~2~~ 4 5 → 16`, for a card too full for the working."""
    dice: list[tuple[bool, str]] = []  # whether each was dropped, and its face
    for term in rolled.terms:
        dice += [(place in term.dropped, _face_text(term, place)) for place in range(len(term.faces))]
    runs = []
    for is_dropped, run in groupby(dice, key=itemgetter(0)):
        faces = " ".join(face for _, face in run)
        if is_dropped:
            faces = f"~~{faces}~~"
        runs.append(faces)
    return " ".join([*runs, "→", unsigned(rolled.total)])


def _part_working(part: RolledPart, *, named: bool) -> str:
    """Returns a part with its value or faces, after its name if `named`. A secret part has only its name."""
    if isinstance(part, str):
        return _with_minus_signs(part)
    name = escape(part_text(part))
    if isinstance(part, StatValue) and part.value is not None:
        if named:
            return f"{name} ({unsigned(part.value)})"
        return unsigned(part.value)
    if isinstance(part, RolledDice) and part.faces:
        faces = ", ".join(_die_text(part, place) for place in range(len(part.faces)))
        if named:
            return f"{name} ({faces})"
        return f"({faces})"
    return name


def _die_text(term: RolledDice, place: int) -> str:
    """Returns a die's face, struck out if it was dropped and bold if it reached the target."""
    text = _face_text(term, place)
    changed_to = dict(term.changed).get(place)
    if changed_to is not None:
        text += f"→{changed_to}"
    if place in term.dropped:
        return f"~~{text}~~"
    if term.counted and place in term.counted:
        return f"**{text}**"
    return text


def _has_pictures(term: RolledDice) -> bool:
    return bool(term.faces) and not term.fudge and term.sides <= MOST_SIDES


def _term_pictures(term: RolledDice) -> list[Part]:
    """Returns a picture of each die, with spaces between them."""
    changed = dict(term.changed)
    first_added = len(term.faces) - term.added
    parts: list[Part] = []
    for place, face in enumerate(term.faces):
        if parts:
            parts.append(" ")
        parts.append(die(term.sides, face, _look(term, place), added=place >= first_added))
        if place in changed:
            parts.append(f"→{changed[place]}")
    return parts


def _look(term: RolledDice, place: int) -> Look:
    if place in term.dropped:
        return "dropped"
    if term.counted is None:
        return "plain"
    if place in term.counted:
        return "hit"
    return "miss"


def _face_text(term: RolledDice, place: int) -> str:
    if term.fudge:  # drawn as a d3
        return signed(term.faces[place] - 2)
    return str(term.faces[place])


def _with_minus_signs(text: str) -> str:
    return text.replace("-", "−")


def _equals_total(rolled: Rolled) -> str:
    """Returns ` = 16`, with a remark if the limit on added dice cut the roll short."""
    text = f" = {unsigned(rolled.total)}"
    if any(term.stopped for term in rolled.terms):
        text += f" (stopped at {limits.ADDED_DICE} added dice)"
    return text
