"""The cells that say who a row is: its system, whether it is an NPC, and the format that wrote it."""

from bot.errors import Refusal
from bot.files.checks import at, check_system, check_version, shown
from bot.files.grid import Row
from bot.files.header import FORMAT, FORMAT_CELL, HIDDEN, NAME, NPC, SYSTEM, Header
from bot.files.vocabulary import HIDDEN_HEADINGS, truth, words_of
from bot.rules.sheets import BLANK, System
from bot.text.names import listed


def with_columns_told_by_cells(header: Header, body: list[Row]) -> Header:
    """A Format, Hidden, Game or Type column is ours only if its cells say so. Otherwise it is an entry."""
    reserved = dict(header.reserved)
    may_be_export = (reserved[NAME], reserved.get(SYSTEM)) == (0, 1)  # where ones and zeros are a stat's
    if may_be_export and header.cell(header.row, NPC).casefold() not in ("", "npc"):
        marks = (header.cell(row, NPC) for row in body)  # under a heading such as "NPC?"
        if not any(mark and (_is_mark(mark) or words_of(mark) == "hidden") for mark in marks):
            del reserved[NPC]
    for column, heading in header.stat_cells(header.row).items():
        words = "" if heading.endswith(":") else words_of(heading)
        if words not in {"format", "game", "type", "kind", "pc npc", *HIDDEN_HEADINGS}:
            continue
        cells = {row.cells[column] for row in body if column in row.cells}
        said = set(map(words_of, cells))
        if words == "format":
            ours, role = any(map(FORMAT_CELL.fullmatch, cells)), FORMAT
        elif words == "game":
            ours, role = said <= set(BLANK), SYSTEM
        elif words in HIDDEN_HEADINGS:
            digits = {"0", "1"} if NPC in reserved and not may_be_export else set()
            ours, role = all(map(_is_mark, cells - digits)), HIDDEN
        else:
            ours, role = said <= {"pc", "player", "npc", "hidden", "hidden npc"}, NPC
        if cells and ours:
            reserved.setdefault(role, column)
    return header._replace(reserved=reserved)


def _is_mark(cell: str) -> bool:
    """It says yes or no, and is not a number."""
    return truth(cell) is not None and not cell[-1].isdigit()


def format_version(header: Header, body: list[Row], as_exported: bool) -> int | None:
    """None for a table that a person made. `as_exported` tells that the bytes start as an export's do."""
    if FORMAT in header.reserved:
        cells = (FORMAT_CELL.fullmatch(header.cell(row, FORMAT)) for row in body)
        check_version(version := max(int(match[1]) for match in cells if match))
        return version
    first = [header.row.cells.get(column) for column in range(3)]
    # The first release left the NPC column out when there were no NPCs.
    plain = as_exported and all(header.cell(row, SYSTEM) in BLANK for row in body)
    return 1 if first[:2] == [NAME, SYSTEM] and (first[2] == NPC or plain) else None


def system_of(header: Header, row: Row, chosen: System | None) -> System:
    cell = header.cell(row, SYSTEM)
    if not cell:
        if chosen:
            return chosen
        raise Refusal(
            f"{row.place} doesn't say which system it is for. Choose the system option, "
            f"or put {listed(BLANK, 'or')} in a System column."
        )
    with at(header.place(row, header.reserved[SYSTEM])):
        system = next((system for system in BLANK if system == words_of(cell)), None)
        if system is None:
            raise Refusal(_not_one_of(cell, listed(BLANK, "or"), SYSTEM))
        check_system(system, chosen)
    return system


def npc_of(header: Header, row: Row) -> tuple[bool, bool]:
    """Whether the character is an NPC, and whether a hidden one."""
    cell = header.cell(row, NPC)
    if words_of(cell) in ("hidden", "hidden npc") or truth(header.cell(row, HIDDEN)):
        return True, True
    if (npc := truth(cell)) is None:
        raise Refusal(
            f"{header.place(row, header.reserved[NPC])}: {_not_one_of(cell, 'yes, no or hidden', NPC)}"
        )
    return npc, False


def _not_one_of(cell: str, choices: str, heading: str) -> str:
    return f"Put {choices} here, not {shown(cell)}. If the column is something else, head it “{heading}:”."
