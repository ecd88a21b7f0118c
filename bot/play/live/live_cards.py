"""The stored half of live cards: where each is, and whether it is out of date."""

from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, delete, select, text, update
from sqlalchemy.orm import Session

from bot.play.core import stale_cards
from bot.play.core.table import Caller, Table
from bot.records.live import CardPlace, Live, Subject
from bot.rules.dice import Dice
from bot.store.models import STALE, Campaign, LiveCard

ENTRIES_FOLLOWED = 1_000  # the cards of older entries change only when they are tapped


def places(session: Session, server_id: int, subject: Subject) -> list[CardPlace]:
    return [
        CardPlace(Live(row.kind, subject), row.channel_id, row.message_id, row.due, row.retired)
        for row in session.scalars(select(LiveCard).where(*_showing(server_id, subject)))
    ]


def tables(
    session: Session, server_id: int, subject: Subject, private: list[tuple[CardPlace, Caller]], dice: Dice
) -> list[tuple[CardPlace, Table]]:
    """The private cards and then the stored ones, each with the table to read it at."""
    public = [(place, nobody(server_id)) for place in places(session, server_id, subject)]
    return [(place, Table(session, viewer, dice, writing=False)) for place, viewer in private + public]


def nobody(server_id: int) -> Caller:
    """Public cards are read as this caller, and so hold only what any player may see."""
    return Caller(0, 0, "", server_id, 0, None, manages_server=False, manages_channel=False, now=0)


def stale(session: Session, server_id: int | None = None) -> list[tuple[int, Subject]]:
    """The server and subject of each card that is out of date."""
    rows = select(LiveCard.server_id, LiveCard.campaign_id, LiveCard.number).where(text(STALE)).distinct()
    if server_id:
        rows = rows.where(LiveCard.server_id == server_id)
    return [(server, Subject(campaign, number)) for server, campaign, number in session.execute(rows)]


def save(
    session: Session, server_id: int, posted: Sequence[CardPlace], shown: Iterable[CardPlace] = ()
) -> None:
    """Stores cards that were posted, and notes those that were brought up to date. Safe to repeat."""
    for place in shown:
        behind = update(LiveCard).where(*_at(server_id, place), LiveCard.shown < place.due)
        session.execute(behind.values(shown=place.due))
    for campaign_id in {place.live.subject.campaign_id for place in posted}:
        if campaign := session.get(Campaign, campaign_id):
            _add(session, campaign, [p for p in posted if p.live.subject.campaign_id == campaign_id])


def drop(session: Session, server_id: int, place: CardPlace, *, tell_a_gm: bool = False) -> None:
    """Stops following a message. With `tell_a_gm`, the next GM to act hears that it was lost."""
    session.execute(delete(LiveCard).where(*_at(server_id, place)))
    if tell_a_gm and (campaign := session.get(Campaign, place.live.subject.campaign_id)):
        campaign.lost_card = place.live.kind


def note_deleted_campaign(table: Table) -> None:
    """Its board is kept until it has been made to say so."""
    here = LiveCard.server_id == table.caller.server_id, LiveCard.campaign_id == table.campaign.id
    table.session.execute(delete(LiveCard).where(*here, LiveCard.number > 0))
    stale_cards.mark(table)


def _add(session: Session, campaign: Campaign, posted: list[CardPlace]) -> None:
    here = LiveCard.server_id == campaign.server_id, LiveCard.campaign_id == campaign.id
    if (too_old := campaign.last_number - ENTRIES_FOLLOWED) > 0:
        session.execute(delete(LiveCard).where(*here, LiveCard.number.between(1, too_old)))
    numbers = {place.live.subject.number for place in posted}
    rows = list(session.scalars(select(LiveCard).where(*here, LiveCard.number.in_(numbers))))
    known = {(row.number, row.message_id) for row in rows}
    for (kind, (_, number)), channel_id, message_id, due, _ in posted:
        if (number, message_id) not in known:
            where = {"number": number, "channel_id": channel_id, "message_id": message_id}
            rows.append(
                LiveCard(server_id=campaign.server_id, campaign_id=campaign.id, kind=kind, due=due, **where)
            )
            session.add(rows[-1])
    _retire_all_but_the_newest(campaign, [row for row in rows if not row.number])


def _retire_all_but_the_newest(campaign: Campaign, rows: list[LiveCard]) -> None:
    """A campaign has one card of each kind that is about all of it."""
    newest = {row.kind: row for row in sorted(rows, key=lambda row: row.message_id)}
    for row in rows:
        if row is not newest[row.kind] and not row.retired:
            row.retired, row.due = True, row.due + 1
    if campaign.lost_card in newest:
        campaign.lost_card = None


def _showing(server_id: int, subject: Subject) -> list[ColumnElement[bool]]:
    return [
        LiveCard.server_id == server_id,
        LiveCard.campaign_id == subject.campaign_id,
        LiveCard.number == subject.number,
    ]


def _at(server_id: int, place: CardPlace) -> list[ColumnElement[bool]]:
    return [*_showing(server_id, place.live.subject), LiveCard.message_id == place.message_id]
