"""Sums up what a session's edits did to one sheet."""

from collections.abc import Sequence

from bot.parsing.grammar import cut_added_number, cut_after_amount
from bot.records.recaps import SheetStory
from bot.rules.sheets import Sheet
from bot.rules.sheets.entries import MAIN

_Key = tuple[str, str]  # an entry's kind and name


def stories_of(edits: Sequence[tuple[Sheet, Sheet]]) -> list[SheetStory]:
    """Returns each entry that the edits changed, from how the first found it to how the last left it."""
    first: dict[_Key, str | None] = {}
    last: dict[_Key, str | None] = {}
    for before, after in edits:
        old = _values_of(before)
        new = _values_of(after)
        for key in new | old:
            if old.get(key) != new.get(key):
                first.setdefault(key, old.get(key))
                last[key] = new.get(key)
    return [_story_of(key, first[key], last[key]) for key in first if first[key] != last[key]]


def _values_of(sheet: Sheet) -> dict[_Key, str]:
    """Returns each entry's value, with those that the sheet has by default."""
    values = {}
    for entry in sheet.entries_with_defaults():
        kind = entry.kind
        if kind == MAIN and sheet.is_pool(entry.name):  # as Flux's HP may be stored
            kind = "pool"
        values[kind, entry.name] = sheet.value_text(entry)
    return values


def _story_of(key: _Key, before: str | None, after: str | None) -> SheetStory:
    kind, name = key
    story = SheetStory(name, is_pool=kind == "pool", how="changed")
    if before is None:
        return story._replace(how="added")
    if after is None:
        return story._replace(how="removed")
    old_amount, old_ending = cut_after_amount(before)
    new_amount, new_ending = cut_after_amount(after)
    if kind in ("action", "note") or old_ending != new_ending:
        return story
    old_formula, old_added = cut_added_number(old_amount)
    new_formula, new_added = cut_added_number(new_amount)
    if old_formula == new_formula:
        return story._replace(raised_by=new_added - old_added)
    return story._replace(amounts=(old_amount, new_amount))
