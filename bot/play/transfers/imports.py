"""Imports sheets from a file: it previews them, asks about them, and applies all as one entry or none."""

from collections.abc import Sequence
from itertools import chain
from zlib import crc32

from bot.errors import Refusal
from bot.play import in_play
from bot.play.core import drafts, log_write, rights, state_write
from bot.play.core.character import Character
from bot.play.core.signatures import Signer
from bot.play.core.table import Table
from bot.play.transfers.import_plan import ImportPlan, PlannedSheet
from bot.records.drafts import ImportDraft
from bot.records.previews import Doubt, Imported, Preview, PreviewedRow, PreviewedTab
from bot.records.rosters import FileRoster, refusal_of
from bot.text.numbers import counted

_ANSWERED = "That question has been answered. The preview shows what will be imported."


def require_may_import(table: Table, as_npcs: bool | None) -> None:
    """Refuses an import that the caller may not make, before the file is fetched."""
    table.require_server()
    if as_npcs:
        table.require_gm("import NPCs")


def preview_rosters(table: Table, rosters: Sequence[FileRoster], as_npcs: bool | None) -> Preview:
    """Stores an upload as a draft, and returns its preview. `as_npcs` overrides what the file says."""
    rosters = [_without_erased(table, roster) for roster in rosters]
    if as_npcs is not None:
        rosters = [_with_npc_option(roster, as_npcs=as_npcs) for roster in rosters]
    draft = ImportDraft(rosters=tuple(rosters))
    plan = _plan(table, draft)
    draft = draft.replace(basis=plan.basis)
    return _preview(table, drafts.keep(table, draft), draft, plan)


def choose_tab(table: Table, draft_id: int, tab: int, leave_out: bool) -> Preview:
    """Leaves one of the file's tables out of the import, or puts it back."""
    draft = drafts.find(table, draft_id, ImportDraft)
    left_out = set(draft.left_out)
    if leave_out:
        left_out.add(tab)
    else:
        left_out.discard(tab)
    return _revise(table, draft_id, draft.replace(left_out=tuple(left_out)))


def choose_name_only(table: Table, draft_id: int, wanted: bool) -> Preview:
    """Sets whether rows with nothing but a name are imported."""
    draft = drafts.find(table, draft_id, ImportDraft)
    return _revise(table, draft_id, draft.replace(with_name_only=wanted))


def choose_namesakes(table: Table, draft_id: int, as_npcs: bool) -> Preview:
    """Answers whether rows with the name of an NPC mean that NPC."""
    draft = drafts.find(table, draft_id, ImportDraft)
    if draft.namesakes_are_npcs is not None:
        raise Refusal(_ANSWERED)
    return _revise(table, draft_id, draft.replace(namesakes_are_npcs=as_npcs))


def choose_spelling(table: Table, draft_id: int, doubt_id: int, as_typed: bool) -> Preview:
    """Answers whether a doubtful name is kept as typed."""
    draft = drafts.find(table, draft_id, ImportDraft)
    for doubt in _doubts(ImportPlan(table, draft)):
        if doubt.id == doubt_id:
            chosen = doubt.typed if as_typed else doubt.likely
            spellings = draft.spellings | {doubt.typed: chosen}
            return _revise(table, draft_id, draft.replace(spellings=spellings))
    raise Refusal(_ANSWERED)


def apply(table: Table, draft_id: int) -> Imported:
    """Imports the draft, unless it would do otherwise than its preview showed.

    A plan's `basis` records the sheets that it rests on, so it differs once any of them has changed.
    """
    draft = drafts.take(table, draft_id, ImportDraft)
    plan = _plan(table, draft)
    if plan.basis != draft.basis or plan.doubts or plan.namesakes or not plan.sheets:
        raise Refusal("Some of those sheets have changed since the preview. Use /sheet import again.")
    sheets = plan.sheets.values()
    made = state_write.add_sheets(table, [planned.after for planned in sheets if planned.existing is None])
    in_play.set_examples_aside(table, made)
    for planned in sheets:
        if planned.existing and planned.existing.snapshot != planned.after:
            state_write.set_sheet(table, planned.existing, planned.after)
    for planned in sheets:
        if planned.existing and _joins_party(table, planned.existing):
            state_write.join_by_import(table, planned.existing)
    if all(planned.after.owner_id is None for planned in sheets):
        return Imported(log_write.log(table, "import", gm_only=True), absent=[])
    return Imported(log_write.log(table, "import"), absent=[])


