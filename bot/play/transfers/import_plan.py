"""Works out what importing a draft of sheets would do, without changing anything."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.errors import Refusal
from bot.files.entries import RowReading, read_row
from bot.parsing import editing
from bot.play.core import rights, unique_names
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import Snapshot
from bot.records.drafts import ImportDraft
from bot.records.rosters import MAX_PROBLEMS, FileRoster, RosterRow
from bot.rules.sheets import BLANK, Sheet
from bot.text.names import fold, quoted


class CharacterKey(NamedTuple):
    """Tells one character from another. An NPC and a player's sheet may share a name."""

    is_npc: bool
    folded_name: str


class PlannedSheet(NamedTuple):
    """Holds one character as the import would leave it. `existing` is None for a new one."""

    existing: Character | None
    after: Snapshot
    rows: tuple[RosterRow, ...]  # one from each tab that has the character
    remarks: list[str]


@dataclass
class RosterPlan:
    """Holds what importing one table would do. A table with problems does nothing."""

    sheets: dict[CharacterKey, PlannedSheet] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    doubts: dict[str, str] = field(default_factory=dict)  # doubtful names, and what each is close to
    namesakes: list[Character] = field(default_factory=list)  # NPCs that a row may or may not mean


class ImportPlan:
    """Plans each table of the draft in turn, on top of those before it."""

    def __init__(self, table: Table, draft: ImportDraft) -> None:
        self._table = table
        self._draft = draft
        self._existing = _existing_characters(table, draft)
        self.rosters: list[RosterPlan] = []  # one for each of the draft's
        # These three are of all the tables that are taken.
        self.sheets: dict[CharacterKey, PlannedSheet] = {}
        self.doubts: dict[str, str] = {}
        self.namesakes: list[Character] = []
        for index, roster in enumerate(draft.rosters):
            plan = RosterPlan()
            if index not in draft.left_out:
                plan = self._plan_roster(roster)
            self.rosters.append(plan)
            self.sheets |= plan.sheets
            self.doubts |= plan.doubts
            self.namesakes += plan.namesakes
        unique_names.require_room(table, sum(planned.existing is None for planned in self.sheets.values()))

    @property
    def basis(self) -> tuple[tuple[int, int] | None, ...]:
        """Returns the id and revision of each existing sheet, and None for each new one."""
        return tuple(_id_and_revision(planned.existing) for planned in self.sheets.values())

    def _plan_roster(self, roster: FileRoster) -> RosterPlan:
        plan = RosterPlan(problems=list(roster.problems))
        for row in roster.rows:
            if len(plan.problems) > MAX_PROBLEMS:
                break
            if self._draft.with_name_only or not row.name_only:
                self._plan_row(plan, roster, row)
        if plan.problems:
            return RosterPlan(problems=plan.problems)
        return plan

    def _plan_row(self, plan: RosterPlan, roster: FileRoster, row: RosterRow) -> None:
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
                plan.problems.append(_with_cause(refusal, row))
            return
        is_npc = row.character.npc or bool(namesake and self._draft.namesakes_are_npcs)
        try:
            self._add_sheet(plan, roster, row, CharacterKey(is_npc, fold(row.character.name)))
        except Refusal as refusal:
            plan.problems.append(f"{row.place}: {refusal}")

    def _add_sheet(self, plan: RosterPlan, roster: FileRoster, row: RosterRow, key: CharacterKey) -> None:
        if key in plan.sheets:
            place = plan.sheets[key].rows[-1].place
            raise Refusal(f"{row.character.name} is also in {place}. Rename or delete one.")
        existing = self._existing.get(key)
        earlier_rows = self.sheets[key].rows if key in self.sheets else ()
        for earlier_row in earlier_rows:
            _check_agree(earlier_row, row)
        before = self._snapshot_so_far(key)
        if before:
            self._check_same_game(before, row, existing)
            reading = self._read_row(roster, row, before.sheet)
        else:
            before = self._blank_snapshot(row, key)
            reading = self._read_row(roster, row, None)
        # A file can hide an NPC. Only /sheet reveal shows one, so that an old file gives nothing away.
        after = before.replace(hidden=before.hidden or row.character.hidden)
        if reading.sheet != before.sheet:  # an equal one may have its entries in another order
            after = after.replace(sheet=reading.sheet)
        if existing and (reading.problems or after != existing.snapshot or self._is_outsider(existing)):
            self._require_edit(existing)
        plan.problems.extend(reading.problems)
        plan.doubts.update(reading.doubts)
        plan.sheets[key] = PlannedSheet(existing, after, (*earlier_rows, row), reading.remarks)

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

    def _read_row(self, roster: FileRoster, row: RosterRow, old: Sheet | None) -> RowReading:
        """Returns the old sheet, if there is one, with the row on it.

        Reading is slow and holds up the server, so what was read with the file is used where it can be.
        """
        new = row.character.sheet
        if row.cells is None:
            if old and not row.whole:
                new = editing.merged(old, new)
            return RowReading(new, problems=[], remarks=[], doubts={})
        spellings = self._draft.spellings
        is_read = not row.unread and all(typed == meant for typed, meant in spellings.items())
        if is_read and not old:
            doubts = {typed: likely for typed, likely in row.doubts.items() if typed not in spellings}
            return RowReading(new, list(row.problems), list(row.remarks), doubts)
        # The names in an export are some sheet's own, so only one that is new to a stored sheet is doubted.
        may_doubt = bool(old) or not roster.exported
        if is_read and old and not row.problems:
            if set(new.entries()) <= set(old.entries()):
                return RowReading(old, problems=[], remarks=list(row.remarks), doubts={})
            may_doubt = not _headings_of(new) <= _headings_of(old)
        sheet = old or BLANK[new.system]
        if may_doubt:
            return read_row(row, roster.columns, sheet, spellings)
        return read_row(row, roster.columns, sheet, None)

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


def _headings_of(sheet: Sheet) -> set[str]:
    return {stat.heading for stat in sheet.stats()}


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
