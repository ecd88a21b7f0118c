"""Erasing a person on request."""

from sqlalchemy import Select, delete, exists, select, update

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
)
from bot.text.names import fold


def own_names(table: Table) -> list[str]:
    return [character.name for character in lookup.own_sheets(table)]


def forget(table: Table, asked_id: int) -> None:
    """Erases the caller from this server. It leaves no entry, since one would name them."""
    session, server_id, user_id = table.session, table.caller.server_id, table.caller.user_id
    if asked_id != user_id:
        raise Refusal("That button erases someone else's data. /forget erases yours.")
    campaigns = select(Campaign.id).where(Campaign.server_id == server_id)
    sheets = select(SheetRow.id).where(SheetRow.server_id == server_id, SheetRow.owner_id == user_id)
    for campaign_id in session.scalars(campaigns).all():
        stale_cards.mark(table, campaign_id, seats=True)

    _erase_from_rolls_against(table, sheets)
    _erase_words(table, campaigns, sheets)
    saved_transfer.forget(table, campaigns, set(session.scalars(sheets)))
    _erase_previews(table, campaigns, sheets)

    # Merged, because a server that has no row yet may still be given an export that names them.
    session.merge(Server(id=server_id))
    session.flush()
    Signer(table).note_erased([user_id, *session.scalars(sheets.with_only_columns(SheetRow.uid))])
    _erase_rows(table, campaigns, sheets)
    note_erasure(session)


def _erase_from_rolls_against(table: Table, sheets: Select[int]) -> None:
    for entry in table.session.scalars(select(EntryRow).where(EntryRow.target_id.in_(sheets))):
        if isinstance(entry.detail, GameRoll | Amendment):
            log_write.amend(entry, entry.detail.without_target())


def _erase_words(table: Table, campaigns: Select[int], sheets: Select[int]) -> None:
    """Takes what they typed out of their entries' details, and out of every copy of it in the log."""
    user_id = table.caller.user_id
    theirs = (EntryRow.actor_id == user_id) | (EntryRow.options_by == user_id)
    kept = EntryRow.sheet_id.is_(None) | EntryRow.sheet_id.not_in(
        sheets
    )  # their own sheets' rolls go altogether
    typed = select(EntryRow).where(
        EntryRow.campaign_id.in_(campaigns), theirs, kept, EntryRow.kind.not_in(FOLLOW_UPS)
    )
    for entry in table.session.scalars(typed).all():
        if entry.detail is None or entry.detail == entry.detail.without_words():
            continue
        its_follow_ups = select(EntryRow).where(
            EntryRow.campaign_id == entry.campaign_id,
            EntryRow.refers_to == entry.number,
            EntryRow.kind.in_(FOLLOW_UPS),
        )
        for each in [entry, *table.session.scalars(its_follow_ups)]:
            if each.detail:
                log_write.amend(each, each.detail.without_words())


def _erase_previews(table: Table, campaigns: Select[int], sheets: Select[int]) -> None:
    """Deletes their own previews, and anyone's that may hold a copy of their sheets or words."""
    session, user_id = table.session, table.caller.user_id
    theirs = {str(user_id), *map(fold, session.scalars(sheets.with_only_columns(SheetRow.name)))}
    for row in session.scalars(select(DraftRow).where(DraftRow.campaign_id.in_(campaigns))):
        if row.user_id == user_id or theirs.intersection(map(fold, row.draft.mentions())):
            session.delete(row)


def _erase_rows(table: Table, campaigns: Select[int], sheets: Select[int]) -> None:
    server_id, user_id = table.caller.server_id, table.caller.user_id
    here = EntryRow.campaign_id.in_(campaigns)
    entries = update(EntryRow).where(here)
    once_theirs = (ChangeRow.owner_before == user_id) | (ChangeRow.owner_after == user_id)
    nothing_left_to_undo = (
        EntryRow.stands_since.is_not(None),
        EntryRow.kind.not_in((*UNDOABLE, "roll")),
        ~exists().where(ChangeRow.entry_id == EntryRow.id),
    )
    for statement in (
        # A sheet takes its conditions, rolls and snapshots with it.
        delete(SheetRow).where(SheetRow.id.in_(sheets)),
        delete(ChangeRow).where(ChangeRow.entry_id.in_(select(EntryRow.id).where(here)), once_theirs),
        entries.where(*nothing_left_to_undo).values(stands_since=None),
        entries.where(EntryRow.actor_id == user_id).values(actor_id=None, actor_name=None, note=""),
        entries.where(EntryRow.note_by == user_id).values(note_by=None, note=""),
        entries.where(EntryRow.options_by == user_id).values(options_by=None),
        entries.where(EntryRow.member_id == user_id).values(member_id=None),
        delete(PersonRow).where(PersonRow.server_id == server_id, PersonRow.user_id == user_id),
        delete(PanelRow).where(PanelRow.campaign_id.in_(campaigns), PanelRow.user_id == user_id),
        delete(Gm).where(Gm.campaign_id.in_(campaigns), Gm.user_id == user_id),
    ):
        table.session.execute(statement, execution_options={"synchronize_session": False})
