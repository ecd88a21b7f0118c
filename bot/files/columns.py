"""What each column of a table is for, told from its heading and its cells."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.files import vocabulary
from bot.files.formulas import unguarded
from bot.files.header import FORMAT, HIDDEN, NAME, NPC, SYSTEM, Header, names_a_stat
from bot.files.table_checks import DATE
from bot.files.vocabulary import is_none, without_comment, without_exponent, words_of
from bot.parsing import editing
from bot.records.rosters import Column, Use
from bot.rules.effort import CATEGORIES
from bot.rules.sheets import BLANK, Stat, System
from bot.text.names import expand

_SAMPLE = 40  # cells enough to tell what a column holds
_RESERVED: dict[str, Use] = {NAME: "name", SYSTEM: "system", NPC: "npc", HIDDEN: "hidden", FORMAT: "format"}
_KEYWORDS = ("skill", "talent", "quality", "tool", "pool", "stat", "weapon", "note")
_NUMBER = re.compile(r"[-+−–(]? ?[0-9][0-9.,' ]*[-)]?")
_THOUSANDS_OR_FRACTION = re.compile(r"[-+−]?[1-9][0-9]{0,2}(\.[0-9]{3})+")
_DICE = re.compile(r"[0-9]*d[0-9]+\b", re.IGNORECASE)
_PART_OF_WHOLE = re.compile(r"[0-9]+ ?/ ?[0-9]+")
_GLOSSED = re.compile(r"([^([]+)[([]([^)\]]+)[)\]]")
_RANGE = re.compile(r" ?[(\[][-−]?[0-9]+ ?(?:[-–]|to) ?\+?[0-9]+[)\]]$")
_OPERATOR = re.compile(r"[+*×÷/()=]| [-−x] ")


class Cell(NamedTuple):
    system: System
    text: str


def columns(
    header: Header, rows: list[tuple[System, Mapping[int, str]]], version: int | None
) -> dict[int, Column]:
    """`rows` are the characters' cells. `version` is the format's, if the bot wrote the headings."""
    samples: dict[int, list[Cell]] = defaultdict(list)
    for system, texts in rows:
        for at, text in texts.items():
            if len(samples[at]) < _SAMPLE and not is_none(text):
                samples[at].append(Cell(system, without_comment(without_exponent(unguarded(text)))))
    reserved = {at: _RESERVED[heading] for heading, at in header.reserved.items()}
    headings = {words_of(cell) for cell in header.row.cells.values()}
    headings |= {word for heading in headings for word in heading.split()} if version else set()
    groups = _group_labels(header)
    found = {}
    for at in sorted({*header.row.cells, *reserved, *(at for at, cells in samples.items() if cells)}):
        label, cells = unguarded(header.row.cells.get(at, "")), samples[at]
        column = Column(place=header.row.column_place(at), label=label, use="entry", heading=label)
        if at in reserved:
            found[at] = column.replace(use=reserved[at])
        elif version == 1 and label and _released_reads(label, cells, headings):
            found[at] = column.replace(released=True)
        elif column.is_headed_note:
            found[at] = column
        elif not cells:
            found[at] = column.replace(use="empty")
        elif version and label and _is_exported(label, cells, headings):
            found[at] = column
        elif _are_row_numbers(label, cells, at < header.reserved[NAME]):
            found[at] = column.replace(use="row numbers")
        elif not label:
            found[at] = column.replace(use="no heading")
        else:
            found[at] = _guessed(column, cells, headings, groups.get(at, ""))
    return _with_distinct_notes(found)


def is_value(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text) or _DICE.match(text) or _PART_OF_WHOLE.fullmatch(text))


def _reads(heading: str, cell: Cell, *, released: bool = False) -> bool:
    try:
        editing.with_stats(BLANK[cell.system], [Stat(heading, cell.text)], released=released)
    except Refusal:
        return False
    return True


def _released_reads(label: str, cells: list[Cell], headings: set[str]) -> bool:
    """Sums and `with` name other columns, so their cells can't be tried as they are."""
    tried = (
        Cell(system, "1" if system == "flux" and _is_formula(text, headings) else text.partition(" with ")[0])
        for system, text in cells
    )
    return any(_reads(label, cell, released=True) for cell in tried)


def _is_exported(label: str, cells: list[Cell], headings: set[str]) -> bool:
    """As opposed to a column that someone added to the export."""
    return label.startswith('"') or any(_reads(label, c) or _is_formula(c.text, headings) for c in cells)


def _are_row_numbers(label: str, cells: list[Cell], before_names: bool) -> bool:
    numbers = [vocabulary.row_number(cell.text) for cell in cells]
    if None in numbers:
        return False
    counts_up = numbers == list(range(1, len(numbers) + 1))
    if words_of(label) in vocabulary.ROW_NUMBER_HEADINGS:
        return before_names or label in ("#", "№") or (bool(label) and counts_up)
    return before_names and counts_up and words_of(label) in ("number", "order", "line")


