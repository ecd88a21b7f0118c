"""What waits for the caller's tap: requests, Defend, Injury checks, Sacrifices, and Reveal or Apply."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select

from bot.play import in_play
from bot.play.core import audiences, lookup, rights, unsettled, waiting
from bot.play.core.table import Table
from bot.play.core.unsettled import Awaited
from bot.play.panel.characters import PanelCharacters
from bot.play.requests import is_still_asked
from bot.records.log import CharacterRef, Request
from bot.records.panel import Owed, OwedTap
from bot.store.models import EntryRow


class _Debt(NamedTuple):
    """What an entry waits for from the caller, as in `Owed`."""

    asked: tuple[CharacterRef, ...]
    tap: OwedTap | None


_ONLY_HELD = _Debt(asked=(), tap=None)


def entries(table: Table, characters: PanelCharacters) -> list[Owed]:
    """Returns the entries that wait for the caller, newest first, so that an old one hides nothing."""
    owed = _owed_rolls(table) | _owed_requests(table, characters)
    newest_first = sorted(owed, key=lambda entry: entry.number, reverse=True)
    held = [entry for entry in waiting.to_settle(table) if entry not in owed]
    # A player may have to settle held rolls before anything else, and a GM can leave them for later.
    in_order = held + newest_first
    if table.is_gm:
        in_order = newest_first + held
    recalled = zip(in_order, audiences.recall(table, in_order), strict=True)
    return [Owed(logged, *owed.get(entry, _ONLY_HELD)) for entry, logged in recalled]


def _owed_rolls(table: Table) -> dict[EntryRow, _Debt]:
    """Returns the rolls that wait for the caller's Defend, Injury check, or choice at a Sacrifice."""
    still_open = unsettled.entries(table, "roll")
    by_id = unsettled.sides_of(table, still_open)
    owed = {}
    for entry in still_open:
        roller, _ = lookup.pick_sides(entry, by_id)
        if roller and roller.row.hidden and not table.is_gm:
            continue
        awaited = unsettled.awaited_taps(table, entry, by_id)
        awaited = [one for one in awaited if _is_for_the_caller(table, entry, one)]
        if awaited:
            tap = awaited[0].tap
            asked = tuple(one.character.who for one in awaited if one.character and one.tap == tap)
            owed[entry] = _Debt(asked, tap)
    return owed


def _is_for_the_caller(table: Table, entry: EntryRow, awaited: Awaited) -> bool:
    """Says whether the caller is the one to make a tap, given who may see its roll and whom it is for."""
    character = awaited.character
    if character and character.is_deleted:
        return False
    made_it = entry.actor_id == table.caller.user_id
    if entry.is_concealed and awaited.tap == "injury":  # its target may not know of it
        return table.is_gm
    if entry.visibility == "blind" and entry.is_concealed and awaited.tap != "defend":
        return table.is_gm and not entry.is_held
    if entry.visibility != "public" and not entry.revealed_in and not table.is_gm:
        return made_it and not entry.gm_only
    if entry.gm_only:
        return table.is_gm
    if character is None:
        return made_it
    return rights.plays(table, character.who)


def _owed_requests(table: Table, characters: PanelCharacters) -> dict[EntryRow, _Debt]:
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
        asked = [own for own in yet_to_roll if is_still_asked(table, request, own)]
        if asked:
            owed[entry] = _Debt(tuple(own.who for own in in_play.first_to_roll(asked)), tap=None)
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
