"""Reads one table as a roster: a row for each character, whose cells are entries of the stats grammar."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.files import hidden_cells, identity, merged_cells, table_checks, upgrade
from bot.files.checks import check_count, located_at, shown
from bot.files.columns import describe_columns
from bot.files.entries import note_text, read_row
from bot.files.formula_guard import unguarded
from bot.files.grid import GridRow
from bot.files.groups import Listing, TabGroups, label_of, most_secret
from bot.files.header import NAME, NPC
from bot.files.layout import Grid
from bot.files.rows import label_rows, sort_rows
from bot.files.vocabulary import is_none, without_exponent
from bot.parsing.asides import cut_aside
from bot.parsing.grammar import MAX_NOTE
from bot.records.rosters import MAX_MISFITS, FileRoster, RosterRow
from bot.records.transfer import CharacterData
from bot.rules.sheets import BLANK, System, character_name
from bot.text.names import listed

_GROUP_AFTER_NAME = re.compile(r"(?<=\S) ?\((?:hidden|npc|hidden npc)\)$", re.IGNORECASE)
_ROW_NUMBER = re.compile(r"^[0-9]{1,4}[.)] +")  # before a name
_MAX_FILLED = 2 * limits.SHEET_ENTRIES  # cells in a row: far too many, whatever their columns turn out to be


class TableSettings(NamedTuple):
    """Holds what is known of the whole file, for reading each of its tables."""

    option: System | None  # the `system` option, which a System column must agree with
    game: System | None  # of a row that names none
    has_export_start: bool


class TableReader:
    """Sorts out a table's rows and columns when it is made. `read` then reads the characters."""

    def __init__(
        self, grid: Grid, groups: TabGroups, settings: TableSettings, chosen: Mapping[int, str]
    ) -> None:
        """`chosen` holds what its columns were chosen to be on the preview."""
        self._settings = settings
        self._misfits = 0
        self._without_game: list[str] = []  # the rows' names
        self._assumed_game: System | None = None
        self._rows_with_cut_notes: list[str] = []  # their places
        self._asides: dict[int, str] = {}  # by column, the first that was left off a number

        hidden_cells.check_shown(grid.header)
        body = [merged_cells.with_merged_values(grid.header, row) for row in grid.body]
        header = identity.with_columns_told_by_cells(grid.header, [row for row in body if row.is_visible])
        header = header.without_reserved(chosen)
        self._listings = groups.read_table(grid._replace(header=header, body=body))
        header, body = hidden_cells.shown_table(header, body)
        self._header = header
        self._version = identity.format_version(header, body, has_export_start=settings.has_export_start)

        self._body, skipped = sort_rows(header, body)
        self._skipped = table_checks.possible_characters_above(header) + skipped
        self._labels = label_rows(header, self._body)
        self._labels |= {row.number for row in self._body if label_of(header, row)}
        names = (header.cell(row, NAME) for row in self._body if row.number not in self._labels)
        self._are_names_numbered = not self._version and all(map(_ROW_NUMBER.match, names))
        self._check_size()
        self._bad_rows = table_checks.characters_above(header)

        self._rows = list(self._rows_with_systems())
        stat_cells = [(system, header.stat_cells(row)) for system, row in self._rows]
        self._columns = describe_columns(header, stat_cells, self._version, chosen)

    def read(self, title: str) -> FileRoster:
        """Returns the roster, with its problems."""
        rows = []
        for system, row in self._rows:
            try:
                rows.append(self._with_entries(self._roster_row(row, system)))
            except Refusal as refusal:
                self._reject(row, refusal)
        for index, aside in self._asides.items():
            guess = f"what follows a number, such as {shown(aside)}, is left off"
            self._columns[index] = self._columns[index].with_guess(guess)
        return FileRoster(
            title=title,
            rows=tuple(rows),
            columns=self._columns,
            exported=self._version is not None,
            remarks=(*upgrade.remarks_on(self._version, rows), *self._remarks()),
            bad_rows=tuple(self._bad_rows),
            without_game=tuple(self._without_game),
            assumed_game=self._assumed_game,
        )

    def _check_size(self) -> None:
        if not self._body and not self._skipped:
            raise Refusal(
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

    def _rows_with_systems(self) -> Iterator[tuple[System, GridRow]]:
        """Yields each row whose game is known. The others are rejected, or wait for one to be chosen."""
        for row in self._body:
            try:
                system = identity.system_of(self._header, row, self._settings.option)
            except Refusal as refusal:
                self._reject(row, refusal)
                continue
            is_label = row.number in self._labels
            if not system and not is_label:
                self._assumed_game = self._settings.game
            system = system or self._settings.game
            if system:
                yield system, row
            elif is_label:
                self._skipped.append(row)
            else:
                self._wait_for_game(row)

    def _wait_for_game(self, row: GridRow) -> None:
        try:
            self._without_game.append(self._name_of(row))
        except Refusal as refusal:
            self._reject(row, refusal)

    def _reject(self, row: GridRow, refusal: Refusal) -> None:
        """Notes a problem with a row that can't be a character, or just skips it if it labels a group."""
        if row.number in self._labels:
            self._skipped.append(row)
        else:
            self._bad_rows.append(str(refusal))

    def _roster_row(self, row: GridRow, system: System) -> RosterRow:
        """Returns who the row is, and its usable cells. Its sheet is still blank."""
        faults = table_checks.cell_problems(self._header, row, self._columns)
        listing = self._listings.get(row.number)
        try:
            listing = most_secret(self._own_listing(row), listing)
        except Refusal as refusal:
            faults[self._header.reserved[NPC]] = str(refusal)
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
            faults=faults,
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
            if not self._version:
                name = _GROUP_AFTER_NAME.sub("", name)
            return character_name(name)

    def _own_listing(self, row: GridRow) -> Listing | None:
        """Returns what the row's own cells make it, or None for a player's character."""
        group = identity.own_group(self._header, row)
        after_name = _GROUP_AFTER_NAME.search(self._header.cell(row, NAME))
        if after_name and not self._version and group != "hidden":
            if "hidden" in after_name[0].lower():
                return Listing("hidden", "its name")
            return Listing("npc", "its name")
        if group == "player":
            return None
        return Listing(group, "")

    def _entry_cells(self, row: GridRow, faults: dict[int, str]) -> dict[int, str]:
        """Returns the cells that make entries, as the grammar is to be given them."""
        cells = {}
        for index, cell in row.cells.items():
            column = self._columns.get(index)
            if column is None or index in faults:
                continue
            if column.is_headed_note and self._version:
                cells[index] = unguarded(cell)
            elif column.is_headed_note or (column.use == "note" and not is_none(cell)):
                cells[index] = note_text(unguarded(cell))
                if len(cell) > MAX_NOTE and cells[index].endswith("…"):
                    self._rows_with_cut_notes.append(row.place)
            elif column.use in ("entry", "stat", "pool") and not is_none(cell):
                cells[index] = self._value_text(index, unguarded(cell))
        return cells

    def _value_text(self, index: int, text: str) -> str:
        value, aside = cut_aside(without_exponent(text))
        if aside:
            self._asides.setdefault(index, aside)
        return value

    def _with_entries(self, row: RosterRow) -> RosterRow:
        """Reads the row's cells onto its blank sheet."""
        if self._misfits > MAX_MISFITS:  # too many to go on, unless known sheets explain them
            return row.replace(unread=True)
        row = read_row(row, self._columns, row.character.sheet, spellings=None)
        self._misfits += row.misfits
        return row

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
        if self._rows_with_cut_notes:
            places = listed(dict.fromkeys(self._rows_with_cut_notes))
            yield f"Notes were cut at {MAX_NOTE} letters in {places}."

    def _describe_row(self, row: GridRow) -> str:
        return f"{row.place} {shown(self._header.cell(row, NAME) or row.first_cell)}"
