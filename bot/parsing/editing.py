"""Changes a sheet: by typed entries, by a file's stats, by another sheet, or by taking an entry off."""

from collections.abc import Sequence
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.parsing.games import READERS
from bot.parsing.grammar import BadStat, TypedEntry
from bot.parsing.meaning import Meanings
from bot.parsing.questions import Spellings, respelt
from bot.rules.sheets import Sheet, SheetEntry, Stat, formulas
from bot.text.names import fold, pick, quoted, same_name


class Reading(NamedTuple):
    """Holds a changed sheet, and sentences on what was read otherwise than the typist may expect."""

    sheet: Sheet
    remarks: list[str]


def read_stats(sheet: Sheet, stats: Sequence[Stat], *, spellings: Spellings | None = None) -> Reading:
    """Adds or changes those entries. One bad entry refuses the lot.

    Given `spellings`, it raises NearMiss for a doubtful name that they don't settle.
    """
    check_entry_count(len(stats))
    meanings = _meanings_for(sheet, stats)
    typed_entries = meanings.entries(stats)
    if spellings is not None:
        typed_entries = respelt(typed_entries, meanings, spellings)
    return read_entries(sheet, typed_entries)


def with_stats(sheet: Sheet, stats: Sequence[Stat]) -> Sheet:
    """Returns the sheet with those entries added or changed, and asks nothing."""
    return read_stats(sheet, stats).sheet


def with_entries(sheet: Sheet, entries: Sequence[SheetEntry]) -> Sheet:
    """Returns the sheet with those entries added or changed. Their kinds and names are taken as they are."""
    return read_entries(sheet, [_as_typed(sheet, entry) for entry in entries]).sheet


def read_entries(sheet: Sheet, typed_entries: Sequence[TypedEntry]) -> Reading:
    """Puts the entries on the sheet. Every change to a sheet ends here."""
    reader = READERS[sheet.system](sheet)
    sheet = reader.read(typed_entries)
    check_entry_count(len(sheet.entries()))
    return Reading(sheet, reader.remarks)


def checked(sheet: Sheet) -> Sheet:
    """Puts a sheet from a file through the rules for typed entries, and returns it as they leave it."""
    return merged(sheet.emptied(), sheet)


def merged(old: Sheet, new: Sheet) -> Sheet:
    """Returns `old` with the entries of `new` added or changed."""
    # Counted first, because formatting a vast sheet is slow.
    check_entry_count(max(len(getattr(new, section)) for section in new.SECTIONS))
    return read_entries(old, _typed_entries_of(new)).sheet


def without(sheet: Sheet, typed: str) -> Sheet:
    """Returns the sheet without the entry that `typed` names. Refuses if another entry uses that one."""
    typed_entries = _typed_entries_of(sheet)
    heading = find_heading(typed, {stat.heading: entry for stat, entry in typed_entries})
    # Asked outright: without its quality, `with quality A and B` could read as two other entries.
    dependent = sheet.dependent_of(heading)
    if dependent:
        raise _still_used(heading, dependent)
    others = [other for other in typed_entries if other.stat.heading != heading]
    try:
        rest = read_entries(sheet.emptied(), others).sheet
    except BadStat as bad:
        raise _still_used(heading, bad.stat.heading) from None
    # Without Str, a formula could go on to read its name as short for Strength.
    links_before = _links(sheet)
    for dependent, links in _links(rest).items():
        if links != links_before.get(dependent):
            raise _still_used(heading, dependent)
    return rest


def check_entry_count(entries: int) -> None:
    """Refuses more entries than a sheet may hold."""
    if entries > limits.SHEET_ENTRIES:
        raise Refusal(f"A sheet holds at most {limits.SHEET_ENTRIES} entries. Leave some out.")


def check_formula_growth(old: Sheet, new: Sheet) -> None:
    """Refuses a change that lengthens a sheet's formulas past the limit. One that is past it may stay so."""
    before = old.formula_letters()
    after = new.formula_letters()
    if after <= max(before, limits.FORMULA_LETTERS):
        return
    limit = f"A sheet's formulas have at most {limits.FORMULA_LETTERS:,} letters together"
    if before > limits.FORMULA_LETTERS:
        raise Refusal(
            f"{limit}. This one has more already, so it can't gain any, and that adds {after - before:,}. "
            "Shorten another formula in the same edit."
        )
    raise Refusal(f"{limit}, and that would make {after:,}. Shorten one, or give it a plain number.")


def _still_used(heading: str, dependent: str) -> Refusal:
    return Refusal(f"{dependent} uses {quoted(heading)}. Change or remove it first.")


def _links(sheet: Sheet) -> dict[str, object]:
    """Returns the names that each formula, weapon and action uses, for comparing."""
    values = sheet.values()
    links: dict[str, object] = {name: formula.names for name, formula in formulas.in_order(values).items()}
    for name, pool in sheet.pools.items():
        if isinstance(pool.recovers, str):
            links[f"pool {name}"] = formulas.parsed(pool.recovers, tuple(values)).names
    payable = sheet.payable()
    for name, action in sheet.all_actions().items():
        kind = "weapon" if name in sheet.weapons else "action"
        in_dice: tuple[str, ...] = ()
        if action.dice:
            in_dice = formulas.parsed(action.dice, tuple(values), dice=True).names
        paid_from = [cost.name for cost in action.costs if cost.name in payable]
        links[f"{kind} {name}"] = (action.using, action.skill, in_dice, paid_from)
    return links


def _meanings_for(sheet: Sheet, stats: Sequence[Stat]) -> Meanings:
    """Returns the game's judge of which kind of entry each heading means, on this sheet."""
    return READERS[sheet.system].MEANINGS(sheet, stats)


def _typed_entries_of(sheet: Sheet) -> list[TypedEntry]:
    return [_as_typed(sheet, entry) for entry in sheet.entries()]


def _as_typed(sheet: Sheet, entry: SheetEntry) -> TypedEntry:
    return TypedEntry(Stat(sheet.heading(entry), entry.value), entry)


def find_heading(typed: str, entries: dict[str, SheetEntry]) -> str:
    """Returns the heading that was meant, and refuses if none or several fit.

    `Picks` is enough for `tool Picks`, `Sword` for `Sword (Martial)`, and `Max HP` for `"Max HP"`.
    """
    exact = same_name(typed, entries)
    if exact:
        return exact
    wanted = fold(typed)
    found = [heading for heading, entry in entries.items() if wanted == fold(f"{entry.kind} {entry.name}")]
    if not found:
        found = [heading for heading, entry in entries.items() if wanted == fold(entry.name)]
    if len(found) == 1:
        return found[0]
    return pick(typed, found or entries, "entry")
