"""Imports sheets from a file: it previews them, asks about them, and applies all as one entry or none."""

from collections.abc import Sequence
from zlib import crc32

from bot.errors import Refusal
from bot.play import in_play
from bot.play.core import drafts, log_write, rights, state_write
from bot.play.core.character import Character
from bot.play.core.signatures import Signer
from bot.play.core.table import Table
from bot.play.transfers.import_parts import ImportParts
from bot.play.transfers.import_plan import ImportPlan, PlannedSheet
from bot.records.drafts import ImportDraft
from bot.records.previews import Doubt, Imported, Preview, PreviewedRow, PreviewedTab
from bot.records.rosters import FileRoster, refusal_of
from bot.records.uploads import FileChoices, MergedRows, Rereading, Upload
from bot.rules.sheets import System
from bot.text.numbers import counted

_ANSWERED = "That question has been answered. The preview shows what will be imported."


def require_may_import(table: Table, as_npcs: bool | None) -> System | None:
    """Refuses an import that the caller may not make, before the file is fetched.

    Returns the campaign's game, if it has one.
    """
    table.require_server()
    if as_npcs:
        table.require_gm("import NPCs")
    return table.state.game


def start(
    table: Table,
    upload: Upload | None,
    rosters: Sequence[FileRoster],
    as_npcs: bool | None,
    merged: MergedRows,
) -> Preview:
    """Stores an upload as a draft, and returns its preview. `as_npcs` overrides what the file says."""
    doubtful = tuple(index for index, roster in enumerate(rosters) if roster.is_doubtful)
    draft = _with_rosters(table, ImportDraft(upload=upload, as_npcs=as_npcs, left_out=doubtful), rosters)
    plan = ImportPlan(table, draft, merged)
    _refuse_if_hopeless(draft, plan)
    return _preview(table, drafts.keep(table, _to_store(draft, plan)), draft, plan)


def stored_upload(table: Table, draft_id: int) -> tuple[Upload | None, FileChoices]:
    """Returns the draft's file and how it is to be read. Each of the use cases below takes the result."""
    draft = drafts.find(table, draft_id, ImportDraft)
    return draft.upload, draft.choices


def show(table: Table, reading: Rereading, picked: str) -> Preview:
    """Stores the choices that the file was read with, and offers what the part `picked` could be."""
    return _revise(table, reading, _reopen(table, reading), picked)


def choose_tab(table: Table, reading: Rereading, tab: int, leave_out: bool) -> Preview:
    """Leaves one of the file's tables out of the import, or puts it back."""
    draft = _reopen(table, reading)
    left_out = set(draft.left_out)
    if leave_out:
        left_out.add(tab)
    else:
        left_out.discard(tab)
    return _revise(table, reading, draft.replace(left_out=tuple(left_out)))


def choose_name_only(table: Table, reading: Rereading, wanted: bool) -> Preview:
    """Sets whether rows with nothing but a name are imported."""
    return _revise(table, reading, _reopen(table, reading).replace(with_name_only=wanted))


def choose_bad_rows(table: Table, reading: Rereading, leave_out: bool) -> Preview:
    """Sets whether the rows with errors are left out, so that the others can be imported."""
    return _revise(table, reading, _reopen(table, reading).replace(without_bad_rows=leave_out))


def choose_namesakes(table: Table, reading: Rereading, as_npcs: bool) -> Preview:
    """Answers whether rows with the name of an NPC mean that NPC."""
    draft = _reopen(table, reading)
    if draft.namesakes_are_npcs is not None:
        raise Refusal(_ANSWERED)
    return _revise(table, reading, draft.replace(namesakes_are_npcs=as_npcs))


def choose_spelling(table: Table, reading: Rereading, doubt_id: int, as_typed: bool) -> Preview:
    """Answers whether a doubtful name is kept as typed."""
    draft = _reopen(table, reading)
    for doubt in _doubts(ImportPlan(table, draft, reading.merged)):
        if doubt.id == doubt_id:
            chosen = doubt.typed if as_typed else doubt.likely
            spellings = draft.spellings | {doubt.typed: chosen}
            return _revise(table, reading, draft.replace(spellings=spellings))
    raise Refusal(_ANSWERED)


