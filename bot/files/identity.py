"""Reads the cells that say who a row is: its system, whether it is an NPC, and the format that wrote it."""

from bot.errors import Refusal
from bot.files import upgrade
from bot.files.checks import check_system, check_version, located_at, shown
from bot.files.grid import GridRow
from bot.files.header import FORMAT, FORMAT_CELL, HIDDEN, NAME, NPC, SYSTEM, Header, is_marked_as_stat
from bot.files.vocabulary import HIDDEN_HEADINGS, yes_or_no
from bot.records.rosters import Group
from bot.rules.sheets import BLANK, System
from bot.text.headings import words_of
from bot.text.names import listed

_TOLD_BY_CELLS = {"format", "game", "type", "kind", "pc npc", *HIDDEN_HEADINGS}
_GROUP_CELLS = {"pc", "player", "npc", "hidden", "hidden npc"}


def with_columns_told_by_cells(header: Header, body: list[GridRow]) -> Header:
    """Reserves a Format, Hidden, Game or Type column if its cells bear that out. Otherwise it is an entry."""
    reserved = dict(header.reserved)
    may_be_export = (reserved[NAME], reserved.get(SYSTEM)) == (0, 1)  # where ones and zeros are a stat's
    if may_be_export and _is_npc_column_a_stat(header, body):
        del reserved[NPC]
    for column, heading in header.stat_cells(header.row).items():
        if is_marked_as_stat(heading) or words_of(heading) not in _TOLD_BY_CELLS:
            continue
        cells = {row.cells[column] for row in body if column in row.cells}
        role = _role_of(words_of(heading), cells, digits_are_marks=NPC in reserved and not may_be_export)
        if cells and role:
            reserved.setdefault(role, column)
    return header._replace(reserved=reserved)


def _is_npc_column_a_stat(header: Header, body: list[GridRow]) -> bool:
    """Tells whether a column under a heading such as "NPC?" has no cell that says yes, no or hidden."""
    if header.cell(header.row, NPC).casefold() in ("", "npc"):
        return False
    cells = (header.cell(row, NPC) for row in body)
    return not any(cell and (_is_mark(cell) or words_of(cell) == "hidden") for cell in cells)


def _role_of(heading: str, cells: set[str], *, digits_are_marks: bool) -> str | None:
    """Returns the reserved heading that a column stands for, or None if its cells don't fit that."""
    if heading == "format":
        role = FORMAT
        fits = any(map(FORMAT_CELL.fullmatch, cells))
    elif heading == "game":
        role = SYSTEM
        fits = all(words_of(cell) in BLANK for cell in cells)
    elif heading in HIDDEN_HEADINGS:
        role = HIDDEN
        fits = all(_is_mark(cell) or (digits_are_marks and cell in ("0", "1")) for cell in cells)
    else:
        role = NPC
        fits = all(words_of(cell) in _GROUP_CELLS for cell in cells)
    return role if fits else None


def _is_mark(cell: str) -> bool:
    """Tells whether the cell says yes or no, and is not a number."""
    return yes_or_no(cell) is not None and not cell[-1].isdigit()


def format_version(header: Header, body: list[GridRow], *, has_export_start: bool) -> int | None:
    """Returns the version of the format that wrote the table, or None for a table that a person made."""
    if FORMAT not in header.reserved:
        return upgrade.unmarked_version(header, body, has_export_start=has_export_start)
    matches = (FORMAT_CELL.fullmatch(header.cell(row, FORMAT)) for row in body)
    version = max(int(match[1]) for match in matches if match)
    check_version(version)
    return version


def system_of(header: Header, row: GridRow, option: System | None) -> System | None:
    """Returns the game in the row's System cell, if it has one. Refuses any other than the option's."""
    cell = header.cell(row, SYSTEM)
    if not cell:
        return None
    with located_at(header.place(row, header.reserved[SYSTEM])):
        system = _read_system(cell)
        check_system(system, option)
    return system


def own_group(header: Header, row: GridRow) -> Group:
    """Returns the group that the row's own NPC and Hidden cells put it in."""
    cell = header.cell(row, NPC)
    if words_of(cell) in ("hidden", "hidden npc") or yes_or_no(header.cell(row, HIDDEN)):
        return "hidden"
    is_npc = yes_or_no(cell)
    if is_npc is None:
        raise Refusal(f"{header.place(row, header.reserved[NPC])}: {_not_one_of(cell, 'yes, no or hidden')}")
    return "npc" if is_npc else "player"


def _read_system(cell: str) -> System:
    words = words_of(cell)
    for system in BLANK:
        if system == words:
            return system
    raise Refusal(_not_one_of(cell, listed(BLANK, "or")))


def _not_one_of(cell: str, choices: str) -> str:
    return f"This should be {choices}, not {shown(cell)}, unless the column is something else."
