"""Reads one table as a roster: a row for each character, whose cells are entries of the stats grammar."""

import re
from collections.abc import Iterator

from bot import limits
from bot.errors import Refusal
from bot.files import hidden_cells, identity, merged_cells, table_checks, upgrade
from bot.files.checks import check_count, located_at, noting, shown
from bot.files.columns import describe_columns
from bot.files.entries import read_row
from bot.files.formula_guard import unguarded
from bot.files.grid import GridRow
from bot.files.groups import Listing, TabGroups, label_of, most_secret
from bot.files.header import NAME, NPC, SYSTEM
from bot.files.layout import Grid
from bot.files.rows import label_rows, sort_rows
from bot.files.vocabulary import is_none, without_comment, without_exponent
from bot.parsing.questions import Spellings
from bot.records.rosters import MAX_PROBLEMS, Column, FileRoster, RosterRow
from bot.records.transfer import CharacterData
from bot.rules.sheets import BLANK, System, character_name
from bot.text.names import listed

_ROW_NUMBER = re.compile(r"^[0-9]{1,4}[.)] +")  # before a name
_MAX_NOTE = 900  # letters, so that it fits in an entry with any heading
_MAX_FILLED = 2 * limits.SHEET_ENTRIES  # cells in a row: far too many, whatever their columns turn out to be


