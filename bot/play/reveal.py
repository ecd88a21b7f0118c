"""Handles View, Reveal and Apply.

A secret or blind roll changes nothing by its dice until Reveal or Apply settles it.
"""

from bot.errors import Refusal
from bot.play.actions import using
from bot.play.actions.game_part import Fallen, Sides
from bot.play.core import audiences, log_read, log_write, unsettled
from bot.play.core.table import Table
from bot.play.games import GAMES
from bot.records.actions import ActionRoll
from bot.records.games import SystemRoll
from bot.records.log import LogEntry, Roll
from bot.store.models import EntryRow


def view(table: Table, entry_id: int) -> LogEntry:
    """Returns a roll for a private look at its dice or its GM's numbers, if the caller may have one."""
    logged = audiences.recall_roll(table, log_read.tapped_entry(table, entry_id))
    if table.is_gm:
        return logged
    if logged.gm_only or logged.detail is None:
        readers = "the GMs"
        if logged.visibility == "secret":
            readers = "whoever rolled it and the GMs"
        raise Refusal(f"That roll is for {readers} to see, until it is revealed.")
    if logged.has_gm_numbers and not logged.is_concealed:
        raise Refusal("Those numbers are for the GMs. The card shows all that players may see.")
    return logged


def reveal(table: Table, entry_id: int, *, on_its_stub: bool = False) -> LogEntry:
    """Shows a roll here, and deals whatever still waits. Returns its entry as it now is.

    `on_its_stub` says that the tap was on the roll's public card, whose readers may know of it already.
    """
    entry = _find_roll_to_settle(table, entry_id, "reveal")
    way_out = ""
    if entry.waiting:
        way_out = " Apply deals its cost without showing it."
    _require_nobody_hidden(table, entry, way_out)
    if not (on_its_stub or _may_be_shown_here(table, entry)):
        raise Refusal(
            f"#{entry.number} may be from a channel that not everyone here can view. "
            f"Reveal it where it was rolled.{way_out}"
        )
    log_write.follow_up(table, "reveal", entry, _deal_consequences(table, entry))
    return log_read.with_what_it_dealt(table, log_read.recall_one(table, entry))


def apply(table: Table, entry_id: int) -> LogEntry:
    """Deals what follows from a roll's dice, and keeps them secret. Returns its entry as it now is."""
    entry = _find_roll_to_settle(table, entry_id, "apply")
    if not entry.is_held:
        raise Refusal(f"#{entry.number} has been applied already. Reveal can still show its dice.")
    if isinstance(entry.detail, ActionRoll) and not entry.detail.has_fallen:
        raise Refusal(f"No die of #{entry.number} has fallen yet. Tap Defend first.")
    if not entry.waiting:
        raise Refusal(f"#{entry.number} costs nothing and deals nothing, so there is nothing to apply.")
    log_write.follow_up(table, "apply", entry, _deal_consequences(table, entry))
    return audiences.recall_roll(table, entry)


def _require_nobody_hidden(table: Table, entry: EntryRow, way_out: str) -> None:
    """Refuses to reveal a roll by or against a hidden NPC. Only a GM is told that that is why."""
    for side in unsettled.sides_of(table, [entry]).values():
        if not side.row.hidden:
            continue
        if not table.is_gm:
            raise Refusal(f"Its target is no longer here, so #{entry.number} can't be revealed.{way_out}")
        remedy = "use /sheet reveal"
        if side.is_deleted:
            remedy = "undo its deletion and use /sheet reveal"
        raise Refusal(f"{side.name} is still hidden. A GM must first {remedy}.{way_out}")


def _may_be_shown_here(table: Table, entry: EntryRow) -> bool:
    """Says whether posting it here gives nothing away but the caller's own dice, wherever it was rolled."""
    if audiences.is_known_here(table, entry):
        return True
    has_words = bool(entry.note) or entry.detail_has_words
    if entry.channel_id is None:
        return not has_words or audiences.may_read_words(table, entry)
    return not has_words and entry.actor_id == table.caller.user_id


def _find_roll_to_settle(table: Table, entry_id: int, doing: str) -> EntryRow:
    """Returns the concealed roll that was tapped, if the caller may settle it."""
    entry = log_read.tapped_entry(table, entry_id)
    if entry.visibility == "blind":
        table.require_gm(f"{doing} a blind roll")
    elif entry.gm_only or entry.actor_id != table.caller.user_id:
        table.require_gm(f"{doing} another's roll")
    if not entry.is_concealed:
        raise Refusal(f"#{entry.number} is already revealed. /log shows it.")
    if entry.undone_by:
        raise Refusal(f"#{entry.number} was undone in #{entry.undone_by}, so it stays unrevealed.")
    return entry


def _deal_consequences(table: Table, entry: EntryRow) -> Roll:
    """Deals what follows from a roll's dice, if that was held, and returns the roll as that leaves it."""
    roll = entry.detail
    assert isinstance(roll, Roll)
    character, targets = unsettled.character_and_targets(table, entry)
    if not entry.is_held or character is None:
        return roll
    if isinstance(roll, SystemRoll) and not character.is_deleted:
        settled: Roll = GAMES[roll.type].settle_held_roll(table, roll, character, entry)
        return settled
    if isinstance(roll, ActionRoll) and roll.has_fallen:
        fallen = Fallen(roll, Sides(character, targets), roll.met_positions, entry)
        return using.conclude(GAMES[roll.system].actions, table, fallen)
    return roll
