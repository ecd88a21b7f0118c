"""A GM asks some characters for a roll. The request is just an entry of the log."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.play.core import groups, log_write, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.games import SystemAsk
from bot.records.log import LogEntry, Request
from bot.records.rolls import GameTask
from bot.records.views import Absence, Seat, Tally
from bot.rules.sheets import System
from bot.text.names import valid_note

MAX_SEATS = 100
# Each ends a sentence that starts with the character's name.
ABSENCES = {
    "away": "is marked away. A GM can use /sheet away with the back option.",
    "left": "has left the party. /sheet use brings it back.",
    "deleted": "has been deleted. A GM can undo that.",
}


@dataclass(frozen=True, kw_only=True)
class NewRequest:
    """Who is asked for a roll, and how. What they are asked is their game's own."""

    characters: list[Character]
    hidden: bool = False  # players don't see the difficulty
    note: str | None = None


@dataclass(frozen=True, kw_only=True)
class TypedRequest:
    """The options that every game's `ask` command has, as they were typed."""

    who: str | None
    hidden: bool
    note: str | None


def resolve(table: Table, typed: TypedRequest, system: System) -> NewRequest:
    """Finds the characters that an `ask` command names, or else the party's. Only a GM may ask."""
    table.require_gm("ask for a roll")
    if typed.who:
        characters = _find_named(table, typed.who, system)
    else:
        characters = _find_party(table, system)
    for character in characters:
        character.require_system(system)
    return NewRequest(characters=characters, hidden=typed.hidden, note=typed.note)


def post(table: Table, new_request: NewRequest, ask: SystemAsk) -> Tally:
    """Logs the request, and returns it with nobody's answer yet."""
    characters = new_request.characters
    if len(characters) > MAX_SEATS:
        raise Refusal(
            f"A request is for at most {MAX_SEATS} characters.",
            if_typed="Name some in the who option.",
            if_tapped="Choose one to ask.",
        )
    sheet_ids = tuple(character.row.id for character in characters)
    request = Request(ask=ask, hidden=new_request.hidden, sheet_ids=sheet_ids)
    asked = log_write.log(table, "ask", detail=request, note=valid_note(new_request.note))
    seats = [seat_of(table, character, None, ask) for character in characters]
    return Tally(asked, request, seats, closed=False, pings=table.state.rules.pings)


def seat_of(table: Table, character: Character, rolled: LogEntry | None, task: GameTask) -> Seat:
    """Returns one character's line on a request's card."""
    absence = absence_of(character)
    if character.npc or absence in ("deleted", "left"):  # the table may not see what those sheets lack
        return Seat(character.who, rolled, absence)
    return Seat(character.who, rolled, absence, task.lack(character.row.sheet, table.state.rules))


def absence_of(character: Character) -> Absence | None:
    """Says why the character can't roll here, or None if it can."""
    if character.is_deleted:
        return "deleted"
    if not character.in_party:
        return "left"
    if character.condition.away:
        return "away"
    return None


def _find_party(table: Table, system: System) -> list[Character]:
    here = [member for member in groups.party(table) if not member.condition.away]
    party = [member for member in here if member.row.system == system]
    if not party:
        raise Refusal(
            f"Nobody in the party of {table.campaign.name} is here to play {system.title()}. "
            "Players make a character with /play, or bring one with /sheet use."
        )
    return party


def _find_named(table: Table, who: str, system: System) -> list[Character]:
    def can_be_asked(member: Character) -> bool:
        return member.row.system == system and not (member.row.hidden or member.condition.away)

    characters = groups.named(table, who, system, can_be_asked)
    for character in characters:
        rights.require_present(table, character)
        if character.row.hidden:
            raise Refusal(f"{character.name} is hidden, and a request is public. Use /sheet reveal first.")
        absence = absence_of(character)
        if absence:
            raise Refusal(f"{character.name} {ABSENCES[absence]}")
    return characters
