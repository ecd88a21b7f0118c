"""Tells what each column of a table is for, from its heading and its cells."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from bot.files import upgrade, vocabulary
from bot.files.formula_guard import unguarded
from bot.files.header import FORMAT, HIDDEN, NAME, NPC, SYSTEM, Header, names_a_stat
from bot.files.headings import as_chosen, as_note, entry_under, usable_name
from bot.files.samples import (
    SampleCell,
    holds_clauses,
    is_dice,
    is_formula,
    is_readable,
    is_value,
    mentions_heading,
    sample_columns,
)
from bot.files.standard_columns import StandardColumns, mark_scores, mend_spellings
from bot.parsing.games import READERS
from bot.parsing.grammar import cut_at_with
from bot.parsing.keywords import ALL_KINDS, own_keywords
from bot.records.rosters import Column, ColumnUse
from bot.rules.sheets import BLANK, System
from bot.rules.sheets.entries import MAIN
from bot.text.headings import DICE, has_letter, words_of
from bot.text.names import by_fold, quoted, same_name

_RESERVED: dict[str, ColumnUse] = {
    NAME: "name",
    SYSTEM: "system",
    NPC: "npc",
    HIDDEN: "hidden",
    FORMAT: "format",
}
_FRACTION = re.compile(r"1 ?/ ?(?:[2-468]|10|16)|2/3|3/4")
_ENDS_IN_BRACKETS = re.compile(r"([^([]+)[([]([^)\]]+)[)\]]")
_RANGE = re.compile(r" ?[(\[][-−]?[0-9]+ ?(?:[-–]|to) ?\+?[0-9]+[)\]]$")


def describe_columns(
    header: Header,
    rows: Sequence[tuple[System, Mapping[int, str]]],
    version: int | None,
    chosen: Mapping[int, str],
) -> dict[int, Column]:
    """Returns what to make of each column, by its index.

    `rows` are the characters' cells. `version` is the format's, or None if a person wrote the headings.
    """
    samples = sample_columns(rows)
    reserved = {index: _RESERVED[heading] for heading, index in header.reserved.items()}
    guesser = _ColumnGuesser(header, version, samples)
    columns = {}
    for index in sorted({*header.row.cells, *reserved, *samples}):
        label = unguarded(header.row.cells.get(index, ""))
        column = Column(place=header.row.column_place(index), label=label, use="entry", heading=label)
        if index in reserved:
            is_fixed = reserved[index] == "format" or index in header.row.hidden_columns
            column = column.replace(use=reserved[index], choice=chosen.get(index, ""), is_fixed=is_fixed)
        elif index in chosen and rows:
            column = as_chosen(column, chosen[index], system=rows[0][0])
        else:
            column = guesser.describe(index, column, samples.get(index, []))
        columns[index] = _with_kind(column, samples.get(index, []))
    if header.guesses_names:
        names = header.reserved[NAME]
        columns[names] = columns[names].replace(guess="the likeliest column")
    if not version:
        _pair_weapons_with_damage(columns, samples)
    games = {system for system, _ in rows}
    if not version and len(games) == 1:
        mend_spellings(columns, *games)
        mark_scores(columns, samples, *games)
        for index, column in columns.items():
            if column.renames:
                columns[index] = _with_kind(column, samples.get(index, []))
    _number_repeated_notes(columns)
    return columns


class _ColumnGuesser:
    """Makes the first guess for the columns of one table that are not its Name, System and the like."""

    def __init__(self, header: Header, version: int | None, samples: dict[int, list[SampleCell]]) -> None:
        self._version = version
        self._name_column = header.reserved[NAME]
        self._labels_above = _labels_above(header)
        self._headings = {words_of(cell) for cell in header.row.cells.values()}
        if version:
            self._headings.update(" ".join(self._headings).split())
        self._standard = {system: StandardColumns(system, header.row.cells.values()) for system in BLANK}
        self._stat_names = _names_for_formulas(header, samples)

    def describe(self, index: int, column: Column, cells: list[SampleCell]) -> Column:
        """Returns the column, which starts out as an entry under its own label, with its use settled."""
        upgraded = upgrade.upgrade_column(self._version, column.label, cells, self._headings)
        if upgraded:
            return column.replace(headings_by_game=upgraded)
        if column.is_headed_note:
            return column
        if not cells:
            return column.replace(use="empty")
        if any(holds_clauses(column.label, cell) for cell in cells) and self._is_keyword_meant(column, cells):
            return column
        if self._version and (column.label.startswith('"') or self._fits(column.label, cells)):
            return column  # the bot wrote it, and nobody added it to the export
        if _are_row_numbers(column.label, cells, is_before_names=index < self._name_column):
            return column.replace(use="row numbers", guess="it numbers the rows")
        if not column.label:
            return column.replace(use="no heading", guess="it has no heading")
        heading = _without_abbreviation(column.label)
        standard = self._standard[cells[0].system]
        if self._holds_numbers(cells):
            as_standard = standard.as_standard(column.replace(heading=heading))
            if as_standard:
                return as_standard
        says_its_kind = any(_says_its_kind(heading, system) for system in {cell.system for cell in cells})
        if says_its_kind and (any(is_value(cell.text) for cell in cells) or self._fits(heading, cells)):
            return column.replace(heading=heading)
        label_above = ""
        if not standard.standard_name(heading):
            label_above = self._labels_above.get(index, "")
        return self._guess(column.replace(heading=heading), cells, label_above)

    def _is_keyword_meant(self, column: Column, cells: list[SampleCell]) -> bool:
        """Tells `weapon Axe` from a person's `Weapon notes`, whose text may hold a clause's word."""
        if column.label.startswith("weapon ") or not column.label.lower().startswith("weapon "):
            return True
        return any(is_dice(cell.text) for cell in cells)

    def _holds_numbers(self, cells: list[SampleCell]) -> bool:
        return any(is_value(cell.text) or is_formula(cell.text, self._stat_names) for cell in cells)

    def _fits(self, heading: str, cells: list[SampleCell]) -> bool:
        """Tells whether any of the cells can be read under the heading, given the rest of its row."""
        if not heading:
            return False
        return any(
            is_readable(heading, cell) or mentions_heading(cell.text, self._headings) for cell in cells
        )

    def _guess(self, column: Column, cells: list[SampleCell], label_above: str) -> Column:
        """Chooses the kind of entry for a column whose heading leaves it open: the first that fits."""
        formulas = [cell for cell in cells if is_formula(cut_at_with(cell.text)[0], self._stat_names)]
        values = [cell for cell in cells if cell not in formulas and _is_value_or_level(cell)]
        texts = len(cells) - len(values) - len(formulas)
        is_usually_text = words_of(column.heading) in vocabulary.USUAL_TEXT
        if 2 * texts > len(cells) or (texts and is_usually_text):
            return as_note(column).replace(guess="it holds text")
        labelled = _heading_under(label_above, column.heading, cells[0].system)
        if labelled:
            return column.replace(heading=labelled, guess=f"under {quoted(label_above.title())}")
        values += map(_stand_in_for, formulas)
        for candidate in _candidates(column.replace(has_sure_kind=False), values):
            if all(is_readable(candidate.heading, cell) for cell in dict.fromkeys(values)):
                if formulas:
                    return candidate.replace(guess="it seems to hold formulas")
                return candidate
        return as_note(column).replace(guess="its numbers fit no kind of stat")


def _is_value_or_level(cell: SampleCell) -> bool:
    """Tells whether the cell is a number or dice, or a word for an ability's training."""
    if is_value(cut_at_with(cell.text)[0]):
        return True
    return any(is_readable(f"A ({category})", cell) for category in _first_category(cell.system))


