"""One table as a roster: a row for each character, whose cells are entries of the stats grammar."""

import re
from collections.abc import Iterator

from bot import limits
from bot.errors import Refusal
from bot.files import hidden_cells, identity, merged_cells, table_checks
from bot.files.checks import at, check_count, noting, shown
from bot.files.columns import columns
from bot.files.entries import read_row
from bot.files.formulas import unguarded
from bot.files.grid import Row
from bot.files.groups import Listing, TabGroups, label_of, most_secret
from bot.files.header import NAME, NPC, SYSTEM
from bot.files.layout import Grid
from bot.files.rows import character_rows, label_rows
from bot.files.vocabulary import is_none, without_comment, without_exponent
from bot.records.rosters import MAX_PROBLEMS, Column, FileRoster, RosterRow
from bot.records.transfer import CharacterData
from bot.rules.sheets import BLANK, System, character_name
from bot.text.names import listed

_ROW_NUMBER = re.compile(r"^[0-9]{1,4}[.)] +")  # before a name
_MAX_NOTE = 900  # letters, so that it fits in an entry with any heading
_MAX_FILLED = 2 * limits.SHEET_ENTRIES  # cells in a row: far too many, whatever their columns turn out to be


class TableReader:
    def __init__(self, grid: Grid, groups: TabGroups, chosen: System | None, as_exported: bool) -> None:
        hidden_cells.check_shown(grid.header)
        body = [merged_cells.filled(grid.header, row) for row in grid.body]
        header = identity.with_columns_told_by_cells(
            grid.header, [row for row in body if row.shows_something]
        )
        self._listings = groups.listings(grid._replace(header=header, body=body))
        header, body = hidden_cells.shown_table(header, body)
        self._header = header
        self._version = identity.format_version(header, body, as_exported)
        self._body, self._skipped = character_rows(header, body)
        self._skipped[:0] = table_checks.possible_characters_above(header)
        self._labels = label_rows(header, self._body)
        self._labels |= {row.number for row in self._body if label_of(header, row)}
        names = (header.cell(row, NAME) for row in self._body if row.number not in self._labels)
        self._is_numbered = not self._version and all(map(_ROW_NUMBER.match, names))
        self._problems: list[str] = []
        self._bad_entries = 0
        self._cut: list[str] = []
        self._commented: list[str] = []
        self._doubts: dict[tuple[System, tuple[int, ...]], dict[str, str]] = {}
        self._check_size()
        with noting(self._problems):
            table_checks.check_table(header, self._body)
        self._rows = list(self._with_systems(chosen))
        self._columns = columns(header, [(s, header.stat_cells(row)) for s, row in self._rows], self._version)

    def roster(self, title: str) -> FileRoster:
        rows = []
        for system, row in self._rows:
            if len(set(self._problems)) > MAX_PROBLEMS:
                break
            try:
                rows.append(self._with_entries(self._row(row, system)))
            except Refusal as refusal:
                self._reject(row, refusal)
        return FileRoster(
            title=title,
            rows=tuple(rows),
            columns=self._columns,
            exported=self._version is not None,
            remarks=tuple(self._remarks(rows)),
            problems=tuple(dict.fromkeys(self._problems)),
        )

    def _check_size(self) -> None:
        if not self._body:
            self._problems.append(
                f"{self._header.row.place} has the headings, but no character is below it. "
                "Add a row, or unhide one."
            )
        check_count(len(self._body))
        for row in self._body:
            if len(row.cells) > _MAX_FILLED and sum(not is_none(c) for c in row.cells.values()) > _MAX_FILLED:
                raise Refusal(
                    f"{row.place}: A sheet holds at most {limits.SHEET_ENTRIES} entries. Leave some out."
                )

    def _with_systems(self, chosen: System | None) -> Iterator[tuple[System, Row]]:
        for row in self._body:
            try:
                yield identity.system_of(self._header, row, chosen), row
            except Refusal as refusal:
                self._reject(row, refusal)
                if self._problems and SYSTEM not in self._header.reserved:  # the same is true of every row
                    return

    def _reject(self, row: Row, refusal: Refusal) -> None:
        """What could not be a character is no problem if it only labels a group."""
        if row.number in self._labels:
            self._skipped.append(row)
        else:
            self._problems.append(str(refusal))

    def _row(self, row: Row, system: System) -> RosterRow:
        header, found = self._header, self._columns
        faulty = dict(table_checks.cell_problems(header, row, found))
        self._problems += faulty.values()
        listing = self._listing(row)
        npc = bool(listing and listing.group != "player")
        hidden = bool(listing and listing.group == "hidden")
        with at(header.place(row, header.reserved[NAME])):
            name = unguarded(header.cell(row, NAME))
            name = character_name(_ROW_NUMBER.sub("", name) if self._is_numbered else name)
        # In an export, an empty cell says no. Elsewhere it may only have been forgotten.
        says_npc = NPC in header.reserved and bool(self._version or header.cell(row, NPC))
        return RosterRow(
            character=CharacterData(name=name, npc=npc, hidden=hidden, sheet=BLANK[system]),
            whole=False,
            place=row.place,
            cells={
                column: self._cell(row, found[column], unguarded(cell))
                for column, cell in row.cells.items()
                if column in found and column not in faulty and _is_entry(found[column], cell)
            },
            says_npc=npc or says_npc,
            name_only=row.number in self._labels,
            group=listing.group if listing else None,
            group_source=listing.source if listing else "",
        )

    def _listing(self, row: Row) -> Listing | None:
        """Weighs the row's NPC and Hidden cells against what it stands under."""
        own = None
        with noting(self._problems):
            npc, hidden = identity.npc_of(self._header, row)
            if npc:
                own = Listing("hidden" if hidden else "npc", "")
        return most_secret(own, self._listings.get(row.number))

    def _cell(self, row: Row, column: Column, text: str) -> str:
        if column.use != "note":
            if column.is_headed_note:
                return text
            if (bare := without_comment(text)) != text:
                self._commented.append(column.label)
            return without_exponent(bare)
        text = " ".join(text.split()).removesuffix(" 00:00:00")  # a workbook's dates come with a time
        if len(text) <= _MAX_NOTE:
            return text
        self._cut.append(row.place)
        return text[: _MAX_NOTE - 1] + "…"

    def _with_entries(self, row: RosterRow) -> RosterRow:
        """Reads it as a new sheet. Rows that fill the same columns raise the same doubts."""
        if self._bad_entries > MAX_PROBLEMS:  # enough to refuse, unless known sheets explain them
            return row.replace(unread=True)
        blank = row.character.sheet
        filled = blank.system, tuple(row.cells or ())
        asks = self._version is None and filled not in self._doubts
        reading = read_row(row, self._columns, blank, {} if asks else None)
        self._bad_entries += len(reading.problems)
        return row.replace(
            character=row.character.replace(sheet=reading.sheet),
            problems=tuple(reading.problems),
            remarks=tuple(reading.remarks),
            doubts=self._doubts.setdefault(filled, reading.doubts),
        )

    def _remarks(self, rows: list[RosterRow]) -> Iterator[str]:
        headings = (heading for row in rows for heading, _ in row.character.sheet.stats())
        if self._version == 1 and any('"' in heading for heading in headings):
            yield (
                "This is laid out as older exports were, so a heading such as “pool Size” is a plain name, "
                "as it was then. For today's meaning, add a Format column that says threefold-3."
            )
        if self._header.row.turned:
            yield "The stats run down the page, so each column is one character."
        heading_row = self._header.row
        obeyed = [at for at in self._header.reserved.values() if at in heading_row.hidden_columns]
        if obeyed:
            places = listed(map(heading_row.column_place, obeyed))
            yield f"Hidden, but still used to tell what kind of sheet each is: {places}."
        if self._skipped:
            first = (
                (row, self._header.cell(row, NAME) or next(iter(row.cells.values()))) for row in self._skipped
            )
            yield f"Skipped, as no character: {listed(f'{row.place} {shown(text)}' for row, text in first)}."
        if self._commented:
            yield f"Brackets after a number were left out in {listed(dict.fromkeys(self._commented))}."
        if self._cut:
            yield f"Notes were cut at {_MAX_NOTE} letters in {listed(dict.fromkeys(self._cut))}."


def _is_entry(column: Column, cell: str) -> bool:
    return column.is_headed_note or (column.use in ("entry", "note", "stat", "pool") and not is_none(cell))
