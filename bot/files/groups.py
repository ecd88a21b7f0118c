"""Works out which rows are NPCs, and which hidden ones, from the tab, titles and labels that they are under.

Where those disagree, the most secret one wins. A player taken for an NPC shows in the preview and can be
imported again, but an NPC taken for a player has been shown to the table.
"""

from collections.abc import Iterator
from typing import NamedTuple

from bot.files.grid import GridRow
from bot.files.group_names import GroupName, group_named
from bot.files.header import NAME, NPC, SYSTEM, Header, names_a_stat
from bot.files.layout import Grid
from bot.files.samples import is_value
from bot.files.vocabulary import KIND_HEADINGS, is_blank, row_number, yes_or_no
from bot.records.rosters import FileRoster, Group, RosterRow
from bot.text.headings import words_of
from bot.text.names import fold

_SECRECY: dict[Group, int] = {"player": 0, "npc": 1, "hidden": 2}


class Listing(NamedTuple):
    """Holds the group that a file lists a row in, and what in the file says so."""

    group: Group
    source: str  # such as "the label in row 4"


def most_secret(*listings: Listing | None) -> Listing | None:
    """Returns the first of the most secret listings, or None if there is none."""
    given = [listing for listing in listings if listing]
    return max(given, key=_secrecy_of, default=None)


def _secrecy_of(listing: Listing | GroupName) -> int:
    return _SECRECY[listing.group]


class TabGroups:
    """Follows one tab from top to bottom. A label holds until the next, even into another table."""

    def __init__(self, tab_name: str, file_name: str, grids: list[Grid]) -> None:
        self._tab: Listing | None = None
        self._section: Listing | None = None
        self._vague: Listing | None = None  # used only if nothing on the tab tells NPCs from players
        self._is_divided = any(map(_is_divided_into_groups, grids))
        by_tab = group_named(tab_name, is_tab=True)
        by_file = group_named(file_name)
        if by_tab and not by_tab.is_mixed:
            self._tab = Listing(by_tab.group, "the tab's name")
        elif by_tab:
            self._vague = Listing(by_tab.group, "the tab's name")
        elif by_file:
            self._vague = Listing(by_file.group, "the file's name")

    def read_table(self, grid: Grid) -> dict[int, Listing]:
        """Moves on through the tab's next table. Returns the listing of each row that has one, by number."""
        header = grid.header
        for row, name in _titles(grid):
            self._enter_section(name, f"the title in row {row.number}")
        labels = {row.number: name for row, name in _labels(grid)}
        whole_table = most_secret(self._tab, _by_name_heading(header))
        by_cells = _by_kind_columns(grid)
        is_divided = self._is_divided or NPC in header.reserved or bool(by_cells)
        listings = {}
        for row in grid.body:
            if row.number in labels:
                self._enter_section(labels[row.number], f"the label in {row.line}")
            own = by_cells.get(row.number)
            if _says_player(header, row) or (own and own.group == "player"):
                listing = most_secret(whole_table, own)
            else:
                listing = most_secret(whole_table, self._section, own)
            is_npc = yes_or_no(header.cell(row, NPC)) or (listing and listing.group != "player")
            if is_npc or not (listing or is_divided):
                listing = most_secret(listing, self._vague)
            if listing:
                listings[row.number] = listing
        return listings

    def _enter_section(self, name: GroupName, source: str) -> None:
        if name.is_mixed:
            self._section = None
            self._vague = Listing(name.group, source)
            return
        # Monsters, below Hidden NPCs, is more likely a part of that group than the end of it.
        is_hidden = self._section is not None and self._section.group == "hidden"
        if not (is_hidden and name.group == "npc" and not name.has_the_word_npc):
            self._section = Listing(name.group, source)


def label_of(header: Header, row: GridRow) -> GroupName | None:
    """Returns the group that the row announces, or None for a character's row."""
    own_name = header.cell(row, NAME)
    if header.cell(row, SYSTEM) or (own_name and not group_named(own_name)):
        return None
    texts = [cell for cell in row.cells.values() if not is_blank(cell)]
    if len(texts) > 1 and row_number(texts[0]) is not None:
        del texts[0]
    if not texts or own_name not in ("", texts[0]):
        return None
    label, *others = texts
    column = next(index for index, cell in row.cells.items() if cell == label)
    is_in_place = column <= header.reserved[NAME] and column != header.reserved.get(NPC)
    if is_in_place and not others:
        return group_named(label)
    # In another column, or with a comment beside it, only a plural can be told from a character's cell.
    if any(is_value(cell) or names_a_stat(cell) for cell in others) or not _is_plural(label):
        return None
    name = group_named(label)
    if name and name.is_bare:
        return name
    return None