def _first_category(system: System) -> tuple[str, ...]:
    """Returns the category for an entry that names none, if the game's entries have categories."""
    return READERS[system].MEANINGS.CATEGORIES[:1]


def _stand_in_for(formula: SampleCell) -> SampleCell:
    """Returns a cell that can be tried without the columns that the formula names."""
    if DICE.search(formula.text):
        return formula._replace(text="1d6 + 1")
    return formula._replace(text="1 + 1")


def _heading_under(label: str, heading: str, system: System) -> str | None:
    """Returns the heading with the keyword or category of the label above it, if that label is one."""
    if words_of(heading) in vocabulary.USUAL_NUMBERS:
        return None
    keyword = own_keywords(BLANK[system]).get(label)
    if keyword:
        return f"{keyword} {heading}"
    category = same_name(label, READERS[system].MEANINGS.CATEGORIES)
    if category:
        return f"{heading} ({category})"
    return None


def _candidates(column: Column, values: list[SampleCell]) -> Iterator[Column]:
    """Yields what a column of numbers or dice may be, with the likeliest first."""
    system = values[0].system
    name = usable_name(column.label, column.place)
    has_dice = any(is_dice(cell.text) for cell in values)
    is_usual_number = words_of(column.heading) in vocabulary.USUAL_NUMBERS
    if has_dice and is_usual_number:
        return
    if has_dice:
        yield column.replace(guess="by its dice")
    if any(has_letter(cell.text) for cell in values):
        for category in _first_category(system):
            yield column.replace(heading=f"{name} ({category})", guess="it names no category")
    if has_dice:
        yield column.replace(heading=f"weapon {name}", guess="by its dice")
        return
    is_plain = "stat" in BLANK[system].KINDS and is_usual_number
    if READERS[system].MEANINGS.ATTRIBUTES and not is_plain:
        yield column.replace(guess="not a standard one")
    elif not is_plain:
        yield column
    yield column.replace(use="stat", heading=f"stat {name}", guess="by its numbers")
    parts_of_wholes = [cell.text for cell in values if "/" in cell.text]
    if not parts_of_wholes or not all(map(_FRACTION.fullmatch, parts_of_wholes)):
        yield column.replace(use="pool", heading=f"pool {name}", guess="by its numbers")


