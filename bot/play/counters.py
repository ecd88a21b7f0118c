"""Changes counters: a character's, such as XP, and those that the campaign shares."""

import re
from collections.abc import Mapping

from bot import limits
from bot.errors import Refusal
from bot.play.core import groups, log_write, lookup, rights, state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.log import LogEntry
from bot.rules.condition import with_added
from bot.rules.pools import MAX_AMOUNT
from bot.rules.sheets.actions import Cost
from bot.text.names import did_you_mean, fold, quoted, same_name, valid_name, value_of
from bot.text.numbers import number_within, plain, within

_AMOUNT_FIRST = re.compile(r"(?P<amount>[0-9][0-9,]*) ?(?P<name>[^0-9, ].*)")
_NAME_FIRST = re.compile(r"(?P<name>.*[^0-9, :]):? (?P<amount>[0-9][0-9,]*)")


def add_to_counter(table: Table, name: str, amount: int, who: str | None) -> LogEntry:
    """Adds an amount to a counter of each character in `who`, or of the caller's usual character."""
    name = valid_name(name)
    if who and fold(who):
        characters = groups.named(table, who)
    else:
        _require_not_shared(table, name)
        characters = [lookup.find(table, None)]
    for character in characters:
        rights.require_may_change(table, character, "change its counters")
        rights.require_unlocked_here(table, character)
    _check_amount(amount)
    for character in characters:
        _require_no_reserve(character, name)
        _check_counter(character.name, character.condition.counters, name, amount)
        state_write.join(table, character)
        state_write.set_condition(table, character, character.condition.with_counter(name, amount))
    return log_write.log(table, "counter", groups.only_one(characters))


def add_to_shared_counter(table: Table, name: str, amount: int, who: str | None) -> LogEntry:
    """Adds an amount to one of the campaign's own counters."""
    table.require_gm("change a shared counter")
    if who and fold(who):
        raise Refusal("A shared counter is the campaign's, and no character's. Give shared or who, not both.")
    name = valid_name(name)
    _check_amount(amount)
    counters = table.state.counters
    _check_counter(table.campaign.name, counters, name, amount, kind="campaign")
    state_write.set_state(table, table.state.replace(counters=with_added(counters, name, amount)))
    return log_write.log(table, "counter")


def read_price(text: str) -> Cost:
    """Reads a price such as `10 XP`."""
    text = plain(text)
    match = _AMOUNT_FIRST.fullmatch(text) or _NAME_FIRST.fullmatch(text)
    if not match:
        raise Refusal(f"pay takes an amount and a counter, such as 10 XP, not {quoted(text)}.")
    return Cost(amount=number_within(match["amount"], 1, MAX_AMOUNT, "The amount to pay"), name=match["name"])


def pay(table: Table, character: Character, price: Cost) -> None:
    """Takes a price from one of the character's counters, and refuses if it has too little."""
    rights.require_may_change(table, character, "spend its counters")
    _require_no_reserve(character, price.name)
    counters = character.condition.counters
    name = same_name(price.name, counters)
    if name is None:
        hint = did_you_mean(price.name, list(counters)) or " /counter gives it some."
        raise Refusal(f"{character.name} has no {quoted(price.name)} to pay with.{hint}")
    if counters[name] < price.amount:
        raise Refusal(
            f"{character.name} has only {counters[name]:,} {name}, and that costs {price.amount:,}."
        )
    state_write.set_condition(table, character, character.condition.with_counter(name, -price.amount))


def _require_not_shared(table: Table, name: str) -> None:
    """Refuses to begin a character's counter that has a shared one's name, which is likelier a slip."""
    shared = same_name(name, table.state.counters)
    if shared is None:
        return
    if not any(character.condition.counter(name) for character in lookup.candidates(table, None)):
        raise Refusal(
            f"{shared} is a shared counter. A GM changes it with shared set to True. "
            "For a character's own of that name, give who."
        )


def _check_amount(amount: int) -> None:
    within(amount, -MAX_AMOUNT, MAX_AMOUNT, "amount")
    if amount == 0:
        raise Refusal("An amount of 0 changes nothing. Give one to add, or a negative one to take away.")


def _require_no_reserve(character: Character, name: str) -> None:
    """Refuses the name of a pool or a reserve, unless the character has a counter of that name too."""
    condition = character.condition
    reserve = condition.reserve_called(character.row.sheet, name)
    if reserve and not condition.counter(name):
        raise Refusal(
            f"{reserve.name} is on {character.name}'s sheet, and is no counter. "
            "Use /reserve damage and /reserve heal for it."
        )


def _check_counter(
    holder: str, counters: Mapping[str, int], name: str, amount: int, *, kind: str = "character"
) -> None:
    """Refuses an amount that takes a counter out of range, and a new counter that there is no room for."""
    value = value_of(name, counters) or 0
    if not 0 <= value + amount <= MAX_AMOUNT:
        raise Refusal(
            f"{holder} has {value:,} of {quoted(name)}. Give an amount that leaves from 0 to {MAX_AMOUNT:,}."
        )
    if value == 0 and len(counters) >= limits.COUNTERS:
        raise Refusal(f"A {kind} has at most {limits.COUNTERS} counters. Take one down to 0 first.")