def _is_plural(text: str) -> bool:
    return any(word.endswith("s") and not word.endswith("ss") for word in words_of(text).split())


def _is_divided_into_groups(grid: Grid) -> bool:
    return any(not name.is_mixed for _, name in (*_titles(grid), *_labels(grid)))


def _labels(grid: Grid) -> Iterator[tuple[GridRow, GroupName]]:
    """Yields the rows among the characters that name a group."""
    for row in grid.body:
        name = label_of(grid.header, row)
        if name:
            yield row, name


def _titles(grid: Grid) -> Iterator[tuple[GridRow, GroupName]]:
    """Yields the rows above the headings that name a group."""
    for row in grid.titles:
        columns = list(row.cells)
        if not grid.header.row.turned:
            columns = columns[:1]  # the others label columns
        names = []
        for column in columns:
            name = group_named(row.cells[column])
            # Secret, above some of the columns, is said of those columns.
            is_over_stats = not grid.header.row.turned and column > grid.header.reserved[NAME]
            if name and not (name.is_only_secret and is_over_stats):
                names.append(name)
        if names:
            yield row, max(names, key=_secrecy_of)


def _by_name_heading(header: Header) -> Listing | None:
    """Reads a heading such as `NPC name` or `Monster`."""
    name = group_named(header.cell(header.row, NAME))
    if name and name.group != "player" and not (name.is_mixed or name.is_only_secret):
        return Listing(name.group, "the heading of the names")
    return None


def _by_kind_columns(grid: Grid) -> dict[int, Listing]:
    """Reads NPC or Enemy in a column such as Type or Role, or in one with no heading beside the names."""
    header = grid.header
    headings = header.stat_cells(header.row)
    kind_columns = {column for column, cell in headings.items() if words_of(cell) in KIND_HEADINGS}
    listings = {}
    for row in grid.body:
        listing = most_secret(*_listings_in_cells(header, row, kind_columns))
        if listing:
            listings[row.number] = listing
    return listings


def _listings_in_cells(header: Header, row: GridRow, kind_columns: set[int]) -> Iterator[Listing]:
    for column, cell in row.cells.items():
        is_beside_names = column not in header.row.cells and column < header.reserved[NAME]
        if column not in kind_columns and not is_beside_names:
            continue
        name = group_named(cell)
        if name and (name.is_bare or name.has_the_word_npc) and not name.is_mixed:
            yield Listing(name.group, row.column_place(column))


def _says_player(header: Header, row: GridRow) -> bool:
    """Tells a typed no or PC in the NPC column from a box that nobody has ticked."""
    cell = header.cell(row, NPC)
    return yes_or_no(cell) is False and not is_blank(cell)


def with_npcs_of_other_tables(rosters: list[FileRoster]) -> list[FileRoster]:
    """Makes an NPC of each row that has the name of one in another table, and says nothing itself.

    Otherwise a tab of everyone's skills would put a second Guard, from the tab of NPCs, in the party.
    """
    npcs: dict[str, RosterRow] = {}
    players = set()
    for roster in rosters:
        for row in roster.rows:
            name = fold(row.character.name)
            if row.character.hidden or (row.character.npc and name not in npcs):
                npcs[name] = row
            elif row.group == "player":
                players.add(name)
    if len(rosters) == 1 or not npcs:
        return rosters
    return [_with_npcs(roster, npcs, players) for roster in rosters]


def _with_npcs(roster: FileRoster, npcs: dict[str, RosterRow], players: set[str]) -> FileRoster:
    """Brings the roster's rows into line with the whole file's NPCs and players, given by folded name."""
    rows = []
    for row in roster.rows:
        name = fold(row.character.name)
        if name in npcs and row.character.npc:
            rows.append(row.replace(character=row.character.replace(hidden=npcs[name].character.hidden)))
        elif name in npcs and not row.says_npc and name not in players:
            rows.append(_as_npc_like(row, npcs[name]))
        else:
            rows.append(row)
    return roster.replace(rows=tuple(rows))


def _as_npc_like(row: RosterRow, npc: RosterRow) -> RosterRow:
    return row.replace(
        character=row.character.replace(npc=True, hidden=npc.character.hidden),
        says_npc=True,
        group=npc.group,
        group_source="another table of the file",
    )
