"""Works out what importing a draft of sheets would do, without changing anything."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.errors import Refusal
from bot.files import merging
from bot.files.entries import names_on
from bot.parsing import editing
from bot.play.core import rights, unique_names
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import Snapshot
from bot.records.drafts import ImportDraft
from bot.records.rosters import MAX_MISFITS, FileRoster, RosterRow
from bot.records.uploads import Merge, MergedRows, RowKey
from bot.rules.sheets import BLANK, Sheet
from bot.text.headings import words_of
from bot.text.names import fold, quoted


class RowsToMerge(Exception):
    """Ends a transaction whose plan lacks these rows. Merging them in it would hold up other commands."""

    def __init__(self, merges: dict[RowKey, Merge]) -> None:
        self.merges = merges


class CharacterKey(NamedTuple):
    """Tells one character from another. An NPC and a player's sheet may share a name."""

    is_npc: bool
    folded_name: str


class PlannedSheet(NamedTuple):
    """Holds one character as the import would leave it. `existing` is None for a new one."""

    existing: Character | None
    after: Snapshot
    rows: tuple[RosterRow, ...]  # one from each tab that has the character
    read: RosterRow  # the last of them, as it reads on this sheet


@dataclass
class RosterPlan:
    """Holds what importing one table would do."""

    sheets: dict[CharacterKey, PlannedSheet] = field(default_factory=dict)  # of its sound rows
    unsound: list[PlannedSheet] = field(default_factory=list)  # as much as could be read of the others
    problems: list[str] = field(default_factory=list)  # of the whole table
    row_problems: list[str] = field(default_factory=list)
    namesakes: list[Character] = field(default_factory=list)  # NPCs that a row may or may not mean
    new_columns: set[int] = field(default_factory=set)  # whose names some sheet does not have yet
    misfits: int = 0
    is_taken: bool = False

    def planned(self) -> list[PlannedSheet]:
        """Returns every sheet, sound or not."""
        return [*self.sheets.values(), *self.unsound]

    def doubts(self) -> dict[str, str]:
        """Returns the doubtful names, and what each is close to."""
        doubts: dict[str, str] = {}
        for planned in self.planned():
            doubts |= planned.read.doubts
        return doubts