def _names_for_formulas(header: Header, samples: dict[int, list[SampleCell]]) -> tuple[str, ...]:
    """Returns the names that a formula in the table may use: its own columns', and its games' usual ones."""
    names = []
    systems = set()
    for index, cells in samples.items():
        systems.add(cells[0].system)
        entry = entry_under(header.row.cells.get(index, ""), cells[0]._replace(text="1"))
        if entry and entry.name:
            names.append(entry.name)
    for system in sorted(systems):
        names += READERS[system].MEANINGS.STANDARD.kinds
    return tuple(by_fold(names).values())


def _with_kind(column: Column, cells: list[SampleCell]) -> Column:
    """Notes the kind of entry that the column makes, going by its first cell."""
    if not cells or column.use not in ("entry", "note", "stat", "pool"):
        return column
    values = [cell for cell in cells if is_value(cell.text)]
    cell = (values or cells)[0]
    entry = entry_under(column.headings_by_game.get(cell.system, column.heading), cell)
    if not entry:
        return column.replace(kind=MAIN)
    return column.replace(kind=entry.kind, category=entry.category)


def _pair_weapons_with_damage(columns: dict[int, Column], samples: dict[int, list[SampleCell]]) -> None:
    """Makes one weapon of a column of text headed Weapon, and the next column that is headed Damage."""
    relevant = [index for index, column in columns.items() if _is_weapon(column) or _is_damage(column)]
    for left, right in pairwise(relevant):
        names = columns[left]
        damage = columns[right]
        if not (_is_weapon(names) and names.use == "note" and _is_damage(damage)):
            continue
        if names.choice or damage.choice or not any(is_value(cell.text) for cell in samples.get(right, [])):
            continue
        guess = "a name and its damage"
        columns[left] = names.replace(kind="weapon", guess=guess)
        columns[right] = damage.replace(
            use="entry",
            heading=f"weapon {usable_name(damage.label, damage.place)}",
            kind="weapon",
            category="",
            guess=guess,
            has_sure_kind=False,
            named_by=left,
        )


def _is_weapon(column: Column) -> bool:
    return not vocabulary.WEAPON_WORDS.isdisjoint(words_of(column.label).split()) and not _is_damage(column)


def _is_damage(column: Column) -> bool:
    return not vocabulary.DAMAGE_WORDS.isdisjoint(words_of(column.label).split())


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
