"""The stored half of live cards: where each is, and whether it is out of date."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, delete, select, text, update
from sqlalchemy.orm import Session

from bot.play.core import stale_cards
from bot.play.core.table import Caller, Table
from bot.records.live import WHOLE_CAMPAIGN, CardPlace, Live, Subject
from bot.rules.dice import Dice
from bot.store.models import STALE, Campaign, LiveCard

ENTRIES_FOLLOWED = 1_000  # the cards of older entries change only when they are tapped


def tables(
    session: Session, server_id: int, subject: Subject, private: list[tuple[CardPlace, Caller]], dice: Dice
) -> list[tuple[CardPlace, Table]]:
    """Returns the private places and then the subject's stored ones, each with the table to read it at."""
    public = [(_place_of(row), Caller.nobody(server_id)) for row in _rows(session, server_id, subject)]
    return [(place, Table(session, viewer, dice, writing=False)) for place, viewer in private + public]


def stored_place(session: Session, server_id: int, message_id: int) -> CardPlace | None:
    """Returns the place of the card in that message, or None if the message has no row."""
    in_message = select(LiveCard).where(LiveCard.server_id == server_id, LiveCard.message_id == message_id)
    row = session.scalar(in_message)
    if row is None:
        return None
    return _place_of(row)


def tracker_channel_id(table: Table, campaign_id: int) -> int | None:
    """Returns the id of the channel or thread that holds the campaign's tracker, if it has one."""
    assert table.caller.server_id is not None
    for row in _rows(table.session, table.caller.server_id, Subject(campaign_id)):
        if row.kind == "tracker" and not row.retired:
            return row.channel_id
    return None


def place_of_entry(table: Table, number: int) -> CardPlace | None:
    """Returns where the first public card of that entry is, if the bot still follows one."""
    rows = _rows(table.session, table.campaign.server_id, Subject(table.campaign.id, number))
    if not rows:
        return None
    return _place_of(min(rows, key=lambda row: row.message_id))


def stale_subjects(session: Session, *, server_id: int | None = None) -> list[tuple[int, Subject]]:
    """Returns the server and subject of each card that is out of date, on that server or on all."""
    rows = select(LiveCard.server_id, LiveCard.campaign_id, LiveCard.number).where(text(STALE)).distinct()
    if server_id is not None:
        rows = rows.where(LiveCard.server_id == server_id)
    return [(server, Subject(campaign, number)) for server, campaign, number in session.execute(rows)]


def add(session: Session, server_id: int, place: CardPlace, *, is_stale: bool = False) -> None:
    """Stores a card that was posted, and marks it if it `is_stale`. It is safe to repeat.

    Nothing is stored for a campaign that has been deleted.
    """
    campaign = session.get(Campaign, place.live.subject.campaign_id)
    if campaign is None:
        return
    _delete_old_rows(session, campaign)
    row = session.scalar(select(LiveCard).where(*_at_place(server_id, place)))
    if row is None:
        row = _insert_row(session, campaign, place)
    if is_stale and row.due <= row.shown:
        row.due = row.shown + 1


def mark_shown(session: Session, server_id: int, shown: Iterable[CardPlace]) -> None:
    """Records that these cards show every change that had been made when their places were read."""
    for place in shown:
        behind = update(LiveCard).where(*_at_place(server_id, place), LiveCard.shown < place.due)
        session.execute(behind.values(shown=place.due))


def drop(session: Session, server_id: int, place: CardPlace, *, tell_a_gm: bool = False) -> None:
    """Stops following a message. With `tell_a_gm`, the next GM to act hears that it was lost."""
    session.execute(delete(LiveCard).where(*_at_place(server_id, place)))
    if tell_a_gm:
        campaign = session.get(Campaign, place.live.subject.campaign_id)
        if campaign:
            campaign.lost_card = place.live.kind


def note_deleted_campaign(table: Table) -> None:
    """Stops following the cards of the campaign's entries. Its board is kept until it says that it's gone."""
    in_campaign = _in_campaign(table.campaign.server_id, table.campaign.id)
    table.session.execute(delete(LiveCard).where(*in_campaign, LiveCard.number != WHOLE_CAMPAIGN))
    stale_cards.mark(table)


def _rows(session: Session, server_id: int, subject: Subject) -> list[LiveCard]:
    return list(session.scalars(select(LiveCard).where(*_of_subject(server_id, subject))))


def _place_of(row: LiveCard) -> CardPlace:
    live = Live(row.kind, Subject(row.campaign_id, row.number))
    return CardPlace(
        live, row.channel_id, row.message_id, row.due, is_stale=row.due > row.shown, is_retired=row.retired
    )


def _insert_row(session: Session, campaign: Campaign, place: CardPlace) -> LiveCard:
    """Adds a card's row. A new board or tracker takes the place of the campaign's old or lost one."""
    kind, subject = place.live
    row = LiveCard(
        server_id=campaign.server_id,
        campaign_id=campaign.id,
        number=subject.number,
        message_id=place.message_id,
        channel_id=place.channel_id,
        kind=kind,
        due=0,
        shown=0,
    )
    if not subject.is_entry:
        others = [other for other in _rows(session, campaign.server_id, subject) if other.kind == kind]
        _retire_all_but_the_newest([row, *others])
        if campaign.lost_card == kind:
            campaign.lost_card = None
    session.add(row)
    return row


def _delete_old_rows(session: Session, campaign: Campaign) -> None:
    last_too_old = campaign.last_number - ENTRIES_FOLLOWED
    if last_too_old > 0:
        in_campaign = _in_campaign(campaign.server_id, campaign.id)
        session.execute(delete(LiveCard).where(*in_campaign, LiveCard.number.between(1, last_too_old)))


def _retire_all_but_the_newest(rows: list[LiveCard]) -> None:
    """Leaves the campaign one board, or one tracker. The others are marked, so that they come to say so."""
    newest_id = max(row.message_id for row in rows)
    for row in rows:
        if row.message_id != newest_id and not row.retired:
            row.retired = True
            row.due += 1


def _in_campaign(server_id: int, campaign_id: int) -> list[ColumnElement[bool]]:
    return [LiveCard.server_id == server_id, LiveCard.campaign_id == campaign_id]


def _of_subject(server_id: int, subject: Subject) -> list[ColumnElement[bool]]:
    return [*_in_campaign(server_id, subject.campaign_id), LiveCard.number == subject.number]


def _at_place(server_id: int, place: CardPlace) -> list[ColumnElement[bool]]:
    return [*_of_subject(server_id, place.live.subject), LiveCard.message_id == place.message_id]
