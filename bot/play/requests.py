"""Answering a request: each character once, from its sheet as it is at that moment."""

from sqlalchemy import select

from bot.errors import Refusal, worded_for_a_tap
from bot.play import in_play, rolling
from bot.play.core import audiences, log_read, log_write, lookup
from bot.play.core.character import Character
from bot.play.core.new_request import ABSENCES, seat_of
from bot.play.core.rolls import NewRoll, Picked
from bot.play.core.table import Table
from bot.play.games import GAMES
from bot.records.log import CharacterRef, LogEntry, Request
from bot.records.views import Answered, Seat, Tally
from bot.store.models import EntryRow


def roll_own(table: Table, entry_id: int, *, on_its_card: bool = False) -> Answered:
    """Takes a tap on Roll. It rolls for the first of the caller's characters that can make the roll."""
    entry = log_read.tapped_entry(table, entry_id)
    seats = _own_open_seats(table, _require_open(table, entry))
    skipped = []
    for character, seat in zip(_characters_of(table, seats), seats, strict=True):
        outcome = _try_to_answer(table, entry, character, seat, on_its_card=on_its_card)
        if isinstance(outcome, LogEntry):
            return Answered(tally(table, entry), [outcome], [])
        skipped.append(outcome)
    raise Refusal(" ".join(skipped))


def next_to_answer(table: Table, entry_id: int) -> Character:
    """Returns the first of the caller's characters that is here and has not rolled."""
    entry = log_read.tapped_entry(table, entry_id)
    seats = _own_open_seats(table, _require_open(table, entry))
    for seat in seats:
        if not seat.absence:
            return lookup.by_id(table, seat.who.id)
    raise Refusal(_why_absent(seats[0]))


def roll_picked(table: Table, entry_id: int, character: Character, picked: Picked) -> LogEntry:
    """Answers with what was chosen on "Roll with…", for the character that `next_to_answer` gave."""
    return _answer(table, log_read.tapped_entry(table, entry_id), character, picked, on_its_card=False)


def roll_rest(table: Table, entry_id: int) -> Answered:
    """Takes a GM's tap on Roll for the rest. A character that can't roll is skipped, with the reason."""
    entry = log_read.tapped_entry(table, entry_id)
    table.require_gm("roll for the rest")
    seats = [seat for seat in _require_open(table, entry).seats if not (seat.rolled or seat.absence)]
    rolls = []
    skipped = []
    for character, seat in zip(_characters_of(table, seats), seats, strict=True):
        outcome = _try_to_answer(table, entry, character, seat, on_its_card=True)
        if isinstance(outcome, LogEntry):
            rolls.append(outcome)
        else:
            skipped.append(outcome)
    if not rolls:
        raise Refusal(" ".join(skipped) or "Nobody is left to roll. Close ends the request.")
    return Answered(tally(table, entry), rolls, skipped)


def close(table: Table, entry_id: int) -> Answered:
    """Ends a request, so that nobody else can answer it."""
    entry = log_read.tapped_entry(table, entry_id)
    table.require_gm("close a request")
    _require_open(table, entry)
    log_write.log(table, "close", refers_to=entry.number)
    return Answered(tally(table, entry), [], [])


def tally(table: Table, entry: EntryRow) -> Tally:
    """Returns a request with each character's answer so far, which is the roll that refers to it."""
    replies = table.session.scalars(
        select(EntryRow).where(
            EntryRow.campaign_id == entry.campaign_id,
            EntryRow.refers_to == entry.number,
            EntryRow.undone_by.is_(None),
        )
    ).all()
    answers = [reply for reply in replies if reply.kind == "roll"]
    asked, *rolls = log_read.recall(table, [entry, *answers])
    request = asked.request
    assert request
    roll_of = {roll.who.id: roll for roll in rolls if roll.who}
    characters = lookup.by_ids(table, request.sheet_ids)
    seats = []
    for sheet_id in request.sheet_ids:
        character = characters.get(sheet_id)
        if character and not character.row.hidden:
            seats.append(seat_of(table, character, roll_of.get(sheet_id), request.ask))
    closed = bool(entry.undone_by) or any(reply.kind == "close" for reply in replies)
    return Tally(asked, request, seats, closed, table.state.rules.pings)


