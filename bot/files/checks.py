"""Checks what holds for the characters of every kind of file, and has a refusal say where."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bot import limits
from bot.errors import Refusal
from bot.records.transfer import FORMAT_VERSION, CharacterData
from bot.rules.sheets import System
from bot.text.names import fold, quoted

TOO_MANY_SHEETS = f"An upload holds at most {limits.UPLOAD_SHEETS:,} sheets. Split the file."


@contextmanager
def located_at(place: str) -> Iterator[None]:
    """Puts the place, such as "Row 4", in front of any refusal from the block."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


@contextmanager
def noting(problems: list[str]) -> Iterator[None]:
    """Adds a refusal to `problems`, and carries on after the block."""
    try:
        yield
    except Refusal as refusal:
        problems.append(str(refusal))


def shown(text: str) -> str:
    """Quotes a file's own text for a message, without the control characters that it may hold."""
    letters = [letter if letter.isprintable() else " " for letter in text[:100]]
    return quoted("".join(letters))


def check_count(sheets: int) -> None:
    """Refuses more sheets than an upload may hold."""
    if sheets > limits.UPLOAD_SHEETS:
        raise Refusal(TOO_MANY_SHEETS)


def check_system(found: System, chosen: System | None) -> None:
    """Refuses a sheet of another game than the one that the `system` option chose."""
    if chosen and found != chosen:
        raise Refusal(
            f"The file says {found}, but the system option says {chosen}. Leave the option out, "
            "or change the file."
        )


def check_distinct(characters: Iterable[tuple[str, CharacterData]]) -> None:
    """Refuses two characters of one name, unless just one is an NPC. Each comes with its place."""
    places: dict[tuple[str, bool], str] = {}
    for place, character in characters:
        key = (fold(character.name), character.npc)
        if key in places:
            raise Refusal(
                f"{places[key]} and {place} are both called {quoted(character.name)}. Rename or delete one."
            )
        places[key] = place


def check_version(version: object, *, newest: int = FORMAT_VERSION) -> None:
    """Refuses a version that is newer than the bot reads."""
    if isinstance(version, int) and version > newest:
        raise Refusal(
            f"That file is in a newer format version than this bot reads, which is version {FORMAT_VERSION}. "
            "Ask whoever hosts the bot to update it."
        )
