"""Keeps a fight's turns fair across an undo, which by itself puts back only what one entry changed."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import select

from bot.errors import Refusal
from bot.play.core import fighters, log_read, lookup, passing, state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.log import ANY_GM, Kind
from bot.rules.order import Fight
from bot.store.models import ChangeRow, EntryRow

_MOVES: tuple[Kind, ...] = ("fight_next", "fight_pass", "turn")


class FightBefore(NamedTuple):
    """Holds what `keep_fair` needs to know of the fight as it stood before the undo."""

    round: int
    recovered_ids: set[int]  # passed over as down or away, and able since


def fight_before(table: Table) -> FightBefore | None:
    """Returns how the fight stands, or None if there is none. Call it before an undo's changes are made."""
    fight = table.state.fight
    if fight is None:
        return None
    return FightBefore(fight.round, _recovered_ids(fighters.members(table)))


def keep_fair(table: Table, before: FightBefore | None, original: EntryRow, *, restoring: bool) -> None:
    """Places newcomers, gives back missed turns and restarts durations, after the undo of that entry."""
    fight = table.state.fight
    if before is None:
        return
    if fight is None:
        fighters.clear(table)  # or a turn that is left over could pass for one of an earlier fight
        return
    if original.kind in _MOVES:
        _require_holder_can_go_on(table, fight)
        if not restoring:
            fighters.place_newcomers(table, fight, _ids_added_since(table, original))

    members = fighters.members(table)
    if fight.round >= before.round:
        # Whoever the undo brings back should never have been passed over. One who was healed was rightly so.
        owed_a_turn = _recovered_ids(members) - before.recovered_ids
        fighters.set_turns(table, members, dict.fromkeys(sorted(owed_a_turn)))
    if original.kind in ("hide", "unhide"):
        for member in members.values():
            fighters.give_back_hidden_turn(table, member)
    _count_this_round_for_those_waiting(table, fight, members)


def would_pass_again(table: Table, entry: EntryRow) -> bool:
    """Says whether what made the turn pass by itself in that entry still holds."""
    stopped = passing.who_stopped(log_read.recall_one(table, entry, ANY_GM))
    if stopped is None:
        return passing.have_all_rolled(table)
    [character] = lookup.by_ids(table, [stopped.id]).values()
    return passing.why_it_cannot_go_on(table, character) is not None


def _recovered_ids(members: Mapping[int, Character]) -> set[int]:
    return {fighter.id for fighter in fighters.in_order(members.values()) if fighter.has_recovered}


def _count_this_round_for_those_waiting(table: Table, fight: Fight, members: Mapping[int, Character]) -> None:
    """Has this round run down the statuses of those with a turn to come, or one round would cover two."""
    for fighter in fighters.in_order(members.values()):
        if fighter.is_waiting(fight):
            character = members[fighter.id]
            condition = character.condition.with_durations_counted_from(table.state.turn)
            state_write.set_condition(table, character, condition)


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
