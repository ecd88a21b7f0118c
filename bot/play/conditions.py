"""Changes a character's counters and statuses, which are the same in every game."""

from bot import limits
from bot.errors import Refusal
from bot.play.core import fighters, groups, log_write, lookup, rights, state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games import GAMES
from bot.records.log import LogEntry
from bot.rules.condition import MAX_ROUNDS, MAX_STATUS_MODIFIER, Status
from bot.rules.fights.health import FIGHT_RULES
from bot.rules.pools import MAX_AMOUNT
from bot.text.names import fold, pick, quoted, same_name, valid_name
from bot.text.numbers import within


def add_to_counter(table: Table, name: str, amount: int, who: str | None) -> LogEntry:
    """Adds an amount to a counter of each character in `who`, or of the caller's usual character."""
    name = valid_name(name)
    if who and fold(who):
        characters = groups.named(table, who)
    else:
        characters = [lookup.find(table, None)]
    for character in characters:
        rights.require_may_change(table, character, "change its counters")
        rights.require_unlocked_here(table, character)
    within(amount, -MAX_AMOUNT, MAX_AMOUNT, "amount")
    if amount == 0:
        raise Refusal("An amount of 0 changes nothing. Give one to add, or a negative one to take away.")
    for character in characters:
        _check_counter(character, name, amount)
        state_write.join(table, character)
        state_write.set_condition(table, character, character.condition.with_counter(name, amount))
    if len(characters) == 1:
        return log_write.log(table, "counter", characters[0])
    return log_write.log(table, "counter")


def set_status(
    table: Table, name: str, typed: str | None, rounds: int | None, modifier: int, remove: bool
) -> LogEntry:
    """Sets or removes a status of the character in `typed`."""
    character = lookup.find(table, typed)
    rights.require_may_change(table, character, "change its statuses")
    if remove:
        return _remove_status(table, character, name)
    rights.require_unlocked_here(table, character)
    statuses = _statuses_with(table, character, name, rounds, modifier)
    if len(statuses) > limits.STATUSES:
        raise Refusal(f"A character has at most {limits.STATUSES} statuses. Remove one first.")
    return _log_statuses(table, character, statuses)


def endings_by_an_action(table: Table, character: Character) -> dict[str, str]:
    """Returns each status that the character can end with an action in this fight, and that action's name."""
    endings = {}
    for status, action in FIGHT_RULES[character.row.system].ENDED_BY_AN_ACTION.items():
        name = same_name(status, character.condition.statuses)
        if name and fighters.is_member(table, character):
            endings[name] = action
    return endings


def end_by_an_action(table: Table, character: Character, name: str) -> LogEntry:
    """Spends one of a fighter's actions to end such a status, whoever set it."""
    if character.is_down:
        raise Refusal(f"{character.name} is down, until a GM uses /reserve heal.", subject=character.name)
    spend_action = GAMES[character.row.system].spend_action
    if spend_action:
        spend_action(table, character)
    return _log_statuses(table, character, _statuses_without(character, name))


def _remove_status(table: Table, character: Character, typed: str) -> LogEntry:
    """Takes a status off. A GM does so for nothing, where a player's character may have to act."""
    statuses = character.condition.statuses
    name = pick(typed, statuses, f"status on {character.name}", "/sheet show lists its statuses.")
    if name in endings_by_an_action(table, character) and not table.is_gm:
        return end_by_an_action(table, character, name)
    rights.require_unlocked_here(table, character)
    _require_may_replace(table, statuses[name])
    return _log_statuses(table, character, _statuses_without(character, name))


def _log_statuses(table: Table, character: Character, statuses: dict[str, Status]) -> LogEntry:
    state_write.join(table, character)
    state_write.set_condition(table, character, character.condition.replace(statuses=statuses))
    return log_write.log(table, "status", character)


def _statuses_with(
    table: Table, character: Character, typed: str, rounds: int | None, modifier: int
) -> dict[str, Status]:
    """Returns the character's statuses with one set, under the spelling that it or its game has for that."""
    statuses = character.condition.statuses
    spellings = [*statuses, *FIGHT_RULES[character.row.system].STATUSES]
    name = same_name(typed, spellings) or valid_name(typed)
    _require_may_replace(table, statuses.get(name))
    if rounds is not None:
        within(rounds, 1, MAX_ROUNDS, "rounds")
    within(modifier, -MAX_STATUS_MODIFIER, MAX_STATUS_MODIFIER, "modifier")
    status = _status_with_duration(table, character, name, rounds).replace(
        modifier=modifier, by_gm=table.is_gm
    )
    if status == statuses.get(name):
        raise Refusal(f"{character.name} is already {name}, just so. Set remove to True to end it.")
    return statuses | {name: status}


def _status_with_duration(table: Table, character: Character, name: str, rounds: int | None) -> Status:
    """Returns a status of that many rounds. With none it lasts as its game says, or else until removed."""
    if rounds is not None:
        return Status(rounds=rounds, from_turn=fighters.first_turn_that_counts(table, character))
    usual_rounds = FIGHT_RULES[character.row.system].USUAL_ROUNDS
    if name in usual_rounds and fighters.is_member(table, character):
        return Status(rounds=usual_rounds[name], from_turn=table.state.turn)
    return Status()


def _statuses_without(character: Character, name: str) -> dict[str, Status]:
    statuses = dict(character.condition.statuses)
    del statuses[name]
    return statuses


def _require_may_replace(table: Table, status: Status | None) -> None:
    if status and status.by_gm:
        table.require_gm("remove or replace a status that a GM set")


def _check_counter(character: Character, name: str, amount: int) -> None:
    """Refuses an amount that takes a counter out of range, and a new counter that can't be added."""
    condition = character.condition
    value = condition.counter(name)
    is_new = value == 0
    if is_new:
        reserve = condition.reserve_called(character.row.sheet, name)
        if reserve:
            raise Refusal(
                f"{reserve.name} is on {character.name}'s sheet, and is no counter. "
                "Use /reserve damage and /reserve heal for it."
            )
    if not 0 <= value + amount <= MAX_AMOUNT:
        raise Refusal(
            f"{character.name} has {value:,} of {quoted(name)}. "
            f"Give an amount that leaves from 0 to {MAX_AMOUNT:,}."
        )
    if is_new and len(condition.counters) >= limits.COUNTERS:
        raise Refusal(f"A character has at most {limits.COUNTERS} counters. Take one down to 0 first.")
