"""Sheets from a file: previewed, asked about, and then applied whole as one entry or not at all."""

from collections.abc import Sequence
from zlib import crc32

from bot.errors import Refusal
from bot.play.core import drafts, log_write, rights
from bot.play.core.signatures import Signer
from bot.play.core.table import Table
from bot.play.transfers.import_plan import Planner, Step
from bot.records.drafts import Draft
from bot.records.previews import Doubt, Imported, Preview, PreviewedRow, PreviewedTab
from bot.records.rosters import FileRoster, RosterRow, refusal_of
from bot.text.numbers import counted


def check_may_import_sheets(table: Table, as_npcs: bool | None) -> None:
    """Before the file is fetched."""
    if as_npcs or not table.in_server:
        table.require_gm("import NPCs")


def preview_rosters(table: Table, rosters: Sequence[FileRoster], as_npcs: bool | None) -> Preview:
    """`as_npcs` overrides what the file says."""
    draft = Draft(rosters=tuple(_recast(_without_erased(table, roster), as_npcs) for roster in rosters))
    planner = _planned(table, draft)
    draft = draft.replace(basis=planner.basis)
    return _shown(table, drafts.keep(table, draft), draft, planner)


def choose_tab(table: Table, draft_id: int, tab: int, leave_out: bool) -> Preview:
    left_out = set(drafts.find(table, draft_id).draft.left_out)
    return _revised(table, draft_id, left_out=tuple(left_out | {tab} if leave_out else left_out - {tab}))


def choose_name_only(table: Table, draft_id: int, wanted: bool) -> Preview:
    return _revised(table, draft_id, with_name_only=wanted)


def choose_namesakes(table: Table, draft_id: int, as_npcs: bool) -> Preview:
    if drafts.find(table, draft_id).draft.namesakes_are_npcs is not None:
        raise _answered()
    return _revised(table, draft_id, namesakes_are_npcs=as_npcs)


def choose_spelling(table: Table, draft_id: int, doubt_id: int, as_typed: bool) -> Preview:
    draft = drafts.find(table, draft_id).draft
    doubt = next((each for each in _doubts(Planner(table, draft)) if each.id == doubt_id), None)
    if not doubt:
        raise _answered()
    chosen = {doubt.typed: doubt.typed if as_typed else doubt.likely}
    return _revised(table, draft_id, spellings=draft.spellings | chosen)


def apply(table: Table, draft_id: int) -> Imported:
    draft = drafts.take(table, draft_id)
    planner = _planned(table, draft)
    if planner.basis != draft.basis or planner.doubts or planner.namesakes or not planner.steps:
        raise Refusal("Some of those sheets have changed since the preview. Use /sheet import again.")
    steps = planner.steps.values()
    log_write.add_sheets(table, [step.after for step in steps if step.known is None])
    for step in steps:
        if step.known and step.known.snapshot != step.after:
            log_write.set_sheet(table, step.known, step.after)
    joining = [step.known for step in steps if step.known and _joins(table, step)]
    for character in joining:
        log_write.join_by_import(table, character)
    only_npcs = all(step.after.owner_id is None for step in steps)
    logged = log_write.log(table, "import", gm_only=only_npcs or None)
    return Imported(logged, [])


def cancel(table: Table, draft_id: int) -> None:
    drafts.take(table, draft_id)


def _answered() -> Refusal:
    return Refusal("That question has been answered. The preview shows what will be imported.")


def _recast(roster: FileRoster, npc: bool | None) -> FileRoster:
    def recast(row: RosterRow) -> RosterRow:
        character = row.character.replace(npc=npc, hidden=npc and row.character.hidden)
        return row.replace(character=character, says_npc=True)

    return roster if npc is None else roster.replace(rows=tuple(map(recast, roster.rows)))


def _without_erased(table: Table, roster: FileRoster) -> FileRoster:
    """Only a campaign's file says whose sheets it holds."""
    owners = [row.owner for row in roster.rows if row.owner]
    if not (erased := owners and Signer(table).erased(owners)):
        return roster
    rows = tuple(row for row in roster.rows if row.owner not in erased)
    remark = f"Left out, because of /forget: {counted(len(roster.rows) - len(rows), 'sheet')}."
    return roster.replace(rows=rows, remarks=(*roster.remarks, remark))


def _planned(table: Table, draft: Draft) -> Planner:
    """A tab with problems is left out. If they all have some, the file is refused."""
    planner = Planner(table, draft)
    if all(plan.problems for plan in planner.rosters):
        raise refusal_of(problem for plan in planner.rosters for problem in plan.problems)
    return planner


def _revised(table: Table, draft_id: int, **changes: object) -> Preview:
    row = drafts.find(table, draft_id)
    planner = _planned(table, draft := row.draft.replace(**changes))
    row.draft = draft.replace(basis=planner.basis)
    return _shown(table, draft_id, draft, planner)


def _joins(table: Table, step: Step) -> bool:
    return bool(step.known and rights.owns(table, step.known) and not step.known.in_party)


def _doubts(planner: Planner) -> list[Doubt]:
    """A button names a doubt by a number, since two names may not fit in its id."""
    return [
        Doubt(crc32(f"{typed}\n{likely}".encode()), typed, likely) for typed, likely in planner.doubts.items()
    ]


def _shown(table: Table, draft_id: int, draft: Draft, planner: Planner) -> Preview:
    def row(step: Step) -> PreviewedRow:
        before = step.known.snapshot if step.known else None
        return PreviewedRow(before, step.after, _joins(table, step), step.remarks)

    tabs = [
        PreviewedTab(roster, [row(step) for step in plan.steps.values()], at in draft.left_out, plan.problems)
        for at, (roster, plan) in enumerate(zip(draft.rosters, planner.rosters, strict=True))
    ]
    steps = planner.steps.values()
    return Preview(
        draft_id,
        table.campaign.name,
        [(step.known.row.sheet if step.known else None, step.after) for step in steps],
        tabs,
        [row(step) for step in steps],
        _doubts(planner),
        [npc.who for npc in planner.namesakes],
        draft.with_name_only,
    )
