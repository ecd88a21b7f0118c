"""Records when the bot joined and left each server, and erases one some time after it has left."""

from typing import get_args

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from bot.records.walks import WalkKind
from bot.store.erasure import note_erasure
from bot.store.models import DraftRow, Server

DAY = 24 * 60 * 60  # seconds
WALK_KEPT = 30 * DAY  # a character may be begun at one game night and finished at the next
KEPT_AFTER_LEAVING = 30 * DAY


def join(session: Session, server_id: int, *, can_welcome: bool) -> bool:
    """Records that the bot joined a server, and says whether to send the welcome.

    The welcome is recorded before it is sent, since the event may come twice.
    """
    is_unwelcomed = arrive(session, server_id)
    if not (is_unwelcomed and can_welcome):
        return False
    mark_welcomed(session, server_id)
    return True


def arrive(session: Session, server_id: int) -> bool:
    """Records that the bot is in a server, and says whether that server is still to be welcomed."""
    server = session.merge(Server(id=server_id, left_at=None))
    return not server.welcomed


def mark_welcomed(session: Session, server_id: int) -> None:
    session.merge(Server(id=server_id, welcomed=True))


def depart(session: Session, server_id: int, now: int) -> None:
    """Records that the bot has left a server, unless an earlier time is recorded already."""
    session.execute(
        update(Server).where(Server.id == server_id, Server.left_at.is_(None)).values(left_at=now)
    )


def departures(session: Session) -> dict[int, int | None]:
    """Returns when the bot left each server that it knows, or None where it is thought to be there."""
    return {row.id: row.left_at for row in session.execute(select(Server.id, Server.left_at))}


def purge(session: Session, server_id: int, now: int) -> None:
    """Erases a server with all its data, if the bot left it at least `KEPT_AFTER_LEAVING` ago."""
    session.execute(delete(Server).where(Server.id == server_id, Server.left_at <= now - KEPT_AFTER_LEAVING))
    note_erasure(session)


def expire_drafts(session: Session, now: int) -> None:
    """Erases the previews that are a day old or more, and the walks that were left for `WALK_KEPT`."""
    is_over = DraftRow.kind.not_in(get_args(WalkKind)) | (DraftRow.at <= now - WALK_KEPT)
    statement = delete(DraftRow).where(DraftRow.at <= now - DAY, is_over).returning(DraftRow.id)
    deleted_ids = session.scalars(statement).all()
    if deleted_ids:
        note_erasure(session)
