"""Writing an undo's changes. Only the parts that a change altered are touched."""

from bot.errors import Refusal
from bot.play.core import log_write, rights, saved_rows, unique_names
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


def apply(table: Table, steps: list[Changed], characters: dict[int, Character]) -> list[Character]:
    """Several steps of one condition are logged as one change. Returns the characters that were deleted."""
    state = table.state
    conditions: dict[int, Condition] = {}
    sheets: dict[int, Snapshot | None] = {}
    places: dict[int, PartyPlace | None] = {}
    for who, change in steps:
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
    for sheet_id, after in sheets.items():
        _set_sheet(table, characters[sheet_id], after)
    # A condition is kept with a place, so the place comes before it and goes after it.
    for sheet_id, place in places.items():
        if place:
            log_write.set_place(table, characters[sheet_id], place)
    for sheet_id, condition in conditions.items():
        log_write.set_condition(table, characters[sheet_id], condition)
    for sheet_id, place in places.items():
        if place is None:
            log_write.set_place(table, characters[sheet_id], None)
    log_write.set_state(table, state)
    return [characters[sheet_id] for sheet_id, after in sheets.items() if after is None]


def _still_applies(change: PartyChange, character: Character) -> bool:
    """Says whether to make the change. If its owner has since left, or chosen it, only a way out applies."""
    return character.place == change.before or (character.in_party and not is_in_party(change.after))


def _set_sheet(table: Table, character: Character, after: Snapshot | None) -> None:
    rights.require_unlocked(table, character)
    if after is None:
        if elsewhere := [c.name for c in rights.parties_of(table, character) if c is not table.campaign]:
            raise Refusal(
                f"{character.name} has since joined {elsewhere[0]}. Its owner can use /sheet delete."
            )
    elif fold(after.name) != character.row.folded:
        unique_names.require_free(
            table, [after.name], npc=character.npc, way_out="Rename that one, then undo."
        )
        unique_names.require_room(table, int(character.deleted))
    log_write.set_sheet(table, character, after)
