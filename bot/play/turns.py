"""/turn next: a GM passes time, and bleeds and timed effects tick."""

from bot import limits
from bot.errors import Refusal
from bot.play.core import audiences, fighters, log_write, lookup, rights, unsettled, waiting
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.log import LogEntry
from bot.records.views import TurnPassed
from bot.rules.flux import Chain
from bot.text.numbers import within


def next_turn(table: Table, count: int) -> TurnPassed:
    table.require_gm("start the next turn")
    return advance(table, within(count, 1, limits.TURNS_AT_ONCE, "count"))


def advance(table: Table, count: int) -> TurnPassed:
    """Ticks everything, and in a fight starts the next round. The caller has checked the right to."""
    still_open, fight = unsettled.of_this_turn(table), table.state.fight
    if fight:
        fight = fight.replace(round=fight.round + count, last_next=table.campaign.last_number + 1)
    log_write.set_state(table, table.state.replace(turn=table.state.turn + count, fight=fight))
    for character in _touched(table):
        condition = character.condition
        if character.in_party and not condition.away:
            condition = condition.after_turns(character.row.sheet, count)
        log_write.set_condition(table, character, condition.replace(chain=Chain()))
    first = fighters.begin_round(table, fight) if fight else None
    ping = first.row.owner_id if first and table.state.rules.pings else None
    held = audiences.recall(table, waiting.to_settle(table)) if table.is_gm else []
    logged = log_write.log(table, "turn")
    return TurnPassed(logged, table.state.combat, held, fight.round if fight else None, still_open, ping)


def next_turn_after(table: Table, campaign_id: int, turn: int) -> TurnPassed:
    """For the button on a turn's card, which acts only while that is still the turn."""
    table.switch_campaign(campaign_id)
    table.require_gm("start the next turn")
    if table.state.turn != turn:
        raise Refusal(
            f"That card is from turn {turn}, and it is now turn {table.state.turn}. "
            "Use the latest card, or /turn next."
        )
    return next_turn(table, 1)


def set_combat(table: Table, on: bool) -> LogEntry:
    table.require_gm("start or end combat")
    if table.state.combat == on:
        raise Refusal(f"Combat is already {'on. /turn next starts the next round' if on else 'off'}.")
    log_write.set_state(table, table.state.replace(combat=on))
    for character in _touched(table):
        if not fighters.is_member(table, character):  # a fight goes on counting its members' actions
            log_write.set_condition(table, character, character.condition.replace(chain=Chain()))
    return log_write.log(table, "combat")


def set_away(table: Table, typed: str | None, away: bool) -> LogEntry:
    table.require_gm("mark a character away or back")
    character = lookup.find(table, typed)
    rights.require_may_change(table, character, "mark it away")
    if character.condition.away == away:
        state = "already away. The back option returns it" if away else "not away"
        raise Refusal(f"{character.name} is {state}.")
    log_write.set_condition(table, character, character.condition.replace(away=away))
    return log_write.log(table, "away", character)


def _touched(table: Table) -> list[Character]:
    """Everyone whom a turn could change, even if they have left the party."""
    ids = sorted(sheet_id for sheet_id, now in lookup.conditions(table).items() if now.changes_with_turns)
    characters = lookup.by_ids(table, ids)
    return [characters[sheet_id] for sheet_id in ids if not characters[sheet_id].deleted]
