"""Writes the heading under which the stats grammar is given a column's cells."""

import re
from contextlib import suppress
from functools import lru_cache

from bot import limits
from bot.errors import Refusal
from bot.files.samples import SampleCell, is_readable
from bot.parsing.games import READERS
from bot.parsing.grammar import check_length
from bot.records.rosters import Column
from bot.records.uploads import HEADED, IN_CATEGORY, LEFT_OUT, OF_KIND
from bot.rules.sheets import BLANK, SheetEntry, Stat, System
from bot.rules.sheets.entries import MAIN
from bot.text.headings import in_quotes, words_of
from bot.text.numbers import plain


def entry_under(heading: str, cell: SampleCell) -> SheetEntry | None:
    """Returns the entry that a cell makes on a blank sheet, unchecked, or None if its heading makes none."""
    with suppress(Refusal):
        check_length(Stat(heading, cell.text))
        meanings = READERS[cell.system].MEANINGS(BLANK[cell.system], ())
        return meanings.entry(plain(heading).rstrip(":= "), cell.text)
    return None


@lru_cache(maxsize=1_024)
def usable_name(label: str, place: str) -> str:
    """Returns a column's label without whatever a name can't hold, or its place if that leaves nothing."""
    shortened = " ".join(re.findall(r"[^\W_]+", label))[: limits.NAME - 3].strip()  # with room for a number
    for name in (label, shortened):
        if name and all(is_readable(f"note {name}", SampleCell(system, "text")) for system in BLANK):
            return name
    return place.title()


def as_note(column: Column) -> Column:
    """Makes it a column of notes."""
    heading = f"note {usable_name(column.label, column.place)}"
    return column.replace(use="note", heading=heading, has_sure_kind=False)


def renamed(column: Column, heading: str, system: System) -> Column:
    """Gives the column that heading, and a standard name its keyword."""
    kind = READERS[system].MEANINGS.STANDARD.kinds.get(heading, MAIN)
    heading = f"{kind} {heading}".lstrip()
    old = entry_under(column.label, SampleCell(system, "1"))
    new = entry_under(heading, SampleCell(system, "1"))
    renames = None
    if old and new and old.name and heading != column.label:
        renames = (old.name, new.name)
    # A row of another game is read by the label.
    others = {game: column.label for game in BLANK if game != system and column.label}
    return column.replace(heading=heading, headings_by_game=others, renames=renames)


def respelt_heading(heading: str, typed: str, likely: str) -> str:
    """Returns the heading with the likely name in place of the doubtful one."""
    parts = re.split(re.escape(typed), heading, maxsplit=1, flags=re.IGNORECASE)
    if len(parts) == 1 or words_of(heading) == words_of(typed):
        return likely
    return likely.join(parts)


def as_chosen(column: Column, choice: str, system: System) -> Column:
    """Returns the column as it was chosen to be, on a preview of a table of that game."""
    column = column.replace(choice=choice)
    if choice == LEFT_OUT:
        return column.replace(use="left out")
    if choice.startswith(HEADED):
        return renamed(column, choice.removeprefix(HEADED), system)
    if choice == f"{OF_KIND}note":
        return as_note(column)
    name = usable_name(column.label, column.place)
    entry = entry_under(name, SampleCell(system, "1"))
    if entry and entry.name:
        name = entry.name
    if choice.startswith(IN_CATEGORY):
        return column.replace(heading=f"{in_quotes(name)} ({choice.removeprefix(IN_CATEGORY)})")
    kind = choice.removeprefix(OF_KIND)
    # A row of another game, which lacks that kind, is read by the label.
    lacking = {game: column.label for game, sheet in BLANK.items() if kind not in sheet.KINDS}
    return column.replace(heading=f"{kind} {in_quotes(name)}".lstrip(), headings_by_game=lacking)