def apply(table: Table, reading: Rereading) -> Imported:
    """Imports the draft, unless it would do otherwise than its preview showed.

    A plan's `basis` records the sheets that it rests on, so it differs once any of them has changed.
    """
    draft = _reopen(table, reading)
    drafts.take(table, reading.draft_id, ImportDraft)
    plan = ImportPlan(table, draft, reading.merged)
    if plan.problems and not plan.sheets:
        raise refusal_of(plan.problems)
    if plan.basis != draft.basis:
        raise Refusal("Some of those sheets have changed since the preview. Use /sheet import again.")
    if plan.namesakes or plan.without_game or not plan.sheets:
        raise Refusal("That preview has changed, and is not ready to import. See what it now says.")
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


def _with_rosters(table: Table, draft: ImportDraft, rosters: Sequence[FileRoster]) -> ImportDraft:
    """Returns the draft with the tables that its file was read as."""
    rosters = [_without_erased(table, roster) for roster in rosters]
    if draft.as_npcs is not None:
        rosters = [_with_npc_option(roster, as_npcs=draft.as_npcs) for roster in rosters]
    return draft.replace(rosters=tuple(rosters))


def _reopen(table: Table, reading: Rereading) -> ImportDraft:
    """Returns the stored draft with its tables. Refuses if another tap has changed how they are read."""
    draft = drafts.find(table, reading.draft_id, ImportDraft)
    if not draft.upload:
        return draft
    if draft.choices != reading.stored_choices:
        raise Refusal("Another choice changed the preview just then. Look at it, and try again.")
    return _with_rosters(table, draft.replace(choices=reading.choices), reading.rosters)


def _to_store(draft: ImportDraft, plan: ImportPlan) -> ImportDraft:
    """Returns the draft without what can be read again from its file."""
    draft = draft.replace(basis=plan.basis)
    if not draft.upload:
        return draft
    return draft.replace(names=tuple(sorted(draft.mentions())), rosters=())


def _refuse_if_hopeless(draft: ImportDraft, plan: ImportPlan) -> None:
    """Refuses a file of which no choice on a preview could get anything imported."""
    if draft.upload and any(roster.columns for roster in draft.rosters):
        return
    if plan.problems and not any(each.sheets or each.namesakes for each in plan.rosters):
        raise refusal_of(plan.problems)


def _revise(table: Table, reading: Rereading, draft: ImportDraft, picked: str = "") -> Preview:
    """Stores the changed draft, and returns the new preview."""
    plan = ImportPlan(table, draft, reading.merged)
    drafts.revise(table, reading.draft_id, _to_store(draft, plan))
    return _preview(table, reading.draft_id, draft, plan, picked)


def _joins_party(table: Table, existing: Character) -> bool:
    """Tells whether importing brings the character in: it is the caller's, and not yet in this party."""
    return rights.owns(table, existing) and not existing.in_party


def _doubts(plan: ImportPlan) -> list[Doubt]:
    """Returns the open doubts. Each has a number for its buttons, since two names would not fit in an id."""
    doubts: dict[str, str] = {}
    for roster_plan in plan.rosters:
        doubts |= roster_plan.doubts()
    return [Doubt(crc32(f"{typed}\n{likely}".encode()), typed, likely) for typed, likely in doubts.items()]


def _preview(table: Table, draft_id: int, draft: ImportDraft, plan: ImportPlan, picked: str = "") -> Preview:
    parts = ImportParts(draft, plan)
    tabs = []
    for index, roster_plan in enumerate(plan.rosters):
        tab = PreviewedTab(
            roster=draft.rosters[index],
            rows=[_previewed_row(table, planned) for planned in roster_plan.sheets.values()],
            unsound_rows=[_previewed_row(table, planned) for planned in roster_plan.unsound],
            columns=parts.columns[index],
            left_out=index in draft.left_out,
            is_taken=roster_plan.is_taken,
            problems=roster_plan.problems,
            row_problems=list(dict.fromkeys(roster_plan.row_problems)),
        )
        tabs.append(tab)
    return Preview(
        draft_id=draft_id,
        campaign=table.campaign.name,
        rows=[_previewed_row(table, planned) for planned in plan.sheets.values()],
        tabs=tabs,
        file_parts=parts.of_file,
        changing=parts.changing(picked),
        has_upload=draft.upload is not None,
        doubts=_doubts(plan),
        namesakes=[npc.who for npc in plan.namesakes],
        without_game=plan.without_game,
        with_name_only=draft.with_name_only,
        without_bad_rows=draft.without_bad_rows,
    )


def _previewed_row(table: Table, planned: PlannedSheet) -> PreviewedRow:
    if not planned.existing:
        return PreviewedRow(None, planned.after, remarks=planned.read.remarks)
    joins = _joins_party(table, planned.existing)
    return PreviewedRow(planned.existing.snapshot, planned.after, joins, planned.read.remarks)
