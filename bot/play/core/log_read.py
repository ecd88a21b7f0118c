"""Finds the log's rows, and reads them back as `LogEntry` records."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import BigInteger, Select, bindparam, func, select

from bot.errors import Refusal
from bot.play.core import display_names
from bot.play.core.table import Table
from bot.records.changes import Change
from bot.records.entry_number import EntryNumber
from bot.records.log import Changed, CharacterRef, LogEntry, Viewer, shown_detail
from bot.store.models import ChangeRow, EntryRow, SheetRow, TargetRow

_IDS = bindparam("ids", type_=BigInteger, expanding=True)
_CHANGES = (
    select(ChangeRow.entry_id, ChangeRow.sheet_id, ChangeRow.change)
    .where(ChangeRow.entry_id.in_(_IDS))
    .order_by(ChangeRow.entry_id, ChangeRow.position)
)
# A change to the campaign itself has no sheet, and is read whoever the entries are about.
_CHANGES_ABOUT = _CHANGES.where(func.coalesce(ChangeRow.sheet_id, bindparam("about")) == bindparam("about"))
_TARGETS = (
    select(TargetRow.entry_id, TargetRow.sheet_id)
    .where(TargetRow.entry_id.in_(_IDS))
    .order_by(TargetRow.entry_id, TargetRow.position)
)
_CHARACTER_REFS = select(SheetRow.id, SheetRow.name, SheetRow.owner_id, SheetRow.hidden).where(
    SheetRow.id.in_(_IDS)
)
_NUMBERED = select(EntryRow).where(
    EntryRow.campaign_id == bindparam("campaign"), EntryRow.number == bindparam("number")
)
_PARTS = (
    select(func.count()).where(ChangeRow.entry_id == EntryRow.id).scalar_subquery()
    + select(func.count()).where(TargetRow.entry_id == EntryRow.id).scalar_subquery()
)


class _StoredChange(NamedTuple):
    entry_id: int
    sheet_id: int | None
    change: Change


def numbered(table: Table, number: EntryNumber | None) -> EntryRow | None:
    """Returns this campaign's entry of that number, or None if there is no such entry or no number."""
    if number is None or not 0 < number <= table.campaign.last_number:
        return None
    return table.session.scalar(_NUMBERED, {"campaign": table.campaign.id, "number": number})


def referred(table: Table, entry: EntryRow) -> EntryRow | None:
    """Returns the entry that this one refers to, such as the request that a roll answers."""
    return numbered(table, entry.refers_to)


def tapped_entry(table: Table, entry_id: int) -> EntryRow:
    """Returns the entry that a button names, and switches the table to that entry's campaign."""
    entry = table.session.get(EntryRow, entry_id)
    if entry is None:
        raise Refusal("That card's entry has been erased, so its buttons do nothing now.")
    table.switch_campaign(entry.campaign_id)
    return entry


def first_few(
    table: Table, statement: Select[EntryRow], *, most_entries: int, most_parts: int
) -> tuple[list[EntryRow], bool]:
    """Returns the first entries that a statement selects, and whether it selects more.

    One entry may have a thousand parts, which are its changes and targets, and each takes about 12 kB once
    it is read. So it stops before the entry that would pass `most_parts`, unless that is the first.
    """
    counting = statement.with_only_columns(_PARTS, maintain_column_froms=True)
    sizes = table.session.scalars(counting.limit(most_entries + 1)).all()
    fitting = sum(total <= most_parts for total in accumulate(sizes[:most_entries]))
    entries = list(table.session.scalars(statement.limit(max(1, fitting))))
    return entries, len(sizes) > len(entries)


