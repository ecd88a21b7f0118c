"""The one way to make a roll.

A slash command, the panel, Again, a saved roll and a request each describe a `NewRoll` and call `roll`.
Only a slash command has text to resolve.
"""

from typing import Any

from bot.play import dice
from bot.play.core import rights
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll, TypedRoll
from bot.play.core.table import Table
from bot.play.games import GAMES
from bot.play.games.game import RollCommand
from bot.records.dice import DiceOptions
from bot.records.log import LogEntry
from bot.records.options import RollOptions
from bot.rules.sheets import System


def roll_typed(table: Table, typed: TypedRoll[Any]) -> LogEntry:
    """Makes the roll that a slash command means."""
    return roll(table, _command_of(typed.options).resolve(table, typed))


def roll(table: Table, new_roll: NewRoll[Any]) -> LogEntry:
    """Makes a roll if the caller may, and returns its entry."""
    if new_roll.character:
        rights.require_control(table, new_roll.character, "roll for it")
    _require_sheet_of_its_game(new_roll)
    for target in new_roll.targets:
        rights.require_present(table, target)
    return _command_of(new_roll.options).roll(table, new_roll)


def plan(table: Table, new_roll: NewRoll[Any]) -> object:
    """Returns a roll's plan from the sheets as they are now. It checks no rights and changes nothing.

    Each kind of roll has its own kind of plan.
    """
    _require_sheet_of_its_game(new_roll)
    return _command_of(new_roll.options).plan(table, new_roll)


def usual_roller(table: Table, options: RollOptions) -> Character | None:
    """Returns the caller's character that makes a roll which names none, or None if none is needed."""
    return _command_of(options).usual_roller(table, options)


def system_of(options: RollOptions) -> System | None:
    """Returns the game that a roll belongs to. `/roll` belongs to none."""
    for game in GAMES.values():
        if type(options) in game.commands:
            return game.system
    return None


def _command_of(options: RollOptions) -> RollCommand[Any]:
    if isinstance(options, DiceOptions):
        return dice.COMMAND
    system = system_of(options)
    assert system, f"No game lists {type(options).__name__} among its commands"
    return GAMES[system].commands[type(options)]


def _require_sheet_of_its_game(new_roll: NewRoll[Any]) -> None:
    system = system_of(new_roll.options)
    if system and new_roll.character:
        new_roll.character.require_system(system)
