"""Raises or lowers one entry of a sheet: a number by points, and dice by sizes."""

import re
from collections.abc import Sequence

from bot.errors import Refusal
from bot.parsing import editing
from bot.parsing.clauses.finding import cut_at_clause
from bot.parsing.games import READERS
from bot.parsing.grammar import BadStat
from bot.rules.sheets import Sheet, SheetEntry
from bot.text.names import UnknownName, starting_with

_DIE = re.compile(r"(?<![^\W\d])d([0-9]+)(?![^\W\d]{3})", re.IGNORECASE)


def raisable(sheet: Sheet) -> dict[str, SheetEntry]:
    """Returns by heading each entry that has a number or dice, with those that the sheet has by default."""
    entries = sheet.entries_with_defaults()
    return {sheet.heading(entry): entry for entry in entries if entry.kind not in ("action", "note")}


def find(sheet: Sheet, typed: str) -> SheetEntry:
    """Returns the entry that a heading, a name or the start of either means."""
    entries = raisable(sheet)
    names = starting_with(typed, {entry.name for entry in entries.values()})
    if len(names) == 1 and not starting_with(typed, entries):
        typed = names[0]
    try:
        return entries[editing.find_heading(typed, entries)]
    except UnknownName as unknown:
        raise Refusal(f"{unknown} Add…, on /sheet show, puts a new one on the sheet.") from None


def raised(sheet: Sheet, entry: SheetEntry, by: int) -> Sheet:
    """Returns the sheet with that entry raised, or for a negative number lowered."""
    meanings = READERS[sheet.system].MEANINGS(sheet, ())
    sizes = meanings.die_sizes(entry)
    dice, _ = cut_at_clause(entry.value)
    die = _DIE.search(dice)
    if sizes and die:
        sides = _sides_after(entry.name, int(die[1]), by, sizes)
        new = entry._replace(value=f"{entry.value[: die.start(1)]}{sides}{entry.value[die.end(1) :]}")
    else:
        new = meanings.raised(entry, by)
    try:
        changed = editing.with_entries(sheet, [new])
    except BadStat as bad:
        raise Refusal(
            f"{entry.name} is {sheet.value_text(entry)}, and can't go that far. {bad.why}"
        ) from None
    if by < 0:
        _require_no_pool_under_0(changed, entry.name)
    return changed


def _require_no_pool_under_0(sheet: Sheet, name: str) -> None:
    """Refuses a maximum that its formula takes under 0, as the sheet itself refuses a typed one."""
    if name in sheet.pool_sizes() and sheet.numbers()[name] < 0:
        raise Refusal(f"{name} can't go that far: a pool's maximum can't be under 0.")


def _sides_after(name: str, sides: int, by: int, sizes: Sequence[int]) -> int:
    """Returns the sides of the die that is that many sizes up, and refuses if there is none."""
    steps = ", ".join(f"d{size}" for size in sizes)
    if sides not in sizes:
        raise Refusal(f"{name} has a d{sides}, and the sizes are {steps}. Change it with /sheet set.")
    place = sizes.index(sides) + by
    if not 0 <= place < len(sizes):
        raise Refusal(f"{name} has a d{sides}, and can't go that far: the sizes are {steps}.")
    return sizes[place]
