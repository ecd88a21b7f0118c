"""A GM asks some characters for a roll. The request is just an entry of the log."""

from typing import NamedTuple

from bot.errors import Refusal
from bot.play.core import groups, log_write, rights
from bot.play.core.character import Character, S
from bot.play.core.table import Table
from bot.records.log import Ask, LogEntry, Request, Task
from bot.records.views import Absence, Seat, Tally
from bot.rules.sheets import System
from bot.text.names import valid_note

MAX_SEATS = 100
ABSENCES = {
    "away": "is marked away. A GM can use /sheet away with the back option.",
    "left": "has left the party. /sheet use brings it back.",
    "deleted": "has been deleted. A GM can undo that.",
}


class RequestOptions(NamedTuple):
    """The options that every game's `ask` command has."""

    who: str | None
    hidden: bool
    note: str | None


def called(table: Table, call: RequestOptions, kind: type[S]) -> list[Character]:
    table.require_gm("ask for a roll")
    characters = _named(table, call.who, kind().system) if call.who else _party(table, kind)
    if len(characters) > MAX_SEATS:
        raise Refusal(f"A request is for at most {MAX_SEATS} characters. Name some in the who option.")
    for character in characters:
        character.sheet(kind)
    return characters


def post(table: Table, call: RequestOptions, characters: list[Character], ask: Ask) -> Tally:
    request = Request(ask=ask, hidden=call.hidden, sheet_ids=tuple(c.row.id for c in characters))
    asked = log_write.log(table, "ask", detail=request, note=valid_note(call.note))
    seats = [seat_of(table, character, None, ask) for character in characters]
    return Tally(asked, request, seats, closed=False, pings=table.state.rules.pings)


def seat_of(table: Table, character: Character, rolled: LogEntry | None, task: Task) -> Seat:
    absence = absence_of(character)
    if character.npc or absence in ("deleted", "left"):
        return Seat(character.who, rolled, absence)
    return Seat(character.who, rolled, absence, task.lack(character.row.sheet, table.state.rules))


def absence_of(character: Character) -> Absence | None:
    """Says why the character can't roll here, or None if it can."""
    if character.deleted:
        return "deleted"
    if not character.in_party:
        return "left"
    return "away" if character.condition.away else None


def _party(table: Table, kind: type[S]) -> list[Character]:
    here = [member for member in groups.party(table) if not member.condition.away]
    if party := [member for member in here if isinstance(member.row.sheet, kind)]:
        return party
    raise Refusal(
        f"Nobody in the party of {table.campaign.name} is here to play {kind().system.title()}. "
        "Players join with /sheet create or /sheet use."
    )


def _named(table: Table, who: str, system: System) -> list[Character]:
    def can_be_asked(member: Character) -> bool:
        return member.row.system == system and not (member.row.hidden or member.condition.away)

    characters = groups.named(table, who, system, can_be_asked)
    for character in characters:
        rights.require_present(table, character)
        if character.row.hidden:
            raise Refusal(f"{character.name} is hidden, and a request is public. Use /sheet reveal first.")
        if absence := absence_of(character):
            raise Refusal(f"{character.name} {ABSENCES[absence]}")
    return characters
