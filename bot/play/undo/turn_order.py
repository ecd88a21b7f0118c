"""Keeps a fight's turns fair across an undo, which by itself puts back only what one entry changed."""

from typing import NamedTuple

from sqlalchemy import select

from bot.errors import Refusal
from bot.play.core import fighters, log_read, lookup, passing
from bot.play.core.table import Table
from bot.records.log import ANY_GM, Kind
from bot.rules.order import Fight
from bot.store.models import ChangeRow, EntryRow

_MOVES: tuple[Kind, ...] = ("fight_next", "fight_pass", "turn")


class Before(NamedTuple):
    """What `mend` needs to know of the fight as it stood before the undo."""

    round: int
    recovered_ids: set[int]  # passed over in this round as down or away, and able since


def look(table: Table) -> Before | None:
    """Returns how the fight stands, or None if there is none."""
    fight = table.state.fight
    if fight is None:
        return None
    return Before(fight.round, _recovered_ids(table, fight))


def mend(table: Table, before: Before | None, action: EntryRow, *, restoring: bool) -> None:
    """Sets right what the undo of that action has left unfair. Call it once its changes are made."""
    fight = table.state.fight
    if before is None:
        return
    if fight is None:
        fighters.clear(table)  # or a turn that is left over could pass for one of an earlier fight
        return
    if action.kind in _MOVES:
        _require_holder_can_go_on(table, fight)
    if action.kind in _MOVES and not restoring:
        fighters.place_newcomers(table, fight, _ids_added_since(table, action))
    if fight.round >= before.round:
        # Whoever the undo brings back should never have been passed over. One who was healed was rightly so.
        owed_a_turn = _recovered_ids(table, fight) - before.recovered_ids
        fighters.set_turns(table, fighters.members(table), dict.fromkeys(sorted(owed_a_turn)))


def would_pass_again(table: Table, entry: EntryRow) -> bool:
    """Says whether what made the turn pass by itself in that entry still holds."""
    stopped = passing.who_stopped(log_read.recall_one(table, entry, ANY_GM))
    if stopped is None:
        return passing.have_all_rolled(table)
    [character] = lookup.by_ids(table, [stopped.id]).values()
    return passing.why_it_cannot_go_on(table, character) is not None


def _recovered_ids(table: Table, fight: Fight) -> set[int]:
    in_order = fighters.in_order(fighters.members(table).values())
    return {fighter.id for fighter in in_order if fighter.was_unable(fight) and fighter.able}


def _require_holder_can_go_on(table: Table, fight: Fight) -> None:
    holder = passing.holder(table, fight)
    if holder is None or holder.row.id not in table.unlogged_conditions:  # this undo gave nobody the turn
        return
    why_not = passing.why_it_cannot_go_on(table, holder)
    if why_not:
        raise Refusal(
            f"That would give the turn to {holder.name}, who is {why_not}. "
            "First undo or change that. /log has its number."
        )


def _ids_added_since(table: Table, move: EntryRow) -> set[int]:
    """Returns who was added after that move, and so was placed against a turn that has been taken back."""
    added = (
        select(ChangeRow.sheet_id)
        .join(EntryRow)
        .where(EntryRow.campaign_id == move.campaign_id, EntryRow.number > move.number)
        .where(EntryRow.kind == "fight_add", EntryRow.undone_by.is_(None))
    )
    return {sheet_id for sheet_id in table.session.scalars(added) if sheet_id}
