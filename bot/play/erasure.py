"""Erasing a person on request, and a server some time after the bot has left it."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from bot.errors import Refusal
from bot.play import finding, journal
from bot.play.table import Table
from bot.records.flux import FluxRoll
from bot.rules.names import fold
from bot.store.models import Campaign, ChangeRow, DraftRow, Entry, Gm, PersonRow, Server, SheetRow

DAY = 24 * 60 * 60
KEPT_AFTER_LEAVING = 30 * DAY


def own_names(table: Table) -> list[str]:
    return [character.name for character in finding.own_sheets(table)]


def forget(table: Table, asked_id: int) -> None:
    """Leaves no entry, since one would name the caller."""
    session, server_id, user_id = table.session, table.caller.server_id, table.caller.user_id
    if asked_id != user_id:
        raise Refusal("That button erases someone else's data. /forget erases yours.")
    journal.mark_boards(table, everywhere=True)
    campaigns = select(Campaign.id).where(Campaign.server_id == server_id)
    here = Entry.campaign_id.in_(campaigns)
    own = SheetRow.server_id == server_id, SheetRow.owner_id == user_id

    for entry in session.scalars(select(Entry).where(Entry.target_id.in_(select(SheetRow.id).where(*own)))):
        if isinstance(roll := entry.detail, FluxRoll) and roll.plan.against:
            entry.detail = roll.but(plan=roll.plan.but(against=roll.plan.against.but(name=None)))
    names = {fold(name) for name in session.scalars(select(SheetRow.name).where(*own))}
    for row in session.scalars(select(DraftRow).where(DraftRow.campaign_id.in_(campaigns))):
        # Someone else's preview may hold a copy of their sheets.
        previewed = {fold(each.character.name) for each in row.draft.incoming if not each.character.npc}
        if row.user_id == user_id or names & previewed:
            session.delete(row)
    session.flush()
    for statement in (
        delete(SheetRow).where(*own),  # and with them their conditions, rolls and snapshots
        delete(ChangeRow).where(  # snapshots of sheets that were once theirs
            ChangeRow.entry_id.in_(select(Entry.id).where(here)),
            ChangeRow.change.contains(f'"owner_id":{user_id},'),
        ),
        update(Entry).where(here, Entry.actor_id == user_id).values(actor_id=None, actor_name=None, note=""),
        update(Entry).where(here, Entry.member_id == user_id).values(member_id=None),
        delete(PersonRow).where(PersonRow.server_id == server_id, PersonRow.user_id == user_id),
        delete(Gm).where(Gm.campaign_id.in_(campaigns), Gm.user_id == user_id),
    ):
        session.execute(statement, execution_options={"synchronize_session": False})


def arrive(session: Session, server_id: int) -> bool:
    """Whether the server is still to be welcomed."""
    return not session.merge(Server(id=server_id, left_at=None)).welcomed


def mark_welcomed(session: Session, server_id: int) -> None:
    session.merge(Server(id=server_id, welcomed=True))


def depart(session: Session, server_id: int, now: int) -> None:
    session.execute(
        update(Server).where(Server.id == server_id, Server.left_at.is_(None)).values(left_at=now)
    )


def departures(session: Session) -> dict[int, int | None]:
    """When the bot left each server it knows, or None if it is thought to be there."""
    return {row.id: row.left_at for row in session.execute(select(Server.id, Server.left_at))}


def purge(session: Session, server_id: int, now: int) -> None:
    session.execute(delete(Server).where(Server.id == server_id, Server.left_at <= now - KEPT_AFTER_LEAVING))


def expire_drafts(session: Session, now: int) -> None:
    session.execute(delete(DraftRow).where(DraftRow.at <= now - DAY))
