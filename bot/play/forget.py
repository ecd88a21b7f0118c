"""Erases a person from a server at their own request, for /forget."""

from collections import defaultdict

from sqlalchemy import Executable, Select, delete, exists, select, update

from bot.errors import Refusal
from bot.play.core import log_write, lookup, stale_cards
from bot.play.core.signatures import Signer
from bot.play.core.table import Table
from bot.play.transfers import saved_transfer
from bot.records.log import FOLLOW_UPS, UNDOABLE, Amendment
from bot.records.rolls import GameRoll
from bot.store.erasure import note_erasure
from bot.store.models import (
    Campaign,
    ChangeRow,
    DraftRow,
    EntryRow,
    Gm,
    PanelRow,
    PersonRow,
    Server,
    SheetRow,
    TargetRow,
)
from bot.text.names import fold


def own_names(table: Table) -> list[str]:
    """Returns the names of the caller's characters, which /forget would erase."""
    return [character.name for character in lookup.own_sheets(table)]


def forget(table: Table, asked_id: int) -> None:
    """Erases the caller from this server. It leaves no entry, since one would name them.

    `asked_id` is the Discord id of whoever asked for the button that was tapped.
    """
    session = table.session
    server_id = table.caller.server_id
    user_id = table.caller.user_id
    if asked_id != user_id:
        raise Refusal("That button erases someone else's data. /forget erases yours.")
    campaign_ids = select(Campaign.id).where(Campaign.server_id == server_id)
    sheet_ids = select(SheetRow.id).where(SheetRow.server_id == server_id, SheetRow.owner_id == user_id)
    for campaign_id in session.scalars(campaign_ids).all():
        stale_cards.mark(table, campaign_id, with_requests=True)

    _erase_from_rolls_against(table, sheet_ids)
    _erase_words(table, campaign_ids, sheet_ids)
    saved_transfer.forget(table, campaign_ids, set(session.scalars(sheet_ids)))
    _erase_previews(table, campaign_ids, sheet_ids)
    _bar_from_imports(table, sheet_ids)
    _erase_sheets(table, campaign_ids, sheet_ids)
    _erase_from_entries(table, campaign_ids)
    _erase_personal_rows(table, campaign_ids)
    note_erasure(session)


def _erase_from_rolls_against(table: Table, sheet_ids: Select[int]) -> None:
    """Takes their characters' stats out of other people's rolls against them."""
    positions = defaultdict(list)
    aimed_at_them = (
        select(EntryRow, TargetRow.position).join(TargetRow).where(TargetRow.sheet_id.in_(sheet_ids))
    )
    for entry, position in table.session.execute(aimed_at_them):
        positions[entry].append(position)
    for entry, erased in positions.items():
        if isinstance(entry.detail, GameRoll | Amendment):
            log_write.amend(entry, entry.detail.without_targets(erased))


def _erase_words(table: Table, campaign_ids: Select[int], sheet_ids: Select[int]) -> None:
    """Takes what they typed out of their entries' details, and out of every copy of it in the log."""
    user_id = table.caller.user_id
    has_their_words = (EntryRow.actor_id == user_id) | (EntryRow.options_by == user_id)
    # The entries of their own sheets are deleted whole.
    is_kept = EntryRow.sheet_id.is_(None) | EntryRow.sheet_id.not_in(sheet_ids)
    statement = select(EntryRow).where(
        EntryRow.campaign_id.in_(campaign_ids), has_their_words, is_kept, EntryRow.kind.not_in(FOLLOW_UPS)
    )
    for entry in table.session.scalars(statement).all():
        if entry.detail_has_words:
            for copy in [entry, *_read_follow_ups(table, entry)]:
                if copy.detail:
                    log_write.amend(copy, copy.detail.without_words())


def _read_follow_ups(table: Table, entry: EntryRow) -> list[EntryRow]:
    statement = select(EntryRow).where(
        EntryRow.campaign_id == entry.campaign_id,
        EntryRow.refers_to == entry.number,
        EntryRow.kind.in_(FOLLOW_UPS),
    )
    return list(table.session.scalars(statement))


