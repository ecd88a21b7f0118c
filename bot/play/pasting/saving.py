"""Reads a text onto the sheet that it is for, and saves it."""

from bot.errors import Refusal
from bot.parsing import editing
from bot.parsing.pasting.reading import Paste, read_paste
from bot.play import dice, new_sheets
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.sheets import edit, find_editable_by_id
from bot.records.log import LogEntry
from bot.records.new_sheets import SheetPlan
from bot.records.pastes import PasteDraft, SheetEdit
from bot.records.typed import SavedStats
from bot.rules.sheets import Sheet


def sheet_before(table: Table, draft: PasteDraft) -> Sheet:
    """Returns the sheet that the text is to change. Refuses if the caller may no longer do that."""
    if isinstance(draft.target, SheetEdit):
        return find_unchanged(table, draft.target).row.sheet
    new_sheets.require_possible(table, draft.target)
    return draft.target.base


def find_unchanged(table: Table, target: SheetEdit) -> Character:
    """Finds the character, and refuses if its sheet has changed since the typist saw it."""
    character = find_editable_by_id(table, target.sheet_id)
    if character.row.revision == target.revision:
        return character
    if target.whole:
        raise Refusal(
            f"{character.name}'s sheet changed while your form was open, so yours was not saved. "
            "Open /sheet edit again to see it as it is now."
        )
    raise Refusal(f"{character.name}'s sheet has changed since you were asked. Use /sheet set again.")


def read(table: Table, draft: PasteDraft) -> Paste:
    """Reads the draft's text, with the choices made so far."""
    return read_paste(
        sheet_before(table, draft),
        draft.text,
        character=draft.name,
        whole=isinstance(draft.target, SheetEdit) and draft.target.whole,
        answers=draft.answers,
        changes=draft.changes,
    )


def save(table: Table, draft: PasteDraft, paste: Paste) -> SavedStats:
    """Stores the sheet as it was read. Refuses if anything in it is wrong, and lists all that is."""
    if paste.problems:
        raise Refusal("\n".join(paste.problems))
    if isinstance(draft.target, SheetPlan):
        sheet, roll = _with_dice_rolled(table, paste, npc=draft.target.npc)
        return SavedStats(new_sheets.create(table, draft.target, sheet), paste.remarks, sheet.offer(), roll)
    character = find_unchanged(table, draft.target)
    was_offered = character.row.sheet.offer()
    sheet, roll = _with_dice_rolled(table, paste, npc=character.npc)
    if roll and sheet.stats() == character.row.sheet.stats():
        return SavedStats(None, [f"{character.name}'s sheet already says what was rolled."], None, roll)
    logged = edit(table, character, sheet, remarks=paste.remarks)
    if was_offered:  # the typist has passed that offer over already
        return SavedStats(logged, paste.remarks, None, roll)
    return SavedStats(logged, paste.remarks, sheet.offer(), roll)


def _with_dice_rolled(table: Table, paste: Paste, *, npc: bool) -> tuple[Sheet, LogEntry | None]:
    """Rolls the values that were given as dice, if any were. Returns the sheet, and the roll's entry."""
    entries = [piece.entry._replace(value=piece.dice) for piece in paste.pieces if piece.entry and piece.dice]
    if not entries:
        return paste.sheet, None
    totals, logged = dice.roll_for_a_sheet(table, {entry.name: entry.value for entry in entries}, npc=npc)
    rolled = [entry._replace(value=str(totals[entry.name])) for entry in entries]
    return editing.with_entries(paste.sheet, rolled), logged
