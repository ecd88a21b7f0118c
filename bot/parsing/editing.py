"""Changes a sheet by typed stats."""

from collections.abc import Sequence
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.parsing import pasted
from bot.parsing.games import READERS
from bot.parsing.grammar import BadStat
from bot.parsing.meaning import Meanings
from bot.parsing.questions import Answers, answered, in_turn
from bot.rules.sheets import EXAMPLES, Sheet, formulas
from bot.rules.sheets.entries import SheetEntry, Stat
from bot.text.names import fold, pick, quoted, same_name


class Reading(NamedTuple):
    sheet: Sheet
    remarks: list[str]  # sentences on what was read otherwise than the typist may expect


def read_stats(
    sheet: Sheet,
    stats: Sequence[Stat],
    *,
    released: bool = False,
    known: Sheet | None = None,
    answers: Answers | None = None,
) -> Reading:
    """Adds or changes those entries. One bad entry refuses the lot.

    A heading that `known` has, which is `sheet` if left out, keeps its meaning. With `released`, every
    heading means what it did in the first release. Given `answers`, a doubtful name raises NearMiss.
    """
    _check_count(len(stats))
    meanings = _meanings(known or sheet, stats)
    entries = meanings.entries(stats, released=released)
    return _read(sheet, entries if answers is None else answered(entries, meanings, answers))


def with_stats(
    sheet: Sheet, stats: Sequence[Stat], *, released: bool = False, known: Sheet | None = None
) -> Sheet:
    return read_stats(sheet, stats, released=released, known=known).sheet


def read_text(
    sheet: Sheet, text: str, *, whole: bool = False, answers: Sequence[bool] | None = None
) -> Reading:
    """With `whole`, the text replaces every entry. Given `answers`, a doubtful name raises NearMiss."""
    try:
        stats, remarks = pasted.stats_in(text, _meanings(sheet, ()))
        _check_count(len(stats))
        if not stats and text.strip(",;`\r\n\t "):
            raise Refusal(f"I found no stats in that. Write them as in {EXAMPLES[sheet.system]}.")
        meanings = _meanings(sheet, stats)
        entries = meanings.entries(stats)
        if answers is not None:
            entries = answered(entries, meanings, in_turn(entries, meanings, answers))
        new, more = _read(sheet.emptied() if whole else sheet, entries)
    except Refusal as refusal:
        refusal.typed = text
        raise
    return Reading(new, remarks + more)


def with_text(sheet: Sheet, text: str) -> Sheet:
    return read_text(sheet, text).sheet


def checked(sheet: Sheet) -> Sheet:
    """A sheet from a file, put through the rules for typed entries."""
    return merged(sheet.emptied(), sheet)


def merged(old: Sheet, new: Sheet) -> Sheet:
    """The entries of `new` on top of those of `old`."""
    # Counted first, because printing a vast sheet is slow.
    _check_count(max(len(getattr(new, section)) for section in new.SECTIONS))
    return _read(old, list(zip(new.stats(), new.entries(), strict=True))).sheet


def without(sheet: Sheet, typed: str) -> Sheet:
    entries = dict(zip(sheet.stats(), sheet.entries(), strict=True))
    heading = _heading(typed, {stat.heading: entry for stat, entry in entries.items()})
    # Asked outright: without its quality, `with quality A and B` could read as two other entries.
    user = sheet.user_of(heading)
    if not user:
        try:
            rest = _read(
                sheet.emptied(), [each for each in entries.items() if each[0].heading != heading]
            ).sheet
        except BadStat as bad:
            user = bad.stat.heading
        else:
            # Without Str, a formula could go on to read its name as short for Strength.
            before, after = _links(sheet), _links(rest)
            if not (user := next((name for name in after if after[name] != before.get(name)), None)):
                return rest
    raise Refusal(f"{user} uses {quoted(heading)}. Change or remove it first.")


def _links(sheet: Sheet) -> dict[str, object]:
    values = sheet.values()
    links: dict[str, object] = {name: formula.names for name, formula in formulas.in_order(values).items()}
    for name, weapon in sheet.weapons.items():
        used = formulas.parsed(weapon.damage, tuple(values), dice=True).names
        links[f"weapon {name}"] = (weapon.using, weapon.skill, used)
    return links


def _meanings(known: Sheet, stats: Sequence[Stat]) -> Meanings:
    return READERS[known.system].MEANINGS(known, stats)


def _read(sheet: Sheet, entries: Sequence[tuple[Stat, SheetEntry]]) -> Reading:
    """The one place where a sheet is made from entries."""
    reader = READERS[sheet.system](sheet)
    sheet = reader.read(entries)
    _check_count(len(sheet.entries()))
    return Reading(sheet, reader.remarks)


def _check_count(entries: int) -> None:
    if entries > limits.SHEET_ENTRIES:
        raise Refusal(f"A sheet holds at most {limits.SHEET_ENTRIES} entries. Leave some out.")


def _heading(typed: str, entries: dict[str, SheetEntry]) -> str:
    """`Picks` is enough for `tool Picks`, `Sword` for `Sword (Martial)`, and `Max HP` for `"Max HP"`."""
    if exact := same_name(typed, entries):
        return exact
    wanted = fold(typed)
    found = [heading for heading, e in entries.items() if wanted == fold(f"{e.kind} {e.name}")]
    found = found or [heading for heading, entry in entries.items() if wanted == fold(entry.name)]
    return found[0] if len(found) == 1 else pick(typed, found or entries, "entry")
