"""`/roll`, from what was typed to the log."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import Refusal
from bot.play.core import lookup, rights, rolls
from bot.play.core.character import Character
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.records.dice import DiceLine, DiceRoll
from bot.records.log import LogEntry
from bot.rules import expressions
from bot.rules.expressions import RollLine, UnknownStat
from bot.rules.expressions.parser import written_out
from bot.text.names import did_you_mean, fold, listed, quoted, same_name


@dataclass(frozen=True)
class Options:
    dice: str
    character: str | None = None


def roll(table: Table, options: Options, manner: RollOptions) -> LogEntry:
    character, lines, names = read(table, options)
    rolls.check_options(table, manner, character)
    each = [line.expression for line in lines for _ in range(line.times)]
    results = iter(expressions.roll_all(each, character.numbers if character else {}, table.dice))
    rolled = tuple(
        DiceLine(
            rolls=tuple(next(results) for _ in range(line.times)),
            note=line.note,
            not_added=expressions.not_added(line, names),
            cautions=expressions.cautions(line),
        )
        for line in lines
    )
    return rolls.record(
        table, DiceRoll(lines=rolled, npc=bool(character and character.npc)), manner, character
    )


def read(table: Table, options: Options) -> tuple[Character | None, list[RollLine], list[str]]:
    """Whose roll it is, its lines, and the stats in reach. Without a character or a stat it is nobody's."""
    named = options.character and fold(options.character)
    if named:
        candidates = [lookup.find(table, options.character)]
        rights.require_control(table, candidates[0], "roll for it")
    else:
        candidates = _own(table)
    names = list({fold(name): name for each in candidates for name in each.numbers}.values())
    too_many = len(candidates) > lookup.MOST_LISTED  # to have read them all
    try:
        lines = expressions.parse_lines(options.dice, names)
    except UnknownStat as unknown:
        if too_many:
            lookup.find(table, None)  # which asks
        raise unknown if unknown.could_be else _no_such_stat(unknown.name, candidates, names) from None
    used = [name for line in lines for name in line.expression.names]
    if not (named or used):
        return None, lines, names
    if len(candidates) == 1:
        return candidates[0], lines, names
    fitting = [each for each in candidates if all(same_name(name, each.numbers) for name in used)]
    character = fitting[0] if len(fitting) == 1 and not too_many else lookup.find(table, None)  # which asks
    names = list(character.numbers)
    return character, expressions.parse_lines(options.dice, names), names


def in_full(table: Table, typed: str, shared: bool) -> str:
    """A roll to save, with each stat's whole name. A GM's can name the stats of those whom it may be for."""
    if table.is_gm:
        characters = [c for c in lookup.members(table) if not (shared and c.npc)] + _own(table)
        names = list({fold(name): name for each in characters for name in each.numbers}.values())
        lines = expressions.parse_lines(typed, names)
        numbers = None
    else:
        character, lines, _ = read(table, Options(typed))
        numbers = character.numbers if character else None
    for line in lines:
        if numbers or not line.expression.names:
            expressions.check(line.expression, numbers or {})
    return written_out((line.times, line.expression.text, line.note) for line in lines)


def require_in_full(character: Character, saved: str) -> None:
    """No stat of a saved roll may be taken as the start of another on this sheet."""
    try:
        lines = expressions.parse_lines(saved, character.numbers)
    except UnknownStat as unknown:
        rolls.require_named(character, unknown.name, ())
        raise
    for line in lines:
        read_as, typed = fold(line.expression.text), fold(line.typed)
        if any(read_as.count(name) > typed.count(name) for name in map(fold, line.expression.names)):
            raise Refusal(
                f"{character.name}'s sheet lacks a stat of {quoted(saved)}. "
                "Add it with /sheet set, then roll."
            )


def _own(table: Table) -> list[Character]:
    """The caller's usual character, or the first few that it could be. Plain dice must never ask which."""
    return lookup.candidates(table, None) if table.in_server else []


def _no_such_stat(name: str, candidates: Sequence[Character], names: Sequence[str]) -> Refusal:
    notes = "A note goes after the roll, with no + or - before it: 2d6+3 fire."
    if not candidates:
        return Refusal(
            f"{quoted(name)} is not dice or a number. A stat needs a sheet: give the character option, "
            f"or make one with /sheet create. {notes}"
        )
    whose = listed((each.name for each in candidates), "or")
    hint = did_you_mean(name, names) or f" Add it with /sheet set, or give the character option. {notes}"
    return Refusal(f"There is no stat called {quoted(name)} on {whose}'s sheet.{hint}")
