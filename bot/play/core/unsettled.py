"""What still waits for someone's tap."""

from collections.abc import Mapping

from sqlalchemy import select, text

from bot.play.core import audiences, fighters, lookup
from bot.play.core.character import Character
from bot.play.core.new_request import ABSENCES, absence_of
from bot.play.core.table import Table
from bot.records.exchanges import Challenge
from bot.records.log import Kind, LogEntry
from bot.store.models import UNSETTLED, EntryRow

LATEST = 10  # of each kind; older ones can still be tapped, but nobody is reminded of them


def entries(table: Table, kind: Kind) -> list[EntryRow]:
    """Newest first: requests, open or not, or else rolls that wait for Defend or a Sacrifice's choice."""
    here = EntryRow.campaign_id == table.campaign.id, text(UNSETTLED), EntryRow.undone_by.is_(None)
    wanted = select(EntryRow).where(*here, EntryRow.kind == kind, audiences.may_browse(table))
    return list(table.session.scalars(wanted.order_by(EntryRow.number.desc()).limit(LATEST)))


def of_this_turn(table: Table) -> tuple[LogEntry, ...]:
    """For a GM who is about to move on. A blind roll has a reminder of its own."""
    if not table.is_gm:
        return ()
    recent = [entry for entry in entries(table, "roll") if entry.turn == table.state.turn]
    characters = sides_of(table, recent)
    still_open = [entry for entry in recent if not why_not_defended(table, entry, characters)]
    return tuple(logged for logged in audiences.recall(table, still_open) if not logged.held_blind)


def sides_of(table: Table, rolls: list[EntryRow]) -> dict[int, Character]:
    """By id, even those who have been deleted."""
    ids = {sheet_id for entry in rolls for sheet_id in (entry.sheet_id, entry.target_id) if sheet_id}
    return lookup.by_ids(table, ids) if ids else {}


def character_and_target(table: Table, entry: EntryRow) -> tuple[Character | None, Character | None]:
    """Returns the two sides of a roll, even if deleted. One that it lacks, or that was erased, is None."""
    by_id: dict[int | None, Character] = {side.row.id: side for side in sides_of(table, [entry]).values()}
    return by_id.get(entry.sheet_id), by_id.get(entry.target_id)


def why_not_defended(table: Table, entry: EntryRow, characters: Mapping[int, Character]) -> str | None:
    """If it waits for a Defend that can't be rolled now. It names no attacker that was hidden since."""
    if not isinstance(challenge := entry.detail, Challenge):
        return None
    attacker, target = characters.get(entry.sheet_id or 0), characters.get(entry.target_id or 0)
    if attacker is None or target is None or attacker.deleted or target.deleted:
        return "One of the two has been deleted."
    if attacker.row.hidden and not entry.gm_only:
        return "Its attacker has been hidden since, until a GM uses /sheet reveal."
    fight, members = table.state.fight, all(fighters.is_member(table, side) for side in (attacker, target))
    if challenge.in_fight and not (fight and fight.started_in < entry.number and members):
        return "They are no longer both in a fight, or this is from an earlier one."
    return why_not_ready(attacker, target)


def why_not_ready(attacker: Character, target: Character) -> str | None:
    """Someone is down, or the target is not here."""
    if fallen := next((side for side in (attacker, target) if side.down), None):
        return f"{fallen.name} is down, until a GM uses /reserve heal."
    absence = absence_of(target)
    return f"{target.name} {ABSENCES[absence]}" if absence else None
