"""Rosters from a spreadsheet: a row for each character, whose cells are entries of the stats grammar."""

from collections.abc import Iterable, Iterator
from itertools import islice

from bot import limits
from bot.errors import Refusal
from bot.files import identity, layout, table_checks
from bot.files.checks import at, check_count, noting, shown
from bot.files.columns import columns
from bot.files.entries import read_row
from bot.files.formulas import unguarded
from bot.files.grid import Row
from bot.files.header import NAME, NPC, SEARCHED_ROWS, SYSTEM, Header
from bot.files.rows import character_rows, label_rows
from bot.files.vocabulary import is_none, without_exponent
from bot.records.rosters import MAX_PROBLEMS, Column, FileRoster, RosterRow
from bot.records.transfer import CharacterData
from bot.rules.sheets import BLANK, System, character_name
from bot.text.names import listed

_MAX_ROWS = 5 * limits.UPLOAD_SHEETS  # with room for labels, and for rows that are numbered but unused
_MAX_NOTE = 900
_NO_NAMES = (
    f"I found no column headed Name or Character in the first {SEARCHED_ROWS} rows. Start with a row of "
    "headings, such as Name, Strength, Agility, and put a row for each character below it."
)


def read_rosters(
    tabs: Iterable[Iterable[Row]], system: System | None, as_exported: bool = False
) -> list[FileRoster]:
    """A table's problems are part of the result, since a file's other tables may do without it."""
    pages = [rows for tab in tabs if (rows := list(islice(tab, _MAX_ROWS + 1)))]
    guess_names = not any(map(_has_names, pages))
    rosters: list[FileRoster] = []
    count = 0
    for rows in pages:
        title, problems = rows[0].tab[1:-1], list[str]()  # without its quotation marks
        with noting(problems):
            if not (grids := layout.grids(rows, guess_names=guess_names)):
                raise Refusal(_NO_NAMES)
            if len(rows) > _MAX_ROWS:
                check_count(len(rows))
            for grid in grids:
                roster = _roster(grid, system, as_exported)
                where = f"{title or 'Table'} from row {grid.header.row.number}" if len(grids) > 1 else title
                rosters.append(roster.but(title=where))
                if (count := count + len(roster.rows)) > limits.UPLOAD_SHEETS:
                    break
        check_count(count)
        rosters += [FileRoster(title=title, problems=tuple(problems))] if problems else []
    # What is wrong with a roster matters more than that some other tab is not one.
    found = [roster for roster in rosters if roster.problems != (_NO_NAMES,)]
    if not found:
        raise Refusal(_NO_NAMES)
    others = [roster.title for roster in rosters if roster.problems == (_NO_NAMES,)]
    remark = [f"Tabs with no column of names were not read: {listed(others)}."] if others else []
    return [found[0].but(remarks=(*found[0].remarks, *remark)), *found[1:]]


def _has_names(rows: list[Row]) -> bool:
    try:
        return bool(layout.grids(rows[:SEARCHED_ROWS], guess_names=False))
    except Refusal:
        return True


def _roster(grid: layout.Grid, chosen: System | None, as_exported: bool) -> FileRoster:
    header = identity.with_columns_told_by_cells(*grid)
    version = identity.format_version(header, grid.body, as_exported)
    body, skipped = character_rows(header, grid.body)
    check_count(len(body))
    problems: list[str] = []
    with noting(problems):
        table_checks.check_table(header, body)
    systems: list[tuple[System, Row]] = []
    labels = label_rows(header, body)
    for row in body:
        with noting([] if row.number in labels else problems):
            systems.append((identity.system_of(header, row, chosen), row))
        if problems and not (chosen or SYSTEM in header.reserved):  # the same is true of every row
            break
    found = columns(header, [(system, header.stat_cells(row)) for system, row in systems], version)
    rows = []
    for system, row in systems:
        if len(set(problems)) > MAX_PROBLEMS:
            break
        with noting([] if row.number in labels else problems):
            rows.append(
                _row(header, row, system, found, problems, asks=version is None).but(
                    name_only=row.number in labels
                )
            )
    if not body:
        problems.append(f"{header.row.place} has the headings, but no character is below it. Add a row.")
    kept = {row.place for row in rows}
    skipped += [row for row in body if row.number in labels and row.place not in kept]
    return FileRoster(
        rows=tuple(rows),
        columns=found,
        exported=version is not None,
        remarks=tuple(_remarks(header, skipped, rows, version)),
        problems=tuple(dict.fromkeys(problems)),
    )


def _row(
    header: Header, row: Row, system: System, found: dict[int, Column], problems: list[str], *, asks: bool
) -> RosterRow:
    """Adds what is wrong with its cells to `problems`."""
    faulty = dict(table_checks.cell_problems(header, row, found))
    problems += faulty.values()
    npc = hidden = False
    with noting(problems):
        npc, hidden = identity.npc_of(header, row)
    with at(header.place(row, header.reserved[NAME])):
        name = character_name(unguarded(header.cell(row, NAME)))
    cells = {
        at: _cell(found[at], unguarded(cell))
        for at, cell in row.cells.items()
        if at in found and at not in faulty and _is_entry(found[at], cell)
    }
    read = RosterRow(
        character=CharacterData(name=name, npc=npc, hidden=hidden, sheet=BLANK[system]),
        whole=False,
        place=row.place,
        cells=cells,
        says_npc=hidden or NPC in header.reserved,
    )
    reading = read_row(read, found, BLANK[system], {} if asks else None)
    return read.but(
        character=read.character.but(sheet=reading.sheet),
        problems=tuple(reading.problems),
        remarks=tuple(reading.remarks),
        doubts=reading.doubts,
    )


def _is_entry(column: Column, cell: str) -> bool:
    return column.is_headed_note or (column.use in ("entry", "note", "stat", "pool") and not is_none(cell))


def _cell(column: Column, text: str) -> str:
    if column.use != "note":
        return text if column.is_headed_note else without_exponent(text)
    text = " ".join(text.split()).removesuffix(" 00:00:00")
    return text if len(text) <= _MAX_NOTE else text[: _MAX_NOTE - 1] + "…"


def _remarks(header: Header, skipped: list[Row], rows: list[RosterRow], version: int | None) -> Iterator[str]:
    if version == 1 and any('"' in heading for row in rows for heading, _ in row.character.sheet.stats()):
        yield (
            "This is laid out as older exports were, so a heading such as “pool Size” is a plain name, "
            "as it was then. For today's meaning, add a Format column that says threefold-2."
        )
    if header.row.turned:
        yield "The stats run down the page, so each column is one character."
    if skipped:
        named = (
            f"{row.place} {shown(header.cell(row, NAME) or next(iter(row.cells.values())))}"
            for row in skipped
        )
        yield f"Skipped, as no character: {listed(named)}."
    if cut := [
        row.place
        for row in rows
        if any(len(c) == _MAX_NOTE and c[-1] == "…" for c in (row.cells or {}).values())
    ]:
        yield f"Notes were cut at {_MAX_NOTE} letters in {listed(cut)}."
