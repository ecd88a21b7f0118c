"""Changes a character's counters and statuses, which are the same in every game."""

from bot import limits
from bot.errors import Refusal
from bot.play.core import fighters, groups, log_write, lookup, rights, state_write, statuses, unsettled
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games import GAMES
from bot.records.log import LogEntry
from bot.rules.condition import MAX_ROUNDS, MAX_STATUS_MODIFIER, Condition, Status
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
    name, status = _status_to_set(table, character, name, rounds, modifier)
    if not character.condition.has_room_for_status(name):
        raise Refusal(f"A character has at most {limits.STATUSES} statuses. Remove one first.")
    return _log_statuses(table, character, character.condition.with_status(name, status))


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
        raise Refusal(unsettled.down_text(character), subject=character.name)
    spend_action = GAMES[character.row.system].spend_action
    if spend_action:
        spend_action(table, character)
    return _log_statuses(table, character, character.condition.without_status(name))


def _remove_status(table: Table, character: Character, typed: str) -> LogEntry:
    """Takes a status off. A GM does so for nothing, where a player's character may have to act."""
    held = character.condition.statuses
    name = pick(typed, held, f"status on {character.name}", "/sheet show lists its statuses.")
    if name in endings_by_an_action(table, character) and not table.is_gm:
        return end_by_an_action(table, character, name)
    rights.require_unlocked_here(table, character)
    _require_may_replace(table, held[name])
    if same_name(name, FIGHT_RULES[character.row.system].WOUNDS):
        table.require_gm("remove a wound, other than by an action that treats it")
    return _log_statuses(table, character, character.condition.without_status(name))


def _log_statuses(table: Table, character: Character, after: Condition) -> LogEntry:
    state_write.join(table, character)
    state_write.set_condition(table, character, after)
    return log_write.log(table, "status", character)


def _status_to_set(
    table: Table, character: Character, typed: str, rounds: int | None, modifier: int
) -> tuple[str, Status]:
    """Returns a status, under the spelling that the character or its game has for it."""
    name = statuses.spelling_for(character, typed) or valid_name(typed)
    old = character.condition.statuses.get(name)
    _require_may_replace(table, old)
    if old and same_name(name, FIGHT_RULES[character.row.system].WOUNDS):
        table.require_gm("change a wound")
    if rounds is not None:
        within(rounds, 1, MAX_ROUNDS, "rounds")
    within(modifier, -MAX_STATUS_MODIFIER, MAX_STATUS_MODIFIER, "modifier")
    status = statuses.lasting(table, character, name, rounds).replace(modifier=modifier, by_gm=table.is_gm)
    if status == old:
        raise Refusal(f"{character.name} is already {name}, just so. Set remove to True to end it.")
    return name, status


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
