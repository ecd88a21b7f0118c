"""The Power Level on each side of a Flux contest: a number, a name, or a sum of them."""

import re
from collections.abc import Iterable, Sequence

from bot.errors import Refusal
from bot.play.core.character import Character
from bot.play.core.rolls import NotOnSheet
from bot.play.core.table import Table
from bot.records.rolls import Named
from bot.rules import expressions
from bot.rules.expressions import Expression, UnknownStat
from bot.rules.flux import MAX_POWER
from bot.rules.sheets import FluxSheet
from bot.rules.sheets.flux import USUAL_ATTACK
from bot.text.names import UnknownName, named, pick, quoted, same_name, starting_with
from bot.text.numbers import number, within

USUAL_DEFENSE = "Defense"

_TIMES_SIGN = re.compile(r"(?<=[0-9)]) ?x(?= ?[-0-9(])", re.IGNORECASE)


def names_a_stat(typed: str) -> bool:
    """Says whether it is more than arithmetic, which has a digit and no letter but an `x` that multiplies."""
    has_letter = any(letter.isalpha() for letter in _TIMES_SIGN.sub("", typed))
    has_digit = any(letter.isdigit() for letter in typed)
    return has_letter or not has_digit


def read_constant(typed: str, what: str = "A Power Level") -> int:
    """Returns the value of a number, or of arithmetic on numbers."""
    level = number(typed)
    if level is None:
        if names_a_stat(typed):
            raise Refusal(f"{what} needs a whole number, not {quoted(typed)}.")
        level = expressions.value(expressions.parse(typed, dice=False), {})
    return within(level, 0, MAX_POWER, what)


def resolve(table: Table, typed: str | None, character: Character | None) -> str | None:
    """Returns a typed Power Level as a plain number, or with the whole names of that character's stats."""
    if not typed:
        return None
    if character is None:
        if names_a_stat(typed):
            raise _needs_a_character(typed)
        return str(read_constant(typed))
    levels = character.sheet(FluxSheet).levels()
    is_secret = _is_secret(table, character)
    is_own_name = not is_secret and named(typed, levels)  # a stat may be called 2x4
    if not (is_own_name or names_a_stat(typed)):
        return str(read_constant(typed))
    if not is_secret:
        return _parse_typed(typed, list(levels), f"Power Level on {character.name}'s sheet").text
    try:
        return pick(typed, levels, "Power Level")
    except Refusal:
        raise _not_one_name(typed, character) from None


def resolve_for_request(characters: Iterable[Character], typed: str) -> str:
    """Returns a request's Power Level, whose names may be on the sheet of any of those asked."""
    if not names_a_stat(typed):
        return str(read_constant(typed))
    names: dict[str, None] = {}
    for character in characters:
        names |= dict.fromkeys(character.sheet(FluxSheet).levels())
    return _parse_typed(typed, list(names), "Power Level").text


def level_of(table: Table, power: str, character: Character | None) -> Named:
    """Works out a Power Level that has been resolved, from the character's sheet as it is now."""
    plain_number = number(power)
    if plain_number is not None:
        return Named(value=within(plain_number, 0, MAX_POWER, "A Power Level"))
    if character is None:
        raise _needs_a_character(power)
    levels = character.sheet(FluxSheet).levels()
    try:
        expression = expressions.parse_resolved_formula(power, levels)
    except UnknownStat as unknown:
        raise NotOnSheet(character, unknown.name) from None
    if _is_secret(table, character) and not same_name(power, levels):
        raise _not_one_name(power, character)
    level = within(expressions.value(expression, levels), -MAX_POWER, MAX_POWER, "A Power Level")
    return Named(name=expression.text, value=level)


def level_against(
    table: Table, against: str | None, target: Character | None, *, usual: str = USUAL_DEFENSE
) -> Named:
    """Returns the other side's Power Level: what the against option gives, or else the target's `usual`."""
    if against:
        return level_of(table, against, target)
    assert target
    defense = _level_called(usual, target)
    if defense:
        return defense
    lacking = f"{target.name} has no Power Level called {quoted(usual)}."
    if_tapped = f"Choose another target, or have {usual} added to its sheet."
    if _is_secret(table, target):
        raise Refusal(
            lacking,
            if_typed="Ask the GM which to give in the against option.",
            if_tapped=if_tapped,
            option="against",
        )
    close = starting_with(usual, target.sheet(FluxSheet).levels())
    example = f", such as {close[0]}" if close else ""
    raise Refusal(
        lacking,
        if_typed=f"Give another, or a number, in the against option{example}.",
        if_tapped=if_tapped,
        option="against",
    )


def level_of_attack(attacker: Character, name: str | None) -> Named:
    """Returns the Power Level that a weapon names, or else the attacker's Attack."""
    name = name or USUAL_ATTACK
    level = _level_called(name, attacker)
    if level is None:
        raise Refusal(f"{attacker.name} has no Power Level called {quoted(name)}. /sheet set adds one.")
    return level


def is_hidden(table: Table, against: str | None, target: Character | None) -> bool:
    """Says whether the other side's Power Level is kept from players. An NPC's is, unless one typed it."""
    if target is None or not target.npc:
        return False
    is_plain_number = against is not None and number(against) is not None
    return table.is_gm or not is_plain_number


def _level_called(name: str, character: Character) -> Named | None:
    levels = character.sheet(FluxSheet).levels()
    found = named(name, levels)
    if len(found) != 1:
        return None
    return Named(name=found[0], value=levels[found[0]])


def _is_secret(table: Table, character: Character) -> bool:
    """Says whether the caller may not know what is on that sheet."""
    return character.npc and not table.is_gm


def _needs_a_character(power: str) -> Refusal:
    return Refusal(f"{quoted(power)} is a name, so it needs a character. Add a target, or give a number.")


def _not_one_name(power: str, npc: Character) -> Refusal:
    """Words every miss alike. Arithmetic on an NPC's stat would let a player home in on it."""
    return Refusal(
        f"{quoted(power)} matches no one Power Level of {npc.name}. Ask the GM which to use.",
        if_typed="Against an NPC, give one name or only numbers.",
    )


def _parse_typed(typed: str, names: Sequence[str], what: str) -> Expression:
    """Parses a sum of stats. A lone name can be shortened to any length, as in every other option."""
    try:
        return expressions.parse(pick(typed, names, what), names, dice=False)
    except UnknownName:
        pass
    try:
        return expressions.parse(typed, names, dice=False)
    except UnknownStat as unknown:
        pick(unknown.name, names, what, "A number works too.")  # refuses in its usual words
        raise
