"""Counters and statuses, which are the same in every game."""

from bot import limits
from bot.errors import Refusal
from bot.play.core import groups, log_write, lookup, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.log import LogEntry
from bot.rules.condition import MAX_ROUNDS, MAX_STATUS_MODIFIER, Status
from bot.rules.fights.health import FIGHT_RULES
from bot.rules.pools import MAX_AMOUNT
from bot.text.names import fold, pick, quoted, same_name, valid_name
from bot.text.numbers import within


def count(table: Table, name: str, amount: int, who: str | None) -> LogEntry:
    name = valid_name(name)
    characters = groups.named(table, who) if who and fold(who) else [lookup.find(table, None)]
    for character in characters:
        _require_may_change(table, character, "change its counters")
    if not within(amount, -MAX_AMOUNT, MAX_AMOUNT, "amount"):
        raise Refusal("An amount of 0 changes nothing. Give one to add, or a negative one to take away.")
    for character in characters:
        _check_counter(character, name, amount)
        log_write.join(table, character)
        log_write.set_condition(table, character, character.condition.with_counter(name, amount))
    return log_write.log(table, "counter", characters[0] if len(characters) == 1 else None)


def set_status(
    table: Table, name: str, typed: str | None, rounds: int | None, modifier: int, remove: bool
) -> LogEntry:
    character = lookup.find(table, typed)
    _require_may_change(table, character, "change its statuses")
    statuses = dict(character.condition.statuses)
    if remove:
        name = pick(name, statuses, f"status on {character.name}", "/sheet show lists its statuses.")
    else:
        spellings = [*statuses, *FIGHT_RULES[character.row.system].STATUSES]
        name = same_name(name, spellings) or valid_name(name)
    if name in statuses and statuses[name].by_gm:
        table.require_gm("remove or replace a status that a GM set")
    if remove:
        del statuses[name]
    else:
        statuses[name] = Status(
            rounds=None if rounds is None else within(rounds, 1, MAX_ROUNDS, "rounds"),
            modifier=within(modifier, -MAX_STATUS_MODIFIER, MAX_STATUS_MODIFIER, "modifier"),
            by_gm=table.is_gm,
        )
    if statuses == character.condition.statuses:
        raise Refusal(f"{character.name} is already {name}, just so. Set remove to True to end it.")
    if len(statuses) > limits.STATUSES:
        raise Refusal(f"A character has at most {limits.STATUSES} statuses. Remove one first.")
    log_write.join(table, character)
    log_write.set_condition(table, character, character.condition.replace(statuses=statuses))
    return log_write.log(table, "status", character)


def _require_may_change(table: Table, character: Character, doing: str) -> None:
    rights.require_may_change(table, character, doing)
    rights.require_unlocked_here(table, character)


def _check_counter(character: Character, name: str, amount: int) -> None:
    condition = character.condition
    held = condition.counter(name)
    if not held and (reserve := condition.reserve_called(character.row.sheet, name)):
        raise Refusal(
            f"{reserve.name} is on {character.name}'s sheet, and is no counter. "
            "Use /reserve damage and /reserve heal for it."
        )
    if not 0 <= held + amount <= MAX_AMOUNT:
        raise Refusal(
            f"{character.name} has {held:,} of {quoted(name)}. "
            f"Give an amount that leaves from 0 to {MAX_AMOUNT:,}."
        )
    if not held and len(condition.counters) >= limits.COUNTERS:
        raise Refusal(f"A character has at most {limits.COUNTERS} counters. Take one down to 0 first.")
