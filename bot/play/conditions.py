"""Changes characters' statuses, which are the same in every game."""

from bot import limits
from bot.errors import Refusal
from bot.play.core import fighters, groups, log_write, rights, state_write, statuses, unsettled
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games import GAMES
from bot.records.log import LogEntry
from bot.rules.condition import MAX_ROUNDS, MAX_STATUS_MODIFIER, Condition, Status
from bot.rules.fights.health import FIGHT_RULES
from bot.text.names import by_fold, listed, pick, same_name, valid_name
from bot.text.numbers import within


def set_status(
    table: Table,
    name: str,
    typed: str | None,
    who: str | None,
    *,
    rounds: int | None,
    modifier: int,
    remove: bool,
) -> LogEntry:
    """Sets or removes a status of the character in `typed`, or of each character in `who`."""
    characters = groups.one_or_several(table, typed, who)
    for character in characters:
        rights.require_may_change(table, character, "change its statuses")
    if remove:
        _remove_status(table, characters, name)
    else:
        for character in characters:
            _give_status(table, character, name, rounds, modifier)
    if not table.unlogged:
        status = statuses.spelling_for(characters[0], name)
        names = listed((character.name for character in characters), most=3)
        verb = "is" if len(characters) == 1 else "are"
        raise Refusal(f"{names} {verb} already {status}, just so. Set remove to True to end it.")
    return log_write.log(table, "status", groups.only_one(characters))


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
    _spend_an_action(table, character)
    _store(table, character, character.condition.without_status(name))
    return log_write.log(table, "status", character)


def _spend_an_action(table: Table, character: Character) -> None:
    if character.is_down:
        raise Refusal(unsettled.down_text(character), subject=character.name)
    spend_action = GAMES[character.row.system].spend_action
    if spend_action:
        spend_action(table, character)


def _remove_status(table: Table, characters: list[Character], typed: str) -> None:
    """Takes a status off those of the characters who have it, and refuses if none has."""
    held = by_fold(name for character in characters for name in character.condition.statuses)
    names = listed((character.name for character in characters), "or", most=3)
    meant = pick(typed, held.values(), f"status on {names}", "/sheet show lists its statuses.")
    for character in characters:
        name = same_name(meant, character.condition.statuses)
        if name:
            _take_status_off(table, character, name)


def _take_status_off(table: Table, character: Character, name: str) -> None:
    """Takes a status off. A GM does so for nothing, where a player's character may have to act."""
    if name in endings_by_an_action(table, character) and not table.is_gm:
        _spend_an_action(table, character)
    else:
        rights.require_unlocked_here(table, character)
        _require_may_replace(table, character.condition.statuses[name])
        if same_name(name, FIGHT_RULES[character.row.system].WOUNDS):
            table.require_gm("remove a wound, other than by an action that treats it")
    _store(table, character, character.condition.without_status(name))


def _give_status(table: Table, character: Character, typed: str, rounds: int | None, modifier: int) -> None:
    """Sets a status, under the spelling that the character or its game has for it."""
    rights.require_unlocked_here(table, character)
    name = statuses.spelling_for(character, typed) or valid_name(typed)
    old = character.condition.statuses.get(name)
    _require_may_replace(table, old)
    if old and same_name(name, FIGHT_RULES[character.row.system].WOUNDS):
        table.require_gm("change a wound")
    if rounds is not None:
        within(rounds, 1, MAX_ROUNDS, "rounds")
    within(modifier, -MAX_STATUS_MODIFIER, MAX_STATUS_MODIFIER, "modifier")
    if not character.condition.has_room_for_status(name):
        raise Refusal(
            f"A character has at most {limits.STATUSES} statuses. Remove one of {character.name}'s."
        )
    status = statuses.lasting(table, character, name, rounds).replace(modifier=modifier, by_gm=table.is_gm)
    _store(table, character, character.condition.with_status(name, status))


def _store(table: Table, character: Character, after: Condition) -> None:
    state_write.join(table, character)
    state_write.set_condition(table, character, after)


def _require_may_replace(table: Table, status: Status | None) -> None:
    if status and status.by_gm:
        table.require_gm("remove or replace a status that a GM set")
