"""Defend, which lets a waiting action meet the characters of whoever taps it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Self

from bot.errors import Refusal
from bot.play.actions import aiming, using
from bot.play.actions.game_part import Fallen, Sides
from bot.play.core import log_read, log_write, rights, unsettled
from bot.play.core.character import Character
from bot.play.core.rolls import NotOnSheet, Picked
from bot.play.core.table import Table
from bot.play.core.waiting import require_settled
from bot.play.games import GAMES
from bot.records.actions import ActionRoll
from bot.records.log import LogEntry
from bot.rules.sheets import Action
from bot.store.models import EntryRow
from bot.text.names import listed, quoted

_CALL_OFF = "A GM can tap Undo to call it off."


class WaitingAction(NamedTuple):
    """An action that waits for Defend, with the targets that one tap is for."""

    entry: EntryRow
    roll: ActionRoll
    sides: Sides
    defenders: dict[int, Character]  # by position
    passed_over: list[int]  # the positions of those who are down or gone by now

    def for_the_first(self) -> Self:
        """Returns it with only its first defender, for a choice that is one character's to make."""
        if not self.defenders:
            raise Refusal("Those who have yet to defend are down or gone. Tap Defend to close it.")
        position = min(self.defenders)
        return self._replace(defenders={position: self.defenders[position]}, passed_over=[])


def roll_for_the_rest(table: Table, entry_id: int) -> LogEntry:
    """Takes a GM's tap that has the action meet all who have yet to defend, and returns its entry."""
    return meet(table, find_waiting(table, entry_id, for_the_rest=True), picked={})


def meet(table: Table, waiting: WaitingAction, picked: Picked) -> LogEntry:
    """Rolls against those defenders from the sheets as they are now, and returns the action's entry.

    The first Defend also brings in the targets that need none.
    """
    entry, roll, sides, defenders, passed_over = waiting
    rules = GAMES[roll.system].actions
    positions = list(defenders)
    for position, exchange in enumerate(roll.exchanges):
        if exchange.is_waiting and not exchange.needs_defend:
            if unsettled.why_not_met(table, entry, sides.actor, sides.targets[position]):
                passed_over = [*passed_over, position]
            else:
                positions.append(position)
    positions.sort()

    with worded_for_defend(table, waiting):
        planned = using.plan(rules, table, roll, action_of(waiting), sides, positions, picked)
    for position, defender in defenders.items():
        if planned.exchanges[position].target_rolls:
            require_settled(table, defender)
    with worded_for_defend(table, waiting):  # its costs may leave too little for a boost
        roll = using.let_fall(rules, table, planned)
    for position in passed_over:
        roll = roll.with_exchange(position, roll.exchanges[position].replace(outcome="Skipped"))
    if not entry.is_held:
        roll = using.conclude(rules, table, Fallen(roll, sides, [*positions, *passed_over], entry))
    log_write.follow_up(table, "defend", entry, roll)
    return log_read.recall_one(table, entry)


def find_waiting(table: Table, entry_id: int, *, for_the_rest: bool = False) -> WaitingAction:
    """Returns the action whose button was tapped. Refuses unless it waits, and for the caller."""
    entry = log_read.tapped_entry(table, entry_id)
    roll = entry.detail
    assert isinstance(roll, ActionRoll)
    actor, targets = unsettled.character_and_targets(table, entry)
    if for_the_rest:
        table.require_gm("roll for the rest")
    own = _own_positions(table, entry, roll, targets)
    if entry.undone_by:
        raise Refusal(f"That was undone in #{entry.undone_by}, so there is nothing to defend against.")
    tapped_for = _tapped_for(table, entry, roll, own, for_the_rest=for_the_rest)

    defenders = {}
    reasons = {}
    for position in tapped_for:
        target = targets[position]
        why_not = unsettled.why_not_met(table, entry, actor, target)
        if why_not:
            reasons[position] = why_not
        else:
            assert target
            defenders[position] = target
    # Once dice have fallen, a GM can close it without those who are gone. Undo would take it all back.
    may_close = table.is_gm and roll.has_fallen
    if not (defenders or may_close):
        raise Refusal(f"{reasons[tapped_for[0]]} {_CALL_OFF}")
    assert actor
    return WaitingAction(entry, roll, Sides(actor, targets), defenders, list(reasons))


def action_of(waiting: WaitingAction) -> Action:
    """Returns the clauses of a waiting action: from the sheet as it is now, until its first dice fall."""
    roll = waiting.roll
    if roll.kind == "contest":
        return aiming.CONTEST
    if roll.action:
        return roll.action
    name, action = aiming.action_on_sheet(waiting.sides.actor, roll.name)
    is_the_same = aiming.kind_of(action) == roll.kind and action.targets >= len(roll.exchanges)
    if not is_the_same or (roll.kind == "other" and action.gives != roll.would_give):
        raise Refusal(f"{name} has been changed since it was aimed.")
    return action


@contextmanager
def worded_for_defend(table: Table, waiting: WaitingAction) -> Iterator[None]:
    """Words the refusal of an action that could be planned when it began, and no longer can."""
    try:
        yield
    except Refusal as refusal:
        raise _reworded(table, refusal, waiting) from None


def _own_positions(
    table: Table, entry: EntryRow, roll: ActionRoll, targets: Sequence[Character | None]
) -> list[int]:
    """Returns the positions of the defenders that the caller plays. Refuses a player who has none."""
    own = []
    has_players = False
    for position, target in enumerate(targets):
        if target and roll.exchanges[position].needs_defend:
            has_players = has_players or not target.npc
            if rights.plays(table, target.who):
                own.append(position)
    if table.is_gm:
        return own
    if entry.gm_only or not has_players:
        raise Refusal("Only a GM can defend against that.")
    if not own:
        raise Refusal("Only the target's player or a GM can defend against that.")
    return own


def _tapped_for(
    table: Table, entry: EntryRow, roll: ActionRoll, own: list[int], *, for_the_rest: bool
) -> list[int]:
    """Returns the positions of the defenders that a tap is for, and refuses if none of them still waits."""
    waiting = []
    for position, exchange in enumerate(roll.exchanges):
        if exchange.is_waiting and exchange.needs_defend:
            waiting.append(position)
    if not waiting:
        raise Refusal(f"#{entry.number} has been defended already. Its card shows how it went.")
    if for_the_rest or not own:
        return waiting
    own_waiting = [position for position in waiting if position in own]
    if own_waiting:
        return own_waiting
    who_can = "you can tap Roll for the rest" if table.is_gm else "a GM can roll for them"
    raise Refusal(
        f"You have defended against #{entry.number} already. It waits for the others, and {who_can}."
    )


def _reworded(table: Table, refusal: Refusal, waiting: WaitingAction) -> Refusal:
    if isinstance(refusal, NotOnSheet):
        gone = f"{quoted(refusal.name)} is no longer on the sheet of {refusal.character.name}"
        if refusal.others:
            gone += f", which has {listed(refusal.others)}"
        refusal = Refusal(f"{gone}. /sheet set adds it again.")
    if any(refusal.subject == defender.name for defender in waiting.defenders.values()):
        return refusal  # such as a boost that it can't pay for
    sides = [side for side in (waiting.sides.actor, *waiting.sides.targets) if side]
    if not table.is_gm and any(side.npc for side in sides):  # it may tell what is on an NPC's sheet
        return Refusal("A sheet has changed, so that can't be rolled now. A GM who taps Defend is told why.")
    return Refusal(f"{refusal.cause} {_CALL_OFF}")
