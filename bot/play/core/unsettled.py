"""Finds the requests and rolls that still wait for someone's tap."""

from collections.abc import Mapping

from sqlalchemy import select, text

from bot.play.core import audiences, fighters, lookup
from bot.play.core.character import Character
from bot.play.core.new_request import ABSENCES, absence_of
from bot.play.core.table import Table
from bot.records.exchanges import Challenge, Exchange
from bot.records.log import Kind, LogEntry
from bot.store.models import UNSETTLED, EntryRow

LATEST = 10  # of each kind; older ones can still be tapped, but nobody is reminded of them


def entries(table: Table, kind: Kind) -> list[EntryRow]:
    """Returns the latest unsettled entries of a kind that the caller may browse, newest first.

    For "ask" those are requests, open or not. A "roll" waits for Defend, an Injury check or a choice.
    """
    statement = (
        select(EntryRow)
        .where(EntryRow.campaign_id == table.campaign.id, text(UNSETTLED), EntryRow.undone_by.is_(None))
        .where(EntryRow.kind == kind, audiences.may_browse(table))
        .order_by(EntryRow.number.desc())
        .limit(LATEST)
    )
    return list(table.session.scalars(statement))


def of_this_turn(table: Table) -> tuple[LogEntry, ...]:
    """Returns this turn's rolls that still wait for a tap, to remind a GM who is about to move on.

    A player gets none. A blind roll is left out, since it has a reminder of its own.
    """
    if not table.is_gm:
        return ()
    recent = [entry for entry in entries(table, "roll") if entry.turn == table.state.turn]
    characters = sides_of(table, recent)
    still_open = [entry for entry in recent if is_still_open(table, entry, characters)]
    return tuple(logged for logged in audiences.recall(table, still_open) if not logged.is_held_blind)


def is_still_open(table: Table, entry: EntryRow, characters: Mapping[int, Character]) -> bool:
    """Says whether an unsettled roll is worth a reminder: what it waits for can be done, and has a point."""
    if not waits_for_injury_check(entry):
        return why_not_defended(table, entry, characters) is None
    _, target = lookup.pick_sides(entry, characters)
    if target is None or target.is_down or absence_of(target):
        return False
    fight = table.state.fight
    if fight:
        return fight.started_in < entry.number
    return entry.turn == table.state.turn


def waits_for_injury_check(entry: EntryRow) -> bool:
    return isinstance(entry.detail, Exchange) and entry.detail.owes_injury_check


def sides_of(table: Table, rolls: list[EntryRow]) -> dict[int, Character]:
    """Returns the rolls' characters and targets by sheet id, even those who have been deleted."""
    sheet_ids: set[int] = set()
    for entry in rolls:
        sheet_ids.update(entry.sheet_ids)
    if not sheet_ids:
        return {}
    return lookup.by_ids(table, sheet_ids)


def character_and_target(table: Table, entry: EntryRow) -> tuple[Character | None, Character | None]:
    """Returns the two sides of a roll, even if deleted. One that it lacks, or that was erased, is None."""
    return lookup.pick_sides(entry, sides_of(table, [entry]))


def why_not_defended(table: Table, entry: EntryRow, characters: Mapping[int, Character]) -> str | None:
    """Returns why the Defend that a roll waits for can't be rolled now, or None if nothing stops it.

    A roll that waits for no Defend gives None too. The reason names no attacker that was hidden since.
    """
    challenge = entry.detail
    if not isinstance(challenge, Challenge):
        return None
    attacker, target = lookup.pick_sides(entry, characters)
    if attacker is None or target is None or attacker.is_deleted or target.is_deleted:
        return "One of the two has been deleted."
    if attacker.row.hidden and not entry.gm_only:
        return "Its attacker has been hidden since, until a GM uses /sheet reveal."
    if challenge.in_fight and not _are_still_fighting(table, entry, attacker, target):
        return "They are no longer both in a fight, or this is from an earlier one."
    return why_not_ready(attacker, target)


def why_not_ready(attacker: Character, target: Character) -> str | None:
    """Returns why the two can't fight, which is that one is down or the target is absent, or else None."""
    for side in (attacker, target):
        if side.is_down:
            return f"{side.name} is down, until a GM uses /reserve heal."
    absence = absence_of(target)
    if absence:
        return f"{target.name} {ABSENCES[absence]}"
    return None


def _are_still_fighting(table: Table, entry: EntryRow, attacker: Character, target: Character) -> bool:
    """Says whether the fight in which the entry was made goes on, with both of them in it."""
    fight = table.state.fight
    if fight is None or fight.started_in >= entry.number:
        return False
    return fighters.is_member(table, attacker) and fighters.is_member(table, target)
