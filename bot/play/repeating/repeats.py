"""Runs a `Repeat` through the use case that its command calls.

A command takes the start of a name, and a repeat must not: with `Str` gone from the sheet, it would roll
Strength. So each name is first checked to be on the sheet in full.
"""

from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from bot.errors import Refusal
from bot.play import dice
from bot.play.core import lookup, name_search, rights, rolls
from bot.play.core.character import Character
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.play.games.degree import attacks as degree_fights
from bot.play.games.degree import rolls as degree
from bot.play.games.effort import attacks as effort_fights
from bot.play.games.effort import plans as effort_plans
from bot.play.games.effort import rolls as effort
from bot.play.games.flux import attacks as flux_fights
from bot.play.games.flux import powers as flux_powers
from bot.play.games.flux import rolls as flux
from bot.records.log import LogEntry
from bot.records.repeats import NEVER_REPEATED, Given, Repeat
from bot.rules.sheets import BLANK, DegreeSheet, EffortSheet, System
from bot.text.names import quoted, same_name
from bot.text.numbers import number

Check = Callable[[Character, str], None]


def _among(names: Callable[[Character], Iterable[str]]) -> Check:
    return lambda character, name: rolls.require_named(character, name, names(character))


_LEVEL = flux_powers.require_asked
_WEAPON = _among(lambda character: character.row.sheet.weapons)
_ATTRIBUTE = _among(lambda character: character.sheet(DegreeSheet).all_attributes())
_SKILL = _among(lambda character: character.sheet(DegreeSheet).skills)
_EFFORT = {
    "ability": _among(lambda character: character.sheet(EffortSheet).abilities),
    "category": _among(lambda character: character.sheet(EffortSheet).categories()),
    "quality": _among(lambda character: character.sheet(EffortSheet).qualities),
    "tool": _among(lambda character: character.sheet(EffortSheet).tools),
    "pool": _among(lambda character: (p.name for p in character.condition.reserves(character.row.sheet))),
}
_DEGREE = {"attribute": _ATTRIBUTE, "skill": _SKILL, "weapon": _WEAPON}
_DEGREE_TARGET = {"against": _ATTRIBUTE, "against_skill": _SKILL}


class Command(NamedTuple):
    system: System | None
    use_case: Callable[[Table, Any, RollOptions], LogEntry]
    options: type
    own: dict[str, Check]  # the options that name something on the roller's sheet
    targets: dict[str, Check] = {}  # noqa: RUF012


COMMANDS = {
    "roll": Command(None, dice.roll, dice.Options, {"dice": dice.require_in_full}),
    "flux check": Command("flux", flux.check, flux.Options, {}),
    "flux contest": Command("flux", flux.check, flux.Options, {"power": _LEVEL}, {"against": _LEVEL}),
    "flux attack": Command(
        "flux", flux_fights.attack, flux_fights.AttackOptions, {"weapon": _WEAPON}, {"against": _LEVEL}
    ),
    "degree test": Command("degree", degree.test, degree.Options, _DEGREE),
    "degree contest": Command(
        "degree", degree_fights.contest, degree_fights.ContestOptions, _DEGREE, _DEGREE_TARGET
    ),
    "degree attack": Command(
        "degree", degree_fights.attack, degree_fights.AttackOptions, _DEGREE, _DEGREE_TARGET
    ),
    "effort roll": Command("effort", effort.roll, effort_plans.Options, _EFFORT),
    "effort save": Command("effort", effort.save, effort_plans.Options, _EFFORT),
    "effort attack": Command(
        "effort", effort_fights.attack, effort_fights.AttackOptions, _EFFORT | {"weapon": _WEAPON}
    ),
}


def run(table: Table, repeat: Repeat, character: Character | None = None) -> LogEntry:
    """`character` rolls it in place of the one that it names."""
    command = COMMANDS[repeat.command]
    if not character and repeat.character_id:
        character = _still_here(table, repeat.character_id, "character")
    if character:
        rights.require_control(table, character, "roll for it")
    elif command.system is None:
        character = dice.read(table, dice.Options(str(repeat.options["dice"])))[0]
    elif _names(repeat.options, command.own):
        character = rolls.roller(table, None, command.system)
    target = _still_here(table, repeat.target_id, "target") if repeat.target_id else None
    options = require_fit(repeat, character, target)
    for option, side in (("character", character), ("target", target)):
        if side:
            options[option] = name_search.marked(side.who)
    manner = RollOptions(repeat.note, repeat.visibility, authors=repeat.authors)
    return command.use_case(table, command.options(**options), manner)


def require_fit(repeat: Repeat, character: Character | None, target: Character | None) -> Given:
    """Refuses unless each sheet has all that the roll names. Returns the use case's options."""
    command, options = COMMANDS[repeat.command], dict(repeat.options)
    if character:
        if command.system:
            character.sheet(type(BLANK[command.system]))
        own = _names(options, command.own)
        if "category" in own and "ability" in own:  # it was untrained, and may have been learned since
            if same_name(own.pop("ability"), character.sheet(EffortSheet).abilities):
                del options["category"], own["category"]
            else:
                options["unknown"] = True
        for option, name in own.items():
            command.own[option](character, name)
    if target:
        for option, name in _names(options, command.targets).items():
            try:
                command.targets[option](target, name)
            except Refusal:
                raise Refusal(
                    f"{target.name} has no {name} now. Use /{repeat.command} to say what it resists with."
                ) from None
    return options


def require_readable(repeat: Repeat) -> None:
    """For one from a file, which anyone can edit."""
    if not (command := COMMANDS.get(repeat.command)):
        raise Refusal(f"{quoted(repeat.command)} is no command that can be saved.")
    known = {field.name for field in fields(command.options)}
    known -= {"character", "target", "unknown", "save", *NEVER_REPEATED}
    if strange := repeat.options.keys() - known:
        raise Refusal(f"A saved /{repeat.command} has no option {quoted(min(strange))}.")
    try:
        _reader(repeat.command).validate_json(to_json(repeat.options), strict=True)
    except ValidationError as error:
        raise Refusal(f"Its option {error.errors()[0]['loc'][0]} is missing, or of the wrong kind.") from None
    if repeat.target_id and "target" not in {field.name for field in fields(command.options)}:
        raise Refusal(f"/{repeat.command} takes no target.")


def known_here(table: Table, character: Character | None) -> bool:
    """A hidden NPC is as good as deleted to a player."""
    return bool(character and not character.deleted and (table.is_gm or not character.row.hidden))


def _still_here(table: Table, sheet_id: int, side: str) -> Character:
    character = lookup.by_ids(table, [sheet_id]).get(sheet_id)
    if not (character and known_here(table, character)):
        raise Refusal(f"That roll's {side} is no longer here. Use its command, or /play, to choose another.")
    return character


def _names(options: Given, checks: dict[str, Check]) -> dict[str, str]:
    typed = {option: str(options[option]) for option in checks if option in options}
    return {option: name for option, name in typed.items() if number(name) is None}


@cache
def _reader(command: str) -> TypeAdapter[object]:
    return TypeAdapter(COMMANDS[command].options)
