"""What waits for the caller's tap: requests, Defend, Injury checks, Sacrifices, and Reveal or Apply."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import select

from bot.play import in_play
from bot.play.core import audiences, lookup, unsettled, waiting
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games import GAMES
from bot.play.panel.characters import PanelCharacters
from bot.records.exchanges import Challenge, Exchange
from bot.records.log import CharacterRef, Request
from bot.records.panel import Owed
from bot.store.models import EntryRow


def entries(table: Table, characters: PanelCharacters) -> list[Owed]:
    """Returns the entries that wait for the caller, newest first, so that an old one hides nothing."""
    asked_by_request = _owed_requests(table, characters)
    owed = [*_owed_rolls(table, characters), *asked_by_request]
    owed.sort(key=lambda entry: entry.number, reverse=True)
    held = [entry for entry in waiting.to_settle(table) if entry not in owed]
    # A player may have to settle held rolls before anything else, and a GM can leave them for later.
    in_order = held + owed
    if table.is_gm:
        in_order = owed + held
    recalled = zip(in_order, audiences.recall(table, in_order), strict=True)
    return [Owed(logged, asked_by_request.get(entry, ())) for entry, logged in recalled]


def _owed_rolls(table: Table, characters: PanelCharacters) -> list[EntryRow]:
    """Returns the rolls that wait for the caller's Defend, Injury check, or choice at a Sacrifice."""
    still_open = unsettled.entries(table, "roll")
    by_id = unsettled.sides_of(table, still_open)
    owed = []
    for entry in still_open:
        sides = [by_id[sheet_id] for sheet_id in (entry.sheet_id, entry.target_id) if sheet_id]
        awaited = _awaited_side(entry, sides)
        if awaited and awaited.is_deleted:
            continue
        if sides and sides[0].row.hidden and not table.is_gm:
            continue
        if not unsettled.is_still_open(table, entry, by_id):
            continue
        if _is_for_the_caller(table, characters, entry, awaited):
            owed.append(entry)
    return owed


def _awaited_side(entry: EntryRow, sides: list[Character]) -> Character | None:
    """Returns whom a roll waits for: the target if the next dice are its own, or else the roller."""
    if not sides:
        return None
    detail = entry.detail
    if isinstance(detail, Challenge) or unsettled.waits_for_injury_check(entry):
        return sides[-1]
    if isinstance(detail, Exchange) and detail.attack is None:
        return sides[-1]
    return sides[0]


def _is_for_the_caller(
    table: Table, characters: PanelCharacters, entry: EntryRow, awaited: Character | None
) -> bool:
    """Says whether the caller is the one to settle a roll, given who may see it and whom it waits for."""
    made_it = entry.actor_id == table.caller.user_id
    if entry.is_concealed and unsettled.waits_for_injury_check(entry):  # its target may not know of it
        return table.is_gm
    if entry.visibility == "blind" and entry.is_concealed and not isinstance(entry.detail, Challenge):
        return table.is_gm and not entry.is_held
    if entry.visibility != "public" and not entry.revealed_in and not table.is_gm:
        return made_it and not entry.gm_only
    if entry.gm_only:
        return table.is_gm
    if awaited is None:
        return made_it
    return characters.plays(awaited.who)


def _owed_requests(table: Table, characters: PanelCharacters) -> dict[EntryRow, tuple[CharacterRef, ...]]:
    """Returns the open requests that the caller's characters have yet to roll for, each with those."""
    everyone = [listed.who for listed in characters.listed.values()]
    own_ids = {who.id for who in everyone if who.owner_id == table.caller.user_id}
    requests = _requests_to(table, own_ids)
    if not requests:
        return {}
    closed, rolled = _read_replies(table, [entry.number for entry, _ in requests])
    present = [own for own in lookup.by_ids(table, own_ids).values() if not own.condition.away]
    owed = {}
    for entry, request in requests:
        if entry.number in closed:
            continue
        yet_to_roll = [own for own in present if own.row.id not in rolled[entry.number]]
        asked = [own for own in yet_to_roll if _is_still_asked(table, request, own)]
        if asked:
            owed[entry] = tuple(own.who for own in in_play.first_to_roll(asked))
    return owed


def _requests_to(table: Table, sheet_ids: set[int]) -> list[tuple[EntryRow, Request]]:
    """Returns the latest requests, open or not, that ask any of those characters."""
    if not sheet_ids:
        return []
    requests = []
    for entry in unsettled.entries(table, "ask"):
        if isinstance(entry.detail, Request) and sheet_ids.intersection(entry.detail.sheet_ids):
            requests.append((entry, entry.detail))
    return requests


def _read_replies(table: Table, numbers: Collection[int]) -> tuple[set[int], defaultdict[int, set[int]]]:
    """Returns which of the requests with those numbers are closed, and the sheet ids that rolled for each."""
    replies = select(EntryRow.refers_to, EntryRow.kind, EntryRow.sheet_id).where(
        EntryRow.campaign_id == table.campaign.id,
        EntryRow.refers_to.in_(numbers),
        EntryRow.undone_by.is_(None),
    )
    closed = set()
    rolled = defaultdict(set)
    for reply in table.session.execute(replies):
        if reply.kind == "close":
            closed.add(reply.refers_to)
        elif reply.kind == "roll":
            rolled[reply.refers_to].add(reply.sheet_id)
    return closed, rolled


def _is_still_asked(table: Table, request: Request, character: Character) -> bool:
    """Says whether the request names the character, and its game still wants that roll."""
    if character.row.id not in request.sheet_ids:
        return False
    game = GAMES[request.ask.system]
    if game.is_still_asked is None:
        return True
    return game.is_still_asked(table, request.ask, character)
