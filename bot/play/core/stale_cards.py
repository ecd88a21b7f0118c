"""Works out which live cards a transaction has put out of date, and marks them in that same transaction.

Marking too many costs a read and no more, because a card that is unchanged is not edited.
"""

from typing import NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Update, bindparam, event, select, update
from sqlalchemy.orm import Session, object_session

from bot.play.core.table import Table
from bot.records.changes import Change, ConditionChange, SheetChange, StateChange
from bot.records.live import Subject
from bot.store.models import EntryRow, LiveCard, Membership

REQUESTS_FOLLOWED = 20  # older requests show a rename or an absence at their next tap


def _marking(*which: ColumnElement[bool]) -> Update:
    rows = update(LiveCard).where(LiveCard.server_id == bindparam("server"), *which)
    return rows.values(due=LiveCard.due + 1).returning(LiveCard.campaign_id, LiveCard.number)


_IN_CAMPAIGN = LiveCard.campaign_id == bindparam("campaign")
_MARK_ONE = _marking(_IN_CAMPAIGN, LiveCard.number == bindparam("entry"))
_MARK_MANY = _marking(
    _IN_CAMPAIGN, LiveCard.number.in_(bindparam("entries", type_=BigInteger, expanding=True))
)
_NEWEST_REQUESTS = (
    select(LiveCard.number)
    .where(LiveCard.server_id == bindparam("server"), _IN_CAMPAIGN, LiveCard.kind == "request")
    .order_by(LiveCard.number.desc())
    .limit(REQUESTS_FOLLOWED)
)


class Stale(NamedTuple):
    server_id: int
    subjects: set[Subject]
    stored: set[Subject]  # those of them with a card that the database knows of
    gm_of: int | None = None  # the campaign that the caller acted in as a GM


def note_entry(table: Table, refers_to: int | None) -> None:
    """For the entry being logged, whose changes are still in `table.unlogged`."""
    here = table.campaign.id
    if refers_to:
        _noted(table.session).add(Subject(here, refers_to))
    if table.unlogged or table.party_changed:
        mark(table, here, seats=table.party_changed or any(_alters_a_seat(c) for _, c in table.unlogged))
    # A player's sheet is the same one in all its campaigns.
    shared = {who.id: c for who, c in table.unlogged if who and not who.npc and isinstance(c, SheetChange)}
    if shared:
        parties = select(Membership.campaign_id).where(Membership.sheet_id.in_(shared), Membership.in_party)
        for campaign_id in set(table.session.scalars(parties)) - {here}:
            mark(table, campaign_id, seats=any(map(_alters_a_seat, shared.values())))


def mark(table: Table, campaign_id: int | None = None, *, seats: bool = False) -> None:
    """The cards about a whole campaign, the caller's by default. With `seats`, its newest requests too."""
    campaign_id, numbers = campaign_id or table.campaign.id, [0]
    if seats:
        keys = {"server": table.caller.server_id, "campaign": campaign_id}
        numbers += table.session.scalars(_NEWEST_REQUESTS, keys)
    _noted(table.session).update(Subject(campaign_id, number) for number in numbers)


def store(session: Session, server_id: int, gm_of: int | None) -> Stale:
    """Call it last in the transaction."""
    session.flush()
    subjects, stored = _noted(session), set[Subject]()
    for campaign_id in {subject.campaign_id for subject in subjects}:
        numbers = [subject.number for subject in subjects if subject.campaign_id == campaign_id]
        keys = {"server": server_id, "campaign": campaign_id}
        statement, which = (
            (_MARK_ONE, {"entry": numbers[0]}) if len(numbers) == 1 else (_MARK_MANY, {"entries": numbers})
        )
        stored.update(map(Subject._make, session.connection().execute(statement, keys | which)))
    return Stale(server_id, subjects, stored, gm_of)


@event.listens_for(EntryRow, "after_update")
def _note_an_entry_that_changed(_mapper: object, _connection: object, entry: EntryRow) -> None:
    """It was undone, restored, revealed or amended. If it answers a request, that has changed with it."""
    if session := object_session(entry):
        numbers = filter(None, (entry.number, entry.refers_to))
        _noted(session).update(Subject(entry.campaign_id, number) for number in numbers)


def _noted(session: Session) -> set[Subject]:
    subjects: set[Subject] = session.info.setdefault(__name__, set())
    return subjects


def _alters_a_seat(change: Change) -> bool:
    """A request shows each character's name, whether it is away or deleted, and what a lack costs it."""
    if isinstance(change, StateChange):
        return change.before.rules != change.after.rules
    if isinstance(change, SheetChange):
        before, after = change.before, change.after
        return not (before and after and (before.name, before.hidden) == (after.name, after.hidden))
    return isinstance(change, ConditionChange) and change.before.away != change.after.away
