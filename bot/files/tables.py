"""Characters from a table: a row each, whose headings and cells are entries of the stats grammar."""

from collections.abc import Iterable
from itertools import islice

from bot import limits
from bot.errors import Refusal
from bot.files import table_checks
from bot.files.checks import at, check_count, check_system, shown
from bot.files.formulas import unguarded
from bot.files.grid import Row
from bot.files.header import NAME, NPC, SEARCHED_ROWS, SYSTEM, Header, find_header
from bot.records.transfer import CharacterData, Incoming
from bot.rules.sheets import BLANK, BadStat, Sheet, Stat, System, character_name, with_stats
from bot.text.names import fold, listed

# True and false are what a column of tick boxes saves.
_NPC_CELLS = {"": False, "no": False, "false": False, "yes": True, "true": True, "hidden": True}


def read_party(tabs: Iterable[Iterable[Row]], system: System | None) -> list[Incoming]:
    tables: list[tuple[Header, list[Row]]] = []
    for rows in map(iter, tabs):
        if header := find_header(rows):
            tables.append((header, list(islice(rows, limits.UPLOAD_SHEETS + 1))))
    if not tables:
        raise Refusal(
            f"I found no column headed Name in the first {SEARCHED_ROWS} rows. Start with a row of headings, "
            "such as Name, Strength, Agility, and put a row for each character below it."
        )
    check_count(sum(len(body) for _, body in tables))
    for header, body in tables:
        table_checks.check_table(header, body)
    party = [_character(header, row, system) for header, body in tables for row in body]
    if not party:
        raise Refusal(f"{tables[0][0].row.place} has the headings, but no character is below it. Add a row.")
    return party


def _character(header: Header, row: Row, chosen: System | None) -> Incoming:
    _check_cells(header, row)
    with at(header.place(row, header.reserved[NAME])):
        name = character_name(unguarded(header.cell(row, NAME)))
    table_checks.check_row(header, row)
    npc, hidden = _npc(header, row)
    sheet = _sheet(header, row, _system(header, row, chosen))
    return Incoming(
        character=CharacterData(name=name, npc=npc, hidden=hidden, sheet=sheet), whole=False, place=row.place
    )


def _check_cells(header: Header, row: Row) -> None:
    for column, fault in row.faults.items():
        raise Refusal(f"{header.place(row, column)}: {fault}")
    for column, cell in row.cells.items():
        if column in header.row.faults:
            raise Refusal(f"{header.row.cell_place(column)}: {header.row.faults[column]}")
        if column not in header.row.cells:
            raise Refusal(
                f"{row.cell_place(column)}: {shown(cell)} has no heading in row {header.row.number}. "
                "Add one or clear the cell. In a CSV file, a cell that holds a comma needs quotation marks."
            )


def _system(header: Header, row: Row, chosen: System | None) -> System:
    cell = header.cell(row, SYSTEM)
    if not cell:
        if chosen:
            return chosen
        raise Refusal(
            f"{row.place} doesn't say which system it is for. Choose the system option, "
            f"or put {listed(BLANK, 'or')} in a System column."
        )
    with at(header.place(row, header.reserved[SYSTEM])):
        system = next((system for system in BLANK if system == fold(cell)), None)
        if system is None:
            raise Refusal(_not_one_of(cell, listed(BLANK, "or"), SYSTEM))
        check_system(system, chosen)
    return system


def _npc(header: Header, row: Row) -> tuple[bool, bool]:
    """Whether the character is an NPC, and whether a hidden one."""
    if NPC not in header.reserved:
        return False, False
    cell = header.cell(row, NPC)
    with at(header.place(row, header.reserved[NPC])):
        if (word := fold(cell)) not in _NPC_CELLS:
            raise Refusal(_not_one_of(cell, "yes, no or hidden", NPC))
    return _NPC_CELLS[word], word == "hidden"


def _not_one_of(cell: str, choices: str, heading: str) -> str:
    return f"Put {choices} here, not {shown(cell)}. If the column is a stat, head it “{heading}:”."


def _sheet(header: Header, row: Row, system: System) -> Sheet:
    if system == "degree":
        table_checks.check_skill_group(header)
    stats = {
        column: Stat(unguarded(header.row.cells[column]), unguarded(cell))
        for column, cell in header.stat_cells(row).items()
    }
    try:
        return with_stats(BLANK[system], list(stats.values()))
    except BadStat as bad:
        column = next(column for column, stat in stats.items() if stat is bad.stat)
        raise Refusal(
            f"{header.place(row, column)}: {bad.why} Mend that, or delete the column if it is not a stat."
        ) from None
    except Refusal as refusal:
        raise Refusal(f"{row.place}: {refusal}") from None
