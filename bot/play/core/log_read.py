"""Stored entries, read back."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import BigInteger, bindparam, func, select

from bot.errors import Refusal
from bot.play.core import display_names
from bot.play.core.table import Table
from bot.records.log import Amendment, Changed, CharacterRef, LogEntry, Viewer
from bot.store.models import ChangeRow, EntryRow, SheetRow

_IDS = bindparam("ids", type_=BigInteger, expanding=True)
_CHANGES = (
    select(ChangeRow.entry_id, ChangeRow.sheet_id, ChangeRow.change)
    .where(ChangeRow.entry_id.in_(_IDS))
    .order_by(ChangeRow.entry_id, ChangeRow.position)
)
_CHANGES_ABOUT = _CHANGES.where(func.coalesce(ChangeRow.sheet_id, bindparam("about")) == bindparam("about"))
_WHOS = select(SheetRow.id, SheetRow.name, SheetRow.owner_id, SheetRow.hidden).where(SheetRow.id.in_(_IDS))
_NUMBERED = select(EntryRow).where(
    EntryRow.campaign_id == bindparam("campaign"), EntryRow.number == bindparam("number")
)


def numbered(table: Table, number: int) -> EntryRow | None:
    if not 0 < number <= table.campaign.last_number:
        return None
    return table.session.scalar(_NUMBERED, {"campaign": table.campaign.id, "number": number})


def referred(table: Table, entry: EntryRow) -> EntryRow | None:
    return numbered(table, entry.refers_to or 0)


def clicked(table: Table, entry_id: int) -> EntryRow:
    """The entry that a button names. Switches the table to that entry's campaign."""
    if not (entry := table.session.get(EntryRow, entry_id)):
        raise Refusal("That card's entry has been erased, so its buttons do nothing now.")
    table.switch_campaign(entry.campaign_id)
    return entry


def recall(
    table: Table, entries: Sequence[EntryRow], viewer: Viewer | None = None, about: int | None = None
) -> list[LogEntry]:
    """The entries, without whatever is secret from the viewer, who is usually the caller.

    With `about`, a sheet's id, the changes to other characters are not read.
    """
    if not entries:
        return []
    rows = table.session.execute(
        _CHANGES_ABOUT if about else _CHANGES, {"ids": [entry.id for entry in entries], "about": about}
    ).all()
    ids = {row.sheet_id for row in rows} | {i for entry in entries for i in (entry.sheet_id, entry.target_id)}
    found = table.session.execute(_WHOS, {"ids": list(ids - {None})})
    whos: dict[int | None, CharacterRef] = {row.id: CharacterRef(*row) for row in found}
    members = display_names.names_of(table, (entry.member_id for entry in entries))
    changes = defaultdict(list)
    for entry_id, sheet_id, change in rows:
        changes[entry_id].append(Changed(whos.get(sheet_id), change))
    return [
        LogEntry(
            id=entry.id,
            number=entry.number,
            campaign_id=entry.campaign_id,
            campaign=table.campaign.name,
            kind=entry.kind,
            at=entry.at,
            turn=entry.turn,
            actor_id=entry.actor_id,
            actor_name=entry.actor_name,
            member_name=members.get(entry.member_id),
            visibility=entry.visibility,
            gm_only=entry.gm_only,
            who=whos.get(entry.sheet_id),
            target=whos.get(entry.target_id),
            note=entry.note,
            detail=entry.detail.after if isinstance(entry.detail, Amendment) else entry.detail,
            changes=tuple(changes[entry.id]),
            refers_to=entry.refers_to,
            revealed_in=entry.revealed_in,
            applied_in=entry.applied_in,
            undone_by=entry.undone_by,
            waiting=bool(entry.waiting),
        ).seen_by(viewer or table.viewer)
        for entry in entries
    ]


def recall_one(table: Table, entry: EntryRow, viewer: Viewer | None = None) -> LogEntry:
    return recall(table, [entry], viewer)[0]


def with_what_it_dealt(table: Table, logged: LogEntry) -> LogEntry:
    """Adds to a roll whatever its Reveal or Apply changed."""
    changes = logged.changes
    for number in (logged.applied_in, logged.revealed_in):
        settling = numbered(table, number) if number and number != logged.number else None
        if settling:
            changes += recall_one(table, settling).changes
    return replace(logged, changes=changes)
