"""Passing the turn on in a fight, and going back a turn."""

from bot.errors import Refusal
from bot.play import turns
from bot.play.core import fighters, log_read, log_write, passing, rights, unsettled
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.fights.tracker import NOBODY, after_a_move
from bot.play.undo.entries import undo_tapped
from bot.records.fights import FightShown
from bot.rules.order import Fight

_STALE = "The fight has moved on since that card was drawn, so nothing was done. Look at it again."


def next_turn(table: Table, *, turn_of: int | None = None) -> FightShown:
    """Ends the acting fighter's turn and begins the next one's, in a new round if nobody is left.

    `turn_of` is the sheet id of the fighter whose turn the caller means to end, as a tracker showed it.
    """
    fight = fighters.require_fight(table)
    acting = _fighter_in_play(table, fight)
    acting_id = acting.row.id if acting else NOBODY
    if turn_of is not None and turn_of != acting_id:
        raise Refusal(_STALE)
    _require_may_end_turn(table, fight, acting)

    passing.end_the_turn(table, fight)
    if not passing.give_the_turn(table, fight):
        passed = turns.advance(table, 1)
        return after_a_move(table, passed.logged)._replace(passed=passed)

    still_open = unsettled.of_this_turn(table)
    passing.note_the_move(table, fight)
    logged = log_write.log(table, "fight_next", gm_only=False)
    return after_a_move(table, logged)._replace(unsettled=still_open)


def next_tapped(table: Table, campaign_id: int, step: int, turn_of: int) -> FightShown:
    """Ends the turn that a card showed, and refuses if the fight has moved on since."""
    table.switch_campaign(campaign_id)
    fight = fighters.require_fight(table)
    if fight.step != step:
        raise Refusal(_STALE)
    return next_turn(table, turn_of=turn_of)


def back(table: Table, campaign_id: int, step: int) -> FightShown:
    """Undoes the turn's last move, with its ticks if it ended a round."""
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
    return after_a_move(table, undone.logged)._replace(undone=undone)


def _fighter_in_play(table: Table, fight: Fight) -> Character | None:
    """Returns the holder of the turn, if the tracker lists it."""
    holder = passing.holder(table, fight)
    if holder and fighters.is_member(table, holder) and not holder.row.hidden:
        return holder
    return None


def _require_may_end_turn(table: Table, fight: Fight, acting: Character | None) -> None:
    if fight.awaits_initiative:
        table.require_gm("begin before all have rolled initiative")
    elif acting is None or acting.npc:
        table.require_gm("end this turn")
    elif not rights.controls(table, acting):
        raise Refusal(f"It is {acting.name}'s turn, so only its player or a GM can end it.")
