"""Passes time in a campaign: turns, in which bleeds and timed effects tick, and combat."""

from bot import limits
from bot.errors import Refusal
from bot.play.core import (
    audiences,
    fighters,
    log_write,
    lookup,
    passing,
    state_write,
    unsettled,
    waiting,
)
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import MAX_TURN
from bot.records.log import LogEntry
from bot.records.views import TurnPassed
from bot.rules.flux import Chain
from bot.text.numbers import within


def next_turn(table: Table, count: int) -> TurnPassed:
    """Passes `count` turns for a GM."""
    table.require_gm("start the next turn")
    return advance(table, within(count, 1, limits.TURNS_AT_ONCE, "count"))


def advance(table: Table, count: int) -> TurnPassed:
    """Passes `count` turns, and in a fight starts the next round. It checks no rights."""
    _require_turns_left(table, count)
    still_open = unsettled.of_this_turn(table)
    fight = table.state.fight
    if fight:
        passing.end_the_turn(table, fight)
    for character in _affected_by_turns(table):
        _tick(table, character, count)

    new_round = None
    if fight:
        new_round = fight.round + count
        awaits_initiative = passing.take_new_initiatives(table) and not passing.have_all_rolled(table)
        fight = fight.replace(
            round=new_round, last_next=table.next_number, awaits_initiative=awaits_initiative
        )
    state_write.set_state(table, table.state.replace(turn=table.state.turn + count, fight=fight))
    if fight and not fight.awaits_initiative:
        passing.give_the_turn(table, fight)

    held = []
    if table.is_gm:
        held = audiences.recall(table, waiting.to_settle(table))
    logged = log_write.log(table, "turn")
    return TurnPassed(logged, table.state.combat, waiting=held, round=new_round, unsettled=still_open)


def next_turn_after(table: Table, campaign_id: int, turn: int) -> TurnPassed:
    """Passes one turn for the button on a turn's card, and refuses unless `turn` is still the turn."""
    table.switch_campaign(campaign_id)
    table.require_gm("start the next turn")
    if table.state.turn != turn:
        raise Refusal(
            f"That card is from turn {turn}, and it is now turn {table.state.turn}. "
            "Use the latest card, or /turn next."
        )
    return next_turn(table, 1)


def set_combat(table: Table, on: bool) -> LogEntry:
    """Starts or ends combat, which also ends the chain of everyone who is not in a fight."""
    table.require_gm("start or end combat")
    if on and table.state.combat:
        raise Refusal("Combat is already on. /turn next starts the next round.")
    if not on and not table.state.combat:
        raise Refusal("Combat is already off.")
    state_write.set_state(table, table.state.replace(combat=on))
    for character in _affected_by_turns(table):
        if not fighters.is_member(table, character):  # a fight goes on counting its members' actions
            state_write.set_condition(table, character, character.condition.replace(chain=Chain()))
    return log_write.log(table, "combat")


def _require_turns_left(table: Table, count: int) -> None:
    """Refuses to count past the most that a fight or an export can hold, where an import may have begun."""
    fight = table.state.fight
    if fight and fight.round + count > MAX_TURN:
        raise Refusal(f"A fight has at most {MAX_TURN:,} rounds. A GM can use /fight end and start another.")
    if table.state.turn + count > MAX_TURN:
        raise Refusal(
            f"A campaign has at most {MAX_TURN:,} turns. Export it, and import it with a lower turn."
        )


def _tick(table: Table, character: Character, count: int) -> None:
    """Passes turns for one character. Time stands still for one who is absent, but its chain still ends."""
    condition = character.condition
    if character.in_party and not condition.away:
        condition = condition.after_turns(character.row.sheet, count, now=table.state.turn)
    state_write.set_condition(table, character, condition.replace(chain=Chain()))


def _affected_by_turns(table: Table) -> list[Character]:
    """Returns everyone whom a turn could change, even if they have left the party."""
    conditions = lookup.conditions(table)
    sheet_ids = sorted(sheet_id for sheet_id, condition in conditions.items() if condition.changes_with_turns)
    characters = lookup.by_ids(table, sheet_ids)
    return [characters[sheet_id] for sheet_id in sheet_ids if not characters[sheet_id].is_deleted]
