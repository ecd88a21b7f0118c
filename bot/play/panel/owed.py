"""What waits for the caller's tap: requests, Defend, Sacrifices, and Reveal or Apply."""

from sqlalchemy import select

from bot.play.core import audiences, lookup, unsettled, waiting
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games import GAMES
from bot.play.panel.characters import PanelCharacters
from bot.records.exchanges import Challenge, Exchange
from bot.records.log import LogEntry, Request
from bot.store.models import EntryRow


def entries(table: Table, cast: PanelCharacters) -> list[LogEntry]:
    """The newest first, so that what was left open long ago hides nothing."""
    owed = sorted([*_rolls(table, cast), *_requests(table, cast)], key=lambda entry: -entry.number)
    held = [entry for entry in waiting.to_settle(table) if entry not in owed]
    # A player may have to settle theirs before anything else, and a GM can leave them for later.
    return audiences.recall(table, owed + held if table.is_gm else held + owed)


def _rolls(table: Table, cast: PanelCharacters) -> list[EntryRow]:
    still_open = unsettled.entries(table, "roll")
    characters = unsettled.sides_of(table, still_open)

    def is_owed(entry: EntryRow) -> bool:
        detail, defends = entry.detail, isinstance(entry.detail, Challenge)
        sides = [characters[sheet_id] for sheet_id in (entry.sheet_id, entry.target_id) if sheet_id]
        the_targets = defends or (isinstance(detail, Exchange) and detail.attack is None)
        if sides and (sides[-1 if the_targets else 0].deleted or (sides[0].row.hidden and not table.is_gm)):
            return False
        if unsettled.why_not_defended(table, entry, characters):
            return False
        if entry.visibility == "blind" and entry.concealed and not defends:
            return table.is_gm and not entry.held
        if not (table.is_gm or entry.revealed_in) and entry.visibility != "public":
            return entry.actor_id == table.caller.user_id and not entry.gm_only
        if entry.gm_only or not sides:
            return table.is_gm if entry.gm_only else entry.actor_id == table.caller.user_id
        return cast.plays(sides[-1 if the_targets else 0].who)

    return list(filter(is_owed, still_open))


def _requests(table: Table, cast: PanelCharacters) -> list[EntryRow]:
    own = {each.who.id for each in cast.listed.values() if each.who.owner_id == table.caller.user_id}
    asking = {
        entry.number: (entry, entry.detail)
        for entry in (unsettled.entries(table, "ask") if own else ())
        if isinstance(entry.detail, Request) and own.intersection(entry.detail.sheet_ids)
    }
    if not asking:
        return []
    replies = table.session.execute(
        select(EntryRow.refers_to, EntryRow.kind, EntryRow.sheet_id).where(
            EntryRow.campaign_id == table.campaign.id,
            EntryRow.refers_to.in_(asking),
            EntryRow.undone_by.is_(None),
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
            and _is_still_asked(table, request, character)
            for character in here
        )
    ]


def _is_still_asked(table: Table, request: Request, character: Character) -> bool:
    is_still_asked = GAMES[request.ask.system].is_still_asked
    return is_still_asked is None or is_still_asked(table, request.ask, character)