def recall(
    table: Table, entries: Sequence[EntryRow], *, viewer: Viewer | None = None, about: int | None = None
) -> list[LogEntry]:
    """Reads the entries back without whatever is secret from the viewer, who by default is the caller.

    With `about`, a sheet's id, the changes to other characters are not read.
    """
    if not entries:
        return []
    stored_changes = _read_changes(table, entries, about)
    target_ids = _read_target_ids(table, entries)
    characters = _read_characters(table, entries, stored_changes, target_ids)
    member_names = display_names.names_of(table, (entry.member_id for entry in entries))
    changes = defaultdict(list)
    for entry_id, sheet_id, change in stored_changes:
        changes[entry_id].append(Changed(characters.get(sheet_id), change))
    viewer = viewer or table.viewer
    recalled = []
    for entry in entries:
        logged = _whole_entry(table, entry, changes[entry.id], characters, member_names)
        targets = tuple(characters.get(sheet_id) for sheet_id in target_ids[entry.id])
        recalled.append(replace(logged, targets=targets).seen_by(viewer))
    return recalled


def recall_one(table: Table, entry: EntryRow, viewer: Viewer | None = None) -> LogEntry:
    """Reads one entry back without whatever is secret from the viewer, who by default is the caller."""
    return recall(table, [entry], viewer=viewer)[0]


def with_what_it_dealt(table: Table, logged: LogEntry) -> LogEntry:
    """Returns a roll's entry with the changes that its Apply or Reveal made added to its own."""
    changes = logged.changes
    for number in (logged.applied_in, logged.revealed_in):
        if number == logged.number:  # it was applied at once, so it holds those changes already
            continue
        follow_up = numbered(table, number)
        if follow_up:
            changes += recall_one(table, follow_up).changes
    return replace(logged, changes=changes)


def _read_changes(table: Table, entries: Sequence[EntryRow], about: int | None) -> list[_StoredChange]:
    statement = _CHANGES
    if about is not None:
        statement = _CHANGES_ABOUT
    rows = table.session.execute(statement, {"ids": [entry.id for entry in entries], "about": about})
    return [_StoredChange(*row) for row in rows]


def _read_target_ids(table: Table, entries: Sequence[EntryRow]) -> defaultdict[int, list[int | None]]:
    """Returns the sheet ids of each entry's targets, by the entry's id."""
    target_ids = defaultdict(list)
    may_have_some = [entry.id for entry in entries if entry.detail or entry.kind == "unhide"]
    if may_have_some:
        for entry_id, sheet_id in table.session.execute(_TARGETS, {"ids": may_have_some}):
            target_ids[entry_id].append(sheet_id)
    return target_ids


def _read_characters(
    table: Table,
    entries: Sequence[EntryRow],
    changes: Sequence[_StoredChange],
    target_ids: Mapping[int, list[int | None]],
) -> dict[int | None, CharacterRef]:
    """Returns every character that the entries or their changes name, by sheet id."""
    sheet_ids = {change.sheet_id for change in changes}
    for entry in entries:
        sheet_ids.update((entry.sheet_id, *target_ids[entry.id]))
    sheet_ids.discard(None)
    rows = table.session.execute(_CHARACTER_REFS, {"ids": list(sheet_ids)})
    return {row.id: CharacterRef(*row) for row in rows}


def _whole_entry(
    table: Table,
    entry: EntryRow,
    changes: Sequence[Changed],
    characters: Mapping[int | None, CharacterRef],
    member_names: Mapping[int | None, str],
) -> LogEntry:
    """Builds the record of an entry, with its secrets still in it."""
    return LogEntry(
        id=entry.id,
        number=entry.number,
        campaign_id=entry.campaign_id,
        campaign=table.campaign.name,
        kind=entry.kind,
        at=entry.at,
        turn=entry.turn,
        actor_id=entry.actor_id,
        actor_name=entry.actor_name,
        member_name=member_names.get(entry.member_id),
        visibility=entry.visibility,
        gm_only=entry.gm_only,
        who=characters.get(entry.sheet_id),
        note=entry.note,
        detail=shown_detail(entry.detail),
        changes=tuple(changes),
        refers_to=entry.refers_to,
        revealed_in=entry.revealed_in,
        applied_in=entry.applied_in,
        undone_by=entry.undone_by,
        waiting=bool(entry.waiting),
    )
