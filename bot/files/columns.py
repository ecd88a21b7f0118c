"""Tells what each column of a table is for, from its heading and its cells."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from bot import limits
from bot.files import upgrade, vocabulary
from bot.files.formula_guard import unguarded
from bot.files.header import FORMAT, HIDDEN, NAME, NPC, SYSTEM, Header, names_a_stat
from bot.files.samples import (
    PART_OF_WHOLE,
    STARTS_WITH_DICE,
    SampleCell,
    is_formula,
    is_readable,
    is_value,
    sample_columns,
)
from bot.files.table_checks import DATE
from bot.parsing.games import READERS
from bot.parsing.keywords import ALL_KINDS, own_keywords
from bot.records.rosters import Column, ColumnUse
from bot.rules.sheets import BLANK, System
from bot.text.headings import words_of

_RESERVED: dict[str, ColumnUse] = {
    NAME: "name",
    SYSTEM: "system",
    NPC: "npc",
    HIDDEN: "hidden",
    FORMAT: "format",
}
_THOUSANDS_OR_FRACTION = re.compile(r"[-+−]?[1-9][0-9]{0,2}(\.[0-9]{3})+")
_ENDS_IN_BRACKETS = re.compile(r"([^([]+)[([]([^)\]]+)[)\]]")
_RANGE = re.compile(r" ?[(\[][-−]?[0-9]+ ?(?:[-–]|to) ?\+?[0-9]+[)\]]$")


def describe_columns(
    header: Header, rows: Sequence[tuple[System, Mapping[int, str]]], version: int | None
) -> dict[int, Column]:
    """Returns what to make of each column, by its index.

    `rows` are the characters' cells. `version` is the format's, or None if a person wrote the headings.
    """
    samples = sample_columns(rows)
    reserved = {index: _RESERVED[heading] for heading, index in header.reserved.items()}
    guesser = _ColumnGuesser(header, version)
    columns = {}
    for index in sorted({*header.row.cells, *reserved, *samples}):
        label = unguarded(header.row.cells.get(index, ""))
        column = Column(place=header.row.column_place(index), label=label, use="entry", heading=label)
        if index in reserved:
            columns[index] = column.replace(use=reserved[index])
        else:
            columns[index] = guesser.describe(index, column, samples.get(index, []))
    _number_repeated_notes(columns)
    return columns


class _ColumnGuesser:
    """Describes the columns of one table that are not its Name, System and the like."""

    def __init__(self, header: Header, version: int | None) -> None:
        self._version = version
        self._name_column = header.reserved[NAME]
        self._labels_above = _labels_above(header)
        self._headings = {words_of(cell) for cell in header.row.cells.values()}  # which a formula may name
        if version:
            self._headings.update(" ".join(self._headings).split())

    def describe(self, index: int, column: Column, cells: list[SampleCell]) -> Column:
        """Returns the column, which starts out as an entry under its own label, with its use settled."""
        upgraded = upgrade.upgrade_column(self._version, column.label, cells, self._headings)
        if upgraded:
            return column.replace(headings_by_game=upgraded)
        if column.is_headed_note:
            return column
        if not cells:
            return column.replace(use="empty")
        if self._is_exported(column.label, cells):
            return column
        if _are_row_numbers(column.label, cells, is_before_names=index < self._name_column):
            return column.replace(use="row numbers")
        if not column.label:
            return column.replace(use="no heading")
        return self._guess(column, cells, self._labels_above.get(index, ""))

    def _is_exported(self, label: str, cells: list[SampleCell]) -> bool:
        """Tells a column that the bot wrote from one that somebody added to its export."""
        if not self._version or not label:
            return False
        if label.startswith('"'):
            return True
        return any(is_readable(label, cell) or is_formula(cell.text, self._headings) for cell in cells)

    def _guess(self, column: Column, cells: list[SampleCell], label_above: str) -> Column:
        """Chooses the kind of entry for a column that a person headed."""
        heading = _without_abbreviation(column.label)
        column = column.replace(heading=heading)
        if any(_says_its_kind(heading, system) for system in {cell.system for cell in cells}):
            return column
        values = self._values_among(cells, heading)
        texts = len(cells) - len(values)
        if texts > len(values) or (texts and words_of(heading) in vocabulary.USUAL_TEXT):
            if names_a_stat(heading) and values:  # its texts are slips, to be refused
                return column
            return _with_keyword(column, "note")
        keyword = own_keywords(BLANK[cells[0].system]).get(label_above)
        if keyword:
            return column.replace(heading=f"{keyword} {heading}")
        if _are_off_scale(heading, values):
            return _with_keyword(column, _kind_for_off_scale(values))
        return column

    def _values_among(self, cells: list[SampleCell], heading: str) -> list[SampleCell]:
        """Returns the cells that hold a value, as opposed to text or a date."""
        words = words_of(heading)
        undated = [cell for cell in cells if not DATE.fullmatch(cell.text)]
        # Under Skills or Weapon, `Stealth +1` and `Pistol 2d6+2` are text.
        if words.removesuffix("s") in ALL_KINDS or words in vocabulary.USUAL_TEXT:
            return [cell for cell in undated if is_value(cell.text)]
        values = []
        for cell in undated:
            if is_value(cell.text) or is_formula(cell.text, self._headings) or is_readable(heading, cell):
                values.append(cell)
        return values


def _are_row_numbers(label: str, cells: list[SampleCell], *, is_before_names: bool) -> bool:
    numbers = [vocabulary.row_number(cell.text) for cell in cells]
    if None in numbers:
        return False
    counts_up = numbers == list(range(1, len(numbers) + 1))
    if words_of(label) in vocabulary.ROW_NUMBER_HEADINGS:
        return is_before_names or label in ("#", "№") or (bool(label) and counts_up)
    return is_before_names and counts_up and words_of(label) in ("number", "order", "line")


def _labels_above(header: Header) -> dict[int, str]:
    """Returns the label, such as Skills, that stands over each heading.

    A label in the row above covers the headings up to the next label, as a merged cell does.
    """
    if not header.above:
        return {}
    labels = header.above[-1].cells
    covering = {}
    label = ""
    for index in sorted({*labels, *header.row.cells}):
        if index in header.reserved.values():
            label = ""
        else:
            label = words_of(labels.get(index, label))
        covering[index] = label
    return covering


def _without_abbreviation(label: str) -> str:
    """Turns `Strength (STR)`, `STR (Strength)` and `Strength (1-5)` into Strength."""
    label = _RANGE.sub("", label) or label
    match = _ENDS_IN_BRACKETS.fullmatch(label)
    if not match:
        return label
    short, full = sorted(map(str.strip, match.groups()), key=len)
    if len(short) > 2 and names_a_stat(full) and words_of(full).startswith(words_of(short)):
        return full
    return label


def _says_its_kind(heading: str, system: System) -> bool:
    """Tells whether the heading alone says what kind of entry it is."""
    keyword, _, rest = words_of(heading).partition(" ")
    if keyword in ALL_KINDS and rest and (keyword == "note" or rest not in vocabulary.USUAL_TEXT):
        return True
    return READERS[system].MEANINGS.is_standard_heading(heading)


def _are_off_scale(heading: str, values: list[SampleCell]) -> bool:
    """Tells whether a column holds numbers that its game's usual kind of entry can't, as one of ages does."""
    off_scale = {cell for cell in set(values) if _is_off_scale(heading, cell)}
    count = sum(cell in off_scale for cell in values)
    if words_of(heading) in vocabulary.USUAL_NUMBERS:
        return count > 0
    return count > max(1, len(values) / 2)


def _is_off_scale(heading: str, cell: SampleCell) -> bool:
    if (
        not is_value(cell.text)
        or STARTS_WITH_DICE.match(cell.text)
        or _THOUSANDS_OR_FRACTION.fullmatch(cell.text)
    ):
        return False
    if is_readable(heading, cell):
        return False
    may_be_level = cell.text in READERS[cell.system].MEANINGS.LEVELS
    return not may_be_level or words_of(heading) in vocabulary.USUAL_NUMBERS


def _kind_for_off_scale(values: list[SampleCell]) -> ColumnUse:
    if any(PART_OF_WHOLE.fullmatch(cell.text) for cell in values):
        return "pool"
    if all(_fits_a_plain_stat(cell.text) for cell in values):
        return "stat"
    return "note"


def _fits_a_plain_stat(text: str) -> bool:
    """Tells whether the text is a whole number or a formula, by trying it in the games with plain stats."""
    systems = [system for system, sheet in BLANK.items() if sheet.KEYWORDS["stat"] == "stat"]
    return any(is_readable("stat A", SampleCell(system, text)) for system in systems)


def _with_keyword(column: Column, keyword: ColumnUse) -> Column:
    """Makes the column that kind of entry. Its label loses whatever a name can't hold."""
    name = column.label
    if not _is_name_in_every_game(name):
        name = " ".join(re.findall(r"[^\W_]+", name))[: limits.NAME - 3].strip()  # with room for a number
        if not _is_name_in_every_game(name):
            name = column.place.title()
    return column.replace(use=keyword, heading=f"{keyword} {name}")


def _is_name_in_every_game(name: str) -> bool:
    return all(is_readable(f"note {name}", SampleCell(system, "1")) for system in BLANK)


def _number_repeated_notes(columns: dict[int, Column]) -> None:
    """Renames the second column of notes called Gear to Gear 2, and so on."""
    seen: Counter[str] = Counter()
    for index, column in columns.items():
        if column.use != "note":
            continue
        words = words_of(column.heading)
        seen[words] += 1
        if seen[words] > 1:
            columns[index] = column.replace(heading=f"{column.heading} {seen[words]}")
