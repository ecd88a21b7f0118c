"""Writing an undo's changes. Only the parts that a change altered are touched."""

from bot.errors import Refusal
from bot.play.core import rights, saved_rows, state_write, unique_names
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import (
    ConditionChange,
    PartyChange,
    PartyPlace,
    SavedChange,
    SheetChange,
    Snapshot,
    StateChange,
    altered,
    is_in_party,
    restored,
)
from bot.records.log import Changed
from bot.rules.condition import Condition
from bot.text.names import fold


def apply_changes(table: Table, changes: list[Changed], characters: dict[int, Character]) -> list[Character]:
    """Makes the changes, and returns the characters that they deleted.

    Several changes to one condition are logged as one.
    """
    state = table.state
    conditions: dict[int, Condition] = {}
    sheets: dict[int, Snapshot | None] = {}
    places: dict[int, PartyPlace | None] = {}
    for who, change in changes:
        if isinstance(change, StateChange):
            state = restored(state, change.after, altered(change))
        elif isinstance(change, SavedChange):
            saved_rows.apply(table, change)
        elif who and isinstance(change, ConditionChange):
            so_far = conditions.get(who.id, characters[who.id].condition)
            conditions[who.id] = restored(so_far, change.after, altered(change))
        elif who and isinstance(change, SheetChange):
            sheets[who.id] = change.after
        elif who and isinstance(change, PartyChange) and _still_applies(change, characters[who.id]):
            places[who.id] = change.after

    if sheets:
        rights.look_up_parties(table, characters.values())
    for sheet_id, snapshot in sheets.items():
        _set_sheet(table, characters[sheet_id], snapshot)
    _set_places_and_conditions(table, characters, places, conditions)
    state_write.set_state(table, state)
    return [characters[sheet_id] for sheet_id, snapshot in sheets.items() if snapshot is None]


def _still_applies(change: PartyChange, character: Character) -> bool:
    """Says whether to make the change. If its owner has since left, or chosen it, only a way out applies."""
    if character.place == change.before:
        return True
    return character.in_party and not is_in_party(change.after)


def _set_sheet(table: Table, character: Character, snapshot: Snapshot | None) -> None:
    """Puts a sheet back as it was, or for None deletes it, unless something since stands in the way."""
    rights.require_unlocked(table, character)
    if snapshot is None:
        _require_in_no_other_party(table, character)
    elif fold(snapshot.name) != character.row.folded:
        unique_names.require_free(
            table, [snapshot.name], npc=character.npc, way_out="Rename that one, then undo."
        )
        sheets_added = 1 if character.is_deleted else 0
        unique_names.require_room(table, sheets_added)
    state_write.set_sheet(table, character, snapshot)


def _require_in_no_other_party(table: Table, character: Character) -> None:
    for campaign in rights.parties_of(table, character):
        if campaign is not table.campaign:
            raise Refusal(
                f"{character.name} has since joined {campaign.name}. Its owner can use /sheet delete."
            )


def _set_places_and_conditions(
    table: Table,
    characters: dict[int, Character],
    places: dict[int, PartyPlace | None],
    conditions: dict[int, Condition],
) -> None:
    """Writes both. A condition is kept with a place, so a place is made before it and removed after it."""
    for sheet_id, place in places.items():
        if place is not None:
            state_write.set_place(table, characters[sheet_id], place)
    for sheet_id, condition in conditions.items():
        state_write.set_condition(table, characters[sheet_id], condition)
    for sheet_id, place in places.items():
        if place is None:
            state_write.set_place(table, characters[sheet_id], None)