class TableReader:
    """Sorts out a table's rows and columns when it is made. `read` then reads the characters."""

    def __init__(
        self, grid: Grid, groups: TabGroups, chosen: System | None, *, has_export_start: bool
    ) -> None:
        """`chosen` is the game of the `system` option, if it was given."""
        self._problems: list[str] = []
        self._bad_entries = 0
        self._rows_with_cut_notes: list[str] = []  # their places
        self._columns_with_comments: list[str] = []  # their labels
        self._doubts: dict[tuple[System, tuple[int, ...]], dict[str, str]] = {}  # by game and filled columns

        hidden_cells.check_shown(grid.header)
        body = [merged_cells.with_merged_values(grid.header, row) for row in grid.body]
        header = identity.with_columns_told_by_cells(grid.header, [row for row in body if row.is_visible])
        self._listings = groups.read_table(grid._replace(header=header, body=body))
        header, body = hidden_cells.shown_table(header, body)
        self._header = header
        self._version = identity.format_version(header, body, has_export_start=has_export_start)

        self._body, skipped = sort_rows(header, body)
        self._skipped = table_checks.possible_characters_above(header) + skipped
        self._labels = label_rows(header, self._body)
        self._labels |= {row.number for row in self._body if label_of(header, row)}
        names = (header.cell(row, NAME) for row in self._body if row.number not in self._labels)
        self._are_names_numbered = not self._version and all(map(_ROW_NUMBER.match, names))
        self._check_size()
        with noting(self._problems):
            table_checks.check_no_character_above(header)

        self._rows = list(self._rows_with_systems(chosen))
        stat_cells = [(system, header.stat_cells(row)) for system, row in self._rows]
        self._columns = describe_columns(header, stat_cells, self._version)

    def read(self, title: str) -> FileRoster:
        """Returns the roster, with its problems. It stops early once there are enough to refuse."""
        rows = []
        for system, row in self._rows:
            if len(set(self._problems)) > MAX_PROBLEMS:
                break
            try:
                rows.append(self._with_entries(self._roster_row(row, system)))
            except Refusal as refusal:
                self._reject(row, refusal)
        return FileRoster(
            title=title,
            rows=tuple(rows),
            columns=self._columns,
            exported=self._version is not None,
            remarks=(*upgrade.remarks_on(self._version, rows), *self._remarks()),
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
            if (
                len(row.cells) > _MAX_FILLED
                and sum(not is_none(cell) for cell in row.cells.values()) > _MAX_FILLED
            ):
                raise Refusal(
                    f"{row.place}: A sheet holds at most {limits.SHEET_ENTRIES} entries. Leave some out."
                )

    def _rows_with_systems(self, chosen: System | None) -> Iterator[tuple[System, GridRow]]:
        """Yields each row whose game is known, and rejects the others."""
        for row in self._body:
            try:
                yield identity.system_of(self._header, row, chosen), row
            except Refusal as refusal:
                self._reject(row, refusal)
                if self._problems and SYSTEM not in self._header.reserved:  # the same is true of every row
                    return

    def _reject(self, row: GridRow, refusal: Refusal) -> None:
        """Notes a problem with a row that can't be a character, or just skips it if it labels a group."""
        if row.number in self._labels:
            self._skipped.append(row)
        else:
            self._problems.append(str(refusal))

    def _roster_row(self, row: GridRow, system: System) -> RosterRow:
        """Returns who the row is, and its usable cells. Its sheet is still blank."""
        faults = table_checks.cell_problems(self._header, row, self._columns)
        self._problems += faults.values()
        listing = self._listing_of(row)
        is_npc = listing is not None and listing.group != "player"
        is_hidden = listing is not None and listing.group == "hidden"
        character = CharacterData(name=self._name_of(row), npc=is_npc, hidden=is_hidden, sheet=BLANK[system])
        # In an export, an empty cell says no. Elsewhere it may only have been forgotten.
        has_npc_cell = NPC in self._header.reserved and bool(self._version or self._header.cell(row, NPC))
        roster_row = RosterRow(
            character=character,
            whole=False,
            place=row.place,
            cells=self._entry_cells(row, faults),
            says_npc=is_npc or has_npc_cell,
            name_only=row.number in self._labels,
        )
        if listing:
            return roster_row.replace(group=listing.group, group_source=listing.source)
        return roster_row

    def _name_of(self, row: GridRow) -> str:
        with located_at(self._header.place(row, self._header.reserved[NAME])):
            name = unguarded(self._header.cell(row, NAME))
            if self._are_names_numbered:
                name = _ROW_NUMBER.sub("", name)
            return character_name(name)

    def _listing_of(self, row: GridRow) -> Listing | None:
        """Weighs the row's NPC and Hidden cells against what it stands under."""
        own = None
        with noting(self._problems):
            group = identity.own_group(self._header, row)
            if group != "player":
                own = Listing(group, "")
        return most_secret(own, self._listings.get(row.number))

    def _entry_cells(self, row: GridRow, faults: dict[int, str]) -> dict[int, str]:
        """Returns the cells that make entries, as the grammar is to be given them."""
        cells = {}
        for index, cell in row.cells.items():
            column = self._columns.get(index)
            if column is None or index in faults:
                continue
            if column.is_headed_note:
                cells[index] = unguarded(cell)
            elif column.use == "note" and not is_none(cell):
                cells[index] = self._note_text(row, unguarded(cell))
            elif column.use in ("entry", "stat", "pool") and not is_none(cell):
                cells[index] = self._value_text(column, unguarded(cell))
        return cells

    def _note_text(self, row: GridRow, text: str) -> str:
        text = " ".join(text.split()).removesuffix(" 00:00:00")  # a workbook's dates come with a time
        if len(text) <= _MAX_NOTE:
            return text
        self._rows_with_cut_notes.append(row.place)
        return text[: _MAX_NOTE - 1] + "…"

    def _value_text(self, column: Column, text: str) -> str:
        bare = without_comment(text)
        if bare != text:
            self._columns_with_comments.append(column.label)
        return without_exponent(bare)

    def _with_entries(self, row: RosterRow) -> RosterRow:
        """Reads the row's cells onto its blank sheet."""
        if self._bad_entries > MAX_PROBLEMS:  # enough to refuse, unless known sheets explain them
            return row.replace(unread=True)
        blank = row.character.sheet
        # Rows that fill the same columns raise the same doubts, so only the first is searched for them.
        filled = (blank.system, tuple(row.cells or ()))
        spellings: Spellings | None = None
        if self._version is None and filled not in self._doubts:
            spellings = {}
        reading = read_row(row, self._columns, blank, spellings)
        self._bad_entries += len(reading.problems)
        return row.replace(
            character=row.character.replace(sheet=reading.sheet),
            problems=tuple(reading.problems),
            remarks=tuple(reading.remarks),
            doubts=self._doubts.setdefault(filled, reading.doubts),
        )

    def _remarks(self) -> Iterator[str]:
        """Yields a sentence on each way in which the table was not read just as it stands."""
        heading_row = self._header.row
        if heading_row.turned:
            yield "The stats run down the page, so each column is one character."
        hidden = [column for column in self._header.reserved.values() if column in heading_row.hidden_columns]
        if hidden:
            places = listed(map(heading_row.column_place, hidden))
            yield f"Hidden, but still used to tell what kind of sheet each is: {places}."
        if self._skipped:
            yield f"Skipped, as no character: {listed(map(self._describe_row, self._skipped))}."
        if self._columns_with_comments:
            labels = listed(dict.fromkeys(self._columns_with_comments))
            yield f"Brackets after a number were left out in {labels}."
        if self._rows_with_cut_notes:
            places = listed(dict.fromkeys(self._rows_with_cut_notes))
            yield f"Notes were cut at {_MAX_NOTE} letters in {places}."

    def _describe_row(self, row: GridRow) -> str:
        return f"{row.place} {shown(self._header.cell(row, NAME) or row.first_cell)}"
