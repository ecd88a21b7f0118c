"""Makes and changes sheets from typed stats.

`answers` says, for each question so far, whether the likely name was chosen. With None, nothing is asked.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.parsing import editing
from bot.parsing.questions import NearMiss
from bot.play import new_sheets
from bot.play.core import log_write, lookup, state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.sheets import edit, find_editable, find_editable_by_id
from bot.records.log import LogEntry
from bot.records.new_sheets import NewSheet
from bot.records.typed import Edit, Question, SavedStats
from bot.store.models import SheetRow

Answers = Sequence[bool] | None


def create(table: Table, new_sheet: NewSheet, answers: Answers = ()) -> SavedStats:
    """Makes a character, or several numbered NPCs. Raises Question for a doubtful name."""
    planned = new_sheets.plan(table, new_sheet)
    try:
        sheet, remarks = editing.read_text(planned.base, new_sheet.stats, answers=answers)
    except NearMiss as miss:
        settled = replace(
            new_sheet,
            system=planned.base.system,
            npc=planned.npc,
            hidden=planned.hidden,
            first=min(planned.numbers, default=1),
        )
        raise Question(miss, planned.name, settled) from None
    return SavedStats(new_sheets.create(table, planned, sheet), remarks, sheet.offer())


def set_stats(table: Table, typed: str | None, stats: str, answers: Answers = ()) -> SavedStats:
    """Adds or changes some stats, and leaves the rest. Raises Question for a doubtful name."""
    return _change(table, find_editable(table, typed), stats, answers, whole=False)


def resume(table: Table, edit_of: Edit, text: str, answers: Answers = ()) -> SavedStats:
    """Saves the text of a form or of an answered question, unless the sheet has changed meanwhile."""
    character = find_editable_by_id(table, edit_of.sheet_id)
    if character.row.revision == edit_of.revision:
        return _change(table, character, text, answers, whole=edit_of.whole)
    if edit_of.whole:
        raise Refusal(
            f"{character.name}'s sheet changed while your form was open, so yours was not saved. "
            "Open /sheet edit again to see it as it is now."
        )
    raise Refusal(f"{character.name}'s sheet has changed since you were asked. Use /sheet set again.")


def take_offer(table: Table, first_id: int, last_id: int) -> LogEntry:
    """Adds the entry that the game offers to one sheet, or to the NPCs that were made together."""
    characters = [find_editable_by_id(table, sheet_id) for sheet_id in _offered_ids(table, first_id, last_id)]
    changed = []
    for character in characters:
        offer = character.row.sheet.offer()
        if offer:
            sheet = editing.with_stats(character.row.sheet, [offer])
            state_write.set_sheet(table, character, character.snapshot.replace(sheet=sheet))
            changed.append(character)
    if not changed:
        raise Refusal(f"{characters[0].name}'s sheet has changed since that was offered. /sheet show has it.")
    return log_write.log(table, "edit", _only_one(changed))


def _offered_ids(table: Table, first_id: int, last_id: int) -> list[int]:
    """Returns the ids of the NPCs in that range, or else just the first id."""
    ids = range(first_id, last_id + 1)
    # After a restore that lost these NPCs, newer ones may have ids between theirs.
    if len(ids) <= 1 or table.session.get(SheetRow, first_id) is None:
        return [first_id]
    npc_ids = [member.row.id for member in lookup.members(table) if member.npc and member.row.id in ids]
    return npc_ids or [first_id]


def _only_one(characters: list[Character]) -> Character | None:
    """Returns the character that a log entry is about, or None if there are several."""
    if len(characters) == 1:
        return characters[0]
    return None


def _change(table: Table, character: Character, text: str, answers: Answers, *, whole: bool) -> SavedStats:
    old = character.row.sheet
    try:
        sheet, remarks = editing.read_text(old, text, whole=whole, answers=answers)
    except NearMiss as miss:
        raise Question(miss, character.name, Edit(character.row.id, character.row.revision, whole)) from None
    logged = edit(table, character, sheet, remarks=remarks)
    if old.offer():  # it was offered before, and not taken
        return SavedStats(logged, remarks, None)
    return SavedStats(logged, remarks, sheet.offer())
