"""/turn next: a GM passes time, and bleeds and timed effects tick."""

from sqlalchemy import bindparam, select, text

from bot import limits
from bot.errors import Refusal
from bot.play.core import log_read, log_write, lookup, rights
from bot.play.core.character import EXISTS, Character
from bot.play.core.table import Table
from bot.records.log import LogEntry
from bot.records.views import TurnPassed
from bot.rules.flux import Chain
from bot.store.models import WAITING, Entry, SheetRow, Standing
from bot.text.numbers import within

_TOUCHED = (
    select(SheetRow, Standing)
    .join(Standing)
    .where(Standing.campaign_id == bindparam("campaign"), Standing.condition.is_not(None), EXISTS)
    .order_by(Standing.sheet_id)
)
_WAITING = (
    select(Entry)
    .where(Entry.campaign_id == bindparam("campaign"), text(WAITING), Entry.undone_by.is_(None))
    .order_by(Entry.number.desc())  # some are never revealed, and must not crowd out the new
    .limit(10)
)


def next_turn(table: Table, count: int) -> TurnPassed:
    table.require_gm("start the next turn")
    within(count, 1, limits.TURNS_AT_ONCE, "count")
    log_write.set_scene(table, table.scene.but(turn=table.scene.turn + count))
    for character in _touched(table):
        condition = character.condition
        if character.in_party and not condition.away:
            condition = condition.after_turns(character.row.sheet, count)
        log_write.set_condition(table, character, condition.but(chain=Chain()))
    waiting = table.session.scalars(_WAITING, {"campaign": table.campaign.id}).all()
    return TurnPassed(log_write.log(table, "turn"), table.scene.combat, log_read.recall(table, waiting))


def next_turn_after(table: Table, campaign_id: int, turn: int) -> TurnPassed:
    """For the button on a turn's card, which acts only while that is still the turn."""
    table.switch_campaign(campaign_id)
    table.require_gm("start the next turn")
    if table.scene.turn != turn:
        raise Refusal(
            f"That card is from turn {turn}, and it is now turn {table.scene.turn}. "
            "Use the latest card, or /turn next."
        )
    return next_turn(table, 1)


def set_combat(table: Table, on: bool) -> LogEntry:
    table.require_gm("start or end combat")
    if table.scene.combat == on:
        raise Refusal(f"Combat is already {'on. /turn next starts the next round' if on else 'off'}.")
    log_write.set_scene(table, table.scene.but(combat=on))
    for character in _touched(table):
        log_write.set_condition(table, character, character.condition.but(chain=Chain()))
    return log_write.log(table, "combat")


def set_away(table: Table, typed: str | None, away: bool) -> LogEntry:
    table.require_gm("mark a character away or back")
    character = lookup.find(table, typed)
    rights.require_present(table, character)
    if character.condition.away == away:
        state = "already away. The back option returns it" if away else "not away"
        raise Refusal(f"{character.name} is {state}.")
    log_write.set_condition(table, character, character.condition.but(away=away))
    return log_write.log(table, "away", character)


def _touched(table: Table) -> list[Character]:
    """Every character with a condition here, even one that has left the party."""
    return [Character(*row) for row in table.session.execute(_TOUCHED, {"campaign": table.campaign.id})]
