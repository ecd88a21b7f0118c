"""Finds the requests and rolls that still wait for someone's tap."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from sqlalchemy import bindparam, select, text
from sqlalchemy.orm import selectinload

from bot.play.core import audiences, fighters, lookup
from bot.play.core.character import Character
from bot.play.core.new_request import ABSENCES, absence_of
from bot.play.core.table import Table
from bot.records.actions import ActionKind, ActionRoll
from bot.records.log import LogEntry
from bot.records.panel import OwedTap
from bot.store.models import UNSETTLED, EntryRow

LATEST = 10  # of each kind; older ones can still be tapped, but are not listed as waiting

# The campaign's unsettled entries that are not undone, whoever may see them.
NEWEST_FIRST = (
    select(EntryRow)
    .where(EntryRow.campaign_id == bindparam("campaign"), text(UNSETTLED), EntryRow.undone_by.is_(None))
    .order_by(EntryRow.number.desc())
)
_LATEST_IN_VIEW = NEWEST_FIRST.where(audiences.MAY_BROWSE).limit(LATEST)
_BY_KIND = {
    "ask": _LATEST_IN_VIEW.where(EntryRow.kind == "ask"),
    "roll": _LATEST_IN_VIEW.where(EntryRow.kind == "roll").options(selectinload(EntryRow.targets)),
}


class Awaited(NamedTuple):
    """A tap that a roll waits for, and the character that it is for."""

    tap: OwedTap
    character: Character | None  # None for a roll with no sheet


def entries(table: Table, kind: Literal["ask", "roll"]) -> list[EntryRow]:
    """Returns the latest unsettled entries of a kind that the caller may browse, newest first.

    For "ask" those are requests, open or not. A "roll" waits for Defend, an Injury check or a choice.
    """
    return list(table.session.scalars(_BY_KIND[kind], table.query_keys() | audiences.browsing_keys(table)))


def of_this_turn(table: Table) -> tuple[LogEntry, ...]:
    """Returns this turn's rolls that still wait for a tap, to remind a GM who is about to move on.

    A player gets none. A blind roll is left out, since it has a reminder of its own.
    """
    if not table.is_gm:
        return ()
    recent = [entry for entry in entries(table, "roll") if entry.turn == table.state.turn]
    characters = sides_of(table, recent)
    still_open = [entry for entry in recent if awaited_taps(table, entry, characters)]
    return tuple(logged for logged in audiences.recall(table, still_open) if not logged.is_held_blind)


def awaited_taps(table: Table, entry: EntryRow, characters: Mapping[int, Character]) -> list[Awaited]:
    """Returns the taps of an unsettled roll that are worth a reminder: each can be made, and has a point."""
    roller, targets = lookup.pick_sides(entry, characters)
    roll = entry.detail
    if not isinstance(roll, ActionRoll):
        return [Awaited("choice", roller)]
    awaited = []
    if any(attack.unsettled for attack in roll.attacks):
        awaited.append(Awaited("choice", roller))
    for exchange, target in zip(roll.exchanges, targets, strict=True):
        if target is None:
            continue
        if exchange.is_waiting:
            if exchange.needs_defend and not why_not_met(table, entry, roller, target):
                awaited.append(Awaited("defend", target))
        elif exchange.defense and exchange.defense.unsettled:
            awaited.append(Awaited("choice", target))
        elif exchange.owes_injury_check and _is_injury_of_interest(table, entry, target):
            awaited.append(Awaited("injury", target))
    return awaited


def sides_of(table: Table, rolls: list[EntryRow]) -> dict[int, Character]:
    """Returns the rolls' characters and targets by sheet id, even those who have been deleted."""
    sheet_ids: set[int] = set()
    for entry in rolls:
        sheet_ids.update(entry.sheet_ids)
    if not sheet_ids:
        return {}
    return lookup.by_ids(table, sheet_ids)


def character_and_targets(table: Table, entry: EntryRow) -> tuple[Character | None, list[Character | None]]:
    """Returns the sides of a roll, even if deleted. One that it lacks, or that was erased, is None."""
    return lookup.pick_sides(entry, sides_of(table, [entry]))


def why_not_met(
    table: Table, entry: EntryRow, actor: Character | None, target: Character | None
) -> str | None:
    """Returns why a waiting action can't meet that target now, or None if nothing stops it.

    The reason names no actor that was hidden since. Once its dice have fallen, its actor may go down.
    """
    roll = entry.detail
    assert isinstance(roll, ActionRoll)
    if actor is None or target is None or actor.is_deleted or target.is_deleted:
        return "One of the two has been deleted."
    if actor.row.hidden and not entry.gm_only:
        return "Its attacker has been hidden since, until a GM uses /sheet reveal."
    if target.row.hidden and not entry.gm_only and len(roll.exchanges) > 1:
        return "Its target has been hidden since, until a GM uses /sheet reveal."
    if roll.in_fight and not _are_still_fighting(table, entry, actor, target):
        return "They are no longer both in a fight, or this is from an earlier one."
    if actor.is_down and not roll.has_fallen:
        return down_text(actor)
    return why_not_a_target(target, roll.kind)


def why_not_a_target(target: Character, kind: ActionKind) -> str | None:
    """Returns why that kind of action can't be aimed at a character, or else None.

    One who is down can be healed or helped, but not fought.
    """
    if kind != "other" and target.is_down:
        return down_text(target)
    absence = absence_of(target)
    if absence:
        return f"{target.name} {ABSENCES[absence]}"
    return None


def down_text(character: Character) -> str:
    """Says that a character is down, and what ends that."""
    return f"{character.name} is down, until an action heals it or a GM uses /reserve heal."


def _is_injury_of_interest(table: Table, entry: EntryRow, target: Character) -> bool:
    """Says whether the target of a hit is still on its feet, in the same fight or else the same turn."""
    if target.is_down or absence_of(target):
        return False
    fight = table.state.fight
    if fight:
        return fight.started_in < entry.number
    return entry.turn == table.state.turn


def _are_still_fighting(table: Table, entry: EntryRow, actor: Character, target: Character) -> bool:
    """Says whether the fight in which the entry was made goes on, with both of them in it."""
    fight = table.state.fight
    if fight is None or fight.started_in >= entry.number:
        return False
    return fighters.is_member(table, actor) and fighters.is_member(table, target)
