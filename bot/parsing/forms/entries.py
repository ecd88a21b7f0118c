"""Adds, changes and removes one entry of a sheet, by its form."""

from bot.errors import Refusal
from bot.parsing import editing
from bot.parsing.forms import FORMS
from bot.parsing.forms.fields import CATEGORY, NAME, VALUE, EntryForm, Field, Filled
from bot.rules.sheets import Sheet, SheetEntry
from bot.text.keys import short_digest
from bot.text.names import fold, same_name


def key_of(entry: SheetEntry) -> str:
    """Returns what stands for the entry in a control's id. Any change to the entry changes it."""
    return short_digest(repr(tuple(entry)))


def fields_of(sheet: Sheet, kind: str, old: SheetEntry | None) -> list[Field]:
    """Returns what the form of that kind asks. `old` is the entry to change, which may be of another kind."""
    return _form_of(sheet, kind).fields(sheet, old or SheetEntry(kind, "", ""))


def with_form(sheet: Sheet, kind: str, old: SheetEntry | None, filled: Filled) -> Sheet:
    """Returns the sheet with the form's entry added, or put in the place of `old`. It overwrites no other."""
    new = _read_entry(sheet, kind, old, filled)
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


def _form_of(sheet: Sheet, kind: str) -> EntryForm[Sheet]:
    return FORMS[sheet.system].entries[kind]


def _read_entry(sheet: Sheet, kind: str, old: SheetEntry | None, filled: Filled) -> SheetEntry:
    values = {key: text.strip() for key, text in filled.items()}
    for field in fields_of(sheet, kind, old):
        for choice in field.choices:
            if choice.value == values.get(field.key):
                values |= {key: values.get(key) or text for key, text in choice.fills.items()}
    if not (values.get(NAME) and values.get(VALUE)):
        raise Refusal("That needs both a name and a value. Pick or type them.")
    value = _form_of(sheet, kind).value(sheet, values)
    return SheetEntry(kind, values[NAME], value, values.get(CATEGORY, ""))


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
