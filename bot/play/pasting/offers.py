"""Offers and makes what may follow typed stats: a missing entry, or another kind for a new one."""

from bot.errors import Refusal
from bot.parsing import editing
from bot.parsing.games import READERS
from bot.parsing.pasting.alternatives import alternatives
from bot.parsing.pasting.reading import Paste
from bot.parsing.pasting.trial import Trial
from bot.play.core import groups, log_write, lookup, state_write
from bot.play.core.table import Table
from bot.play.pasting.previews import item_of
from bot.play.sheets import edit_one_entry, find_editable_by_id
from bot.records.log import LogEntry
from bot.records.typed import NewName
from bot.rules.sheets import Sheet, SheetEntry
from bot.rules.sheets.entries import MAIN
from bot.store.models import SheetRow
from bot.text.keys import short_digest
from bot.text.names import fold

_MOST_OFFERED = 3  # new names, each of which takes a row of the card


def new_names(paste: Paste) -> list[NewName]:
    """Returns the attributes that the text added, in a game whose characters all have the same ones."""
    if not paste.guesser.meanings.ATTRIBUTES:
        return []
    added = {fold(piece.entry.name) for piece in paste.pieces if piece.entry and not piece.is_settled}
    entries = [entry for entry in paste.sheet.entries() if entry.kind == MAIN and fold(entry.name) in added]
    names = []
    for place, entry in enumerate(entries):
        items = []
        if place < _MOST_OFFERED:
            items = [item_of(paste.sheet, other) for other in _instead_of(paste.sheet, entry)]
        names.append(NewName(entry.name, items))
    return names


def remake(table: Table, sheet_id: int, name_key: str, picked: str) -> LogEntry:
    """Puts the entry that was picked in the place of the new attribute that it was offered for."""
    character = find_editable_by_id(table, sheet_id)
    sheet = character.row.sheet
    for entry in sheet.entries():
        if entry.kind != MAIN or short_digest(entry.name) != name_key:
            continue
        for other in _instead_of(sheet, entry):
            if item_of(sheet, other).value == picked:
                rest = editing.without(sheet, sheet.heading(entry))
                return edit_one_entry(table, character, editing.with_entries(rest, [other]))
    raise Refusal(f"{character.name}'s sheet has changed since that was offered. /sheet show has it.")


def _instead_of(sheet: Sheet, entry: SheetEntry) -> list[SheetEntry]:
    """Returns what else the entry could be, without taking the place of one that has a value."""
    reader = READERS[sheet.system]
    guesser = reader.GUESSER(reader.MEANINGS(sheet, ()))
    filled = {(old.kind, fold(old.name)) for old in sheet.entries() if old.value != "0" or old == entry}
    others = alternatives(entry.name, entry.value, guesser, Trial(sheet, ()))
    return [other for other in others if (other.kind, fold(other.name)) not in filled]


def take_offer(table: Table, first_id: int, last_id: int) -> LogEntry:
    """Adds the entry that the game offers to one sheet, or to the NPCs that were made together."""
    characters = [find_editable_by_id(table, sheet_id) for sheet_id in _offered_ids(table, first_id, last_id)]
    changed = []
    for character in characters:
        offer = character.row.sheet.offer()
        if offer:
            sheet = editing.with_stats(character.row.sheet, [offer])
            editing.check_formula_growth(character.row.sheet, sheet)
            state_write.set_sheet(table, character, character.snapshot.replace(sheet=sheet))
            changed.append(character)
    if not changed:
        raise Refusal(f"{characters[0].name}'s sheet has changed since that was offered. /sheet show has it.")
    return log_write.log(table, "edit", groups.only_one(changed))


def _offered_ids(table: Table, first_id: int, last_id: int) -> list[int]:
    """Returns the ids of the NPCs in that range, or else just the first id."""
    ids = range(first_id, last_id + 1)
    # After a restore that lost these NPCs, newer ones may have ids between theirs.
    if len(ids) <= 1 or table.session.get(SheetRow, first_id) is None:
        return [first_id]
    npc_ids = [member.row.id for member in lookup.members(table) if member.npc and member.row.id in ids]
    return npc_ids or [first_id]
