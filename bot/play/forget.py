"""Erasing a person on request."""

from sqlalchemy import delete, select, update

from bot.errors import Refusal
from bot.play.core import log_write, lookup, stale_cards
from bot.play.core.signatures import Signer
from bot.play.core.table import Table
from bot.play.transfers import saved_transfer
from bot.records.dice import DiceRoll
from bot.records.log import Amendment
from bot.records.rolls import GameRoll
from bot.store.models import Campaign, ChangeRow, DraftRow, Entry, Gm, PanelRow, PersonRow, Server, SheetRow
from bot.text.names import fold


def own_names(table: Table) -> list[str]:
    return [character.name for character in lookup.own_sheets(table)]


def forget(table: Table, asked_id: int) -> None:
    """Leaves no entry, since one would name the caller."""
    session, server_id, user_id = table.session, table.caller.server_id, table.caller.user_id
    if asked_id != user_id:
        raise Refusal("That button erases someone else's data. /forget erases yours.")
    campaigns = select(Campaign.id).where(Campaign.server_id == server_id)
    for campaign_id in session.scalars(campaigns).all():
        stale_cards.mark(table, campaign_id, seats=True)
    here = Entry.campaign_id.in_(campaigns)
    own = SheetRow.server_id == server_id, SheetRow.owner_id == user_id

    for entry in session.scalars(select(Entry).where(Entry.target_id.in_(select(SheetRow.id).where(*own)))):
        if isinstance(entry.detail, GameRoll | Amendment):
            log_write.amend(entry, entry.detail.without_target())
    # The rolls of their own sheets go altogether, below.
    kept = Entry.sheet_id.is_(None) | Entry.sheet_id.not_in(select(SheetRow.id).where(*own))
    for entry in session.scalars(select(Entry).where(here, kept, Entry.actor_id == user_id)):
        if isinstance(entry.detail, DiceRoll):
            log_write.amend(entry, entry.detail.without_notes())
    saved_transfer.forget(table, campaigns, set(session.scalars(select(SheetRow.id).where(*own))))
    names = {fold(name) for name in session.scalars(select(SheetRow.name).where(*own))}
    for row in session.scalars(select(DraftRow).where(DraftRow.campaign_id.in_(campaigns))):
        # Someone else's preview may hold a copy of their sheets.
        if row.user_id == user_id or {str(user_id), *names} & set(map(fold, row.draft.mentions())):
            session.delete(row)
    # Merged, because a server that has no row yet may still be given an export that names them.
    session.merge(Server(id=server_id))
    session.flush()
    Signer(table).note_erased([user_id, *session.scalars(select(SheetRow.uid).where(*own))])
    for statement in (
        delete(SheetRow).where(*own),  # and with them their conditions, rolls and snapshots
        delete(ChangeRow).where(  # snapshots of sheets that were once theirs
            ChangeRow.entry_id.in_(select(Entry.id).where(here)),
            (ChangeRow.owner_before == user_id) | (ChangeRow.owner_after == user_id),
        ),
        update(Entry).where(here, Entry.actor_id == user_id).values(actor_id=None, actor_name=None, note=""),
        update(Entry).where(here, Entry.member_id == user_id).values(member_id=None),
        delete(PersonRow).where(PersonRow.server_id == server_id, PersonRow.user_id == user_id),
        delete(PanelRow).where(PanelRow.campaign_id.in_(campaigns), PanelRow.user_id == user_id),
        delete(Gm).where(Gm.campaign_id.in_(campaigns), Gm.user_id == user_id),
    ):
        session.execute(statement, execution_options={"synchronize_session": False})
