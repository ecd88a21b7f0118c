"""The Power Level on each side of a Flux contest: a number, a name, or an expression of them."""

import re
from collections.abc import Iterable, Sequence

from bot.errors import Refusal
from bot.play.core import rolls
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.rolls import Named
from bot.rules import expressions
from bot.rules.expressions import Expression, UnknownStat
from bot.rules.flux import MAX_POWER
from bot.rules.sheets import FluxSheet
from bot.text.names import UnknownName, fold, named, pick, quoted, starting_with
from bot.text.numbers import number, within

_TIMES = re.compile(r"(?<=[0-9)]) ?x(?= ?[-0-9(])", re.IGNORECASE)


def names_a_stat(typed: str) -> bool:
    """Anything else has a digit, and no letter but an `x` that multiplies."""
    return any(map(str.isalpha, _TIMES.sub("", typed))) or not any(map(str.isdigit, typed))


def constant(typed: str, what: str = "A Power Level") -> int:
    """A number, or arithmetic on numbers."""
    if (level := number(typed)) is None:
        if names_a_stat(typed):
            raise Refusal(f"{what} needs a whole number, not {quoted(typed)}.")
        level = expressions.value(expressions.parse(typed, dice=False), {})
    return within(level, 0, MAX_POWER, what)


def power(table: Table, typed: str, character: Character | None) -> Named:
    """Any names in it are that character's."""
    levels = character.sheet(FluxSheet).levels() if character else {}
    own_name = character and not _secret(table, character) and named(typed, levels)  # such as 2x4
    if not (own_name or names_a_stat(typed)):
        return Named(value=constant(typed))
    if character is None:
        raise Refusal(f"{quoted(typed)} is a name, so it needs a character. Add a target, or give a number.")
    if _secret(table, character):
        name = _one_name(typed, levels, character)
        return Named(name=name, value=levels[name])
    expression = _read(typed, list(levels), f"Power Level on {character.name}'s sheet")
    level = within(expressions.value(expression, levels), -MAX_POWER, MAX_POWER, "A Power Level")
    return Named(name=expression.text, value=level)


def usual(table: Table, name: str, character: Character, option: str | None = "against") -> Named:
    """The stat for an option that was left out. Nobody typed it, so it is no prefix of another."""
    levels = character.sheet(FluxSheet).levels()
    if len(found := named(name, levels)) == 1:
        return Named(name=found[0], value=levels[found[0]])
    if option is None:
        raise Refusal(f"{character.name} has no Power Level called {quoted(name)}. /sheet set adds one.")
    close = [] if _secret(table, character) else starting_with(name, levels)
    advice = "Ask the GM which to give" if _secret(table, character) else "Give another, or a number,"
    raise Refusal(
        f"{character.name} has no Power Level called {quoted(name)}. {advice} in the {option} option"
        + (f", such as {close[0]}." if close else ".")
    )


def asked_of(characters: Iterable[Character], typed: str) -> str:
    """A request's `power`, with each name in full."""
    names = list(dict.fromkeys(name for each in characters for name in each.sheet(FluxSheet).levels()))
    if not names_a_stat(typed):
        return str(constant(typed))
    return _read(typed, names, "Power Level").text


def require_asked(character: Character, asked: str) -> None:
    """A request names its stats in full, so none may be taken as the start of another on this sheet."""
    levels = character.sheet(FluxSheet).levels()
    try:
        if fold(expressions.parse(asked, levels, dice=False).text) == fold(asked):
            return
    except UnknownStat as unknown:
        asked = unknown.name
    rolls.require_named(character, asked, levels)


def _secret(table: Table, character: Character) -> bool:
    return character.npc and not table.is_gm


def _one_name(typed: str, names: Iterable[str], npc: Character) -> str:
    """Arithmetic on an NPC's stat would let a player home in on it. Every miss gets the same words."""
    try:
        return pick(typed, names, "Power Level")
    except Refusal:
        raise Refusal(
            f"{quoted(typed)} matches no one Power Level of {npc.name}. Ask the GM which to use. "
            "Against an NPC, give one name or only numbers."
        ) from None


def _read(typed: str, names: Sequence[str], what: str) -> Expression:
    """A lone name can be shortened to any length, as in every other option."""
    try:
        return expressions.parse(pick(typed, names, what), names, dice=False)
    except UnknownName:
        pass
    try:
        return expressions.parse(typed, names, dice=False)
    except UnknownStat as unknown:
        pick(unknown.name, names, what, "A number works too.")  # refuses in its usual words
        raise
