"""Adds, changes and removes one entry, on a character's sheet or on that of a walk."""

from collections.abc import Callable

from bot.errors import Refusal
from bot.parsing.editing import check_formula_growth
from bot.parsing.forms import entries as entry_forms
from bot.parsing.forms.fields import Field, Filled
from bot.play import sheets
from bot.play.core import rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.making import walks
from bot.records.editing import Edited, Editing, WhichSheet
from bot.records.walks import Walk
from bot.rules.sheets import Sheet, SheetEntry
from bot.rules.sheets.entries import ACTION_KINDS


def show(table: Table, subject: WhichSheet) -> Editing:
    """Returns the sheet, and refuses unless the caller may edit it."""
    if subject.walk_id:
        return _of_walk(walks.find(table, subject.walk_id))
    return _of_character(table, _find_character(table, subject))


def form_fields(
    table: Table, subject: WhichSheet, kind: str, key: str, part: str
) -> tuple[Editing, list[Field]]:
    """Returns what the form of that kind asks. `key` is that of the entry to change, or empty to add one."""
    editing = show(table, subject)
    return editing, entry_forms.fields_of(editing.sheet, kind, _entry_to_change(editing, key), part)


def submit(table: Table, subject: WhichSheet, kind: str, key: str, part: str, filled: Filled) -> Edited:
    """Saves an entry's form. What was done to other entries while it was open stays."""

    def with_form(editing: Editing) -> Sheet:
        return entry_forms.with_form(editing.sheet, kind, _entry_to_change(editing, key), filled, part)

    return _change(table, subject, with_form)


def remove(table: Table, subject: WhichSheet, key: str, revision: int) -> Edited:
    """Takes an entry off, unless the sheet has changed since the button was drawn."""

    def without(editing: Editing) -> Sheet:
        if editing.revision != revision:
            raise Refusal(f"{editing.name}'s sheet has changed since that was shown. Look, and tap again.")
        return entry_forms.without(editing.sheet, _entry_with(editing, key))

    return _change(table, subject, without)


def _change(table: Table, subject: WhichSheet, changed: Callable[[Editing], Sheet]) -> Edited:
    if subject.walk_id:
        walk = walks.find(table, subject.walk_id)
        before = _of_walk(walk)
        sheet = changed(before)
        check_formula_growth(before.sheet, sheet)
        after = _of_walk(walks.revise(table, walk.id, walk.draft.replace(sheet=sheet)))
        return Edited(after, key=_changed_action(before, after))
    character = _find_character(table, subject)
    before = _of_character(table, character)
    logged = sheets.edit_one_entry(table, character, changed(before))
    after = _of_character(table, character)
    return Edited(after, logged, _changed_action(before, after))


def _changed_action(before: Editing, after: Editing) -> str:
    """Returns the key of a weapon or an action that is new or has changed, or "" if none is."""
    for key, entry in after.changeable.items():
        if entry.kind in ACTION_KINDS and key not in before.changeable:
            return key
    return ""


def _entry_to_change(editing: Editing, key: str) -> SheetEntry | None:
    """Returns the entry that a form changes, or None if the form adds one."""
    if not key:
        return None
    return _entry_with(editing, key)


def _entry_with(editing: Editing, key: str) -> SheetEntry:
    if key not in editing.changeable:
        raise Refusal(
            "That entry has been changed or removed since it was shown, so nothing was done. "
            "Pick it again to see it as it is now."
        )
    return editing.changeable[key]


def _find_character(table: Table, subject: WhichSheet) -> Character:
    if subject.campaign_id:
        table.switch_campaign(subject.campaign_id)
    return sheets.find_editable_by_id(table, subject.sheet_id)


def _of_character(table: Table, character: Character) -> Editing:
    sheet = character.row.sheet
    return Editing(
        subject=WhichSheet(table.campaign.id, character.row.id),
        name=character.name,
        sheet=sheet,
        npc=character.npc,
        campaign=table.campaign.name,
        changeable=_by_key(sheet.entries()),
        revision=character.row.revision,
        may_play=rights.controls(table, character),
        gm=table.is_gm,
    )


def _of_walk(walk: Walk) -> Editing:
    """Returns a walk's sheet. What follows from its scores changes only with them, in their own form."""
    draft = walk.draft
    sheet = walks.sheet_of(draft)
    from_scores = {(entry.kind, entry.name) for entry in walks.starter_for(draft).entries(draft.scores)}
    others = [entry for entry in sheet.entries() if (entry.kind, entry.name) not in from_scores]
    return Editing(
        subject=WhichSheet(walk_id=walk.id),
        name=draft.name,
        sheet=sheet,
        npc=draft.npc,
        campaign=walk.campaign,
        changeable=_by_key(others),
        walk=walk,
    )


def _by_key(entries: list[SheetEntry]) -> dict[str, SheetEntry]:
    return {entry_forms.key_of(entry): entry for entry in entries}
