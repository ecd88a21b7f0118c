"""What importing a draft of sheets would do, worked out without changing anything."""

from typing import NamedTuple

from bot.errors import Refusal
from bot.files.entries import RowReading, read_row
from bot.parsing import editing
from bot.play.core import rights, unique_names
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import Snapshot
from bot.records.drafts import Draft
from bot.records.rosters import MAX_PROBLEMS, FileRoster, RosterRow
from bot.rules.sheets import BLANK, Sheet
from bot.text.names import fold, quoted

Key = tuple[bool, str]  # whether it is an NPC, and its folded name


class Step(NamedTuple):
    known: Character | None
    after: Snapshot
    rows: tuple[RosterRow, ...]  # one from each tab that has the character
    remarks: list[str]


class RosterPlan(NamedTuple):
    steps: dict[Key, Step]
    problems: list[str]
    doubts: dict[str, str]
    namesakes: list[Character]  # NPCs that a row may or may not mean


class Planner:
    def __init__(self, table: Table, draft: Draft) -> None:
        self._table, self._draft = table, draft
        names = [row.character.name for roster in draft.all_rosters() for row in roster.rows]
        self._known = {
            (npc, folded): character
            for npc in {False, table.is_gm}
            for folded, character in unique_names.holders(table, names, npc=npc).items()
        }
        rights.look_up_parties(table, self._known.values())
        self.steps: dict[Key, Step] = {}  # of every roster that is taken
        self.rosters: list[RosterPlan] = []
        for at, roster in enumerate(draft.all_rosters()):
            plan = RosterPlan({}, [], {}, []) if at in draft.left_out else self._roster(roster)
            self.rosters.append(RosterPlan({}, plan.problems, {}, []) if plan.problems else plan)
            self.steps |= self.rosters[-1].steps
        unique_names.require_room(table, sum(step.known is None for step in self.steps.values()))

    @property
    def basis(self) -> tuple[tuple[int, int] | None, ...]:
        return tuple((s.known.row.id, s.known.row.revision) if s.known else None for s in self.steps.values())

    @property
    def doubts(self) -> dict[str, str]:
        return {typed: likely for plan in self.rosters for typed, likely in plan.doubts.items()}

    @property
    def namesakes(self) -> list[Character]:
        return [npc for plan in self.rosters for npc in plan.namesakes]

    def _roster(self, roster: FileRoster) -> RosterPlan:
        plan = RosterPlan({}, list(roster.problems), {}, [])
        rows = [row for row in roster.rows if self._draft.with_name_only or not row.name_only]
        for row in rows:
            if len(plan.problems) > MAX_PROBLEMS:
                break
            npc = None if row.says_npc else self._known.get((True, fold(row.character.name)))
            if npc and self._draft.namesakes_are_npcs is None:
                plan.namesakes.append(npc)
                continue
            if row.character.npc and not self._table.is_gm:
                try:
                    self._table.require_gm("import NPCs")
                except Refusal as refusal:
                    plan.problems.append(_with_cause(refusal, row))
                continue
            try:
                self._add(
                    plan, roster, row, row.character.npc or bool(npc and self._draft.namesakes_are_npcs)
                )
            except Refusal as refusal:
                plan.problems.append(f"{row.place}: {refusal}")
        return plan

    def _add(self, plan: RosterPlan, roster: FileRoster, row: RosterRow, npc: bool) -> None:
        new, key = row.character, (npc, fold(row.character.name))
        if twin := plan.steps.get(key):
            raise Refusal(f"{new.name} is also in {twin.rows[-1].place}. Rename or delete one.")
        known, earlier = self._known.get(key), self.steps.get(key)
        rows = earlier.rows if earlier else ()
        for other in rows:
            _check_agree(other, row)
        fresh = Snapshot(
            name=new.name,
            owner_id=None if npc else self._table.caller.user_id,
            hidden=False,
            sheet=BLANK[new.sheet.system],
        )
        before = earlier.after if earlier else known.snapshot if known else fresh
        if before.sheet.system != new.sheet.system:
            self._require_edit(known)
            here, there = before.sheet.system.title(), new.sheet.system.title()
            raise Refusal(f"{before.name} plays {here} here, not {there}. Rename one.")
        reading = self._read(roster, row, None if before is fresh else before.sheet)
        # A file can hide an NPC. Only /sheet reveal shows one, so that an old file gives nothing away.
        sheet = before.sheet if reading.sheet == before.sheet else reading.sheet
        after = before.replace(sheet=sheet, hidden=before.hidden or new.hidden)
        if known and (
            reading.problems
            or after != known.snapshot
            or not (known.in_party or rights.owns(self._table, known))
        ):
            self._require_edit(known)
        plan.problems.extend(reading.problems)
        plan.doubts.update(reading.doubts)
        plan.steps[key] = Step(known, after, (*rows, row), reading.remarks)

    def _read(self, roster: FileRoster, row: RosterRow, old: Sheet | None) -> RowReading:
        """Reading is slow and holds up the server, so what was read with the file is used where it can be."""
        new, spellings = row.character.sheet, self._draft.spellings
        if row.cells is None:
            return RowReading(new if row.whole or not old else editing.merged(old, new), [], [], {})
        as_read = not row.unread and all(typed == meant for typed, meant in spellings.items())
        if as_read and not old:
            doubts = {typed: likely for typed, likely in row.doubts.items() if typed not in spellings}
            return RowReading(new, list(row.problems), list(row.remarks), doubts)
        # The names in an export are some sheet's own, so only one that is new to a known sheet is doubted.
        asks = bool(old) or not roster.exported
        if as_read and old and not row.problems:
            if set(new.entries()) <= set(old.entries()):
                return RowReading(old, [], list(row.remarks), {})
            asks = not dict(new.stats()).keys() <= dict(old.stats()).keys()
        return read_row(row, roster.columns, old or BLANK[new.system], spellings if asks else None)

    def _require_edit(self, known: Character | None) -> None:
        if not known:
            return
        try:
            rights.require_edit(self._table, known)
        except Refusal:
            if rights.controls(self._table, known):
                raise
            raise Refusal(
                f"Another player's sheet is already called {known.name}, and only its owner or a GM of its "
                "party can change it. Rename yours in the file."
            ) from None


def _with_cause(refusal: Refusal, row: RosterRow) -> str:
    """Adds what made an NPC of a row that does not say so itself."""
    if not row.group_source:
        return str(refusal)
    return (
        f"{refusal} These are NPCs, going by {row.group_source}. "
        "If they are players' characters, change that or set the npc option to False."
    )


def _check_agree(first: RosterRow, second: RosterRow) -> None:
    """One character may be on several tabs, as long as they don't contradict each other."""
    values = {fold(heading): value for heading, value in first.character.sheet.stats()}
    for heading, value in second.character.sheet.stats():
        if values.get(fold(heading), value) != value:
            raise Refusal(
                f"{second.character.name} is also in {first.place}, with another {quoted(heading)}."
            )
