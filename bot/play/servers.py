"""When the bot joined and left each server, and erasing one some time after it has left."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from bot.store.erasure import note_erasure
from bot.store.models import DraftRow, Server

DAY = 24 * 60 * 60
KEPT_AFTER_LEAVING = 30 * DAY


def join(session: Session, server_id: int, *, can_welcome: bool) -> bool:
    """Whether to welcome the server. That is recorded before it is sent, since the event may come twice."""
    if due := arrive(session, server_id) and can_welcome:
        mark_welcomed(session, server_id)
    return due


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
    note_erasure(session)


def expire_drafts(session: Session, now: int) -> None:
    expired = session.scalars(delete(DraftRow).where(DraftRow.at <= now - DAY).returning(DraftRow.id)).all()
    if expired:
        note_erasure(session)
