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

_IN_CAMPAIGN = (LiveCard.server_id == bindparam("server"), LiveCard.campaign_id == bindparam("campaign"))


def _marking_statement(which_numbers: ColumnElement[bool]) -> Update:
    rows = update(LiveCard).where(*_IN_CAMPAIGN, which_numbers)
    return rows.values(due=LiveCard.due + 1).returning(LiveCard.number)


_MARK_ONE = _marking_statement(LiveCard.number == bindparam("entry"))
_MARK_MANY = _marking_statement(LiveCard.number.in_(bindparam("entries", type_=BigInteger, expanding=True)))
_NEWEST_REQUESTS = (
    select(LiveCard.number)
    .where(*_IN_CAMPAIGN, LiveCard.kind == "request")
    .order_by(LiveCard.number.desc())
    .limit(REQUESTS_FOLLOWED)
)


class StaleCards(NamedTuple):
    """What one transaction has put out of date."""

    server_id: int
    subjects: set[Subject]
    stored: set[Subject]  # those of them with a card that the database knows of
    gm_campaign_id: int | None  # the campaign in which the caller acted as a GM


def note_entry(table: Table, refers_to: int | None) -> None:
    """Notes the cards that the entry being logged alters. Its changes must still be in `table.unlogged`."""
    if refers_to:
        mark_entry(table, refers_to)
    if table.party_changed:
        mark(table, with_requests=True)
    elif table.unlogged:
        mark(table, with_requests=any(_alters_requests(change) for _, change in table.unlogged))
    _note_other_campaigns(table)


def mark_entry(table: Table, number: int) -> None:
    """Notes that the cards of the entry with that number are out of date."""
    _noted_subjects(table.session).add(Subject(table.campaign.id, number))


def mark(table: Table, campaign_id: int | None = None, *, with_requests: bool = False) -> None:
    """Notes that the cards about a whole campaign are out of date, and if asked its newest requests too.

    The campaign is the caller's by default.
    """
    if campaign_id is None:
        campaign_id = table.campaign.id
    subjects = _noted_subjects(table.session)
    subjects.add(Subject(campaign_id))
    if with_requests:
        keys = {"server": table.caller.server_id, "campaign": campaign_id}
        numbers = table.session.scalars(_NEWEST_REQUESTS, keys).all()
        subjects.update(Subject(campaign_id, number) for number in numbers)


def store(session: Session, server_id: int, *, gm_campaign_id: int | None) -> StaleCards:
    """Marks the stored cards of every subject that has been noted. Call it last in the transaction."""
    session.flush()  # which notes the entries that have changed
    subjects = _noted_subjects(session)
    stored = set()
    for campaign_id in {subject.campaign_id for subject in subjects}:
        numbers = [subject.number for subject in subjects if subject.campaign_id == campaign_id]
        for number in _mark_rows(session, server_id, campaign_id, numbers):
            stored.add(Subject(campaign_id, number))
    return StaleCards(server_id, subjects, stored, gm_campaign_id)


def _mark_rows(session: Session, server_id: int, campaign_id: int, numbers: list[int]) -> list[int]:
    """Marks the campaign's stored cards that have those numbers, and returns the number of each."""
    keys = {"server": server_id, "campaign": campaign_id}
    if len(numbers) == 1:
        marked = session.connection().execute(_MARK_ONE, keys | {"entry": numbers[0]})
    else:
        marked = session.connection().execute(_MARK_MANY, keys | {"entries": numbers})
    return list(marked.scalars())


def _note_other_campaigns(table: Table) -> None:
    """Notes the other campaigns that a changed sheet plays in. A player's sheet is the same one in all."""
    changes = {}
    for who, change in table.unlogged:
        if who and not who.npc and isinstance(change, SheetChange):
            changes[who.id] = change
    if not changes:
        return
    alters_requests = any(_alters_requests(change) for change in changes.values())
    parties = select(Membership.campaign_id).where(Membership.sheet_id.in_(changes), Membership.in_party)
    for campaign_id in set(table.session.scalars(parties)) - {table.campaign.id}:
        mark(table, campaign_id, with_requests=alters_requests)


@event.listens_for(EntryRow, "after_update")
def _note_changed_entry(_mapper: object, _connection: object, entry: EntryRow) -> None:
    """Notes an entry that was undone, restored, revealed or amended, and any request that it answers."""
    session = object_session(entry)
    if session is None:
        return
    subjects = _noted_subjects(session)
    subjects.add(Subject(entry.campaign_id, entry.number))
    if entry.refers_to:
        subjects.add(Subject(entry.campaign_id, entry.refers_to))


def _noted_subjects(session: Session) -> set[Subject]:
    """Returns the set in which this transaction gathers what it has put out of date."""
    subjects: set[Subject] = session.info.setdefault(__name__, set())
    return subjects


def _alters_requests(change: Change) -> bool:
    """Says whether a request's card would show the change.

    It shows each character's name, whether it is away or deleted, and what lacking the stat costs it.
    """
    if isinstance(change, StateChange):
        return change.before.rules != change.after.rules
    if isinstance(change, SheetChange):
        if change.before is None or change.after is None:
            return True
        return change.before.name != change.after.name or change.before.hidden != change.after.hidden
    if isinstance(change, ConditionChange):
        return change.before.away != change.after.away
    return False
