"""Answering a request: each character once, from its sheet as it is at that moment."""

from collections.abc import Iterator, Mapping
from typing import Any

from sqlalchemy import select

from bot.errors import Refusal
from bot.play.core import audiences, log_read, log_write, lookup
from bot.play.core.character import Character
from bot.play.core.new_request import ABSENCES, seat_of
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.play.games import GAMES
from bot.records.log import LogEntry, Posted, Request
from bot.records.views import Answered, Seat, Tally
from bot.store.models import EntryRow


def roll_own(table: Table, entry_id: int, card: Posted | None = None) -> Answered:
    """One roll a tap, for the first of the caller's characters that can make it."""
    entry, before = _open(table, entry_id, card)
    skipped = []
    for outcome in _roll_each(table, entry, _own_seats(table, before), on_its_card=card is not None):
        if isinstance(outcome, LogEntry):
            return Answered(tally(table, entry), [outcome], [])
        skipped.append(outcome)
    raise Refusal(" ".join(skipped))


def next_to_answer(table: Table, entry_id: int) -> Character:
    """The first of the caller's characters that is here and has not rolled."""
    seats = _own_seats(table, _open(table, entry_id, None)[1])
    seat = min(seats, key=lambda seat: bool(seat.absence))
    if seat.absence:
        raise Refusal(f"{seat.who.name} {ABSENCES[seat.absence]}")
    return lookup.by_id(table, seat.who.id)


def roll_picked(table: Table, entry_id: int, character: Character, picked: Mapping[str, Any]) -> LogEntry:
    """For the character that `next_to_answer` gave."""
    return _answer(table, log_read.clicked(table, entry_id), character, picked, on_its_card=False)


def roll_rest(table: Table, entry_id: int, card: Posted) -> Answered:
    entry, before = _open(table, entry_id, card, gm_doing="roll for the rest")
    rest = [seat for seat in before.seats if not (seat.rolled or seat.absence)]
    outcomes = list(_roll_each(table, entry, rest, on_its_card=True))
    rolls = [outcome for outcome in outcomes if isinstance(outcome, LogEntry)]
    skipped = [outcome for outcome in outcomes if isinstance(outcome, str)]
    if not rolls:
        raise Refusal(" ".join(skipped) or "Nobody is left to roll. Close ends the request.")
    return Answered(tally(table, entry), rolls, skipped)


def close(table: Table, entry_id: int, card: Posted) -> Answered:
    entry, _ = _open(table, entry_id, card, gm_doing="close a request")
    log_write.log(table, "close", refers_to=entry.number)
    return Answered(tally(table, entry), [], [])


def tally(table: Table, entry: EntryRow) -> Tally:
    replies = table.session.scalars(
        select(EntryRow).where(
            EntryRow.campaign_id == entry.campaign_id,
            EntryRow.refers_to == entry.number,
            EntryRow.undone_by.is_(None),
        )
    ).all()
    asked, *rolls = log_read.recall(table, [entry, *(reply for reply in replies if reply.kind == "roll")])
    request = asked.request
    assert request
    rolled = {roll.who.id: roll for roll in rolls if roll.who}
    characters = lookup.by_ids(table, request.sheet_ids)
    seats = [
        seat_of(table, characters[sheet_id], rolled.get(sheet_id), request.ask)
        for sheet_id in request.sheet_ids
        if sheet_id in characters and not characters[sheet_id].row.hidden
    ]
    closed = bool(entry.undone_by) or any(reply.kind == "close" for reply in replies)
    return Tally(asked, request, seats, closed, table.state.rules.pings)


def _open(
    table: Table, entry_id: int, card: Posted | None, gm_doing: str | None = None
) -> tuple[EntryRow, Tally]:
    entry = log_read.clicked(table, entry_id)
    if gm_doing:
        table.require_gm(gm_doing)
    if entry.undone_by:
        raise Refusal(f"That request was undone in #{entry.undone_by}. The GM can ask again.")
    now = tally(table, entry)
    if now.closed:
        raise Refusal("That request is closed. The GM can ask again.")
    if card:
        log_write.amend(entry, _request(entry).replace(card=card))
    return entry, now


def _request(entry: EntryRow) -> Request:
    """As it is stored, with the difficulty that a player's copy may lack."""
    assert isinstance(entry.detail, Request)
    return entry.detail


def _own_seats(table: Table, asked: Tally) -> list[Seat]:
    """Those that are still to roll."""
    if not (own := [seat for seat in asked.seats if seat.who.owner_id == table.caller.user_id]):
        way_out = "Roll for the rest rolls for others." if table.is_gm else "The GM can ask again."
        raise Refusal(f"None of your characters was asked for this roll. {way_out}")
    if not (waiting := [seat for seat in own if not seat.rolled]):
        raise Refusal("You have already rolled for this request. The card shows the result.")
    return waiting


def _answer(
    table: Table, entry: EntryRow, character: Character, picked: Mapping[str, Any], *, on_its_card: bool
) -> LogEntry:
    request, note = _request(entry), entry.note
    # A panel can answer from any channel, and the answer's card is posted there.
    if not (on_its_card or audiences.is_known_here(table, entry)):
        request, note = request.without_words(), ""
    manner = RollOptions(
        note, request=entry.number, hidden_difficulty=request.hidden, picked=picked, authors=entry.authors
    )
    return GAMES[request.ask.system].answer(table, request.ask, manner, character)


def _roll_each(
    table: Table, entry: EntryRow, seats: list[Seat], *, on_its_card: bool
) -> Iterator[LogEntry | str]:
    """Each roll, or why it could not be made. A roll is refused before it changes anything."""
    characters = lookup.by_ids(table, [seat.who.id for seat in seats])
    for seat in seats:
        character = characters[seat.who.id]
        try:
            if seat.absence:
                yield f"{character.name} {ABSENCES[seat.absence]}"
            else:
                yield _answer(table, entry, character, {}, on_its_card=on_its_card)
        except Refusal as refusal:
            yield str(refusal) if refusal.subject == character.name else f"{character.name}: {refusal}"