def still_to_roll(table: Table, entry: EntryRow) -> list[CharacterRef]:
    """Returns whom a request waits for: those who are here and have not rolled, unless it is closed."""
    request = entry.detail
    assert isinstance(request, Request)
    so_far = tally(table, entry)
    if so_far.closed:
        return []
    seats = [seat for seat in so_far.seats if not (seat.rolled or seat.absence)]
    return [one.who for one in _characters_of(table, seats) if is_still_asked(table, request, one)]


def is_still_asked(table: Table, request: Request, character: Character) -> bool:
    """Says whether the request names the character, and its game still wants that roll."""
    if character.row.id not in request.sheet_ids:
        return False
    game = GAMES[request.ask.system]
    if game.is_still_asked is None:
        return True
    return game.is_still_asked(table, request.ask, character)


def _require_open(table: Table, entry: EntryRow) -> Tally:
    """Returns the tally of a request that can still be answered."""
    if entry.undone_by:
        raise Refusal(f"That request was undone in #{entry.undone_by}. The GM can ask again.")
    so_far = tally(table, entry)
    if so_far.closed:
        raise Refusal("That request is closed. The GM can ask again.")
    return so_far


def _own_open_seats(table: Table, so_far: Tally) -> list[Seat]:
    """Returns the seats of the caller's characters that have yet to roll, in turn. Refuses if none has."""
    own = [seat for seat in so_far.seats if seat.who.owner_id == table.caller.user_id]
    if not own:
        way_out = "Roll for the rest rolls for others." if table.is_gm else "The GM can ask again."
        raise Refusal(f"None of your characters was asked for this roll. {way_out}")
    still_open = [seat for seat in own if not seat.rolled]
    if not still_open:
        raise Refusal("You have already rolled for this request. The card shows the result.")
    seat_by_id = {seat.who.id: seat for seat in still_open}
    in_turn = in_play.first_to_roll(_characters_of(table, still_open))
    return [seat_by_id[character.row.id] for character in in_turn]


def _characters_of(table: Table, seats: list[Seat]) -> list[Character]:
    characters = lookup.by_ids(table, [seat.who.id for seat in seats])
    return [characters[seat.who.id] for seat in seats]


def _why_absent(seat: Seat) -> str:
    assert seat.absence
    return f"{seat.who.name} {ABSENCES[seat.absence]}"


def _try_to_answer(
    table: Table, entry: EntryRow, character: Character, seat: Seat, *, on_its_card: bool
) -> LogEntry | str:
    """Returns the character's roll, or why it can't be made. A roll is refused before it changes anything."""
    if seat.absence:
        return _why_absent(seat)
    try:
        with worded_for_a_tap(instead_of_selects=""):
            return _answer(table, entry, character, {}, on_its_card=on_its_card)
    except Refusal as refusal:
        if refusal.subject == character.name:
            return str(refusal)
        return f"{character.name}: {refusal}"


def _answer(
    table: Table, entry: EntryRow, character: Character, picked: Picked, *, on_its_card: bool
) -> LogEntry:
    request = entry.detail  # as it is stored, with the difficulty that a player's copy may lack
    assert isinstance(request, Request)
    note = entry.note
    # A panel can answer from any channel, and the answer's card is posted there.
    if not (on_its_card or audiences.is_known_here(table, entry)):
        request = request.without_words()
        note = ""
    options = GAMES[request.ask.system].options_of_answer(table, request.ask, character)
    new_roll = NewRoll(
        options=options.replace(**picked),
        character=character,
        note=note,
        authors=entry.authors,
        request=entry.number,
        hidden_difficulty=request.hidden,
    )
    return rolling.roll(table, new_roll)
