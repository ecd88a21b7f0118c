"""Undo puts the "before" back in a new entry. It never subtracts, which would leave a −10's bleed behind."""

from sqlalchemy import bindparam, exists, select

from bot.errors import Refusal
from bot.play import finding, journal, names, recall, requests, rights
from bot.play.character import Character
from bot.play.table import Table
from bot.records.changes import (
    Change,
    ConditionChange,
    Part,
    SceneChange,
    SheetChange,
    differing,
    restored,
)
from bot.records.log import Logged
from bot.records.views import Undone
from bot.rules.names import fold
from bot.store.models import Campaign, ChangeRow, Entry

_STANDS = Entry.undone_by.is_(None) & (Entry.kind != "undo")
_LATEST = (
    select(Entry)
    .where(
        Entry.campaign_id == bindparam("campaign"), _STANDS, exists().where(ChangeRow.entry_id == Entry.id)
    )
    .order_by(Entry.number.desc())
    .limit(1)
)


def undo(table: Table, number: int | None) -> Undone:
    table.require_gm("undo")
    if number is None:
        entry = table.session.scalar(_LATEST, {"campaign": table.campaign.id})
        missing = f"Nothing in {table.campaign.name} is left to undo."
    else:
        entry = recall.numbered(table, number)
        missing = f"{table.campaign.name} has no entry #{number}. /log shows the numbers."
    if entry is None:
        raise Refusal(missing)
    return _undo(table, entry)


def undo_clicked(table: Table, entry_id: int) -> Undone:
    entry = recall.clicked(table, entry_id)
    table.require_gm("undo")
    return _undo(table, entry)


def _undo(table: Table, entry: Entry) -> Undone:
    if entry.undone_by:
        raise Refusal(f"#{entry.number} was already undone, in #{entry.undone_by}.")
    original = recall.recall_one(table, entry)
    if entry.revealed_in and not original.changes and (reveal := recall.numbered(table, entry.revealed_in)):
        entry, original = (
            reveal,
            recall.recall_one(table, reveal),
        )  # a blind roll's changes came at its Reveal
    withdraws_a_roll = entry.kind == "roll" and (original.waiting or entry.refers_to)
    if not (original.changes or withdraws_a_roll):
        raise Refusal(f"#{entry.number} changed nothing that undo restores. /log shows what each entry did.")

    ids = {entry.sheet_id, *(who.id for who, _ in original.changes if who)}
    characters = finding.by_ids(table, [sheet_id for sheet_id in ids if sheet_id])
    _require_unblocked(table, entry, original, characters)
    for who, change in reversed(original.changes):
        _restore(table, characters[who.id] if who else None, change)

    about = characters.get(entry.sheet_id or 0)
    gm_only = entry.gm_only or bool(about and about.row.hidden)
    logged = journal.log(table, "undo", about, refers_to=entry.number, gm_only=gm_only)
    root = _mark(table, entry, logged.number)
    request = recall.numbered(table, root.refers_to) if root.kind == "roll" and root.refers_to else None
    return Undone(logged, recall.recall_one(table, root), requests.tally(table, request) if request else None)


def _mark(table: Table, entry: Entry, undone_by: int | None) -> Entry:
    """Undoing an undo makes its entry stand again. Returns the action that all this is about."""
    entry.undone_by = undone_by
    earlier = recall.numbered(table, entry.refers_to or 0)
    if earlier and entry.kind == "reveal":
        return _mark(table, earlier, undone_by)
    if earlier and entry.kind == "undo":
        return _mark(table, earlier, None if undone_by else entry.number)
    return entry


def _require_unblocked(
    table: Table, entry: Entry, original: Logged, characters: dict[int, Character]
) -> None:
    ours: dict[int | None, list[Change]] = {}
    for who, change in original.changes:
        ours.setdefault(who.id if who else None, []).append(change)
    for later, campaign, sheet_id, theirs in _later_changes(table, entry, ours):
        same_campaign = later.campaign_id == entry.campaign_id
        stands = not later.undone_by and later.kind != "undo"
        for change in ours[sheet_id]:
            character = characters[sheet_id] if sheet_id else None
            if _clashes(change, theirs, same_campaign) and (stands or _moved_on(table, character, change)):
                where = "" if same_campaign else f" in {campaign}"
                what = character.name if character else "the campaign"
                raise Refusal(
                    f"#{entry.number} can't be undone, because #{later.number}{where} changed the same "
                    f"thing for {what} afterwards. Undo #{later.number}{where} first."
                )


def _later_changes(
    table: Table, entry: Entry, ours: dict[int | None, list[Change]]
) -> list[tuple[Entry, str, int | None, Change]]:
    """To the same characters or campaign: those that stand, latest first, and then the rest."""
    later = select(Entry, Campaign.name, ChangeRow.sheet_id, ChangeRow.change).select_from(ChangeRow)
    later = later.join(Entry).join(Campaign)
    sheet_ids = [sheet_id for sheet_id in ours if sheet_id]
    rows = list(
        table.session.execute(later.where(ChangeRow.sheet_id.in_(sheet_ids), ChangeRow.entry_id > entry.id))
    )
    if None in ours:
        # Found from this campaign's entries, since every campaign's turns share a sheet_id of NULL.
        since = select(Entry.id).where(Entry.campaign_id == entry.campaign_id, Entry.number > entry.number)
        rows += [row for row in table.session.execute(later.where(Entry.id.in_(since))) if not row.sheet_id]
    rows.sort(key=lambda row: (bool(row.Entry.undone_by), row.Entry.kind == "undo", -row.Entry.id))
    return [(row.Entry, row.name, row.sheet_id, row.change) for row in rows]


def _clashes(ours: Change, theirs: Change, same_campaign: bool) -> bool:
    if isinstance(ours, SheetChange):
        # Undoing a creation deletes the character, and would take whatever befell it since.
        return isinstance(theirs, SheetChange) or ours.before is None
    if isinstance(theirs, SheetChange):
        return theirs.after is None
    return same_campaign and bool(_parts(ours) & _parts(theirs))


def _moved_on(table: Table, character: Character | None, change: Change) -> bool:
    """Whether things are no longer as the change left them, which undoing an undo can bring about."""
    if isinstance(change, SceneChange):
        return bool(_parts(change) & differing(table.scene, change.after))
    assert character
    if isinstance(change, ConditionChange):
        return character.deleted or bool(_parts(change) & differing(character.condition, change.after))
    return change.after != (None if character.deleted else character.snapshot)


def _parts(change: ConditionChange | SceneChange) -> set[Part]:
    if isinstance(change, SceneChange):
        return differing(change.before, change.after)
    return differing(change.before, change.after)


def _restore(table: Table, character: Character | None, change: Change) -> None:
    if isinstance(change, SceneChange):
        journal.set_scene(table, restored(table.scene, change.before, _parts(change)))
        return
    assert character
    if isinstance(change, ConditionChange):
        journal.set_condition(table, character, restored(character.condition, change.before, _parts(change)))
        return
    rights.require_keys(table, character)
    if change.before is None:
        if elsewhere := [c.name for c in rights.parties_of(table, character) if c is not table.campaign]:
            raise Refusal(
                f"{character.name} has since joined {elsewhere[0]}. Its owner can use /sheet delete."
            )
    elif fold(change.before.name) != character.row.folded:
        names.require_free(
            table, [change.before.name], npc=character.npc, way_out="Rename that one, then undo."
        )
        names.require_room(table, int(character.deleted))
    journal.set_sheet(table, character, change.before)
