"""What waits for the caller's tap: requests, Defend and Sacrifices."""

from sqlalchemy import select

from bot.play.core import log_read, lookup, unsettled
from bot.play.core.table import Table
from bot.play.panel.characters import Cast
from bot.play.panel.games import TAPPING
from bot.records.exchanges import Challenge, Exchange
from bot.records.log import LogEntry, Request
from bot.store.models import Entry


def entries(table: Table, cast: Cast) -> list[LogEntry]:
    """The newest first, so that what was left open long ago hides nothing."""
    owed = [*_rolls(table, cast), *_requests(table, cast)]
    return log_read.recall(table, sorted(owed, key=lambda entry: -entry.number))


def _rolls(table: Table, cast: Cast) -> list[Entry]:
    waiting = unsettled.entries(table, "roll")
    characters = unsettled.sides_of(table, waiting)

    def is_owed(entry: Entry) -> bool:
        detail, defends = entry.detail, isinstance(entry.detail, Challenge)
        sides = [characters[sheet_id] for sheet_id in (entry.sheet_id, entry.target_id) if sheet_id]
        the_targets = defends or (isinstance(detail, Exchange) and detail.attack is None)
        if sides and (sides[-1 if the_targets else 0].deleted or (sides[0].row.hidden and not table.is_gm)):
            return False
        if unsettled.why_not_defended(table, entry, characters):
            return False
        if entry.visibility == "blind" and not (entry.revealed_in or defends):
            return False
        if not (table.is_gm or entry.revealed_in) and entry.visibility != "public":
            return entry.actor_id == table.caller.user_id and not entry.gm_only
        if entry.gm_only or not sides:
            return table.is_gm if entry.gm_only else entry.actor_id == table.caller.user_id
        return cast.plays(sides[-1 if the_targets else 0].who)

    return list(filter(is_owed, waiting))


def _requests(table: Table, cast: Cast) -> list[Entry]:
    own = {each.who.id for each in cast.listed.values() if each.who.owner_id == table.caller.user_id}
    asking = {
        entry.number: (entry, entry.detail)
        for entry in (unsettled.entries(table, "ask") if own else ())
        if isinstance(entry.detail, Request) and own.intersection(entry.detail.sheet_ids)
    }
    if not asking:
        return []
    replies = table.session.execute(
        select(Entry.refers_to, Entry.kind, Entry.sheet_id).where(
            Entry.campaign_id == table.campaign.id, Entry.refers_to.in_(asking), Entry.undone_by.is_(None)
        )
    ).all()
    closed = {reply.refers_to for reply in replies if reply.kind == "close"}
    rolled = {(reply.refers_to, reply.sheet_id) for reply in replies if reply.kind == "roll"}
    here = [character for character in lookup.by_ids(table, own).values() if not character.condition.away]
    return [
        entry
        for number, (entry, request) in asking.items()
        if number not in closed
        and any(
            character.row.id in request.sheet_ids
            and (number, character.row.id) not in rolled
            and TAPPING[request.ask.system].is_still_asked(table, request.ask, character)
            for character in here
        )
    ]
