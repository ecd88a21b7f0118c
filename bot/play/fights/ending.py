"""Ending a fight, and clearing away the NPCs that it leaves."""

from bot.errors import Refusal
from bot.play.core import fighters, groups, log_read, log_write, lookup, state_write, unsettled
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import ConditionChange
from bot.records.fights import FightEnded
from bot.records.log import ANY_GM, LogEntry


def end(table: Table) -> FightEnded:
    """Ends the fight. Wounds, bleeds and statuses stay."""
    table.require_gm("end a fight")
    fighters.require_fight(table)
    still_open = unsettled.of_this_turn(table)
    fighters.clear(table)
    state_write.set_state(table, table.state.replace(fight=None))
    logged = log_write.log(table, "fight_end", gm_only=False)
    return _describe(table, logged)._replace(unsettled=still_open)


def read_ending(table: Table, number: int) -> FightEnded | None:
    """Returns the end of a fight by its entry's number, so that its card can be drawn again."""
    entry = log_read.numbered(table, number)
    if entry is None:
        return None
    whole = log_read.recall_one(table, entry, ANY_GM)
    return _describe(table, whole)._replace(logged=whole.seen_by(table.viewer))


def delete_fallen_npcs(table: Table, entry_id: int) -> LogEntry:
    """Deletes the NPCs that are down now, of the fight that this entry ended."""
    fallen = _fallen_npcs(table, _tapped_ending(table, entry_id, "clear the fallen"))
    if not fallen:
        raise Refusal("No NPC of that fight is down now. /sheet list shows who is here.")
    return _delete(table, fallen)


def delete_copies(table: Table, entry_id: int) -> LogEntry:
    """Deletes the copies that were made for the fight that this entry ended, fallen or not."""
    copies = _copies(table, _tapped_ending(table, entry_id, "clear the copies"))
    if not copies:
        raise Refusal("That fight's copies are gone, or are in another fight. /sheet list shows who is here.")
    return _delete(table, copies)


def _tapped_ending(table: Table, entry_id: int, doing: str) -> LogEntry:
    entry = log_read.tapped_entry(table, entry_id)
    table.require_gm(doing)
    if entry.undone_by:
        raise Refusal(f"That fight's end was undone in #{entry.undone_by}. /fight end offers this again.")
    return log_read.recall_one(table, entry)


def _describe(table: Table, fight_end: LogEntry) -> FightEnded:
    any_fallen = bool(_fallen_npcs(table, fight_end))
    return FightEnded(fight_end, any_fallen, any_copies=bool(_copies(table, fight_end)), unsettled=())


def _delete(table: Table, npcs: list[Character]) -> LogEntry:
    for npc in npcs:
        state_write.set_sheet(table, npc, None)
    return log_write.log(table, "delete", groups.only_one(npcs))


def _fallen_npcs(table: Table, fight_end: LogEntry) -> list[Character]:
    """Returns the NPCs of that fight that are down now, and not yet deleted."""
    npcs = lookup.by_ids(table, [who.id for who, _ in fight_end.changes if who and who.npc])
    return [npc for _, npc in sorted(npcs.items()) if npc.is_down and not npc.is_deleted]


def _copies(table: Table, fight_end: LogEntry) -> list[Character]:
    """Returns the copies that were made for that fight, unless they are deleted or fighting again."""
    sheet_ids = []
    for who, change in fight_end.changes:
        if who and who.npc and isinstance(change, ConditionChange) and change.before.made_for_the_fight:
            sheet_ids.append(who.id)
    copies = [npc for _, npc in sorted(lookup.by_ids(table, sheet_ids).items())]
    return [npc for npc in copies if not (npc.is_deleted or fighters.is_member(table, npc))]
