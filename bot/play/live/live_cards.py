"""The stored half of live cards: where each is, and whether it is out of date."""

from collections.abc import Container, Iterable

from sqlalchemy import BigInteger, Text, bindparam, delete, exists, insert, select, text, update
from sqlalchemy.orm import Session

from bot.play.core import stale_cards
from bot.play.core.table import Caller, Table
from bot.records.live import CardPlace, Live, Subject
from bot.rules.dice import Dice
from bot.store.models import STALE, Campaign, LiveCard

ENTRIES_FOLLOWED = 1_000  # the cards of older entries change only when they are tapped

# Every card that is sent runs some of these, so they are built once.
_IN_CAMPAIGN = (LiveCard.server_id == bindparam("server"), LiveCard.campaign_id == bindparam("campaign"))
_OF_SUBJECT = (*_IN_CAMPAIGN, LiveCard.number == bindparam("subject"))
_AT_PLACE = (*_OF_SUBJECT, LiveCard.message_id == bindparam("message"))
_ROWS = select(LiveCard).where(*_OF_SUBJECT)
_NEW_ROW = select(
    Campaign.server_id,
    Campaign.id,
    bindparam("subject", type_=BigInteger),
    bindparam("message", type_=BigInteger),
    bindparam("channel", type_=BigInteger),
    bindparam("card_kind", type_=Text),
).where(Campaign.id == bindparam("campaign"), ~exists().where(*_AT_PLACE))
_ADD = (
    insert(LiveCard)
    .from_select(["server_id", "campaign_id", "number", "message_id", "channel_id", "kind"], _NEW_ROW)
    .execution_options(preserve_rowcount=True)
)
_MARK_STALE = (
    update(LiveCard).where(*_AT_PLACE, LiveCard.due <= LiveCard.shown).values(due=LiveCard.shown + 1)
)
_MARK_SHOWN = (
    update(LiveCard).where(*_AT_PLACE, LiveCard.shown < bindparam("seen")).values(shown=bindparam("seen"))
)
_DROP = delete(LiveCard).where(*_AT_PLACE)
_DROP_UP_TO = delete(LiveCard).where(*_IN_CAMPAIGN, LiveCard.number.between(1, bindparam("last")))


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


def add(session: Session, server_id: int, places: Iterable[CardPlace], stale: Container[CardPlace]) -> None:
    """Stores cards that were posted, and marks those that are `stale`. It is safe to repeat.

    Nothing is stored for a campaign that has been deleted.
    """
    for place in places:
        _add_one(session, server_id, place, is_stale=place in stale)


def _add_one(session: Session, server_id: int, place: CardPlace, *, is_stale: bool) -> None:
    connection = session.connection()
    kind, subject = place.live
    keys = _keys_of(server_id, place)
    if subject.number > ENTRIES_FOLLOWED:
        connection.execute(_DROP_UP_TO, keys | {"last": subject.number - ENTRIES_FOLLOWED})
    added = connection.execute(_ADD, keys | {"channel": place.channel_id, "card_kind": kind})
    if is_stale:
        connection.execute(_MARK_STALE, keys)
    if added.rowcount and not subject.is_entry:
        _replace_the_old_card(session, server_id, place.live)


def mark_shown(session: Session, server_id: int, shown: Iterable[CardPlace]) -> None:
    """Records that these cards show every change that had been made when their places were read."""
    for place in shown:
        session.connection().execute(_MARK_SHOWN, _keys_of(server_id, place) | {"seen": place.due})


def drop(session: Session, server_id: int, place: CardPlace, *, tell_a_gm: bool = False) -> None:
    """Stops following a message. With `tell_a_gm`, the next GM to act hears that it was lost."""
    session.connection().execute(_DROP, _keys_of(server_id, place))
    if tell_a_gm:
        campaign = session.get(Campaign, place.live.subject.campaign_id)
        if campaign:
            campaign.lost_card = place.live.kind


def note_deleted_campaign(table: Table) -> None:
    """Stops following the cards of the campaign's entries. Its board is kept until it says that it's gone."""
    every_entry = table.query_keys() | {"last": table.campaign.last_number}
    table.session.connection().execute(_DROP_UP_TO, every_entry)
    stale_cards.mark(table)


def _rows(session: Session, server_id: int, subject: Subject) -> list[LiveCard]:
    keys = {"server": server_id, "campaign": subject.campaign_id, "subject": subject.number}
    return list(session.scalars(_ROWS, keys))


def _place_of(row: LiveCard) -> CardPlace:
    live = Live(row.kind, Subject(row.campaign_id, row.number))
    return CardPlace(
        live, row.channel_id, row.message_id, row.due, is_stale=row.due > row.shown, is_retired=row.retired
    )


def _replace_the_old_card(session: Session, server_id: int, live: Live) -> None:
    """Leaves the campaign one board, or one tracker. The others are marked, so that they come to say so."""
    rows = [row for row in _rows(session, server_id, live.subject) if row.kind == live.kind]
    newest_id = max(row.message_id for row in rows)
    for row in rows:
        if row.message_id != newest_id and not row.retired:
            row.retired = True
            row.due += 1
    campaign = session.get_one(Campaign, live.subject.campaign_id)
    if campaign.lost_card == live.kind:
        campaign.lost_card = None
    session.flush()  # the next card of this transaction is added without the session


def _keys_of(server_id: int, place: CardPlace) -> dict[str, object]:
    """Returns the parameters that pick out a card's row."""
    subject = place.live.subject
    return {
        "server": server_id,
        "campaign": subject.campaign_id,
        "subject": subject.number,
        "message": place.message_id,
    }