def _group_labels(header: Header) -> dict[int, str]:
    """A label in the row above covers the headings up to the next label, as a merged cell does."""
    labels = header.above[-1].cells if header.above else {}
    covering, label = {}, ""
    for at in sorted({*labels, *header.row.cells}):
        label = "" if at in header.reserved.values() else words_of(labels.get(at, label))
        covering[at] = label
    return covering


def _guessed(column: Column, cells: list[Cell], headings: set[str], group: str) -> Column:
    label = _without_abbreviation(column.label)
    column, words = column.replace(heading=label), words_of(label)
    if any(_is_declared(label, cell.system) for cell in cells):
        return column
    # Under Skills or Weapon, `Stealth +1` and `Pistol 2d6+2` are text.
    is_list = words.removesuffix("s") in _KEYWORDS or words in vocabulary.USUAL_TEXT
    values = [
        cell
        for cell in cells
        if not DATE.fullmatch(cell.text)
        and (
            is_value(cell.text) or (not is_list and (_is_formula(cell.text, headings) or _reads(label, cell)))
        )
    ]
    texts = len(cells) - len(values)
    if texts > len(values) or (texts and words in vocabulary.USUAL_TEXT):
        return column if names_a_stat(label) and values else _with_keyword(column, "note")
    if keyword := vocabulary.GROUP_LABELS[cells[0].system].get(group):
        return column.replace(heading=f"{keyword} {label}")
    off_scale = {cell for cell in set(values) if _is_off_scale(label, cell)}
    unread = [cell for cell in values if cell in off_scale]
    if unread and (words in vocabulary.USUAL_NUMBERS or len(unread) > max(1, len(values) / 2)):
        if any(_PART_OF_WHOLE.fullmatch(cell.text) for cell in values):
            return _with_keyword(column, "pool")
        whole = all(_reads("stat A", Cell("degree", cell.text)) for cell in values)
        return _with_keyword(column, "stat" if whole else "note")
    return column


def _without_abbreviation(label: str) -> str:
    """`Strength (STR)` and `STR (Strength)` are Strength, and so is `Strength (1-5)`."""
    label = _RANGE.sub("", label) or label
    if match := _GLOSSED.fullmatch(label):
        short, full = sorted(map(str.strip, match.groups()), key=len)
        if len(short) > 2 and names_a_stat(full) and words_of(full).startswith(words_of(short)):
            return full
    return label


def _is_declared(label: str, system: System) -> bool:
    """The heading alone says what kind of entry it is."""
    words = words_of(label)
    keyword, _, rest = words.partition(" ")
    if keyword in _KEYWORDS and rest and (keyword == "note" or rest not in vocabulary.USUAL_TEXT):
        return True
    if system == "effort" and label.endswith(")"):
        return words_of(label.rpartition("(")[2]) in map(words_of, CATEGORIES)
    standard = vocabulary.STANDARD_STATS[system]
    return (expand(words, sorted(standard)) if system == "degree" else words) in standard


def _is_formula(text: str, headings: set[str]) -> bool:
    """It is another column's heading, or arithmetic on one."""
    terms = [words_of(term) for term in _OPERATOR.split(text.lstrip("-− "))]
    if any(term and term in headings for term in terms) or ("+" in text and any(map(str.isdigit, terms))):
        return True
    words = [word for word in words_of(text).split() if not word.isdigit()]
    return bool(words) and headings.issuperset(words)


def _is_off_scale(label: str, cell: Cell) -> bool:
    """A number that this game's usual kind of entry can't hold."""
    if not is_value(cell.text) or _DICE.match(cell.text) or _THOUSANDS_OR_FRACTION.fullmatch(cell.text):
        return False
    may_be_training = cell.system == "effort" and cell.text in tuple("12345")
    return not _reads(label, cell) and (not may_be_training or words_of(label) in vocabulary.USUAL_NUMBERS)


def _with_keyword(column: Column, keyword: Use) -> Column:
    """The heading was not written to be a name, so it loses what a name can't hold."""
    name = column.label
    if not _reads(f"{keyword} {name}", Cell("effort", "1")):
        name = " ".join(re.findall(r"[^\W_]+", name))[: limits.NAME - 3].strip()
        if not _reads(f"{keyword} {name}", Cell("effort", "1")):
            name = column.place.title()
    return column.replace(use=keyword, heading=f"{keyword} {name}")


def _with_distinct_notes(found: dict[int, Column]) -> dict[int, Column]:
    seen: dict[str, int] = defaultdict(int)
    for at, column in found.items():
        if column.use == "note":
            seen[key := words_of(column.heading)] += 1
            found[at] = column.replace(heading=f"{column.heading} {seen[key]}") if seen[key] > 1 else column
    return found