def _erase_previews(table: Table, campaign_ids: Select[int], sheet_ids: Select[int]) -> None:
    """Deletes their own previews, and anyone's that may hold a copy of their sheets or words."""
    user_id = table.caller.user_id
    names = table.session.scalars(sheet_ids.with_only_columns(SheetRow.name))
    names_and_id = {fold(name) for name in names} | {str(user_id)}
    for row in table.session.scalars(select(DraftRow).where(DraftRow.campaign_id.in_(campaign_ids))):
        if row.user_id == user_id or any(fold(mention) in names_and_id for mention in row.draft.mentions()):
            table.session.delete(row)


def _bar_from_imports(table: Table, sheet_ids: Select[int]) -> None:
    """Records that they and their sheets were erased, so that no import brings them back."""
    # Merged, because a server that has no row yet may still be given an export that names them.
    table.session.merge(Server(id=table.caller.server_id))
    table.session.flush()
    signer = Signer(table)
    sheet_uids = table.session.scalars(sheet_ids.with_only_columns(SheetRow.uid))
    signer.note_erased([table.caller.user_id, *sheet_uids])


def _erase_sheets(table: Table, campaign_ids: Select[int], sheet_ids: Select[int]) -> None:
    """Deletes their sheets, and every change that holds a sheet or a saved roll that was once theirs."""
    user_id = table.caller.user_id
    in_server = EntryRow.campaign_id.in_(campaign_ids)
    # A sheet takes its conditions, rolls and snapshots with it.
    _execute(table, delete(SheetRow).where(SheetRow.id.in_(sheet_ids)))

    entry_ids = select(EntryRow.id).where(in_server)
    once_theirs = (ChangeRow.owner_before == user_id) | (ChangeRow.owner_after == user_id)
    _execute(table, delete(ChangeRow).where(ChangeRow.entry_id.in_(entry_ids), once_theirs))

    with_nothing_to_undo = update(EntryRow).where(
        in_server,
        EntryRow.stands_since.is_not(None),
        EntryRow.kind.not_in((*UNDOABLE, "roll")),
        ~exists().where(ChangeRow.entry_id == EntryRow.id),
    )
    _execute(table, with_nothing_to_undo.values(stands_since=None))


def _erase_from_entries(table: Table, campaign_ids: Select[int]) -> None:
    """Takes their id, their name and their notes off the entries that stay."""
    user_id = table.caller.user_id
    entries = update(EntryRow).where(EntryRow.campaign_id.in_(campaign_ids))
    made_by_them = entries.where(EntryRow.actor_id == user_id)
    _execute(table, made_by_them.values(actor_id=None, actor_name=None, note=""))
    _execute(table, entries.where(EntryRow.note_by == user_id).values(note_by=None, note=""))
    _execute(table, entries.where(EntryRow.options_by == user_id).values(options_by=None))
    _execute(table, entries.where(EntryRow.member_id == user_id).values(member_id=None))


def _erase_personal_rows(table: Table, campaign_ids: Select[int]) -> None:
    """Deletes their stored name, their panels' memory and their appointments as GM."""
    server_id = table.caller.server_id
    user_id = table.caller.user_id
    _execute(table, delete(PersonRow).where(PersonRow.server_id == server_id, PersonRow.user_id == user_id))
    _execute(
        table, delete(PanelRow).where(PanelRow.campaign_id.in_(campaign_ids), PanelRow.user_id == user_id)
    )
    _execute(table, delete(Gm).where(Gm.campaign_id.in_(campaign_ids), Gm.user_id == user_id))


def _execute(table: Table, statement: Executable) -> None:
    """Runs an update or a delete in the database alone, leaving rows that are already loaded as they are."""
    table.session.execute(statement, execution_options={"synchronize_session": False})
