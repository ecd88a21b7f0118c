"""Adds, changes and removes one entry of a sheet, by its form."""

from bot.errors import Refusal
from bot.parsing import editing
from bot.parsing.actions import check_does_something
from bot.parsing.forms import FORMS, actions, clauses
from bot.parsing.forms.fields import CATEGORY, NAME, VALUE, Field, Filled
from bot.rules.sheets import Sheet, SheetEntry
from bot.rules.sheets.entries import ACTION_KINDS
from bot.text.keys import short_digest
from bot.text.names import fold, same_name


def key_of(entry: SheetEntry) -> str:
    """Returns what stands for the entry in a control's id. Any change to the entry changes it."""
    return short_digest(repr(tuple(entry)))


def fields_of(sheet: Sheet, kind: str, old: SheetEntry | None, part: str = "") -> list[Field]:
    """Returns what the form of that kind asks. `old` is the entry to change, which may be of another kind.

    `part` says which form is meant, of the several that a weapon or an action has.
    """
    old = old or SheetEntry(kind, "", "")
    if kind == "action" or (kind == "weapon" and part):
        return actions.fields_of(sheet, kind, old, part)
    return FORMS[sheet.system].entries[kind].fields(sheet, old)


def with_form(sheet: Sheet, kind: str, old: SheetEntry | None, filled: Filled, part: str = "") -> Sheet:
    """Returns the sheet with the form's entry added, or put in the place of `old`. It overwrites no other."""
    new = _read_entry(sheet, kind, old or SheetEntry(kind, "", ""), filled, part)
    if old is None:
        return _with_new_entry(sheet, new)
    if fold(new.name) != fold(old.name):
        _with_new_entry(without(sheet, old), new)  # refuses if the old name is in use, or the new one taken
    entries = sheet.entries()
    entries[entries.index(old)] = new
    changed = editing.with_entries(sheet.emptied(), entries)
    if same_name(old.name, sheet.values()) and not same_name(old.name, changed.values()):
        without(sheet, old)  # refuses if a formula used it, and would now read its name as short for another
    return changed


def without(sheet: Sheet, entry: SheetEntry) -> Sheet:
    """Returns the sheet without the entry. Refuses if another entry uses it."""
    return editing.without(sheet, sheet.heading(entry))


def _read_entry(sheet: Sheet, kind: str, old: SheetEntry, filled: Filled, part: str) -> SheetEntry:
    fields = fields_of(sheet, kind, old, part)
    values = {field.key: filled.get(field.key, "").strip() for field in fields}
    for field in fields:
        for choice in field.choices:
            if choice.value == values[field.key]:
                values |= {key: values.get(key) or text for key, text in choice.fills.items()}
    name = values.get(NAME, old.name)
    lacks_value = kind != "action" and values.get(VALUE) == ""
    if not name or lacks_value:
        raise Refusal("That needs both a name and a value. Pick or type them.")
    if kind in ACTION_KINDS:
        action = clauses.with_fields_read(sheet, actions.starting_action(sheet, old, part), values)
        check_does_something(action)
        return SheetEntry(kind, name, sheet.clause_text(action, is_weapon=kind == "weapon"))
    value = FORMS[sheet.system].entries[kind].value(sheet, values)
    return SheetEntry(kind, name, value, values.get(CATEGORY, ""))


def _with_new_entry(sheet: Sheet, new: SheetEntry) -> Sheet:
    """Adds the entry. Only the game knows which names are one, so a clash is told by what it does."""
    changed = editing.with_entries(sheet, [new])
    if len(changed.entries()) > len(sheet.entries()):
        return changed
    kept = set(changed.entries())
    overwritten = [entry.name for entry in sheet.entries() if entry not in kept]
    name = new.name
    if overwritten:
        name = overwritten[0]
    raise Refusal(f"{name} is on the sheet already. Give this another name, or change that one.")