def cancel(table: Table, draft_id: int) -> None:
    """Deletes the caller's draft."""
    drafts.take(table, draft_id, ImportDraft)


def _with_npc_option(roster: FileRoster, *, as_npcs: bool) -> FileRoster:
    """Makes every row an NPC, or every row a player's sheet, whatever the file says."""
    rows = []
    for row in roster.rows:
        character = row.character.replace(npc=as_npcs, hidden=as_npcs and row.character.hidden)
        rows.append(row.replace(character=character, says_npc=True))
    return roster.replace(rows=tuple(rows))


def _without_erased(table: Table, roster: FileRoster) -> FileRoster:
    """Leaves out the sheets of people who have used /forget. Only a campaign's file says whose they are."""
    owners = [row.owner for row in roster.rows if row.owner]
    if not owners:
        return roster
    erased = Signer(table).erased(owners)
    if not erased:
        return roster
    rows = tuple(row for row in roster.rows if row.owner not in erased)
    remark = f"Left out, because of /forget: {counted(len(roster.rows) - len(rows), 'sheet')}."
    return roster.replace(rows=rows, remarks=(*roster.remarks, remark))


def _plan(table: Table, draft: ImportDraft) -> ImportPlan:
    """Plans the import. A tab with problems is left out, and if they all have some, the file is refused."""
    plan = ImportPlan(table, draft)
    problems_by_tab = [roster.problems for roster in plan.rosters]
    if problems_by_tab and all(problems_by_tab):
        raise refusal_of(chain.from_iterable(problems_by_tab))
    return plan


def _revise(table: Table, draft_id: int, draft: ImportDraft) -> Preview:
    """Stores the changed draft, and returns the new preview."""
    plan = _plan(table, draft)
    drafts.revise(table, draft_id, draft.replace(basis=plan.basis))
    return _preview(table, draft_id, draft, plan)


def _joins_party(table: Table, existing: Character) -> bool:
    """Tells whether importing brings the character in: it is the caller's, and not yet in this party."""
    return rights.owns(table, existing) and not existing.in_party


def _doubts(plan: ImportPlan) -> list[Doubt]:
    """Returns the open doubts. Each has a number for its buttons, since two names would not fit in an id."""
    return [
        Doubt(crc32(f"{typed}\n{likely}".encode()), typed, likely) for typed, likely in plan.doubts.items()
    ]


def _preview(table: Table, draft_id: int, draft: ImportDraft, plan: ImportPlan) -> Preview:
    tabs = []
    for index, roster_plan in enumerate(plan.rosters):
        rows = [_previewed_row(table, planned) for planned in roster_plan.sheets.values()]
        tabs.append(PreviewedTab(draft.rosters[index], rows, index in draft.left_out, roster_plan.problems))
    return Preview(
        draft_id=draft_id,
        campaign=table.campaign.name,
        rows=[_previewed_row(table, planned) for planned in plan.sheets.values()],
        tabs=tabs,
        doubts=_doubts(plan),
        namesakes=[npc.who for npc in plan.namesakes],
        with_name_only=draft.with_name_only,
    )


def _previewed_row(table: Table, planned: PlannedSheet) -> PreviewedRow:
    if not planned.existing:
        return PreviewedRow(None, planned.after, remarks=planned.remarks)
    joins = _joins_party(table, planned.existing)
    return PreviewedRow(planned.existing.snapshot, planned.after, joins, planned.remarks)
