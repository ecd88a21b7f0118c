"""Next and Back."""

from bot.errors import Refusal
from bot.play import turns
from bot.play.core import fighters, log_read, log_write, rights, unsettled
from bot.play.core.table import Table
from bot.play.fights.tracker import tracker
from bot.play.undo import entries as undo
from bot.records.fights import FightShown, Tracker
from bot.records.views import Undone
from bot.rules import order

_STALE = "The fight has moved on since that card was drawn, so nothing was done. Look at it again."


def next_turn(table: Table, turn_of: int | None = None) -> FightShown:
    """`turn_of` is whose turn the caller means to end, as a tracker showed it."""
    fight, characters = fighters.require_fight(table), fighters.members(table)
    in_order = fighters.in_order(characters.values())
    now = order.whose_turn(fight, in_order)
    if turn_of not in (None, now.id if now else 0):
        raise Refusal(_STALE)
    if now is None or now.npc:
        table.require_gm("end this turn")
    elif not rights.controls(table, characters[now.id]):
        raise Refusal(f"It is {now.name}'s turn, so only its player or a GM can end it.")
    pings = table.state.rules.pings
    if not (passing := order.pass_turn(fight, in_order, now)):
        passed = turns.advance(table, 1)
        return FightShown(tracker(table), passed.logged, passed=passed, pings=pings)
    still_open = unsettled.of_this_turn(table)
    fighters.set_turns(table, characters, passing)
    log_write.set_state(
        table, table.state.replace(fight=fight.replace(last_next=table.campaign.last_number + 1))
    )
    logged = log_write.log(table, "fight_next", gm_only=False)
    return FightShown(tracker(table), logged, unsettled=still_open, pings=pings)


def next_tapped(table: Table, campaign_id: int, step: int, turn_of: int) -> FightShown:
    table.switch_campaign(campaign_id)
    if fighters.require_fight(table).step != step:
        raise Refusal(_STALE)
    return next_turn(table, turn_of)


def back(table: Table, campaign_id: int, step: int) -> tuple[Tracker, Undone]:
    """Undoes the last Next, with its ticks if it ended a round."""
    table.switch_campaign(campaign_id)
    table.require_gm("go back a turn")
    fight = fighters.require_fight(table)
    if fight.step != step:
        raise Refusal(_STALE)
    last_next = log_read.numbered(table, fight.last_next or 0)
    if last_next is None:
        raise Refusal("No turn of this fight has ended here, so there is none to go back to.")
    undone = undo.undo_clicked(table, last_next.id)
    return tracker(table), undone
