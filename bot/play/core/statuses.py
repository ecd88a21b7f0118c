"""Makes a status for a character, whether a command, an action or a wound gives it."""

from bot.play.core import fighters
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.rules.condition import Status
from bot.rules.fights.health import FIGHT_RULES
from bot.text.names import same_name


def spelling_for(character: Character, typed: str) -> str | None:
    """Returns the status's name as the character or its game spells it, or None if neither has it."""
    spellings = [*character.condition.statuses, *FIGHT_RULES[character.row.system].STATUSES]
    return same_name(typed, spellings)


def lasting(table: Table, character: Character, name: str, rounds: int | None) -> Status:
    """Returns a status of that many rounds. With none it lasts as its game says, or else until removed."""
    if rounds is not None:
        return Status(rounds=rounds, from_turn=fighters.first_turn_that_counts(table, character))
    usual_rounds = FIGHT_RULES[character.row.system].USUAL_ROUNDS
    if name in usual_rounds and fighters.is_member(table, character):
        return Status(rounds=usual_rounds[name], from_turn=table.state.turn)
    return Status()
