"""`/roll`, which rolls any dice with the stats of any game's sheet."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from bot.errors import Refusal
from bot.play.core import lookup, rights, rolls
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll, NotOnSheet, TypedRoll
from bot.play.core.table import Table
from bot.play.games.game import RollCommand
from bot.records.dice import DiceLine, DiceOptions, DiceRoll
from bot.records.log import LogEntry
from bot.rules import expressions
from bot.rules.expressions import RollLine, UnknownStat
from bot.rules.expressions.parser import write_lines
from bot.text.names import did_you_mean, fold, listed, quoted, same_name


def resolve(table: Table, typed: TypedRoll[DiceOptions]) -> NewRoll[DiceOptions]:
    """Finds whose roll it is, and writes the dice out with each stat's whole name."""
    character, lines = _read_typed(table, typed.options.dice, typed.character)
    cautions = tuple(expressions.cautions(line) for line in lines)
    return typed.resolved(character, dice=_write_lines(lines), cautions=cautions)


def usual_roller(table: Table, options: DiceOptions) -> Character | None:
    """Returns the caller's character that has the roll's stats, or None if it names no stat."""
    character, _ = _read_typed(table, options.dice, None)
    return character


def plan(table: Table, new_roll: NewRoll[DiceOptions]) -> list[RollLine]:
    """Returns the lines to roll."""
    character = new_roll.character
    if character is None:
        return expressions.parse_lines(new_roll.options.dice)
    try:
        return expressions.parse_lines(new_roll.options.dice, character.numbers, whole_names=True)
    except UnknownStat as unknown:
        raise NotOnSheet(character, unknown.name) from None


def roll(table: Table, new_roll: NewRoll[DiceOptions]) -> LogEntry:
    """Rolls every line, and logs them as one entry."""
    lines = plan(table, new_roll)
    rolls.require_ready_to_roll(table, new_roll)
    character = new_roll.character
    numbers = character.numbers if character else {}
    to_roll = []
    for line in lines:
        to_roll += [line.expression] * line.times
    results = iter(expressions.roll_all(to_roll, numbers, table.dice))

    stats_in_reach = _stats_that_words_could_name(table, character, lines)
    cautions = new_roll.options.cautions or [expressions.cautions(line) for line in lines]
    rolled_lines = []
    for line, its_cautions in zip(lines, cautions, strict=True):
        rolled_line = DiceLine(
            rolls=tuple(islice(results, line.times)),
            note=line.note,
            not_added=expressions.not_added(line, stats_in_reach),
            cautions=its_cautions,
        )
        rolled_lines.append(rolled_line)
    is_npc = character is not None and character.npc
    return rolls.record(
        table, new_roll, DiceRoll(options=new_roll.options, lines=tuple(rolled_lines), npc=is_npc)
    )


COMMAND = RollCommand(resolve=resolve, usual_roller=usual_roller, plan=plan, roll=roll)


def roll_for_a_sheet(
    table: Table, dice_by_stat: Mapping[str, str], *, npc: bool
) -> tuple[dict[str, int], LogEntry]:
    """Rolls the values of a character's stats as one entry: in public, unless they are an NPC's."""
    results = expressions.roll_all(list(map(expressions.parse, dice_by_stat.values())), {}, table.dice)
    by_stat = dict(zip(dice_by_stat, results, strict=True))
    options = DiceOptions(dice=write_lines((1, dice, stat) for stat, dice in dice_by_stat.items()))
    new_roll = NewRoll(options=options, note="for a character's sheet")
    if npc:
        new_roll = NewRoll(options=options, note="for an NPC's sheet", visibility="secret")
    lines = tuple(DiceLine(rolls=(rolled,), note=stat) for stat, rolled in by_stat.items())
    logged = rolls.record(table, new_roll, DiceRoll(options=options, lines=lines, once=True))
    return {stat: rolled.total for stat, rolled in by_stat.items()}, logged


