"""Works out which rows are NPCs, and which hidden ones, from the tab, titles and labels that they are under.

Where those disagree, the most secret one wins. A player taken for an NPC shows in the preview and can be
imported again, but an NPC taken for a player has been shown to the table.
"""

from collections.abc import Iterator
from typing import NamedTuple

from bot.files.columns import is_value
from bot.files.grid import Row
from bot.files.group_names import GroupName, group_named
from bot.files.header import NAME, NPC, SYSTEM, Header, names_a_stat
from bot.files.layout import Grid
from bot.files.vocabulary import KIND_HEADINGS, is_blank, row_number, truth, words_of
from bot.records.rosters import FileRoster, Group, RosterRow
from bot.text.names import fold

_SECRECY: dict[Group, int] = {"player": 0, "npc": 1, "hidden": 2}


class Listing(NamedTuple):
    group: Group
    source: str  # what says so, such as "the label in row 4"


def most_secret(*listings: Listing | None) -> Listing | None:
    return max(filter(None, listings), key=lambda listing: _SECRECY[listing.group], default=None)


class TabGroups:
    """Follows one tab from top to bottom. A label holds until the next, even into another table."""

    def __init__(self, tab_name: str, file_name: str, grids: list[Grid]) -> None:
        self._tab: Listing | None = None
        self._section: Listing | None = None
        self._vague: Listing | None = None  # used only if nothing on the tab tells NPCs from players
        named = group_named(tab_name, is_tab=True)
        if named and not named.is_mixed:
            self._tab = Listing(named.group, "the tab's name")
        elif named:
            self._vague = Listing(named.group, "the tab's name")
        elif named := group_named(file_name):
            self._vague = Listing(named.group, "the file's name")
        self._is_divided = any(
            not name.is_mixed for grid in grids for _, name in (*_titles(grid), *_labels(grid))
        )

    def listings(self, grid: Grid) -> dict[int, Listing]:
        """Returns the listing of each row of the tab's next table that has one, by the row's number."""
        header = grid.header
        for row, name in _titles(grid):
            self._enter(name, f"the title in row {row.number}")
        labels = {row.number: name for row, name in _labels(grid)}
        whole_table = most_secret(self._tab, _by_name_heading(header))
        by_cells = _by_kind_columns(grid)
        is_divided = self._is_divided or NPC in header.reserved or bool(by_cells)
        found = {}
        for row in grid.body:
            if row.number in labels:
                self._enter(labels[row.number], f"the label in {row.line}")
            own = by_cells.get(row.number)
            if _says_player(header, row) or (own and own.group == "player"):
                listing = most_secret(whole_table, own)
            else:
                listing = most_secret(whole_table, self._section, own)
            is_npc = truth(header.cell(row, NPC)) or (listing and listing.group != "player")
            if is_npc or not (listing or is_divided):
                listing = most_secret(listing, self._vague)
            if listing:
                found[row.number] = listing
        return found

    def _enter(self, name: GroupName, source: str) -> None:
        if name.is_mixed:
            self._section, self._vague = None, Listing(name.group, source)
            return
        # Monsters, below Hidden NPCs, is more likely a part of that group than the end of it.
        is_hidden = self._section is not None and self._section.group == "hidden"
        if not (is_hidden and name.group == "npc" and not name.says_npc):
            self._section = Listing(name.group, source)


def label_of(header: Header, row: Row) -> GroupName | None:
    """Returns the group that the row announces, or None for a character's row."""
    own_name = header.cell(row, NAME)
    if header.cell(row, SYSTEM) or (own_name and not group_named(own_name)):
        return None
    said = [cell for cell in row.cells.values() if not is_blank(cell)]
    if len(said) > 1 and row_number(said[0]) is not None:
        del said[0]
    if not said or own_name not in ("", said[0]):
        return None
    column = next(at for at, cell in row.cells.items() if cell == said[0])
    is_in_place = column <= header.reserved[NAME] and column != header.reserved.get(NPC)
    if len(said) == 1 and is_in_place:
        return group_named(said[0])
    # In another column, or with a comment beside it, only a plural can be told from a character's cell.
    if any(is_value(cell) or names_a_stat(cell) for cell in said[1:]) or not _is_plural(said[0]):
        return None
    name = group_named(said[0])
    if name and name.is_bare:
        return name
    return None


def _is_plural(text: str) -> bool:
    return any(word.endswith("s") and not word.endswith("ss") for word in words_of(text).split())


def _labels(grid: Grid) -> Iterator[tuple[Row, GroupName]]:
    for row in grid.body:
        if name := label_of(grid.header, row):
            yield row, name


def _titles(grid: Grid) -> Iterator[tuple[Row, GroupName]]:
    """Finds the rows above the headings that name a group."""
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
            yield row, max(names, key=lambda name: _SECRECY[name.group])


def _by_name_heading(header: Header) -> Listing | None:
    """Reads a heading such as `NPC name` or `Monster`."""
    name = group_named(header.cell(header.row, NAME))
    if name and name.group != "player" and not (name.is_mixed or name.is_only_secret):
        return Listing(name.group, "the heading of the names")
    return None


def _by_kind_columns(grid: Grid) -> dict[int, Listing]:
    """Reads NPC or Enemy in a column such as Type or Role, or in one with no heading beside the names."""
    header, found = grid.header, {}
    headings = header.row.cells
    kinds = {
        column for column, cell in header.stat_cells(header.row).items() if words_of(cell) in KIND_HEADINGS
    }
    for row in grid.body:
        listings = []
        for column, cell in row.cells.items():
            is_beside_names = column not in headings and column < header.reserved[NAME]
            if column not in kinds and not is_beside_names:
                continue
            name = group_named(cell)
            if name and (name.is_bare or name.says_npc) and not name.is_mixed:
                listings.append(Listing(name.group, row.column_place(column)))
        if listing := most_secret(*listings):
            found[row.number] = listing
    return found


def _says_player(header: Header, row: Row) -> bool:
    """Tells a typed no or PC in the NPC column from a box that nobody has ticked."""
    cell = header.cell(row, NPC)
    return truth(cell) is False and not is_blank(cell)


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

    def settled(row: RosterRow) -> RosterRow:
        name = fold(row.character.name)
        if name not in npcs:
            return row
        npc = npcs[name]
        if row.character.npc:
            return row.replace(character=row.character.replace(hidden=npc.character.hidden))
        if row.says_npc or name in players:
            return row
        return row.replace(
            character=row.character.replace(npc=True, hidden=npc.character.hidden),
            says_npc=True,
            group=npc.group,
            group_source="another table of the file",
        )

    return [roster.replace(rows=tuple(map(settled, roster.rows))) for roster in rosters]