class ImportPlan:
    """Plans each table of the draft in turn, on top of those before it. The draft holds its rosters.

    It raises RowsToMerge if any row must be read onto a sheet, and is not among those `merged` already.
    """

    def __init__(self, table: Table, draft: ImportDraft, merged: MergedRows) -> None:
        self._table = table
        self._draft = draft
        self._merged = merged
        self._to_merge: dict[RowKey, Merge] = {}
        self._waiting: set[CharacterKey] = set()  # the characters of those rows
        self._existing = _existing_characters(table, draft)
        self.rosters: list[RosterPlan] = []  # one for each of the draft's
        self.sheets: dict[CharacterKey, PlannedSheet] = {}  # of all the tables that are taken
        self.namesakes: list[Character] = []  # likewise
        self.without_game: list[str] = []
        for index, roster in enumerate(draft.rosters):
            plan = RosterPlan()
            if index not in draft.left_out:
                plan = self._plan_roster(index, roster)
                self.without_game += roster.without_game
            self.rosters.append(plan)
            if plan.is_taken:
                self.sheets |= plan.sheets
                self.namesakes += plan.namesakes
        if self._to_merge:
            raise RowsToMerge(self._to_merge)
        unique_names.require_room(table, sum(planned.existing is None for planned in self.sheets.values()))

    @property
    def basis(self) -> tuple[tuple[int, int] | None, ...]:
        """Returns the id and revision of each existing sheet, and None for each new one."""
        return tuple(_id_and_revision(planned.existing) for planned in self.sheets.values())

    @property
    def problems(self) -> list[str]:
        """Returns those of every table, and of their rows."""
        return [problem for plan in self.rosters for problem in (*plan.problems, *plan.row_problems)]

    def _plan_roster(self, table_index: int, roster: FileRoster) -> RosterPlan:
        plan = RosterPlan(problems=list(roster.problems), row_problems=list(roster.bad_rows))
        for row_index, row in enumerate(roster.rows):
            if plan.misfits > MAX_MISFITS:
                plan.problems.append(
                    f"I stopped reading, since over {MAX_MISFITS:,} cells don't fit their columns. "
                    "Change what those columns are, or leave them out."
                )
                break
            if self._draft.with_name_only or not row.name_only:
                self._plan_row(plan, RowKey(table_index, row_index), row)
        plan.is_taken = not plan.problems and (self._draft.without_bad_rows or not plan.row_problems)
        return plan

    def _plan_row(self, plan: RosterPlan, row_key: RowKey, row: RosterRow) -> None:
        """Adds to the plan the row's sheet, or else its problem or the question about it."""
        namesake = None
        if not row.says_npc:
            namesake = self._existing.get(CharacterKey(is_npc=True, folded_name=fold(row.character.name)))
        if namesake and self._draft.namesakes_are_npcs is None:
            plan.namesakes.append(namesake)
            return
        if row.character.npc and not self._table.is_gm:
            try:
                self._table.require_gm("import NPCs")
            except Refusal as refusal:
                plan.row_problems.append(_with_cause(refusal, row))
            return
        is_npc = row.character.npc or bool(namesake and self._draft.namesakes_are_npcs)
        try:
            self._add_sheet(plan, row_key, row, CharacterKey(is_npc, fold(row.character.name)))
        except Refusal as refusal:
            plan.row_problems.append(f"{row.place}: {refusal}")

    def _add_sheet(self, plan: RosterPlan, row_key: RowKey, row: RosterRow, key: CharacterKey) -> None:
        if key in self._waiting:
            return
        if key in plan.sheets:
            place = plan.sheets[key].rows[-1].place
            raise Refusal(f"{row.character.name} is also in {place}. Each character needs a name of its own.")
        existing = self._existing.get(key)
        earlier_rows = self.sheets[key].rows if key in self.sheets else ()
        for earlier_row in earlier_rows:
            _check_agree(earlier_row, row)
        before = self._snapshot_so_far(key)
        old_sheet = None
        if before:
            self._check_same_game(before, row, existing)
            old_sheet = before.sheet
        else:
            before = self._blank_snapshot(row, key)
        roster = self._draft.rosters[row_key.table]
        read = self._read_row(
            row_key, Merge(row, roster.columns, roster.exported, old_sheet, self._draft.spellings)
        )
        if read is None:
            self._waiting.add(key)
            return
        # A file can hide an NPC. Only /sheet reveal shows one, so that an old file gives nothing away.
        after = before.replace(hidden=before.hidden or row.character.hidden)
        if read.character.sheet != before.sheet:  # an equal one may have its entries in another order
            after = after.replace(sheet=read.character.sheet)
        if not roster.exported:
            editing.check_formula_growth(before.sheet, after.sheet)
        problems = [*row.faults.values(), *read.problems]
        plan.misfits += read.misfits
        if existing and (problems or after != existing.snapshot or self._is_outsider(existing)):
            self._require_edit(existing)
        plan.row_problems += problems
        plan.new_columns.update(_new_columns(roster, row, before.sheet))
        planned = PlannedSheet(existing, after, (*earlier_rows, row), read)
        if problems:
            plan.unsound.append(planned)
        else:
            plan.sheets[key] = planned

    def _snapshot_so_far(self, key: CharacterKey) -> Snapshot | None:
        """Returns the character as an earlier table left it, or else as stored, or None if it is new."""
        if key in self.sheets:
            return self.sheets[key].after
        if key in self._existing:
            return self._existing[key].snapshot
        return None

    def _blank_snapshot(self, row: RosterRow, key: CharacterKey) -> Snapshot:
        owner_id = None if key.is_npc else self._table.caller.user_id
        sheet = BLANK[row.character.sheet.system]
        return Snapshot(name=row.character.name, owner_id=owner_id, hidden=False, sheet=sheet)

    def _is_outsider(self, existing: Character) -> bool:
        """Tells whether the character is neither in this party nor the caller's."""
        return not (existing.in_party or rights.owns(self._table, existing))

    def _check_same_game(self, before: Snapshot, row: RosterRow, existing: Character | None) -> None:
        here = before.sheet.system
        in_file = row.character.sheet.system
        if here == in_file:
            return
        if existing:
            self._require_edit(existing)  # first, so that the refusal tells nothing of another player's sheet
        raise Refusal(f"{before.name} plays {here.title()} here, not {in_file.title()}. Rename one.")

    def _read_row(self, row_key: RowKey, merge: Merge) -> RosterRow | None:
        """Returns the row with its entries on its sheet, or None if it has yet to be merged."""
        read = merging.already_read(merge)
        if read:
            return read
        merged = self._merged.find(row_key, merge)
        if isinstance(merged, str):
            raise Refusal(merged)
        if merged is None:
            self._to_merge[row_key] = merge
        return merged

    def _require_edit(self, existing: Character) -> None:
        try:
            rights.require_edit(self._table, existing)
        except Refusal:
            if rights.controls(self._table, existing):
                raise
            raise Refusal(
                f"Another player's sheet is already called {existing.name}, and only its owner or a GM "
                "of its party can change it. Rename yours in the file."
            ) from None


def _existing_characters(table: Table, draft: ImportDraft) -> dict[CharacterKey, Character]:
    """Returns the stored characters that have a name in the draft. Only a GM is given the NPCs."""
    names = [row.character.name for row in draft.rows()]
    existing = {}
    for folded_name, character in unique_names.holders(table, names, npc=False).items():
        existing[CharacterKey(False, folded_name)] = character
    if table.is_gm:
        for folded_name, character in unique_names.holders(table, names, npc=True).items():
            existing[CharacterKey(True, folded_name)] = character
    rights.look_up_parties(table, existing.values())
    return existing


def _id_and_revision(character: Character | None) -> tuple[int, int] | None:
    if not character:
        return None
    return character.row.id, character.row.revision


def _new_columns(roster: FileRoster, row: RosterRow, sheet: Sheet) -> list[int]:
    """Returns the row's guessed columns, except those whose kind the sheet settles."""
    guessed = [index for index in row.cells or () if roster.columns[index].guess]
    if not guessed:
        return []
    known = names_on(sheet)
    new = []
    for index in guessed:
        column = roster.columns[index]
        if not (known and column.yields_to_sheet and words_of(column.label) in known):
            new.append(index)
    return new


def _with_cause(refusal: Refusal, row: RosterRow) -> str:
    """Adds what made an NPC of a row that does not say so itself."""
    if not row.group_source:
        return str(refusal)
    return (
        f"{refusal} These are NPCs, going by {row.group_source}. "
        "If they are players' characters, change that or set the npc option to False."
    )


def _check_agree(first: RosterRow, second: RosterRow) -> None:
    """Refuses two rows for one character, from different tabs, that contradict each other."""
    values = {fold(heading): value for heading, value in first.character.sheet.stats()}
    for heading, value in second.character.sheet.stats():
        if values.get(fold(heading), value) != value:
            raise Refusal(
                f"{second.character.name} is also in {first.place}, with another {quoted(heading)}."
            )
