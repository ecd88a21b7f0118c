"""Passing the turn on in a fight, and going back a turn."""

from bot.errors import Refusal
from bot.play import turns
from bot.play.core import fighters, log_read, log_write, rights, state_write, unsettled
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.fights.tracker import NOBODY, tracker
from bot.play.undo.entries import undo_tapped
from bot.records.fights import FightShown, Tracker
from bot.records.views import Undone
from bot.rules import order
from bot.rules.order import Fighter

_STALE = "The fight has moved on since that card was drawn, so nothing was done. Look at it again."


def next_turn(table: Table, *, turn_of: int | None = None) -> FightShown:
    """Ends the acting fighter's turn and begins the next one's, in a new round if nobody is left.

    `turn_of` is the sheet id of the fighter whose turn the caller means to end, as a tracker showed it.
    """
    fight = fighters.require_fight(table)
    members = fighters.members(table)
    in_order = fighters.in_order(members.values())
    acting = order.whose_turn(fight, in_order)
    acting_id = acting.id if acting else NOBODY
    if turn_of is not None and turn_of != acting_id:
        raise Refusal(_STALE)
    _require_may_end_turn(table, acting, members)

    pings = table.state.rules.pings
    last_turns = order.pass_turn(fight, in_order, acting)
    if not last_turns:
        passed = turns.advance(table, 1)
        return FightShown(tracker(table), passed.logged, passed=passed, pings=pings)
    still_open = unsettled.of_this_turn(table)
    fighters.set_turns(table, members, last_turns)
    moved_on = fight.replace(last_next=table.next_number)
    state_write.set_state(table, table.state.replace(fight=moved_on))
    logged = log_write.log(table, "fight_next", gm_only=False)
    return FightShown(tracker(table), logged, unsettled=still_open, pings=pings)


def next_tapped(table: Table, campaign_id: int, step: int, turn_of: int) -> FightShown:
    """Ends the turn that a card showed, and refuses if the fight has moved on since."""
    table.switch_campaign(campaign_id)
    fight = fighters.require_fight(table)
    if fight.step != step:
        raise Refusal(_STALE)
    return next_turn(table, turn_of=turn_of)


def back(table: Table, campaign_id: int, step: int) -> tuple[Tracker, Undone]:
    """Undoes the last Next, with its ticks if it ended a round."""
    table.switch_campaign(campaign_id)
    table.require_gm("go back a turn")
    fight = fighters.require_fight(table)
    if fight.step != step:
        raise Refusal(_STALE)
    last_next = None
    if fight.last_next is not None:
        last_next = log_read.numbered(table, fight.last_next)
    if last_next is None:
        raise Refusal("No turn of this fight has ended here, so there is none to go back to.")
    undone = undo_tapped(table, last_next.id)
    return tracker(table), undone


def _require_may_end_turn(table: Table, acting: Fighter | None, members: dict[int, Character]) -> None:
    if acting is None or acting.npc:
        table.require_gm("end this turn")
    elif not rights.controls(table, members[acting.id]):
        raise Refusal(f"It is {acting.name}'s turn, so only its player or a GM can end it.")
