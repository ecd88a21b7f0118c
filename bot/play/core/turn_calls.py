"""Tells the table whose turn it is, whenever a use case has moved the turn."""

from collections.abc import Sequence

from bot.play.core import fighters, gm_mentions, log_read, passing, stale_cards
from bot.play.core.table import Table
from bot.records.changes import ConditionChange, StateChange
from bot.records.fights import TurnCall
from bot.records.log import ANY_GM, CharacterRef, LogEntry
from bot.rules import order


def pass_and_call(table: Table) -> TurnCall | None:
    """Passes the turn on if that is due, and returns the call of any move that has none yet.

    Every write ends with this. A use case calls it sooner if it must show the fight as it leaves it.
    """
    passing.pass_if_due(table)
    logged = _latest_move(table.new_entries)
    if logged is None or logged.number == table.campaign.turn_moved_in:
        return None
    if table.campaign.turn_moved_in:
        stale_cards.mark_entry(table, table.campaign.turn_moved_in)  # its card must stop inviting Act
    table.campaign.turn_moved_in = logged.number
    fight = table.state.fight
    if fight is None or _imports_a_fight(logged):
        return None
    if logged.kind == "fight_start" and fight.awaits_initiative:  # its request says what to do
        return None
    return _call_of(table, logged)


def read(table: Table, number: int) -> TurnCall | None:
    """Returns the call for the move in the entry with that number, so that its card can be drawn again."""
    entry = log_read.numbered(table, number)
    if entry is None:
        return None
    return _call_of(table, log_read.recall_one(table, entry, ANY_GM))


def _latest_move(entries: Sequence[LogEntry]) -> LogEntry | None:
    """Returns the last of those entries that began a turn, or began, ended or moved on the fight."""
    for logged in reversed(entries):
        if _who_began_a_turn(logged):
            return logged
        for _, change in logged.changes:
            if isinstance(change, StateChange) and change.before.fight != change.after.fight:
                return logged
    return None


def _imports_a_fight(logged: LogEntry) -> bool:
    """Says whether it is an import into a campaign that had no fight. That is private, and moves no turn."""
    if logged.kind != "import":
        return False
    return any(isinstance(change, StateChange) and not change.before.fight for _, change in logged.changes)


def _call_of(table: Table, logged: LogEntry) -> TurnCall:
    """Returns the turn that an entry led to: as it stands while it lasts, and then as the entry has it."""
    fight = table.state.fight
    call = TurnCall(
        campaign_id=logged.campaign_id,
        campaign=table.campaign.name,
        number=logged.number,
        round=logged.round_after or 1,  # a fight's first move may change no state
        who=_unless_hidden(_who_began_a_turn(logged)),
        phase=None,
        stopped=_unless_hidden(passing.who_stopped(logged)),
        by_undo=logged.kind == "undo",
        pings=table.state.rules.pings,
    )
    if fight is None or logged.number != table.campaign.turn_moved_in:
        return call
    members = fighters.members(table)
    in_order = fighters.in_order(members.values())
    call = call._replace(round=fight.round, who=None, phase=order.phase_of(fight, in_order))
    holder = order.whose_turn(fight, in_order)
    if holder:
        call = call._replace(who=_unless_hidden(members[holder.id].who))
    if call.pings and call.who and call.who.npc:
        call = call._replace(gms=gm_mentions.of_campaign(table))
    return call


def _who_began_a_turn(logged: LogEntry) -> CharacterRef | None:
    for who, change in logged.changes:
        if isinstance(change, ConditionChange) and change.begins_a_turn:
            return who
    return None


def _unless_hidden(who: CharacterRef | None) -> CharacterRef | None:
    if who and who.hidden:
        return None
    return who
