"""Reads a file's rows onto the sheets that they change. It is slow, so a child process does it."""

from collections import Counter
from collections.abc import Mapping

from bot.errors import Refusal
from bot.files.entries import names_on, read_row
from bot.parsing import editing
from bot.records.rosters import MAX_MISFITS, RosterRow
from bot.records.uploads import Merge, RowKey
from bot.rules.sheets import BLANK, Sheet
from bot.text.headings import words_of


def already_read(merge: Merge) -> RosterRow | None:
    """Returns the row if what was read with the file will do, or None if it must be read onto its sheet."""
    row = merge.row
    if row.cells is None:
        if merge.old and not row.whole:
            return None
        return row
    if merge.old or not _is_read(merge):
        return None
    doubts = {typed: likely for typed, likely in row.doubts.items() if typed not in merge.spellings}
    return row.replace(doubts=doubts)


def merge_all(merges: Mapping[RowKey, Merge]) -> dict[RowKey, RosterRow | str]:
    """Returns each row on its sheet, or why it can't be. It gives up on a table that has too many misfits."""
    results: dict[RowKey, RosterRow | str] = {}
    misfits: Counter[int] = Counter()
    for key, merge in merges.items():
        if misfits[key.table] > MAX_MISFITS:
            continue
        try:
            row = _merged_row(merge)
        except Refusal as refusal:
            results[key] = str(refusal)
        else:
            results[key] = row
            misfits[key.table] += row.misfits
    return results


def _merged_row(merge: Merge) -> RosterRow:
    row = merge.row
    old = merge.old
    new = row.character.sheet
    if row.cells is None:
        assert old
        return _with_sheet(row, editing.merged(old, new))
    # The names in an export are some sheet's own, so only one that is new to a stored sheet is doubted.
    may_doubt = bool(old) or not merge.is_exported
    if old and _is_read(merge) and not row.misfits and not _has_renamed_column(merge, old):
        if set(new.entries()) <= set(old.entries()):
            return _with_sheet(row, old).replace(doubts={})
        may_doubt = not _headings_of(new) <= _headings_of(old)
    sheet = old or BLANK[new.system]
    if may_doubt:
        return read_row(row, merge.columns, sheet, merge.spellings)
    return read_row(row, merge.columns, sheet, None)


def _is_read(merge: Merge) -> bool:
    """Tells whether the row was read with the file, and no name in it has been respelt since."""
    return not merge.row.unread and all(typed == meant for typed, meant in merge.spellings.items())


def _with_sheet(row: RosterRow, sheet: Sheet) -> RosterRow:
    return row.replace(character=row.character.replace(sheet=sheet))


def _has_renamed_column(merge: Merge, sheet: Sheet) -> bool:
    """Tells whether the sheet has a name that a column would lose on a new sheet, such as Willpower."""
    columns = [merge.columns[index] for index in merge.row.cells or ()]
    labels = [words_of(column.label) for column in columns if column.has_new_name]
    return bool(labels) and not names_on(sheet).isdisjoint(labels)


def _headings_of(sheet: Sheet) -> set[str]:
    return {stat.heading for stat in sheet.stats()}