def resolve_to_save(table: Table, typed: str, *, shared: bool) -> DiceOptions:
    """Returns the options of dice that are typed to be saved. A GM's can name the stats of anyone here."""
    numbers = None
    if table.is_gm:
        members = [member for member in lookup.members(table) if not (shared and member.npc)]
        lines = expressions.parse_lines(typed, _stat_names(members + _own_candidates(table)))
    else:
        character, lines = _read_typed(table, typed, None)
        if character:
            numbers = character.numbers
    for line in lines:
        if numbers or not line.expression.names:
            expressions.check(line.expression, numbers or {})
    return DiceOptions(dice=_write_lines(lines))


def _read_typed(table: Table, dice: str, who: str | None) -> tuple[Character | None, list[RollLine]]:
    """Returns whose roll it is, and its lines. With no character named and no stat used, it is nobody's."""
    if who and fold(who):
        character = lookup.find(table, who)
        rights.require_control(table, character, "roll for it")
        return character, _parse_for(table, dice, [character])
    candidates = _own_candidates(table)
    lines = _parse_for(table, dice, candidates)
    used: list[str] = []
    for line in lines:
        used += line.expression.names
    if not used:
        return None, lines
    if len(candidates) == 1:
        return candidates[0], lines
    character = _only_one_with(table, used, candidates)
    return character, expressions.parse_lines(dice, character.numbers)


def _parse_for(table: Table, dice: str, candidates: Sequence[Character]) -> list[RollLine]:
    """Parses typed dice, which may use the stats of any of those characters."""
    names = _stat_names(candidates)
    try:
        return expressions.parse_lines(dice, names)
    except UnknownStat as unknown:
        if _may_be_more(candidates):
            lookup.find(table, None)  # refuses, and asks which character
        if unknown.could_be:
            raise
        raise _no_such_stat(unknown.name, candidates, names) from None


def _only_one_with(table: Table, stats: Sequence[str], candidates: Sequence[Character]) -> Character:
    """Returns the only candidate that has all those stats."""
    fitting = []
    for candidate in candidates:
        if all(same_name(name, candidate.numbers) for name in stats):
            fitting.append(candidate)
    if len(fitting) == 1 and not _may_be_more(candidates):
        return fitting[0]
    return lookup.find(table, None)  # refuses, and asks which character


def _own_candidates(table: Table) -> list[Character]:
    """Returns the caller's usual character, or the first few that it could be. Plain dice never ask which."""
    if not table.in_server:
        return []
    return lookup.candidates(table, None)


def _may_be_more(candidates: Sequence[Character]) -> bool:
    """Says whether the caller has so many sheets that not all of them were read."""
    return len(candidates) > lookup.MOST_LISTED


def _stat_names(characters: Iterable[Character]) -> list[str]:
    """Returns the names of those characters' stats, each once."""
    by_folded_name: dict[str, str] = {}
    for character in characters:
        by_folded_name |= {fold(name): name for name in character.numbers}
    return list(by_folded_name.values())


def _stats_that_words_could_name(
    table: Table, character: Character | None, lines: Sequence[RollLine]
) -> list[str]:
    """Returns the stats to look for in notes and labels, where their typist may think them added."""
    if not any(line.note or line.expression.labels for line in lines):
        return []
    if character:
        return list(character.numbers)
    return _stat_names(_own_candidates(table))


def _write_lines(lines: Iterable[RollLine]) -> str:
    return write_lines((line.times, line.expression.text, line.note) for line in lines)


def _no_such_stat(name: str, candidates: Sequence[Character], names: Sequence[str]) -> Refusal:
    notes = "A note goes after the roll, with no + or - before it: 2d6+3 fire."
    if not candidates:
        return Refusal(
            f"{quoted(name)} is not dice or a number. A stat needs a sheet: give the character option, "
            f"or use /play to make one. {notes}"
        )
    whose = listed((candidate.name for candidate in candidates), "or")
    hint = did_you_mean(name, names) or f" Add it with /sheet set, or give the character option. {notes}"
    return Refusal(f"There is no stat called {quoted(name)} on {whose}'s sheet.{hint}")
